"""Tasks with no camera against ViZDoom's scenarios: from Python, on one core.

python bench/versus_vizdoom.py
"""

import argparse
import contextlib
import os
import tempfile
from collections.abc import Iterator
from typing import Any

import batches
import gymnasium
import numpy as np
import vizdoom
from rates import Contest, Work, contest, on_one_core

import fpssim

TASK = "fpssim/DefendTheCenter-v0"
LANES = 512
STEPS = 200
ACTIONS = np.random.default_rng(0).integers(4, size=(STEPS, LANES))
IMAGE = {"view": {"kind": "image", "width": 160, "height": 120}}
NOT_DRAWN = (
    "hud", "minimal_hud", "weapon", "crosshair", "decals", "particles", "effects_sprites",
    "messages", "corpses", "screen_flashes",
)  # fmt: skip


def doom(name: str = "defend_the_center", depth_and_labels: bool = False) -> Any:
    """With object information. Its picture cannot be turned off, so it is the plainest one."""
    game = vizdoom.DoomGame()
    game.load_config(os.path.join(vizdoom.scenarios_path, f"{name}.cfg"))
    game.set_screen_format(vizdoom.ScreenFormat.DOOM_256_COLORS8)
    for part in NOT_DRAWN:
        getattr(game, f"set_render_{part}")(False)
    game.set_objects_info_enabled(True)
    game.set_depth_buffer_enabled(depth_and_labels)
    game.set_labels_buffer_enabled(depth_and_labels)
    return running(game)


@contextlib.contextmanager
def in_spare_folder() -> Iterator[None]:
    """ViZDoom leaves files in the current one."""
    home = os.getcwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            yield
        finally:
            os.chdir(home)


@contextlib.contextmanager
def running(game: Any) -> Iterator[Any]:
    """At 160 by 120, with no window and no sound."""
    game.set_window_visible(False)
    game.set_sound_enabled(False)
    game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
    game.set_seed(0)
    with in_spare_folder(), contextlib.closing(game):
        game.init()
        yield game


def doom_steps(game: Any, ticks: int) -> Work:
    buttons = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
    actions = [buttons[choice] for choice in ACTIONS[:, 0]]

    def work() -> int:
        for action in actions:
            game.make_action(action, ticks)
            if game.is_episode_finished():
                game.new_episode()
            assert game.get_state().objects
        return STEPS

    return work


def doom_button_steps(game: Any, steps: int = STEPS) -> Work:
    """Four ticks each, with every button pressed at random."""
    draw, buttons = np.random.default_rng(0), game.get_available_buttons_size()
    has_labels = game.is_labels_buffer_enabled()

    def work() -> int:
        for action in draw.integers(2, size=(steps, buttons)).tolist():
            game.make_action(action, 4)
            if game.is_episode_finished():
                game.new_episode()
            assert (game.get_state().labels_buffer is not None) == has_labels
        return steps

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


def random_steps(envs: Any, lanes: int) -> Work:
    steps = ACTIONS.take(range(lanes), axis=1, mode="wrap")

    def work() -> int:
        for actions in steps:
            envs.step(actions)
        return STEPS * lanes

    return work


def vector_steps(lanes: int, threads: int = 1, **task: Any) -> Work:
    envs = gymnasium.make_vec(TASK, lanes, threads=threads, **task)
    envs.reset(seed=0)
    return random_steps(envs, lanes)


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
    with on_one_core():
        with doom() as game:
            results = {
                "vector": contest(
                    vector_steps(LANES, ticks_per_step=1), doom_steps(game, 1), rounds
                ),
                "vector_4": contest(vector_steps(LANES), doom_steps(game, 4), rounds),
                "single": contest(single_steps(), doom_steps(game, 1), rounds),
                "snapshot": contest(snapshots(), doom_saves(game), rounds),
            }
        with doom("deathmatch") as game:
            bots = batches.task_steps(fpssim.Scenario.load("team_deathmatch_v0"), agents=1)
            results["bots"] = contest(bots, doom_button_steps(game), rounds)
        with doom(depth_and_labels=True) as game:
            results["image"] = contest(vector_steps(8, sensors=IMAGE), doom_steps(game, 4), rounds)
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=9)
    for name, result in measure(parser.parse_args().rounds).items():
        print("{:9} fpssim {:10,.0f}/s   ViZDoom {:7,.0f}/s   ratio {:.1f}".format(name, *result))
