"""Simulate replays again and compare every tick."""

import argparse

from fpssim import Error, Replay, Scenario
from fpssim.cli.common import load_scenario
from fpssim.cli.output import ExitStatus, format_hash, print_error, print_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("replays", nargs="+", metavar="REPLAY", help="a .fpsr file")
    parser.add_argument(
        "--scenario",
        metavar="FILE",
        help="play the recorded inputs on this scenario instead of the one in the replay",
    )


def execute(arguments: argparse.Namespace) -> ExitStatus:
    scenario = None if arguments.scenario is None else load_scenario(arguments.scenario)
    return max(_verify(path, scenario) for path in arguments.replays)


def _verify(path: str, scenario: Scenario | None) -> ExitStatus:
    try:
        replay = Replay.load(path)
        result = replay.verify(scenario)
    except Error as error:
        print_error(str(error))
        return ExitStatus.BAD_INPUT
    if not result.ok:
        print_line(f"{path}: FAILED: {result.message}")
        return ExitStatus.CHECK_FAILED
    remark = "; the file is cut short" if replay.cut_short else ""
    print_line(f"{path}: ok, {replay.ticks} ticks, hash {format_hash(replay.final_hash)}{remark}")
    return ExitStatus.OK
