"""The camera against ViZDoom's: colour, depth and class at 160 by 120, four ticks a step.

python bench/cameras.py
"""

import argparse
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import batches
import numpy as np
import vizdoom
from rates import Contest, Work, contest, on_one_core
from versus_vizdoom import doom_button_steps, running

import fpssim

OPENARENA = Path("/usr/share/games/openarena/baseoa/pak6-patch088.pk3")
LEVELS = Path(os.environ.get("FPSSIM_LEVELS", "levels"))
STEPS = 50
LANES = 8


def processor_time() -> float:
    """Seconds used by this process and its children, of which ViZDoom's engine is one."""
    children = [
        child
        for path in Path("/proc/self/task").glob("*/children")
        for child in path.read_text("ascii").split()
    ]
    threads = [path for child in children for path in Path("/proc", child).glob("task/*/schedstat")]
    nanoseconds = sum(int(path.read_text("ascii").split()[0]) for path in threads)
    return time.process_time() + nanoseconds / 1e9


def doom(name: str) -> Any:
    game = vizdoom.DoomGame()
    game.load_config(os.path.join(vizdoom.scenarios_path, f"{name}.cfg"))
    game.set_screen_format(vizdoom.ScreenFormat.RGB24)
    game.set_depth_buffer_enabled(True)
    game.set_labels_buffer_enabled(True)
    return running(game)


def agent_steps(
    scenario: fpssim.Scenario, agents: int, worlds: int, width: int = 160, height: int = 120
) -> Work:
    """The first players take random actions, and the rest are bots."""
    camera = {"kind": "camera", "width": width, "height": height}
    sensors = {"view": camera | {"channels": ["color", "depth", "class"]}}
    task = fpssim.Task(scenario, agents=scenario.player_names[:agents], sensors=sensors)
    batch = fpssim.Batch(scenario, worlds, threads=1, events=False)
    draw = np.random.default_rng(0)
    shape = (max(STEPS * LANES // worlds // agents, 1), worlds, agents)

    def work() -> int:
        for actions in batches.random_actions(task, draw, shape):
            task.step(batch, actions, autoreset="same_step")
        return shape[0] * worlds * agents

    return work


def self_play() -> Iterator[tuple[str, Work]]:
    """On those of the two levels that are at hand."""
    zdm2 = LEVELS / "gltf/zdm2.glb"
    for key, path, keys in (("zdm2", zdm2, {}), ("openarena", OPENARENA, {"map": "aggressor"})):
        if path.exists():
            scenario = batches.deathmatch_on({"file": str(path), **keys})
            yield f"camera_{key}", agent_steps(scenario, scenario.players, 1)


def image_against_rays(level: Path, rounds: int) -> Contest:
    """The `image` sensor against a `rays` sensor of the same size, which casts each ray."""
    scenario = batches.deathmatch_on({"file": str(level)})
    batch = fpssim.Batch(scenario, LANES, threads=1, events=False)

    def views(**sensor: Any) -> Work:
        task = fpssim.Task(scenario, sensors={"view": sensor}, flatten=True)
        return lambda: len(task.observe(batch)) * scenario.players

    image = views(kind="image", width=160, height=120)
    rays = views(kind="rays", columns=160, rows=120, vertical_fov=74)
    with on_one_core():
        return contest(image, rays, rounds, clock=time.process_time)


def measure(rounds: int) -> dict[str, Contest]:
    def against(own: Work, peer: Work) -> Contest:
        return contest(own, peer, rounds, clock=processor_time)

    center, teams = map(fpssim.Scenario.load, ("defend_the_center_v0", "team_deathmatch_v0"))
    with on_one_core():
        with doom("defend_the_center") as game:
            results = {
                "camera": against(agent_steps(center, 1, LANES), doom_button_steps(game, STEPS))
            }
        with doom("deathmatch") as game:
            results["camera_bots"] = against(
                agent_steps(teams, 1, LANES), doom_button_steps(game, STEPS)
            )
            results |= {
                key: against(work, doom_button_steps(game, STEPS)) for key, work in self_play()
            }
        usual = agent_steps(center, 1, LANES)
        results["camera_pixels"] = against(agent_steps(center, 1, LANES, 506, 380), usual)
        results["camera_lanes"] = against(agent_steps(center, 1, 10 * LANES), usual)
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=9)
    for name, result in measure(parser.parse_args().rounds).items():
        print("{:17} fpssim {:8,.0f}/s   peer {:7,.0f}/s   ratio {:.2f}".format(name, *result))
