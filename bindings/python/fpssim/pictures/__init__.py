"""Pictures of a world, as arrays."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fpssim._types import NameOrId
from fpssim.task import Task
from fpssim.world import World


@dataclass(frozen=True)
class Camera:
    """How to picture an actor."""

    view: str = "first_person"
    width: int = 320
    height: int = 240

    def picture(self, world: World, actor: NameOrId) -> NDArray[np.uint8]:
        """RGB, with shape (height, width, 3)."""
        image = {"kind": "image", "width": self.width, "height": self.height}
        depth = Task(world.scenario, sensors={"image": image}).observe(world, actor)["image"][0]
        return np.repeat((255 * (1 - depth)).astype(np.uint8)[..., None], 3, axis=2)
