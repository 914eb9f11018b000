"""What the environments share: their keywords, seeds and curriculum."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fpssim._checks import argument_error, require
from fpssim._core import ENDING_DTYPE
from fpssim._types import Floats, Observations, Path
from fpssim.batch import Batch
from fpssim.envs._frames import FrameStack
from fpssim.errors import InputError
from fpssim.pictures import Camera, Picture
from fpssim.scenario import Scenario, to_scenario
from fpssim.task import Observed, Task
from fpssim.world import World

ScenarioSource: TypeAlias = Scenario | Mapping[str, Any] | Path
# Takes a step's observations and reward terms, and gives a further term.
RewardFunction: TypeAlias = Callable[[Observed, Mapping[str, Any]], Any]

CUSTOM_TERM = "custom"
ENDING_KEYS = [name for name in ENDING_DTYPE.names or () if name != "ended"]


class Environment:
    """`agents` play the scenario's task: those named, those in a slice of the players, or all.

    Further keywords replace the task's own keys, and `changes` are as for `Scenario.replace`.
    """

    np_random: Any
    # What `np_random` was at the last reset. No generator is False.
    _last_np_random: object = False

    def __init__(
        self,
        scenario: ScenarioSource,
        agents: Sequence[str] | slice | None,
        *,
        flatten: bool = False,
        frame_stack: int = 1,
        observation_delay: int = 0,
        changes: Mapping[str, Any] | None = None,
        reward_function: RewardFunction | None = None,
        **task_keys: Any,
    ) -> None:
        # The keys go into the scenario itself, so that a replay holds the task that was played.
        wanted = {**(changes or {}), **{f"task.{key}": value for key, value in task_keys.items()}}
        scenario = to_scenario(scenario).replace(wanted) if wanted else to_scenario(scenario)
        if not scenario.player_names:
            raise InputError("the scenario has no player for an agent to be")
        if isinstance(agents, slice):
            agents = scenario.player_names[agents]
        self.task = Task(scenario, agents=agents, flatten=flatten)
        self._frames = FrameStack(self.task, frame_stack, observation_delay)
        self.frame_stack = self._frames.count
        self._reward_function = reward_function

    def vary(self, *, levels: object = None, randomize: Mapping[str, Any] | None = None) -> None:
        """Changes what is drawn from the next reset on, for a curriculum.

        `levels` replaces the task's. `randomize` changes the paths that it names, and a path with
        None is not drawn.
        """
        changes = {} if levels is None else {"levels": levels}
        if randomize is not None:
            if not isinstance(randomize, Mapping):
                raise argument_error("randomize", "a dict", randomize)
            paths = {**(self.task._own_keys().get("randomize") or {}), **randomize}
            # Keys that differ only in their capitals are one.
            changes["randomize"] = {str(path).lower(): drawn for path, drawn in paths.items()}
        self.task = self.task.replace(**changes)

    def _restart(self, source: World | Batch, seed: Any, level: Any, mask: Any = None) -> None:
        """Without a seed, each episode follows from the last, and the first from `np_random`."""
        if seed is None and self.np_random is not self._last_np_random:
            seed = int(np.random.default_rng(self.np_random).integers(1 << 63))
        self.task.reset(source, seed, level=level, mask=mask)
        self._last_np_random = self.np_random

    def _global_state_task(self) -> Task:
        """The same agents, with only the flat global state to observe."""
        return self.task.replace(sensors={"state": {"kind": "global"}}, flatten=True)

    def _term_names(self) -> tuple[str, ...]:
        return self.task.reward_terms + (() if self._reward_function is None else (CUSTOM_TERM,))


class RenderingEnvironment(Environment):
    """An environment that can render what `camera` shows of its first agent."""

    camera = Camera()

    def __init__(
        self,
        scenario: ScenarioSource,
        agents: Sequence[str] | slice | None,
        *,
        render_mode: str | None = None,
        camera: Camera | None = None,
        **keywords: Any,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise argument_error("render_mode", '"rgb_array" or None', render_mode)
        self.camera = self.camera if camera is None else require(camera, Camera, "camera")
        super().__init__(scenario, agents, **keywords)
        self.render_mode = render_mode
        fps = self.task.scenario.tick_rate / self.task.ticks_per_step
        self.metadata: dict[str, Any] = {**self.metadata, "render_fps": fps}

    def _picture(self, world: World) -> Picture:
        return self.camera.picture(world, self.task.agents[0])


class SingleWorldEnvironment(RenderingEnvironment):
    """An environment that plays in `world`."""

    def __init__(
        self, scenario: ScenarioSource, agents: Sequence[str] | slice | None, **keywords: Any
    ) -> None:
        super().__init__(scenario, agents, **keywords)
        self.world = World(self.task.scenario, secrets.randbits(63))

    def render(self) -> Picture | None:
        """What `camera` shows of the first agent."""
        return None if self.render_mode is None else self._picture(self.world)

    def close(self) -> None:
        """Finishes the world's recording, if it has one."""
        self.world.stop_recording()


def one_agent(name: str | None) -> Sequence[str] | slice:
    """That player, or else the first."""
    return slice(1) if name is None else [name]


def custom_reward(
    function: RewardFunction, observation: Observed, terms: dict[str, float]
) -> float:
    """Calls the function for one agent, and adds its result to `terms`."""
    terms[CUSTOM_TERM] = float(function(observation, terms))
    return terms[CUSTOM_TERM]


def custom_rewards(
    function: RewardFunction,
    task: Task,
    flat: Observations,
    final: Observations | None,
    restarted: NDArray[np.bool_],
    terms: dict[str, Floats],
) -> Floats:
    """Calls the function on what a batch saw before any reset, and adds its result to `terms`."""
    last = flat
    if final is not None and restarted.any():
        last = flat.copy()
        last[restarted] = final[restarted]
    custom: Floats = np.zeros(flat.shape[:-1]) + function(task._to_observation(last), terms)
    if final is None:
        custom[restarted] = 0
    terms[CUSTOM_TERM] = custom
    return custom


def ending_info(endings: Any, row: int) -> dict[str, Any]:
    """What Env adds to `info` at an episode's end, from arrays under the same keys."""
    # The seed stays NumPy's: Gymnasium would gather a plain int into an int64, which is too small.
    return {key: int(endings[key][row]) for key in ENDING_KEYS} | {"seed": endings["seed"][row]}


def read_options(options: Mapping[str, Any] | None, *known: str) -> list[Any]:
    """The value of each of a reset's options, or None. Unknown ones are for wrappers."""
    if options is not None and not isinstance(options, Mapping):
        raise argument_error("options", "a dict", options)
    return [(options or {}).get(name) for name in known]
