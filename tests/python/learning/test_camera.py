"""The camera sensor's pictures."""

import hashlib
import json
import math
import os
import pickle
import sys

import numpy as np
import pytest

import fpssim
from fpssim import CLASS_NAMES, Input, Scenario, Task, World
from support import FLOOR, ROOT, actor, box, definition, level_file, run_python, world_of

ALL = ["color", "gray", "depth", "class", "instance"]
ARCHETYPES = ["player", "bot", "quake_player", "robot", "hunter", "ghost", "charger", "patroller"]
THEMES = ["base", "castle", "town", "desert", "ice", "factory"]
LEVEL_FILES = [
    "obj/dungeon.obj", "obj/nav_test.obj", "obj/sauerbraten_fdm6.obj", "obj/undulating.obj",
    "gltf/collision-world.glb", "gltf/dungeon_datauri.gltf", "gltf/navcat_bridges.glb",
    "gltf/tower-big.meshopt.glb", "gltf/truck_town/town_model.gltf", "gltf/zdm2.glb",
    "map/dmlab_lt_chasm.map", "map/dmlab_nav_maze_static_01.map",
    "map/dmlab_stairway_to_melon.map", "map/lqdm1.map", "map/lqdm2.map",
]  # fmt: skip


def level_of(name):
    keys = {"entities": False} if name.endswith(".map") else {}
    return {"file": str(level_file(name)), "navmesh": False, **keys}


def picture(world, *channels, **keys):
    camera = {"kind": "camera", "channels": list(channels or ["color"]), **keys}
    return Task(world.scenario, sensors={"view": camera}, flatten=True).observe(world)


def classes(world, **keys):
    return {CLASS_NAMES[number] for number in np.unique(picture(world, "class", **keys))}


def with_level(*actors, **keys):
    return Scenario(definition(*actors, level={"boxes": [FLOOR], **keys}))


def compare_with_rays(level, views):
    """From random places, inside solids too, with a size that is no whole number of blocks."""
    eye = actor("eye", movement={"mode": "fly"}, body={"solid": False}, weapon=None)
    scenario = Scenario(definition(eye, level={**level, "navmesh": False}))
    low, high = scenario.level.bounds
    lens = {"width": 171, "height": 133, "range": 2 * float(np.linalg.norm(high - low)) / 5}
    camera = {"kind": "camera", "channels": ["depth", "class"], **lens}
    task = Task(scenario, sensors={"camera": camera, "rays": {"kind": "image", **lens}})
    world, draw, wrong, seen = World(scenario), np.random.default_rng(0), 0, 0
    for _ in range(views):
        place, yaw, pitch = draw.uniform(low, high), draw.uniform(-180, 180), draw.uniform(-70, 40)
        world.teleport("eye", place, yaw=yaw, pitch=pitch)
        both = task.observe(world)
        (depth, kind), (share, ray_kind) = np.moveaxis(both["camera"], -1, 0), both["rays"]
        differs = (np.abs(depth - 255 * share) > 0.6) | ((kind != ray_kind) & (depth < 255))
        wrong, seen = wrong + differs.sum(), seen + (ray_kind != 0).sum()
    assert seen > 2000 * views
    # Only a pixel whose middle lies on an outline, to within rounding, may differ.
    assert wrong <= 1e-4 * seen


@pytest.mark.parametrize("name", ["team_deathmatch_v0", "my_way_home_v0", "obstacle_course"])
def test_depth_and_class_are_the_ray_casters_on_bundled_levels(name):
    level = Scenario.load(name).to_dict()["level"]
    level = level[0] if isinstance(level, list) else level
    triangles = Scenario(definition(actor("a", "ghost"), level=level)).level.triangles
    corners = triangles["corners"].reshape(-1, 3).tolist()
    faces = np.arange(len(corners)).reshape(-1, 3).tolist()
    compare_with_rays({"meshes": [{"vertices": corners, "triangles": faces}]}, 10)


@pytest.mark.parametrize("name", LEVEL_FILES)
def test_depth_and_class_are_the_ray_casters_on_level_files(name):
    compare_with_rays(level_of(name), 10)


def showroom():
    """One of everything that can be seen."""
    cast = [
        actor(name, name, (7, 1.5 * index - 5, 0), yaw=150, brain=None, team=index % 3)
        for index, name in enumerate(ARCHETYPES)
    ]
    zones = [
        {"kind": kind, "position": [3, 1.2 * index - 2.4, 0], "size": [1, 1, 0.2], **keys}
        for index, (kind, keys) in enumerate(
            {
                "goal": {},
                "hurt": {},
                "launch": {"velocity": [0, 0, 5]},
                "teleport": {"target": [0, 9, 0]},
                "control": {},
            }.items()
        )
    ]
    zones += [
        {"kind": "water", "position": [2, 1.2, 0], "size": [0.8, 1, 0.5]},
        {"kind": "ladder", "position": [9.9, 7, 0], "size": [0.2, 1, 3]},
    ]
    pickups = [
        {"kind": "health", "position": [4.5, -3, 0]},
        {"kind": "ammo", "position": [4.5, -1, 0]},
        {"kind": "weapon", "weapon": "rifle", "position": [4.5, 1, 0]},
        {"kind": "item", "position": [4.5, 3, 0]},
        {"kind": "armor", "position": [4.5, -2, 0]},
        {"effect": "quake_quad_damage", "position": [4.5, 2, 0]},
    ]
    shapes = ["box", "sphere", "cylinder"]
    return definition(
        actor("hero", pitch=-8),
        *cast,
        boxes=[box((12, -20, 0), (13, 4, 4)), box((10, 5, 0), (11, 8, 3)) | {"color": "#3080c0"}],
        zones=zones,
        pickups=pickups,
        props=[
            {"shape": shape, "position": [5.5 + i, -5 - i, 0]} for i, shape in enumerate(shapes)
        ],
        flags=[{"team": 1, "position": [6, 5.5, 0]}],
        platforms=[box((10, -3, 2), (11, 0, 4)) | {"waypoints": [[0, 0, 1]]}],
    )


def test_everything_has_a_class():
    world = World(Scenario(showroom()))
    world.step({"player": Input(fire=True), "robot": Input(fire=True)}, ticks=58)
    world.step({"hero": Input(fire=True), "robot": Input(fire=True)}, ticks=4)
    assert classes(world, width=640, height=480) == set(CLASS_NAMES)


def test_water_tints_once_what_is_seen_through_it_and_has_no_depth():
    def seen(*spans):
        zones = [
            {"kind": "water", "position": [(a + b) / 2, 0, 0], "size": [b - a, 40, height]}
            for a, b, height in spans
        ]
        world = world_of(actor("hero"), zones=zones)
        return picture(world, "color", "depth", "class").astype(int)

    dry, pool, under = seen(), seen((2, 8, 0.5)), seen((-5, 5, 9))
    is_wet = pool[..., 4] == CLASS_NAMES.index("water")
    # From 1.65 m up, its near foot is 2 m ahead and its far brim 8 m.
    assert np.flatnonzero(is_wet[:, 80])[[0, -1]] == pytest.approx([60 + 80 * 1.12 / 8, 119], abs=1)
    assert np.array_equal(pool[~is_wet], dry[~is_wet])
    assert np.array_equal(pool[..., 3], dry[..., 3])
    assert (pool[is_wet][:, 2] > pool[is_wet][:, 0] + 40).all()
    assert np.array_equal(seen((2, 5, 0.5), (5, 8, 0.5)), pool)
    assert (under[..., 4] == CLASS_NAMES.index("water")).all()


@pytest.mark.parametrize(("size", "yaw"), [([0.2, 1, 3], 0), ([1, 0.2, 3], 90), ([1, 1, 3], 90)])
def test_a_ladder_has_rungs_and_faces_away_from_its_wall(size, yaw):
    ladder = {"kind": "ladder", "position": [3, 0, 0], "size": size, "yaw": yaw}
    world = world_of(actor("hero"), boxes=[box((3.5, -5, 0), (4, 5, 5))], zones=[ladder])
    drawn = picture(world, "class")[..., 0] == CLASS_NAMES.index("ladder")
    assert drawn.any(axis=0).sum() == pytest.approx(80 * 1 / 3, abs=2)
    assert np.diff(drawn[:, 80].astype(int)).clip(0).sum() == 8


def test_a_grenade_is_darker_than_a_rocket():
    def brightness(weapon):
        world = world_of(actor("hero", weapon=weapon))
        world.step(Input(fire=True), ticks=6)
        gray, kind = np.moveaxis(picture(world, "gray", "class"), -1, 0)
        return gray[kind == CLASS_NAMES.index("projectile")].mean()

    assert brightness("grenade_launcher") < 0.8 * brightness("rocket_launcher")


def test_each_kind_of_pickup_has_its_own_colour_on_a_map():
    sensor = {"kind": "map", "channels": ["color", "class"], "range": 8}
    world = World(Scenario(showroom()))
    plan = Task(world.scenario, sensors={"plan": sensor}, flatten=True).observe(world)
    kinds = ["health", "ammo", "weapon", "item", "armor", "power_up"]
    colors = {tuple(plan[plan[..., 3] == CLASS_NAMES.index(kind)][0, :3]) for kind in kinds}
    assert len(colors) == len(kinds)
    assert min(map(max, colors)) > 128


def golden_digests():
    """The showroom in each theme, after a little walking and shooting."""
    digests = {}
    for theme in [*THEMES, "random"]:
        keys = showroom()
        keys["level"]["theme"] = theme
        world = World(Scenario(keys), seed=3)
        world.step({"hero": Input(fire=True), "player": Input(forward=1, crouch=True)}, ticks=4)
        pixels = picture(world, *ALL, width=203, height=141, weapon=True).tobytes()
        digests[theme] = hashlib.sha256(pixels + picture(world).tobytes()).hexdigest()[:16]
    return digests


@pytest.mark.parametrize("target", fpssim.simd_targets())
def test_each_kernel_draws_the_golden_pictures(target):
    script = "import json, learning.test_camera as own; print(json.dumps(own.golden_digests()))"
    paths = os.pathsep.join(sys.path)
    result = run_python("-c", script, env={"FPSSIM_SIMD": target, "PYTHONPATH": paths})
    golden = json.loads((ROOT / "tests/python/learning/golden_pictures.json").read_text("utf-8"))
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout) == golden
    assert len(set(golden.values())) == len(golden)


def test_channels_come_in_the_order_wanted():
    world = World(Scenario(showroom()))
    alone = {name: picture(world, name, width=37, height=21) for name in ALL}
    draw = np.random.default_rng(0)
    for _ in range(25):
        order = draw.permutation(ALL)[: draw.integers(2, 6)].tolist()
        expected = np.concatenate([alone[name] for name in order], axis=-1)
        assert np.array_equal(picture(world, *order, width=37, height=21), expected), order
    assert np.abs(alone["gray"][..., 0] - alone["color"] @ [0.299, 0.587, 0.114]).max() < 1.5


def test_an_instance_is_an_id():
    world = world_of(actor("hero"), actor("other", "robot", (4, 0, 0)))
    kind, instance = np.moveaxis(picture(world, "class", "instance"), -1, 0)
    assert np.array_equal(instance, (kind == CLASS_NAMES.index("enemy")) * world.actor("other").id)


@pytest.mark.parametrize("archetype", ARCHETYPES)
@pytest.mark.parametrize("body", [{}, {"hit_box": None, "radius": 0.6, "height": 1.7}])
def test_a_figure_stays_inside_its_hit_shape_and_fills_much_of_it(archetype, body):
    other = actor("other", archetype, (4, 0, 0.02), brain=None, team=1, body=body)
    world = world_of(actor("hero", pitch=-8), other)
    sensors = {"camera": {"kind": "camera", "channels": ["class"]}}
    task = Task(
        world.scenario, sensors=sensors | {"rays": {"kind": "image", "width": 160, "height": 120}}
    )
    for step in range(12):
        world.step({"other": Input(forward=0.3, turn_left=6, look_up=1, crouch=step > 7)}, ticks=7)
        both, enemy = task.observe(world), CLASS_NAMES.index("enemy")
        drawn, solid = both["camera"][..., 0] == enemy, both["rays"][1] == enemy
        assert not (drawn & ~solid).any()
        assert drawn.sum() > 0.15 * solid.sum() > 0


def test_archetypes_and_teams_look_different_and_a_base_is_inherited():
    def seen(archetype, team=1, relative=False):
        other = actor("other", archetype, (3, 0, 0), yaw=180, team=team)
        world = world_of(actor("hero"), other, archetypes={"brute": {"base": "charger"}})
        return picture(world, relative_colors=relative).tobytes()

    assert len({seen(name) for name in ARCHETYPES}) == len(ARCHETYPES)
    assert seen("brute") == seen("charger")
    assert seen("bot", 1) != seen("bot", 2)
    assert seen("bot", 1, True) == seen("bot", 2, True) != seen("bot", 0, True)


def test_a_figure_shows_what_it_does():
    def seen(action, yaw=90):
        world = world_of(actor("hero"), actor("other", "player", (3, 0, 0), yaw=yaw))
        world.step({"other": action}, ticks=8)
        state = world.actor("other").position - [3, 0, 0]
        world.teleport("hero", state)
        return picture(world, "class") == CLASS_NAMES.index("friend")

    still = seen(Input())
    for other in (
        seen(Input(), -90),
        *(seen(Input(**{key: 1})) for key in ("forward", "crouch", "fire")),
    ):
        assert (other != still).sum() > 10


def test_a_random_theme_follows_the_seed():
    scenario = with_level(theme="random")
    assert len({picture(World(scenario, seed)).tobytes() for seed in [*range(8), 0, 1]}) == 8


def test_looks_are_in_no_hash_and_are_stored():
    wall = box((4, -9, 0), (5, 9, 9))
    plain = with_level(boxes=[FLOOR, wall])
    painted = with_level(boxes=[FLOOR, wall | {"color": "#00ff00"}], theme="ice")
    assert (plain.hash, World(plain).hash()) == (painted.hash, World(painted).hash())
    World(painted).restore(pickle.loads(pickle.dumps(World(plain).snapshot())))
    pixels = picture(World(painted))
    assert np.array_equal(picture(World(Scenario.from_bytes(painted.to_bytes()))), pixels)
    red, green, blue = pixels[40, 80].tolist()
    assert green > 120
    assert max(red, blue) < 20


def test_what_is_disabled_or_masked_is_not_seen():
    keys = showroom()
    for name in ("zones", "pickups", "props", "flags", "platforms"):
        keys[name] = [thing | {"enabled": False} for thing in keys[name]]
    world = World(Scenario(keys))
    assert classes(world) == {"nothing", "level", "enemy", "friend"}
    assert classes(world, mask=2) == {"nothing"}


def test_a_batch_gives_each_worlds_own_picture_beside_other_sensors():
    scenario = Scenario.load("duel_v0")
    sensors = {"a": {"kind": "camera", "width": 33, "height": 21}, "b": {"kind": "self"}}
    task, batch = Task(scenario, sensors=sensors), fpssim.Batch(scenario, 5, threads=2)
    seen = task.step(batch).observations
    assert (seen["a"].shape, seen["a"].dtype) == ((5, 2, 21, 33, 3), np.uint8)
    assert task.sensors["a"].fields == ("red", "green", "blue")
    flat = task.replace(flatten=True).observe(batch)
    assert flat.shape[-1] == task.observation_size == 21 * 33 * 3 + math.prod(seen["b"].shape[2:])
    for name in sensors:
        assert np.array_equal(task.split(flat)[name], seen[name])
        for index in range(5):
            alone = task.observe(batch.world(index), task.agents[1])
            assert np.array_equal(seen[name][index, 1], alone[name])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: with_level(theme="moon"), "level.theme"),
        (lambda: with_level(boxes=[FLOOR | {"color": "#12345g"}]), "expected a colour"),
        (lambda: picture(world_of(), "colour"), "channels"),
        (lambda: picture(world_of(), "gray", "gray"), "channels"),
        (lambda: picture(world_of(), channels=[]), "at least one channel"),
        (lambda: Task(with_level(), sensors={"a": {"kind": "rays", "classes": ["mark"]}}), "mark"),
    ],
)
def test_bad_keys_are_refused(make, words):
    with pytest.raises(fpssim.ScenarioError, match=words):
        make()
