"""A scenario's triggers as their author wrote them, for reports."""

from typing import Any

from fpssim.events import Event
from fpssim.scenario import Scenario

Trigger = dict[str, Any]


def triggers_of(scenario: Scenario) -> dict[str, Trigger]:
    """With the script's `do` lines, by the names that events give them. `do` is always a list."""
    definition = scenario.to_dict()
    found = {}
    for key in ("triggers", "script"):
        for index, entry in enumerate(definition.get(key) or ()):
            if statements := entry.get("do"):
                given = {word: value for word, value in entry.items() if value is not None}
                given["do"] = [statements] if isinstance(statements, str) else statements
                found[given.pop("name", f"{key}[{index}]")] = given
    return found


def describe_error(event: Event, triggers: dict[str, Trigger]) -> str:
    """Which trigger a `trigger_error` is about, where it stopped, and why."""
    trigger, number = triggers.get(event.name or ""), int(event.amount)
    if trigger is None or not (number or "if" in trigger):
        return f'a "when" in the brain state {event.name} has no value ({event.cause})'
    text = trigger["do"][number - 1] if number else trigger["if"]
    return f'the trigger {event.name} stopped at "{text}" ({event.cause})'
