"""Show the first tick, actor and field at which two replays part, with both values."""

import argparse
import dataclasses

from fpssim import Replay
from fpssim.cli.output import ExitStatus, print_json, print_line, print_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="A", help="the replay whose values are the expected ones")
    parser.add_argument("second", metavar="B")
    parser.add_argument("--json", action="store_true", help="print it as JSON")


def execute(arguments: argparse.Namespace) -> ExitStatus:
    first, second = Replay.load(arguments.first), Replay.load(arguments.second)
    verdict = first.diff(second)
    if arguments.json:
        print_json(dataclasses.asdict(verdict))
        return ExitStatus.OK if verdict.ok else ExitStatus.CHECK_FAILED
    print_line(verdict.message)
    if verdict.expected and verdict.actual:
        print_table(
            [(f"  {arguments.first}", verdict.expected), (f"  {arguments.second}", verdict.actual)]
        )
    if first.scenario != second.scenario:
        print_line("their scenarios differ")
    return ExitStatus.OK if verdict.ok else ExitStatus.CHECK_FAILED
