"""Overlaps, capsule sweeps and debug drawing."""

import itertools
import math

import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Input
from support import actor, box, world_of


@pytest.fixture(scope="module")
def yard():
    return world_of(
        actor("hero", body={"layers": 2}),
        boxes=[box((10, -5, 0), (16, 5, 6))],
        props=[{"name": "crate", "position": [0, 5, 0]}],
        platforms=[{"name": "lift", **box((-6, -1, 0), (-5, 1, 3)), "waypoints": [[0, 0, 1]]}],
        zones=[{"name": "pad", **box((-1, -6, 0), (1, -5, 3))}],
    )


def touched(world, **shape):
    return [each.actor or each.object or "level" for each in world.overlap(**shape)]


def shapes_at(centre):
    """Each reaches 0.25 m from the centre along the horizontal axes."""
    feet = centre - (0, 0, 0.3)
    return [
        {"sphere": (centre, 0.25)},
        {"box": (centre - 0.25, centre + 0.25)},
        {"box": (centre - 0.25 / 2**0.5, centre + 0.25 / 2**0.5, 45)},
        {"capsule": (feet, 0.25, 0.6)},
        {"cylinder": (feet, 0.25, 0.6)},
        {"hull": centre + 0.25 * np.vstack([np.eye(3), -np.eye(3)])},
    ]


@pytest.mark.parametrize(
    ("name", "surface", "outward"),
    [
        ("hero", (0.3, 0, 0.6), (1, 0, 0)),
        ("level", (10, 0, 0.6), (-1, 0, 0)),
        ("crate", (0, 4.5, 0.6), (0, -1, 0)),
        ("lift", (-5, 0, 0.6), (1, 0, 0)),
        ("pad", (0, -5, 0.6), (0, 1, 0)),
    ],
)
@pytest.mark.parametrize(("gap", "touches"), [(-0.002, True), (0, True), (0.002, False)])
def test_every_shape_touches_every_kind_of_thing(yard, name, surface, outward, gap, touches):
    for shape in shapes_at(surface + np.multiply(outward, 0.25 + gap)):
        assert touched(yard, **shape) == ([name] if touches else []), shape


@pytest.mark.parametrize("side", [0.01, 0.1])
def test_a_small_sphere_overlaps_a_small_box_exactly_when_it_reaches_it(side):
    cube = box((2, 0, 0), (2 + side, side, side))
    world = world_of(props=[{"name": "die", **cube}], zones=[{"name": "spot", **cube}])
    for place in itertools.product(np.linspace(-0.25, 1.25, 7) * side, repeat=3):
        gap = math.dist(place, np.clip(place, 0, side))
        for radius in (0, 1e-4, 1e-3, 0.003, 0.01):
            found = set(touched(world, sphere=(np.add(place, (2, 0, 0)), radius))) - {"level"}
            assert found == ({"die", "spot"} if gap - radius < 0.000337 else set()), (place, radius)


def test_overlaps_see_the_inside_of_a_box_and_respect_the_mask(yard):
    assert touched(yard, sphere=((13, 0, 3), 0.1)) == ["level"]
    assert touched(yard, sphere=((-5.5, 0, 1), 0.1)) == ["lift"]
    assert touched(yard, sphere=((0, 0, 0), 9)) == ["level", "hero", "crate", "lift", "pad"]
    assert touched(yard, sphere=((0, 0, 0), 2), mask=2) == ["hero"]


@pytest.mark.parametrize(
    "shape",
    [
        {},
        {"sphere": 3},
        {"sphere": ((0, 0, math.nan), 1)},
        {"box": ((1, 1, 1), (0, 0, 0))},
        {"capsule": ((0, 0, 0), 1, 1)},
        {"hull": []},
        {"hull": [[1, 2]]},
    ],
)
def test_bad_shapes_are_refused(yard, shape):
    with pytest.raises(fpssim.InputError):
        yard.overlap(**shape)


@pytest.mark.parametrize(
    ("start", "direction", "distance", "name", "normal"),
    [
        ((1, 0, 0), (1, 0, 0), 8.5, None, (-1, 0, 0)),
        ((8, 0, 0), (-1, 0, 0), 7.2, "hero", (1, 0, 0)),
        ((0, 2, 0), (0, 3, 0), 2, "crate", (0, -1, 0)),
        ((-19, 0, 0), (1, 0, 0), 12.5, "lift", (-1, 0, 0)),
        ((5, 0, 90), (0, 0, -1), 90, None, (0, 0, 1)),
        ((9.7, 0, 20), (0, 0, -1), 14.1, None, (-0.6, 0, 0.8)),
        ((9.9, 0, 0), (0, 1, 0), 0, None, (-1, 0, 0)),
    ],
)
def test_a_swept_capsule_stops_where_it_touches(yard, start, direction, distance, name, normal):
    hit = yard.sweep(start, direction, radius=0.5, height=2)
    assert (hit.distance, hit.actor or hit.object) == (approx(distance, abs=1e-3), name)
    assert hit.normal == approx(normal, abs=1e-3)


def test_a_sweep_can_miss(yard):
    assert yard.sweep((1, 0, 0), (1, 0, 0), 8) is None
    assert yard.sweep((0, 0, 0), (0, 0, 1), ignore="hero") is None


def test_every_kind_is_drawn_by_its_own_flag_and_changes_nothing():
    world = world_of(
        actor("hero", position=(0, 1, 0)),
        actor("guard", "robot", (-12, 0, 0)),
        boxes=[box((0.3, -2, 0), (1, 2, 2)), box((-1, -2, 1.9), (1, 2, 2))],
    )
    world.step(Input(fire=True), ticks=5)
    twin = world.clone()
    drawn = {kind: world.debug_draw(kind) for kind in fpssim.DrawKind}
    assert {kind: {item.kind for item in items} for kind, items in drawn.items()} == {
        kind: {kind} for kind in drawn
    }
    assert len(world.debug_draw()) == sum(map(len, drawn.values()))
    assert drawn["up_contacts"][0].start == approx([0, 1, 1.9], abs=1e-3)
    assert drawn["side_contacts"][0].start[:2] == approx([0.3, 1], abs=1e-3)
    assert drawn["down_contacts"][0].start == approx([0, 1, 0], abs=1e-3)
    assert drawn["hit_normals"][0].end - drawn["hit_normals"][0].start == approx([-0.5, 0, 0])
    assert [item.radius for item in drawn["attack_radii"]] == [5, 7]
    assert drawn["last_seen"][0].start == approx([0, 1, 0], abs=1e-3)
    colors = [drawn[kind][0].color for kind in ("brain_state", "target", "last_seen", "route")]
    assert colors == [(255, 255, 0), (0, 255, 0), (255, 0, 255), (0, 0, 0)]
    world.step(ticks=60)
    twin.step(ticks=60)
    assert world.hash() == twin.hash()
    with pytest.raises(fpssim.InputError, match="navmesh"):
        world.debug_draw("nav")
