import os
import subprocess
from pathlib import Path

import pytest

import fpssim
from support import ROOT


@pytest.fixture(scope="session")
def build():
    return Path(os.environ.get("FPSSIM_BUILD_DIR", ROOT / "build/venv"))


@pytest.fixture(scope="session")
def pictures():
    """Where screenshots are left, for a person to look at."""
    folder = ROOT / "build/screenshots"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "960x540x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture(scope="session")
def run():
    """Runs a program that must succeed, and returns what it printed."""

    def run_it(*command, cwd=None, **variables):
        environment = os.environ | {key: str(value) for key, value in variables.items()}
        result = subprocess.run(
            list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run_it


@pytest.fixture(scope="session")
def minimal_hash():
    """Of the game that examples/minimal.c plays."""
    world = fpssim.World(fpssim.Scenario.load("arena"))
    for tick in range(300):
        world.step(fpssim.Input(forward=1, turn_left=0.5, fire=tick % 20 == 0))
    return f"{world.hash():016x}"
