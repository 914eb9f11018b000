"""The `nodes` key, on glTF nodes and on OBJ objects and groups."""

import fnmatch
import random

import pytest

import fpssim
from levels.gltf_builder import TRIANGLE, Gltf, load

TREE = {"House": ["Wall", "Glass_Door", "Glass_Roof"], "Garden": ["Fence", "Café"]}
PARTS = [part for parts in TREE.values() for part in parts]


def glb_of(tree):
    """The nth part is a triangle that starts at x = n."""
    gltf = Gltf()
    mesh = gltf.mesh(gltf.accessor(TRIANGLE))
    for x, part in enumerate(part for parts in tree.values() for part in parts):
        gltf.add("nodes", name=part, mesh=mesh, translation=[x, 0, 0])
    names = [node["name"] for node in gltf.json["nodes"]]
    for name, parts in tree.items():
        gltf.add("nodes", name=name, children=[names.index(part) for part in parts])
    return gltf.glb()


def obj_text():
    lines = []
    for name, parts in TREE.items():
        lines.append(f"o {name}")
        for part in parts:
            lines += [f"g {part}", f"v {PARTS.index(part)} 0 0", "v 9 1 0", "v 9 0 1", "f -3 -2 -1"]
    return "\n".join(lines)


@pytest.fixture(params=["a.glb", "a.obj"])
def chosen(request, tmp_path):
    def choose(column="layers", **nodes):
        content = glb_of(TREE) if request.param == "a.glb" else obj_text()
        rows = load(tmp_path / request.param, content, nodes=nodes, layers=16).triangles
        return {PARTS[int(row["corners"][0, 0])]: row[column] for row in rows}

    return choose


@pytest.mark.parametrize(
    ("nodes", "names"),
    [
        ({}, PARTS),
        ({"include": ["garden"]}, ["Fence", "Café"]),
        ({"include": ["WALL", "caf?"]}, ["Wall", "Café"]),
        ({"exclude": "glass*"}, ["Wall", "Fence", "Café"]),
        ({"include": ["house"], "exclude": ["*door"]}, ["Wall", "Glass_Roof"]),
        ({"include": ["wall", "fence"], "exclude": ["house"]}, ["Fence"]),
    ],
)
def test_including_and_excluding(chosen, nodes, names):
    assert list(chosen(**nodes)) == names


def test_the_nearest_node_and_the_most_exact_pattern_give_the_layers(chosen):
    layers = chosen(layers={"House": 8, "glass*": 2, "glass_r*": 4, "fence": 1, "fence*": 2})
    assert layers == {"Wall": 8, "Glass_Door": 2, "Glass_Roof": 4, "Fence": 1, "Café": 16}


def test_clips(chosen):
    clips = chosen("clip", clip=["garden"])
    assert [name for name, clip in clips.items() if clip] == TREE["Garden"]


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        ({"exclude": ["fense*"]}, 'matches no name in the file; did you mean "Fence"'),
        ({"exclude": ["*"]}, "the rules leave no triangles"),
        ({"layers": {"glas*": 2, "*door": 4}}, '"Glass_Door" equally well'),
        ({"include": []}, "an empty list takes nothing"),
        ({"exlude": ["wall"]}, 'did you mean "exclude"'),
    ],
)
def test_mistakes(chosen, nodes, message):
    with pytest.raises(fpssim.ScenarioError, match=message):
        chosen(**nodes)


def test_patterns_agree_with_fnmatch(tmp_path):
    draw = random.Random(1)
    names = sorted({"".join(draw.choices("abé", k=draw.randint(1, 6))) for _ in range(200)})
    (tmp_path / "a.glb").write_bytes(glb_of({"": names}))
    for _ in range(200):
        pattern = "".join(draw.choices("abé?**", k=draw.randint(1, 5)))
        if expected := fnmatch.filter(names, pattern):
            rows = load(tmp_path / "a.glb", nodes={"include": [pattern]}).triangles
            assert [names[int(x)] for x in rows["corners"][:, 0, 0]] == expected, pattern


@pytest.mark.parametrize(("pattern", "x"), [("north", 1), ("north wall", 1), ("shed", 2)])
def test_obj_groups_have_several_names_and_end_with_their_object(tmp_path, pattern, x):
    text = "v 1 0 0\nv 2 0 0\nv 0 1 0\nv 0 0 1\ng north wall\no hut\nf 1 3 4\no shed\nf 2 3 4\n"
    rows = load(tmp_path / "a.obj", text, nodes={"include": [pattern]}).triangles
    assert rows["corners"][:, 0, 0].tolist() == [x]


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [("a.map", "nodes", {"clip": ["a"]}), ("a.bsp", "map", "a"), ("a.obj", "entities", False)],
)
def test_keys_of_other_formats_are_refused(tmp_path, name, key, value):
    with pytest.raises(fpssim.ScenarioError, match=f'"{key}" applies only to'):
        load(tmp_path / name, "unread", **{key: value})
