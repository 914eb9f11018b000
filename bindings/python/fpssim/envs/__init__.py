"""Environments for reinforcement learning. Each module needs the library that it is named for."""

from typing import TYPE_CHECKING, Any

from fpssim.envs._base import ScenarioSource

if TYPE_CHECKING:
    from fpssim.envs.pettingzoo_env import ParallelEnv
    from fpssim.envs.sb3_env import VecEnv


def parallel_env(scenario: ScenarioSource, **keywords: Any) -> "ParallelEnv":
    """A PettingZoo ParallelEnv. It needs the extra `pettingzoo`."""
    from fpssim.envs.pettingzoo_env import ParallelEnv

    return ParallelEnv(scenario, **keywords)


def sb3_vec_env(scenario: ScenarioSource, num_envs: int = 1, **keywords: Any) -> "VecEnv":
    """A Stable-Baselines3 VecEnv. It needs the extra `sb3`."""
    from fpssim.envs.sb3_env import VecEnv

    return VecEnv(scenario, num_envs, **keywords)
