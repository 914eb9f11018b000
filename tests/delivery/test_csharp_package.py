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


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outside")
    # Nothing may come from a server.
    offline = "<configuration><packageSources><clear/></packageSources></configuration>"
    (folder / "nuget.config").write_text(offline, "utf-8")
    (folder / "Game").mkdir()
    return folder / "Game"


@pytest.fixture(scope="module")
def play(dist, project, run):
    """Builds and runs a program in a new project."""
    variables = {"DIST": dist, "NUGET_PACKAGES": project.parent / "packages", "LD_LIBRARY_PATH": ""}
    create, start = (
        f'dotnet() {{ "{ROOT}/scripts/dotnet" "$@"; }}\n{each}' for each in samples(PAGE, "sh")
    )
    run("bash", "-ec", create, cwd=project, **variables)

    def play_it(program):
        (project / "Program.cs").write_text(program, "utf-8")
        return run("bash", "-ec", start, cwd=project, **variables)

    return play_it


@pytest.fixture(scope="module")
def on_windows(run):
    """Runs an assembly on .NET for Windows."""
    runtime = ROOT / "build/tools/windows-dotnet"
    if not runtime.exists():
        shutil.which("micromamba") or pytest.skip(".NET for Windows is fetched by micromamba")
        options = ["--channel", "conda-forge", "--platform", "win-64", "--prefix", runtime]
        run("micromamba", "create", "--yes", *options, "dotnet-runtime=8", CONDA_OVERRIDE_WIN=10)
    # That script prepares Wine, but turns off the part of it that loads assemblies.
    run(ROOT / "scripts/windows", "run", "cmd", "/c", "exit")
    wine = {"WINEPREFIX": ROOT / "build/tools/wine", "WINEDLLOVERRIDES": "winedbg.exe="}
    return lambda assembly: run("wine", runtime / "dotnet/dotnet.exe", assembly, **wine)


def test_the_manual_s_programs_run(play):
    expected = ["the hero is at", "health 4", "as player 1, with 0", f"{160 * 120 * 3} bytes"]
    for words, program in zip(expected, samples(PAGE, "csharp"), strict=True):
        assert words in play(program)


def test_the_example_gives_the_hash_on_both_systems(play, project, on_windows, minimal_hash):
    assert play(EXAMPLE.read_text("utf-8")).split()[-1] == minimal_hash
    assert on_windows(project / "bin/Debug/net8.0/Game.dll").split()[-1] == minimal_hash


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
