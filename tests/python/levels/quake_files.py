"""Writes tiny Quake maps, in the game's units. An entity is a dict, with a list of `shapes`."""

import struct
import zipfile
from dataclasses import dataclass

import numpy as np

import fpssim

SOLID, LAVA, SLIME, WATER, CLIP, TRIGGER = 1, 8, 16, 32, 0x10000, 0x40000000
TEXTURES = {
    SOLID: "base/wall",
    LAVA: "liquids/lavahell",
    SLIME: "liquids/slime1",
    WATER: "liquids/clear_calm",
    CLIP: "common/clip",
    TRIGGER: "common/trigger",
}


@dataclass
class Brush:
    planes: list  # of (outward normal, distance)
    contents: int = SOLID
    texture: str | None = None


@dataclass
class Patch:
    rows: list
    contents: int = SOLID


def block(low, high, contents=SOLID, texture=None):
    axes = np.eye(3)
    planes = [(-axes[k], -low[k]) for k in range(3)] + [(axes[k], high[k]) for k in range(3)]
    return Brush(planes, contents, texture)


def thing(classname, *shapes, **keys):
    return {"classname": classname, "shapes": shapes, **keys}


def trigger(classname, low, high, **keys):
    return thing(classname, block(low, high, TRIGGER), **keys)


def room(*things, shapes=(), texture=None, **keys):
    """A floor 64 m wide at z = 0, with a spawn point in the middle."""
    floor = block((-1024, -1024, -16), (1024, 1024, 0), texture=texture)
    start = thing("info_player_deathmatch", origin="0 0 24")
    return [thing("worldspawn", floor, *shapes, **keys), start, *things]


def keys_text(entity):
    return "".join(f'"{key}" "{value}"\n' for key, value in entity.items() if key != "shapes")


def bsp_bytes(entities, version=46):
    lumps = [bytearray() for _ in range(17)]

    def add(lump, layout, *values):
        lumps[lump] += struct.pack("<" + layout, *values)
        return len(lumps[lump]) // struct.calcsize("<" + layout) - 1

    def add_shape(shape):
        shader = add(1, "64sii", b"any", 0, shape.contents)
        if isinstance(shape, Brush):
            sides = [add(9, "ii", add(2, "4f", *n, d), shader) for n, d in shape.planes]
            add(8, "3i", sides[0], len(sides), shader)
        else:
            points = [add(10, "3f32x", *point) for row in shape.rows for point in row]
            size = len(shape.rows[0]), len(shape.rows)
            add(13, "5i76x2i", shader, -1, 2, points[0], len(points), *size)

    for entity in entities:
        keys = dict(entity)
        if entity["shapes"]:
            surface, brush = len(lumps[13]) // 104, len(lumps[8]) // 12
            for shape in entity["shapes"]:
                add_shape(shape)
            surfaces, brushes = len(lumps[13]) // 104 - surface, len(lumps[8]) // 12 - brush
            if model := add(7, "24x4i", surface, surfaces, brush, brushes):
                keys["model"] = f"*{model}"
        lumps[0] += ("{\n" + keys_text(keys) + "}\n").encode()
    lumps[0] += b"\0"
    header, offset = b"IBSP" + struct.pack("<i", version), 144
    for lump in lumps:
        header += struct.pack("<ii", offset, len(lump))
        offset += len(lump)
    return header + b"".join(lumps)


SIDE_FORMS = {
    "quake1": "{} 0 0 0 1 1",
    "valve": "{} [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1",
    "quake3": "{} 0 0 0 0.5 0.5 134217728 0 0",
    "brushDef": "( ( 0.03 0 0 ) ( 0 0.03 0 ) ) {} 0 0 0",
}


def point_text(point):
    return "( " + " ".join(repr(float(number)) for number in point) + " )"


def shape_text(shape, dialect):
    if isinstance(shape, Patch):
        rows = "\n".join(f"( {' '.join(point_text((*p, 0, 0)) for p in r)} )" for r in shape.rows)
        size = f"( {len(shape.rows)} {len(shape.rows[0])} 0 0 0 )"
        return f"{{\npatchDef2\n{{\n{TEXTURES[shape.contents]}\n{size}\n(\n{rows}\n)\n}}\n}}\n"
    lines = ""
    for normal, distance in shape.planes:
        middle = np.multiply(normal, distance)
        across = np.cross(normal, (0, 0, 64) if abs(normal[2]) < 0.9 else (64, 0, 0))
        points = middle + across, middle, middle + np.cross(normal, across)
        surface = SIDE_FORMS[dialect].format(shape.texture or TEXTURES[shape.contents])
        lines += f"{' '.join(map(point_text, points))} {surface}\n"
    return f"{{\nbrushDef\n{{\n{lines}}}\n}}\n" if dialect == "brushDef" else f"{{\n{lines}}}\n"


def map_text(entities, dialect="quake3"):
    return "".join(
        "// an entity\n{\n"
        + keys_text(entity)
        + "".join(shape_text(shape, dialect) for shape in entity["shapes"])
        + "}\n"
        for entity in entities
    )


def write(path, contents):
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return path


def write_pk3(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return path


def load(path, hero=None, **level):
    """A scenario with one quake_player, called hero, at a spawn point."""
    actor = {"name": "hero", "archetype": "quake_player", "position": "spawn", **(hero or {})}
    level = {"file": str(path), "navmesh": False, **level}
    return fpssim.Scenario({"level": level, "actors": [actor], "rules": {"mode": "sandbox"}})
