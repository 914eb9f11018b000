"""Cameras and `frame_stack` in the environments."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import fpssim

TASK = "fpssim/DefendTheCenter-v0"
CAMERA = {"view": {"kind": "camera", "width": 21, "height": 15}}
MIXED = CAMERA | {"rays": {"kind": "rays", "columns": 5}, "self": {"kind": "self"}}
FORMS = [
    {"sensors": CAMERA, "flatten": True},
    {"sensors": MIXED, "flatten": True},
    {"sensors": MIXED},
]


def stacked(frames):
    if not isinstance(frames[0], dict):
        return np.concatenate(frames, -1)
    return {
        name: np.concatenate([frame[name] for frame in frames], -3 if name == "rays" else -1)
        for name in frames[0]
    }


def test_a_lone_camera_stays_a_picture():
    env = gymnasium.make(TASK, sensors={"view": {"kind": "camera"}}, flatten=True)
    assert env.observation_space == gymnasium.spaces.Box(0, 255, (120, 160, 3), np.uint8)
    check_env(env.unwrapped, skip_render_check=True)


@pytest.mark.parametrize("keys", FORMS)
def test_a_stack_holds_the_latest_frames(keys):
    plain, env = gymnasium.make(TASK, **keys), gymnasium.make(TASK, frame_stack=3, **keys)
    for seed in range(2):
        frames = [plain.reset(seed=seed)[0]] * 3
        seen = env.reset(seed=seed)[0]
        for _ in range(5):
            assert data_equivalence(seen, stacked(frames[-3:]), exact=True)
            assert seen in env.observation_space
            frames.append(plain.step(1)[0])
            seen = env.step(1)[0]


@pytest.mark.parametrize("keys", FORMS)
@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_lanes_stack_as_single_environments_do(keys, mode):
    keys = keys | {"frame_stack": 3, "max_steps": 4}
    own = gymnasium.make_vec(TASK, 3, autoreset_mode=mode, **keys)
    peer = gymnasium.make_vec(TASK, 3, "sync", {"autoreset_mode": mode}, **keys)
    assert data_equivalence(own.reset(seed=[1, 2, 3])[0], peer.reset(seed=[1, 2, 3])[0], True)
    for step in range(12):
        if step == 2:
            seen = [
                envs.reset(options={"reset_mask": np.array([False, True, False])})[0]
                for envs in (own, peer)
            ]
            assert data_equivalence(*seen, exact=True)
        (seen, *_, info), (expected, *_, peer_info) = (e.step([1, 2, 1]) for e in (own, peer))
        assert data_equivalence(seen, expected, exact=True)
        assert data_equivalence(info.get("final_obs"), peer_info.get("final_obs"), exact=True)


def test_many_agents_stack_alike():
    from fpssim.envs.pettingzoo_env import ParallelEnv

    keys = {"sensors": CAMERA, "flatten": True, "frame_stack": 2, "max_steps": 3}
    env, batch = ParallelEnv("duel_v0", **keys), fpssim.MultiAgentBatch("duel_v0", 2, **keys)
    seen, names = env.reset(seed=5)[0], env.possible_agents
    assert np.array_equal(batch.reset([4, 5])[1], [seen[name] for name in names])
    action = np.ones(len(env.task.action_choices), np.int64)
    for last in (False, False, True):
        seen = env.step(dict.fromkeys(names, action))[0]
        step = batch.step(np.tile(action, (2, 2, 1)))
        both = step.final_observations if last else step.observations
        assert np.array_equal(both[1], [seen[name] for name in names])
        assert seen[names[0]] in env.observation_space(names[0])
    assert np.array_equal(step.observations[..., :3], step.observations[..., 3:])


def test_a_picture_that_is_kept_is_never_drawn_over():
    """Even through a view, though the memory of those that are let go is used again."""
    envs = gymnasium.make_vec(TASK, 2, sensors={"view": {"kind": "camera"}}, flatten=True)
    envs.reset(seed=0)
    kept = []
    for step in range(20):
        part = envs.step([1, 1])[0][1, 50:]
        if step % 3 == 0:
            kept.append((part, part.copy()))
    assert all(np.array_equal(part, copy) for part, copy in kept)
    assert len({copy.tobytes() for _, copy in kept}) == len(kept)


@pytest.mark.parametrize("count", [0, 1.5, 65, None])
def test_a_bad_count_is_refused(count):
    with pytest.raises(fpssim.InputError, match="frame_stack"):
        gymnasium.make(TASK, frame_stack=count)
