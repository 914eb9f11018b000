"""Things appear where they are."""

import numpy as np
import pytest

import fpssim
from support import actor, box, world_of


def where(picture, channel):
    """The middle of the pixels in which one colour stands out, above the health bar."""
    colors = picture[:-20].astype(int)
    rows, columns = np.nonzero(2 * colors[..., channel] - colors.sum(axis=-1) > 20)
    return np.median(columns), np.median(rows)


@pytest.fixture
def world():
    enemy = actor("enemy", "robot", (8, 4, 0), body={"hit_box": [1, 1, 3.3]})
    return world_of(actor("hero"), enemy, boxes=[box((-10, -20, 0), (-9, 20, 3))])


def test_first_person(world):
    picture = fpssim.Camera(width=200, height=100).picture(world, "hero")
    assert (picture.shape, picture.dtype) == ((100, 200, 3), np.uint8)
    # Its red chest is at 0.675 of its height, and the eye at 1.65 m.
    chest = 50 - 100 * (0.675 * 3.3 - 1.65) / 8
    assert where(picture, 0) == pytest.approx((100 - 100 * 4 / 8, chest), abs=4)


def test_top_down(world):
    picture = fpssim.Camera("top_down", 205, 205).picture(world, "hero")
    assert where(picture, 0) == pytest.approx((102 + 8 * 5, 102 - 4 * 5), abs=2)
    # Both faces of the wall.
    assert np.flatnonzero(picture[60].min(axis=-1) > 160).tolist() == [*range(102 - 50, 102 - 44)]


def test_top_down_shows_the_whole_level_and_who_is_hidden_or_upstairs(world):
    camera = fpssim.Camera("top_down", 205, 205)
    for place in ((-15, 4, 0), (-9.5, 4, 3)):
        world.teleport("hero", (12, -7, 0), yaw=30)
        world.teleport("enemy", place)
        expected = (102 + place[0] * 5, 102 - 4 * 5)
        assert where(camera.picture(world, "hero"), 0) == pytest.approx(expected, abs=2)


def test_top_down_follows_the_viewer_on_a_large_level():
    cast = actor("hero", position=(300, 0, 0)), actor("enemy", "robot", (310, 20, 0))
    world = world_of(*cast, boxes=[box((0, -50, -1), (500, 50, 0))])
    picture = fpssim.Camera("top_down", 200, 200).picture(world, "hero")
    assert where(picture, 0) == pytest.approx((99.5 + 10 * 2, 99.5 - 20 * 2), abs=2)


@pytest.mark.parametrize("keys", [{"view": "side"}, {"width": 0}, {"height": 1.5}])
def test_a_bad_camera_is_refused(keys):
    with pytest.raises(fpssim.InputError, match=next(iter(keys))):
        fpssim.Camera(**keys)
