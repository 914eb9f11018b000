"""For the build with other defaults for gravity, rewards, sensors, stairs and capacities."""

import pytest

from fpssim import Replay, Scenario, Task
from stored.contents import restored, world_contents
from support import ROOT

CORPUS = ROOT / "tests/corpus"
FOLDERS = pytest.mark.parametrize("folder", [CORPUS / "released/0.1", CORPUS / "golden"])


@FOLDERS
def test_a_stored_scenario_keeps_its_defaults_and_its_json_takes_the_new_ones(folder):
    stored = Scenario.load(folder / "stroll.fpsm")
    fresh = Scenario(stored.to_dict())
    assert fresh.hash != stored.hash
    for scenario, slots, rays in [(stored, 2 + 4, 32), (fresh, 2 + 1, 48)]:
        assert scenario.actor_slots == slots
        assert Task(scenario, max_steps=5).sensors["rays"].shape[-1] == rays


@FOLDERS
def test_the_new_gravity_shows_in_the_first_tick_of_the_jump(folder):
    replay = Replay.load(folder / "stroll.fpsr")
    assert replay.verify().ok
    verdict = replay.verify(Scenario(replay.scenario.to_dict()))
    assert (verdict.first_bad_tick, verdict.actor, verdict.field) == (340, "hero", "position")


@pytest.mark.parametrize("path", sorted((CORPUS / "golden").glob("*.fpss")), ids=lambda p: p.stem)
def test_a_snapshot_restores_into_the_same_json(path):
    stored = Scenario.load(path.with_suffix(".fpsm"))
    fresh = Scenario(stored.to_dict())
    assert world_contents(restored(path, fresh))["tick"] == restored(path, stored).tick


def test_that_includes_a_level_that_is_now_made_of_other_triangles():
    stored = Scenario.load(CORPUS / "golden/stroll.fpsm")
    fresh = Scenario(stored.to_dict())
    assert fresh.level.triangle_count > stored.level.triangle_count
    path = CORPUS / "golden/stroll.fpss"
    assert restored(path, fresh).hash() == restored(path, stored).hash()
