"""The golden games verify, and end as they did. verify_corpus checks their hashes."""

import pytest

from fpssim import EventKind, Replay, Scenario, Snapshot, World
from support import ROOT

CORPUS = ROOT / "tests/corpus/golden"
# Ticks, status, end reason and the teams' scores.
OUTCOMES = {
    "arena": (561, "won", "eliminated", {0: 5}),
    "contest": (1800, "playing", None, {1: 1}),
    "defend": (455, "lost", "died", {0: 2, 1: 1}),
    "horde": (900, "playing", None, {0: 7}),
    "obstacle_course": (1121, "won", "goal", {}),
    "parkour": (745, "won", "goal", {}),
    "six_a_side": (420, "playing", None, {0: 4, 1: 1}),
    "skirmish": (1800, "playing", None, {0: 3, 1: 5}),
    "stroll": (600, "playing", None, {}),
    "stroll_no_track": (600, "playing", None, {}),
    "waterworks": (1251, "won", "goal", {}),
    "workshop": (210, "playing", None, {0: 1}),
}


def test_every_game_has_an_outcome():
    assert {path.stem for path in CORPUS.glob("*.fps?")} == set(OUTCOMES)


@pytest.mark.parametrize("name", OUTCOMES)
def test_a_game_ends_as_it_did(name):
    replay = Replay.load(CORPUS / f"{name}.fpsr")
    assert replay.verify().message == f"all {replay.ticks} ticks match"
    end = replay.world_at(replay.ticks)
    scores = {team: score for team, score in end.scores.items() if score}
    assert (replay.ticks, end.status, end.end_reason, scores) == OUTCOMES[name]


@pytest.mark.parametrize("name", OUTCOMES)
def test_a_snapshot_is_a_moment_of_its_replay(name):
    world = World(Scenario.load(CORPUS / f"{name}.fpsm"))
    world.restore(Snapshot.from_bytes((CORPUS / f"{name}.fpss").read_bytes()))
    assert world.hash() in (each.hash() for each in Replay.load(CORPUS / f"{name}.fpsr").worlds())


def test_between_them_the_games_have_every_kind_of_event(tmp_path):
    kinds = set()
    for name in OUTCOMES:
        Replay.load(CORPUS / f"{name}.fpsr").record_again(tmp_path / "game.fpsr", track=True)
        kinds |= {event.kind for event in Replay.load(tmp_path / "game.fpsr").events}
    assert kinds >= set(EventKind) - {EventKind.FULL}
