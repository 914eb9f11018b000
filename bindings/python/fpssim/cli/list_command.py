"""List the bundled scenarios."""

import argparse

from fpssim import Scenario, bundled_scenarios
from fpssim.cli.output import ExitStatus, print_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def execute(arguments: argparse.Namespace) -> ExitStatus:
    print_table([(name, Scenario.load(name).description) for name in bundled_scenarios()])
    return ExitStatus.OK
