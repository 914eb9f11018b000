"""Write a replay as one HTML page, which shows it in 3D and works offline."""

import argparse
from pathlib import Path

from fpssim import Replay
from fpssim._files import TextKind, write_atomically
from fpssim.cli.common import refuse_to_overwrite
from fpssim.cli.output import ExitStatus, print_line, progress_bar

_PAGE = TextKind(
    "a page of the viewer", rb'<!doctype html>.*<script type="application/json" id="facts">'
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("replay", metavar="REPLAY", help="a .fpsr file")
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="default: the replay's name with .html, in the current folder",
    )


def execute(arguments: argparse.Namespace) -> ExitStatus:
    output = arguments.output or f"{Path(arguments.replay).stem}.html"
    refuse_to_overwrite(arguments.replay, output, "replay")
    replay = Replay.load(arguments.replay)
    with progress_bar() as progress:
        write_atomically(output, _PAGE, replay.to_html(progress=progress))
    print_line(f"{output}: {replay.ticks} ticks")
    return ExitStatus.OK
