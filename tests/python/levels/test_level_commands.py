"""Bare level files in Python and on the command line, and `fpssim info`."""

import json
import sys
from pathlib import Path

import pytest

import fpssim
from fpssim import Scenario, World
from fpssim.cli import main
from levels import quake_files as q
from support import duel_definition

FLOOR_OBJ = "v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 4 3 2 1\nl 1 2\n"
QUAKE_ROOM = q.room(
    q.thing("info_player_deathmatch", origin="320 0 24"),
    q.thing("item_health", origin="0 99 16"),
    q.thing("item_flight", origin="99 0 16"),
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("floor.obj").write_text(FLOOR_OBJ)
    Path("duel.json").write_text(json.dumps(duel_definition()))
    maps = {f"maps/{name}.bsp": q.bsp_bytes(QUAKE_ROOM) for name in ("one", "Two")}
    q.write_pk3("two.pk3", maps)


@pytest.fixture
def as_json(capsys):
    def run(*arguments):
        assert main([*arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_a_bare_level_hosts_a_match(as_json):
    outcome = as_json("run", "floor.obj", "--bots", "3")
    assert (outcome["scenario"], outcome["time"]) == ("floor", 300)
    world = World(Scenario.from_level(Path("floor.obj"), bots=3))
    deaths = [event for event in world.step(ticks=18_000) if event.kind == "death"]
    assert outcome["hash"] == f"{world.hash():016x}"
    assert len(outcome["actors"]) == 3
    for each in outcome["actors"]:
        assert each["kills"] == sum(death.other == each["name"] for death in deaths) > 0
        assert each["deaths"] == sum(death.actor == each["name"] for death in deaths)


def test_quake_bots_start_at_the_map_s_spawn_points():
    scenario = Scenario.from_level("two.pk3", map="two", bots=2)
    bots = World(scenario).actors
    assert sorted(bot.position[0] for bot in bots) == [0, 10]
    assert bots[0].radius * 32 == pytest.approx(15)


def test_up_and_scale(as_json):
    Path("flat.OBJ").write_text("v 0 0 0\nv 90 0 0\nv 0 60 0\nf 1 2 3\n")
    (level,) = as_json("info", "flat.OBJ", "--up", "Z", "--scale", "0.5")["levels"]
    assert level["bounds"] == [[0, 0, 0], [45, 30, 0]]


def test_compile_names_the_file_after_the_map():
    assert main(["compile", "two.pk3", "--map", "one"]) == 0
    assert Scenario.load("one.fpsm") == Scenario.from_level("two.pk3", map="one")


def test_info_on_a_level_lists_what_was_left_out(as_json, capsys):
    (level,) = as_json("info", "two.pk3", "--map", "one")["levels"]
    assert (level["triangles"], level["spawns"], level["objects"]) == (12, 2, {"pickup": 1})
    assert any("item_flight" in line for line in level["left_out"])
    assert main(["info", "floor.obj"]) == 0
    assert "points and lines" in capsys.readouterr().out


def test_info_describes_a_level_with_nowhere_to_stand(as_json):
    Path("wall.obj").write_text("v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n")
    facts = as_json("info", "wall.obj")
    (level,) = facts["levels"]
    assert any("no match can be played" in note for note in facts["notes"])
    assert (level["triangles"], level["navmesh_polygons"]) == (1, 0)


def test_info_counts_players_and_not_the_room_for_them(as_json):
    Path("roomy.json").write_text(json.dumps(duel_definition() | {"capacity": {"players": 4}}))
    assert as_json("info", "roomy.json")["players"] == 1


def test_info_lists_the_maps_of_an_archive(as_json):
    assert as_json("info", "two.pk3") == {"kind": "archive", "maps": ["one", "two"]}


def test_info_on_stored_files(as_json, duel):
    duel.save("duel.fpsm")
    world = World(duel)
    world.step(ticks=5)
    with world.record("run.fpsr"):
        world.step(ticks=30)
    Path("saved").write_bytes(world.snapshot().to_bytes())

    facts = as_json("info", "duel.json")
    assert (facts["actors"], facts["scenario_hash"]) == (2, f"{duel.hash:016x}")
    assert as_json("info", "duel.fpsm") == facts
    assert as_json("info", "saved") == {"kind": "snapshot", "tick": 35}
    replay = as_json("info", "run.fpsr")
    assert (replay["start_tick"], replay["ticks"], replay["time"]) == (5, 30, 0.5)
    assert (replay["hash"], replay["levels"]) == (f"{world.hash():016x}", facts["levels"])


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["run", "absent.glb"], "absent.glb"),
        (["run", "two.pk3"], "one, two"),
        (["run", "two.pk3", "--map", "three"], "three"),
        (["run", "floor.obj", "--map", "one"], "only to .pk3"),
        (["run", "floor.obj", "--scale", "0"], "scale"),
        (["run", "floor.obj", "--scale", "nan"], "scale"),
        (["run", "floor.obj", "--bots", "0"], "--bots"),
        (["run", "floor.obj", "--up", "z"], "floor.obj"),
        (["run", "floor.obj", "--scale", "0.01"], "floor.obj"),
        (["run", "floor.obj", "--record", "floor.obj"], "the scenario itself"),
        (["run", "duel.json", "--bots", "2"], "only for a level file"),
        (["info", "cut.pk3"], "cut short"),
        (["info", "cut.snapshot"], "cut.snapshot"),
        (["info", "."], "folder"),
        (["check", "floor.obj", "--walkers", "1", "--replays", "duel.json"], "duel.json"),
    ],
)
def test_bad_input_gives_one_line_and_status_2(capsys, duel, arguments, named):
    Path("cut.pk3").write_bytes(Path("two.pk3").read_bytes()[:-30])
    Path("cut.snapshot").write_bytes(World(duel).snapshot().to_bytes()[:-9])
    with pytest.raises(SystemExit, match="2"):
        sys.exit(main(arguments))
    (line,) = capsys.readouterr().err.splitlines()
    assert named in line


@pytest.mark.parametrize("arguments", [{"path": 3}, {"bots": 0}, {"bots": True}, {"up": "x"}])
def test_from_level_refuses_bad_arguments(arguments):
    with pytest.raises(fpssim.ScenarioError, match=next(iter(arguments))):
        Scenario.from_level(**{"path": "floor.obj"} | arguments)
