"""Skins and morph targets, against the format's own formulas."""

import numpy as np
import pytest

import fpssim
from levels.gltf_builder import TRIANGLE, load, one_triangle, skinned_triangle

FIRST_JOINT = {"joints": [[0, 9, 9, 9]] * 3, "weights": [[1, 0, 0, 0]] * 3}


@pytest.fixture
def corners(tmp_path):
    return lambda gltf: load(tmp_path / "a.glb", gltf.glb()).triangles["corners"]


def near_identity(random):
    return np.eye(4) + np.vstack([random.uniform(-0.15, 0.15, (3, 4)), np.zeros(4)])


def add_targets(gltf, offsets):
    targets = [{"POSITION": gltf.accessor(rows)} for rows in offsets]
    gltf.json["meshes"][0]["primitives"][0]["targets"] = targets


def test_a_skinned_node_goes_where_its_joints_are(corners):
    gltf = skinned_triangle(**FIRST_JOINT, translation=[50, 0, 0])
    gltf.add("skins", joints=[gltf.add("nodes", translation=[0, 0, 3])])
    gltf.add("nodes", mesh=0, translation=[7, 0, 0])
    gltf.add("scenes", nodes=[gltf.add("nodes", children=[0], scale=[2, 2, 2]), 2])
    expected = [np.add(TRIANGLE, [7, 0, 0]), np.add(TRIANGLE, [0, 0, 3])]
    np.testing.assert_array_equal(corners(gltf), expected)


@pytest.mark.parametrize("dtype", ["f4", "u1", "u2"])
@pytest.mark.parametrize("sets", [1, 2])
def test_morphs_come_first_and_then_joints_are_blended(corners, dtype, sets):
    random = np.random.default_rng(sets)
    joints, weights = random.integers(0, 5, (3, 4 * sets)), random.integers(1, 99, (3, 4 * sets))
    gltf = skinned_triangle(joints, weights, dtype, translation=[50, 0, 0])
    own, unbind = (np.array([near_identity(random) for _ in range(5)]) for _ in range(2))
    for i, matrix in enumerate(own):
        gltf.add("nodes", matrix=list(matrix.T.flat), children=[i + 2] if i < 4 else [])
    matrices = gltf.accessor(unbind.transpose(0, 2, 1))
    gltf.add("skins", joints=[1, 2, 3, 4, 5], inverseBindMatrices=matrices)
    offsets = random.normal(size=(1, 3, 3))
    add_targets(gltf, offsets)
    gltf.json["nodes"][0]["weights"] = [0.5]

    placed = np.array([np.linalg.multi_dot([np.eye(4), *own[: i + 1]]) for i in range(5)]) @ unbind
    blends = np.einsum("vj,vjab->vab", weights / weights.sum(1, keepdims=True), placed[joints])
    points = np.c_[TRIANGLE + 0.5 * offsets[0], np.ones(3)]
    expected = np.einsum("vab,vb->va", blends, points)[:, :3]
    np.testing.assert_allclose(corners(gltf), [expected], atol=1e-5)


def test_a_skin_at_rest_adds_no_rounding(corners):
    matrix = near_identity(np.random.default_rng(0))
    gltf = skinned_triangle(**FIRST_JOINT)
    joint = gltf.add("nodes", matrix=list(matrix.T.flat))
    gltf.add("skins", joints=[joint], inverseBindMatrices=gltf.accessor([np.linalg.inv(matrix).T]))
    np.testing.assert_array_equal(corners(gltf), [TRIANGLE])


def test_a_mesh_with_no_joints_follows_its_node(corners):
    gltf = one_triangle(skin=0, translation=[5, 0, 0], weights=[1])
    np.testing.assert_array_equal(corners(gltf), [np.add(TRIANGLE, [5, 0, 0])])


def test_a_node_s_weights_replace_its_mesh_s(corners):
    gltf = one_triangle()
    offsets = np.array([np.eye(3), np.ones((3, 3))])
    add_targets(gltf, offsets)
    gltf.json["meshes"][0]["weights"] = [0.5, 2]
    gltf.add("nodes", mesh=0, weights=[0, -1], scale=[2, 2, 2])
    gltf.add("nodes", mesh=0, weights=[0, 0])
    expected = [TRIANGLE + 0.5 * offsets[0] + 2 * offsets[1], 2 * (TRIANGLE - offsets[1]), TRIANGLE]
    np.testing.assert_array_equal(corners(gltf), expected)


@pytest.mark.parametrize(
    ("where", "index", "change", "message"),
    [
        ("nodes", 0, {"skin": 3}, "skins[3] does not exist"),
        ("nodes", 1, {"children": [1]}, "nodes[1] is part of a cycle"),
        ("skins", 0, {"joints": [8, 1]}, "nodes[8] does not exist"),
        ("skins", 0, {"joints": [1]}, "uses joint 1, but its skin has only 1"),
        ("skins", 0, {"joints": [1, 1, 1]}, "more joints than inverseBindMatrices"),
        ("skins", 0, {"joints": ["hip"]}, "skins[0].joints[0]: expected a whole number"),
        ("skins", 0, {"inverseBindMatrices": 0}, "expected the type MAT4"),
        ("accessors", 2, {"count": 2}, "3 vertices, but WEIGHTS_0 has only 2"),
        ("accessors", 4, {"count": 2}, "3 vertices, but a morph target has only 2"),
    ],
)
def test_faults_are_named(corners, where, index, change, message):
    gltf = skinned_triangle([[1, 0, 0, 0]] * 3, [[1, 0, 0, 0]] * 3)
    gltf.json["nodes"][0]["weights"] = [1]
    joint = gltf.add("nodes", translation=[1, 0, 0])
    gltf.add("skins", joints=[joint] * 2, inverseBindMatrices=gltf.accessor([np.eye(4)] * 2))
    add_targets(gltf, [np.eye(3)])
    gltf.json[where][index].update(change)
    with pytest.raises(fpssim.ScenarioError, match=r"a\.glb: ") as error:
        corners(gltf)
    assert message in str(error.value)


def test_the_work_of_morph_targets_is_limited(corners):
    gltf = one_triangle(weights=[1] * 1000)
    zeros = gltf.add("accessors", componentType=5126, type="VEC3", count=3_000_000)
    gltf.json["nodes"][0]["mesh"] = gltf.mesh(zeros, targets=[{"POSITION": zeros}] * 1000)
    with pytest.raises(fpssim.ScenarioError, match="larger than the limit of 1024 MiB"):
        corners(gltf)
