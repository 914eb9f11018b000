"""What the environments with many worlds share: edits, events, and who plays each seat."""

import secrets
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fpssim._checks import argument_error, to_mask
from fpssim._edits import Edits
from fpssim._seats import Pilot, seat, to_pilot, with_policies
from fpssim._types import Mask, Rows
from fpssim.batch import Batch
from fpssim.errors import InputError
from fpssim.policy import Policy
from fpssim.task import Task

Flags = NDArray[np.bool_]
# None is the player's own script, policy or brain.
Seat: TypeAlias = Pilot | Literal["caller"] | None


class Batched(Edits):
    """The worlds are in `batch`."""

    task: Task
    batch: Batch
    # By world and player. They are made when they are first needed.
    _seats: NDArray[Any] | None = None
    _next_seats: NDArray[Any]
    _control: Flags | None = None
    _policies: frozenset[Policy] = frozenset()

    def run(self, statement: str, *, mask: Mask = None) -> None:
        """Makes the edit that one statement describes, in the worlds in `mask`, by default all."""
        self.batch.run(statement, mask=mask)

    @property
    def events(self) -> Rows:
        """The last step's, as a Batch's, if the environment was made with `events=True`."""
        return self.batch.events

    @property
    def controlled(self) -> Flags:
        """By world and agent: whether the caller's action counts in the present episode."""
        if self._control is None:
            return np.ones((self.batch.worlds, len(self.task.agents)), np.bool_)
        return self._control.copy()

    def set_seats(self, seats: Mapping[str, Seat], mask: Mask = None) -> None:
        """Says who plays these players in the worlds in `mask`, from their next episode on.

        A seat is "caller", the bot's skill, a Policy, or None for the player's own brain. A new
        Policy is compiled into the scenario, so `batch` and `task` are then new objects.
        """
        players = self.task.scenario.player_names
        if not isinstance(seats, Mapping) or not set(seats) <= set(players):
            raise argument_error("seats", f"a dict by player, of {', '.join(players)}", seats)
        worlds = slice(None) if mask is None else to_mask(mask, "mask", (self.batch.worlds,))
        usual = ["caller" if name in self.task.agents else None for name in players]
        now = np.array([usual] * self.batch.worlds, object) if self._seats is None else self._seats
        later = (now if self._seats is None else self._next_seats).copy()
        for name, given in seats.items():
            later[worlds, players.index(name)] = self._checked_seat(name, given)
        self._hold_policies({each for each in (*now.flat, *later.flat) if isinstance(each, Policy)})
        self._seats, self._next_seats = now, later

    def _checked_seat(self, player: str, given: object) -> Seat:
        if given is None:
            return None
        if isinstance(given, str) and given == "caller":
            if player not in self.task.agents:
                raise InputError(f"the seat of {player!r} cannot be the caller's: it is no agent")
            return "caller"
        pilot = to_pilot(given, f"the seat of {player!r}", 'None or "caller"')
        if not isinstance(pilot, Policy):
            seat(Batch(self.task.scenario, 1, threads=1), player, pilot)
        return pilot

    def _start_batch(self, worlds: int, threads: int | None, events: bool) -> None:
        self.batch = Batch(self.task.scenario, worlds, secrets.randbits(63), threads, events)

    def _hold_policies(self, needed: set[Policy]) -> None:
        if needed <= self._policies:
            return
        if self.batch._core.infos()["recording"].any():
            raise InputError("a new policy changes the scenario, so stop the recordings first")
        try:
            self._move_worlds(needed)
        except InputError:
            # The states hold what only an earlier policy made room for, such as a larger memory.
            self._move_worlds(needed | self._policies)

    def _move_worlds(self, policies: set[Policy]) -> None:
        """Into a scenario that has just these."""
        added, dropped = policies - self._policies, self._policies - policies
        scenario = with_policies(self.task.scenario, added, dropped)
        task = Task(scenario, **self.task._keywords())
        batch = Batch(scenario, self.batch.worlds, 0, *self.batch._options)
        batch.restore(self.batch.snapshots())
        self.batch.close()
        self.task, self.batch, self._policies = task, batch, frozenset(policies)

    def _take_seats(self, restarted: Flags) -> None:
        """In the worlds that have just been reset."""
        if self._seats is None or not restarted.any():
            return
        self._seats[restarted] = self._next_seats[restarted]
        players = self.task.scenario.player_names
        for player, column in zip(players, self._seats.T, strict=True):
            for pilot in set(column[restarted]) - {"caller", None}:
                seat(self.batch, player, pilot, restarted & (column == pilot))
        agents = [players.index(name) for name in self.task.agents]
        self._control = np.ascontiguousarray(self._seats[:, agents] == "caller")
