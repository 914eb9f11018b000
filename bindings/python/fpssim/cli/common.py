"""What several commands need."""

import argparse
import contextlib
import os
import signal
import threading
from collections.abc import Iterator

from fpssim import InputError, Scenario
from fpssim.cli.output import complain


def add_scenario_argument(parser: argparse.ArgumentParser) -> None:
    """Adds the positional SCENARIO."""
    parser.add_argument(
        "scenario", metavar="SCENARIO", help="a bundled name, a scenario file or a compiled .fpsm"
    )


def whole_number(text: str) -> int:
    """An argparse type: 0 or more."""
    with contextlib.suppress(ValueError):
        if (number := int(text)) >= 0:
            return number
    raise argparse.ArgumentTypeError(f"expected a whole number of at least 0, not {text!r}")


@contextlib.contextmanager
def killed_by_ctrl_c() -> Iterator[None]:
    """For a long library call that writes nothing: Python's own handler would wait for its end."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def load_scenario(source: str) -> Scenario:
    """Loads a scenario, and reports the compromises made in compiling it."""
    scenario = Scenario.load(source)
    for note in scenario.notes:
        complain(note, label="note")
    return scenario


def refuse_to_overwrite(source: str, output: str) -> None:
    """Raises InputError if writing `output` would destroy the scenario's own file."""
    if os.path.exists(source) and os.path.exists(output) and os.path.samefile(source, output):
        raise InputError(f"{output}: this is the scenario itself; choose another file to write")
