"""This build against release 0.1 on the same scenarios. Each runs in a process of its own.

python bench/versus_release.py build/release-0.1
"""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

import batches
import crowd
from rates import Contest, Work, contest, on_one_core

import fpssim

CROWD = 10_000


def crowd_ticks() -> Work:
    batch = fpssim.Batch(crowd.make_scenario(CROWD), 1, threads=1, events=False)

    def work() -> int:
        batch.reset(seeds=0)
        batch.step(ticks=crowd.RUN // 2)
        return crowd.RUN // 2

    return work


def serve() -> None:
    """Reads a scenario, or null for the crowd. Then each line asks for one piece of work."""
    definition = json.loads(input())
    work = batches.task_steps(fpssim.Scenario(definition)) if definition else crowd_ticks()
    for _ in sys.stdin:
        print(work(), flush=True)


def start(release: Path | None, code: str) -> "subprocess.Popen[str]":
    """A Python that imports that release, or else this build."""
    paths = [Path(__file__).parent, *([release, sysconfig.get_path("purelib")] if release else [])]
    # Without `site`, the editable install cannot hide the release.
    return subprocess.Popen(
        [sys.executable, *(["-S"] if release else []), "-c", code],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths))},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


@contextlib.contextmanager
def served(release: Path | None, definition: str) -> Iterator[Work]:
    with start(release, "import versus_release; versus_release.serve()") as server:
        print(definition, file=server.stdin, flush=True)

        def work() -> int:
            print(file=server.stdin, flush=True)
            assert server.stdout is not None
            return int(server.stdout.readline())

        yield work


def measure(release: Path, rounds: int) -> dict[str, Contest]:
    """TeamDeathmatch is the release's own, since its level has changed since."""
    load = "fpssim.Scenario.load('team_deathmatch_v0').to_dict()"
    teams, _ = start(release, f"import fpssim, json; print(json.dumps({load}))").communicate()
    results = {}
    for key, definition in (("self_play", teams.strip()), ("crowd", "null")):
        with on_one_core(), served(None, definition) as own, served(release, definition) as old:
            results[key] = contest(own, old, rounds if key == "self_play" else min(rounds, 3))
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("release", type=Path, help="the folder that it is installed in")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    for name, result in measure(options.release, options.rounds).items():
        print("{:10} now {:8,.0f}/s   then {:8,.0f}/s   ratio {:.2f}".format(name, *result))
