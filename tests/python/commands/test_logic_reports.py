"""What `run`, `info` and pictures show of variables, triggers, rounds and flags."""

import json

import pytest

from fpssim import Camera, Scenario, World
from fpssim.cli import main
from support import actor, definition

ITEM = {"kind": "item", "position": [4, 0, 0]}
GAME = definition(
    actor("hero", team=0),
    actor("rival", position=(5, 0, 0), team=1),
    rules={"mode": "capture_the_flag", "score_limit": 3, "rounds": 2},
    flags=[{"team": 0, "position": [0, 5, 0]}, {"team": 1, "position": [5, 5, 0]}],
    variables={"world": {"ticks": 0}, "team": {"banked": 3}, "actor": {"keys": 0.5}},
    triggers=[
        {"name": "clock", "on": "tick", "do": "ticks += 1"},
        {"name": "share", "on": "tick", "if": "1 / (ticks > 10) < 0", "do": "ticks = 0"},
        {"name": "whistle", "on": "tick", "if": "ticks == 30", "do": "end(1)"},
    ],
)


@pytest.fixture
def output(tmp_path, capsys):
    def output_of(command, *arguments):
        (tmp_path / "a.json").write_text(json.dumps(GAME))
        assert main([command, str(tmp_path / "a.json"), *arguments]) == 0
        return capsys.readouterr()

    return output_of


def test_run_sums_up_and_warns_once(output):
    out, errors = output("run", "--ticks", "60")
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert len(lines) < 15
    assert "trigger clock 60 0.02 s 1.00 s" in lines
    assert "variables: ticks = 60" in lines
    assert "team 1: score 0, 1 round won, banked = 3" in lines
    assert out.count("keys = 0.5") == 2
    assert errors == (
        'fpssim: warning: the trigger share stopped at "1 / (ticks > 10) < 0" (division_by_zero) '
        "10 times, first on tick 1\n"
    )


def test_the_json_of_run(output):
    outcome = json.loads(output("run", "--ticks", "60", "--json").out)
    assert (outcome["round"], outcome["variables"]) == (2, {"ticks": 60})
    assert outcome["teams"][1] == {"team": 1, "score": 0, "rounds": 1, "variables": {"banked": 3}}
    assert outcome["actors"][0]["variables"] == {"keys": 0.5}
    whistle = {"kind": "trigger", "name": "whistle", "count": 1, "first_tick": 30, "last_tick": 30}
    assert whistle in outcome["events"]
    assert [(each["name"], each["count"]) for each in outcome["trigger_errors"]] == [("share", 10)]


def test_info(output):
    text = output("info").out
    assert all(words in text for words in ("on tick: 3", "team: banked", "flags: 2"))
    assert json.loads(output("info", "--json").out)["variables"] == GAME["variables"]


@pytest.mark.parametrize("view", ["top_down", "first_person"])
def test_pictures_show_flags_and_items(view):
    def picture(**keys):
        world = World(Scenario(definition(actor("hero", team=0), **keys)))
        return Camera(view, 160, 120).picture(world, "hero").tobytes()

    flags = [{"team": 1, "position": [4, 1, 0]}]
    assert picture(flags=flags) != picture(flags=flags, pickups=[ITEM])
    assert picture(flags=flags) != picture()
