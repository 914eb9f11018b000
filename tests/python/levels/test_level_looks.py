"""A level file's own colours, textures and light."""

import json
import pickle
import zipfile

import numpy as np
import pytest

import fpssim
from fpssim import Scenario, Task, World
from levels.painted_files import (
    BLUE,
    GREEN,
    QUARTERS,
    WHITE,
    bsp,
    gltf,
    obj,
    png,
)
from support import actor, definition, run_cli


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
