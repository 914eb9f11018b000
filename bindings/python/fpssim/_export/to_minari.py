"""A Minari dataset, with an episode for each player of each game."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import minari
import numpy as np
from minari.data_collector import EpisodeBuffer
from minari.dataset.minari_storage import MinariStorage

from fpssim._core import VERSION
from fpssim._export.episodes import RecordedGame
from fpssim.envs import _spaces
from fpssim.errors import InputError


def write_minari(games: Iterable[RecordedGame], folder: Path) -> int:
    """The folder's name is the dataset's id. Returns the number of steps."""
    if not re.fullmatch(r"[-\w]+-v\d+", folder.name):
        raise InputError(f"Minari needs a name with a version, such as flags-v0, not {folder.name}")
    storage = None
    for game in games:
        if storage is None:
            storage = _new_storage(folder, game)
        lengths = enumerate(map(game.length_for, range(len(game.task.agents))))
        storage.update_episodes([_episode(game, *each) for each in lengths if each[1] > 0])
    return 0 if storage is None else int(storage.total_steps)


def _new_storage(folder: Path, game: RecordedGame) -> Any:
    observations, actions = _spaces.observation_space(game.task), _spaces.action_space(game.task)
    # Pictures are kept exactly.
    storage = MinariStorage.new(
        folder / "data", observations, actions, data_format="hdf5", jpeg_encoding=False
    )
    description = f"{game.task.scenario.name}, exported by fpssim {VERSION}"
    storage.update_metadata(
        {
            "dataset_id": folder.name,
            "minari_version": minari.__version__,
            "description": description,
        }
    )
    return storage


def _episode(game: RecordedGame, agent: int, length: int) -> Any:
    steps, rows = game.steps, np.s_[:length, agent]
    return EpisodeBuffer(
        seed=game.seed,
        options={"level": game.level},
        observations={
            name: np.concatenate([seen[:1, agent], steps.next_observations[name][rows]])
            for name, seen in steps.observations.items()
        },
        actions=steps.actions[rows],
        rewards=steps.rewards[rows],
        terminations=steps.terminated[rows],
        truncations=steps.truncated[rows],
        infos={},
    )
