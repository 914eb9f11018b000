"""An output replaces only an earlier output of its kind."""

import json
import os
import struct
from pathlib import Path

import pytest

import fpssim
from fpssim import Batch, Replay, Scenario, World
from fpssim.cli import main
from support import actor

GLTF = {
    "asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36, "uri": "level.bin"}],
}
GAME = {
    "level": {"file": "level.gltf", "navmesh": False},
    "actors": [actor("hero")],
    "expect": [{"at": 0, "status": "playing"}],
}


def command(*arguments):
    def write(path):
        if main([*arguments, path]) != 0:
            raise fpssim.Error

    return write


def record(path):
    with World(Scenario.load("game.json")).record(path):
        pass


# Each way to write, and the file of its kind.
WRITERS = {
    "record": (record, "old.fpsr"),
    "batch": (lambda path: Batch(Scenario.load("game.json"), 1).record(0, path), "old.fpsr"),
    "again": (lambda path: Replay.load("source.fpsr").record_again(path), "old.fpsr"),
    "save": (lambda path: Scenario.load("game.json").save(path), "old.fpsm"),
    "run": (command("run", "game.json", "--ticks", "1", "--record"), "old.fpsr"),
    "compile": (command("compile", "game.json", "-o"), "old.fpsm"),
    "view": (command("view", "source.fpsr", "-o"), "old.html"),
    "test": (command("test", "game.json", "--junit"), "old.xml"),
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("level.bin").write_bytes(struct.pack("<9f", -9, 0, -9, 9, 0, -9, 0, 0, 9))
    Path("level.gltf").write_text(json.dumps(GLTF))
    Path("game.json").write_text(json.dumps(GAME))
    Path("index.html").write_text("<!doctype html>\n<title>My game</title>")
    Path("pom.xml").write_text('<?xml version="1.0"?>\n<project/>')
    Path("notes.fpsr").write_text("not what its name says")
    Path("saved.fpss").write_bytes(World(Scenario.load("game.json")).snapshot().to_bytes())
    Path("link").symlink_to("level.bin")
    record("source.fpsr")
    for name in ("record", "save", "view", "test"):
        write, own = WRITERS[name]
        write(own)


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("writer", WRITERS)
def test_no_other_file_is_replaced(writer):
    write, own = WRITERS[writer]
    before = contents()
    same_kind = {own, "source.fpsr"} if own == "old.fpsr" else {own}
    for name in sorted(before.keys() - same_kind):
        with pytest.raises(fpssim.Error):
            write(name)
    assert contents() == before


@pytest.mark.parametrize("writer", WRITERS)
def test_an_earlier_output_or_an_empty_file_is_replaced_and_keeps_its_permissions(writer):
    write, own = WRITERS[writer]
    Path("empty").touch()
    for name in (own, "empty"):
        os.chmod(name, 0o640)
        old = os.stat(name)
        write(name)
        new = os.stat(name)
        assert (new.st_ino != old.st_ino, new.st_size > 0, new.st_mode) == (True, True, old.st_mode)


@pytest.mark.parametrize("writer", WRITERS)
def test_a_read_only_output_is_kept(writer):
    write, own = WRITERS[writer]
    os.chmod(own, 0o444)
    old = os.stat(own)
    with pytest.raises(fpssim.Error):
        write(own)
    assert os.stat(own).st_ino == old.st_ino


@pytest.mark.parametrize("writer", ["record", "batch", "again", "run"])
def test_a_recording_in_progress_is_not_replaced(writer):
    world = World(Scenario.load("game.json"))
    with world.record("live.fpsr"):
        with pytest.raises(fpssim.Error):
            WRITERS[writer][0]("live.fpsr")
        world.step(ticks=7)
    assert Replay.load("live.fpsr").ticks == 7


def test_the_refusal_names_the_file_and_the_cause():
    with pytest.raises(fpssim.ReplayError, match="level.bin: the file exists and is not a replay"):
        record("level.bin")


def test_a_recording_that_begins_again_stays_in_its_folder():
    batch = Batch(Scenario.load("game.json"), 1)
    batch.record(0, "run.fpsr")
    os.mkdir("elsewhere")
    os.chdir("elsewhere")
    batch.reset()
    batch.step(ticks=3)
    batch.close()
    assert (os.listdir(), Replay.load("../run.fpsr").ticks) == ([], 3)
