"""Which tests some files hold, and running one."""

import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from fpssim import Error, InputError, Replay, Scenario, World, bundled_scenarios
from fpssim._testing.expectations import Plan

FAILURES_FOLDER = "fpssim-failures"

Outcome = Literal["passed", "updated", "failed", "error"]


@dataclass(frozen=True)
class Settings:
    """`update` records golden replays again, and failures leave theirs in `replays`."""

    update: bool = False
    replays: Path = Path(FAILURES_FOLDER)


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
    _check: Callable[[Settings], Result]

    def run(self, settings: Settings) -> Result:
        """It raises nothing for a bad file."""
        start = time.monotonic()
        try:
            result = self._check(settings)
        except Error as error:
            result = Result("error", (str(error),))
        return Result(result.outcome, result.lines, time.monotonic() - start)


def is_test_file(path: Path) -> bool:
    """By its name, and for JSON by its keys, since a folder may hold other JSON too."""
    ending = path.suffix.lower()
    if ending != ".json" or not path.is_file():
        return ending in (".fpsr", ".fpsm")
    with path.open("rb") as file:
        # Without its zeros, UTF-16 reads as ASCII.
        text = file.read(1 << 28).replace(b"\0", b"").lower()
    keys = set(re.findall(rb'"(level|actors|expect)"\s*:', text))
    return len(keys) >= 2


def _beside(path: Path, ending: str) -> Path | None:
    others = (path.with_suffix(ending), path.with_suffix(ending.upper()))
    return next((other for other in others if other.is_file()), None)


def _files_under(folder: Path, skipped: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(
            name
            for name in folders
            if name[0] != "." and Path(parent, name).resolve() != skipped.resolve()
        )
        paths = (Path(parent, name) for name in sorted(names) if name[0] != ".")
        yield from filter(is_test_file, paths)


def find_files(paths: Iterable[str], settings: Settings) -> list[Path]:
    """A scenario that is named brings its golden replay along."""
    found: list[Path] = []
    for path in map(Path, paths):
        if path.is_dir():
            found += _files_under(path, settings.replays)
        elif not path.exists() and str(path) not in bundled_scenarios():
            raise InputError(f"{path}: there is no such file or folder")
        else:
            golden = _beside(path, ".fpsr") if path.suffix.lower() == ".json" else None
            found += [path, golden] if golden else [path]
    return list({path.resolve(): path for path in found}.values())


def cases_in(path: Path) -> list[Case]:
    """A scenario that cannot be read gives one case, which ends in an error."""
    if path.suffix.lower() == ".fpsr":
        return [Case(path, "replay", partial(_check_replay, path))]
    try:
        scenario = Scenario.load(path)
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
    return Case(path, "scenario", lambda settings: Result("error", (message,)))


def _leave_replay(path: Path, label: str, settings: Settings, write: Callable[[Path], None]) -> str:
    """Trouble here must not hide the failure itself."""
    parts = [part for part in Path(os.path.relpath(path.with_suffix(""))).parts if part != ".."]
    target = settings.replays / f"{'-'.join(parts)[-200:]}.{label}.fpsr"
    try:
        settings.replays.mkdir(parents=True, exist_ok=True)
        write(target)
    except (Error, OSError) as error:
        return f"no replay was left: {error}"
    return f"replay: {target}"


def _check_seed(
    path: Path, scenario: Scenario, plan: Plan, seed: int, settings: Settings
) -> Result:
    failures = plan.failures(World(scenario, seed))
    if not failures:
        return Result("passed")

    def write(target: Path) -> None:
        world = World(scenario, seed)
        with world.record(target):
            plan.failures(world)

    return Result("failed", (*failures, _leave_replay(path, f"seed-{seed}", settings, write)))


def _check_replay(path: Path, settings: Settings) -> Result:
    replay, source = Replay.load(path), _beside(path, ".json")
    scenario = None if source is None else Scenario.load(source)
    verdict = replay.verify(scenario)
    if verdict.ok and replay.cut_short:
        return Result("failed", (f"the file is cut short after {replay.ticks} ticks",))
    if settings.update and scenario is not None and (not verdict.ok or scenario != replay.scenario):
        replay.record_again(path, scenario)
        return Result("updated", () if verdict.ok else (verdict.message,))
    if verdict.ok:
        return Result("passed")
    left = _leave_replay(path, "actual", settings, lambda to: replay.record_again(to, scenario))
    return Result("failed", (verdict.message, left))
