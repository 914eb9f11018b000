"""Enumerations, whose members equal and print as their lower-case names."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, TypeVar

from fpssim._core import CONSTANTS


class _StrEnum(str, Enum):
    """A member has the name of its constant in fpssim.h, without the prefix."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> str:
        return name.lower()

    def __str__(self) -> str:
        return str.__str__(self)

    def __repr__(self) -> str:
        return str.__repr__(self)

    __hash__ = str.__hash__


class Status(_StrEnum):
    """How the game stands, as the first player's team sees it."""

    PLAYING = auto()
    WON = auto()
    LOST = auto()
    DRAW = auto()


class SessionStatus(_StrEnum):
    """How one peer of a network game stands."""

    JOINING = auto()
    WAITING = auto()
    PLAYING = auto()
    CLOSED = auto()


class EndReason(_StrEnum):
    """Why the game ended."""

    ELIMINATED = auto()
    DIED = auto()
    TIME = auto()
    GOAL = auto()
    SCORE = auto()
    EDIT = auto()


class EventKind(_StrEnum):
    """What an `Event` reports."""

    SHOT = auto()
    HIT = auto()
    DAMAGE = auto()
    DEATH = auto()
    STATE = auto()
    SPAWN = auto()
    JUMP = auto()
    LAND = auto()
    PICKUP = auto()
    ENTER = auto()
    LEAVE = auto()
    END = auto()
    FULL = auto()
    NOISE = auto()
    USE = auto()
    ARRIVE = auto()
    SIGNAL = auto()
    REWARD = auto()
    TRIGGER = auto()
    TRIGGER_ERROR = auto()
    ROUND = auto()
    FLAG_TAKE = auto()
    FLAG_DROP = auto()
    FLAG_RETURN = auto()
    FLAG_CAPTURE = auto()
    BOUNCE = auto()


class HitZone(_StrEnum):
    """The part of a body that a shot struck."""

    HEAD = auto()
    TORSO = auto()
    LEGS = auto()


class EffectKind(_StrEnum):
    """What an `Effect` shows."""

    MUZZLE_FLASH = auto()
    MARK = auto()


class ObjectKind(_StrEnum):
    """What an `Object` is."""

    PROP = auto()
    PLATFORM = auto()
    ZONE = auto()
    PICKUP = auto()
    SPAWNER = auto()
    FLAG = auto()


class ZoneKind(_StrEnum):
    """What a zone does."""

    SENSOR = auto()
    GOAL = auto()
    HURT = auto()
    LAUNCH = auto()
    TELEPORT = auto()
    CONTROL = auto()
    LADDER = auto()
    WATER = auto()


class LegKind(_StrEnum):
    """How a leg of a `Route` is travelled."""

    WALK = auto()
    JUMP = auto()
    DROP = auto()
    LAUNCH = auto()
    TELEPORT = auto()
    LIFT = auto()
    DOOR = auto()
    LADDER = auto()
    SWIM = auto()


class PickupKind(_StrEnum):
    """What a pickup gives."""

    HEALTH = auto()
    AMMO = auto()
    WEAPON = auto()
    ITEM = auto()
    ARMOR = auto()
    POWER_UP = auto()


class Shape(_StrEnum):
    """The form of a prop, a zone or a query."""

    BOX = auto()
    SPHERE = auto()
    CYLINDER = auto()
    CAPSULE = auto()
    HULL = auto()


class DrawKind(_StrEnum):
    """What a `Drawing` shows."""

    BODY_BASIS = auto()
    VELOCITY = auto()
    VIEW_DIRECTION = auto()
    SLOPE_BASIS = auto()
    UP_CONTACTS = auto()
    SIDE_CONTACTS = auto()
    DOWN_CONTACTS = auto()
    HIT_NORMALS = auto()
    BRAIN_STATE = auto()
    TARGET = auto()
    LAST_SEEN = auto()
    ATTACK_RADII = auto()
    ROUTE = auto()
    NAVMESH = auto()


class DrawingShape(_StrEnum):
    """How to show a `Drawing`."""

    LINE = auto()
    POINT = auto()
    SPHERE = auto()


_E = TypeVar("_E", bound=_StrEnum)


def _by_number(enum: type[_E], prefix: str) -> dict[int, _E]:
    return {CONSTANTS[prefix + member.name]: member for member in enum}


def _words_by_number(prefix: str) -> dict[int, str]:
    names = (name for name in CONSTANTS if name.startswith(prefix))
    return {CONSTANTS[name]: name.removeprefix(prefix).lower() for name in names}


OBJECT_KIND_BY_NUMBER = _by_number(ObjectKind, "FPS_OBJECT_")
ZONE_KIND_BY_NUMBER = _by_number(ZoneKind, "FPS_ZONE_")
LEG_KIND_BY_NUMBER = _by_number(LegKind, "FPS_LEG_")
PICKUP_KIND_BY_NUMBER = _by_number(PickupKind, "FPS_PICKUP_")
SHAPE_BY_NUMBER = _by_number(Shape, "FPS_SHAPE_")
DRAW_KIND_BY_FLAG = _by_number(DrawKind, "FPS_DRAW_")
DRAWING_SHAPE_BY_NUMBER = _by_number(DrawingShape, "FPS_DRAWING_")
STATUS_BY_NUMBER = _by_number(Status, "FPS_")
SESSION_STATUS_BY_NUMBER = _by_number(SessionStatus, "FPS_SESSION_")
END_REASON_BY_NUMBER = _by_number(EndReason, "FPS_END_")
EVENT_KIND_BY_NUMBER = _by_number(EventKind, "FPS_EVENT_")
HIT_ZONE_BY_NUMBER = _by_number(HitZone, "FPS_HIT_")
EFFECT_KIND_BY_NUMBER = _by_number(EffectKind, "FPS_EFFECT_")
CAPACITY_BY_NUMBER = _words_by_number("FPS_CAPACITY_")
ACTION_KIND_BY_NUMBER = _words_by_number("FPS_ACTION_")
AUTORESET_BY_NUMBER = _words_by_number("FPS_AUTORESET_")
WORLD_SCOPE = CONSTANTS["FPS_SCOPE_WORLD"]
TEAM_SCOPE = CONSTANTS["FPS_SCOPE_TEAM"]
ACTOR_SCOPE = CONSTANTS["FPS_SCOPE_ACTOR"]


def word_list(by_number: Mapping[int, str]) -> list[str]:
    """The words at their numbers, with "" in the gaps."""
    return [str(by_number.get(number, "")) for number in range(max(by_number) + 1)]
