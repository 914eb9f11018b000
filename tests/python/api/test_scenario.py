import importlib.metadata
import json
import re
from pathlib import Path

import numpy as np
import pytest

import fpssim
from fpssim import Scenario, ScenarioError
from support import ROOT, actor, definition, duel_definition

QUAD_OBJ = "v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 1 4 3 2\n"


def test_facts(duel):
    assert (duel.name, duel.tick_rate, duel.actor_names) == ("duel", 60, ("hero", "guard"))
    assert type(duel.players) is int
    assert duel.level.triangle_count == 12
    assert duel.level.bounds.tolist() == [[-20, -20, -1], [20, 20, 0]]
    assert duel.levels == [duel.level]
    assert {None, "idle", "chase", "attack"} <= set(duel.state_names)
    assert repr(duel) == f"<Scenario 'duel', 2 actors, hash {duel.hash:016x}>"


def test_every_form_loads_as_the_same_scenario(duel, tmp_path):
    (tmp_path / "duel.json").write_text(json.dumps(duel_definition()))
    duel.save(tmp_path / "duel.fpsm")
    assert Scenario.load(tmp_path / "duel.json").hash == duel.hash
    assert Scenario.load(str(tmp_path / "duel.fpsm")).hash == duel.hash
    assert Scenario.from_bytes(bytearray(duel.to_bytes())).hash == duel.hash
    assert Scenario(duel.to_dict()).hash == duel.hash


def test_numpy_values_and_tuples_serve_as_plain_ones():
    def build(vertices, triangles, position, yaw, solid):
        hero = actor("hero", yaw=yaw, body={"solid": solid}) | {"position": position}
        mesh = {"vertices": vertices, "triangles": triangles}
        return Scenario({"level": {"meshes": (mesh,)}, "actors": [hero]})

    vertices = [[-9, -9, 0], [9, -9, 0], [0, 9.5, 0]]
    columns = np.asfortranarray(vertices, np.float32)
    plain = build(vertices, [[0, 1, 2]], [1, 0, 0], 45, True)
    assert plain == build(
        columns, np.array([[0, 1, 2]], np.uint16), (np.int8(1), 0, 0), np.float32(45), np.True_
    )
    assert plain != build(vertices, [[0, 1, 2]], [1, 0, 0], 46, True)


def test_level_files_are_found_by_path_or_in_a_folder(tmp_path):
    (tmp_path / "quad.obj").write_text(QUAD_OBJ)
    by_path = Scenario(definition() | {"level": {"file": tmp_path / "quad.obj"}})
    in_folder = Scenario(definition() | {"level": {"file": Path("quad.obj")}}, folder=tmp_path)
    assert by_path.level.triangle_count == in_folder.level.triangle_count == 2


@pytest.mark.parametrize(
    ("key", "value", "path"),
    [
        ("yaw", float("nan"), "actors[0].yaw"),
        ("yaw", np.float32("inf"), "actors[0].yaw"),
        ("yaw", 10**400, "actors[0].yaw"),
        ("yaw", 1j, "actors[0].yaw"),
        ("yaw", "left", "actors[0].yaw"),
        ("position", np.array([0, np.nan, 0]), "actors[0].position[1]"),
        ("position", np.zeros(3, complex), "actors[0].position"),
        ("position", {1, 2, 3}, "actors[0].position"),
        ("name", b"hero", "actors[0].name"),
        ("name", "\udc80", "actors[0].name"),
        ("movement", {1: 2}, "actors[0].movement"),
        ("movement", {"walk_sped": 2}, "actors[0].movement.walk_sped"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_bad_value_is_named_by_its_path(key, value, path):
    with pytest.raises(ScenarioError, match=re.escape(path)):
        Scenario(definition(actor("hero") | {key: value}))


def test_a_dict_that_holds_itself_is_refused():
    endless = definition()
    endless["rules"] = endless
    with pytest.raises(ScenarioError, match="64 deep"):
        Scenario(endless)


def test_a_name_in_place_of_a_dict_points_to_load():
    with pytest.raises(ScenarioError, match="Scenario.load"):
        Scenario("arena")


def test_missing_files_are_named(duel, tmp_path):
    with pytest.raises(ScenarioError, match="absent.json"):
        Scenario.load(tmp_path / "absent.json")
    with pytest.raises(ScenarioError, match="duel.fpsm"):
        duel.save(tmp_path / "absent" / "duel.fpsm")


def test_replace_changes_a_copy(duel):
    tougher = duel.replace({"archetypes.robot.health.max": np.int64(9)})
    assert fpssim.World(tougher).actor("guard").health == 9
    assert fpssim.World(duel).actor("guard").health == 5
    with pytest.raises(ScenarioError, match="archetypes.robot.health.max"):
        duel.replace({"archetypes.robot.health.max": float("nan")})


def test_the_library_describes_itself():
    header = (ROOT / "libfpssim/include/fpssim/fpssim.h").read_text()
    assert f'#define FPS_VERSION "{fpssim.__version__}"' in header
    assert importlib.metadata.version("fpssim") == fpssim.__version__
    assert "arena" in fpssim.bundled_scenarios()
    defaults = {(each["group"], each["name"]): each["default"] for each in fpssim.parameters()}
    assert defaults["movement", "walk_speed"] == 4
