"""The library as an engine gets it: installed, and then moved."""

import json
import re
import shutil
import struct

import pytest

import fpssim
from support import ROOT, samples

CONSUMER = ROOT / "tests/delivery/consumer"
EXAMPLES = ROOT / "examples"
STRICT = ("-Wall", "-Wextra", "-pedantic", "-Werror")


@pytest.fixture(scope="module")
def prefix(tmp_path_factory, build, run):
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", build, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def libraries(prefix):
    return next(prefix.rglob("libfpssim.so")).parent


def test_cmake_finds_it(prefix, run, tmp_path, minimal_hash):
    for with_cxx, programs in [("OFF", ["shared", "static"]), ("ON", ["host"])]:
        options = [
            f"-DCMAKE_PREFIX_PATH={prefix}",
            f"-DEXAMPLES={EXAMPLES}",
            f"-DWITH_CXX={with_cxx}",
        ]
        run("cmake", "-G", "Ninja", "-S", CONSUMER, "-B", tmp_path, *options)
        run("cmake", "--build", tmp_path)
        assert {run(tmp_path / program).strip() for program in programs} == {minimal_hash}


@pytest.mark.parametrize(
    ("compiler", "source"),
    [(("cc", "-std=c99"), EXAMPLES / "minimal.c"), (("c++", "-std=c++11"), CONSUMER / "host.cpp")],
)
@pytest.mark.parametrize("is_static", [False, True])
def test_pkg_config_finds_it(libraries, run, tmp_path, minimal_hash, compiler, source, is_static):
    query = ["pkg-config", "--cflags", "--libs", *["--static"] * is_static, "fpssim"]
    flags = run(*query, PKG_CONFIG_PATH=libraries / "pkgconfig")
    flags = flags.replace("-lfpssim", "-l:libfpssim.a") if is_static else flags
    run(*compiler, *STRICT, source, *flags.split(), cwd=tmp_path)
    found_in = "" if is_static else libraries
    assert run(tmp_path / "a.out", LD_LIBRARY_PATH=found_in).strip() == minimal_hash


def test_as_a_subdirectory_it_leaves_the_host_s_flags_alone(run, tmp_path, minimal_hash):
    options = [f"-DSOURCES={ROOT}", f"-DEXAMPLES={EXAMPLES}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    run("cmake", "-G", "Ninja", "-S", CONSUMER, "-B", tmp_path, *options, CFLAGS="")
    cache = (tmp_path / "CMakeCache.txt").read_text("utf-8")
    assert "CMAKE_BUILD_TYPE:STRING=\n" in cache
    assert "Python" not in cache.replace("Build the Python extension", "")
    for entry in json.loads((tmp_path / "compile_commands.json").read_text("utf-8")):
        if entry["file"].endswith("minimal.c"):
            flags = {word for word in entry["command"].split() if word[0] == "-"}
            assert flags == {f"-I{ROOT}/libfpssim/include", "-std=gnu99", "-o", "-c"}
    run("cmake", "--build", tmp_path)
    assert {run(tmp_path / name).strip() for name in ("shared", "static")} == {minimal_hash}


def test_a_header_with_shorter_structs_runs(prefix, libraries, run, tmp_path, minimal_hash):
    header = shutil.copytree(prefix / "include", tmp_path / "old") / "fpssim/fpssim.h"
    text = header.read_text("utf-8")
    for first_gone, name in [
        ("uint32_t fresh;", "fps_input"),
        ("uint32_t brain_state;", "fps_actor"),
    ]:
        text, count = re.subn(rf"{first_gone}[^}}]*(}} {name};)", r"\1", text)
        assert count == 1
    header.write_text(text, "utf-8")
    run("c++", CONSUMER / "host.cpp", "-Iold", f"-L{libraries}", "-lfpssim", cwd=tmp_path)
    assert run(tmp_path / "a.out", LD_LIBRARY_PATH=libraries).strip() == minimal_hash


def test_it_exports_what_the_header_declares_and_nothing_else(prefix, libraries, run):
    header = (prefix / "include/fpssim/fpssim.h").read_text("utf-8")
    symbols = run("nm", "-D", "--defined-only", "--format=just-symbols", libraries / "libfpssim.so")
    assert set(symbols.split()) == set(re.findall(r"^FPS_API [^(]*?(fps_\w+)\(", header, re.M))


def test_four_peers_agree_for_100_000_ticks(prefix, libraries, run, tmp_path):
    flags = [f"-I{prefix}/include", f"-L{libraries}", "-lfpssim"]
    run("cc", "-std=c99", "-O2", *STRICT, EXAMPLES / "rollback.c", *flags, cwd=tmp_path)
    assert "they agree" in run(tmp_path / "a.out", 100_000, LD_LIBRARY_PATH=libraries)


def test_a_host_s_own_rule_gives_one_game_at_any_frame_rate(prefix, libraries, run, tmp_path):
    flags = [f"-I{prefix}/include", f"-L{libraries}", "-lfpssim"]
    run("cc", "-std=c99", *STRICT, EXAMPLES / "own_rules.c", *flags, cwd=tmp_path)
    hashes = set()
    for rate in (20, 60, 144):
        path = tmp_path / f"{rate}.fpsr"
        printed = run(tmp_path / "a.out", rate, path, LD_LIBRARY_PATH=libraries).split()[-1]
        replay = fpssim.Replay.load(path)
        assert replay.verify().ok
        hashes |= {int(printed, 16), replay.final_hash}
        last = replay.world_at(600)
        burns = sum(event.name == "overheated" for event in replay.events)
        assert burns > 3
        assert last.actor(1).health == 100 - 5 * burns
        assert struct.unpack("2I", last.user_bytes)[1] == burns
    assert len(hashes) == 1


def test_the_tutorial(libraries, run, tmp_path):
    page = "docs/tutorial-embedding.md"
    (tmp_path / "game.c").write_text(samples(page, "c")[0], "utf-8")
    found = {"PKG_CONFIG_PATH": libraries / "pkgconfig", "LD_LIBRARY_PATH": libraries}
    assert "the hero is at" in run("sh", "-ec", *samples(page, "sh"), cwd=tmp_path, **found)
