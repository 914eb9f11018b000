"""Turn replays, or fresh games of a scenario, into a dataset."""

import argparse
import hashlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from fpssim import Error, InputError, Replay, bundled_scenarios
from fpssim._checks import optional_package
from fpssim._export import fresh_games, new_folder
from fpssim._export.episodes import RecordedGame
from fpssim._text import counted
from fpssim._types import Progress
from fpssim.cli.common import load_scenario, picture_size, positive_number, whole_number
from fpssim.cli.output import ExitStatus, print_line, progress_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources", metavar="REPLAY", nargs="+", help="replays; or with --games, one scenario"
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="FOLDER",
        default="dataset-v0",
        help="a new one (default: %(default)s)",
    )
    parser.add_argument("--format", choices=("parquet", "minari"), default="parquet")
    parser.add_argument(
        "--player", action="append", metavar="NAME", help="may be repeated (default: all)"
    )
    parser.add_argument(
        "--video",
        type=picture_size,
        metavar="WIDTHxHEIGHT",
        help="with parquet: an MP4 of each view",
    )
    parser.add_argument("--games", type=positive_number, metavar="N", help="to play afresh")
    parser.add_argument("--seed", type=whole_number, default=0, help="of those (default: 0)")


def _games(arguments: argparse.Namespace, progress: Progress) -> Iterator[RecordedGame]:
    sources, count = arguments.sources, arguments.games
    replays = (
        fresh_games(load_scenario(sources[0]), count, arguments.seed)
        if count
        else map(Replay.load, sources)
    )

    def report(index: int, stage: str, fraction: float) -> None:
        progress(stage, (index + fraction) / (count or len(sources)))

    form, flatten = None, arguments.format == "parquet"
    for index, replay in enumerate(replays):
        try:
            game = RecordedGame(replay, arguments.player, flatten, partial(report, index))
        except Error as error:
            prefix = f"{sources[0 if count else index]}: "
            raise InputError(prefix + str(error).removeprefix(prefix)) from None
        if (form := form or game.form) != game.form:
            raise InputError(f"{sources[index]}: its sensors or actions differ from the first's")
        yield game


def _refuse_copies(paths: list[str]) -> None:
    """A game that was saved twice would count double."""
    first_with: dict[bytes, int] = {}
    for index, path in enumerate(paths):
        if not Path(path).is_file():
            continue
        digest = hashlib.sha256(Path(path).read_bytes()).digest()
        if (first := first_with.setdefault(digest, index)) != index:
            raise InputError(f"{path} holds the same game as {paths[first]}; leave one out")


def execute(arguments: argparse.Namespace) -> ExitStatus:
    if arguments.games and len(arguments.sources) > 1:
        raise InputError("--games takes one scenario")
    if not arguments.games and arguments.sources[0] in bundled_scenarios():
        raise InputError(f"{arguments.sources[0]} is a scenario; say how many --games to play")
    if arguments.video and arguments.format != "parquet":
        raise InputError("--video goes with the format parquet")
    if not arguments.games:
        _refuse_copies(arguments.sources)
    with (
        optional_package("datasets", "exporting"),
        new_folder(arguments.output) as folder,
        progress_bar() as progress,
    ):
        if arguments.format == "minari":
            from fpssim._export.to_minari import write_minari

            steps = write_minari(_games(arguments, progress), folder)
        else:
            from fpssim._export.to_parquet import write_parquet

            steps = write_parquet(_games(arguments, progress), folder, arguments.video)
    games = counted(arguments.games or len(arguments.sources), "game")
    print_line(f"{arguments.output}: {counted(steps, 'step')} from {games}")
    return ExitStatus.OK
