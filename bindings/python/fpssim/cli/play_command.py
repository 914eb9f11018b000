"""Write a scenario as one HTML page, in which a person plays it offline and saves replays."""

import argparse
from pathlib import Path

from fpssim._files import TextKind, check_replaceable, write_atomically
from fpssim._play import make_page
from fpssim._play.web_package import find_web_package
from fpssim._seeds import fold_seed
from fpssim.cli.common import (
    add_scenario_argument,
    level_options,
    load_scenario,
    picture_size,
    whole_number,
)
from fpssim.cli.output import ExitStatus, print_line

_PAGE = TextKind("a page of `fpssim play`", rb'<!doctype html>.{0,99}content="fpssim play"')


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scenario_argument(parser)
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="default: play-NAME.html, in the current folder"
    )
    menu = parser.add_argument_group("what the page's menu begins with")
    menu.add_argument("--player", metavar="NAME", help="default: the first")
    menu.add_argument("--seed", type=whole_number, default=0, help="default: 0")
    menu.add_argument(
        "--size",
        type=picture_size,
        default="640x360",
        metavar="WIDTHxHEIGHT",
        help="of the picture (default: %(default)s)",
    )


def execute(arguments: argparse.Namespace) -> ExitStatus:
    output = arguments.output or f"play-{Path(arguments.map or arguments.scenario).stem}.html"
    check_replaceable(output, _PAGE)
    package = find_web_package()
    scenario = load_scenario(arguments.scenario, level_options(arguments))
    page = make_page(package, scenario, arguments.player, fold_seed(arguments.seed), arguments.size)
    write_atomically(output, _PAGE, page)
    print_line(f"{output}: open it in a browser")
    return ExitStatus.OK
