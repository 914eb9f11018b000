"""Users' text in messages."""

import difflib
from collections.abc import Iterable


def printable(text: str) -> str:
    """Names and paths come from files, and must not move the cursor or reorder the line."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def suggestion(word: str, known: Iterable[str]) -> str:
    """The nearest known word, or else the first few."""
    words = list(known)
    if near := difflib.get_close_matches(word, words, 1):
        return f'did you mean "{near[0]}"?'
    return f"expected one of: {', '.join(words[:30])}{', ...' if len(words) > 30 else ''}"


def counted(number: int, noun: str) -> str:
    """Such as "no findings", "1 finding" or "2 findings"."""
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"
