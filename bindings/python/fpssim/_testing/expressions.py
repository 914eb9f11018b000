"""The `that` of an expectation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from fpssim import InputError, World
from fpssim._testing.comparisons import show

_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\d[\w.]*|\.\s*\w+|\w+|\S""")
# What these give is no number, or tells nothing.
_UNTELLING = {"actor", "object", "team", "random", "True", "False", "None"}
_OPERATORS = {"and", "or", "not", "in", "is", "if", "else"}


@dataclass(frozen=True)
class NoValue:
    """Stands for the value of an expression that names somebody absent, or divides by zero."""

    reason: str

    def __repr__(self) -> str:
        return f"no value ({self.reason})"


def value_of(expression: str, world: World) -> float | NoValue:
    """True is 1 and false is 0."""
    try:
        return float(world.evaluate(expression))
    except InputError as error:
        return NoValue(str(error).removeprefix(f"{expression}: "))


def truth_of(expression: str, world: World) -> bool | NoValue:
    """Any number but 0 is true."""
    value = value_of(expression, world)
    return value if isinstance(value, NoValue) else value != 0


def _operands(expression: str) -> Iterator[str]:
    """Each name with the brackets and fields that follow it, such as team(0).score."""
    tokens = list(_TOKEN.finditer(expression))
    for index, first in enumerate(tokens):
        if first[0] in _OPERATORS or not (first[0].isidentifier() or first[0][0] in "'\""):
            continue
        last, depth = first, 0
        for token in tokens[index + 1 :]:
            if depth == 0 and token[0][0] not in "(.":
                break
            last, depth = token, depth + (token[0] == "(") - (token[0] == ")")
        if first[0] not in _UNTELLING or last[0][0] == ".":
            yield expression[first.start() : last.end()]


def operand_values(expression: str, world: World) -> list[str]:
    """Such as "alarm = 0", for the variables, fields and calls in it that give a number now."""
    parts = (part for part in dict.fromkeys(_operands(expression)) if part != expression.strip())
    values = {part: value_of(part, world) for part in parts}
    return [f"{part} = {show(value)}" for part, value in values.items() if isinstance(value, float)]
