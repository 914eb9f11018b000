"""The same scenario, seed and inputs give the same bits, by whichever way they are played."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import fpssim
from fpssim import Input, Replay, Snapshot, World
from support import ROOT, actor, busy_input, hashes_of, level_file, of_kind, run_cli


def test_the_c_example_prints_the_hash_that_python_gets(arena):
    program = Path(os.environ.get("FPSSIM_BUILD_DIR", ROOT / "build/venv")) / "examples/minimal"
    if not program.exists() and "FPSSIM_BUILD_DIR" not in os.environ:
        pytest.skip("examples/minimal is not built; scripts/test builds it")
    world = World(arena)
    for tick in range(300):
        world.step(Input(forward=1, turn_left=0.5, fire=tick % 20 == 0))
    assert subprocess.check_output(program, text=True) == f"{world.hash():016x}\n"


@pytest.mark.parametrize("target", fpssim.simd_targets()[:-1])
def test_simd_kernels_agree_with_scalar_ones(target, monkeypatch):
    def play(kernels):
        monkeypatch.setenv("FPSSIM_SIMD", kernels)
        scenario = fpssim.Scenario.load("arena")
        return hashes_of(World(scenario), 1000), hashes_of(World(scenario), 1000, busy_input)

    assert play(target) == play("scalar")


def test_the_simd_setting_is_read(monkeypatch):
    monkeypatch.setenv("FPSSIM_SIMD", "abacus")
    with pytest.raises(fpssim.Error, match="abacus"):
        fpssim.Scenario.load("arena")


@pytest.mark.parametrize("input_at", [lambda tick: None, busy_input], ids=["bot", "buttons"])
def test_restoring_into_a_fresh_world_at_every_tick_changes_nothing(fight, input_at):
    steady = World(fight, seed=3)
    saved = steady.snapshot()
    happened = []
    for tick in range(900):
        fresh = World(fight, seed=1000 + tick)
        fresh.restore(Snapshot.from_bytes(saved.to_bytes()) if tick % 2 else saved)
        events = steady.step(input_at(tick))
        assert fresh.step(input_at(tick)) == events
        assert fresh.hash() == steady.hash()
        saved = fresh.snapshot()
        happened += events
    assert {"shot", "damage", "state"} <= {event.kind for event in happened}


def test_reading_a_world_changes_nothing(fight):
    def read_everything(tick):
        world.raycast((0, 9, 1), (1, -1, 0))
        world.find_route((-9, 0, 0), (9, tick % 9, 0))
        world.hud("hero")
        world.snapshot()

    world = World(fight)
    assert hashes_of(world, 300, read_everything) == hashes_of(World(fight), 300)


def test_a_bot_fights_eight_hunters_in_the_dungeon_and_the_replay_stands_alone(tmp_path):
    source, elsewhere = tmp_path / "source", tmp_path / "elsewhere"
    source.mkdir()
    elsewhere.mkdir()
    shutil.copy(level_file("obj/dungeon.obj"), source)
    hero = actor("hero", position=(42.9, 1.1, 10), brain="bot", weapon={"damage": 0.2})
    hunters = actor("hunter", "hunter", "random", count=8)
    scenario = {"level": {"file": "dungeon.obj"}, "actors": [hero, hunters]}
    (source / "dungeon.json").write_text(json.dumps(scenario))

    played = run_cli(
        "run", "dungeon.json", "--record", elsewhere / "run.fpsr", "--json", cwd=source
    )
    outcome = json.loads(played.stdout)
    assert outcome["status"] in ("won", "lost")

    shutil.rmtree(source)
    verified = run_cli("verify", "run.fpsr", cwd=elsewhere)
    assert verified.returncode == 0
    assert outcome["hash"] in verified.stdout

    replay = Replay.load(elsewhere / "run.fpsr")
    shooters = {event.actor.split(".")[0] for event in of_kind(replay.events, "shot")}
    assert shooters == {"hero", "hunter"}
    places = replay.track["position"][:, 1:9]
    assert np.linalg.norm(places - places[0], axis=-1).max() > 3


def test_the_bundled_policy_plays_from_c_with_the_same_hash_on_every_kernel():
    program = Path(os.environ.get("FPSSIM_BUILD_DIR", ROOT / "build/venv")) / "examples/policy"
    if not program.exists() and "FPSSIM_BUILD_DIR" not in os.environ:
        pytest.skip("examples/policy is not built; scripts/test builds it")
    scenario = fpssim.Scenario.load("capture_the_flag_v0")
    world = World(scenario.replace({"actors.red.policy": "flag_runner"}))
    world.step(ticks=120 * 60)
    for kernels in fpssim.simd_targets():
        printed = subprocess.check_output(program, text=True, env={"FPSSIM_SIMD": kernels})
        assert printed.endswith(f"hash {world.hash():016x}\n")
