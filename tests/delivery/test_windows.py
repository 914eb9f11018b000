"""The Windows packages, unpacked outside the checkout and run under Wine."""

import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

import fpssim
from support import ROOT

SCRIPT = ROOT / "scripts/windows"
TOOLS = "x86_64-w64-mingw32-"
EXAMPLES = ROOT / "examples"
FOLDER = "żółw 日本"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("windows")
    with zipfile.ZipFile(run(SCRIPT, "package", folder).strip()) as archive:
        archive.extractall(folder)
    return next(folder.glob("*/include")).parent


def test_the_dll_exports_the_header_s_functions_and_needs_only_windows(prefix, run):
    tables = run(f"{TOOLS}objdump", "-p", prefix / "bin/fpssim.dll")
    names = tables.split("[Ordinal/Name Pointer]")[1].split("\n\n")[0]
    exported = re.findall(r"\[ *\d+\] (\w+)$", names, re.M)
    header = re.sub(r"/\*.*?\*/", "", (prefix / "include/fpssim/fpssim.h").read_text(), flags=re.S)
    assert set(exported) == set(re.findall(r"\b(fps_\w+)\((?!\*)", header))
    needed = {name.lower() for name in re.findall(r"DLL Name: (\S+)", tables)}
    assert needed <= {"kernel32.dll", "advapi32.dll", "msvcrt.dll"}


@pytest.mark.parametrize("language", [("gcc", "-std=c99"), ("g++", "-std=c++11")])
def test_the_header_works_after_windows_h(prefix, run, tmp_path, minimal_hash, language):
    compiler, standard = language
    source = (
        EXAMPLES / "minimal.c" if compiler == "gcc" else ROOT / "tests/delivery/consumer/host.cpp"
    )
    flags = [standard, "-Wall", "-Wextra", "-pedantic", "-Werror", "-include", "windows.h"]
    flags += [f"-I{prefix}/include", prefix / "lib/libfpssim.dll.a", "-static"]
    run(f"{TOOLS}{compiler}-posix", source, *flags, cwd=tmp_path)
    shutil.copy(prefix / "bin/fpssim.dll", tmp_path)
    assert run(SCRIPT, "run", tmp_path / "a.exe").strip() == minimal_hash


def test_cmake_finds_both_libraries(prefix, run, tmp_path, minimal_hash):
    options = ["--toolchain", ROOT / "cmake/toolchains/windows.cmake", f"-DEXAMPLES={EXAMPLES}"]
    options += [f"-DCMAKE_FIND_ROOT_PATH={prefix}", "-DCMAKE_EXE_LINKER_FLAGS=-static"]
    run("cmake", "-G", "Ninja", "-S", ROOT / "tests/delivery/consumer", "-B", tmp_path, *options)
    run("cmake", "--build", tmp_path)
    assert run(SCRIPT, "run", tmp_path / "static.exe").strip() == minimal_hash
    shutil.copy(prefix / "bin/fpssim.dll", tmp_path)
    assert run(SCRIPT, "run", tmp_path / "shared.exe").strip() == minimal_hash


def test_the_package_has_a_licence_for_what_is_linked_in(prefix):
    names = " ".join(path.name for path in prefix.glob("share/doc/fpssim/**/*"))
    for word in ("LICENSE", "recast", "ccd", "draco", "zlib", "stb", "mingw-w64", "Apache"):
        assert word in names


@pytest.fixture(scope="module")
def python(tmp_path_factory, run):
    """Runs Python for Windows, with the wheel installed, in a folder whose name is not ASCII."""
    folder = tmp_path_factory.mktemp("wheel") / FOLDER
    wheel = Path(run(SCRIPT, "wheel", folder).strip())
    version = "3." + wheel.name.split("-")[2].removeprefix("cp3")
    target = ["--platform=win_amd64", f"--python-version={version}", "--only-binary=:all:"]
    # NumPy 2 calls crealf, which Wine 8 lacks.
    run(sys.executable, "-m", "pip", "install", *target, "--target", folder, wheel, "numpy<2")

    def run_python(*arguments):
        return run(SCRIPT, "run", "python", *arguments, cwd=folder, PYTHONPATH="")

    run_python.folder = folder
    return run_python


def test_the_wheel_passes_its_selftest(python):
    assert "baked again: ok" in python("-m", "fpssim", "selftest")


def test_the_wheel_bakes_every_bundled_scenario_as_linux_does(python):
    names = sorted(path.stem for path in (ROOT / "scenarios").glob("*.json"))
    hashes = python("-c", f"import fpssim; print(*[fpssim.Scenario.load(n).hash for n in {names}])")
    assert hashes.split() == [str(fpssim.Scenario.load(name).hash) for name in names]


def test_a_replay_from_the_wheel_verifies_on_linux(python):
    for _ in range(2):
        python("-m", "fpssim", "run", "arena", "--record", "ż.fpsr")
        python("-m", "fpssim", "view", "ż.fpsr")
    assert fpssim.Replay.load(python.folder / "ż.fpsr").verify().ok
    assert "<canvas" in (python.folder / "ż.html").read_text("utf-8")
