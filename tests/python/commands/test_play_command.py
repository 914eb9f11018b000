"""What `fpssim play` does without a browser. tests/delivery/test_browser.py plays its page."""

import base64
import gzip
import json
import re
from pathlib import Path

import pytest

import fpssim
from fpssim import Replay, Scenario, Task, World
from fpssim._play import web_package
from fpssim._play.limits import limits_of
from fpssim.cli import main
from support import actor, definition, fight_definition


@pytest.fixture(autouse=True)
def package(tmp_path, monkeypatch):
    """It stands in for what scripts/web builds."""
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "web").mkdir()
    (folder / "package.json").write_text(json.dumps({"version": fpssim.__version__}))
    (folder / "fpssim.mjs").write_text("// $module")
    (folder / "fpssim.wasm").write_bytes(b"\0asm")
    monkeypatch.setenv("FPSSIM_WEB", str(folder))
    Path("game.json").write_text(json.dumps(fight_definition()))
    return folder


def refusal(capsys, *arguments):
    assert main(["play", *arguments]) == 2
    assert not list(Path().glob("play-*"))
    return capsys.readouterr().err


def test_the_page_holds_the_scenario_the_build_and_the_settings():
    assert main(["play", "game.json", "--seed", str(2**64 - 1), "--size", "84x36"]) == 0
    page = Path("play-game.html").read_text("utf-8")
    held = dict(re.findall(r'<script [^>]*id="(\w+)">(.*?)</script>', page))
    wasm, scenario = (gzip.decompress(base64.b64decode(held[key])) for key in ("wasm", "scenario"))
    assert (wasm, Scenario.from_bytes(scenario)) == (b"\0asm", Scenario.load("game.json"))
    facts = json.loads(held["game"])
    assert (facts["seed"], facts["size"], facts["limited"]) == (str(2**64 - 1), "84x36", False)


def test_it_replaces_its_own_page_and_not_the_viewers(capsys):
    assert main(["run", "game.json", "--ticks", "1", "--record", "a.fpsr"]) == 0
    for command, status in [("view a.fpsr -o v", 0), ("play game.json -o v", 2)]:
        assert main(command.split()) == status
    for command, status in [("play game.json -o p", 0)] * 2 + [("view a.fpsr -o p", 2)]:
        assert main(command.split()) == status
    assert "is not a page of `fpssim play`" in capsys.readouterr().err


def test_a_seat_must_be_a_players(capsys):
    assert "the players are hero" in refusal(capsys, "game.json", "--player", "hunter.1")
    Path("empty.json").write_text(json.dumps(definition(actor("statue", player=False))))
    assert "has no player" in refusal(capsys, "empty.json")


def test_a_missing_or_foreign_build_is_refused_with_a_remedy(package, capsys, monkeypatch):
    (package / "package.json").write_text('{"version": "0.0.1"}')
    assert f"version 0.0.1, not {fpssim.__version__}" in refusal(capsys, "game.json")
    (package / "fpssim.wasm").unlink()
    assert "is not fpssim's WebAssembly build" in refusal(capsys, "game.json")
    monkeypatch.delenv("FPSSIM_WEB")
    monkeypatch.setattr(web_package, "__file__", str(package / "web_package.py"))
    assert re.search("no WebAssembly build.*scripts/web.*FPSSIM_WEB", refusal(capsys, "game.json"))


@pytest.mark.parametrize(
    "actions",
    [
        ["none", "backward + turn_right", "left+fire", "weapon_2", "look_down+down", "turn_left"],
        {"choices": [{"name": "creep", "forward": 0.25, "crouch": True}, "up"], "turn_speed": 30},
    ],
)
def test_the_limits_are_what_the_tasks_actions_do(actions):
    scenario = Scenario(fight_definition() | {"task": {"actions": actions, "max_steps": 50}})
    task, world, limits = Task(scenario), World(scenario), limits_of(scenario)
    with world.record("a.fpsr"):
        for choice in range(len(task.action_names)):
            task.step(world, [choice])
    inputs = Replay.load("a.fpsr").inputs[:, 0]
    done = {}
    for control in Task(scenario, actions={"controls": ["up", "weapon_slot"]}).action_names + (
        Task(scenario, actions="continuous").action_names
    ):
        full = limits["turn_per_tick"] if control in ("turn_left", "look_up") else 1
        if values := {value / full for value in inputs[control].tolist() if value}:
            done[control] = values
    assert {control: set(values) for control, values in limits["values"].items()} == done
    assert limits["ticks"] == 50
