"""All that the commands print goes through here, and so does their exit status."""

import contextlib
import json
import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import TextIO

from fpssim._text import printable
from fpssim._types import Progress

_BAR_DELAY_SECONDS = 0.5
_BAR_WIDTH = 30


class ExitStatus(IntEnum):
    """Of several outcomes, the highest is the one to exit with."""

    OK = 0
    CHECK_FAILED = 1
    BAD_INPUT = 2
    INTERRUPTED = 130


def print_line(line: str) -> None:
    """Prints one line of results."""
    _write(sys.stdout, printable(line) + "\n")


def print_json(value: object) -> None:
    """Prints JSON, in ASCII."""
    _write(sys.stdout, json.dumps(value, indent=2) + "\n")


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """Prints rows in aligned columns."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print_line("  ".join(map(str.ljust, row, widths)).rstrip())


def print_error(message: str, label: str = "error") -> None:
    """Prints one line on standard error."""
    with contextlib.suppress(OSError):
        _write(sys.stderr, f"fpssim: {label}: {printable(message)}\n")


@contextlib.contextmanager
def progress_bar() -> Iterator[Progress]:
    """Draws on standard error if that is a terminal and the job proves long, and then wipes it."""
    is_terminal = sys.stderr is not None and sys.stderr.isatty()
    start = time.monotonic()
    shown = ""

    def draw(line: str) -> None:
        nonlocal shown
        if line != shown:
            with contextlib.suppress(OSError):
                _write(sys.stderr, f"\r{line.ljust(len(shown))}\r")
            shown = line

    def report(stage: str, fraction: float) -> None:
        if is_terminal and time.monotonic() - start >= _BAR_DELAY_SECONDS:
            bar = "#" * int(fraction * _BAR_WIDTH)
            draw(f"[{bar:<{_BAR_WIDTH}}] {fraction:4.0%} {stage}")

    try:
        yield report
    finally:
        draw("")


def format_point(point: Iterable[float]) -> str:
    """To the centimetre."""
    return " ".join(f"{round(coordinate, 2) + 0:.2f}" for coordinate in point)


def format_hash(value: int) -> str:
    """Sixteen hexadecimal digits."""
    return f"{value:016x}"


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:
        return
    encoding = stream.encoding or "utf-8"
    try:
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        stream.flush()
    except OSError as error:
        _discard_from_now_on(stream)
        # A reader that has left is no failure, and the exit status still tells the result.
        if not isinstance(error, BrokenPipeError):
            raise


def _discard_from_now_on(stream: TextIO) -> None:
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
