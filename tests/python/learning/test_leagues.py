"""Seats, the teacher, search and arrays, on batches."""

import gymnasium
import numpy as np
import pytest

import fpssim
from learning.networks import constant_policy, recurrent

STILL = np.zeros((3, 4, 4), np.int64)


def games(**keys):
    return fpssim.MultiAgentBatch("CaptureTheFlag-v0", 3, flatten=True, **keys)


def motion(env, name, steps=8):
    """By world: whether the player walks, and whether it turns, while the caller keeps still."""
    before = [env.batch.world(i).actor(name) for i in range(3)]
    for _ in range(steps):
        env.step(STILL)
    after = [env.batch.world(i).actor(name) for i in range(3)]
    return [
        "walks"
        if np.ptp([a.position, b.position], axis=0).max() > 0.1
        else "turns"
        if a.yaw != b.yaw
        else "still"
        for a, b in zip(before, after, strict=True)
    ]


def test_a_seat_differs_by_world_and_changes_between_episodes(tmp_path):
    env = games(max_steps=16)
    env.reset(0)
    env.set_seats({"blue.0": 0.9}, mask=[False, True, False])
    spinner = constant_policy(tmp_path / "n.onnx", env.task, [0, 0, 1, 0])
    env.set_seats({"blue.0": spinner}, mask=[False, False, True])
    assert motion(env, "blue.0", steps=15) == ["still"] * 3
    env.step(STILL)
    assert env.controlled[:, 2].tolist() == [True, False, False]
    assert motion(env, "blue.0") == ["still", "walks", "turns"]
    env.set_seats({"blue.0": "caller"})
    env.reset(0)
    assert motion(env, "blue.0") == ["still"] * 3


def test_a_new_policy_leaves_the_games_in_progress_as_they_are(tmp_path):
    envs = games(), games()
    for env in envs:
        env.reset(4)
        env.step(STILL + 1)
    policy = fpssim.Policy.from_onnx(recurrent(tmp_path / "n.onnx", envs[0].task), envs[0].task)
    envs[0].set_seats({"blue.1": policy})
    for _ in range(20):
        np.testing.assert_array_equal(*(env.step(STILL + 1).observations for env in envs))


@pytest.mark.parametrize("seats", [{"green": 0.5}, {"red.0": 2}, {"red.0": "bot"}, [0.5]])
def test_bad_seats_change_nothing(seats):
    env = games()
    with pytest.raises(fpssim.InputError, match="seat"):
        env.set_seats({"blue.0": 0.5, **seats} if isinstance(seats, dict) else seats)
    env.reset(0)
    assert env.controlled.all()


def test_the_teacher_changes_nothing_and_plays_well():
    env = games(
        agents=["red.0", "red.1"],
        teacher=True,
        actions="continuous",
        changes={"actors.blue.brain.skill": 0.1},
    )
    env.reset(0)
    before = env.batch.hashes()
    assert env.suggest().shape == (3, 2, len(env.task.action_names))
    np.testing.assert_array_equal(env.batch.hashes(), before)
    assert sum(env.step(env.suggest()).reward_terms["capture"].sum() for _ in range(1500)) > 4


def test_without_a_teacher_there_are_no_suggestions():
    with pytest.raises(fpssim.InputError, match='"teacher": true'):
        games().suggest()


def test_a_vector_environment_has_events_edits_seats_and_a_teacher():
    envs = gymnasium.make_vec("fpssim/CaptureTheFlag-v0", 2, events=True, teacher=True).unwrapped
    envs.set_seats({"red.0": 1.0})
    envs.reset(seed=0)
    envs.damage("blue.1", 5, mask=[False, True])
    envs.step(envs.suggest())
    assert envs.events[envs.events["kind"] == "death"]["world"].tolist() == [1]
    assert not envs.controlled.any()


def test_the_events_of_an_episode_s_last_step_outlast_its_reset():
    env = games(events=True, max_steps=1)
    env.reset(0)
    env.damage("red.0", 5)
    assert env.step(STILL).restarted.all()
    assert env.events[env.events["kind"] == "death"]["world"].tolist() == [0, 1, 2]


def test_snapshots_restore_from_a_list_and_reseeding_splits_equal_worlds():
    batch = fpssim.Batch(fpssim.Scenario.load("capture_the_flag_v0"), 3, 7)
    batch.step(ticks=30)
    snapshots, hashes = batch.snapshots(), batch.hashes()
    batch.step(ticks=30)
    kept = batch.hashes()[1]
    batch.restore([snapshots[2], snapshots[0]], mask=[True, False, True])
    assert batch.hashes().tolist() == [hashes[2], kept, hashes[0]]
    with pytest.raises(fpssim.InputError, match="3 of them"):
        batch.restore(snapshots[:2])
    batch.restore(snapshots[0])
    batch.reseed([1, 2, 1])
    batch.step(ticks=300)
    first, second, third = batch.actors["position"].tolist()
    assert first == third != second


@pytest.mark.parametrize("flatten", [False, True])
def test_arrays_are_contiguous_and_out_is_written(flatten):
    task = fpssim.Task(fpssim.Scenario.load("capture_the_flag_v0"), flatten=flatten)
    batch = fpssim.Batch(task.scenario, 3)
    out = task.observe(batch)
    assert all(each.flags.c_contiguous for each in ([out] if flatten else out.values()))
    assert task.step(batch, STILL + 1, out=out).observations is out
    np.testing.assert_equal(out, task.observe(batch))
    before = batch.hashes()
    with pytest.raises(fpssim.InputError, match="out"):
        task.step(batch, STILL, out=np.zeros(3))
    np.testing.assert_array_equal(batch.hashes(), before)


def test_a_delay_shows_what_was_seen_that_many_steps_ago():
    def seen(**keys):
        env = games(**keys)
        return [env.reset(2), *(env.step(STILL + 1).observations for _ in range(9))]

    prompt = seen()
    np.testing.assert_array_equal(seen(observation_delay=3), prompt[:1] * 3 + prompt[:-3])


def test_rollouts_take_a_lone_camera():
    eyes = {"eyes": {"kind": "camera", "width": 16, "height": 12}}
    task = fpssim.Task(fpssim.Scenario.load("basic_v0"), sensors=eyes, flatten=True, max_steps=3)
    (episode,) = fpssim.rollouts(task, [1], lambda seen: seen[..., 0, 0, 0] * 0, transitions=True)
    first = task.observe(fpssim.World(task.scenario, 1))
    np.testing.assert_array_equal(episode.transitions.observations[0, 0], first)


def test_a_new_policy_is_refused_while_it_would_cut_a_recording_short(tmp_path):
    env = games()
    env.batch.record(0, tmp_path / "game.fpsr")
    with pytest.raises(fpssim.InputError, match="stop the recordings"):
        env.set_seats({"blue.0": fpssim.Policy.load("flag_runner")}, mask=[False, False, True])
    env.close()


def test_a_policy_with_shared_sight_can_give_way_to_one_without(tmp_path):
    env = fpssim.MultiAgentBatch("Duel-v0", 1, agents=["red"])
    spinner = constant_policy(tmp_path / "n.onnx", env.task, [0, 0, 1, 0])
    for seat in (fpssim.Policy.load("flag_runner"), 0.5, spinner):
        env.set_seats({"blue": seat})
        env.reset(0)
    before = env.batch.world(0).actor("blue")
    env.step([[[0, 0, 0, 0]]])
    assert env.batch.world(0).actor("blue").yaw != before.yaw
