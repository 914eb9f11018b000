"""What several commands need."""

import argparse
import contextlib
import os
import re
from collections.abc import Mapping
from typing import Any

from fpssim import InputError, Scenario
from fpssim._checks import optional_package
from fpssim._jobs import Runner, local_runner
from fpssim._level_match import DEFAULT_BOTS, is_level_file
from fpssim.cli.output import print_error, progress_bar

_LEVEL_OPTIONS = ("map", "up", "scale", "bots")


def add_scenario_argument(
    parser: argparse.ArgumentParser,
    metavar: str = "SCENARIO",
    meaning: str = "a bundled name, a scenario file, a compiled .fpsm or a level file",
    default: str | None = None,
) -> None:
    """Adds the positional argument, and the options for when it is a level file."""
    if default is None:
        parser.add_argument("scenario", metavar=metavar, help=meaning)
    else:
        meaning += f" (default: {default})"
        parser.add_argument("scenario", metavar=metavar, help=meaning, nargs="?", default=default)
    level = parser.add_argument_group("for a level file (.obj .gltf .glb .bsp .pk3 .map)")
    level.add_argument("--map", metavar="NAME", help="which map of a .pk3")
    level.add_argument(
        "--up", type=str.lower, choices=("y", "z"), help="default: y, or z for Quake formats"
    )
    level.add_argument(
        "--scale",
        type=float,
        metavar="METRES",
        help="of one unit (default: 1, or 1/32 for Quake formats)",
    )
    level.add_argument("--bots", type=positive_number, metavar="N", help=f"default: {DEFAULT_BOTS}")


def add_game_arguments(parser: argparse.ArgumentParser, games: int, whose: str) -> None:
    """For a command that plays many games."""
    parser.add_argument(
        "--games",
        type=positive_number,
        default=games,
        metavar="N",
        help=f"{whose} (default: {games})",
    )
    parser.add_argument("--seed", type=whole_number, default=0, help="default: 0")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "--ray", metavar="ADDRESS", help='play on that Ray cluster; "auto" finds a running one'
    )


def runner_for(arguments: argparse.Namespace) -> Runner:
    """All of this machine's cores, unless --ray was given."""
    if arguments.ray is None:
        return local_runner(None)
    with optional_package("ray", "--ray"):
        import ray

        from fpssim import cluster
    ray.init(arguments.ray, logging_level="error", log_to_driver=False)
    return cluster.runner()


def _at_least(least: int, text: str) -> int:
    with contextlib.suppress(ValueError):
        if (number := int(text)) >= least:
            return number
    raise argparse.ArgumentTypeError(f"expected a whole number of at least {least}, not {text!r}")


def whole_number(text: str) -> int:
    """An argparse type: 0 or more."""
    return _at_least(0, text)


def positive_number(text: str) -> int:
    """An argparse type: 1 or more, and whole."""
    return _at_least(1, text)


def picture_size(text: str) -> tuple[int, int]:
    """An argparse type: a width and a height."""
    found = re.fullmatch(r"(\d{2,4})x(\d{2,4})", text)
    if not found or any(int(side) % 2 or not 16 <= int(side) <= 2048 for side in found.groups()):
        raise argparse.ArgumentTypeError("expected even sides from 16 to 2048, as in 320x240")
    return int(found[1]), int(found[2])


def level_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """Those that were given. Raises InputError unless they go with a level file."""
    given = {key: value for key in _LEVEL_OPTIONS if (value := getattr(arguments, key)) is not None}
    if given and not is_level_file(arguments.scenario):
        raise InputError(f"{arguments.scenario}: --{next(iter(given))} is only for a level file")
    return given


def compile_scenario(source: str, options: Mapping[str, Any] | None = None) -> Scenario:
    """Loads a scenario or a level, with a progress bar if that takes long."""
    with progress_bar() as progress:
        if options:
            return Scenario.from_level(source, **options, progress=progress)
        return Scenario.load(source, progress=progress)


def load_scenario(source: str, options: Mapping[str, Any] | None = None) -> Scenario:
    """As `compile_scenario`, and reports the compromises made in compiling."""
    scenario = compile_scenario(source, options)
    for note in scenario.notes:
        print_error(note, label="note")
    return scenario


def refuse_to_overwrite(source: str, output: str, noun: str = "scenario") -> None:
    """Raises InputError if writing `output` would destroy what is being read."""
    if os.path.exists(source) and os.path.exists(output) and os.path.samefile(source, output):
        raise InputError(f"{output}: this is the {noun} itself; choose another file to write")
