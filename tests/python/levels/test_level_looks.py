"""A level file's own colours, textures and light."""

import base64
import json
import pickle
import struct
import zipfile
import zlib

import numpy as np
import pytest

import fpssim
from fpssim import Scenario, Task, World
from support import actor, definition, run_cli

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
QUARTERS = [[RED, GREEN], [BLUE, WHITE]]
# A wall that fills the view, clockwise from its top left corner, and its places in an image.
WALL = [(2, 2, 2), (2, -2, 2), (2, -2, -2), (2, 2, -2)]
PLACES = [(0, 0), (1, 0), (1, 1), (0, 1)]


def png(rows, size=None):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    head = struct.pack(">IIBBBBB", *(size or (len(rows[0]), len(rows))), 8, 2, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + bytes(np.ravel(row).tolist()) for row in rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", data) + chunk(b"IEND", b"")


def level(path, **keys):
    eye = actor("eye", "ghost", (0, 0, -1), brain=None, player=True, body={"eye_height": 1})
    keys = {"file": str(path), "up": "z", "scale": 1, "navmesh": False, **keys}
    return Scenario(definition(eye, level=keys))


def picture(scenario):
    sensors = {"view": {"kind": "camera", "width": 64, "height": 64}}
    return Task(scenario, sensors=sensors, flatten=True).observe(World(scenario))


def hues(scenario, at=(16, 48)):
    """Which channels are strong in each quarter."""
    pixels = picture(scenario)[np.ix_(at, at)]
    strong = 255 * (pixels > 0.5 * pixels.max(axis=-1, keepdims=True))
    return [[tuple(pixel) for pixel in row] for row in strong.tolist()]


def obj(folder, material="map_Kd wall.png", colors=("",) * 4):
    lines = ["mtllib wall.mtl", "usemtl paint"]
    lines += [f"v {x} {y} {z} {color}" for (x, y, z), color in zip(WALL, colors, strict=True)]
    lines += [f"vt {u} {1 - v}" for u, v in PLACES] + ["f 1/1 2/2 3/-2 4/-1\n"]
    (folder / "wall.obj").write_text("\n".join(lines), "utf-8")
    (folder / "wall.mtl").write_text(f"newmtl paint\n{material}\n", "utf-8")
    (folder / "wall.png").write_bytes(png(QUARTERS))
    return folder / "wall.obj"


def gltf(folder, surface, colors=None):
    def uri(data):
        return "data:application/octet-stream;base64," + base64.b64encode(data).decode()

    lists = {"POSITION": WALL, "TEXCOORD_0": PLACES} | ({"COLOR_0": colors} if colors else {})
    data = [np.array(rows, "<f4").tobytes() for rows in lists.values()]
    primitive = {"attributes": {name: i for i, name in enumerate(lists)}, "mode": 6, "material": 0}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [primitive]}],
        "materials": [{"pbrMetallicRoughness": surface}],
        "textures": [{"source": 0}],
        "images": [{"uri": uri(png(QUARTERS))}],
        "buffers": [{"uri": uri(each), "byteLength": len(each)} for each in data],
        "bufferViews": [{"buffer": i, "byteLength": len(each)} for i, each in enumerate(data)],
        "accessors": [
            {"bufferView": i, "componentType": 5126, "count": 4, "type": f"VEC{len(rows[0])}"}
            for i, rows in enumerate(lists.values())
        ],
    }
    (folder / "wall.gltf").write_text(json.dumps(document), "utf-8")
    return folder / "wall.gltf"


def bsp(light):
    """The wall is drawn, and a brush behind the eye is all that blocks."""
    sides = [(1, 0, 0, -8), (-1, 0, 0, 9), (0, 1, 0, 1), (0, -1, 0, 1), (0, 0, 1, 1), (0, 0, -1, 1)]
    lumps = {
        0: b'{ "classname" "worldspawn" }',
        1: struct.pack("<64sii", b"textures/Wall", 0, 1),
        2: b"".join(struct.pack("<4f", *side) for side in sides),
        7: struct.pack("<24x4i", 0, 1, 0, 1),
        8: struct.pack("<3i", 0, 6, 0),
        9: b"".join(struct.pack("<2i", index, 0) for index in range(6)),
        10: b"".join(struct.pack("<7f16x", *p, *t, *t) for p, t in zip(WALL, PLACES, strict=True)),
        11: struct.pack("<6i", 0, 1, 2, 0, 2, 3),
        13: struct.pack("<8i72x", 0, -1, 1, 0, 4, 0, 6, 0),
        14: np.array(light, np.uint8).repeat(64, 0).repeat(64, 1).tobytes(),
    }
    head, body = b"IBSP" + struct.pack("<i", 46), b""
    for index in range(17):
        head += struct.pack("<2i", 144 + len(body), len(lumps.get(index, b"")))
        body += lumps.get(index, b"")
    return head + body


def test_obj(tmp_path):
    assert hues(level(obj(tmp_path))) == QUARTERS
    assert hues(level(obj(tmp_path, "Kd 0 1 0"))) == [[GREEN] * 2] * 2
    assert hues(level(obj(tmp_path, "", ["1 0 0", "0 1 0", "1 1 1", "0 0 1"])), (2, 61)) == QUARTERS


def test_gltf(tmp_path):
    assert hues(level(gltf(tmp_path, {"baseColorTexture": {"index": 0}}))) == QUARTERS
    assert hues(level(gltf(tmp_path, {"baseColorFactor": [0, 0, 1, 1]}))) == [[BLUE] * 2] * 2
    colors = [(1, 0, 0, 1), (0, 1, 0, 1), (1, 1, 1, 1), (0, 0, 1, 1)]
    assert hues(level(gltf(tmp_path, {}, colors)), (2, 61)) == QUARTERS


@pytest.mark.parametrize("colored", ["texture", "lightmap"])
def test_a_quake_map_finds_a_shaders_image_in_another_archive(tmp_path, colored):
    plain = [[WHITE] * 2] * 2
    with zipfile.ZipFile(tmp_path / "map.pk3", "w") as archive:
        archive.writestr("maps/wall.bsp", bsp(QUARTERS if colored == "lightmap" else plain))
    with zipfile.ZipFile(tmp_path / "art.pk3", "w") as archive:
        shader = "textures/wall\n{\n{\nmap $lightmap\n}\n{\nmap art/Bricks.tga // old\n}\n}"
        archive.writestr("scripts/all.shader", shader)
        archive.writestr("art/bricks.png", png(QUARTERS if colored == "texture" else plain))
    scenario = level(tmp_path / "map.pk3")
    assert hues(scenario) == QUARTERS
    assert np.array_equal(picture(Scenario.from_bytes(scenario.to_bytes())), picture(scenario))


@pytest.mark.parametrize("name", ["gone.png", "wall.mtl", "../wall.png"])
def test_an_image_that_cannot_be_had_gives_way_to_the_theme(tmp_path, name):
    (tmp_path / "wall.png").write_bytes(png(QUARTERS))
    (folder := tmp_path / "level").mkdir()
    scenario = level(path := obj(folder, f"map_Kd {name}"))
    assert np.array_equal(picture(scenario), picture(level(path, theme="base")))
    (line,) = scenario.level.left_out
    assert name in line


def test_an_oversized_image_is_refused_but_only_when_a_picture_needs_it(tmp_path):
    path = obj(tmp_path)
    (tmp_path / "wall.png").write_bytes(png(QUARTERS, (9000, 9000)))
    scenario = level(path)
    picture(level(path, theme="ice"))
    with pytest.raises(fpssim.ScenarioError, match=r"wall\.png.*9000 by 9000"):
        picture(scenario)


def test_looks_are_stored_once_they_are_used_and_change_no_hash(tmp_path):
    scenario = level(obj(tmp_path))
    before, pixels = scenario.to_bytes(), picture(scenario)
    after = scenario.to_bytes()
    (tmp_path / "wall.png").unlink()
    assert len(before) < len(after)
    assert Scenario.from_bytes(after).hash == Scenario.from_bytes(before).hash == scenario.hash
    assert np.array_equal(picture(Scenario.from_bytes(after)), pixels)


def test_a_pickled_or_compiled_copy_draws_the_same(tmp_path):
    scenario = level(obj(tmp_path))
    (tmp_path / "a.json").write_text(json.dumps(scenario.to_dict()), "utf-8")
    assert run_cli("compile", "a.json", "--looks", cwd=tmp_path).returncode == 0
    copies = [pickle.loads(pickle.dumps(scenario)), Scenario.load(tmp_path / "a.fpsm")]
    assert [hues(copy) for copy in copies] == [QUARTERS] * 2


def test_a_theme_is_given_to_each_of_a_list_of_levels():
    floor = {"boxes": [{"min": [-9, -9, -1], "max": [9, 9, 0]}]}
    scenario = Scenario({"level": [floor, floor], "actors": []}).replace({"level.theme": "ice"})
    assert [each["theme"] for each in scenario.to_dict()["level"]] == ["ice", "ice"]


def test_a_file_that_has_changed_is_refused(tmp_path):
    scenario = level(path := obj(tmp_path))
    path.write_text(path.read_text("utf-8").replace("v 2 ", "v 3 "), "utf-8")
    with pytest.raises(fpssim.ScenarioError, match="has changed"):
        picture(scenario)
