"""DefendTheCenter against EnvPool's ViZDoom: four ticks a step, each side on all cores.

python bench/versus_envpool.py
"""

import argparse
import os
from pathlib import Path
from typing import Any

import envpool
from rates import Contest, contest
from versus_vizdoom import in_spare_folder, random_steps, vector_steps

PEER = "DefendTheCenter-v1"
CORES = len(os.sched_getaffinity(0))
CAMERA = {"view": {"kind": "camera", "width": 160, "height": 120}}


def peer() -> Any:
    """It has no way to stop drawing. It draws in colour at 160 by 120, with nothing to resize."""
    settings = Path(envpool.make_spec(PEER).config.cfg_path).read_text("ascii")
    Path("small.cfg").write_text(settings.replace("RES_320X240", "RES_160X120"), "ascii")
    # Its engines would race to make this.
    os.mkdir("_vizdoom")
    envs = envpool.make_gymnasium(
        PEER,
        num_envs=4 * CORES,
        cfg_path=os.path.abspath("small.cfg"),
        img_width=160,
        img_height=120,
        stack_num=1,
        use_combined_action=True,
    )
    envs.reset()
    return envs


def measure(rounds: int) -> dict[str, Contest]:
    with in_spare_folder():
        theirs = random_steps(peer(), 4 * CORES)
        results = {
            "envpool_camera": contest(
                vector_steps(8 * CORES, CORES, sensors=CAMERA), theirs, rounds
            ),
            "envpool": contest(vector_steps(256 * CORES, CORES), theirs, rounds),
        }
        # Its engines write to the folder as they stop.
        del theirs
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=9)
    for name, result in measure(parser.parse_args().rounds).items():
        print("{:15} fpssim {:9,.0f}/s   EnvPool {:7,.0f}/s   ratio {:.1f}".format(name, *result))
