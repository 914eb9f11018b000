"""Reading the keys of one line of `expect`. A wrong value raises ValueError."""

from collections.abc import Mapping, Sequence
from typing import Any

from fpssim._testing.comparisons import show
from fpssim._text import suggestion

Line = Mapping[str, Any]


def text_in(line: Line, key: str) -> str | None:
    """None if it is not given."""
    if not isinstance(value := line.get(key), str | None):
        raise ValueError(f'"{key}" must be a string, not {show(value)}')
    return value


def word_in(line: Line, key: str, known: Sequence[str]) -> str | None:
    """One of the known words, in lower case."""
    word = text_in(line, key)
    if word is not None and word.lower() not in known:
        raise ValueError(f'unknown {key} "{word}"; {suggestion(word.lower(), known)}')
    return word and word.lower()
