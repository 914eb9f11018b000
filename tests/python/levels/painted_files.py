"""A wall with four colours on it, in each format."""

import base64
import json
import struct
import zlib

import numpy as np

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
