"""Check that this build plays and bakes as the reference does, with each kernel."""

import argparse
import os
from pathlib import Path
from unittest import mock

from fpssim import InputError, Replay, Scenario, _core, simd_targets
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
                checks = {path.stem: _play(replay), f"{path.stem} baked again": _bake(replay)}
            for name, (ok, text) in checks.items():
                print_line(f"{target}, {name}: {'ok,' if ok else 'FAILED:'} {text}")
                status = status if ok else ExitStatus.CHECK_FAILED
    return status


def _play(replay: Replay) -> tuple[bool, str]:
    verdict = replay.verify()
    passed = f"{replay.ticks} ticks, hash {format_hash(replay.final_hash)}"
    return verdict.ok, passed if verdict.ok else verdict.message


def _bake(replay: Replay) -> tuple[bool, str]:
    """A replay holds its scenario both as JSON and as it was compiled for the reference."""
    found, wanted = Scenario(replay.scenario.to_dict()).hash, replay.scenario.hash
    if found == wanted:
        return True, f"hash {format_hash(found)}"
    return False, (
        f"hash {format_hash(found)}, not {format_hash(wanted)}; this build's Recast bakes another "
        "navmesh, so share compiled .fpsm files with other builds"
    )
