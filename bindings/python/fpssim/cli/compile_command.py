"""Write a scenario as one .fpsm file, which gives the same bits on every machine."""

import argparse
from pathlib import Path

from fpssim.cli.common import (
    add_scenario_argument,
    level_options,
    load_scenario,
    refuse_to_overwrite,
)
from fpssim.cli.output import ExitStatus, format_hash, print_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scenario_argument(parser)
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="default: the file's or the map's name with .fpsm, in the current folder",
    )
    parser.add_argument(
        "--looks",
        action="store_true",
        help="also store a level file's textures, even though the task has no camera",
    )


def execute(arguments: argparse.Namespace) -> ExitStatus:
    output = arguments.output
    if output is None:
        output = f"{Path(arguments.map or arguments.scenario).stem}.fpsm"
    refuse_to_overwrite(arguments.scenario, output)
    scenario = load_scenario(arguments.scenario, level_options(arguments))
    if arguments.looks:
        scenario._load_looks()
    scenario.save(output)
    print_line(f"{output}: scenario {format_hash(scenario.hash)}")
    return ExitStatus.OK
