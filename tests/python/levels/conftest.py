"""Worlds in tiny Quake maps."""

import pytest

import fpssim
from levels import quake_files as q
from levels.quake_files import bsp_bytes, load, map_text, room, write


@pytest.fixture
def play(tmp_path):
    def world(*things, shapes=(), **options):
        path = write(tmp_path / "a.bsp", bsp_bytes(room(*things, shapes=shapes)))
        return fpssim.World(load(path, **options))

    return world


@pytest.fixture
def play_quake1(tmp_path):
    def world(*things):
        entities = room(*things)
        for shape in (shape for entity in entities for shape in entity["shapes"]):
            shape.texture = "trigger" if shape.contents == q.TRIGGER else "rock"
        return fpssim.World(load(write(tmp_path / "a.map", map_text(entities, "quake1"))))

    return world
