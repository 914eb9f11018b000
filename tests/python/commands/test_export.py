"""`fpssim export`, read back by the formats' own libraries."""

import json

import av
import minari
import numpy as np
import pyarrow.parquet as pq
import pytest

import fpssim
from support import run_cli


@pytest.fixture(scope="module")
def scenario():
    return fpssim.Scenario.load("capture_the_flag_v0").replace({"rules.time_limit": 6})


@pytest.fixture(scope="module")
def replay(scenario, tmp_path_factory):
    world = fpssim.World(scenario, 5)
    with world.record(path := tmp_path_factory.mktemp("replays") / "game.fpsr"):
        while world.status == "playing":
            world.step()
    return path


def export(*arguments):
    result = run_cli("export", *arguments)
    assert result.returncode == 0, result.stderr


def test_tables_and_video_share_one_clock(scenario, replay, tmp_path):
    export(replay, "-o", tmp_path / "out", "--video", "128x96", "--player", "blue.0")
    rows = pq.read_table(tmp_path / "out/steps.parquet").to_pylist()
    with av.open(str(tmp_path / "out" / rows[0]["video"])) as video:
        frames = [(each.time, each.to_ndarray(format="rgb24")) for each in video.decode(video=0)]
    assert [time for time, _ in frames] == pytest.approx([row["time"] for row in rows])
    assert [row["tick"] for row in rows] == list(range(0, 360, 4))
    view = {"kind": "camera", "width": 128, "height": 96, "fov": 90, "weapon": True}
    camera, recorded = (
        fpssim.Task(scenario, sensors={"v": view}, flatten=True),
        fpssim.Replay.load(replay),
    )
    world = recorded.world_at(rows[20]["tick"])
    picture = camera.observe(world, "blue.0").astype(int)
    assert np.argmin([np.abs(frame - picture).mean() for _, frame in frames]) == 20
    assert rows[20]["eye"] == list(world.actor("blue.0").eye)
    assert (
        rows[20]["observation"]
        == fpssim.Task(scenario, flatten=True).observe(world, "blue.0").tolist()
    )
    events = pq.read_table(tmp_path / "out/events.parquet").to_pylist()
    assert [(e["tick"], e["kind"]) for e in events] == [(e.tick, e.kind) for e in recorded.events]


def test_minari_reads_an_episode_for_each_player_of_fresh_games(scenario, tmp_path, monkeypatch):
    (file := tmp_path / "game.json").write_text(json.dumps(scenario.to_dict()))
    export(file, "--games", 2, "--format", "minari", "-o", tmp_path / "flags-v0")
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    dataset = minari.load_dataset("flags-v0")
    assert (dataset.total_episodes, dataset.total_steps) == (8, 8 * 90)
    episode, (about,) = dataset[5], dataset.storage.get_episode_metadata([5])
    first = fpssim.Task(scenario).observe(fpssim.World(scenario, int(about["seed"])), "red.1")
    np.testing.assert_equal({name: each[0] for name, each in episode.observations.items()}, first)
    assert all(map(dataset.action_space.contains, episode.actions))
    assert episode.terminations.tolist() == [False] * 89 + [True]


def test_a_failure_leaves_nothing_and_nothing_is_overwritten(replay, tmp_path):
    result = run_cli("export", replay, tmp_path / "missing.fpsr", "-o", tmp_path / "out")
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "missing.fpsr" in result.stderr
    (tmp_path / "mine.txt").write_text("kept")
    assert "not an empty folder" in run_cli("export", replay, "-o", tmp_path).stderr


def test_a_recording_may_begin_in_the_middle_of_a_game(scenario, tmp_path):
    world = fpssim.World(scenario)
    world.step(ticks=100)
    with world.record(tmp_path / "late.fpsr"):
        world.step(ticks=40)
    export(tmp_path / "late.fpsr", "-o", tmp_path / "out", "--player", "red.0")
    ticks = pq.read_table(tmp_path / "out/steps.parquet")["tick"].to_pylist()
    assert ticks == list(range(100, 140, 4))


def test_unlike_tasks_and_a_name_that_minari_cannot_read_are_refused(replay, tmp_path):
    world = fpssim.World(fpssim.Scenario.load("duel_v0"))
    with world.record(other := tmp_path / "duel.fpsr"):
        world.step(ticks=8)
    assert "differ" in run_cli("export", replay, other, "-o", tmp_path / "out").stderr
    assert "-v0" in run_cli("export", other, "--format", "minari", "-o", tmp_path / "out").stderr


def test_a_stopped_game_is_truncated_and_a_copy_or_an_unknown_player_is_refused(scenario, tmp_path):
    world = fpssim.World(scenario)
    with world.record(path := tmp_path / "a.fpsr"):
        world.step(ticks=12)
    export(path, "-o", tmp_path / "out", "--player", "red.0")
    rows = pq.read_table(tmp_path / "out/steps.parquet").to_pydict()
    assert (rows["truncated"], rows["terminated"]) == ([False, False, True], [False] * 3)
    (copy := tmp_path / "b.fpsr").write_bytes(path.read_bytes())
    assert "same game" in run_cli("export", path, copy, "-o", tmp_path / "x").stderr
    assert "no player" in run_cli("export", path, "--player", "bo", "-o", tmp_path / "x").stderr
