"""Watching and cancelling a compile."""

import os
import signal
import threading

import pytest

import fpssim
from support import box, definition

LEDGE = definition(boxes=[box((2, 2, 0), (8, 8, 1))])


class StopError(Exception):
    pass


def test_progress_rises_through_the_stages_of_a_bake():
    calls = []
    fpssim.Scenario(LEDGE, progress=lambda *call: calls.append(call))
    stages, fractions = zip(*calls, strict=True)
    assert stages.index("navmesh") < stages.index("links")
    assert list(fractions) == sorted(fractions)
    assert 0 <= fractions[0] < 0.5 < fractions[-1] <= 1


@pytest.mark.parametrize("stage", ["navmesh", "links"])
def test_an_exception_cancels_a_bake_at_once(stage):
    seen = []

    def watch(name, _):
        seen.append(name)
        if name == stage:
            raise StopError

    with pytest.raises(StopError):
        fpssim.Scenario(LEDGE, progress=watch)
    assert seen.index(stage) == len(seen) - 1


def stages_of(level, folder):
    stages = []
    scenario = {"level": level, "actors": []}
    fpssim.Scenario(scenario, folder=folder, progress=lambda stage, _: stages.append(stage))
    return stages


def test_a_long_import_reports_as_it_goes(tmp_path):
    """It reports once for every 50,000 lines, triangles or cells."""
    (tmp_path / "a.obj").write_text("v 0 0 0\nv 1 0 0\n" + "v 0 0 1\n" * 500_000 + "f 1 2 3\n")
    assert stages_of({"file": "a.obj", "navmesh": False}, tmp_path).count("level") >= 10


def test_a_large_bake_reports_more_often_than_a_small_one():
    small, large = (
        stages_of({"boxes": [box((0, 0, -1), (side, side, 0))]}, None).count("navmesh")
        for side in (5, 100)
    )
    assert large >= small + 5


def test_a_progress_function_is_not_called_for_its_own_work():
    depths, depth = [], 0

    def watch(*_):
        nonlocal depth
        depths.append(depth)
        depth += 1
        fpssim.Scenario.load("basic_v0")
        depth -= 1

    fpssim.Scenario(LEDGE, progress=watch)
    assert set(depths) == {0}


def test_a_signal_ends_the_wait_for_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "a.json")
    stopped, main = threading.Event(), threading.get_ident()

    def stop(*_):
        if not stopped.is_set():
            stopped.set()
            raise StopError

    def keep_signalling():
        with open(pipe, "wb"):
            while not stopped.wait(0.01):
                signal.pthread_kill(main, signal.SIGUSR1)

    before = signal.signal(signal.SIGUSR1, stop)
    (writer := threading.Thread(target=keep_signalling)).start()
    with pytest.raises(StopError):
        fpssim.Scenario.load(pipe)
    writer.join()
    signal.signal(signal.SIGUSR1, before)
