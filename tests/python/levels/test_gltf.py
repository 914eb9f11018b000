"""glTF geometry, against the format's own formulas."""

import itertools

import numpy as np
import pytest

import fpssim
from levels.gltf_builder import TRIANGLE, Gltf, load, one_triangle

POINTS = np.array([[0, 0, 0], [1, 0, 0], [0, 2, 0], [1, 2, 1], [-1, 4, 0]])


@pytest.fixture
def corners(tmp_path):
    return lambda gltf: load(tmp_path / "a.glb", gltf.glb()).triangles["corners"]


def turned(points, quaternion):
    axis, w = quaternion[:3], quaternion[3]
    return points + 2 * np.cross(axis, np.cross(axis, points) + w * points)


@pytest.mark.parametrize("seed", range(8))
def test_transforms_compose_and_mirrors_keep_the_winding(corners, seed):
    random = np.random.default_rng(seed)
    shift, scale, quaternion = (random.normal(size=size) for size in (3, 3, 4))
    quaternion /= np.linalg.norm(quaternion)
    matrix = np.vstack([random.normal(size=(3, 4)), [0, 0, 0, 1]])
    gltf = one_triangle(translation=list(shift), rotation=list(quaternion), scale=list(scale))
    gltf.add("nodes", matrix=list(matrix.T.flat), children=[0])
    expected = (turned(TRIANGLE * scale, quaternion) + shift) @ matrix[:3, :3].T + matrix[:3, 3]
    order = [0, 2, 1] if np.linalg.det(matrix) * scale.prod() < 0 else [0, 1, 2]
    np.testing.assert_allclose(corners(gltf), [expected[order]], atol=1e-5)


@pytest.mark.parametrize("index_type", [None, "u1", "u2", "u4"])
@pytest.mark.parametrize(
    ("mode", "triangles"),
    [
        (4, [[0, 1, 2]]),
        (5, [[0, 1, 2], [1, 3, 2], [2, 3, 4]]),
        (6, [[1, 2, 0], [2, 3, 0], [3, 4, 0]]),
    ],
)
def test_lists_strips_and_fans(corners, index_type, mode, triangles):
    gltf = Gltf()
    keys = {"indices": gltf.accessor([4, 3, 2, 1, 0], index_type)} if index_type else {}
    positions = gltf.accessor(POINTS[::-1] if index_type else POINTS)
    gltf.add("nodes", mesh=gltf.mesh(positions, mode=mode, **keys))
    np.testing.assert_array_equal(corners(gltf), POINTS[triangles])


def test_interleaved_positions(corners):
    gltf = one_triangle()
    rows = np.hstack([np.full((3, 2), 9), POINTS[:3]]).astype("f4")
    view = gltf.view(rows.tobytes(), byteStride=20)
    gltf.json["accessors"][0].update(bufferView=view, byteOffset=8)
    np.testing.assert_array_equal(corners(gltf), [POINTS[:3]])


@pytest.mark.parametrize("has_base", [True, False])
def test_sparse_positions(corners, has_base):
    gltf = one_triangle()
    indices = {"bufferView": gltf.view(bytes([0, 2])), "componentType": 5121}
    values = {"bufferView": gltf.view(POINTS[3:].astype("f4").tobytes())}
    gltf.json["accessors"][0]["sparse"] = {"count": 2, "indices": indices, "values": values}
    if not has_base:
        del gltf.json["accessors"][0]["bufferView"]
    middle = TRIANGLE[1] if has_base else [0, 0, 0]
    np.testing.assert_array_equal(corners(gltf), [[POINTS[3], middle, POINTS[4]]])
    gltf.json["accessors"][0]["count"] = 2
    with pytest.raises(fpssim.ScenarioError, match="sparse indices must rise, and stay in range"):
        corners(gltf)


def test_sparse_indices_with_no_buffer_view(corners):
    gltf = Gltf()
    sparse = {
        "count": 2,
        "indices": {"bufferView": gltf.view(bytes([0, 2])), "componentType": 5121},
        "values": {"bufferView": gltf.view(bytes([4, 0, 3, 0]))},
    }
    indices = gltf.add("accessors", componentType=5123, type="SCALAR", count=3, sparse=sparse)
    gltf.add("nodes", mesh=gltf.mesh(gltf.accessor(POINTS), indices=indices))
    np.testing.assert_array_equal(corners(gltf), [POINTS[[4, 0, 3]]])


@pytest.mark.parametrize(
    ("dtype", "normalized"), list(itertools.product(["i1", "u1", "i2", "u2"], [False, True]))
)
def test_quantized_positions(corners, dtype, normalized):
    limits = np.iinfo(dtype)
    stored = np.array([[limits.min, 0, 0], [limits.max, 0, 0], [0, 100, 0]])
    gltf = Gltf()
    gltf.json["extensionsRequired"] = ["KHR_mesh_quantization"]
    mesh = gltf.mesh(gltf.accessor(stored, dtype, normalized=normalized))
    scale = 50 if normalized else 0.01
    gltf.add("nodes", mesh=mesh, scale=[scale] * 3)
    expected = np.maximum(stored / limits.max, -1) if normalized else stored
    np.testing.assert_allclose(corners(gltf), [expected * scale], atol=1e-4)


def test_instances(corners):
    gltf = one_triangle(scale=[2, 2, 2])
    attributes = {
        "TRANSLATION": gltf.accessor([[1, 0, 0], [0, 0, 5]]),
        "ROTATION": gltf.accessor([[0, 0, 0, 127], [0, 0, 127, 0]], "i1", normalized=True),
        "SCALE": gltf.accessor([[1, 1, 1], [3, 3, 3]]),
    }
    gltf.json["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": attributes}}
    gltf.add("nodes", mesh=0)
    shape = np.array(TRIANGLE)
    expected = [2 * (shape + np.eye(3)[0]), 2 * (shape * [-3, -3, 3] + [0, 0, 5]), shape]
    np.testing.assert_array_equal(corners(gltf), expected)


def test_only_the_default_scene_is_taken(corners):
    gltf = one_triangle()
    gltf.add("nodes", mesh=0, translation=[7, 0, 0])
    gltf.json["scenes"] = [{"nodes": [0]}, {"nodes": [1]}]
    assert corners(gltf)[:, 0, 0].tolist() == [0]
    gltf.json["scene"] = 1
    assert corners(gltf)[:, 0, 0].tolist() == [7]


def test_a_long_chain_of_nodes(corners):
    gltf = one_triangle()
    for child in range(32768):
        gltf.add("nodes", children=[child], translation=[1 / 1024, 0, 0])
    assert corners(gltf)[0, 0, 0] == 32


def test_what_is_not_imported_is_listed(tmp_path):
    gltf = one_triangle()
    gltf.add("nodes", mesh=gltf.mesh(0, mode=1))
    level = load(tmp_path / "a.glb", gltf.glb())
    assert level.triangle_count == 1
    assert list(level.left_out) == ["points and lines"]


def test_looks_do_not_matter(corners):
    gltf = one_triangle(extras={"Name": 1, "name": 2})
    gltf.json.update(
        extensionsRequired=["KHR_texture_basisu", "KHR_materials_unlit"],
        images=[{"uri": "missing.png"}, {"bufferView": 99}, {}],
        materials=[7],
        skins=[7],
    )
    np.testing.assert_array_equal(corners(gltf), [TRIANGLE])


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("NAME", "caf\xe9").encode("latin-1"),
        lambda text: text.replace('"mesh": 0', '"mesh": 0.0, "children": null'),
        lambda text: text.replace("application/gltf-buffer", ""),
        lambda text: text.replace('"2.0"', '"2.9"'),
        lambda text: text.replace('"2.0"', '"3.0", "minVersion": "2.0"'),
        lambda text: text.replace('"NAME"', '"a", "extras": ' + "[" * 10**6 + "]" * 10**6),
    ],
)
def test_other_spellings(tmp_path, respell):
    level = load(tmp_path / "a.gltf", respell(one_triangle(name="NAME").text()))
    np.testing.assert_array_equal(level.triangles["corners"], [TRIANGLE])


@pytest.mark.parametrize(
    ("uri", "name"),
    [
        ("my%20caf%C3%A9.bin", "my café.bin"),
        ("a+b 100%.bin", "a+b 100%.bin"),
        ("data\\a.bin", "data/a.bin"),
        ("./data/../..a.bin", "..a.bin"),
    ],
)
def test_buffers_beside_the_file(tmp_path, uri, name):
    folder = tmp_path / "50%20 é: [x]"
    (folder / "data").mkdir(parents=True)
    gltf = one_triangle()
    (folder / name).write_bytes(gltf.data)
    level = load(folder / "a.gltf", gltf.text(uri))
    np.testing.assert_array_equal(level.triangles["corners"], [TRIANGLE])


@pytest.mark.parametrize(
    ("where", "change", "message"),
    [
        ("nodes", {"children": [0]}, "cycle"),
        ("nodes", {"children": [5]}, "nodes[5] does not exist"),
        ("nodes", {"mesh": 1}, "meshes[1] does not exist"),
        ("nodes", {"mesh": "0"}, "nodes[0].mesh: expected a whole number"),
        ("nodes", {"mesh": 2**32}, "nodes[0].mesh: expected a whole number"),
        ("nodes", {"translation": [0, None, 0]}, "nodes[0].translation[1]: expected a number"),
        ("nodes", {"rotation": [0, 0, 1]}, "a rotation has 4 numbers, not 3"),
        ("nodes", {"matrix": [1] * 16}, "the last row"),
        ("nodes", {"scale": [1e5, 1, 1]}, "is the scale right?"),
        ("accessors", {"count": 2}, "uses vertex 2, but its mesh has only 2"),
        ("accessors", {"count": 4}, "accessors[0]: it runs past the end of bufferViews[0]"),
        ("accessors", {"byteOffset": 4}, "runs past the end"),
        ("accessors", {"byteOffset": -4}, "expected a whole number"),
        ("accessors", {"bufferView": 9}, "bufferViews[9] does not exist"),
        ("accessors", {"type": "VEC2"}, "expected the type VEC3"),
        ("accessors", {"componentType": 5124}, "no componentType 5124"),
        ("bufferViews", {"byteOffset": 8}, "runs past the end of its buffer"),
        ("bufferViews", {"byteStride": 8}, "longer than their byteStride"),
        ("bufferViews", {"buffer": 1}, "buffers[1] does not exist"),
        (None, {"scene": 1}, "scenes[1] does not exist"),
        (None, {"buffers": [{"byteLength": 400}]}, "longer than the GLB's data"),
        (None, {"asset": {"version": "1.0"}, "nodes": {}}, "export it as glTF 2.0"),
        (None, {"extensionsRequired": ["ACME_voxels"]}, '"ACME_voxels", which is not read'),
        (None, {"asset": {"version": "2.1", "minVersion": "2.1"}}, 'minVersion is "2.1"'),
        (None, {"asset": {"version": "2.0", "minVersion": "10.0"}}, 'minVersion is "10.0"'),
        (None, {"asset": {"version": "3.0"}}, "export it as glTF 2.0"),
    ],
)
def test_faults_are_named(corners, where, change, message):
    gltf = one_triangle()
    gltf.json["meshes"][0]["primitives"][0]["indices"] = gltf.accessor([0, 1, 2], "u1")
    gltf.add("scenes", nodes=[0])
    (gltf.json[where][0] if where else gltf.json).update(change)
    with pytest.raises(fpssim.ScenarioError, match=r"a\.glb: ") as error:
        corners(gltf)
    assert message in str(error.value)
