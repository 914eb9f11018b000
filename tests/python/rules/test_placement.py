"""Whatever needs a place gets one, and gets it where the game is played."""

import itertools
import math

import numpy as np
import pytest

import fpssim
from fpssim import Input
from rules.stage import dummy, hero, play, stage, ticks_of
from support import FLOOR, actor, box, level_file

RETURNS = {"respawn_delay": 0.5}
# The corners of a box count through x, then y, then z. These faces look outward.
SIDES = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))


def box_mesh(low, high, *, inward=False):
    triangles = [t for a, b, c, d in SIDES for t in ([a, b, c], [a, c, d])]
    return {
        "vertices": list(itertools.product(*zip(low, high, strict=True))),
        "triangles": [t[::-1] for t in triangles] if inward else triangles,
    }


def walls(half, thickness, height):
    far = half + thickness
    return [
        box((-far, -far, 0), (-half, far, height)),
        box((half, -far, 0), (far, far, height)),
        box((-half, -far, 0), (half, -half, height)),
        box((-half, half, 0), (half, far, height)),
    ]


def starts(level, *actors, seeds=8):
    scenario = fpssim.Scenario({"level": level, "actors": list(actors)})
    return np.array([a.position for s in range(seeds) for a in fpssim.World(scenario, s).actors])


def crowd(position, count):
    return actor("crowd", position=position, count=count)


def covered(cover, *actors, **keys):
    """A world in which a 2 m cube comes to stand on the origin within a second."""
    if cover == "prop":
        keys["props"] = [{"position": [0, 0, 3], "size": [2, 2, 2]}]
    else:
        shape = box((-1, -1, 3), (1, 1, 5))
        keys["platforms"] = [shape | {"waypoints": [[0, 0, -3]], "speed": 10, "wait": 0.2}]
    return stage(*actors, **keys)


def until_covered(world):
    play(world, 0.6 if world.platforms else 1.5)


def assert_beside_the_cube(body):
    x, y, z = body.position
    assert body.alive
    assert 1 < max(abs(x), abs(y)) < 2
    assert z == pytest.approx(0, abs=0.01)


COVERS = pytest.mark.parametrize("cover", ["prop", "platform"])


@COVERS
@pytest.mark.parametrize("position", [(0, 0, 0), "spawn"])
def test_a_respawn_goes_beside_what_covers_its_point(cover, position):
    world = covered(cover, hero(position), level={"spawns": [[0, 0, 0]]})
    world.teleport("hero", [9, 0, 0])
    until_covered(world)
    world.set("hero", "health.respawn_delay", 0)
    world.damage("hero", 99)
    world.step()
    assert_beside_the_cube(world.actor("hero"))


@COVERS
def test_edits_go_beside_what_covers_their_point(cover):
    world = covered(cover, hero((9, 0, 0)))
    until_covered(world)
    world.teleport("hero", [0, 0, 0])
    assert_beside_the_cube(world.actor("hero"))
    assert_beside_the_cube(world.actor(world.spawn("robot", [0, 0, 0])))


@COVERS
def test_a_spawner_goes_beside_what_covers_its_point(cover):
    start = 1.5 if cover == "prop" else 0.6
    spawner = {"actor": {"archetype": "robot", "position": [0, 0, 0]}, "start": start}
    world = covered(cover, hero((19, 0, 0)), spawners=[spawner])
    assert ticks_of(play(world, start), "spawn") == [round(start * 60)]
    assert_beside_the_cube(world.actors[1])


@COVERS
def test_a_teleporter_sends_beside_what_covers_its_target(cover):
    pad = box((5, -1, 0), (7, 1, 2)) | {"kind": "teleport", "target": [0, 0, 0]}
    world = covered(cover, hero((9, 0, 0)), zones=[pad])
    until_covered(world)
    world.teleport("hero", [6, 0, 0])
    world.step()
    assert_beside_the_cube(world.actor("hero"))


def test_making_way_for_a_prop_never_crosses_a_wall():
    niche = [box((-1.3, -9, 0), (-1.1, 9, 3)), box((-1.3, 1.1, 0), (9, 1.3, 3))]
    world = covered("prop", hero((9, -5, 0)), boxes=niche, capacity={"actors": 13})
    until_covered(world)
    for _ in range(12):
        x, y, _ = world.actor(world.spawn("robot", [0, 0, 0])).position
        assert x > -1.1
        assert y < 1.1


@pytest.mark.parametrize("routes", [False, True])
def test_a_teleporter_with_a_buried_target_sends_near_it(routes):
    pad = box((5, -1, 0), (7, 1, 2)) | {"kind": "teleport", "target": [0, 0, 0]}
    world = stage(hero((6, 0, 0)), boxes=[box((-1, -1, 0), (1, 1, 3))], zones=[pad], routes=routes)
    world.step()
    assert 1.2 < math.hypot(*world.actor("hero").position[:2]) < 4


def test_a_body_that_has_outgrown_its_start_respawns_near_it():
    shelf = box((-1, -1, 1.8), (1, 1, 4))
    world = stage(hero(health=RETURNS), boxes=[shelf])
    world.teleport("hero", [9, 0, 0])
    world.set("hero", "body.height", 3)
    world.damage("hero", 99)
    play(world, 0.6)
    assert world.actor("hero").alive
    assert 1.2 < math.hypot(*world.actor("hero").position[:2]) < 4


def test_a_pickup_finds_a_place_on_a_floor_that_bodies_fill():
    level = {"boxes": [box((-0.8, -0.8, -1), (0.8, 0.8, 0))]}
    giant = dummy((0, 0, 0), "giant", body={"radius": 3, "height": 6})
    pickups = [{"kind": "ammo", "position": "random"}]
    definition = {"level": level, "actors": [hero((9, 0, 0)), giant], "pickups": pickups}
    (pickup,) = fpssim.World(fpssim.Scenario(definition)).pickups
    assert np.abs(pickup.position).max() < 0.8


@pytest.mark.parametrize("position", [(1, 2, 3), "spawn", "random"])
@pytest.mark.parametrize("made_by", ["list", "edit"])
def test_a_respawn_restores_the_whole_start(position, made_by):
    start = {"yaw": 70, "pitch": -20, "velocity": [1, 2, 3]}
    entry = {"archetype": "phoenix", "position": position, **start}
    world = stage(
        *[entry] * (made_by == "list"),
        archetypes={"phoenix": {"base": "robot", "health": RETURNS, "weapon": "rifle"}},
        level={"spawns": [{"position": [0, 0, 0], "yaw": 10}]},
        routes=position == "random",
    )
    if made_by == "edit":
        world.spawn("phoenix", position, **start)
    world.step()
    (first,) = world.actors
    world.set_brain_state(first.id, "chase")
    world.step({first.id: Input(aim=(0, 50), fire=True, crouch=True)}, ticks=20)
    world.damage(first.id, 99)
    world.step()
    twin = fpssim.World(world.scenario)
    twin.restore(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
    twin.step(ticks=30)
    (again,) = twin.actors
    assert (again.yaw, again.pitch, list(again.velocity)) == (70, -20, [1, 2, 3])
    assert (again.health, again.ammo, again.brain_state, again.height) == (5, 120, "idle", 1.75)


def test_random_starts_are_in_a_room_and_not_on_its_roof():
    slabs = [box((-6.3, -6.3, z), (6.3, 6.3, z + 0.3)) for z in (-0.3, 3)] + walls(6, 0.3, 3)
    meshes = [box_mesh(slab["min"], slab["max"]) for slab in slabs]
    cells = [box((at, -6, 0), (at + 0.2, 6, 3)) for at in (-2, 2)]
    cells += [box((-6, at, 0), (6, at + 0.2, 3)) for at in (-2, 2)]
    parapet = walls(6.2, 0.1, 4.3)
    for level in ({"meshes": meshes}, *({"boxes": slabs + more} for more in ([], cells, parapet))):
        assert starts(level, crowd("random", 4))[:, 2].max() < 0.1


@pytest.mark.parametrize(
    "level",
    [
        {"grid": ["#######", "#######", "###..##", "#######", "#######"]},
        {"grid": ["......", ".####.", ".####.", ".####.", ".####.", ".####."]},
        {"boxes": [box((-9, -9, -1), (9, 9, 0)), *walls(4, 5, 3)]},
    ],
)
def test_random_starts_are_not_on_wall_tops(level):
    assert starts(level, crowd("random", 2))[:, 2].max() < 0.1


def test_random_starts_prefer_open_ground_to_a_pit_in_it():
    level = {"boxes": [box((-20, -20, -1), (20, 20, 0)), *walls(2, 18, 3)]}
    assert starts(level, crowd("random", 2))[:, 2].min() > 2.9


@pytest.mark.parametrize("position", ["random", "spawn", (0, 0, 0)])
def test_a_crowd_stays_in_its_room(position):
    level = {"boxes": [FLOOR, *walls(2, 18, 3)], "spawns": [[0, 0, 0]]}
    assert starts(level, crowd(position, 24), seeds=4)[:, 2].max() < 0.1
    with pytest.raises(fpssim.ScenarioError, match="no room"):
        starts(level, crowd(position, 60))


def test_one_spawn_point_serves_a_crowd_round_a_corner():
    rows = ["#######", "#S#...#", "#.#.#.#", "#...#.#", "#######"]
    places = starts({"grid": {"rows": rows, "cell_size": 1.2}}, crowd("spawn", 16), seeds=2)
    assert places[:, 2].max() < 0.1
    assert min(itertools.starmap(math.dist, itertools.combinations(places[:16], 2))) > 0.59


def test_a_crowd_from_a_raised_spawn_point_lands_on_its_floor():
    level = {"boxes": [FLOOR, *walls(2, 0.5, 1.5)], "spawns": [[0, 0, 2]]}
    assert np.abs(starts(level, crowd("spawn", 20), seeds=2)[:, :2]).max() < 2


def test_an_actor_inside_a_closed_mesh_is_put_outside_it():
    level = {"boxes": [FLOOR], "meshes": [box_mesh((-2, -3, 0), (3, 3, 3))]}
    first, *rest = starts(level, hero(), crowd("random", 3), seeds=1)
    assert first == pytest.approx([-2.3, 0, 0], abs=0.03)
    assert all(max(abs(x), abs(y)) > 2 and z < 0.1 for x, y, z in rest)


@pytest.mark.parametrize("inward", [False, True])
@pytest.mark.parametrize("boxes", [[], [FLOOR]])
def test_a_room_of_one_closed_surface_is_a_fine_place(inward, boxes):
    level = {"boxes": boxes, "meshes": [box_mesh((-9, -9, 0), (9, 9, 4), inward=inward)]}
    assert starts(level, hero((1, 2, 0)), seeds=1)[0] == pytest.approx([1, 2, 0], abs=0.01)


def test_a_hut_with_a_door_is_a_fine_place():
    hut = box_mesh((-2, -2, 0), (2, 2, 3))
    del hut["triangles"][0]
    level = {"boxes": [FLOOR], "meshes": [hut]}
    assert starts(level, hero(), seeds=1)[0] == pytest.approx([0, 0, 0], abs=0.01)


def test_a_file_on_its_side_gets_a_hint(tmp_path):
    path = tmp_path / "yard.obj"
    path.write_text("v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nf 1 2 3 4\n")

    def load(up, *actors):
        return fpssim.Scenario({"level": {"file": path, "up": up}, "actors": list(actors)})

    assert load("z").notes == ()
    assert "`up`" in load("y").notes[0]
    with pytest.raises(fpssim.ScenarioError, match="on its side"):
        load("y", hero("random"))


def test_bots_start_inside_a_real_map():
    scenario = fpssim.Scenario.load(level_file("gltf/zdm2.glb"))
    heights = [a.position[2] for seed in range(20) for a in fpssim.World(scenario, seed).actors]
    assert max(heights) < 6  # the lowest roof is at 6.8 m
