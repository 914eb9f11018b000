"""Stored files when writers are killed, disks fill and bytes flip."""

import json
from collections import Counter

import pytest

import fpssim
from fpssim import Replay, ReplayError, Scenario, Snapshot, World
from support import actor, definition, run_python

SMALL = definition(actor("hero"), script=[{"at": 0, "forward": 1, "turn_left": 3}])
SMALL["level"]["navmesh"] = False

KILL_RECORDERS = """
import json, os, random, signal, sys, time
import fpssim
world, draw = fpssim.World(fpssim.Scenario(json.loads(sys.argv[1]))), random.Random(0)
for number in range(200):
    ready, signal_ready = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.write(signal_ready, b".")
            world.record(f"{number}.fpsr")
            world.step(ticks=10**7)
        finally:
            os._exit(1)
    os.read(ready, 1)
    # So that most kills come after the start, however slow the disk is.
    while number % 4 and not os.path.exists(f"{number}.fpsr"):
        time.sleep(0.0002)
    time.sleep(0.03 * draw.random() ** 2)
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    os.close(ready), os.close(signal_ready)
"""

# A limit on the size of files fails a write just as a full disk does.
ON_A_SMALL_DISK = """
import json, resource, sys
import fpssim
scenario = fpssim.Scenario(json.loads(sys.argv[1]))
world = fpssim.World(scenario)
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
try:
    exec(sys.argv[3])
except fpssim.Error as error:
    print(world.tick, type(error).__name__, error)
"""


@pytest.mark.unsanitized
def test_a_recorder_killed_at_any_moment_leaves_its_whole_chunks(tmp_path):
    environment = {"OPENBLAS_NUM_THREADS": "1"}
    result = run_python("-c", KILL_RECORDERS, json.dumps(SMALL), cwd=tmp_path, env=environment)
    assert result.returncode == 0, result.stderr
    lengths = Counter()
    for path in tmp_path.glob("*.fpsr"):
        replay = Replay.load(path)
        assert replay.cut_short
        assert replay.ticks % 256 == 0
        assert replay.verify().ok
        lengths[replay.ticks] += 1
    assert len(lengths) > 1


def on_a_small_disk(folder, size, statement):
    return run_python("-c", ON_A_SMALL_DISK, json.dumps(SMALL), size, statement, cwd=folder).stdout


def test_a_full_disk_stops_the_recording_at_once_and_earlier_chunks_open(tmp_path):
    said = on_a_small_disk(tmp_path, 60_000, "world.record('a.fpsr'); world.step(ticks=10**6)")
    tick, error, message = said.split(" ", 2)
    assert (error, "a.fpsr" in message) == ("ReplayError", True)
    replay = Replay.load(tmp_path / "a.fpsr")
    assert 0 < replay.ticks <= int(tick) <= replay.ticks + 257
    assert replay.verify().ok


@pytest.mark.parametrize("statement", ["scenario.save('old')", "world.record('old')"])
def test_an_existing_file_survives_a_failed_write(tmp_path, statement):
    on_a_small_disk(tmp_path, 10**6, statement)
    old = (tmp_path / "old").read_bytes()
    assert "larger than" in on_a_small_disk(tmp_path, 100, statement)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [old]


def with_each_byte_flipped(whole):
    for at, byte in enumerate(whole):
        yield whole[:at] + bytes([byte ^ 1 << at % 8]) + whole[at + 1 :]


def test_any_flipped_byte_is_noticed(tmp_path):
    scenario, path = Scenario(SMALL), tmp_path / "a.fpsr"
    world = World(scenario)
    with world.record(path):
        world.step(ticks=5)
    for read, whole in [
        (Scenario.from_bytes, scenario.to_bytes()),
        (Snapshot.from_bytes, world.snapshot().to_bytes()),
    ]:
        for damaged in with_each_byte_flipped(whole):
            with pytest.raises(fpssim.Error):
                read(damaged)
    for damaged in with_each_byte_flipped(path.read_bytes()):
        path.write_bytes(damaged)
        with pytest.raises(ReplayError):
            Replay.load(path).verify()
