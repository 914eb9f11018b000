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
    ("enum", "c_name", "prefix"),
    [
        (fpssim.Status, "fps_game_status", "FPS_"),
        (fpssim.EndReason, "fps_end_reason", "FPS_END_"),
        (fpssim.SessionStatus, "fps_session_status", "FPS_SESSION_"),
        (fpssim.EventKind, "fps_event_kind", "FPS_EVENT_"),
        (fpssim.EffectKind, "fps_effect_kind", "FPS_EFFECT_"),
        (fpssim.ObjectKind, "fps_object_kind", "FPS_OBJECT_"),
        (fpssim.ZoneKind, "fps_zone_kind", "FPS_ZONE_"),
        (fpssim.LegKind, "fps_leg_kind", "FPS_LEG_"),
        (fpssim.PickupKind, "fps_pickup_kind", "FPS_PICKUP_"),
        (fpssim.Shape, "fps_shape_kind", "FPS_SHAPE_"),
        (fpssim.DrawingShape, "fps_drawing_shape", "FPS_DRAWING_"),
    ],
)
def test_enums_have_the_headers_names(enum, c_name, prefix):
    in_header = set(re.findall(rf"{prefix}(\w+) =", body_of(c_name))) - {"NONE"}
    assert set(enum) == {name.lower() for name in in_header}


def test_drawing_kinds_have_the_headers_flags():
    in_header = set(re.findall(r"#define FPS_DRAW_(\w+)", HEADER)) - {"ALL"}
    assert set(fpssim.DrawKind) == {name.lower() for name in in_header}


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
        fields = re.findall(r"(\w+)(?:\[\w+\])?;", body_of(name))
        assert list(array.dtype.names) == [field for field in fields if field != "reserved"]


def test_the_extension_exports_none_of_the_library():
    extension = ctypes.CDLL(fpssim._core.__file__)
    assert hasattr(extension, "PyInit__core")
    assert not hasattr(extension, "fps_world_step")
