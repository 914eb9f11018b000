"""For the builds in which a jump starts a quarter faster. The stroll's first is at tick 340."""

import numpy as np
import pytest

import fpssim
from fpssim import Replay, ReplayError, Task
from support import ROOT

CORPUS = ROOT / "tests/corpus"
JUMP = 340
FOLDERS = pytest.mark.parametrize("folder", [CORPUS / "released/0.1", CORPUS / "golden"])


def height_after_one_tick(speed):
    return speed / 60 - 0.5 * 9.8 * 1.5 / 60**2


def test_a_game_without_a_jump_still_verifies():
    assert Replay.load(CORPUS / "golden/defend.fpsr").verify().ok


@FOLDERS
def test_the_difference_is_named(folder):
    replay = Replay.load(folder / "stroll.fpsr")
    verdict = replay.verify()
    assert (verdict.first_bad_tick, verdict.actor, verdict.field) == (JUMP, "hero", "position")
    heights = [float(text.strip("]").split()[-1]) for text in (verdict.expected, verdict.actual)]
    assert heights == pytest.approx([height_after_one_tick(6), height_after_one_tick(7.5)], 1e-4)
    if replay.rules_revision != fpssim.RULES_REVISION:
        assert (
            f"{replay.rules_revision}; this is revision {fpssim.RULES_REVISION}" in verdict.message
        )


@FOLDERS
def test_without_a_track_the_next_keyframe_names_it(folder):
    verdict = Replay.load(folder / "stroll_no_track.fpsr").verify()
    assert verdict.first_bad_tick in (JUMP, 512)
    assert (verdict.actor, verdict.field, "tick 512" in verdict.message) == (
        "hero",
        "position",
        True,
    )


@FOLDERS
def test_states_are_the_recorded_ones_or_are_refused(folder):
    replay = Replay.load(folder / "stroll.fpsr")
    refusal = f"from tick {JUMP}.*record_again"
    for tick in (0, 255, JUMP - 1, 512, 600):
        position = replay.world_at(tick).actor("hero").position
        assert np.array_equal(position, replay.track["position"][tick, 0])
    for tick in (JUMP, 511):
        with pytest.raises(ReplayError, match=refusal):
            replay.world_at(tick)
    ticks = []
    with pytest.raises(ReplayError, match=refusal):
        ticks.extend(world.tick for world in replay.worlds())
    assert ticks == list(range(JUMP))
    with pytest.raises(ReplayError, match=refusal):
        Task(replay.scenario).transitions(replay)


@FOLDERS
def test_without_a_track_no_state_is_given_that_a_keyframe_belies(folder):
    replay = Replay.load(folder / "stroll_no_track.fpsr")
    tracked = Replay.load(folder / "stroll.fpsr")
    for tick in (100, 256, 512):
        position = replay.world_at(tick).actor("hero").position
        assert np.array_equal(position, tracked.track["position"][tick, 0])
    with pytest.raises(ReplayError, match="from tick (257|340),"):
        replay.world_at(360)


@FOLDERS
@pytest.mark.parametrize("name", ["stroll", "stroll_no_track"])
def test_the_viewer_opens_it_and_record_again_plays_it(folder, name, tmp_path):
    replay = Replay.load(folder / f"{name}.fpsr")
    assert "fails to verify" in replay.to_html()
    replay.record_again(tmp_path / "new.fpsr", track=True)
    new = Replay.load(tmp_path / "new.fpsr")
    assert new.verify().ok
    assert np.array_equal(new.inputs, replay.inputs)
    assert new.track["position"][JUMP, 0, 2] == pytest.approx(height_after_one_tick(7.5), 1e-4)
    assert replay.diff(new).first_bad_tick in (JUMP, 512)
