"""That the navmesh covers the level for every body, and the queries that hosts steer by."""

import numpy as np
import pytest

import fpssim
from rules.stage import away_from, until
from support import actor, box

GO_HOME = {"start": "travel", "states": {"travel": {"do": "go_home"}}}
FLOOR = box((-10, -10, -1), (10, 10, 0))


def make_world(boxes, *actors, navmesh=True, **keys):
    level = {"boxes": boxes, "navmesh": navmesh}
    actors = list(actors or [actor("first")])
    return fpssim.World(
        fpssim.Scenario({"level": level, "actors": actors, "rules": {"mode": "sandbox"}, **keys})
    )


def test_a_wide_level_is_walked_from_end_to_end(tmp_path):
    boxes = [box((-1000, -1000, -1), (1000, 1000, 0)), box((900, -30, 0), (901, 30, 3))]
    walker = actor("walker", position=(950, 0, 0), brain=GO_HOME, movement={"walk_speed": 20})
    scenario = make_world(boxes, walker).scenario
    assert scenario.notes == ()
    scenario.save(tmp_path / "wide.fpsm")
    world = fpssim.World(fpssim.Scenario.load(tmp_path / "wide.fpsm"))
    assert world.find_route((-950, 0, 0), (950, 0, 0)).complete
    world.teleport("walker", (-950, 0, 0))
    until(world, lambda: away_from(world, "walker", (950, 0, 0)) < 1, 110, every=30)


def test_every_size_has_its_own_navmesh():
    """Each passes under a beam just if it is lower than that."""
    heights = [1 + 0.1 * i for i in range(12)]
    crowd = [
        actor(f"a{i}", position=(-8, i - 6, 0), brain=GO_HOME, body={"height": height})
        for i, height in enumerate(heights)
    ]
    world = make_world([FLOOR, box((0, -10, 1.95), (1, 10, 9))], *crowd[::-1])
    passes = [world.find_route((-5, 0, 0), (5, 0, 0), actor=f"a{i}").complete for i in range(12)]
    assert passes == [height < 1.95 for height in heights]


def test_every_gait_has_its_own_links():
    """A jump at 6 m/s rises 1.22 m, and one at 4 m/s 0.54 m."""
    speeds = [3, 3.3, 3.6, 3.9, 4, 6]
    crowd = [
        actor(f"a{i}", position=(-8, i, 0), brain=GO_HOME, movement={"jump_speed": speed})
        for i, speed in enumerate(speeds)
    ]
    world = make_world([FLOOR, box((0, -10, 0), (10, 10, 1))], *crowd)
    climbs = [world.find_route((-5, 0, 0), (5, 0, 1), actor=f"a{i}").complete for i in range(6)]
    assert climbs == [speed == 6 for speed in speeds]


def test_a_leg_through_a_door_says_so():
    wall = [box((2, -10, 0), (2.2, -1, 3)), box((2, 1, 0), (2.2, 10, 3))]
    door = {**box((2, -1, 0), (2.2, 1, 3)), "waypoints": [[0, 0, 3]], "trigger": "near"}
    world = make_world([FLOOR, *wall], platforms=[door])
    assert world.find_route((-5, 0, 0), (5, 0, 0)).kinds == ("door",)
    assert world.find_route((-5, 0, 0), (1, 0, 0)).kinds == ("walk",)


def test_the_nearest_point_is_on_the_floor_and_clear_of_walls():
    giant = actor("giant", position=(-5, 0, 0), brain=GO_HOME, body={"radius": 1, "height": 3})
    world = make_world([FLOOR, box((2, -10, 0), (10, 10, 9))], actor("first"), giant)
    assert world.nearest_point((-3, 4, 2)) == pytest.approx((-3, 4, 0), abs=1e-4)
    assert world.nearest_point((5, 4, 20)) == pytest.approx((5, 4, 9), abs=1e-4)
    assert world.nearest_point((-500, 0, 0)) == pytest.approx((-10 + 0.3, 0, 0), abs=0.3)
    assert 0.3 <= 2 - world.nearest_point((2.5, 4, 0))[0] <= 0.6
    assert 1 <= 2 - world.nearest_point((2.5, 4, 0), actor="giant")[0] <= 2


def test_random_points_are_even_and_reachable_and_change_nothing():
    world = make_world([FLOOR, box((20, 0, -1), (25, 5, 2))])
    before = world.hash()
    points = np.array([world.random_point(seed) for seed in range(800)])
    counts, _, _ = np.histogram2d(*points.T[:2], bins=2, range=[(-10, 10)] * 2)
    assert counts.sum() == 800
    assert counts == pytest.approx(200, abs=45)
    assert points[:, 2] == pytest.approx(0, abs=1e-4)
    assert np.array_equal(world.random_point(7), points[7])
    assert world.random_point(7, around=(22, 2, 2))[2] == pytest.approx(2, abs=1e-4)
    assert world.random_point(7, around=(15, 2, 0)) is None
    assert world.hash() == before


def test_point_queries_refuse_what_they_cannot_answer():
    bare = make_world([FLOOR], navmesh=False)
    for query in (lambda: bare.nearest_point((0, 0, 0)), lambda: bare.random_point(0)):
        with pytest.raises(fpssim.Error, match="no navmesh"):
            query()
    empty = make_world([box((-0.1, -0.1, -1), (0.1, 0.1, 0))])
    assert empty.nearest_point((0, 0, 0)) is None
    assert empty.random_point(0) is None
    with pytest.raises(fpssim.InputError, match="seed"):
        empty.random_point(-1)
    with pytest.raises(fpssim.InputError, match="point"):
        empty.nearest_point((0, float("nan"), 0))
