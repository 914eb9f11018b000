"""A scenario's `expect` list, and a game played against it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fpssim import Event, EventKind, Scenario, ScenarioError, Status, World
from fpssim._testing import comparisons
from fpssim._testing.comparisons import Comparison, show
from fpssim._testing.fields import Reader, field_reader, names_in
from fpssim._text import suggestion

Line = Mapping[str, Any]

_DEFAULT_SECONDS = 60


def _to_ticks(seconds: float, scenario: Scenario) -> int:
    return max(math.floor(seconds * scenario.tick_rate + 0.5 + 1e-9), seconds > 0)


def _text(line: Line, key: str) -> str | None:
    if not isinstance(value := line.get(key), str | None):
        raise ValueError(f'"{key}" must be a string, not {show(value)}')
    return value


def _word(line: Line, key: str, known: Sequence[str]) -> str | None:
    word = _text(line, key)
    if word is not None and word.lower() not in known:
        raise ValueError(f'unknown {key} "{word}"; {suggestion(word.lower(), known)}')
    return word and word.lower()


def _group_of(name: str | None) -> str | None:
    """A `count` makes bat.0 and bat.1, and a spawner ghost#7."""
    group, mark, number = (name or "").replace("#", ".").rpartition(".")
    return group if mark and number.isdecimal() else name


@dataclass(frozen=True)
class _EventFilter:
    kind: str
    names: Mapping[str, str]  # by the event's attribute
    state: str | None

    def count(self, events: list[Event]) -> int:
        return sum(
            event.kind == self.kind
            and self.state in (None, event.state)
            and all(
                name in (getattr(event, key), _group_of(getattr(event, key)))
                for key, name in self.names.items()
            )
            for event in events
        )


def _event_filter(line: Line, scenario: Scenario) -> _EventFilter:
    definition = scenario.to_dict()
    spawned = [each["actor"].get("archetype", "") for each in definition.get("spawners") or ()]
    listed = names_in(scenario)
    known = {*listed, *(_group_of(name) or "" for name in listed), *map(str.lower, spawned)}
    names = {key: name for key in ("actor", "other") if (name := _text(line, key)) is not None}
    for name in names.values():
        if name not in known and not ("#" in name and _group_of(name) in known):
            raise ValueError(f'nobody is called "{name}"; {suggestion(name, sorted(known))}')
    state = _word(line, "state", [name for name in scenario.state_names if name])
    kind = _word(line, "event", list(EventKind)) or ""
    if state is not None and kind != EventKind.STATE:
        raise ValueError(f'"state" goes only with the event "state", not "{kind}"')
    return _EventFilter(kind, names, state)


class Expectation:
    """One line of the list. `when` is "at", "by", "always" or "end"."""

    def __init__(self, line: Line, scenario: Scenario) -> None:
        """Raises ValueError for a line that makes no sense."""
        line = {key: value for key, value in line.items() if value is not None or key == "equals"}
        times = [key for key in ("at", "by", "always") if line.get(key, False) is not False]
        if len(times) > 1:
            raise ValueError(f'give either "{times[0]}" or "{times[1]}"')
        self.when = times[0] if times else "end"
        self.seconds: float = line[self.when] if self.when in ("at", "by") else 0
        self.tick = _to_ticks(self.seconds, scenario)
        self.events: _EventFilter | None = None
        self.read: Reader = lambda world: None
        self._read_subject(line, scenario)

    def _read_subject(self, line: Line, scenario: Scenario) -> None:
        subjects = [key for key in ("field", "event", "status") if key in line]
        if len(subjects) != 1:
            raise ValueError('it needs exactly one of "field", "event" and "status"')
        unfit = {
            "field": ("other", "state", "count"),
            "event": (),
            "status": ("actor", "other", "state", "count", *comparisons.KEYS),
        }[subjects[0]]
        if stray := [key for key in unfit if key in line]:
            raise ValueError(f'"{stray[0]}" does not go with "{subjects[0]}"')
        terms = {key: line[key] for key in comparisons.KEYS if key in line}
        if "event" in line:
            self.events = _event_filter(line, scenario)
            who = "".join(f" with {key} {show(name)}" for key, name in self.events.names.items())
            self.subject = f"the count of {self.events.kind} events{who}"
            if "count" in line and "equals" in line:
                raise ValueError('give either "count" or "equals"')
            terms |= {"equals": line["count"]} if "count" in line else {}
            self.comparison = Comparison(terms or {"at_least": 1})
            return
        if "status" in line:
            terms = {"equals": _word(line, "status", list(Status))}
        owner, path = _text(line, "actor"), _text(line, "field") or "status"
        self.read = field_reader(scenario, owner, path)
        self.read(World(scenario))
        self.subject = path if owner is None else f"{path} of {show(owner)}"
        self.comparison = Comparison(terms)


class _ExpectationCheck:
    """One expectation in one game. It is settled once `verdict` is not None; "" is a pass."""

    def __init__(self, expectation: Expectation) -> None:
        self._it = expectation
        self._count = 0
        self._first_loss: int | None = None  # the tick on which events were first dropped
        self.verdict: str | None = None

    def update(self, world: World, events: list[Event], is_last: bool) -> None:
        it = self._it
        self._tally(events)
        has_deadline = it.when in ("at", "by")
        is_due = world.tick == it.tick if has_deadline else is_last
        if it.events is None and it.when in ("at", "end") and not (is_due or is_last):
            return
        actual = self._count if it.events else it.read(world)
        holds = it.comparison.holds(actual)
        # A count only grows, and a `by` for a field needs just one good tick.
        is_lost = it.events is not None and self._count > it.comparison.most
        stays_true = holds and (it.events is None or it.comparison.most == math.inf)
        if is_lost or (it.when == "always" and not holds):
            self.verdict = self._mismatch(world, actual)
        elif it.when == "by" and stays_true:
            self.verdict = ""
        elif is_due or (is_last and it.when == "by" and world.end_reason):
            self.verdict = "" if holds else self._mismatch(world, actual)
            if self._first_loss is not None and not stays_true:
                self.verdict = (
                    f"{it.subject}: it is not known, because events were dropped on tick "
                    f"{self._first_loss}; raise capacity.events"
                )
        elif is_last:
            cause = f"the game was {world.status}" if world.end_reason else "the test's time was up"
            self.verdict = (
                f"{it.subject}: {it.seconds:g} s was never reached; {cause} at {_moment(world)}"
            )

    def _tally(self, events: list[Event]) -> None:
        if self._it.events is None or not events:
            return
        self._count += self._it.events.count(events)
        if self._first_loss is None:
            self._first_loss = next((e.tick for e in events if e.capacity == "events"), None)

    def _mismatch(self, world: World, actual: Any) -> str:
        it = self._it
        wanted = {"by": f" by {it.seconds:g} s", "always": " always"}.get(it.when, "")
        got = f"got {show(actual)} at {_moment(world)}"
        return f"{it.subject}: expected {it.comparison}{wanted}, {got}"


def _moment(world: World) -> str:
    return f"{world.time:g} s (tick {world.tick})"


class Plan:
    """What a scenario's `expect` and `test` ask for. Raises ScenarioError for a mistake in them."""

    def __init__(self, scenario: Scenario) -> None:
        definition = scenario.to_dict()
        settings = definition.get("test") or {}
        self.ticks = _to_ticks(settings.get("duration", _DEFAULT_SECONDS), scenario)
        self.seeds = _read_seeds(settings.get("seeds"))
        self.expectations = []
        for index, line in enumerate(definition.get("expect") or ()):
            try:
                self.expectations.append(Expectation(line, scenario))
            except ValueError as error:
                raise ScenarioError(f"expect[{index}]: {error}") from None

    def failures(self, world: World) -> list[str]:
        """Plays a fresh world until every line is settled."""
        checks = [_ExpectationCheck(each) for each in self.expectations]
        events: list[Event] = []
        while undecided := [check for check in checks if check.verdict is None]:
            is_last = world.tick >= self.ticks or world.status is not Status.PLAYING
            for check in undecided:
                check.update(world, events, is_last)
            events = [] if is_last else world.step()
        return [f"expect[{i}]: {check.verdict}" for i, check in enumerate(checks) if check.verdict]


def _read_seeds(seeds: Any) -> list[int]:
    if seeds is None:
        return [0]
    if not isinstance(seeds, list) or not seeds:
        raise ScenarioError(f"test.seeds: expected a list of at least one seed, got {show(seeds)}")
    for index, seed in enumerate(seeds):
        if type(seed) not in (int, float) or seed < 0 or seed != int(seed):
            raise ScenarioError(f"test.seeds[{index}]: expected a whole number, got {show(seed)}")
    return list(dict.fromkeys(map(int, seeds)))
