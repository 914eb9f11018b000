"""Tables of steps and events, and a video for each player, on one clock."""

import contextlib
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from fpssim._export.episodes import RecordedGame
from fpssim.task import Task

Size = tuple[int, int]
FIELD_OF_VIEW = 90

_POINT = pa.list_(pa.float64(), 3)
_STEPS = pa.schema(
    {
        **{"game": pa.int32(), "seed": pa.uint64(), "level": pa.int32(), "player": pa.string()},
        **{"step": pa.int32(), "tick": pa.int64(), "time": pa.float64(), "video": pa.string()},
        **{"team": pa.int32(), "alive": pa.bool_(), "health": pa.float32(), "eye": _POINT},
        **{"yaw": pa.float32(), "pitch": pa.float32(), "observation": pa.list_(pa.float32())},
        **{"action": pa.list_(pa.float32()), "reward": pa.float64()},
        **{"terminated": pa.bool_(), "truncated": pa.bool_()},
    }
)
_OWN_TEXTS = ("kind", "actor", "other", "object", "weapon", "part", "name")
_EVENTS = pa.schema(
    {
        **{"game": pa.int32(), "step": pa.int32(), "tick": pa.int64(), "time": pa.float64()},
        **dict.fromkeys(_OWN_TEXTS, pa.string()),
        **{"amount": pa.float64(), "position": _POINT},
    }
)


def write_parquet(games: Iterable[RecordedGame], folder: Path, video: Size | None) -> int:
    """Returns the number of rows in steps.parquet."""
    count = 0
    with (
        pq.ParquetWriter(folder / "steps.parquet", _STEPS) as steps,
        pq.ParquetWriter(folder / "events.parquet", _EVENTS) as events,
    ):
        for number, game in enumerate(games):
            rows = _steps(game, number, folder, video)
            steps.write_table(pa.Table.from_pylist(rows, _STEPS))
            events.write_table(pa.Table.from_pylist(_events(game, number), _EVENTS))
            count += len(rows)
    return count


def _steps(game: RecordedGame, number: int, folder: Path, video: Size | None) -> list[Any]:
    """Row k of a player, and frame k of its video, show the world as step k begins."""
    task, data = game.task, game.steps
    seats = map(task.scenario.player_names.index, task.agents)
    files = [video and f"videos/game-{number}-player-{seat}.mp4" for seat in seats]
    lengths = [game.length_for(agent) for agent in range(len(files))]
    rows = []
    with contextlib.ExitStack() as stack:
        films = [
            stack.enter_context(contextlib.closing(_Film(folder / name, task, video)))
            for name in files
            if name and video
        ]
        for step, world in enumerate(game.worlds()):
            for agent, player in enumerate(task.agents):
                if step >= lengths[agent]:
                    continue
                actor = world.actor(player)
                rows.append(
                    {"game": number, "seed": game.seed, "level": game.level, "player": player}
                    | {"step": step, "tick": world.tick, "time": world.time, "video": files[agent]}
                    | {key: getattr(actor, key) for key in ("team", "alive", "health", "eye")}
                    | {"yaw": actor.yaw, "pitch": actor.pitch}
                    | {"observation": np.ravel(data.observations[step, agent]).astype(np.float32)}
                    | {"action": np.ravel(data.actions[step, agent]).astype(np.float32)}
                    | {"reward": data.rewards[step, agent]}
                    | {key: getattr(data, key)[step, agent] for key in ("terminated", "truncated")}
                )
                if films:
                    films[agent].add(films[agent].camera.observe(world, player))
    return rows


def _events(game: RecordedGame, number: int) -> list[Any]:
    rate, first = game.task.scenario.tick_rate, game.replay.start_tick
    return [
        {"game": number, "step": (event.tick - first - 1) // game.task.ticks_per_step}
        | {"tick": event.tick, "time": event.tick / rate}
        | {key: getattr(event, key) for key in (*_OWN_TEXTS, "amount", "position")}
        for event in game.events()
    ]


class _Film:
    """H.264 in an MP4, with a frame for each step of the task."""

    def __init__(self, path: Path, task: Task, size: Size) -> None:
        import av

        width, height = size
        view = {"kind": "camera", "width": width, "height": height, "fov": FIELD_OF_VIEW}
        self.camera = Task(task.scenario, sensors={"view": view | {"weapon": True}}, flatten=True)
        path.parent.mkdir(exist_ok=True)
        self._frame_from = av.VideoFrame.from_ndarray
        self._file = av.open(str(path), "w")
        rate = Fraction(task.scenario.tick_rate, task.ticks_per_step)
        options = {"crf": "18", "preset": "veryfast"}
        self._stream = self._file.add_stream("libx264", rate, options, width=width, height=height)

    def add(self, picture: Any) -> None:
        self._file.mux(self._stream.encode(self._frame_from(picture, format="rgb24")))

    def close(self) -> None:
        self._file.mux(self._stream.encode())
        self._file.close()
