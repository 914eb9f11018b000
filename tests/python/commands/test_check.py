"""`fpssim check` on levels with planted faults, and on sound ones."""

import json
from pathlib import Path

import numpy as np
import pytest

import fpssim
from fpssim.cli import main
from support import actor, box, of_kind

# Seen from above, with cells of 2 m. The middle cell spans 6 to 8 along X, and 4 to 6 along Y.
ROOM = ["#######", "#S....#", "#..?..#", "#....S#", "#######"]
TWO_ROOMS = ["#########", "#S...#..#", "#....#.?#", "#...S#..#", "#########"]
PIT = {"symbol": "?", "height": 0}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def grid(rows, symbol, *legend):
    return {"grid": {"rows": [row.replace("?", symbol) for row in rows], "legend": list(legend)}}


def pit(depth):
    """ROOM with its floor raised all round the middle cell."""
    floors = [{"symbol": ".", "height": depth}, {"symbol": "S", "height": depth, "spawn": True}]
    return grid(ROOM, "?", PIT, *floors)


def write_scenario(level, hero=None, **keys):
    actors = [actor("hero", position="spawn") | (hero or {})]
    Path("a.json").write_text(json.dumps({"level": level, "actors": actors, **keys}))


@pytest.fixture
def check(capsys):
    def findings_of(level, *arguments, source="a.json", **keys):
        if level is not None:
            write_scenario(level, **keys)
        status = main(["check", source, "--walkers", "4", "--json", *arguments])
        findings = json.loads(capsys.readouterr().out)["findings"]
        assert status == (1 if findings else 0)
        return findings

    return findings_of


def played(finding):
    replay = fpssim.Replay.load(finding["replay"])
    assert replay.verify().ok
    assert 0 < replay.ticks <= 15 * 60
    return replay, replay.world_at(replay.ticks).actor("walker")


def is_in_the_middle_cell(position):
    return (abs(np.array(position[:2]) - (7, 5)) <= 1).all()


@pytest.mark.parametrize("navmesh", [True, False])
def test_a_hole(check, navmesh):
    (finding,) = check(grid(ROOM, "~") | {"navmesh": navmesh})
    assert finding["kind"] == "fall"
    assert is_in_the_middle_cell(finding["position"])
    replay, walker = played(finding)
    assert of_kind(replay.events, "death")
    assert walker.position[2] < -50


def test_holes_far_apart_are_told_apart(check):
    findings = check(grid(["############", "#.?..S...?.#", "#..........#", "############"], "~"))
    assert sorted(each["position"][0] // 2 for each in findings) == [2, 9]


@pytest.mark.parametrize("navmesh", [True, False])
def test_a_pit_too_deep_to_jump_out_of(check, navmesh):
    (finding,) = check(pit(3) | {"navmesh": navmesh})
    assert finding["kind"] == "trap"
    assert is_in_the_middle_cell(finding["position"])
    replay, walker = played(finding)
    assert replay.world_at(0).actor("walker").position[2] > 2.9
    assert is_in_the_middle_cell(walker.position)


def test_the_first_player_s_body_decides(check):
    level = {"grid": pit(3)["grid"] | {"wall_height": 9}}
    assert check(level, hero={"movement": {"jump_speed": 11}}) == []


@pytest.mark.parametrize(
    "way_out",
    [
        {"zones": [{"kind": "hurt", **box((6, 4, 0), (8, 6, 1))}]},
        {"zones": [{"kind": "teleport", "target": [3, 3, 3], **box((6, 4, 0), (6.4, 4.4, 1))}]},
        {"zones": [{"kind": "launch", "target": [9, 5, 5], **box((6, 4, 0), (7, 6, 0.2))}]},
        {"platforms": [{"waypoints": [[0, 0, 3]], "speed": 1, **box((6, 4, -0.2), (8, 6, 0.05))}]},
    ],
    ids=["lava", "teleporter", "pad", "lift"],
)
def test_a_pit_with_a_way_out_is_no_trap(check, way_out):
    assert check(pit(3) | way_out) == []


def test_a_hole_with_a_hurt_zone_is_meant(check):
    lava = {"kind": "hurt", "damage": 99, **box((-99, -99, -9), (99, 99, -5))}
    assert check(grid(ROOM, "~") | {"zones": [lava]}) == []


@pytest.mark.parametrize(
    ("symbol", "name"), [("H", "pickup.0"), ("G", "zone.0"), ("S", "spawn point")]
)
def test_something_in_a_sealed_room(check, symbol, name):
    (finding,) = check(grid(TWO_ROOMS, symbol))
    assert finding["kind"] == "unreachable"
    assert finding["name"].startswith(name)
    assert finding["position"] == pytest.approx([15, 5, 0], abs=0.1)


@pytest.mark.parametrize(("height", "kinds"), [(1, []), (4, ["unreachable"])])
def test_a_pickup_on_a_pillar(check, height, kinds):
    pillar = {"symbol": "?", "height": height, "pickup": {"kind": "health"}}
    level = grid(ROOM, "?", pillar)
    assert [each["kind"] for each in check(level)] == kinds


@pytest.mark.parametrize("navmesh", [True, False])
@pytest.mark.parametrize("heights", [[0.5], [6], [6, 6], [0.5, 3, 6]], ids=str)
def test_the_floor_under_a_raised_spawn_point_is_its_start(check, heights, navmesh):
    floor = {"rows": [row.replace("S", ".").replace("?", ".") for row in ROOM], "wall_height": 12}
    spawns = [[3 + 4 * index, 5, height] for index, height in enumerate(heights)]
    assert check({"grid": floor, "spawns": spawns, "navmesh": navmesh}) == []


def test_a_raised_spawn_point_hides_no_trap(check):
    level = {"grid": pit(3)["grid"] | {"wall_height": 12}, "spawns": [[3, 5, 5]]}
    (finding,) = check(level)
    assert finding["kind"] == "trap"
    assert is_in_the_middle_cell(finding["position"])


def test_a_pickup_just_behind_a_wall_is_out_of_reach(check):
    level = grid(ROOM, ".") | {"boxes": [box((11, 0, 0), (11.1, 10, 9))]}
    level["grid"]["rows"][3] = "#.....#"
    pickups = [{"name": name, "position": [x, 5, 0]} for name, x in (("near", 10.9), ("far", 11.2))]
    assert [each["name"] for each in check(level, pickups=pickups)] == ["far"]


def test_a_body_that_flies_gets_onto_a_pillar(check):
    pillar = {"symbol": "?", "height": 4, "pickup": {"kind": "health"}}
    assert check(grid(ROOM, "?", pillar), hero={"movement": {"mode": "fly"}}) == []


def test_an_entry_of_no_actors_is_not_the_walker(check):
    nobody = actor("jumper", position="spawn", count=0, movement={"jump_speed": 11})
    level = {"grid": pit(3)["grid"] | {"wall_height": 9}}
    findings = check(level, actors=[nobody, actor("hero", position="spawn")])
    assert [each["kind"] for each in findings] == ["trap"]


def test_a_buried_spawn_point(check):
    (finding,) = check(grid(ROOM, "#") | {"spawns": [[7, 5, 0]]})
    assert (finding["kind"], finding["position"]) == ("blocked", [7, 5, 0])


def test_each_level_is_checked(check):
    findings = check([grid(ROOM, "."), grid(ROOM, "~"), grid(TWO_ROOMS, "G")])
    assert [(each["level"], each["kind"]) for each in findings] == [(1, "fall"), (2, "unreachable")]


@pytest.mark.parametrize("kind", ["maze", "rooms", "arena"])
def test_generated_levels_are_sound(check, kind):
    generate = {"kind": kind, "seed": 3, "goal": True, "pickups": 3}
    assert check({"generate": generate}) == []
    assert not Path("fpssim-check").exists()


def test_a_compiled_scenario_needs_no_level_file(check):
    Path("a.obj").write_text("v -5 0 -5\nv 5 0 -5\nv 5 0 5\nv -5 0 5\nf 4 3 2 1\n")
    findings = check(None, source="a.obj")
    assert {each["kind"] for each in findings} == {"fall"}
    fpssim.Scenario.load("a.obj").save("a.fpsm")
    Path("a.obj").unlink()
    assert check(None, source="a.fpsm") == findings


def test_the_seed_decides_the_walks(check):
    first = check(grid(ROOM, "~"))
    assert check(None) == first
    assert check(None, "--seed", "1") != first


def test_the_report_names_the_replay(capsys):
    write_scenario(grid(ROOM, "~"))
    assert main(["check", "a.json", "--walkers", "2", "--replays", "out/here"]) == 1
    finding, summary = capsys.readouterr().out.splitlines()
    assert finding.startswith("fall at ")
    assert finding.endswith("see out/here/a-fall-1.fpsr")
    assert "1 finding " in summary
    assert Path("out/here/a-fall-1.fpsr").exists()


DOORWAY = ["#########", "#S...#..#", "#......?#", "#...S#..#", "#########"]
DOOR = {"min": [10.8, 4, 0], "max": [11.2, 6, 3]}


@pytest.mark.parametrize(
    ("keys", "kinds"),
    [
        ({"platforms": [DOOR | {"waypoints": [[0, 0, 3]], "trigger": "manual"}]}, []),
        ({"platforms": [DOOR | {"hinge": [11, 4, 0], "trigger": "use"}]}, []),
        ({"platforms": [DOOR | {"waypoints": [[0, 0, 3]], "trigger": "stand"}]}, ["unreachable"]),
    ],
)
def test_a_door_that_rules_can_open_is_no_fault(check, keys, kinds):
    findings = check(grid(DOORWAY, "G") | {"navmesh": False}, **keys)
    assert [finding["kind"] for finding in findings] == kinds


def test_a_manual_lift_is_a_way_out(check):
    lift = {"min": [6, 4, 0], "max": [8, 6, 0.1], "waypoints": [[0, 0, 2.9]], "trigger": "manual"}
    assert check(pit(3), platforms=[lift]) == []


def test_a_game_with_rules_of_its_own(check):
    wakes = {"do": "stand", "next": [{"if": {"when": "actor('hero').keys > 0"}, "go": "idle"}]}
    findings = check(
        grid(TWO_ROOMS, "."),
        hero={"team": 0},
        archetypes={"sleeper": {"base": "robot", "brain": {"states": {"asleep": wakes}}}},
        rules={"mode": "capture_the_flag", "score_limit": 3, "rounds": 3},
        variables={"actor": {"keys": 0}},
        flags=[
            {"team": 0, "position": [3, 3, 0]},
            {"name": "far", "team": 1, "position": [14, 5, 0]},
        ],
        pickups=[{"kind": "item", "position": [14, 3, 0], "enabled": False, "copies": 2}],
        triggers=[{"on": "jump", "do": "damage('hero', 1000)"}],
        script=[{"at": 1, "do": "end()"}],
    )
    assert [(finding["kind"], finding["name"]) for finding in findings] == [("unreachable", "far")]
