"""Recordings across a fork, and worlds whose recordings fail."""

import contextlib
import json
import os
import resource

import numpy as np
import pytest

from fpssim import Batch, Replay, ReplayError, Scenario, Task, World
from support import fight_definition, run_python

ENDLESS = fight_definition() | {"rules": {"mode": "sandbox"}}

FORKING = """
import json, os, sys
import fpssim
scenario = fpssim.Scenario(json.loads(sys.argv[1]))
world, batch = fpssim.World(scenario), fpssim.Batch(scenario, 2, threads=1)
start = world.snapshot()
world.record("world.fpsr"), batch.record(1, "batch.fpsr")
world.step(ticks=300), batch.step(ticks=300)
if not os.fork():
    assert not world.recording
    exec(sys.argv[2])
    sys.exit()
assert os.wait()[1] == 0
world.step(ticks=300), batch.step(ticks=300)
world.stop_recording(), batch.close()
"""

OUTLIVED = """
import os
import fpssim
world = fpssim.World(fpssim.Scenario.load("basic_v0"))
world.record("a.fpsr")
reader, writer = os.pipe()
if not os.fork():
    os.close(writer), os.read(reader, 1), os._exit(0)
world.stop_recording()
world.record("a.fpsr")
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def endless():
    return Scenario(ENDLESS)


def run_forking(*arguments):
    result = run_python("-W", "ignore", "-c", *arguments, env={"OPENBLAS_NUM_THREADS": "1"})
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    "in_the_child",
    [
        "pass",
        "world.step(ticks=600), batch.step(ticks=600), world.stop_recording(), batch.close()",
        "world.restore(start), batch.reset()",
        "world.record('own.fpsr'), world.step(), world.stop_recording(); "
        "assert fpssim.Replay.load('own.fpsr').verify().ok",
    ],
    ids=["exits", "plays", "rewinds", "records"],
)
def test_a_forked_child_leaves_its_parents_recordings_alone(in_the_child):
    run_forking(FORKING, json.dumps(ENDLESS), in_the_child)
    for replay in map(Replay.load, ["world.fpsr", "batch.fpsr"]):
        assert (replay.ticks, replay.cut_short, replay.verify().ok) == (600, False, True)


def test_a_child_that_lives_on_does_not_keep_the_file_busy():
    run_forking(OUTLIVED)


@contextlib.contextmanager
def full_disk(match="the recording has stopped"):
    """No file can grow, and so a recording must fail."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        with pytest.raises(ReplayError, match=match):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def twins(scenario, threads):
    """The first records two of its worlds, and is one tick short of writing them."""
    batches = [Batch(scenario, 40, threads=threads) for _ in range(2)]
    for index in (0, 17):
        batches[0].record(index, f"{index}.fpsr")
    for batch in batches:
        batch.step(ticks=255)
    return batches


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    "change",
    [
        lambda batch: batch.step(ticks=9),
        lambda batch: Task(batch.scenario).step(batch),
        lambda batch: batch.reset(),
        lambda batch: batch.restore(World(batch.scenario).snapshot()),
    ],
    ids=["step", "task", "reset", "restore"],
)
def test_a_failed_recording_changes_no_world_of_a_batch(endless, change, threads):
    recorded, plain = twins(endless, threads)
    with full_disk("2 recordings failed; the first: 0.fpsr"):
        change(recorded)
    change(plain)
    for _ in range(2):
        assert recorded.hashes().tolist() == plain.hashes().tolist()
        assert np.array_equal(recorded.events, plain.events)
        recorded.step(), plain.step()


def test_closing_finishes_the_recordings_that_it_can(endless):
    batch = Batch(endless, 2)
    reader, writer = os.pipe()
    batch.record(0, f"/dev/fd/{writer}", track=False)
    batch.record(1, "good.fpsr")
    os.close(reader), os.close(writer)
    batch.step(ticks=5)
    with pytest.raises(ReplayError):
        batch.close()
    assert not Replay.load("good.fpsr").cut_short


def test_a_failed_recording_loses_none_of_a_worlds_events(endless):
    world = World(endless)
    world.record("a.fpsr")
    with full_disk():
        world.step(ticks=1000)
    events = world.step(ticks=10)
    assert (world.tick, world.recording) == (266, False)
    assert events == World(endless).step(ticks=266) != []


@pytest.mark.parametrize("go_back", [World.reset, lambda world: world.restore(world.snapshot())])
def test_events_that_were_held_up_do_not_outlive_their_game(endless, go_back):
    world = World(endless)
    world.record("a.fpsr")
    with full_disk():
        world.step(ticks=1000)
    go_back(world)
    assert world.step(ticks=0) == []


def test_a_failed_recording_cuts_no_task_step_short(endless):
    task, world = Task(endless, ticks_per_step=100), World(endless)
    world.record("a.fpsr")
    task.step(world), task.step(world)
    with full_disk():
        task.step(world)
    assert world.tick == 300
