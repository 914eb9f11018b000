"""Pictures of a world, as arrays. They are for people: an agent's pixels come from its sensors."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from fpssim._checks import argument_error, require
from fpssim._types import NameOrId
from fpssim.readings import Hud
from fpssim.scenario import Scenario
from fpssim.task import Task
from fpssim.world import World

Picture = NDArray[np.uint8]

# The sensor that draws each view.
_VIEWS: dict[str, dict[str, Any]] = {
    "first_person": {"kind": "camera", "weapon": True},
    "top_down": {"kind": "map", "overview": True, "follow_yaw": False, "range": 50},
}
_MAX_SIDE = 2048


@dataclass(frozen=True)
class Camera:
    """How to picture an actor: from its eye, or on a plan of the floor that it is on."""

    view: Literal["first_person", "top_down"] = "first_person"
    width: int = 320
    height: int = 240

    def __post_init__(self) -> None:
        if self.view not in tuple(_VIEWS):
            raise argument_error("view", " or ".join(map(repr, _VIEWS)), self.view)
        for name, size in (("width", self.width), ("height", self.height)):
            if not isinstance(size, int) or not 16 <= size <= _MAX_SIDE:
                raise argument_error(name, f"a whole number from 16 to {_MAX_SIDE}", size)

    def picture(self, world: World, actor: NameOrId) -> Picture:
        """RGB, with shape (height, width, 3). The actor's team is blue, and all others red."""
        viewer = require(world, World, "world").actor(actor).id
        picture: Picture = _task_for(self, world.scenario).observe(world, viewer)
        if self.view == "first_person":
            _draw_crosshair(picture)
        _draw_health_bar(picture, world.hud(viewer))
        return picture


@lru_cache(maxsize=4)
def _task_for(camera: Camera, scenario: Scenario) -> Task:
    keys = {"width": camera.width, "height": camera.height, "relative_colors": True}
    return Task(scenario, sensors={"view": _VIEWS[camera.view] | keys}, flatten=True)


def _draw_crosshair(picture: Picture) -> None:
    y, x = picture.shape[0] // 2, picture.shape[1] // 2
    arm = max(min(x, y) // 25, 1)
    picture[y, x - arm : x + arm + 1] = picture[y - arm : y + arm + 1, x] = 255


def _draw_health_bar(picture: Picture, hud: Hud) -> None:
    height, width = picture.shape[:2]
    margin = max(height // 40, 1)
    bar = picture[-2 * margin : -margin, margin : margin + width // 4]
    bar[:] = (60, 20, 20)
    bar[:, : round(bar.shape[1] * hud.health / hud.max_health)] = (80, 220, 110)
