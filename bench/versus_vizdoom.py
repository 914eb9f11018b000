"""DefendTheCenter against ViZDoom's defend_the_center: from Python, on one core, one tick a step.

python bench/versus_vizdoom.py
"""

import argparse
import contextlib
import os
import tempfile
from collections.abc import Iterator
from typing import Any

import gymnasium
import numpy as np
import vizdoom
from rates import Contest, Work, contest, on_one_core

import fpssim

TASK = "fpssim/DefendTheCenter-v0"
LANES = 512
STEPS = 200
ACTIONS = np.random.default_rng(0).integers(4, size=(STEPS, LANES))
NOT_DRAWN = (
    "hud", "minimal_hud", "weapon", "crosshair", "decals", "particles", "effects_sprites",
    "messages", "corpses", "screen_flashes",
)  # fmt: skip


@contextlib.contextmanager
def doom() -> Iterator[Any]:
    """With object information. Its picture cannot be turned off, so it is the plainest one."""
    game = vizdoom.DoomGame()
    game.load_config(os.path.join(vizdoom.scenarios_path, "defend_the_center.cfg"))
    game.set_window_visible(False)
    game.set_sound_enabled(False)
    game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
    game.set_screen_format(vizdoom.ScreenFormat.DOOM_256_COLORS8)
    for part in NOT_DRAWN:
        getattr(game, f"set_render_{part}")(False)
    game.set_objects_info_enabled(True)
    game.set_seed(0)
    home = os.getcwd()
    # It leaves files in the current folder.
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            game.init()
            yield game
        finally:
            game.close()
            os.chdir(home)


def doom_steps(game: Any) -> Work:
    buttons = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
    actions = [buttons[choice] for choice in ACTIONS[:, 0]]

    def work() -> int:
        for action in actions:
            game.make_action(action, 1)
            if game.is_episode_finished():
                game.new_episode()
            assert game.get_state().objects
        return STEPS

    return work


def doom_saves(game: Any) -> Work:
    def work() -> int:
        if game.is_episode_finished():
            game.new_episode()
        game.save("saved.png")
        game.load("saved.png")
        # This fails unless it really saved.
        os.remove("saved.png")
        return 1

    return work


def vector_steps() -> Work:
    envs = gymnasium.make_vec(TASK, LANES, threads=1, ticks_per_step=1)
    envs.reset(seed=0)

    def work() -> int:
        for actions in ACTIONS:
            envs.step(actions)
        return STEPS * LANES

    return work


def single_steps() -> Work:
    env = gymnasium.make(TASK, ticks_per_step=1)
    env.reset(seed=0)
    actions = ACTIONS[:, 0].tolist()

    def work() -> int:
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return STEPS

    return work


def snapshots() -> Work:
    world = fpssim.World(fpssim.Scenario.load("defend_the_center_v0"))

    def work() -> int:
        for _ in range(STEPS):
            world.restore(world.snapshot())
        return STEPS

    return work


def measure(rounds: int) -> dict[str, Contest]:
    with on_one_core(), doom() as game:
        return {
            "vector": contest(vector_steps(), doom_steps(game), rounds),
            "single": contest(single_steps(), doom_steps(game), rounds),
            "snapshot": contest(snapshots(), doom_saves(game), rounds),
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=9)
    for name, result in measure(parser.parse_args().rounds).items():
        print("{:9} fpssim {:10,.0f}/s   ViZDoom {:7,.0f}/s   ratio {:.1f}".format(name, *result))
