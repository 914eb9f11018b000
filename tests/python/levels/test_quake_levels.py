"""Quake maps: their geometry in every format, and the player that fits them."""

import json
import math
import runpy

import numpy as np
import pytest

import fpssim
from levels import quake_files as q
from levels.quake_files import block, bsp_bytes, load, map_text, room, thing, write
from support import ROOT, actor, box, level_file, of_kind, world_of

FORWARD = fpssim.Input(forward=1)


@pytest.fixture(params=["bsp", "quake3", "valve", "brushDef"])
def build(request, tmp_path):
    def scenario(entities, **level):
        if request.param == "bsp":
            return load(write(tmp_path / "a.bsp", bsp_bytes(entities)), **level)
        return load(write(tmp_path / "a.map", map_text(entities, request.param)), **level)

    return scenario


def volume_of(level):
    """In cubic units. It is right only for closed surfaces that face outward."""
    return np.linalg.det(level.triangles["corners"] * 32).sum() / 6


def test_random_brushes_enclose_the_volume_that_their_planes_do(build):
    random = np.random.default_rng(5)
    samples = random.uniform(-64, 64, (100_000, 3))
    for _ in range(5):
        brush = block((-64,) * 3, (64,) * 3)
        normals = random.normal(size=(12, 3))
        brush.planes += [(n / np.linalg.norm(n), random.uniform(40, 90)) for n in normals]
        inside = np.all([samples @ n <= d for n, d in brush.planes], axis=0)
        level = build([thing("worldspawn", brush)], spawns=[[0, 0, 3]]).level
        assert volume_of(level) == pytest.approx(inside.mean() * 128**3, rel=0.015)


def test_repeated_planes_and_bevels_add_no_faces(build):
    cube = block((0, 0, 0), (64, 64, 64))
    cube.planes += [cube.planes[0], ((0.5**0.5, 0.5**0.5, 0), 64 * 2**0.5), ((0, 0, 1), 500)]
    level = build([thing("worldspawn", cube)], spawns=[[0, 0, 3]]).level
    assert level.triangle_count == 12
    assert volume_of(level) == pytest.approx(64**3)


def test_open_and_empty_brushes_are_counted_and_left_out(build):
    endless = q.Brush(block((0, 0, 0), (8, 8, 8)).planes[:5])
    level = build(room(shapes=[endless, block((9, 9, 9), (0, 0, 0))])).level
    assert level.triangle_count == 12
    assert level.left_out == ("brushes that enclose nothing: 2",)


def test_a_plane_through_collinear_points_is_ignored(tmp_path):
    line = "( 0 0 0 ) ( 8 8 8 ) ( 16 16 16 ) common/clip 0 0 0 1 1\n"
    text = map_text(room()).replace("{\n(", "{\n" + line + "(", 1)
    level = load(write(tmp_path / "a.map", text)).level
    assert level.bounds.tolist() == [[-32, -32, -0.5], [32, 32, 0]]
    assert not level.triangles["clip"].any()


def test_clip_stops_a_body_but_not_a_ray(build):
    walls = [block((64, -99, 0), (80, 99, 99), q.CLIP), block((320, -99, 0), (336, 99, 99))]
    world = fpssim.World(build(room(shapes=walls)))
    assert world.raycast((1, 0, 1), (1, 0, 0)).distance == pytest.approx(9)
    world.step(FORWARD, 60)
    assert world.actor("hero").position[0] * 32 == pytest.approx(64 - 15, abs=0.1)


def test_a_patch_follows_its_curve_to_two_units(build):
    arch = q.Patch([[(100, y, 0), (228, y, 256), (356, y, 0)] for y in (-64, -32, 0, 32, 64)])
    world = fpssim.World(build(room(shapes=[arch])))
    for t in np.linspace(0.02, 0.98, 25):
        hit = world.raycast(((100 + 256 * t) / 32, 0.3, 10), (0, 0, -1))
        assert (10 - hit.distance) * 32 == pytest.approx(512 * t * (1 - t) - 1, abs=1.01)


def test_fixed_entities_join_the_level_and_others_do_not(build):
    cube = block((100, 0, 0), (132, 32, 32))
    things = [thing(kind, cube) for kind in ("func_static", "func_wall", "func_illusionary")]
    level = build(room(*things, thing("func_static", cube, notfree=1))).level
    assert level.triangle_count == 3 * 12
    assert level.left_out == (
        "entities of other game types: 1",
        "func_illusionary: 1",
    )


def test_the_inside_of_a_brush_is_solid(build):
    world = fpssim.World(build(room(shapes=[block((100, -200, 0), (500, 200, 400))])))
    with pytest.raises(fpssim.Error, match="buried"):
        world.teleport("hero", (9, 0, 3))


def test_a_compiled_model_stands_at_its_origin(tmp_path):
    entities = room(thing("func_static", block((-8, -8, -8), (8, 8, 8)), origin="64 0 312"))
    assert load(write(tmp_path / "a.bsp", bsp_bytes(entities, 47))).level.bounds[1, 2] == 10


@pytest.mark.parametrize(
    ("texture", "triangles", "clips", "zones"),
    [
        ("{fence", 12, 0, 0),
        ("sky4", 12, 0, 0),
        ("skip", 12, 0, 0),
        ("common/caulk", 12, 0, 0),
        ("gothic/lavarock", 12, 0, 0),
        ("CLIP", 12, 12, 0),
        ("e1u1/clip", 12, 12, 0),
        ("hint", 0, 0, 0),
        ("trigger", 0, 0, 0),
        ("common/skip", 0, 0, 0),
        ("common/botclip", 0, 0, 0),
        ("*water0", 0, 0, 1),
        ("*lava1", 0, 0, 1),
        ("liquids/slime1", 0, 0, 1),
    ],
)
def test_contents_go_by_the_texture(tmp_path, texture, triangles, clips, zones):
    entities = room(shapes=[block((99, 0, 0), (199, 50, 50), texture=texture)], texture="rock")
    scenario = load(write(tmp_path / "a.map", map_text(entities, "quake1")))
    assert scenario.level.triangle_count == 12 + triangles
    assert np.count_nonzero(scenario.level.triangles["clip"]) == clips
    assert len(fpssim.World(scenario).objects) == zones


def test_quake_2_contents_go_by_their_flags(tmp_path):
    text = map_text(room(shapes=[block((99, 0, 0), (199, 50, 50), texture="e1u1/x")]))
    text = text.replace("e1u1/x 0 0 0 0.5 0.5 134217728", f"e1u1/x 0 0 0 1 1 {q.CLIP}")
    assert np.count_nonzero(load(write(tmp_path / "a.map", text)).level.triangles["clip"]) == 12


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_a_source_may_be_saved_in_any_usual_way(tmp_path, encoding):
    text = map_text(room(message='Caf\xe9 \\"{\\" // x', wad="C:\\wads\\")).replace("\n", "\r\n")
    assert load(write(tmp_path / "a.MAP", text.encode(encoding))).level.triangle_count == 12


def test_a_pk3_gives_the_named_map_or_its_only_one(tmp_path):
    small, large = bsp_bytes(room()), bsp_bytes(room(shapes=[block((99, 0, 0), (199, 9, 9))]))
    one = q.write_pk3(tmp_path / "one.pk3", {"readme.txt": "", "maps/small.bsp": small})
    two = q.write_pk3(tmp_path / "two.pk3", {"maps/small.bsp": small, "Maps/Large.BSP": large})
    assert load(one).level.triangle_count == 12
    for name in ("large", "maps/Large.bsp"):
        assert load(two, map=name).level.triangle_count == 24
    with pytest.raises(fpssim.Error, match='2 maps, so give "map": one of large, small'):
        load(two)
    with pytest.raises(fpssim.Error, match='did you mean "large"'):
        load(two, map="larg")


@pytest.mark.parametrize(
    "name",
    ["lqdm1", "lqdm2", "dmlab_lt_chasm", "dmlab_nav_maze_static_01", "dmlab_stairway_to_melon"],
)
def test_real_sources_match_their_manifest(name):
    files = json.loads(level_file("manifest.json").read_text())["files"]
    (facts,) = [entry for entry in files if entry["file"] == f"map/{name}.map"]
    scenario = load(level_file(facts["file"]))
    assert scenario.level.triangle_count == facts["triangles_in_file"]
    assert scenario.level.bounds == pytest.approx(np.array(facts["bounds"]), abs=1e-3)
    world = fpssim.World(scenario)
    for spawn in scenario.level.spawns:
        world.teleport("hero", spawn.position)
    for point in facts["standing_points"]:
        world.teleport("hero", point)
        world.step(ticks=60)
        assert world.actor("hero").position == pytest.approx(point, abs=0.01)


def quake_world(*boxes):
    return world_of(actor("hero", "quake_player"), boxes=boxes)


def test_the_player_runs_and_jumps_as_in_the_game():
    world = quake_world()
    world.step(FORWARD, 30)
    assert world.actor("hero").velocity[0] * 32 == pytest.approx(320)
    heights = []
    for _ in range(40):
        world.step(fpssim.Input(jump=True))
        heights.append(world.actor("hero").position[2] * 32)
    assert max(heights) == pytest.approx(270**2 / (2 * 800), abs=0.1)


@pytest.mark.parametrize("forward", [1, 0.2])
@pytest.mark.parametrize(("step", "reached"), [(18, 18), (19, 0)])
def test_the_player_climbs_18_units(forward, step, reached):
    world = quake_world(box((1, -9, 0), (19, 9, step / 32)))
    world.step(fpssim.Input(forward=forward), 90)
    assert world.actor("hero").position[2] * 32 == pytest.approx(reached, abs=0.1)


@pytest.mark.parametrize(("degrees", "climbs"), [(45.5, True), (46.5, False)])
def test_the_player_walks_up_the_games_slopes(tmp_path, degrees, climbs):
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    ramp = block((64, -500, 0), (1000, 500, 1000))
    ramp.planes.append(((-sin, 0, cos), -64 * sin))
    world = fpssim.World(load(write(tmp_path / "a.bsp", bsp_bytes(room(shapes=[ramp])))))
    world.step(FORWARD, 90)
    assert (world.actor("hero").position[2] > 2) == climbs


def test_bots_fight_as_quake_players(tmp_path):
    far = thing("info_player_deathmatch", origin="600 0 24")
    path = write(tmp_path / "a.bsp", bsp_bytes(room(far)))
    bots = [actor(f"b{i}", "quake_player", "spawn", brain="bot", team=i) for i in range(2)]
    rules = {"mode": "deathmatch", "time_limit": 60}
    scenario = fpssim.Scenario({"level": {"file": str(path)}, "actors": bots, "rules": rules})
    assert of_kind(fpssim.World(scenario).step(ticks=3600), "death")


def test_the_judge_of_matches_sees_a_move_through_a_wall():
    crossings = runpy.run_path(str(ROOT / "bench" / "quake_maps.py"))["crossings"]
    wall = quake_world(box((4, -1, 0), (4.1, 1, 2))).scenario.level.triangles["corners"]
    starts = np.array([[3.9, 0, 1], [3.9, 1.5, 1], [3.5, 0, 1], [9, 9, 0.2], [5, 0, 1.0]])
    ends = np.array([[4.2, 0, 1], [4.2, 1.5, 1], [3.9, 0, 1], [9, 9, -0.1], [-9, 0, 1.0]])
    assert crossings(starts, ends, wall) == [0, 3, 4]


def test_the_judge_of_matches_sees_own_deaths_and_long_stays(tmp_path):
    judge = runpy.run_path(str(ROOT / "bench" / "quake_maps.py"))
    pit = q.trigger("trigger_hurt", (64, -64, 0), (128, 64, 8), dmg=1000)
    world = fpssim.World(load(write(tmp_path / "a.bsp", bsp_bytes(room(pit)))))
    with world.record(tmp_path / "a.fpsr"):
        world.step(ticks=180)
        world.step(FORWARD, 60)
    replay = fpssim.Replay.load(tmp_path / "a.fpsr")
    assert [death.actor for death in judge["own_deaths"](replay)] == ["hero"]
    assert judge["longest_stay"](replay)[0] == pytest.approx(3, abs=0.3)
