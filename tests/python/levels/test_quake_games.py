"""Which entities of a Quake map are in a game, and which rules the map brings."""

import pytest

import fpssim
from levels.quake_files import block, bsp_bytes, load, map_text, room, thing, trigger, write
from support import of_kind

CUBE = block((99, 0, 0), (199, 50, 50))


@pytest.fixture
def flag_game(tmp_path):
    entities = room(
        thing("team_CTF_redflag", origin="-320 0 40"),
        thing("team_CTF_blueflag", origin="320 0 40"),
        thing("team_CTF_redspawn", origin="-320 320 24"),
        thing("team_CTF_bluespawn", origin="320 320 24"),
        thing("item_health", origin="32 0 9", gametype="ctf oneflag"),
        thing("item_health", origin="64 0 9", notfree=1),
        thing("item_health", origin="96 0 9", notteam=1),
        thing("item_health", origin="128 0 9", not_gametype="ctf"),
        thing("item_health", origin="160 0 9", notq3a=1),
    )
    return {
        "level": {"file": str(write(tmp_path / "a.bsp", bsp_bytes(entities)))},
        "actors": [{"archetype": "quake_player", "brain": "bot", "position": "spawn"}],
        "rules": {"mode": "capture_the_flag", "time_limit": 60},
    }


def test_the_mode_chooses_the_entities(flag_game):
    def contents(scenario):
        world = fpssim.World(scenario)
        flags = [(flag.team, *flag.position) for flag in world.flags]
        return flags, [p.position[0] for p in world.pickups], len(scenario.level.spawns)

    scenario = fpssim.Scenario(flag_game)
    assert contents(scenario) == ([(0, -10, 0, 0), (1, 10, 0, 0)], [1, 2], 2)
    assert contents(scenario.replace({"rules.mode": "deathmatch"})) == ([], [3, 4], 3)
    assert of_kind(fpssim.World(scenario).step(ticks=900), "flag_capture")


def test_a_scenarios_own_flags_replace_the_maps(flag_game):
    flags = [{"team": team, "position": [0, team, 0]} for team in (0, 1)]
    world = fpssim.World(fpssim.Scenario({**flag_game, "flags": flags}))
    assert [flag.position[1] for flag in world.flags] == [0, 1]


def test_a_maps_gravity_counts_unless_the_rules_give_one(tmp_path):
    def jump_height(scenario):
        world = fpssim.World(scenario)
        heights = []
        for tick in range(120):
            world.step(fpssim.Input(jump=tick == 1))
            heights.append(world.actor("hero").position[2] * 32)
        return max(heights)

    scenario = load(write(tmp_path / "a.bsp", bsp_bytes(room(gravity=200))))
    assert scenario.level.left_out == ()
    for each in (scenario, fpssim.Scenario.from_bytes(scenario.to_bytes())):
        assert jump_height(each) == pytest.approx(270**2 / 400, abs=1)
    usual = scenario.replace({"rules.gravity": 9.8})
    assert jump_height(usual) == pytest.approx(270**2 / 1600, abs=1)
    floor = {"boxes": [{"min": [-9, -9, -1], "max": [9, 9, 0]}], "spawns": [[0, 0, 0]]}
    mixed = scenario.replace({"level": [scenario.to_dict()["level"], floor]})
    assert sum("gravity is left out" in note for note in mixed.notes) == 1


def test_a_layer_that_is_omitted_from_export_is_absent_with_all_in_it(tmp_path):
    layer = {"_tb_type": "_tb_layer"}
    entities = room(
        thing("func_group", CUBE, **layer, _tb_id=1, _tb_layer_omit_from_export=1),
        thing("func_group", CUBE, **layer, _tb_id=2),
        thing("func_group", CUBE, _tb_type="_tb_group", _tb_id=3, _tb_layer=1),
        thing("item_health", origin="32 0 9", _tb_group=3),
        thing("item_health", origin="64 0 9", _tb_layer=1),
        thing("item_health", origin="-96 0 9", _tb_layer=2),
    )
    scenario = load(write(tmp_path / "a.map", map_text(entities)))
    assert scenario.level.triangle_count == 2 * 12
    assert [pickup.position[0] for pickup in fpssim.World(scenario).pickups] == [-3]
    assert scenario.level.left_out == ("entities in layers omitted from export: 4",)


@pytest.mark.parametrize(("game", "speed"), [("Quake", 2000), ("Quake 2", 10_000)])
def test_a_comment_names_the_game_and_quake_1_caps_a_push(tmp_path, game, speed):
    text = map_text(room(trigger("trigger_push", (-32, -32, 0), (32, 32, 8), angle=-1)))
    world = fpssim.World(load(write(tmp_path / "a.map", f"// Game: {game}\r\n{text}")))
    world.step()
    assert world.actor("hero").velocity[2] * 32 == pytest.approx(speed)


@pytest.mark.parametrize(("side", "clips"), [(0, 12), (3, 0)])
def test_the_first_side_decides_what_a_brush_holds(tmp_path, side, clips):
    parts = map_text(room(shapes=[block((99, 0, 0), (199, 9, 9), texture="a/b")])).split("a/b")
    text = "a/b".join(parts[: side + 1]) + "common/clip" + "a/b".join(parts[side + 1 :])
    assert load(write(tmp_path / "a.map", text)).level.triangles["clip"].sum() == clips
