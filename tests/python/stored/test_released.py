"""Every file of a release opens whole. What it holds was written down by that release."""

import json

import numpy as np
import pytest

import fpssim
from fpssim import Replay, ReplayError, Scenario
from stored.contents import POSE, contents_of, ranges, restored, world_contents
from support import ROOT, run_python

RELEASES = sorted((ROOT / "tests/corpus/released").iterdir())


def released(pattern):
    paths = [path for release in RELEASES for path in sorted(release.glob(pattern))]
    return pytest.mark.parametrize(
        "path", paths, ids=lambda path: f"{path.parent.name}/{path.name}"
    )


def as_released(path):
    return json.loads((path.parent / "contents.json").read_text())[path.name]


@released("*.fps?")
def test_a_file_opens_whole(path):
    assert json.loads(json.dumps(contents_of(path))) == as_released(path)


@released("*.fpsm")
def test_a_scenario_keeps_its_meaning_when_it_is_saved_again_or_changed(path):
    scenario = Scenario.load(path)
    again = Scenario.from_bytes(scenario.to_bytes())
    assert (again.hash, again.actor_slots) == (scenario.hash, scenario.actor_slots)
    assert scenario.replace({"description": "Changed."}).hash == scenario.hash


@released("workshop.json")
def test_a_scenario_still_compiles_to_the_same_cast(path):
    assert Scenario.load(path).actor_names == Scenario.load(path.with_suffix(".fpsm")).actor_names


@released("*.fpss")
def test_a_snapshot_restores_into_its_json_compiled_today(path):
    definition = Scenario.load(path.with_suffix(".fpsm")).to_dict()
    slots = as_released(path.with_suffix(".fpsm"))["actor_slots"]
    definition["capacity"] = {"actors": slots} | definition.get("capacity", {})
    world = restored(path, Scenario(definition, folder=path.parent))
    assert world_contents(world) == as_released(path)
    world.step(ticks=30)
    assert world.tick == as_released(path)["tick"] + 30


@released("stroll*.fpsr")
def test_a_game_that_no_correction_touches_verifies(path):
    replay = Replay.load(path)
    verdict = replay.verify()
    assert verdict.ok, verdict.message
    assert [world.tick for world in replay.worlds()] == list(range(replay.ticks + 1))


@released("*.fpsr")
def test_a_game_verifies_or_says_where_it_differs(path):
    replay = Replay.load(path)
    verdict = replay.verify()
    if replay.rules_revision == fpssim.RULES_REVISION:
        assert verdict.ok, verdict.message
        return
    assert f"revision {replay.rules_revision}" in verdict.message
    assert f"revision {fpssim.RULES_REVISION}" in verdict.message
    assert verdict.ok or (verdict.field and verdict.expected != verdict.actual), verdict.message


@released("*.fpsr")
def test_no_state_contradicts_the_track(path):
    replay = Replay.load(path)
    for tick in range(0, replay.ticks, 32) if replay.has_track else ():
        try:
            actors = replay.world_at(tick).all_actors
        except ReplayError as error:
            refusal = str(error)
        else:
            poses = {pose["id"]: pose["position"].tolist() for pose in replay.track[tick]}
            assert all(actor.position.tolist() == poses[actor.id] for actor in actors)
            continue
        assert "record_again" in refusal
        assert int(refusal.split("from tick ")[1].split(",")[0]) <= tick


@released("*.fpsr")
def test_it_can_be_viewed_and_recorded_again(path, tmp_path):
    replay = Replay.load(path)
    assert "<canvas" in replay.to_html()
    replay.record_again(tmp_path / "new.fpsr")
    new = Replay.load(tmp_path / "new.fpsr")
    assert (new.ticks, new.rules_revision) == (replay.ticks, fpssim.RULES_REVISION)
    assert new.verify().ok
    if replay.has_track:
        is_same = all(np.array_equal(new.track[name], replay.track[name]) for name in POSE)
        assert is_same or not replay.diff(new).ok
    assert replay.diff(new).first_bad_tick == replay.verify().first_bad_tick


@released("ranges.json")
def test_no_key_accepts_less_than_it_did(path):
    today = ranges()
    for table, keys in json.loads(path.read_text()).items():
        for key, before in keys.items():
            now = today[table][key]
            if before and not isinstance(before[0], str):
                assert now[0] <= before[0] <= before[1] <= now[1], (table, key)
            else:
                assert now[: len(before)] == before, (table, key)


def completed_defaults(path):
    return run_python(ROOT / "scripts/first_defaults.py", path).stdout


def test_every_parameter_has_its_first_default_on_record():
    (path,) = (ROOT / "libfpssim").rglob("first_defaults.json")
    assert completed_defaults(path) == path.read_text(), "scripts/reference"


def test_first_defaults_are_added_but_never_changed(tmp_path):
    (tmp_path / "first.json").write_text('// Note.\n{"rules": {"gravity": 1.6, "gone": 2}}')
    first = json.loads(completed_defaults(tmp_path / "first.json").removeprefix("// Note."))
    assert {"gravity": 1.6, "gone": 2, "friendly_fire": True}.items() <= first["rules"].items()
    assert first["task.sensors.route"]["fields"][:2] == ["reachable", "distance"]
