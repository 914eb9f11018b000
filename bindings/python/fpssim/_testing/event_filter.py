"""Which events an expectation counts."""

from collections.abc import Mapping
from dataclasses import dataclass

from fpssim import Event, EventKind, HitZone, Scenario
from fpssim._testing.fields import names_in
from fpssim._testing.lines import Line, text_in, word_in
from fpssim._text import suggestion
from fpssim._triggers import triggers_of

_NAMED_KINDS = (EventKind.SIGNAL, EventKind.REWARD, EventKind.TRIGGER, EventKind.TRIGGER_ERROR)


def _group_of(name: str | None) -> str | None:
    """A `count` makes bat.0 and bat.1, and a spawner ghost#7."""
    group, mark, number = (name or "").replace("#", ".").rpartition(".")
    return group if mark and number.isdecimal() else name


@dataclass(frozen=True)
class EventFilter:
    """What is None, or not in `parties`, may be anything."""

    kind: str
    parties: Mapping[str, str]  # names, by the event's attribute
    state: str | None
    name: str | None
    weapon: str | None
    part: str | None

    def matches(self, event: Event) -> bool:
        """Whenever it happened."""
        return (
            event.kind == self.kind
            and self.state in (None, event.state)
            and (self.name is None or self.name == event.name)
            and (self.weapon is None or self.weapon == event.weapon)
            and (self.part is None or self.part == event.part)
            and all(
                name in (getattr(event, key), _group_of(getattr(event, key)))
                for key, name in self.parties.items()
            )
        )


def _read_parties(line: Line, scenario: Scenario) -> dict[str, str]:
    definition = scenario.to_dict()
    spawned = [each["actor"].get("archetype", "") for each in definition.get("spawners") or ()]
    listed = names_in(scenario)
    known = {*listed, *(_group_of(name) or "" for name in listed), *map(str.lower, spawned)}
    names = {key: name for key in ("actor", "other") if (name := text_in(line, key)) is not None}
    for name in names.values():
        if name not in known and not ("#" in name and _group_of(name) in known):
            raise ValueError(f'nobody is called "{name}"; {suggestion(name, sorted(known))}')
    return names


def _read_name(line: Line, kind: str, scenario: Scenario) -> str | None:
    if (name := text_in(line, "name")) is None:
        return None
    if kind not in _NAMED_KINDS:
        raise ValueError(f'"name" goes only with {", ".join(_NAMED_KINDS)}, not with "{kind}"')
    name = name.lower() if kind == EventKind.REWARD else name
    is_trigger = kind in (EventKind.TRIGGER, EventKind.TRIGGER_ERROR)
    known = list(triggers_of(scenario) if is_trigger else filter(None, scenario.state_names))
    if name not in known:
        advice = suggestion(name, known) if known else "the scenario has none"
        raise ValueError(f'unknown {"trigger" if is_trigger else kind} "{name}"; {advice}')
    return name


def _read_weapon(line: Line, scenario: Scenario) -> str | None:
    name = text_in(line, "weapon")
    if name is not None and name not in (known := scenario.weapon_names):
        raise ValueError(f'unknown weapon "{name}"; {suggestion(name, known)}')
    return name


def read_event_filter(line: Line, scenario: Scenario) -> EventFilter:
    """Raises ValueError for a name that the scenario does not have."""
    parties = _read_parties(line, scenario)
    state = word_in(line, "state", [name for name in scenario.state_names if name])
    kind = word_in(line, "event", list(EventKind)) or ""
    if state is not None and kind != EventKind.STATE:
        raise ValueError(f'"state" goes only with the event "state", not "{kind}"')
    weapon, part = _read_weapon(line, scenario), word_in(line, "part", list(HitZone))
    return EventFilter(kind, parties, state, _read_name(line, kind, scenario), weapon, part)
