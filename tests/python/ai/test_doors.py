"""Doors that walkers have to use, or to stand clear of."""

import pytest

from ai.walkers import stragglers, walker, wall, world_with
from support import box, of_kind


def swinging_door(width, **keys):
    leaf = box((0.1, -width / 2, 0), (0.3, width / 2, 2.4))
    return {
        "boxes": wall(0, (0, width)),
        "platforms": [{"name": "door", **leaf, "hinge": [0.2, width / 2, 0], **keys}],
    }


@pytest.mark.parametrize("width", [1.1, 1.4, 2.5])
@pytest.mark.parametrize("swing", [90, -90, 110])
@pytest.mark.parametrize(
    "keys", [{"trigger": "use"}, {"trigger": "use", "wait": 2}, {"trigger": "near"}], ids=str
)
def test_a_door_that_swings_either_way_is_passed_at_once(width, swing, keys):
    for y in (-4, -2, 0, 1, 4):
        one = walker("w", (3, y, 0), (-5, 0, 0))
        world, events = world_with(one, **swinging_door(width, swing=swing, **keys)), []
        assert not stragglers(world, {"w": (-5, 0, 0)}, 8, events), y
        assert len(of_kind(events, "use")) <= 2


def test_a_random_point_is_on_this_side_of_a_locked_door_and_in_no_crate():
    crate = {"position": (-10, 0, 0), "size": (12, 20, 2), "mass": 9000}
    keys = swinging_door(1.4, trigger="manual")
    world = world_with(walker("w", (-2, 0, 0), (-2, 0, 0)), props=[crate], **keys)

    def points():
        return [world.random_point(seed, around=(-2, 0, 0)) for seed in range(60)]

    assert all(x < 0.1 and not (-16 < x < -4 and abs(y) < 10) for x, y, _ in points())
    world.open("door")
    world.step(ticks=120)
    assert any(x > 0.4 for x, _, _ in points())


def test_a_route_to_a_point_high_in_the_air_ends_on_the_floor():
    world = world_with(walker("w", (0, 0, 0), (0, 0, 0)))
    assert world.find_route((0, 0, 0), (5, 0, 1.2)).complete
    route = world.find_route((0, 0, 0), (5, 0, 500))
    assert not route.complete
    assert route.points[-1] == pytest.approx((5, 0, 0), abs=0.01)
