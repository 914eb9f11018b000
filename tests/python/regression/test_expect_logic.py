"""Expressions, time windows, names and trigger errors under `fpssim test`."""

from pathlib import Path

import pytest

from fpssim import Scenario, ScenarioError
from regression.rig import command, save, shoot_out

# The dummy is hurt on tick 31, and the signal comes on tick 32.
LOGIC = {
    "variables": {"world": {"alarm": 0}, "team": {"banked": 7}, "actor": {"wounds": 0}},
    "triggers": [
        {
            "name": "Hurt",
            "on": "damage",
            "do": ["alarm = 2", "actor.wounds += 1", "signal('ouch')"],
        },
        {"on": "signal", "delay": 0.25, "do": "spawn('robot', [9, 9, 0], name='late')"},
    ],
}
BROKEN = {"name": "share", "on": "damage", "do": ["alarm = 0", "alarm = 1 / alarm"]}
HURT = {"event": "trigger", "name": "Hurt"}


def outcome(capsys, *lines, **keys):
    return command(capsys, "test", save(Path("a.json"), shoot_out(expect=lines, **LOGIC | keys)))


@pytest.mark.parametrize(
    "line",
    [
        {"that": "alarm"},
        {"that": "alarm", "equals": True},
        {"that": "alarm == 2 and actor('dummy').health < 5", "by": 0.6},
        {"that": "alarm", "at": 0.5, "equals": 0},
        {"that": "alarm / 3", "near": 0.67, "within": 0.01},
        {"that": "alarm == 0", "always": True, "by": 0.5},
        {"that": "alarm == 2", "always": True, "from": 31 / 60},
        {"that": "actor('late').alive", "by": 1},
        {"actor": "dummy", "field": "variables.wounds", "equals": 1},
        {**HURT, "from": 31 / 60, "by": 31 / 60, "count": 1},
        {**HURT, "from": 32 / 60, "count": 0},
        {"event": "signal", "name": "ouch", "from": 32 / 60},
        {"event": "spawn", "actor": "late", "count": 1},
    ],
)
def test_what_holds_passes(capsys, line):
    assert outcome(capsys, line) == (0, "a.json, seed 0: passed\n1 passed\n")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            {"that": "alarm + team(0).banked < max(1, actor('dummy').wounds)", "by": 0.75},
            "expected true by 0.75 s, got false at 0.75 s (tick 45), with alarm = 2, "
            "team(0).banked = 7, max(1, actor('dummy').wounds) = 1, actor('dummy').wounds = 1\n",
        ),
        ({"that": "alarm", "at_most": 1}, "alarm: expected at most 1, got 2 at 1 s (tick 60)\n"),
        ({"that": "alarm == 0", "from": 0.6, "by": 0.7}, "from 0.6 s by 0.7 s, got false"),
        ({"that": "alarm == 0", "always": True, "by": 0.6}, "(tick 31)"),
        ({"that": "alarm == 2", "always": True, "from": 0.5}, "(tick 30)"),
        ({"that": "True", "always": True, "by": 2}, "2 s was never reached"),
        ({**HURT, "from": 2, "count": 0}, "2 s was never reached"),
        ({**HURT, "from": 0.6}, 'with name "Hurt": expected at least 1 from 0.6 s, got 0'),
        ({"that": "actor('late').health", "at": 0.1, "equals": 0}, "is not in the game"),
        ({"that": "1 / alarm", "always": True}, "divides by zero) at 0 s (tick 0), with alarm = 0"),
    ],
)
def test_a_failure_says_when_and_why(capsys, line, words):
    status, text = outcome(capsys, line)
    assert status == 1
    assert words in text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ({"that": "alarm", "actor": "hero"}, '"actor" does not go with "that"'),
        ({"that": "alarm", "equals": "on"}, "must be a number"),
        ({"that": "alarm", "from": 0.5}, '"from" goes only with'),
        ({"that": "alarm", "from": 0.5, "by": 0.4}, "later"),
        ({"event": "signal", "name": "ouhc", "count": 0}, 'did you mean "ouch"'),
        ({"event": "trigger", "name": "hurt", "count": 0}, 'did you mean "Hurt"'),
        ({"event": "death", "name": "ouch", "count": 0}, '"name" goes only with'),
    ],
)
def test_a_mistake_is_an_error(capsys, line, words):
    status, text = outcome(capsys, line)
    assert status == 2
    assert words in text


def test_an_expression_is_checked_in_compiling_and_leaves_the_hash_alone():
    with pytest.raises(ScenarioError, match=r'expect\[0\].that: column 5: .*mean "alarm"'):
        Scenario(shoot_out(expect=[{"that": "1 < alram"}], **LOGIC))
    checked = shoot_out(expect=[{"that": "actor('late').wounds < alarm"}], **LOGIC)
    assert Scenario(checked).hash == Scenario(shoot_out(**LOGIC)).hash


def test_a_trigger_error_fails_unless_a_line_mentions_it(capsys):
    triggers = [BROKEN, {"name": "fine", "on": "jump", "do": "alarm = 1"}]
    for line in ({"that": "True", "at": 0}, {"event": "trigger_error", "name": "fine", "count": 0}):
        status, text = outcome(capsys, line, triggers=triggers)
        assert status == 1
        assert 'share stopped at "alarm = 1 / alarm" (division_by_zero) at 0.516667 s' in text
    assert outcome(capsys, {"event": "trigger_error", "name": "share"}, triggers=triggers)[0] == 0
