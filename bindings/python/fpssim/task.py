"""Observations, actions and rewards for agents, on any World or Batch."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fpssim._checks import argument_error, require, to_mask
from fpssim._core import Agents, TaskHandle, class_names
from fpssim._immutable import Immutable
from fpssim._json import to_json
from fpssim._seeds import fold_seed
from fpssim._types import Floats, NameOrId, Observations, Rows
from fpssim.batch import Batch
from fpssim.enums import ACTION_KIND_BY_NUMBER, AUTORESET_BY_NUMBER
from fpssim.errors import InputError, ScenarioError
from fpssim.replay import Replay
from fpssim.scenario import Scenario
from fpssim.world import World

Autoreset: TypeAlias = Literal["disabled", "next_step", "same_step"]
# By sensor; or, with `flatten`, one array that has them one after another along its last axis.
# A lone camera keeps its shape and type.
Observed: TypeAlias = Any

CLASS_NAMES = class_names()
# Only a camera sees those after it.
_LAST_RAY_CLASS = CLASS_NAMES.index("power_up")
_AUTORESET_NUMBERS = {mode: number for number, mode in AUTORESET_BY_NUMBER.items()}


@dataclass(frozen=True)
class Sensor:
    """What one sensor gives: numbers of `dtype`, from `offset` in a flat observation.

    `fields` name its last axis, or the first for rays and images.
    """

    kind: str
    shape: tuple[int, ...]
    fields: tuple[str, ...]
    offset: int

    @property
    def dtype(self) -> np.dtype[Any]:
        """uint8 for a camera or a map, and float32 for the rest."""
        return np.dtype(np.uint8 if self.kind in ("camera", "map") else np.float32)

    @property
    def bounds(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The least and the greatest value of each number."""
        if self.dtype == np.uint8:
            return np.zeros(self.shape, np.uint8), np.full(self.shape, 255, np.uint8)
        has_channels = self.kind in ("rays", "image")
        high = np.ones(self.shape, np.float32)
        if self.kind == "variables":
            return high * np.finfo(np.float32).min, high * np.finfo(np.float32).max
        if has_channels and "class" in self.fields:
            high[self.fields.index("class")] = _LAST_RAY_CLASS
        return np.full(self.shape, 0 if has_channels else -1, np.float32), high


@dataclass(slots=True)
class Step:
    """What `Task.step` gives. Arrays begin with the axes (worlds, agents), or (agents,) on a World.

    `reward_terms` add up to `rewards`. `restarted` flags the worlds that this step reset. With
    "same_step", `final_observations` has what those saw before it, and zeros for the rest.
    `info` has the fields `outcome`, `score`, `level` and `seed`, which are zero unless the agent is
    terminated or truncated, and `ended`, which is then 1.
    """

    observations: Observed
    rewards: Floats
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    reward_terms: dict[str, Floats]
    restarted: NDArray[np.bool_]
    final_observations: Observed | None
    info: Rows


@dataclass(slots=True)
class Transitions:
    """A replay as a data set. Arrays begin with the axes (steps, agents)."""

    observations: Observed
    actions: NDArray[Any]
    rewards: Floats
    next_observations: Observed
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    reward_terms: dict[str, Floats]


class Task(Immutable):
    """A scenario's `task`, with `changes` in place of its own keys. It is immutable.

    `agents` names the players that take actions, by default all; the rest follow their script or
    brain. An episode's progress is all in the world, so snapshots and clones keep it.
    """

    def __init__(
        self,
        scenario: Scenario,
        *,
        agents: Sequence[str] | None = None,
        flatten: bool = False,
        **changes: Any,
    ) -> None:
        self.scenario = require(scenario, Scenario, "scenario")
        self.flatten = bool(flatten)
        self._changes = changes
        self._core = TaskHandle.create(
            scenario._core, to_json(changes, ScenarioError, "task") if changes else None
        )
        players = scenario.player_names
        self.agents = players if agents is None else _checked_agents(agents, players)
        self._agents = Agents(self._core, [players.index(name) for name in self.agents])
        self.ticks_per_step = self._core.info("ticks_per_step")
        self.max_steps = self._core.info("max_steps") or None
        self.sensors: dict[str, Sensor] = {}
        self.observation_size = 0
        for name, kind, shape, fields in self._core.sensors():
            self.sensors[name] = Sensor(kind, shape, fields, self.observation_size)
            self.observation_size += math.prod(shape)
        self._has_camera = any(sensor.dtype == np.uint8 for sensor in self.sensors.values())
        self.action_kind = ACTION_KIND_BY_NUMBER[self._core.info("action_kind")]
        self.action_names = self._core.action_names()
        self.action_choices = self._core.action_choices()
        self.reward_terms = self._core.term_names()

    def replace(self, **changes: Any) -> "Task":
        """Another task of the same scenario. It takes the keywords that Task takes."""
        return Task(self.scenario, **{**self._keywords(), **changes})

    def split(self, flat: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """Views of flat observations, by sensor."""
        if not self._has_camera:
            return self._agents.split(np.ascontiguousarray(flat, np.float32))
        array, (first, *others) = np.asarray(flat), self.sensors.values()
        whole = (self.observation_size,) if others else first.shape
        if array.shape[-len(whole) :] != whole:
            raise argument_error("observations", f"an array whose shape ends with {whole}", flat)
        if not others:
            return dict.fromkeys(self.sensors, array)
        parts = np.split(array, [sensor.offset for sensor in others], axis=-1)
        return {
            name: part.reshape(array.shape[:-1] + sensor.shape)
            for (name, sensor), part in zip(self.sensors.items(), parts, strict=True)
        }

    def observe(
        self, source: World | Batch, actor: NameOrId | None = None, *, out: Observed = None
    ) -> Observed:
        """What an actor of a World senses, by default the first agent; or every agent of a Batch.

        For a Batch, arrays begin with the axes (worlds, agents). `out` is an earlier result, or
        arrays like it, to write into.
        """
        if isinstance(source, Batch) and actor is None:
            self._check_out(out, self._rows_in(source))
            return self._to_observation(self._agents.observe_batch(source._core), out)
        world = require(source, World, "the source of one actor's observation")
        if actor is None and not self.agents:
            raise InputError("the scenario has no player; name the actor that observes")
        chosen = self.agents[0] if actor is None else actor
        self._check_out(out, ())
        return self._to_observation(self._agents.observe_actor(world._core, chosen), out)

    def step(
        self,
        source: World | Batch,
        actions: ArrayLike | None = None,
        *,
        autoreset: Autoreset = "disabled",
        control: ArrayLike | None = None,
        out: Observed = None,
    ) -> Step:
        """Holds each agent's action for `ticks_per_step`, or until the episode is over.

        Agents outside `control`, a flag for each action, follow their script, policy or brain, and
        so do all without `actions`. A world whose episode is over stays as it is, unless
        `autoreset` is "next_step" or "same_step". `out` is as for `observe`.
        """
        rows = self._rows_in(source)
        self._check_out(out, rows)
        flags = None if control is None else to_mask(control, "control", rows)
        return self._with_observations(self._flat_step(source, actions, autoreset, flags), out)

    def suggest(self, source: World | Batch) -> NDArray[Any]:
        """A teacher: the action nearest to what each agent's bot would do in the next step.

        It changes nothing, and needs `teacher` in the scenario's own task. A script or a policy
        that would play the agent is asked in its place.
        """
        if isinstance(source, Batch):
            return self._to_actions(self._agents.suggest_batch(source._core))
        return self._to_actions(self._agents.suggest_world(require(source, World, "source")._core))

    def reset(
        self,
        source: World | Batch,
        seed: int | Sequence[int] | None = None,
        *,
        level: ArrayLike | None = None,
        mask: ArrayLike | None = None,
    ) -> None:
        """As `World.reset` or `Batch.reset`, but with this task's `levels` and `randomize`."""
        if isinstance(source, Batch):
            source._reset(self._core, mask, seed, level)
        elif mask is not None:
            raise InputError("a mask is for a Batch")
        else:
            folded = None if seed is None else fold_seed(seed)
            require(source, World, "source")._core.reset(self._core, folded, level)

    def transitions(self, replay: Replay) -> Transitions:
        """Simulates a replay of this scenario again, step by step.

        Each action is the one that comes nearest to what the player did, be it an agent, a person
        or a brain.
        """
        results = self._agents.transitions(require(replay, Replay, "replay")._core)
        observations, rewards, terms, terminated, truncated, _, after, actions = results
        return Transitions(
            self._to_observation(observations),
            self._to_actions(actions),
            rewards,
            self._to_observation(after),
            terminated,
            truncated,
            self._terms_by_name(terms),
        )

    def _to_actions(self, numbers: NDArray[Any]) -> NDArray[Any]:
        if self.action_kind == "continuous":
            return numbers
        return (numbers[..., 0] if self.action_kind == "discrete" else numbers).astype(np.int64)

    def _rows_in(self, source: World | Batch) -> tuple[int, ...]:
        agents = len(self.agents)
        return (source.worlds, agents) if isinstance(source, Batch) else (agents,)

    def _check_out(self, out: Observed, rows: tuple[int, ...]) -> None:
        def fits(array: object, shape: tuple[int, ...], dtype: object) -> bool:
            is_writable = isinstance(array, np.ndarray) and array.flags.writeable
            return is_writable and (array.shape, array.dtype) == (rows + shape, dtype)  # type: ignore[attr-defined]

        if out is None:
            return
        first, *others = self.sensors.values()
        if not self.flatten:
            is_right = isinstance(out, Mapping) and all(
                fits(out.get(name), each.shape, each.dtype) for name, each in self.sensors.items()
            )
        elif self._has_camera and not others:
            is_right = fits(out, first.shape, first.dtype)
        else:
            is_right = fits(out, (self.observation_size,), np.float32)
        if not is_right:
            raise argument_error("out", "writable arrays like those that it would return", out)

    def _flat_step(
        self,
        source: World | Batch,
        actions: ArrayLike | None,
        autoreset: Autoreset,
        control: NDArray[np.bool_] | None,
    ) -> Step:
        mode = autoreset_number(autoreset)
        if isinstance(source, Batch):
            results = self._agents.step_batch(source._core, actions, mode, 0, None, control)
        else:
            world = require(source, World, "source")
            results = self._agents.step_world(world._core, actions, mode, control)
        observations, rewards, terms, terminated, truncated, info, final, restarted = results
        if final is not None:
            final.view(np.uint8)[~restarted] = 0
        return Step(
            observations,
            rewards,
            terminated,
            truncated,
            self._terms_by_name(terms),
            restarted,
            final,
            info,
        )

    def _with_observations(self, step: Step, out: Observed = None) -> Step:
        step.observations = self._to_observation(step.observations, out)
        if step.final_observations is not None:
            step.final_observations = self._to_observation(step.final_observations)
        return step

    def _to_observation(self, flat: Observations, out: Observed = None) -> Observed:
        """Each array is contiguous, unless it is one of `out`."""
        views = self._views_of(flat)
        if out is None and self.flatten:
            return np.ascontiguousarray(views)
        if out is None:
            return {name: np.ascontiguousarray(view) for name, view in views.items()}
        for name, view in ((None, views),) if self.flatten else views.items():
            np.copyto(out if name is None else out[name], view)
        return out

    def _views_of(self, flat: Observations) -> Observed:
        """From the library's form, in which a camera's bytes lie four to a float."""
        if self.flatten and not self._has_camera:
            return flat
        views = self._agents.split(flat)
        if not self.flatten:
            return views
        if len(views) == 1:
            return views.popitem()[1]
        rows = [
            views[name].reshape(*flat.shape[:-1], math.prod(sensor.shape))
            for name, sensor in self.sensors.items()
        ]
        return np.concatenate(rows, axis=-1, dtype=np.float32)

    def _terms_by_name(self, terms: Floats) -> dict[str, Floats]:
        return {name: terms[..., index] for index, name in enumerate(self.reward_terms)}

    def _own_keys(self) -> dict[str, Any]:
        """The scenario's `task`, with the changes."""
        return {**(self.scenario.to_dict().get("task") or {}), **self._changes}

    def _keywords(self) -> dict[str, Any]:
        return {"agents": self.agents or None, "flatten": self.flatten, **self._changes}

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self.scenario, self._keywords())

    def __repr__(self) -> str:
        return f"<Task of {self.scenario.name!r}: {self.action_kind}, {', '.join(self.sensors)}>"


def autoreset_number(mode: object) -> int:
    """The C API's number for one of the Autoreset words."""
    if not isinstance(mode, str) or mode not in _AUTORESET_NUMBERS:
        raise argument_error("autoreset", f"one of {', '.join(_AUTORESET_NUMBERS)}", mode)
    return _AUTORESET_NUMBERS[mode]


def _rebuild(scenario: Scenario, keywords: Mapping[str, Any]) -> Task:
    return Task(scenario, **keywords)


def _checked_agents(agents: object, players: tuple[str, ...]) -> tuple[str, ...]:
    names = tuple(agents) if isinstance(agents, Sequence) and not isinstance(agents, str) else ()
    if not names or any(name not in players for name in names) or len(set(names)) < len(names):
        raise argument_error(
            "agents", f"a list of different players, of {', '.join(players)}", agents
        )
    return names
