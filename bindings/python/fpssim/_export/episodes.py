"""One recorded game, step by step."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from fpssim._checks import check_player
from fpssim._types import Progress
from fpssim.errors import InputError
from fpssim.events import Event
from fpssim.replay import Replay
from fpssim.task import Task
from fpssim.world import World


class RecordedGame:
    """A replay under its scenario's task, as `players` lived it; by default all of them.

    `progress` is told how much of this one game has been read, and then written.
    """

    def __init__(
        self, replay: Replay, players: Sequence[str] | None, flatten: bool, progress: Progress
    ) -> None:
        self.replay, self._progress = replay, progress
        for player in players or ():
            check_player(player, replay.scenario.player_names)
        self.task = Task(replay.scenario, agents=players, flatten=flatten)
        first = replay.world_at(0)
        for frame, world in enumerate(replay.worlds()):
            progress("reading", frame / (replay.ticks + 1) / 2)
            if world.tick != first.tick + frame:
                raise InputError(
                    f"the replay goes back to tick {world.tick} after {frame - 1} ticks; "
                    "record one game to a file"
                )
        self.seed, self.level = first.seed, first.level
        self.steps = self.task.transitions(replay)
        # A recording may stop in the middle of a game.
        self.steps.truncated[-1:] |= ~self.steps.terminated[-1:]

    @property
    def form(self) -> object:
        """What the games of one dataset have in common."""
        task = self.task
        return task.sensors, task.action_kind, task.action_names, task.action_choices

    def length_for(self, agent: int) -> int:
        """The steps of that agent's episode."""
        ends = np.flatnonzero((self.steps.terminated | self.steps.truncated)[:, agent])
        return int(ends[0]) + 1 if len(ends) else len(self.steps.rewards)

    def events(self) -> list[Event]:
        """All of them, even if the replay has no track."""
        if self.replay.has_track:
            return list(self.replay.events)
        with tempfile.TemporaryDirectory() as folder:
            self.replay.record_again(path := Path(folder, "game.fpsr"), track=True)
            return list(Replay.load(path).events)

    def worlds(self) -> Iterator[World]:
        """One World, as each step begins."""
        for frame, world in enumerate(self.replay.worlds()):
            step, rest = divmod(frame, self.task.ticks_per_step)
            if rest == 0 and step < len(self.steps.rewards):
                self._progress("writing", (1 + step / len(self.steps.rewards)) / 2)
                yield world
