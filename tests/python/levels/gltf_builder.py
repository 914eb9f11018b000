"""Writes small glTF files for tests, and loads level files."""

import base64
import json
import struct

import numpy as np

import fpssim
from support import actor

TRIANGLE = [[0, 0, 0], [2, 0, 0], [0, 1, 3]]
COMPONENT_TYPES = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}


class Gltf:
    def __init__(self):
        self.json = {"asset": {"version": "2.0"}}
        self.data = b""

    def add(self, key, **item):
        self.json.setdefault(key, []).append(item)
        return len(self.json[key]) - 1

    def view(self, data, **keys):
        offset = len(self.data)
        self.data += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=offset, byteLength=len(data), **keys)

    def accessor(self, values, dtype="f4", **keys):
        array = np.array(values, dtype)
        shape = {1: "SCALAR", 2: f"VEC{array.shape[-1]}", 3: "MAT4"}[array.ndim]
        usual = {"componentType": COMPONENT_TYPES[dtype], "count": len(array), "type": shape}
        return self.add("accessors", bufferView=self.view(array.tobytes()), **usual, **keys)

    def mesh(self, positions, **keys):
        return self.add("meshes", primitives=[{"attributes": {"POSITION": positions}, **keys}])

    def text(self, uri=None):
        if uri is None:
            uri = "data:application/gltf-buffer;base64," + base64.b64encode(self.data).decode()
        return json.dumps({"buffers": [{"byteLength": len(self.data), "uri": uri}], **self.json})

    def glb(self):
        text = json.dumps({"buffers": [{"byteLength": len(self.data)}], **self.json}).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN") + self.data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def one_triangle(**node):
    gltf = Gltf()
    gltf.add("nodes", mesh=gltf.mesh(gltf.accessor(TRIANGLE)), **node)
    return gltf


def skinned_triangle(joints, weights, dtype="f4", **node):
    """Node 0 has skin 0, which is left to add. Each vertex has a row of joints and of weights."""
    gltf = one_triangle(skin=0, **node)
    attributes = gltf.json["meshes"][0]["primitives"][0]["attributes"]
    for n in range(len(joints[0]) // 4):
        four = np.s_[:, 4 * n : 4 * n + 4]
        attributes[f"JOINTS_{n}"] = gltf.accessor(np.array(joints)[four], "u1")
        shares = np.array(weights)[four]
        attributes[f"WEIGHTS_{n}"] = gltf.accessor(shares, dtype, normalized=dtype != "f4")
    return gltf


def level_definition(path, **keys):
    level = {"file": str(path), "up": "z", "navmesh": False, **keys}
    return {"level": level, "actors": [actor("hero", position=(0, 0, 900))]}


def load(path, content=None, **keys):
    """The level in a file, with its axes as they are. `content` is written there first."""
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return fpssim.Scenario(level_definition(path, **keys)).level
