"""The bundled games play themselves, and the manual's enemy does what the manual says."""

import re

import numpy as np
import pytest

import fpssim
from rules.stage import apart, away_from, states_of, ticks_of, until
from support import ROOT


def played(name, worlds):
    batch = fpssim.Batch(fpssim.Scenario.load(name), worlds, events=False)
    batch.step(ticks=600 * batch.scenario.tick_rate)
    return [batch.world(index) for index in range(worlds)]


@pytest.mark.parametrize("name", ["haunted_house", "patrol"])
def test_a_raid_is_fought_to_the_end_and_mostly_won(name):
    worlds = played(name, 20)
    assert {world.end_reason for world in worlds} <= {"eliminated", "died"}
    assert np.mean([world.status == "won" for world in worlds]) >= 0.7
    assert any(w.actor("hero").health < w.actor("hero").max_health for w in worlds)


@pytest.mark.parametrize(("name", "games"), [("duel", 16), ("six_a_side", 8)])
def test_a_match_reaches_its_score_and_either_side_can_win(name, games):
    worlds = played(name, games)
    assert {world.end_reason for world in worlds} == {"score"}
    assert {world.winner for world in worlds} >= {0, 1}


@pytest.mark.parametrize("seed", range(3))
def test_the_manuals_skirmisher_flees_when_hurt_and_returns(seed):
    (text,) = re.findall(r"```json\n(.*?)```", (ROOT / "docs" / "brains.md").read_text(), re.DOTALL)
    world = fpssim.World(fpssim.Scenario.from_bytes(text.encode()), seed)

    events = until(world, lambda: world.actor("sentry").brain_state == "wait", 5)
    assert states_of(events) == ["shoot", "run", "wait"]
    assert ticks_of(events, "state")[1] == ticks_of(events, "damage", "sentry")[0] + 1
    assert apart(world, "hero", "sentry") > 15

    events = world.step(ticks=10_000)
    assert states_of(events) == ["return", "guard", "shoot"]
    assert away_from(world, "sentry", (6, 0, 0)) < 0.5
    assert ticks_of(events, "damage", "hero")
