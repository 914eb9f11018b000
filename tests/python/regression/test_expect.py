"""`expect` lists, as `fpssim test` runs them."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from fpssim import Replay
from regression.rig import command, save, shoot_out
from support import actor, definition

HEALTH = {"actor": "dummy", "field": "health"}
WOUND = {"event": "damage", "actor": "dummy", "other": "hero"}


def outcome(capsys, *lines, **keys):
    return command(capsys, "test", save(Path("a.json"), shoot_out(expect=lines, **keys)))


@pytest.mark.parametrize(
    "line",
    [
        {"at": 0.5, **HEALTH, "equals": 5},
        {"at": 0.52, **HEALTH, "equals": 4},
        {"by": 0.6, **HEALTH, "at_most": 4},
        {"always": True, **HEALTH, "at_least": 4},
        {**HEALTH, "near": 4.05, "within": 0.1},
        {"actor": "dummy", "field": "position", "near": [5, 0, 0], "within": 0.1},
        {"actor": "hero", "field": "grounded", "equals": True},
        {"by": 0.5, **WOUND, "count": 0},
        {**WOUND, "count": 1},
        {"event": "SHOT"},
        {"by": 2, **WOUND},
        {"always": True, **WOUND, "at_most": 1},
        {"field": "tick", "equals": 60},
        {"status": "playing"},
    ],
)
def test_what_holds_passes(capsys, line):
    assert outcome(capsys, line) == (0, "a.json, seed 0: passed\n1 passed\n")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ({"at": 0.5, **HEALTH, "equals": 4}, "expected 4, got 5 at 0.5 s (tick 30)"),
        ({"by": 0.5, **HEALTH, "at_most": 4}, "expected at most 4 by 0.5 s, got 5"),
        ({"always": True, **HEALTH, "equals": 5}, "(tick 31)"),
        ({"at": 2, **HEALTH, "equals": 4}, "2 s was never reached"),
        ({**WOUND, "count": 0}, "expected 0, got 1 at 0.516667 s (tick 31)"),
        ({"by": 0.9, **WOUND, "count": 0}, "expected 0 by 0.9 s, got 1 at 0.516667 s (tick 31)"),
        ({"at": 0.9, **WOUND, "at_most": 0}, "(tick 31)"),
        ({**WOUND, "near": 0, "within": 0.5}, "(tick 31)"),
        ({"by": 0.9, **WOUND, "count": 2}, "got 1 at 0.9 s (tick 54)"),
        ({"by": 2, "event": "jump", "count": 0}, "2 s was never reached; the test's time was up"),
        ({"by": 2, **HEALTH, "equals": 0}, "2 s was never reached"),
        ({"event": "jump"}, "expected at least 1, got 0"),
        ({"status": "won"}, 'expected "won", got "playing"'),
    ],
)
def test_a_failure_shows_both_values_and_leaves_a_replay(capsys, line, words):
    status, text = outcome(capsys, line)
    assert status == 1
    assert words in text
    assert Replay.load("fpssim-failures/a.seed-0.fpsr").verify().ok


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ({"actor": "dumy", "field": "health", "equals": 1}, "dummy"),
        ({"actor": "dummy", "field": "helth", "equals": 1}, "health"),
        ({"event": "deth"}, "death"),
        ({"event": "death", "actor": "heroe", "count": 0}, "hero"),
        (HEALTH, '"equals"'),
        ({**HEALTH, "near": 4}, '"within"'),
        ({**HEALTH, "equal": 4}, "equals"),
        ({"at": 1, "by": 1, "status": "won"}, "either"),
        ({**WOUND, "count": 1, "equals": 2}, "either"),
        ({"event": "death", "state": "idle", "count": 0}, "state"),
    ],
)
def test_a_mistake_is_an_error_and_never_a_pass(capsys, line, words):
    status, text = outcome(capsys, line)
    assert status == 2
    assert "expect[0]" in text
    assert words in text


def test_a_deadline_after_the_end_of_the_game_is_judged_at_that_end(capsys):
    over = {"rules": {"mode": "sandbox", "time_limit": 0.8}}
    assert outcome(capsys, {"by": 5, "event": "jump", "count": 0}, **over)[0] == 0
    assert "got 0 at 0.8 s" in outcome(capsys, {"by": 5, "event": "jump"}, **over)[1]


def test_an_event_that_was_dropped_is_not_taken_for_one_that_never_came(capsys):
    status, text = outcome(capsys, {**WOUND, "count": 0}, capacity={"events": 1})
    assert status == 1
    assert "dropped on tick 31; raise capacity.events" in text


def test_each_seed_is_a_case(capsys):
    status, text = outcome(capsys, WOUND, test={"seeds": [3, 4], "duration": 1})
    assert (status, text.splitlines()[1:]) == (0, ["a.json, seed 4: passed", "2 passed"])


def test_a_walk_and_a_lost_fight(capsys):
    scenario = definition(
        actor("hero"),
        actor("guard", "robot", (10, 0, 0), health={"max": 20}, weapon={"damage": 2}),
        mode="eliminate",
        script=[{"at": 0, "forward": 1}],
        expect=[
            {"at": 1, "actor": "hero", "field": "position.x", "near": 3.7, "within": 0.1},
            {"event": "death", "actor": "hero", "other": "guard", "count": 1},
            {"status": "lost"},
        ],
    )
    assert command(capsys, "test", save(Path("a.json"), scenario))[0] == 0


def test_finding_nothing_is_an_error(capsys):
    save(Path("suite/plain.json"), shoot_out())
    save(Path("suite/package.json"), {"name": "no scenario"})
    status, text = command(capsys, "test", "suite")
    assert status == 2
    assert "found no replay" in text


def test_junit_has_every_case_and_keeps_text_as_text(capsys):
    save(Path("suite/good.json"), shoot_out(expect=[WOUND]))
    save(Path("suite/deep/<b>&\x1b.json"), shoot_out(expect=[{"status": "won"}]))
    save(Path("suite/broken.json"), shoot_out(tick_rate=1, expect=[WOUND]))
    assert command(capsys, "test", "suite", "--junit", "out.xml")[0] == 2
    report = ElementTree.parse("out.xml").getroot()
    assert [report.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert "<b>&" in report.find(".//failure/..").get("file")
    assert "tick_rate" in report.find(".//error").text
