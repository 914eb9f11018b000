"""The wheel, the sdist and a git URL, each in a new environment outside the checkout."""

import json
import sys
import zipfile

import pytest

import fpssim
from support import ROOT

LOADED = "import fpssim; print(open('/proc/self/maps').read())"
BUNDLED = ("libRecast", "libDetour", "libccd", "libhwy", "libzip", "libtinygltf", "libzstd")
BUNDLED += ("libdraco", "libmeshoptimizer", "libstb", "libxxhash")


@pytest.fixture(scope="module")
def cached(tmp_path_factory):
    """The three builds share what they compile."""
    return {
        "CMAKE_CXX_COMPILER_LAUNCHER": "ccache",
        "CCACHE_DIR": tmp_path_factory.mktemp("ccache"),
        "CCACHE_BASEDIR": tmp_path_factory.getbasetemp(),
        "TMPDIR": tmp_path_factory.mktemp("builds"),
        "CMAKE_BUILD_PARALLEL_LEVEL": 2,
        "PYTHONPATH": "",
    }


@pytest.fixture(scope="module")
def dist(tmp_path_factory, run, cached):
    folder = tmp_path_factory.mktemp("dist")
    run(ROOT / "scripts/wheel", folder, **cached)
    return folder


@pytest.mark.parametrize("kind", ["whl", "tar.gz", "git"])
def test_it_installs_and_runs(kind, dist, run, cached, tmp_path):
    source = f"git+file://{ROOT}" if kind == "git" else next(dist.glob(f"*.{kind}"))
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    tools = tmp_path / "venv/bin"
    run(tools / "pip", "install", source, "--config-settings", "build-dir=build/package", **cached)

    def command(*arguments):
        return run(tools / "fpssim", *arguments, cwd=tmp_path, PYTHONPATH="")

    outcome = json.loads(command("run", "arena", "--record", "a.fpsr", "--json"))
    world = fpssim.World(fpssim.Scenario.load("arena"))
    world.step(ticks=outcome["ticks"])
    assert (outcome["status"], outcome["hash"]) == ("won", f"{world.hash():016x}")
    for arguments in [("verify", "a.fpsr"), ("view", "a.fpsr"), ("selftest",)]:
        command(*arguments)
    assert "<canvas" in (tmp_path / "a.html").read_text("utf-8")
    if kind == "whl":
        run(tools / "fpssim", "play", "arena", cwd=tmp_path, PYTHONPATH="", FPSSIM_WEB="")
        assert (tmp_path / "play-arena.html").stat().st_size > 500_000
        loaded = run(tools / "python", "-I", "-c", LOADED).split()
        assert any("fpssim/_core" in path for path in loaded)
        assert [path for path in loaded if any(name in path for name in BUNDLED)] == []


def test_the_wheel_has_its_stubs_and_a_licence_for_each_library(dist):
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel:
        names = wheel.namelist()
    assert {"fpssim/py.typed", "fpssim/_core.pyi"} <= set(names)
    licences = " ".join(name.lower() for name in names if "/licenses/" in name)
    for word in (
        "recast",
        "ccd",
        "hwy",
        "zip",
        "gltf",
        "draco",
        "meshoptimizer",
        "rapidjson",
        "fast-float",
        "zstd",
        "eigen",
        "json",
        "pybind11",
        "apache",
    ):
        assert word in licences
