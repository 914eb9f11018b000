"""Check scenarios' `expect` lists, and replays against the scenarios beside them."""

import argparse
from collections import Counter
from pathlib import Path

from fpssim import InputError
from fpssim._files import check_replaceable, write_atomically
from fpssim._testing import Settings, cases_in, find_files
from fpssim._testing.discovery import FAILURES_FOLDER
from fpssim._testing.junit import JUNIT, to_junit
from fpssim.cli.output import ExitStatus, print_line, progress_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, or a folder to search")
    parser.add_argument("--junit", metavar="FILE", help="also write the results as JUnit XML")
    parser.add_argument(
        "--update", action="store_true", help="record each X.fpsr again on the X.json beside it"
    )
    parser.add_argument(
        "--replays",
        metavar="DIR",
        type=Path,
        default=FAILURES_FOLDER,
        help=f"where failures leave their replays (default: {FAILURES_FOLDER})",
    )


def execute(arguments: argparse.Namespace) -> ExitStatus:
    settings = Settings(arguments.update, arguments.replays)
    files = find_files(arguments.paths, settings.replays)
    if arguments.junit:
        check_replaceable(arguments.junit, JUNIT)
    results = []
    for path in files:
        with progress_bar() as progress:
            cases = cases_in(path, progress)
        for case in cases:
            with progress_bar() as progress:
                result = case.run(settings, progress)
            results.append((case, result))
            print_line(f"{path}, {case.name}: {result.outcome}")
            for line in result.lines:
                print_line(f"    {line}")
    if not results:
        raise InputError("found no replay, and no scenario with an `expect` list")
    if arguments.junit:
        write_atomically(arguments.junit, JUNIT, to_junit(results))
    counts = Counter(result.outcome for _, result in results)
    print_line(", ".join(f"{count} {outcome}" for outcome, count in counts.items()))
    if counts["error"]:
        return ExitStatus.BAD_INPUT
    return ExitStatus.CHECK_FAILED if counts["failed"] else ExitStatus.OK
