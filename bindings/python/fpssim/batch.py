"""Many worlds stepped together."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fpssim._checks import argument_error, require, to_levels, to_mask, to_whole
from fpssim._core import INPUT_DTYPE, BatchHandle, TaskHandle
from fpssim._edits import Edits
from fpssim._seeds import fold_seed, fold_seeds, is_seed_list
from fpssim._types import Floats, Mask, NameOrId, Path, Rows
from fpssim.enums import (
    ACTOR_SCOPE,
    EVENT_KIND_BY_NUMBER,
    STATUS_BY_NUMBER,
    TEAM_SCOPE,
    WORLD_SCOPE,
    word_list,
)
from fpssim.inputs import to_input_array
from fpssim.scenario import Scenario
from fpssim.snapshot import Snapshot
from fpssim.world import World

_STATUS_WORDS = np.array(word_list(STATUS_BY_NUMBER))
_KIND_WORDS = np.array(word_list(EVENT_KIND_BY_NUMBER))


class Batch(Edits):
    """Worlds of one scenario on a pool of threads. World i is `World(scenario, seeds[i])`.

    `seed` is a list with one for each world, or a number that gives each an unrelated one.
    Results do not depend on `threads`, which defaults to as many as CPU affinity and
    OMP_NUM_THREADS allow. `events=False` keeps no events, which long steps would pile up.
    Every array that it returns is fresh. Like a World, it belongs to one Python thread at a time.

    It has a World's edits, for the worlds in their `mask`. If one world refuses, none changes.
    """

    __slots__ = ("__weakref__", "_core", "_options", "_scenario", "_shape")

    def __init__(
        self,
        scenario: Scenario,
        worlds: int,
        seed: int | Sequence[int] | NDArray[Any] = 0,
        threads: int | None = None,
        events: bool = True,
    ) -> None:
        self._scenario = require(scenario, Scenario, "scenario")
        first = 0 if is_seed_list(seed) else fold_seed(seed)
        self._core = BatchHandle.create(scenario._core, worlds, first, threads, events)
        self._shape = (self._core.worlds(), scenario.players)
        self._options = (threads, events)
        if is_seed_list(seed):
            self._reset(None, None, seed, None)

    def make_inputs(self) -> Rows:
        """Zeroed inputs with shape (worlds, players).

        The fields are those of `Input`, and `use_aim`, which says whether `aim` applies.
        """
        return np.zeros(self._shape, INPUT_DTYPE)

    def step(
        self, inputs: Rows | None = None, ticks: int = 1, *, control: ArrayLike | None = None
    ) -> None:
        """Advances each world by `ticks`, or until its game ends.

        `control` has a flag for each world, or for each world and player. Players outside it, or
        all of them without `inputs`, follow their script or brain. Ctrl-C stops a long step with
        every world advanced alike.
        """
        self._core.step(
            None if inputs is None else to_input_array(inputs, self._shape),
            None if control is None else self._to_control(control),
            ticks,
        )

    def reset(
        self,
        mask: ArrayLike | None = None,
        *,
        seeds: int | Sequence[int] | NDArray[Any] | None = None,
        levels: ArrayLike | None = None,
    ) -> None:
        """Starts the worlds in `mask` again, by default all, as `World.reset` does.

        `seeds` and `levels` have an item for every world, whether in the mask or not. A single
        seed gives each world an unrelated one, and a single level is for all.
        """
        self._reset(None, mask, seeds, levels)

    def _reset(
        self, task: TaskHandle | None, mask: ArrayLike | None, seeds: object, levels: object
    ) -> None:
        self._core.reset(
            task,
            self._to_mask(mask),
            None if seeds is None else fold_seeds(seeds, self.worlds),
            None if levels is None else to_levels(levels, self.worlds),
        )

    def reseed(
        self, seeds: int | Sequence[int] | NDArray[Any], mask: ArrayLike | None = None
    ) -> None:
        """New random streams in the same situations. `seeds` are as for `reset`."""
        self._core.reseed(self._to_mask(mask), fold_seeds(seeds, self.worlds))

    def snapshots(self, mask: ArrayLike | None = None) -> list[Snapshot]:
        """One for each world in `mask`, by default all."""
        return [Snapshot(self._core.snapshot(index)) for index in self._indices(mask)]

    def restore(
        self, snapshot: Snapshot | Sequence[Snapshot], mask: ArrayLike | None = None
    ) -> None:
        """Gives the worlds in `mask`, by default all, one snapshot's state, or each its own."""
        if not isinstance(snapshot, list | tuple):
            self._core.restore(require(snapshot, Snapshot, "snapshot")._core, self._to_mask(mask))
            return
        indices = self._indices(mask)
        if len(snapshot) != len(indices):
            raise argument_error("snapshot", f"a Snapshot, or {len(indices)} of them", snapshot)
        cores = [require(each, Snapshot, "snapshot")._core for each in snapshot]
        by_world = dict(zip(indices, cores, strict=True))
        self._core.restore_each(tuple(map(by_world.get, range(self.worlds))))

    def _indices(self, mask: ArrayLike | None) -> Sequence[int]:
        chosen = self._to_mask(mask)
        return range(self.worlds) if chosen is None else np.flatnonzero(chosen).tolist()

    def record(self, index: int, path: Path, *, track: bool = True) -> None:
        """Records one world until its game or episode is over, or it is reset or restored.

        If a reset or a restore comes before the first tick, the recording begins after it.
        """
        self._core.record(index, path, track)

    def stop_recording(self, index: int) -> None:
        """Finishes one world's replay early, if it has one."""
        self._core.stop_recording(index)

    def close(self, platform: str | None = None, *, mask: Mask = None) -> None:
        """Finishes its recordings and ends its threads, which start again if it is stepped.

        With a platform's name, it is instead the edit that sends that home.
        """
        if platform is None and mask is None:
            self._core.close()
        else:
            super().close(require(platform, str, "platform"), mask=mask)

    def run(self, statement: str, *, mask: Mask = None) -> None:
        """Makes the edit that one statement describes, in the worlds in `mask`, by default all."""
        self._core.run(statement, self._to_mask(mask))

    def evaluate(self, expression: str) -> Floats:
        """The value of an expression in each world."""
        return self._core.evaluate(expression)

    @property
    def variables(self) -> dict[str, Floats]:
        """The worlds' own variables by name, with a value for each world."""
        return self._variables(WORLD_SCOPE, 0)

    def team_variables(self, team: int) -> dict[str, Floats]:
        """Likewise for the team with that number."""
        return self._variables(TEAM_SCOPE, to_whole(team, "team", 0, (1 << 31) - 1))

    def actor_variables(self, actor: NameOrId) -> dict[str, Floats]:
        """Likewise for a listed actor, or for the one with that id."""
        listed = self._scenario.actor_names
        if isinstance(actor, str):
            if actor not in listed:
                raise argument_error("actor", "an id, or the name of a listed actor", actor)
            actor = listed.index(actor) + 1
        return self._variables(ACTOR_SCOPE, to_whole(actor, "actor", 1, (1 << 31) - 1))

    def _variables(self, scope: int, owner: int) -> dict[str, Floats]:
        return self._scenario._variables(scope, self._core.variables(scope, owner).T.copy())

    def world(self, index: int) -> World:
        """A copy of one world."""
        return World._wrap(self._core.world(index), self._scenario)

    def hashes(self) -> NDArray[np.uint64]:
        """Each world's hash."""
        return self._core.hashes()

    @property
    def scenario(self) -> Scenario:
        """The scenario that its worlds play."""
        return self._scenario

    @property
    def worlds(self) -> int:
        """How many worlds there are."""
        return self._shape[0]

    @property
    def threads(self) -> int:
        """How many threads step them."""
        return self._core.threads()

    @property
    def status(self) -> NDArray[np.str_]:
        """Each world's status as a string, so `batch.status != "playing"` is a mask."""
        words: NDArray[np.str_] = _STATUS_WORDS[self._core.infos()["status"]]
        return words

    @property
    def seeds(self) -> NDArray[np.uint64]:
        """The seed of each world's present game."""
        return self._core.infos()["seed"].astype(np.uint64)

    @property
    def ticks(self) -> NDArray[np.int64]:
        """How many ticks each world has finished."""
        return self._core.infos()["tick"].astype(np.int64)

    @property
    def actors(self) -> Rows:
        """Shape (worlds, actor slots), with `Actor`'s fields as numbers.

        An actor keeps its slot, and an empty slot has `id` 0.
        """
        return self._core.actors()

    @property
    def events(self) -> Rows:
        """The last step's events, world after world, with the index of each one's `world`.

        `kind` is a string. `actor` and `other` are ids, or 0; `state` and `previous` are indices
        into `scenario.state_names`, and also hold an Event's `name` and `cause`. A host's own
        signal is past that list's end, and `scenario.state_name` knows it.
        """
        numbered = self._core.events()
        events = np.empty(len(numbered), _dtype_with_kind_names(numbered.dtype))
        for name in numbered.dtype.names or ():
            events[name] = _KIND_WORDS[numbered[name]] if name == "kind" else numbered[name]
        return events

    def _to_mask(self, mask: ArrayLike | None) -> NDArray[np.bool_] | None:
        return None if mask is None else to_mask(mask, "mask", self._shape[:1])

    def _to_control(self, control: ArrayLike) -> NDArray[np.bool_]:
        flags = to_mask(control, "control", self._shape, self._shape[:1])
        return flags if flags.ndim == 2 else np.repeat(flags, self._shape[1])

    def __len__(self) -> int:
        return self.worlds

    def __reduce__(self) -> tuple[Any, ...]:
        return Batch, (self._scenario, self.worlds, 0, *self._options), self.snapshots()

    def __setstate__(self, snapshots: list[Snapshot]) -> None:
        self.restore(snapshots)

    def __repr__(self) -> str:
        return f"<Batch of {self._scenario.name!r}, {self.worlds} worlds, {self.threads} threads>"


@cache
def _dtype_with_kind_names(numbered: np.dtype[np.void]) -> np.dtype[np.void]:
    formats = {name: numbered[name] for name in numbered.names or ()}
    return np.dtype(list({**formats, "kind": _KIND_WORDS.dtype}.items()))
