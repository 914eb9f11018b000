"""Validate a scenario or a level, and play-test it for unreachable things, holes and traps."""

import argparse
from collections import Counter
from pathlib import Path
from typing import Any

from fpssim._playtest import Finding, playtest
from fpssim._testing.discovery import FINDINGS_FOLDER
from fpssim._text import counted
from fpssim.cli.common import (
    add_scenario_argument,
    level_options,
    load_scenario,
    positive_number,
    whole_number,
)
from fpssim.cli.output import (
    ExitStatus,
    format_hash,
    format_point,
    print_json,
    print_line,
    progress_bar,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scenario_argument(parser)
    parser.add_argument("--seed", type=whole_number, default=0, metavar="N", help="default: 0")
    parser.add_argument(
        "--walkers",
        type=positive_number,
        default=32,
        metavar="N",
        help="on each level (default: 32)",
    )
    parser.add_argument(
        "--seconds",
        type=positive_number,
        default=60,
        metavar="N",
        help="simulated, for each walker (default: 60)",
    )
    parser.add_argument(
        "--replays",
        metavar="DIR",
        default=FINDINGS_FOLDER,
        help=f"where the findings' replays go, if there are any (default: {FINDINGS_FOLDER})",
    )
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")


def execute(arguments: argparse.Namespace) -> ExitStatus:
    scenario = load_scenario(arguments.scenario, level_options(arguments))
    with progress_bar() as progress:
        findings = playtest(
            scenario, arguments.seed, arguments.walkers, arguments.seconds, progress
        )
    stem = Path(arguments.map or arguments.scenario).stem
    replays = _write_replays(findings, Path(arguments.replays), stem)
    levels = len(scenario.levels)
    if arguments.json:
        print_json(
            {
                "scenario": scenario.name,
                "scenario_hash": format_hash(scenario.hash),
                "seed": arguments.seed,
                "levels": levels,
                "findings": list(map(_to_json, findings, replays)),
            }
        )
    else:
        for finding, replay in zip(findings, replays, strict=True):
            print_line(_to_line(finding, replay, levels))
        effort = f"{counted(arguments.walkers, 'walker')} for {arguments.seconds} s"
        found = counted(len(findings), "finding")
        print_line(
            f"{scenario.name or arguments.scenario}: {found} ({counted(levels, 'level')}, {effort})"
        )
    return ExitStatus.CHECK_FAILED if findings else ExitStatus.OK


def _write_replays(findings: list[Finding], folder: Path, stem: str) -> list[str | None]:
    numbers: Counter[str] = Counter()
    paths: list[str | None] = []
    for finding in findings:
        path = None
        if finding.history is not None:
            numbers[finding.kind] += 1
            folder.mkdir(parents=True, exist_ok=True)
            path = str(folder / f"{stem}-{finding.kind}-{numbers[finding.kind]}.fpsr")
            finding.history.record(path)
        paths.append(path)
    return paths


def _to_json(finding: Finding, replay: str | None) -> dict[str, Any]:
    fields = ("kind", "level", "position", "name", "count", "message")
    return {name: getattr(finding, name) for name in fields} | {"replay": replay}


def _to_line(finding: Finding, replay: str | None, levels: int) -> str:
    level = f"level {finding.level}: " if levels > 1 else ""
    line = f"{level}{finding.kind} at {format_point(finding.position)}: {finding.message}"
    return line if replay is None else f"{line}; see {replay}"
