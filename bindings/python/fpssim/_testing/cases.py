"""Which tests a file holds, and running one."""

import itertools
import os
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal

from fpssim import Error, Replay, Scenario, World
from fpssim._testing.discovery import FAILURES_FOLDER, beside
from fpssim._testing.expectations import Plan
from fpssim._types import Progress

Outcome = Literal["passed", "updated", "failed", "error"]


@dataclass(frozen=True)
class Settings:
    """`update` records golden replays again, and failures leave theirs in `replays`."""

    update: bool = False
    replays: Path = Path(FAILURES_FOLDER)
    _taken: set[str] = field(default_factory=set, init=False)

    def new_replay_path(self, test: Path, label: str) -> Path:
        """One that no other failure of this run has, though a/b-c and a-b/c have the same stem."""
        parts = [part for part in Path(os.path.relpath(test.with_suffix(""))).parts if part != ".."]
        stem = "-".join(parts)[-200:]
        names = (f"{stem}{f'-{n}' if n > 1 else ''}.{label}.fpsr" for n in itertools.count(1))
        name = next(name for name in names if name not in self._taken)
        self._taken.add(name)
        return self.replays / name


@dataclass(frozen=True)
class Result:
    """An "error" is a file that could not be tested at all."""

    outcome: Outcome
    lines: tuple[str, ...] = ()
    seconds: float = 0


@dataclass(frozen=True)
class Case:
    """One seed of a scenario's `expect` list, or one replay."""

    path: Path
    name: str
    _check: Callable[[Settings, Progress | None], Result]

    def run(self, settings: Settings, progress: Progress | None = None) -> Result:
        """It raises nothing for a bad file."""
        start = time.monotonic()
        try:
            result = self._check(settings, progress)
        except Error as error:
            result = Result("error", (str(error),))
        return Result(result.outcome, result.lines, time.monotonic() - start)


def cases_in(path: Path, progress: Progress | None = None) -> list[Case]:
    """A scenario that cannot be read gives one case, which ends in an error."""
    if path.suffix.lower() == ".fpsr":
        return [Case(path, "replay", partial(_check_replay, path))]
    try:
        scenario = Scenario.load(path, progress=progress)
    except Error as error:
        return [_broken(path, str(error))]
    try:
        plan = Plan(scenario)
    except Error as error:
        return [_broken(path, f"{path}: {error}")]
    return [
        Case(path, f"seed {seed}", partial(_check_seed, path, scenario, plan, seed))
        for seed in (plan.seeds if plan.expectations else ())
    ]


def _broken(path: Path, message: str) -> Case:
    return Case(path, "scenario", lambda settings, progress: Result("error", (message,)))


def _save_failing_replay(
    path: Path, label: str, settings: Settings, write: Callable[[Path], None]
) -> str:
    """Trouble here must not hide the failure itself."""
    target = settings.new_replay_path(path, label)
    try:
        settings.replays.mkdir(parents=True, exist_ok=True)
        write(target)
    except (Error, OSError) as error:
        return f"no replay was left: {error}"
    return f"replay: {target}"


def _check_seed(
    path: Path,
    scenario: Scenario,
    plan: Plan,
    seed: int,
    settings: Settings,
    progress: Progress | None,
) -> Result:
    failures = plan.failures(World(scenario, seed), progress)
    if not failures:
        return Result("passed")

    def write(target: Path) -> None:
        world = World(scenario, seed)
        with world.record(target):
            plan.failures(world, progress)

    return Result(
        "failed", (*failures, _save_failing_replay(path, f"seed-{seed}", settings, write))
    )


def _check_replay(path: Path, settings: Settings, progress: Progress | None) -> Result:
    replay, source = Replay.load(path), beside(path, ".json")
    if source is None:
        missing = f"there is no {path.with_suffix('.json').name} beside it to play it on"
        return Result(
            "error",
            (
                f"{missing}; `fpssim verify` checks a replay by itself, and "
                "`Replay.record_again` updates one",
            ),
        )
    if replay.cut_short:
        return Result("failed", (f"the file is cut short after {replay.ticks} ticks",))
    scenario = Scenario.load(source, progress=progress)
    verdict = replay.verify(scenario)
    if settings.update and (not verdict.ok or scenario != replay.scenario):
        replay.record_again(path, scenario)
        return Result("updated", () if verdict.ok else (verdict.message,))
    if verdict.ok:
        return Result("passed")
    left = _save_failing_replay(
        path, "actual", settings, lambda to: replay.record_again(to, scenario)
    )
    return Result("failed", (verdict.message, left))
