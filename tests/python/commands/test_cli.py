import json
import os

import pytest

import fpssim
from fpssim import Replay, Scenario, World
from support import actor, definition, duel_definition, fight_definition, run_cli

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
ESCAPES = "\x1b[2J\x9b\r\u202e"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel.json").write_text(json.dumps(duel_definition()))
    (tmp_path / "fight.json").write_text(json.dumps(fight_definition()))
    return tmp_path


def test_version_and_list():
    assert run_cli("--version").stdout == f"fpssim {fpssim.__version__}\n"
    listed = [line.split()[0] for line in run_cli("list").stdout.splitlines()]
    assert listed == fpssim.bundled_scenarios()


def test_run_plays_the_arena_to_its_end(arena):
    world = World(arena)
    world.step(ticks=36_000)
    result = run_cli("run", "arena")
    assert (result.returncode, result.stderr) == (0, "")
    assert f"{world.status} ({world.end_reason}) after {world.tick} ticks" in result.stdout
    assert f"{world.hash():016x}" in result.stdout


def test_run_prints_json(fight):
    world = World(fight, seed=2**100)
    world.step(ticks=77)
    outcome = json.loads(
        run_cli("run", "fight.json", "--seed", 2**100, "--ticks", 77, "--json").stdout
    )
    assert (outcome["status"], outcome["ticks"]) == ("playing", 77)
    assert outcome["hash"] == f"{world.hash():016x}"
    assert outcome["scenario_hash"] == f"{fight.hash:016x}"
    assert [(each["name"], each["position"]) for each in outcome["actors"]] == [
        (each.name, each.position.tolist()) for each in world.all_actors
    ]


def test_run_stops_after_ten_simulated_minutes(folder):
    (folder / "idle.json").write_text(json.dumps(definition(tick_rate=30)))
    assert json.loads(run_cli("run", "idle.json", "--json").stdout)["ticks"] == 18_000


def test_compile(duel):
    assert f"{duel.hash:016x}" in run_cli("compile", "duel.json").stdout
    assert run_cli("compile", "duel.fpsm", "-o", "again.fpsm").returncode == 0
    assert Scenario.load("again.fpsm") == duel


def test_verify_exits_with_the_worst_outcome(duel):
    run_cli("run", "duel.json", "--record", "run.fpsr")
    duel.replace({"archetypes.robot.weapon.damage": 2}).save("harder.fpsm")
    assert run_cli("verify", "run.fpsr", "--scenario", "duel.json").returncode == 0

    changed = run_cli("verify", "run.fpsr", "--scenario", "harder.fpsm")
    first_hurt = next(e.tick for e in Replay.load("run.fpsr").events if e.kind == "damage")
    assert changed.returncode == 1
    assert "FAILED" in changed.stdout
    assert Replay.load("run.fpsr").verify(Scenario.load("harder.fpsm")).first_bad_tick <= first_hurt

    mixed = run_cli("verify", "absent.fpsr", "run.fpsr")
    assert mixed.returncode == 2
    assert "absent.fpsr" in mixed.stderr
    assert "run.fpsr: ok" in mixed.stdout


def test_verify_says_that_a_file_is_cut_short(folder):
    run_cli("run", "duel.json", "--record", "run.fpsr")
    os.truncate("run.fpsr", (folder / "run.fpsr").stat().st_size - 1)
    assert "cut short" in run_cli("verify", "run.fpsr").stdout


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ([], "COMMAND"),
        (["dance"], "dance"),
        (["run", "arenna"], "arenna"),
        (["run", "broken.json", "--json"], "broken.json"),
        (["run", "arena", "--seed", "-1"], "--seed"),
        (["run", "arena", "--ticks", "many"], "--ticks"),
        (["run", "duel.json", "--record", "absent/run.fpsr"], "absent/run.fpsr"),
        (["run", "duel.json", "--record", "./duel.json"], "the scenario itself"),
        (["compile", "duel.json", "-o", "duel.json"], "the scenario itself"),
        (["verify", "duel.json"], "duel.json"),
    ],
)
def test_bad_input_gives_one_line_and_status_2(folder, arguments, named):
    (folder / "broken.json").write_text('{"level": {},}')
    result = run_cli(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert named in line


@pytest.mark.parametrize(
    "arguments",
    [["run", "odd.json"], ["run", ESCAPES], ["list", ESCAPES], ["compile", "arena", "-o", ESCAPES]],
    ids=ascii,
)
def test_users_text_cannot_act_on_the_terminal(folder, arguments):
    (folder / "odd.json").write_text(json.dumps(definition(name=ESCAPES)))
    result = run_cli(*arguments, text=False, env={"PYTHONUTF8": "1"})
    printed = (result.stdout + result.stderr).decode()
    assert printed
    assert not set(printed) & set("\x1b\x9b\r\u202e")


def test_an_ascii_locale(folder):
    (folder / "é.json").write_text(json.dumps(definition(actor("勇者"))))
    result = run_cli("run", "é.json", "--ticks", 1, env=ASCII_LOCALE)
    assert (result.returncode, result.stderr) == (0, "")
    assert r"\u52c7\u8005" in result.stdout


@pytest.mark.parametrize("arguments", [["run", "duel.json"], ["--help"]])
def test_a_closed_pipe_is_no_error(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = run_cli(*arguments, stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, "")


def test_output_that_cannot_be_written_is_an_error():
    with open("/dev/full", "w") as full:
        result = run_cli("list", stdout=full)
    assert result.returncode == 2
    assert len(result.stderr.splitlines()) == 1
