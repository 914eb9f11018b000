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


STATUS_BY_NUMBER = dict(enumerate(Status))
END_REASON_BY_NUMBER = dict(enumerate(EndReason, 1))
EVENT_KIND_BY_NUMBER = dict(enumerate(EventKind, 1))
EFFECT_KIND_BY_NUMBER = dict(enumerate(EffectKind, 1))
