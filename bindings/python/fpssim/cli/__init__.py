"""The `fpssim` command.

Each subcommand is a module with a docstring, which is its help, and two functions:
`add_arguments(parser)`, and `execute(arguments)`, which returns the exit status.
"""

import argparse
import contextlib
import io
from collections.abc import Sequence
from typing import NoReturn

import fpssim
from fpssim.cli import (
    balance_command,
    bench_command,
    check_command,
    compile_command,
    diff_command,
    export_command,
    info_command,
    list_command,
    play_command,
    rate_command,
    run_command,
    schema_command,
    selftest_command,
    test_command,
    verify_command,
    view_command,
)
from fpssim.cli.output import ExitStatus, print_error, print_line

_COMMANDS = {
    "run": run_command,
    "verify": verify_command,
    "diff": diff_command,
    "test": test_command,
    "check": check_command,
    "view": view_command,
    "play": play_command,
    "bench": bench_command,
    "rate": rate_command,
    "balance": balance_command,
    "export": export_command,
    "info": info_command,
    "compile": compile_command,
    "list": list_command,
    "schema": schema_command,
    "selftest": selftest_command,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        print_error(f"{message} (see '{self.prog} --help')")
        self.exit(ExitStatus.BAD_INPUT)


def _make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="fpssim", description="A headless, deterministic first-person-shooter simulation."
    )
    parser.add_argument("--version", action="version", version=f"fpssim {fpssim.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in _COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(execute=module.execute)
        module.add_arguments(command)
    return parser


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    # argparse prints help itself, and what it does about a closed pipe varies with the version.
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):
            return _make_parser().parse_args(argv)
    finally:
        for line in printed.getvalue().splitlines():
            print_line(line)


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command line, by default the process's own, and returns its exit status."""
    try:
        arguments = _parse(argv)
        return int(arguments.execute(arguments))
    except (fpssim.Error, OSError) as error:
        print_error(str(error))
    except MemoryError:
        print_error("out of memory")
    except KeyboardInterrupt:
        return ExitStatus.INTERRUPTED
    return ExitStatus.BAD_INPUT
