"""The Godot addon and its demo, from their zips. The cases in godot/ do their own checking."""

import dataclasses
import json
import platform
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from PIL import Image

import fpssim
from support import ROOT, actor, definition, samples

CASES = Path(__file__).parent / "godot"
FETCHED = ROOT / "build/tools/godot/root/usr"
HEADLESS = ("--headless", "--no-header", "--fixed-fps", 60)
# Without the delay, Godot crashes on leaving a project in which it has just found any extension.
FIRST_IMPORT = ("--headless", "--quiet", "--import", "--frame-delay", 1000)


def lines_of(*command):
    """What a Godot program printed. It may report only the errors that it says it expects."""
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=300)
    printed = result.stdout.splitlines()
    expected = [
        line.removeprefix("expected: ") for line in printed if line.startswith("expected: ")
    ]
    reported = [line for line in result.stderr.splitlines() if re.match(r"\S", line)]
    # A virtual screen has none.
    reported = [line for line in reported if "V-Sync" not in line]
    assert (result.returncode, reported) == (0, expected), result.stdout + result.stderr
    return printed


def godot(project, *arguments):
    return lines_of(ROOT / "scripts/godot", "--path", project, *arguments)


@pytest.fixture(scope="module", autouse=True)
def home(tmp_path_factory):
    """Godot keeps its settings and user:// here."""
    with pytest.MonkeyPatch.context() as patch:
        for kind in ("CACHE", "CONFIG", "DATA"):
            patch.setenv(f"XDG_{kind}_HOME", str(tmp_path_factory.mktemp(kind)))
        yield


@pytest.fixture(scope="module")
def dist(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("dist")
    run(ROOT / "scripts/godot_package", folder)
    return folder


def unzip(dist, name, folder):
    with zipfile.ZipFile(dist / f"{name}-{fpssim.__version__}.zip") as archive:
        archive.extractall(folder)


@pytest.fixture(scope="module")
def demo(dist, tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    unzip(dist, "fpssim-godot-demo", folder)
    shutil.copytree(CASES, folder / "cases", ignore=shutil.ignore_patterns("first_game"))
    godot(folder, *FIRST_IMPORT)
    return folder


@pytest.fixture(scope="module")
def case(demo):
    def run_case(file, name, *arguments, options=HEADLESS):
        script = "res://cases/run_case.gd"
        return godot(demo, *options, "--script", script, "--", file, name, *arguments)

    return run_case


@pytest.mark.parametrize(
    ("file", "name"),
    [
        (path.name, name)
        for path in sorted(CASES.glob("*_cases.gd"))
        for name in re.findall(r"^func (test_\w+)", path.read_text("utf-8"), re.M)
    ],
)
def test_case(case, file, name):
    assert re.fullmatch(r"checks: [1-9]\d*", case(file, name)[-1])


@pytest.mark.parametrize("name", ["print_scripted_game", "print_scripted_game_in_frames"])
def test_the_scripted_game_gives_the_one_hash(case, name, minimal_hash):
    assert case("world_cases.gd", name)[0] == minimal_hash


def test_each_kind_of_event_is_a_signal(case):
    signals = {name for name in case("world_cases.gd", "print_signals") if name.startswith("on_")}
    assert signals == {"on_event", *(f"on_{kind}" for kind in fpssim.EventKind)}


def test_an_input_has_the_fields_of_pythons(case):
    names = {field.name for field in dataclasses.fields(fpssim.Input)}
    assert set(case("node_cases.gd", "print_input_fields")[:-1]) == names


def in_godot(field, value):
    """What Godot should give for the value of a field of Python's."""
    if field == "animation" and value:
        return {"weights": list(value.weights), "frames": list(value.frames)}
    if field == "seed":
        return value - (1 << 64)
    if isinstance(value, dict):
        return {str(key): item for key, item in value.items()}
    if hasattr(value, "shape"):
        x, y, z = value
        return pytest.approx([x, z, y if field == "size" else -y], abs=1e-5)
    return pytest.approx(value) if isinstance(value, float) else value


@pytest.mark.parametrize(
    "name", ["arena", "bomb_defusal", "capture_the_flag", "obstacle_course", "waterworks"]
)
def test_records_equal_those_of_python(case, name):
    world = fpssim.World(fpssim.Scenario.load(name), seed=(1 << 64) - 2)
    expected = {"events": world.step(ticks=900), "hud": [world.hud(1)], "info": [world]}
    expected |= {"actors": world.all_actors, "projectiles": world.projectiles}
    expected["objects"] = world.objects.values()
    records = json.loads(case("world_cases.gd", "print_records", name, 900)[0])
    assert records["events"]
    for kind, items in expected.items():
        for record, item in zip(records[kind], items, strict=True):
            assert record == {field: in_godot(field, getattr(item, field)) for field in record}


def test_the_demo_is_won_by_keys_and_mouse_and_its_replay_verifies(case):
    path, last_hash, _ = case("demo_cases.gd", "print_a_won_game")
    replay = fpssim.Replay.load(path)
    assert replay.verify().ok
    world = replay.world_at(replay.ticks)
    assert (world.status, f"{world.hash():016x}") == ("won", last_hash)
    assert sum(event.kind == "death" for event in replay.events) == 8


def test_the_demo_draws_a_robot_under_the_crosshair(case, display, pictures, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    options = ("--audio-driver", "Dummy", "--fixed-fps", 20)
    case("demo_cases.gd", "save_a_picture", pictures / "godot.png", options=options)
    with Image.open(pictures / "godot.png") as picture:
        red, green, blue, *_ = picture.getpixel((480, 295))
        assert red > 2 * max(green, blue)
        red, green, blue, *_ = picture.getpixel((480, 100))
        assert blue > green > red


def test_the_libraries_need_only_the_runtime_and_have_their_licences(demo, run):
    addon = demo / "addons/fpssim"
    library = addon / f"bin/linux-{platform.machine()}/fpssim_godot.so"
    needed = re.findall(r"NEEDED +(lib[\w+]+)", run("objdump", "-p", library))
    assert set(needed) == {"libc", "libm", "libstdc++", "libgcc_s"}
    assert run("nm", "-Dj", "--defined-only", library).split() == ["fpssim_godot_init"]
    dll = run("x86_64-w64-mingw32-objdump", "-p", addon / "bin/windows-x86_64/fpssim_godot.dll")
    imported = set(re.findall(r"DLL Name: (\w+)", dll.replace(".dll", "")))
    assert "KERNEL32" in imported
    assert imported <= {"ADVAPI32", "KERNEL32", "msvcrt"}
    assert re.findall(r"^\t\[ *\d+\] (\w+)$", dll, re.M) == ["fpssim_godot_init"]
    assert {"librecast-dev", "libzstd-dev"} <= {path.name for path in addon.glob("licenses/*")}


def test_the_files_that_need_godots_header_pass_clang_tidy(dist, run):
    flags = ("-std=c++20", f"-I{ROOT}/libfpssim/include", "-isystem", ROOT / "build/godot/include")
    files = sorted(ROOT.glob("bindings/godot/src/gdextension/*.cpp"))
    assert run("clang-tidy", "--quiet", *files, "--", *flags) == ""


@pytest.fixture(scope="module")
def first_game(dist, tmp_path_factory):
    """As the manual has it. A script of the test's holds Space down, and loads a level file."""
    folder = tmp_path_factory.mktemp("first game é")
    unzip(dist, "fpssim-godot", folder)
    shutil.copytree(CASES / "first_game", folder, dirs_exist_ok=True)
    (folder / "game.json").write_text(samples("docs/godot.md", "jsonc")[0], "utf-8")
    (folder / "player.gd").write_text(samples("docs/godot.md", "gdscript")[0], "utf-8")
    (folder / "maps").mkdir()
    (folder / "maps/hill.obj").write_text("v -9 2 -9\nv 9 2 -9\nv 0 2 9\nf 1 2 3\n", "utf-8")
    hill = definition(actor("hero", position=(0, 0, 3))) | {"level": {"file": "hill.obj"}}
    (folder / "maps/hill.json").write_text(f"// A comment.\n{json.dumps(hill)}", "utf-8")
    fpssim.Scenario.load(folder / "maps/hill.json").save(folder / "maps/hill.fpsm")
    godot(folder, *FIRST_IMPORT)
    return folder


PLAYED = ["Player killed Guard", "the game is won", "hill.json: 2.0", "hill.fpsm: 2.0"]


def test_the_manuals_first_game(first_game):
    assert godot(first_game, *HEADLESS) == PLAYED


def test_the_first_game_exported(first_game, tmp_path):
    command = [tmp_path / "game.x86_64"]
    if FETCHED.exists() and "debian" in godot(first_game, "--version")[0]:
        presets = first_game / "export_presets.cfg"
        template = f'custom_template/release="{FETCHED}/bin/godot-template-release"\n'
        presets.write_text(presets.read_text("utf-8") + template, "utf-8")
        # Godot takes the loader for its executable, and looks for the pack beside that.
        (loader,) = FETCHED.glob("lib/*/ld-linux*")
        libraries = f"{loader.parent}:{loader.parent}/pulseaudio"
        command[:0] = [shutil.copy(loader, tmp_path / "game"), "--library-path", libraries]
    godot(first_game, "--headless", "--export-release", "Linux", tmp_path / "game.x86_64")
    (tmp_path / "maps").mkdir()
    shutil.move(first_game / "maps/hill.obj", tmp_path / "maps")
    try:
        assert lines_of(*command, *HEADLESS) == PLAYED
    finally:
        shutil.move(tmp_path / "maps/hill.obj", first_game / "maps")
