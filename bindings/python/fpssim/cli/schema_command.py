"""Print the JSON Schema of scenario files, for editors."""

import argparse

from fpssim._schema import scenario_schema
from fpssim.cli.output import ExitStatus, print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def execute(arguments: argparse.Namespace) -> ExitStatus:
    print_json(scenario_schema())
    return ExitStatus.OK
