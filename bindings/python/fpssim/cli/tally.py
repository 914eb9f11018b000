"""What `run` keeps of a game's events."""

from collections import Counter
from dataclasses import dataclass

from fpssim import Event, EventKind, Scenario
from fpssim._triggers import describe_error, triggers_of

_LOGIC_KINDS = {
    EventKind.USE,
    EventKind.ARRIVE,
    EventKind.SIGNAL,
    EventKind.REWARD,
    EventKind.TRIGGER,
    EventKind.ROUND,
    EventKind.FLAG_TAKE,
    EventKind.FLAG_DROP,
    EventKind.FLAG_RETURN,
    EventKind.FLAG_CAPTURE,
}


@dataclass
class Series:
    """Events that are alike."""

    first_tick: int
    last_tick: int = 0
    count: int = 0

    def add(self, event: Event) -> None:
        """In order of time."""
        self.last_tick = event.tick
        self.count += 1


class Tally:
    """Kills and deaths are by actor id. Killing oneself is a death and no kill."""

    def __init__(self, scenario: Scenario) -> None:
        self.kills: Counter[int | None] = Counter()
        self.deaths: Counter[int | None] = Counter()
        # How often each of the scenario's capacities was full.
        self.full: Counter[str | None] = Counter()
        # By kind, and by the trigger, signal, term or object.
        self.logic: dict[tuple[str, str | None], Series] = {}
        # By trigger and cause, with the first one in words.
        self.errors: dict[tuple[str | None, str | None], tuple[str, Series]] = {}
        self._triggers = triggers_of(scenario)

    def add(self, event: Event) -> None:
        """In order of time."""
        kind = event.kind
        if kind is EventKind.DEATH and event.actor_id is not None:
            self.deaths[event.actor_id] += 1
            self.kills[event.other_id] += event.other_id != event.actor_id
        elif kind is EventKind.FULL:
            self.full[event.capacity] += 1
        elif kind is EventKind.TRIGGER_ERROR:
            first = (describe_error(event, self._triggers), Series(event.tick))
            self.errors.setdefault((event.name, event.cause), first)[1].add(event)
        elif kind in _LOGIC_KINDS:
            self.logic.setdefault((kind, event.name or event.object), Series(event.tick)).add(event)
