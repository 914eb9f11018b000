"""The packages of scripts/csharp_package, used outside the checkout as docs/csharp.md says."""

import json
import re
import shutil
import tarfile
import zipfile

import pytest

import fpssim
from support import ROOT, samples

PAGE = "docs/csharp.md"
EXAMPLE = ROOT / "examples/Minimal.cs"
FACADE = "/usr/lib/mono/4.5/Facades/netstandard.dll"


@pytest.fixture(scope="module")
def dist(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("dist")
    run(ROOT / "scripts/csharp_package", folder)
    return folder


@pytest.fixture(scope="module")
def unity(dist, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unity")
    with tarfile.open(dist / f"org.fpssim.fpssim-{fpssim.__version__}.tgz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "package"


def test_a_new_project_runs_the_manual_s_programs(dist, run, tmp_path, minimal_hash):
    # Nothing may come from a server, or from an earlier run.
    offline = "<configuration><packageSources><clear/></packageSources></configuration>"
    (tmp_path / "nuget.config").write_text(offline, "utf-8")
    project = tmp_path / "Game"
    project.mkdir()
    variables = {
        "DIST": dist,
        "NUGET_PACKAGES": tmp_path / "packages",
        "LD_LIBRARY_PATH": "",
    }

    def follow(commands):
        script = f'dotnet() {{ "{ROOT}/scripts/dotnet" "$@"; }}\n{commands}'
        return run("bash", "-ec", script, cwd=project, **variables)

    create, start = samples(PAGE, "sh")
    follow(create)
    printed = []
    for program in [EXAMPLE.read_text("utf-8"), *samples(PAGE, "csharp")]:
        (project / "Program.cs").write_text(program, "utf-8")
        printed.append(follow(start))
    assert printed[0].split()[-1] == minimal_hash
    expected = ["the hero is at", "health 4", f"{160 * 120 * 3} bytes"]
    for words, text in zip(expected, printed[1:], strict=True):
        assert words in text


def test_the_nuget_package_has_both_libraries_and_the_licences(dist):
    with zipfile.ZipFile(dist / f"Fpssim.{fpssim.__version__}.nupkg") as package:
        names = set(package.namelist())
    assert names >= {
        "lib/netstandard2.1/Fpssim.Managed.dll",
        "lib/netstandard2.1/Fpssim.Managed.xml",
        "runtimes/linux-x64/native/libfpssim.so",
        "runtimes/win-x64/native/fpssim.dll",
        "licenses/fpssim",
        "licenses/librecast-dev",
    }


def test_the_linux_library_needs_only_the_runtimes(unity, run):
    listing = run("readelf", "--dynamic", unity / "Plugins/linux-x64/libfpssim.so")
    needed = set(re.findall(r"NEEDED.*\[(?:lib)?(.*?)\.so", listing))
    assert "c" in needed
    assert needed <= {"c", "m", "stdc++", "gcc_s", "ld-linux-x86-64"}


def test_unity_s_files_play_the_game_on_mono(unity, run, tmp_path, minimal_hash):
    for name in ("Runtime/Fpssim.Managed.dll", "Plugins/linux-x64/libfpssim.so"):
        shutil.copy(unity / name, tmp_path)
    references = f"-reference:Fpssim.Managed.dll,{FACADE}"
    run("mcs", "-warnaserror", references, EXAMPLE, "-out:Minimal.exe", cwd=tmp_path)
    assert run("mono", tmp_path / "Minimal.exe", LD_LIBRARY_PATH="").split()[-1] == minimal_hash


def test_unity_would_see_every_file(unity):
    assert json.loads((unity / "package.json").read_text("utf-8"))["version"] == fpssim.__version__
    assets = [path for path in unity.rglob("*") if path.suffix != ".meta"]
    assert unity / "Plugins/win-x64/fpssim.dll" in assets
    metas = [path.with_name(f"{path.name}.meta").read_text("utf-8") for path in assets]
    assert len({re.search(r"^guid: [0-9a-f]{32}$", text, re.M)[0] for text in metas}) == len(assets)
