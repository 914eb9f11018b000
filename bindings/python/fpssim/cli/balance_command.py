"""Compare how two scenarios play, and fail if they differ by more than chance."""

import argparse
import dataclasses

from fpssim import InputError
from fpssim._balance import FEWEST_GAMES, compare, play_both
from fpssim._balance.page import PAGE_KIND, cells_of, make_page
from fpssim._files import check_replaceable, write_atomically
from fpssim._text import counted
from fpssim.cli.common import add_game_arguments, load_scenario, runner_for
from fpssim.cli.output import ExitStatus, print_json, print_line, print_table, progress_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help="a scenario that bots or policies play")
    parser.add_argument("b", metavar="B", help="the same after a change")
    add_game_arguments(parser, 200, "of each")
    parser.add_argument("--html", metavar="FILE", help="also write a page with plots and heat maps")


def execute(arguments: argparse.Namespace) -> ExitStatus:
    if arguments.games < FEWEST_GAMES:
        raise InputError(f"--games: intervals need at least {FEWEST_GAMES}")
    if arguments.html:
        check_replaceable(arguments.html, PAGE_KIND)
    scenarios = load_scenario(arguments.a), load_scenario(arguments.b)
    runner = runner_for(arguments)
    with progress_bar() as progress:
        games = play_both(scenarios, arguments.games, arguments.seed, runner, progress)
    rows = compare(*games)
    differences = sum(row.differs for row in rows)
    if arguments.html:
        page = make_page((arguments.a, arguments.b), scenarios, games, rows)
        write_atomically(arguments.html, PAGE_KIND, page)
    if arguments.json:
        measures = [
            dataclasses.asdict(row)
            | {"measure": row.measure.name, "unit": row.measure.unit, "differs": row.differs}
            for row in rows
        ]
        print_json({"games": arguments.games, "differs": differences > 0, "measures": measures})
    else:
        lines = ([*cells_of(row), "DIFFERS" if row.differs else ""] for row in rows)
        print_table([["measure", "A", "B", "change", ""], *lines])
        print_line(f"{counted(differences, 'real difference')} in {arguments.games} games of each")
    return ExitStatus.CHECK_FAILED if differences else ExitStatus.OK
