"""Wrong level files get a clear error, and a level cannot reach outside its folder."""

import json
import os
import random
import sys

import pytest

import fpssim
from levels.gltf_builder import level_definition, load, one_triangle
from support import run_python

OBJ = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
GLB = one_triangle().glb()
ENDINGS = ["obj", "gltf", "glb", "bsp", "pk3", "map"]
MIB = 2**20

LOAD_UNDER_A_CAP = """
import json, resource, sys
import fpssim
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
for definition in json.load(sys.stdin):
    try:
        print(fpssim.Scenario(definition))
    except fpssim.ScenarioError as error:
        print(error)
"""


def billions_of_instances():
    gltf = one_triangle()
    zeros = gltf.add("accessors", componentType=5126, type="VEC3", count=2**31 - 1)
    instancing = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": zeros}}}
    gltf.add("nodes", mesh=gltf.mesh(zeros), extensions=instancing)
    return gltf.glb()


def wrong_files():
    """Rows of a name, the first bytes, the size to pad it to, and the cause."""
    for ending in ENDINGS:
        yield f"empty.{ending}", b"", 0, "the file is empty"
        yield f"huge.{ending}", b"", 4096 * MIB, "larger than the limit of 1024 MiB"
        yield f"lfs.{ending}", b"version https://git-lfs.github.com/spec/v1\n", 0, "git lfs pull"
    for ending in ("obj", "gltf", "glb", "map"):
        yield f"page.{ending}", b"<!DOCTYPE html>\n<html></html>", 0, "<!DOCTYPE"
    yield "fbx.glb", b"Kaydara FBX Binary  \0", 900 * MIB, 'it starts with "Kaydara FBX Binary'
    yield "glb.obj", GLB, 0, "it starts as a .glb file does; rename it"
    yield "glb.gltf", GLB, 900 * MIB, "as a .glb file does"
    yield "gltf.glb", one_triangle().text().encode(), 0, 'not a .glb file: it starts with "{'
    yield "zip.glb", b"PK\x03\x04", 0, "unpack this zip archive"
    yield "bsp.map", b"IBSP.\0\0\0", 0, "as a .bsp file does"
    yield "noise.obj", random.Random(0).randbytes(999), 0, "is not an OBJ statement"
    yield "zeros.obj", b"", MIB, "no faces"
    yield "scenario.gltf", b'{"level": {}}', 0, "JSON but not glTF"
    yield "cut.obj", OBJ[:-3], 0, "line 4: the file ends within a face of 2 corners"
    yield "cut.gltf", one_triangle().text()[:-9].encode(), 0, "cut short"
    for size in range(1, len(GLB), 7):
        yield f"cut{size}.glb", GLB[:size], 0, "cut short"
    yield "long.obj", OBJ * 200, 1000 * MIB, "too large for the memory"
    yield "long.gltf", b'{"asset":', 900 * MIB, "larger than the limit of 256 MiB"
    yield "nodes.gltf", b'{"nodes":[' + b"{}," * 600_000, 0, "past the limit of 500000 nodes"
    yield "deep.gltf", b'{"nodes":' + b"[" * MIB, 0, "cut short"
    yield "instances.glb", billions_of_instances(), 0, "past the limit of 5000000 triangles"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.unsanitized
def test_wrong_files_are_refused_under_a_cap_on_memory(tmp_path):
    causes = {}
    for name, start, size, cause in wrong_files():
        causes[tmp_path / name] = cause
        (tmp_path / name).write_bytes(start)
        os.truncate(tmp_path / name, max(size, len(start)))
    definitions = json.dumps([level_definition(path) for path in causes])
    result = run_python(
        "-c", LOAD_UNDER_A_CAP, input=definitions, env={"OPENBLAS_NUM_THREADS": "1"}
    )
    assert result.returncode == 0, result.stderr
    for (path, cause), line in zip(causes.items(), result.stdout.splitlines(), strict=True):
        assert f"{path}: " in line
        assert cause in line


@pytest.mark.parametrize(
    ("uri", "cause"),
    [
        ("../outside.bin", "path leads outside"),
        ("sub/../../outside.bin", "path leads outside"),
        ("..\\outside.bin", "path leads outside"),
        ("%2e%2E%2Foutside.bin", "path leads outside"),
        ("{root}/outside.bin", "path leads outside"),
        ("link.bin", "link leads outside"),
        ("up/outside.bin", "link leads outside"),
        ("file://{root}/outside.bin", "a URL"),
        ("made-up://outside.bin", "a URL"),
        ("C:\\outside.bin", "names a drive"),
        ("outside.bin", "no such file"),
        ("short.bin%00", "zero byte"),
        ("short.bin", "cut short"),
        ("pipe.bin", "a pipe or a device"),
        ("sub", "a folder"),
    ],
)
def test_a_buffer_must_be_a_file_in_the_level_s_folder(tmp_path, monkeypatch, uri, cause):
    gltf = one_triangle()
    folder = tmp_path / "level"
    (folder / "sub").mkdir(parents=True)
    (tmp_path / "outside.bin").write_bytes(gltf.data)
    (folder / "short.bin").write_bytes(gltf.data[:-1])
    (folder / "link.bin").symlink_to("../outside.bin")
    (folder / "up").symlink_to("..")
    os.mkfifo(folder / "pipe.bin")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(fpssim.ScenarioError, match=rf"a\.gltf: .*{cause}"):
        load(folder / "a.gltf", gltf.text(uri.format(root=tmp_path)))


def test_links_that_stay_in_the_folder_are_followed(tmp_path):
    gltf = one_triangle()
    (tmp_path / "real.bin").write_bytes(gltf.data)
    (tmp_path / "link.bin").symlink_to("real.bin")
    (tmp_path / "alias").symlink_to(".")
    assert load(tmp_path / "alias/a.gltf", gltf.text("link.bin")).triangle_count == 1


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_pipe_is_not_waited_for(tmp_path, ending):
    os.mkfifo(tmp_path / f"a.{ending}")
    with pytest.raises(fpssim.ScenarioError, match="a pipe or a device"):
        load(tmp_path / f"a.{ending}")
