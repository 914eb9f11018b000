"""Real OBJ and glTF files, against their manifest."""

import json

import numpy as np
import pytest

import fpssim
from levels.gltf_builder import load
from support import LEVELS, actor, level_file

MANIFEST = LEVELS / "manifest.json"
FILES = json.loads(MANIFEST.read_text("utf-8"))["files"] if MANIFEST.exists() else []
REFUSED = {
    "features/Mesh_PrimitiveMode_01.gltf": "no triangles, only points and lines",
}
MESHES = {
    e["file"]: e for e in FILES if not e["file"].endswith(".map") and e["file"] not in REFUSED
}


@pytest.mark.parametrize("name", MESHES)
def test_bounds_and_triangles(name):
    entry = MESHES[name]
    level = load(level_file(name), up=None, scale=entry["scale"])
    np.testing.assert_allclose(level.bounds, entry["bounds"], rtol=0, atol=1e-3)
    assert level.triangle_count == entry["triangles_in_file"]
    assert len(level.triangles) <= level.triangle_count - (entry["zero_area_triangles"] or 0)


@pytest.mark.parametrize("name", [name for name in MESHES if "standing_points" in MESHES[name]])
def test_an_actor_stands_at_each_standing_point(name):
    points = MESHES[name]["standing_points"]
    level = {"file": str(level_file(name)), "scale": MESHES[name]["scale"], "navmesh": False}
    if "tower" in name:  # It holds a navmesh of its own, 0.2 m above its floors.
        level["nodes"] = {"exclude": "navmesh"}
    actors = [actor(f"a{i}", position=point) for i, point in enumerate(points)]
    world = fpssim.World(
        fpssim.Scenario({"level": level, "actors": actors, "rules": {"mode": "sandbox"}})
    )
    world.step(ticks=120)
    for i, point in enumerate(points):
        assert world.actor(f"a{i}").grounded
        np.testing.assert_allclose(world.actor(f"a{i}").position, point, rtol=0, atol=0.05)


@pytest.mark.parametrize("name", REFUSED)
def test_refusals_say_why(name):
    with pytest.raises(fpssim.ScenarioError, match=REFUSED[name]):
        load(level_file(name))


def test_inside_out_ground_is_walkable():
    name = "gltf/navcat_bridges.glb"
    level = {"file": str(level_file(name))}
    points = np.array(MESHES[name]["standing_points"])
    actors = [actor("hero", position=points[0].tolist())]
    world = fpssim.World(fpssim.Scenario({"level": level, "actors": actors}))
    for point in points:
        route = world.find_route(point, point + np.array([1, 0, 0]))
        assert route.complete
        np.testing.assert_allclose(route.points[:, 2], point[2], atol=0.2)


def test_concave_faces_keep_their_area():
    path = level_file("obj/nav_test.obj")
    rows = [line.split() for line in path.read_text("utf-8").splitlines() if line.strip()]
    vertices = np.array([row[1:4] for row in rows if row[0] == "v"], float)
    faces = [[int(word.split("/")[0]) - 1 for word in row[1:]] for row in rows if row[0] == "f"]
    corners = load(path).triangles["corners"]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    ends = np.cumsum([len(face) - 2 for face in faces])
    for face, pieces in zip(faces, np.split(normals, ends[:-1]), strict=True):
        # The pieces add up to the polygon's area vector, and none is folded back against it.
        whole = np.cross(vertices[face], np.roll(vertices[face], -1, axis=0)).sum(axis=0)
        np.testing.assert_allclose(pieces.sum(axis=0), whole, atol=1e-2)
        assert (pieces @ whole > 0).all()
