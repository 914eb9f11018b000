"""Pictures of a world, as arrays. They are for people: an agent's pixels come from `camera`."""

from dataclasses import dataclass
from typing import Literal

from fpssim._checks import argument_error, require
from fpssim._types import NameOrId
from fpssim.pictures.canvas import Picture
from fpssim.pictures.first_person import first_person
from fpssim.pictures.top_down import top_down
from fpssim.world import World

_VIEWS = {"first_person": first_person, "top_down": top_down}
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
        """RGB, with shape (height, width, 3)."""
        viewer = require(world, World, "world").actor(actor)
        return _VIEWS[self.view](world, viewer, self.width, self.height)
