"""Show what a scenario, a level, a compiled scenario, a replay or a snapshot holds."""

import argparse
import os
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fpssim import Error, InputError, Level, Replay, Scenario, ScenarioError, Snapshot, World
from fpssim._level_match import is_level_file, level_keys
from fpssim.cli.common import add_scenario_argument, compile_scenario, level_options
from fpssim.cli.output import (
    ExitStatus,
    format_hash,
    format_point,
    print_json,
    print_line,
    print_table,
)

_Info = dict[str, Any]

_REPLAY_MAGIC = b"\x89FPSR"
_SNAPSHOT_MAGIC = b"\x89FPSS"
_MAX_LEVELS_SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scenario_argument(parser, "FILE", "a bundled name, or any file that fpssim reads")
    parser.add_argument("--json", action="store_true", help="print it as JSON")


def execute(arguments: argparse.Namespace) -> ExitStatus:
    info = _info_of(arguments.scenario, level_options(arguments))
    if arguments.json:
        print_json(info)
        return ExitStatus.OK
    levels = info.pop("levels", [])
    print_table(list(_rows(info)))
    for index, level in enumerate(levels[:_MAX_LEVELS_SHOWN]):
        print_line("")
        print_table([("level", str(index)), *_rows(level)])
    if len(levels) > _MAX_LEVELS_SHOWN:
        print_line("")
        print_line(f"and {len(levels) - _MAX_LEVELS_SHOWN} more levels, which --json lists")
    return ExitStatus.OK


def _info_of(source: str, options: dict[str, Any]) -> _Info:
    if is_level_file(source):
        maps = [] if "map" in options else _maps_in(source)
        if len(maps) > 1:
            return {"kind": "archive", "maps": maps}
        return _level_file_info(source, options)
    magic = _magic_of(source)
    if magic == _SNAPSHOT_MAGIC:
        return _snapshot_info(source)
    if magic == _REPLAY_MAGIC or source.lower().endswith(".fpsr"):
        return _replay_info(Replay.load(source))
    return {"kind": "scenario"} | _scenario_info(compile_scenario(source))


def _magic_of(source: str) -> bytes:
    if not os.path.isfile(source):
        return b""
    with open(source, "rb") as file:
        return file.read(len(_REPLAY_MAGIC))


def _maps_in(source: str) -> list[str]:
    """None for a file that is no sound .pk3: the importer then says what is wrong with it."""
    if not source.lower().endswith(".pk3") or not os.path.isfile(source):
        return []
    try:
        with zipfile.ZipFile(source) as archive:
            names = [name.lower() for name in archive.namelist()]
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return []
    return sorted({name.removeprefix("maps/")[:-4] for name in names if name.endswith(".bsp")})


def _snapshot_info(source: str) -> _Info:
    try:
        return {"kind": "snapshot", "tick": Snapshot.from_bytes(Path(source).read_bytes()).tick}
    except Error as error:
        raise InputError(f"{source}: {error}") from None


def _replay_info(replay: Replay) -> _Info:
    return {
        "kind": "replay",
        "ticks": replay.ticks,
        "time": replay.ticks / replay.scenario.tick_rate,
        "start_tick": replay.start_tick,
        "hash": format_hash(replay.final_hash),
        "rules_revision": replay.rules_revision,
        "cut_short": replay.cut_short,
        "has_track": replay.has_track,
    } | _scenario_info(replay.scenario)


def _level_file_info(source: str, options: dict[str, Any]) -> _Info:
    problems = []
    try:
        scenario = compile_scenario(source, options)
    except ScenarioError as error:
        # It may only lack a place for a bot, which its bounds would then explain.
        folder, level = level_keys(source, **options | {"bots": None})
        scenario = Scenario({"level": level, "actors": []}, folder=folder)
        problems.append(f"no match can be played in it: {error}")
    info = _scenario_info(scenario)
    info["notes"] += problems
    return {"kind": "level"} | {key: info[key] for key in ("name", "notes", "levels")}


def _scenario_info(scenario: Scenario) -> _Info:
    world, definition = World(scenario), scenario.to_dict()
    scopes = (definition.get("variables") or {}).items()
    return {
        "name": scenario.name,
        "description": scenario.description,
        "scenario_hash": format_hash(scenario.hash),
        "tick_rate": scenario.tick_rate,
        "actors": len(scenario.actor_names),
        "players": len(scenario.player_names),
        "state_bytes": scenario.state_bytes,
        "variables": {scope: values for scope, values in scopes if values},
        "triggers": dict(Counter(each["on"].lower() for each in definition.get("triggers") or ())),
        "notes": list(scenario.notes),
        "levels": [_level_info(level, world) for level in scenario.levels],
    }


def _level_info(level: Level, world: World) -> _Info:
    world.reset(0, level=level.index)
    return {
        "bounds": level.bounds.tolist(),
        "triangles": level.triangle_count,
        "navmesh_polygons": level.navmesh_polygons,
        "spawns": len(level.spawns),
        "objects": dict(Counter(str(each.kind) for each in world.objects.values())),
        "left_out": list(level.left_out),
    }


def _rows(info: _Info) -> Iterator[tuple[str, str]]:
    for key, value in info.items():
        for index, line in enumerate(_lines(key, value)):
            yield "" if index else key.replace("_", " "), line


def _lines(key: str, value: Any) -> list[str]:
    if key == "bounds":
        return [" to ".join(map(format_point, value))]
    if key == "variables":
        return [f"{scope}: {', '.join(names)}" for scope, names in value.items()]
    if key == "triggers":
        return [f"on {kind}: {count}" for kind, count in value.items()]
    if isinstance(value, dict):
        return [f"{kind}s: {count}" for kind, count in value.items()]
    if isinstance(value, list):
        return value
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    if isinstance(value, float):
        return [f"{value:.2f}"]
    return [str(value)] if value != "" else []
