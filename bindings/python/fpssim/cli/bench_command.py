"""Measure a scenario's ticks a second, and fail if that has fallen from a baseline."""

import argparse
import dataclasses
import json
import math
from pathlib import Path
from typing import Any

from fpssim import InputError, Task, __version__
from fpssim._speed import Speed, Stopwatch
from fpssim.cli.common import add_scenario_argument, level_options, load_scenario, positive_number
from fpssim.cli.output import (
    ExitStatus,
    format_hash,
    print_error,
    print_json,
    print_line,
    progress_bar,
)

# A slowdown has to outlast this many measurements.
_ATTEMPTS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scenario_argument(parser, default="arena")
    parser.add_argument(
        "--json", action="store_true", help="print JSON, which serves as a baseline"
    )
    parser.add_argument(
        "--task", action="store_true", help="also time the sensors and rewards of its task"
    )
    parser.add_argument("--baseline", metavar="FILE", help="what --json printed on an earlier run")
    parser.add_argument(
        "--tolerance",
        type=positive_number,
        default=25,
        metavar="PERCENT",
        help="how much longer a tick may take than in the baseline (default: 25)",
    )
    parser.add_argument(
        "--seconds",
        type=positive_number,
        default=2,
        metavar="N",
        help="to measure for, in whole seconds (default: 2)",
    )


def _read_baseline(path: str) -> tuple[Speed, dict[str, Any]]:
    try:
        stored = json.loads(Path(path).read_bytes())
        speed = Speed(**{field.name: stored[field.name] for field in dataclasses.fields(Speed)})
        numbers = (speed.ticks, speed.ticks_per_second, speed.yardstick_ms)
        if all(0 < value < math.inf for value in numbers):
            return speed, stored
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise InputError(f"{path}: this is not what `fpssim bench --json` prints")


def _check_baseline(path: str, stored: dict[str, Any], report: dict[str, Any]) -> None:
    if stored.get("scenario") != report["scenario"]:
        raise InputError(f"{path}: it is of the scenario {stored.get('scenario')!r}")
    if stored.get("task", False) != report["task"]:
        raise InputError(f"{path}: it was taken {'without' if report['task'] else 'with'} --task")
    if stored.get("scenario_hash") == report["scenario_hash"]:
        return
    if not report["scenario"] and stored.get("file", report["file"]) != report["file"]:
        raise InputError(f"{path}: it is of the file {stored['file']!r}")
    print_error("the scenario has changed since the baseline", label="note")


def execute(arguments: argparse.Namespace) -> ExitStatus:
    baseline, stored = _read_baseline(arguments.baseline) if arguments.baseline else (None, {})
    scenario = load_scenario(arguments.scenario, level_options(arguments))
    report: dict[str, Any] = {
        "scenario": scenario.name,
        "scenario_hash": format_hash(scenario.hash),
        "file": Path(arguments.scenario).name,
        "task": arguments.task,
        "version": __version__,
    }
    if baseline:
        _check_baseline(arguments.baseline, stored, report)
    task = Task(scenario) if arguments.task else None
    stopwatch = Stopwatch(scenario, baseline.ticks if baseline else None, task)
    slowdown, limit = 1.0, 1 + arguments.tolerance / 100
    for _ in range(_ATTEMPTS):
        with progress_bar() as progress:
            speed = stopwatch.measure(arguments.seconds, progress)
        if baseline is None or (slowdown := speed.slowdown_from(baseline)) <= limit:
            break
    report |= dataclasses.asdict(speed)
    if arguments.json:
        print_json(report | ({"slowdown": slowdown, "ok": slowdown <= limit} if baseline else {}))
    else:
        rate = f"{speed.ticks_per_second:,.0f} ticks a second on one thread"
        print_line(f"{scenario.name or arguments.scenario}: {rate}")
        if task is None and scenario.to_dict().get("task"):
            print_line("its sensors are not counted without --task")
        if baseline:
            verdict = "ok" if slowdown <= limit else "FAILED"
            print_line(
                f"{verdict}: a tick takes {slowdown:.2f} times as long; the limit is {limit:g}"
            )
    return ExitStatus.OK if slowdown <= limit else ExitStatus.CHECK_FAILED
