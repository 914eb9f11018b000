"""The package restates parts of the C header; these tests notice when the header moves on."""

import ctypes
import re

import pytest

import fpssim
from support import ROOT

HEADER = re.sub(
    r"/\*.*?\*/", "", (ROOT / "libfpssim/include/fpssim/fpssim.h").read_text(), flags=re.S
)


def body_of(name):
    return re.search(rf"typedef \w+ {name} {{(.*?)}}", HEADER, re.S)[1]


@pytest.mark.parametrize(
    ("enum", "c_name", "prefix", "first"),
    [
        (fpssim.Status, "fps_game_status", "FPS_", 0),
        (fpssim.EndReason, "fps_end_reason", "FPS_END_", 1),
        (fpssim.EventKind, "fps_event_kind", "FPS_EVENT_", 1),
        (fpssim.EffectKind, "fps_effect_kind", "FPS_EFFECT_", 1),
        (fpssim.ObjectKind, "fps_object_kind", "FPS_OBJECT_", 1),
        (fpssim.ZoneKind, "fps_zone_kind", "FPS_ZONE_", 1),
        (fpssim.PickupKind, "fps_pickup_kind", "FPS_PICKUP_", 1),
        (fpssim.Shape, "fps_shape_kind", "FPS_SHAPE_", 1),
        (fpssim.DrawingShape, "fps_drawing_shape", "FPS_DRAWING_", 1),
    ],
)
def test_enums_have_the_headers_names_and_order(enum, c_name, prefix, first):
    pairs = re.findall(rf"{prefix}(\w+) = (\d+)", body_of(c_name))
    in_header = {int(number): name.lower() for name, number in pairs if name != "NONE"}
    assert dict(enumerate(enum, first)) == in_header


def test_drawing_kinds_have_the_headers_flags():
    flags = dict(re.findall(r"#define FPS_DRAW_(\w+)[\s\\]+(0x\w+)u", HEADER))
    del flags["ALL"]
    in_header = {name.lower(): int(flag, 16) for name, flag in flags.items()}
    assert {kind: 1 << bit for bit, kind in enumerate(fpssim.DrawKind)} == in_header


def test_arrays_have_every_field_of_their_struct(duel, tmp_path):
    batch = fpssim.Batch(duel, 1)
    with fpssim.World(duel).record(tmp_path / "empty.fpsr"):
        pass
    arrays = {
        "fps_input": batch.make_inputs(),
        "fps_actor": batch.actors,
        "fps_event": batch.events,
        "fps_pose": fpssim.Replay.load(tmp_path / "empty.fpsr").track,
    }
    for name, array in arrays.items():
        assert list(array.dtype.names) == re.findall(r"(\w+)(?:\[\w+\])?;", body_of(name))


def test_the_extension_exports_none_of_the_library():
    extension = ctypes.CDLL(fpssim._core.__file__)
    assert hasattr(extension, "PyInit__core")
    assert not hasattr(extension, "fps_world_step")
