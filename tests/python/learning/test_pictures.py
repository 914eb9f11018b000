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
    assert np.flatnonzero(picture[60].min(axis=-1) > 160).tolist() == list(
        range(102 - 50, 102 - 44)
    )


@pytest.mark.parametrize("keys", [{"view": "side"}, {"width": 0}, {"height": 1.5}])
def test_a_bad_camera_is_refused(keys):
    with pytest.raises(fpssim.InputError, match=next(iter(keys))):
        fpssim.Camera(**keys)
