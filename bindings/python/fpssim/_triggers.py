"""A scenario's triggers as their author wrote them, for reports."""

import re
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


def names_given_to(edits: tuple[str, ...], scenario: Scenario) -> list[str]:
    """Every name in quotes in the statements that make one of those edits."""
    statements = (text for trigger in triggers_of(scenario).values() for text in trigger["do"])
    calls = " ".join(text for text in statements if text.partition("(")[0].strip() in edits)
    return [name for _, name in re.findall(r"""(['"])(.*?)\1""", calls)]


def describe_error(event: Event, triggers: dict[str, Trigger]) -> str:
    """Which trigger a `trigger_error` is about, where it stopped, and why."""
    trigger, number = triggers.get(event.name or ""), int(event.amount)
    if trigger is None or not (number or "if" in trigger):
        return f'a "when" in the brain state {event.name} has no value ({event.cause})'
    text = trigger["do"][number - 1] if number else trigger["if"]
    return f'the trigger {event.name} stopped at "{text}" ({event.cause})'
