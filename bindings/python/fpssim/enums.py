"""Enumerations, whose members equal and print as their lower-case names."""

from enum import Enum


class _Word(str, Enum):
    """Members are listed in the order of the C API's numbers."""

    def __str__(self) -> str:
        return str.__str__(self)

    def __repr__(self) -> str:
        return str.__repr__(self)

    __hash__ = str.__hash__


class Status(_Word):
    """How the game stands, as the first player's team sees it."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    DRAW = "draw"


class EndReason(_Word):
    """Why the game ended."""

    ELIMINATED = "eliminated"
    DIED = "died"
    TIME = "time"
    GOAL = "goal"
    SCORE = "score"


class EventKind(_Word):
    """What an `Event` reports."""

    SHOT = "shot"
    HIT = "hit"
    DAMAGE = "damage"
    DEATH = "death"
    STATE = "state"
    SPAWN = "spawn"
    JUMP = "jump"
    LAND = "land"
    PICKUP = "pickup"
    ENTER = "enter"
    LEAVE = "leave"
    END = "end"
    FULL = "full"


class EffectKind(_Word):
    """What an `Effect` shows."""

    MUZZLE_FLASH = "muzzle_flash"
    MARK = "mark"


class ObjectKind(_Word):
    """What an `Object` is."""

    PROP = "prop"
    PLATFORM = "platform"
    ZONE = "zone"
    PICKUP = "pickup"
    SPAWNER = "spawner"


class ZoneKind(_Word):
    """What a zone does."""

    SENSOR = "sensor"
    GOAL = "goal"
    HURT = "hurt"
    LAUNCH = "launch"
    TELEPORT = "teleport"


class PickupKind(_Word):
    """What a pickup gives."""

    HEALTH = "health"
    AMMO = "ammo"
    WEAPON = "weapon"


class Shape(_Word):
    """The form of a prop, a zone or a query."""

    BOX = "box"
    SPHERE = "sphere"
    CYLINDER = "cylinder"
    CAPSULE = "capsule"
    HULL = "hull"


class DrawKind(_Word):
    """What a `Drawing` shows."""

    BODY_BASIS = "body_basis"
    VELOCITY = "velocity"
    VIEW_DIRECTION = "view_direction"
    SLOPE_BASIS = "slope_basis"
    UP_CONTACTS = "up_contacts"
    SIDE_CONTACTS = "side_contacts"
    DOWN_CONTACTS = "down_contacts"
    HIT_NORMALS = "hit_normals"
    BRAIN_STATE = "brain_state"
    TARGET = "target"
    LAST_SEEN = "last_seen"
    ATTACK_RADII = "attack_radii"
    ROUTE = "route"
    NAVMESH = "navmesh"


class DrawingShape(_Word):
    """How to show a `Drawing`."""

    LINE = "line"
    POINT = "point"
    SPHERE = "sphere"


OBJECT_KIND_BY_NUMBER = dict(enumerate(ObjectKind, 1))
ZONE_KIND_BY_NUMBER = dict(enumerate(ZoneKind, 1))
PICKUP_KIND_BY_NUMBER = dict(enumerate(PickupKind, 1))
SHAPE_BY_NUMBER = dict(enumerate(Shape, 1))
DRAW_KIND_BY_FLAG = {1 << bit: kind for bit, kind in enumerate(DrawKind)}
DRAWING_SHAPE_BY_NUMBER = dict(enumerate(DrawingShape, 1))
STATUS_BY_NUMBER = dict(enumerate(Status))
END_REASON_BY_NUMBER = dict(enumerate(EndReason, 1))
EVENT_KIND_BY_NUMBER = dict(enumerate(EventKind, 1))
EFFECT_KIND_BY_NUMBER = dict(enumerate(EffectKind, 1))
