"""The `map` and `sound` sensors, and what the state remembers for them."""

import math
import pickle

import gymnasium
import numpy as np
import pytest

import fpssim
from fpssim import CLASS_NAMES, Input, Scenario, Task, World
from support import actor, box, definition

# Two pixels a metre, and the agent between the four in the middle.
MAP = {"kind": "map", "channels": ["class", "depth", "gray"], "range": 16}
WALL = box((5.25, -4, 0), (7.25, 4, 3))


def sensing(sensor, *actors, **keys):
    world = World(Scenario(definition(*actors, task={"sensors": {"it": sensor}}, **keys)))
    return world, lambda: Task(world.scenario).observe(world)["it"]


def place_of(plan, name):
    """Metres toward the top and to the left."""
    return ((31.5 - np.argwhere(plan[..., 0] == CLASS_NAMES.index(name)).mean(axis=0)) / 2).tolist()


@pytest.mark.parametrize(
    ("yaw", "follows", "expected"), [(0, True, [8, 3]), (90, True, [3, -8]), (0, False, [3, -8])]
)
def test_a_map_has_things_where_they_are(yaw, follows, expected):
    things = {
        "pickups": [{"kind": "health", "position": [8, 3, 0]}],
        "zones": [{"kind": "hurt", "position": [-8, -3, 0], "size": [2, 2, 1]}],
        "flags": [{"team": 1, "position": [4, 1.5, 0]}],
    }
    plan = sensing(MAP | {"follow_yaw": follows}, actor("hero", yaw=yaw), **things)[1]()
    assert (plan.shape, plan.dtype) == ((64, 64, 3), np.uint8)
    for name, scale in (("health", 1), ("hurt", -1), ("flag", 0.5), ("friend", 0)):
        assert place_of(plan, name) == pytest.approx(np.multiply(expected, scale), abs=0.3), name


def test_a_map_cuts_the_level_at_the_eye():
    step, roof = box((-6, -2, 0), (-4, 2, 1)), box((-20, -20, 3), (20, 20, 4))
    world, look = sensing(MAP, boxes=[WALL, step, roof])
    _, depth, gray = np.moveaxis(look(), -1, 0)
    eye = world.actor("hero").eye[2]
    assert (depth[5, 5], depth[41, 32]) == (round(eye / 16 * 255), round((eye - 1) / 16 * 255))
    assert gray[5, 5] < gray[41, 32] < gray[21, 32] == 255
    assert np.flatnonzero(depth[:, 32] == 0).tolist() == [17, 18, 19, 20, 21]


def test_a_map_fills_a_wall_at_any_heading():
    world, look = sensing(MAP, boxes=[WALL])
    for yaw in (0, 20, 45, 200):
        world.teleport("hero", (0, 0, 0), yaw=yaw)
        # 16 square metres, and an outline of up to a pixel round them.
        assert 64 <= (look()[..., 2] == 255).sum() <= 64 + 40


def test_a_map_shows_friends_anywhere_and_enemies_in_sight():
    cast = actor("hero", team=0), actor("mate", position=(10, 1, 0), team=0)
    world, look = sensing(MAP, *cast, actor("foe", position=(10, -1, 0), team=1), boxes=[WALL])
    assert (look()[:15, :, 0] == CLASS_NAMES.index("friend")).any()
    assert CLASS_NAMES.index("enemy") not in look()[..., 0]
    world.teleport("foe", (3, -9, 0))
    assert place_of(look(), "enemy") == pytest.approx([3, -9], abs=0.4)


def test_a_large_map_has_no_seams():
    keys = {"width": 400, "height": 300, "range": 12}
    plan = sensing(MAP | keys, actor("hero", yaw=33))[1]()
    assert plan[..., 0].all()
    assert len(np.unique(plan[..., 1])) == 1


def test_a_map_can_keep_to_what_has_been_seen():
    world, look = sensing(MAP | {"seen_only": True, "follow_yaw": False}, boxes=[WALL])

    def known():
        return [
            bool(look()[int(32 - 2 * y), int(32 + 2 * x), 0])
            for x, y in ((4, 0), (10, 9), (10, 0), (-8, 0))
        ]

    assert known() == [True, True, False, False]
    before = pickle.loads(pickle.dumps(world.snapshot()))
    world.teleport("hero", (0, 0, 0), yaw=180)
    world.step(ticks=4)
    assert known() == [True, True, False, True]
    world.restore(before)
    assert known() == [True, True, False, False]


def heard(look):
    fields = ("present", "step", "landing", "shot", "blast", "enemy", "bearing", "loudness", "age")
    return [dict(zip(fields, row, strict=True)) for row in look().tolist() if row[0]]


def test_a_shot_is_heard_from_where_it_was_until_it_is_too_old():
    other = actor("other", position=(6, 8, 0), team=1, weapon={"noise": 40})
    world, look = sensing({"kind": "sound", "max_age": 1}, actor("hero", team=0), other)
    world.step({"other": Input(fire=True), "hero": Input(fire=True)})
    world.step(ticks=15)
    bearing = math.atan2(8, 6) / math.pi
    expected = {"present": 1, "step": 0, "landing": 0, "shot": 1, "blast": 0, "enemy": 1}
    expected |= {"bearing": bearing, "loudness": 1 - 10 / 40, "age": 15 / world.scenario.tick_rate}
    assert heard(look) == [pytest.approx(expected, abs=1e-4)]
    world.teleport("hero", (0, 0, 0), yaw=90)
    assert heard(look)[0]["bearing"] == pytest.approx(bearing - 0.5, abs=1e-4)
    world.step(ticks=world.scenario.tick_rate)
    assert heard(look) == []


def test_each_kind_is_heard_once_from_each_maker_and_the_newest_comes_first():
    mate = actor("mate", position=(0, 3, 0), team=0, pitch=-30, weapon={"splash_radius": 0.5})
    far = actor("far", position=(0, -15, 0), team=1)
    world, look = sensing(
        {"kind": "sound", "count": 6, "max_age": 9}, actor("hero", team=0), mate, far
    )
    run = Input(forward=1, run=True)
    world.step({"mate": run, "far": run}, ticks=50)
    world.step({"mate": Input(), "far": Input()}, ticks=30)
    world.step({"mate": Input(jump=True)}, ticks=90)
    world.step({"mate": Input(fire=True)})
    sounds = heard(look)
    kinds = [
        kind for sound in sounds for kind in ("step", "landing", "shot", "blast") if sound[kind]
    ]
    assert kinds == ["blast", "shot", "landing", "step"]
    assert not any(sound["enemy"] for sound in sounds)
    world.respawn("hero")
    assert heard(look) == []


@pytest.mark.parametrize(
    ("sensor", "key", "amount"),
    [({"kind": "sound"}, "sounds", 4), ({"kind": "map", "seen_only": True}, "maps", 1)],
)
def test_only_a_scenario_that_asks_pays_for_memory(sensor, key, amount):
    plain, roomy = Scenario(definition()), Scenario(definition(capacity={key: amount}))
    with pytest.raises(fpssim.ScenarioError, match=f"capacity.{key} to {amount}"):
        Task(plain, sensors={"it": sensor})
    assert "it" in Task(roomy, sensors={"it": sensor}).sensors
    assert plain.state_bytes < roomy.state_bytes == sensing(sensor)[0].scenario.state_bytes


def test_they_change_no_game_and_are_replayed(tmp_path):
    sensors = {"ears": {"kind": "sound"}, "plan": {"kind": "map", "seen_only": True}}
    env = gymnasium.make("fpssim/TeamDeathmatch-v0", sensors=sensors)
    plain = gymnasium.make("fpssim/TeamDeathmatch-v0")
    env.reset(seed=0), plain.reset(seed=0), env.action_space.seed(0)
    world = env.unwrapped.world
    with world.record(tmp_path / "game.fpsr"):
        for _ in range(60):
            action = env.action_space.sample()
            seen = env.step(action)[0]
            plain.step(action)
            assert seen in env.observation_space
    assert seen["ears"].any()
    places = [[each.position for each in game.unwrapped.world.actors] for game in (env, plain)]
    assert np.array_equal(*places)
    assert fpssim.Replay.load(tmp_path / "game.fpsr").verify().ok
    # A save game outlives a change of task.
    plain.unwrapped.world.restore(pickle.loads(pickle.dumps(world.snapshot())))
