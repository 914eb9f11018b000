"""The view from an actor's eye: a camera sensor's picture, with a crosshair and a health bar."""

from functools import lru_cache

import numpy as np

from fpssim.actor import Actor
from fpssim.pictures.canvas import WHITE, Picture, draw_health, draw_line
from fpssim.scenario import Scenario
from fpssim.task import Task
from fpssim.world import World


@lru_cache(maxsize=4)
def _camera_task(scenario: Scenario, width: int, height: int) -> Task:
    camera = {"kind": "camera", "width": width, "height": height, "weapon": True}
    return Task(scenario, sensors={"camera": camera}, flatten=True)


def first_person(world: World, viewer: Actor, width: int, height: int) -> Picture:
    """With the weapon in its hand."""
    picture: Picture = _camera_task(world.scenario, width, height).observe(world, viewer.id)
    middle, arm = np.array([width, height]) / 2, max(height / 50, 1)
    for way in np.eye(2) * arm:
        draw_line(picture, middle - way, middle + way, WHITE)
    draw_health(picture, world.hud(viewer.id))
    return picture
