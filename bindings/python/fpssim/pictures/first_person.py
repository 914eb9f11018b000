"""The view from an actor's eye, shaded from a depth and class image."""

from functools import lru_cache

import numpy as np

from fpssim._types import Floats
from fpssim.actor import Actor
from fpssim.pictures.canvas import COLORS, WHITE, Picture, draw_health, draw_line
from fpssim.scenario import Scenario
from fpssim.task import CLASS_NAMES, Task
from fpssim.world import World

_RANGE = 300.0
_FOG_METRES = 70
_LIGHT = np.array([0.3, 0.5, 0.81])
_PALETTE = np.array([COLORS[name] for name in CLASS_NAMES], float)


@lru_cache(maxsize=4)
def _depth_camera_task(scenario: Scenario, width: int, height: int) -> Task:
    image = {"kind": "image", "width": width, "height": height, "fov": 90, "range": _RANGE}
    return Task(scenario, sensors={"image": image})


def _rays(viewer: Actor, width: int, height: int) -> Floats:
    """Through each pixel, one metre deep."""
    yaw, pitch = np.radians([viewer.yaw, viewer.pitch])
    forward = np.array([np.cos(yaw) * np.cos(pitch), np.sin(yaw) * np.cos(pitch), np.sin(pitch)])
    right = np.array([np.sin(yaw), -np.cos(yaw), 0])
    across, down = ((2 * np.arange(count) + 1 - count) / width for count in (width, height))
    rays: Floats = (
        forward + across[None, :, None] * right + down[:, None, None] * np.cross(forward, right)
    )
    return rays


def _slope(points: Floats, axis: int) -> Floats:
    """Toward the nearer neighbour, so that an outline does not bend the surface behind it."""
    steps = np.moveaxis(np.diff(points, axis=axis), axis, 0)
    before, after = np.concatenate([steps[:1], steps]), np.concatenate([steps, steps[-1:]])
    is_nearer = (before**2).sum(axis=-1) < (after**2).sum(axis=-1)
    return np.moveaxis(np.where(is_nearer[..., None], before, after), 0, axis)


def first_person(world: World, viewer: Actor, width: int, height: int) -> Picture:
    """The level has a check of one metre, which shows motion and distance."""
    depth, classes = _depth_camera_task(world.scenario, width, height).observe(world, viewer.id)[
        "image"
    ]
    metres, seen = depth[..., None] * _RANGE, classes.astype(np.intp)
    points = viewer.eye + _rays(viewer, width, height) * metres
    normals = np.cross(_slope(points, 0), _slope(points, 1))
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True) + 1e-12
    # The offset keeps walls at round coordinates off the borders of the check.
    is_dark = np.floor(points + 0.37).sum(axis=-1) % 2 * (seen == CLASS_NAMES.index("level"))
    light = (0.45 + 0.55 * np.abs(normals @ _LIGHT)) * (1 - 0.1 * is_dark)
    clearness = np.exp(-metres / _FOG_METRES) * (seen != 0)[..., None]
    colors = _PALETTE[seen] * light[..., None] * clearness + _PALETTE[0] * (1 - clearness)
    picture: Picture = colors.astype(np.uint8)
    middle, arm = np.array([width, height]) / 2, max(height / 50, 1)
    for way in np.eye(2) * arm:
        draw_line(picture, middle - way, middle + way, WHITE)
    draw_health(picture, world.hud(viewer.id))
    return picture
