"""Damaged, mislabelled and oversized Quake files."""

import math
import random
import struct

import pytest

import fpssim
from levels import quake_files as q
from levels.quake_files import block, bsp_bytes, load, map_text, room, thing, trigger, write

ARCH = q.Patch([[(100, y, 0), (228, y, 256), (356, y, 0)] for y in (-64, 0, 64)])
ENTITIES = room(
    thing("func_door", block((300, -64, 0), (316, 0, 128)), angle=270, speed=100),
    trigger("trigger_push", (96, -32, 0), (160, 32, 8), target="top"),
    thing("target_position", targetname="top", origin="100 0 400"),
    thing("item_health", origin="-99 0 16", wait=5),
    shapes=[ARCH],
)
BSP, MAP = bsp_bytes(ENTITIES), map_text(ENTITIES)


def with_word(lump, word, value, layout="<i"):
    data = bytearray(BSP)
    (offset,) = struct.unpack_from("<i", data, 8 + 8 * lump)
    struct.pack_into(layout, data, offset + 4 * word, value)
    return bytes(data)


def prism(sides):
    turns = [2 * math.pi * i / sides for i in range(sides)]
    planes = [((math.cos(turn), math.sin(turn), 0), 500) for turn in turns]
    return q.Brush([*planes, ((0, 0, 1), 0), ((0, 0, -1), 16)])


def refusal(path, **level):
    with pytest.raises(fpssim.Error) as caught:
        load(path, **level)
    assert path.name in str(caught.value)
    return str(caught.value)


CASES = [
    ("bsp", b"", "empty"),
    ("bsp", BSP[:100], "cut short"),
    ("bsp", BSP[:-1], "surfaces run past its end"),
    ("bsp", b"\1" * 200, "not a BSP file"),
    ("bsp", bsp_bytes(ENTITIES, 38), "a Quake II map"),
    ("bsp", struct.pack("<i", 29) + BSP, "a compiled Quake I map"),
    ("bsp", b"VBSP" + BSP, "Source engine"),
    ("bsp", with_word(7, 9, 2**31 - 1), "number 3 of its 3 brushes"),
    ("bsp", with_word(7, 7, -1), "negative count"),
    ("bsp", with_word(8, 0, -5), "number -5 of its 18 brush sides"),
    ("bsp", with_word(8, 1, 5000), "5000 sides; the limit is 512"),
    ("bsp", with_word(8, 2, 77), "shaders"),
    ("bsp", with_word(9, 0, 2**31 - 1), "planes"),
    ("bsp", with_word(2, 3, math.nan, "<f"), "a plane"),
    ("bsp", with_word(10, 0, math.inf, "<f"), "a point of a patch"),
    ("bsp", with_word(13, 3, 5), "vertices"),
    ("bsp", with_word(13, 24, 99999), "99999 by 3 points"),
    ("bsp", with_word(0, 0, b"oops", "4s"), 'its entities: line 1: expected "{"'),
    ("bsp", bsp_bytes([thing("worldspawn", *[prism(500)] * 80)]), "pairs of sides"),
    ("map", "// nothing\n", "empty"),
    ("map", "hello", 'line 1: expected "{"'),
    ("map", MAP[: MAP.index("patchDef2") - 2], "cut short"),
    ("map", '{\n"classname" "world', "line 2: a quoted string is never closed"),
    ("map", MAP.replace("-1024.0", "1e300", 1), "line 5: a point is out of range"),
    ("map", MAP.replace("-1024.0", "nan", 1), 'line 5: expected a number, not "nan"'),
    ("map", MAP.replace("( 3 3 ", "( 3 1e18 "), "expected odd numbers from 3 to 129"),
    ("map", MAP.replace("patchDef2", "brushDef3"), 'not "brushdef3"'),
    ("map", map_text([thing("worldspawn", prism(600))]), "602 sides"),
    ("map", map_text(ENTITIES[1:]), "not the worldspawn"),
    ("map", "{}" * 70_000, "limit of 65536 entities"),
    ("pk3", b"", "empty"),
    ("pk3", b"\1" * 200, "not a zip archive"),
]


@pytest.mark.parametrize(("ending", "contents", "cause"), CASES, ids=[case[2] for case in CASES])
def test_a_bad_file_is_refused_with_the_cause(tmp_path, ending, contents, cause):
    assert cause in refusal(write(tmp_path / f"bad.{ending}", contents))


def test_an_oversized_file_is_refused_unread(tmp_path):
    with open(tmp_path / "huge.bsp", "wb") as file:
        file.truncate(2**27 + 1)
    assert "limit" in refusal(tmp_path / "huge.bsp")


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [(24, 2**31, "past the limit of 134217728"), (24, 200, "unpacked"), (16, 1, "CRC error")],
)
def test_an_archive_that_lies_is_refused(tmp_path, field, value, cause):
    data = bytearray(q.write_pk3(tmp_path / "a.pk3", {"maps/a.bsp": BSP}).read_bytes())
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + field, value)
    assert cause in refusal(write(tmp_path / "a.pk3", bytes(data)))


def test_an_archive_must_hold_a_sound_map(tmp_path):
    path = tmp_path / "a.pk3"
    assert "no .bsp map" in refusal(q.write_pk3(path, {"maps/a.aas": BSP}))
    assert "maps/a.bsp: the file is cut" in refusal(q.write_pk3(path, {"maps/a.bsp": BSP[:999]}))
    assert "cut short" in refusal(write(path, path.read_bytes()[:-30]))


@pytest.mark.parametrize("ending", ["bsp", "map"])
def test_a_mutated_file_loads_or_is_refused(tmp_path, ending):
    dice, refusals = random.Random(1), []
    for _ in range(300):
        data = bytearray(BSP if ending == "bsp" else MAP.encode())
        for _ in range(dice.randint(1, 3)):
            data[dice.randrange(len(data))] = dice.choice(b'\0\1\x7f\x80\xff09-e "(){}')
        try:
            load(write(tmp_path / f"a.{ending}", bytes(data)))
        except fpssim.Error as error:
            refusals.append(str(error))
    assert 0 < len(refusals) < 300
    # The reader must never pass on an object that the scenario then refuses.
    assert [message for message in refusals if "(imported)" in message] == []
