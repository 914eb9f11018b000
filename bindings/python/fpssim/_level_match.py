"""The scenario that a bare level file stands for."""

import os
from typing import Any

from fpssim._types import Path

_QUAKE_ENDINGS = (".bsp", ".pk3", ".map")
_LEVEL_ENDINGS = (".obj", ".gltf", ".glb", *_QUAKE_ENDINGS)
_MATCH_SECONDS = 300

DEFAULT_BOTS = 4


def is_level_file(source: object) -> bool:
    """Whether its name has the ending of a level format."""
    return isinstance(source, str | os.PathLike) and _name_of(source).lower().endswith(
        _LEVEL_ENDINGS
    )


def _name_of(path: Path) -> str:
    return os.path.basename(os.fsdecode(path))


def level_keys(path: Path, **keys: object) -> tuple[str, dict[str, Any]]:
    """The file's folder, and a level of that file with those keys that are not None."""
    folder, name = os.path.split(os.fsdecode(path))
    return folder, {"file": name} | {key: value for key, value in keys.items() if value is not None}


def match_definition(level: dict[str, Any], bots: int, position: str) -> dict[str, Any]:
    """A deathmatch of bots, each for itself, on a level with a `file`."""
    name = _name_of(level["file"])
    fighter = {
        "base": "quake_player" if name.lower().endswith(_QUAKE_ENDINGS) else "player",
        "team": None,
        "brain": "bot",
        "weapon": {"base": "rifle", "ammo": None},
        "health": {"respawn_delay": 2},
    }
    return {
        "name": level.get("map", os.path.splitext(name)[0]),
        "level": level,
        "archetypes": {"fighter": fighter},
        "actors": [{"name": "bot", "archetype": "fighter", "position": position, "count": bots}],
        "rules": {"mode": "deathmatch", "time_limit": _MATCH_SECONDS},
    }
