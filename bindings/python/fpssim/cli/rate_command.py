"""Play a tournament among bots and policies, and print their ratings."""

import argparse
import contextlib
import dataclasses

from fpssim import InputError, Policy, tournament
from fpssim.cli.common import add_game_arguments, load_scenario, runner_for
from fpssim.cli.output import ExitStatus, print_json, print_line, print_table, progress_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenario", metavar="SCENARIO", help="with players on two teams")
    parser.add_argument(
        "entrants",
        metavar="ENTRANT",
        nargs="+",
        help="the bot's skill from 0 to 1, a policy's file, or a bundled policy",
    )
    add_game_arguments(parser, 100, "for each pair")


def _entrant(word: str) -> float | Policy:
    with contextlib.suppress(ValueError):
        return float(word)
    return Policy.load(word)


def execute(arguments: argparse.Namespace) -> ExitStatus:
    entrants = {word: _entrant(word) for word in arguments.entrants}
    if len(entrants) < len(arguments.entrants):
        raise InputError("an entrant is listed twice")
    if len(entrants) == 1:
        entrants.setdefault("0.5", 0.5)
    scenario, runner = load_scenario(arguments.scenario), runner_for(arguments)
    with progress_bar() as progress:
        result = tournament(
            scenario,
            entrants,
            games=arguments.games,
            seed=arguments.seed,
            progress=progress,
            runner=runner,
        )
    if arguments.json:
        print_json(dataclasses.asdict(result))
        return ExitStatus.OK
    rows = [["entrant", "rating", "95% interval", *(f"v {name}" for name in result.ratings)]]
    for name, rating in result.ratings.items():
        wins = (str(result.wins[name].get(other, "")) for other in result.ratings)
        interval = "{:.0f} to {:.0f}".format(*result.intervals[name])
        rows.append([name, f"{rating:.0f}", interval, *wins])
    print_table(rows)
    print_line(f"wins in {result.games} games for each pair; the bot at skill 0.5 is rated 1000")
    return ExitStatus.OK
