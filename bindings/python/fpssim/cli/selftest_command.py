"""Check that this build gives the reference hashes, with each of this machine's kernels."""

import argparse
import os
from pathlib import Path
from unittest import mock

from fpssim import InputError, Replay, _core, simd_targets
from fpssim.cli.output import ExitStatus, format_hash, print_line

_FOLDER = Path(_core.__file__).parent / "reference"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def execute(arguments: argparse.Namespace) -> ExitStatus:
    paths = sorted(_FOLDER.glob("*.fpsr"))
    if not paths:
        raise InputError(f"{_FOLDER}: the reference replays are missing; install fpssim again")
    status = ExitStatus.OK
    for target in simd_targets():
        for path in paths:
            with mock.patch.dict(os.environ, FPSSIM_SIMD=target):
                replay = Replay.load(path)
                verdict = replay.verify()
            passed = f"ok, {replay.ticks} ticks, hash {format_hash(replay.final_hash)}"
            print_line(
                f"{target}, {path.stem}: {passed if verdict.ok else f'FAILED: {verdict.message}'}"
            )
            status = status if verdict.ok else ExitStatus.CHECK_FAILED
    return status
