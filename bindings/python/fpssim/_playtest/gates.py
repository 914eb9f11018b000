"""Walkers hold no keys, so whatever a game's own rules could open is opened for them."""

from typing import Any

from fpssim import Object, ObjectKind, Scenario, World
from fpssim._triggers import names_given_to

# Anything thicker may be a lift, or something to climb on.
_MAX_DOOR_THICKNESS = 1.001
_LIFT_WAIT_SECONDS = 1


def _is_door(thing: Object) -> bool:
    thickness, height = thing.size[:2].min(), thing.size[2]
    is_solid = thing.kind in (ObjectKind.PLATFORM, ObjectKind.PROP)
    return bool(is_solid and thickness <= _MAX_DOOR_THICKNESS and thickness < height)


class Gates:
    """Doors are taken out, other platforms that wait to be started run, and bridges appear."""

    def __init__(self, scenario: Scenario) -> None:
        self._opened = set(names_given_to(("open", "disable", "remove"), scenario))
        self._enabled = set(names_given_to(("enable",), scenario))

    def without_logic(self, part: Any, key: str = "") -> Any:
        """A part of the scenario's definition in which nothing waits for a trigger or `use`."""
        if isinstance(part, list):
            return [self.without_logic(item, key) for item in part]
        if not isinstance(part, dict):
            # A brain's condition may name actors that the walker's game lacks.
            return "False" if key == "when" and isinstance(part, str) else part
        if key == "platforms" and str(part.get("trigger")).lower() in ("manual", "use"):
            name = part.get("name") or f"unnamed gate {len(self._opened)}"
            self._opened.add(name)
            return part | {"name": name, "trigger": "always", "wait": _LIFT_WAIT_SECONDS}
        return {inner: self.without_logic(value, inner) for inner, value in part.items()}

    def open_in(self, world: World) -> None:
        """For a world that has just been reset."""
        for name, thing in world.objects.items():
            if _is_door(thing):
                if thing.active and name in self._opened:
                    world.disable(name)
            # A pickup that starts disabled is often moved when it appears.
            elif name in self._enabled and thing.kind is not ObjectKind.PICKUP:
                world.enable(name)
