"""A scenario's `expect` list, and a game played against it."""

import math
from functools import partial
from typing import Any

from fpssim import Event, EventKind, Scenario, ScenarioError, Status, World
from fpssim._testing import comparisons
from fpssim._testing.comparisons import Comparison, show
from fpssim._testing.event_filter import EventFilter, read_event_filter
from fpssim._testing.expressions import operand_values, truth_of, value_of
from fpssim._testing.fields import Reader, field_reader
from fpssim._testing.lines import Line, text_in, word_in
from fpssim._triggers import describe_error, triggers_of
from fpssim._types import Progress

_DEFAULT_SECONDS = 60
_EVENT_KEYS = ("other", "state", "name", "weapon", "part", "count")
# By the key that says what a line is about.
_UNFIT_KEYS = {
    "field": _EVENT_KEYS,
    "event": (),
    "status": ("actor", *_EVENT_KEYS, *comparisons.KEYS),
    "that": ("actor", *_EVENT_KEYS),
}


def _to_ticks(seconds: float, scenario: Scenario) -> int:
    return max(math.floor(seconds * scenario.tick_rate + 0.5 + 1e-9), seconds > 0)


class Expectation:
    """One line of the list. `when` is "at", "by", "always" or "end".

    It looks from `first_tick` to `last_tick`, which is None for the end of the game.
    """

    def __init__(self, line: Line, scenario: Scenario) -> None:
        """Raises ValueError for a line that makes no sense."""
        line = {key: value for key, value in line.items() if value is not None or key == "equals"}
        self.events: EventFilter | None = None
        self.expression = text_in(line, "that")
        self.read: Reader = lambda world: None
        self._read_times(line, scenario)
        self._read_subject(line, scenario)

    def _read_times(self, line: Line, scenario: Scenario) -> None:
        times = [key for key in ("at", "always", "by") if line.get(key, False) is not False]
        if len(times) > 1 and "at" in times:
            raise ValueError(f'give either "at" or "{times[1]}"')
        self.when = times[0] if times else "end"
        if "from" in line and self.when in ("at", "end") and "event" not in line:
            raise ValueError('"from" goes only with "by", "always" or an event')
        self.start: float = line.get("from", 0)
        self.deadline: float | None = line.get("at", line.get("by"))
        if self.deadline is not None and self.start > self.deadline:
            raise ValueError(f'"from" is later than "{times[-1]}"')
        self.first_tick = _to_ticks(self.start, scenario)
        self.last_tick = None if self.deadline is None else _to_ticks(self.deadline, scenario)

    def _read_subject(self, line: Line, scenario: Scenario) -> None:
        subjects = [key for key in _UNFIT_KEYS if key in line]
        if len(subjects) != 1:
            raise ValueError('it needs exactly one of "field", "event", "status" and "that"')
        if stray := [key for key in _UNFIT_KEYS[subjects[0]] if key in line]:
            raise ValueError(f'"{stray[0]}" does not go with "{subjects[0]}"')
        terms = {key: line[key] for key in comparisons.KEYS if key in line}
        if self.expression is not None:
            self._read_expression(self.expression, terms)
        elif "event" in line:
            self._read_count(line, terms, scenario)
        else:
            self._read_field(line, terms, scenario)

    def _read_expression(self, expression: str, terms: dict[str, Any]) -> None:
        self.subject = expression
        wanted = terms.get("equals", 0)
        if not isinstance(wanted, int | float):
            raise ValueError(f'with "that", "equals" must be a number, not {show(wanted)}')
        is_test = not terms or isinstance(wanted, bool)
        self.read = partial(truth_of if is_test else value_of, expression)
        self.comparison = Comparison(terms or {"equals": True})

    def _read_count(self, line: Line, terms: dict[str, Any], scenario: Scenario) -> None:
        self.events = read_event_filter(line, scenario)
        given = {"name": self.events.name, **self.events.parties}
        who = "".join(f" with {key} {show(name)}" for key, name in given.items() if name)
        self.subject = f"the count of {self.events.kind} events{who}"
        if "count" in line and "equals" in line:
            raise ValueError('give either "count" or "equals"')
        terms |= {"equals": line["count"]} if "count" in line else {}
        self.comparison = Comparison(terms or {"at_least": 1})

    def _read_field(self, line: Line, terms: dict[str, Any], scenario: Scenario) -> None:
        if "status" in line:
            terms = {"equals": word_in(line, "status", list(Status))}
        owner, path = text_in(line, "actor"), text_in(line, "field") or "status"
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
        if world.tick < it.first_tick:
            self.verdict = self._never_reached(world, it.start) if is_last else None
            return
        self._tally(events)
        is_due = is_last if it.last_tick is None else world.tick == it.last_tick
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
        elif is_due or (is_last and it.when != "at" and world.end_reason):
            self.verdict = "" if holds else self._mismatch(world, actual)
            if self._first_loss is not None and not stays_true:
                self.verdict = (
                    f"{it.subject}: it is not known, because events were dropped on tick "
                    f"{self._first_loss}; raise capacity.events"
                )
        elif is_last:
            self.verdict = self._never_reached(world, it.deadline or 0)

    def _never_reached(self, world: World, seconds: float) -> str:
        cause = f"the game was {world.status}" if world.end_reason else "the test's time was up"
        return f"{self._it.subject}: {seconds:g} s was never reached; {cause} at {_moment(world)}"

    def _tally(self, events: list[Event]) -> None:
        if self._it.events is None or not events:
            return
        self._count += sum(map(self._it.events.matches, events))
        if self._first_loss is None:
            self._first_loss = next((e.tick for e in events if e.capacity == "events"), None)

    def _mismatch(self, world: World, actual: Any) -> str:
        it = self._it
        wanted = " always" if it.when == "always" else ""
        wanted += f" from {it.start:g} s" if it.start else ""
        if it.deadline is not None and it.when != "at":
            wanted += f" {'by' if it.when == 'by' else 'until'} {it.deadline:g} s"
        got = f"got {show(actual)} at {_moment(world)}"
        if it.expression is not None and (values := operand_values(it.expression, world)):
            got += f", with {', '.join(values)}"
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
        self._triggers = triggers_of(scenario)
        self.expectations = []
        for index, line in enumerate(definition.get("expect") or ()):
            try:
                self.expectations.append(Expectation(line, scenario))
            except ValueError as error:
                raise ScenarioError(f"expect[{index}]: {error}") from None

    def failures(self, world: World, progress: Progress | None = None) -> list[str]:
        """Plays a fresh world until every line is settled.

        A passing game with triggers goes on to its end, since one of them may still go wrong.
        """
        checks = [_ExpectationCheck(each) for each in self.expectations]
        events: list[Event] = []
        errors: dict[str, str] = {}  # when each first came
        while True:
            is_last = world.tick >= self.ticks or world.status is not Status.PLAYING
            for event in filter(self._is_unexpected_error, events):
                errors.setdefault(describe_error(event, self._triggers), _moment(world))
            for check in checks:
                if check.verdict is None:
                    check.update(world, events, is_last)
            verdicts = [check.verdict for check in checks]
            if None not in verdicts and (is_last or errors or any(verdicts) or not self._triggers):
                break
            events = world.step()
            if progress is not None:
                progress("playing", world.tick / self.ticks)
        return [f"{error} at {moment}" for error, moment in errors.items()] + [
            f"expect[{index}]: {verdict}" for index, verdict in enumerate(verdicts) if verdict
        ]

    def _is_unexpected_error(self, event: Event) -> bool:
        return event.kind is EventKind.TRIGGER_ERROR and not any(
            line.events and line.events.matches(event) for line in self.expectations
        )


def _read_seeds(seeds: Any) -> list[int]:
    if seeds is None:
        return [0]
    if not isinstance(seeds, list) or not seeds:
        raise ScenarioError(f"test.seeds: expected a list of at least one seed, got {show(seeds)}")
    for index, seed in enumerate(seeds):
        if type(seed) not in (int, float) or seed < 0 or seed != int(seed):
            raise ScenarioError(f"test.seeds[{index}]: expected a whole number, got {show(seed)}")
    return list(dict.fromkeys(map(int, seeds)))
