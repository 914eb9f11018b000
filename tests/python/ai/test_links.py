"""Routes that drop, jump, or go by launch zone, teleporter or lift."""

import numpy as np
import pytest

import fpssim
from rules.stage import RATES, apart, away_from, dummy, hero, play, until
from support import actor, box, hashes_of, of_kind

# By default a jump rises 6² / (2 * 14.7) = 1.22 m, and carries a walker 4 * 2 * 6 / 14.7 = 3.27 m.
WEST, EAST = (-5, 0, 0), (9, 0, 0)
UPSTAIRS = (9, 0, 4)
GO_HOME = {"start": "travel", "states": {"travel": {"do": "go_home"}}}
PAD = {"name": "pad", "kind": "launch", **box((-1, -1, 0), (1, 1, 0.2)), "target": [3, 0, 6]}
GATE = {"name": "gate", "kind": "teleport", **box((-2, 2, 0), (-1, 3, 2)), "target": [12, 2, 0]}
LIFT = {"name": "lift", **box((2, -1, -0.2), (4, 1, 0.1)), "waypoints": [[0, 0, 3.9]], "wait": 1}


def islands(gap):
    return [box((-8, -4, -1), (0, 4, 0)), box((gap, -4, -1), (14, 4, 0))]


def terrace(height):
    return [box((-8, -4, -1), (14, 4, 0)), box((4, -4, 0), (14, 4, height))]


def course(boxes, goal, *others, movement=None, navmesh=True, **keys):
    """A walker makes for `goal`, where it starts, from wherever it is put."""
    walker = actor("walker", position=goal, brain=GO_HOME, movement=movement or {})
    level = {"boxes": boxes, "navmesh": navmesh}
    return fpssim.Scenario(
        {"level": level, "actors": [walker, *others], "rules": {"mode": "sandbox"}, **keys}
    )


def has_route(scenario, start, goal, **options):
    return fpssim.World(scenario).find_route(start, goal, **options).complete


def travel(scenario, start, goal, seconds=8):
    world = fpssim.World(scenario)
    assert world.find_route(start, goal).complete
    world.teleport("walker", start)
    events = until(world, lambda: away_from(world, "walker", goal) < 0.5, seconds, every=3)
    assert not of_kind(events, "death")
    return events


def stays_behind(scenario, start, goal):
    """Whether it has no route, and ends on the floor that it began on."""
    world = fpssim.World(scenario)
    world.teleport("walker", start)
    play(world, 8)
    walker = world.actor("walker")
    is_safe = walker.grounded and abs(walker.position[2] - start[2]) < 0.01
    return is_safe and away_from(world, "walker", goal) > 2 and not has_route(scenario, start, goal)


# Each is a level, a start and a goal that only one kind of link joins.
COURSES = {
    "drop": (terrace(4), UPSTAIRS, WEST, {}),
    "jump_across": (islands(2.5), WEST, EAST, {}),
    "jump_up": (terrace(1), WEST, (9, 0, 1), {}),
    "launch": (terrace(4), WEST, UPSTAIRS, {"zones": [PAD]}),
    "teleport": (islands(7), WEST, EAST, {"zones": [GATE]}),
    "lift": (terrace(4), WEST, UPSTAIRS, {"platforms": [LIFT]}),
    "called_lift": (terrace(4), WEST, UPSTAIRS, {"platforms": [{**LIFT, "trigger": "stand"}]}),
    "ferry": (islands(7), WEST, EAST, {"platforms": [
        {**box((0, -1, -0.3), (2, 1, 0)), "waypoints": [[5, 0, 0]], "wait": 1}
    ]}),
}  # fmt: skip


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("kind", COURSES)
def test_a_walker_arrives_by_a_link(kind, rate):
    boxes, start, goal, objects = COURSES[kind]
    travel(course(boxes, goal, tick_rate=rate, **objects), start, goal, seconds=16)


@pytest.mark.parametrize("kind", COURSES)
def test_without_links_there_is_no_route(kind):
    boxes, start, goal, objects = COURSES[kind]
    assert not has_route(course(boxes, goal, navmesh={"links": False}, **objects), start, goal)


@pytest.mark.parametrize("kind", COURSES)
def test_a_saved_scenario_and_a_snapshot_keep_a_trip_exact(kind, tmp_path):
    boxes, start, goal, objects = COURSES[kind]
    scenario = course(boxes, goal, **objects)
    scenario.save(tmp_path / "course.fpsm")
    world = fpssim.World(scenario)
    copy = fpssim.World(fpssim.Scenario.load(tmp_path / "course.fpsm"))
    world.teleport("walker", start)
    for _ in range(50):
        copy.restore(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
        assert hashes_of(copy, 19) == hashes_of(world, 19)
    assert away_from(copy, "walker", goal) < 0.5


@pytest.mark.parametrize("name", COURSES)
def test_a_route_names_the_kind_of_each_leg(name):
    boxes, start, goal, objects = COURSES[name]
    route = fpssim.World(course(boxes, goal, **objects)).find_route(start, goal)
    kind = {"called_lift": "lift", "ferry": "lift"}.get(name, name.split("_")[0])
    assert len(route.kinds) == len(route.points) - 1
    assert [each for each in route.kinds if each != "walk"] == [kind]


CALL = {"name": "call", **box((1, -2, 0), (4, 2, 2))}
TRIGGERS = [
    {"trigger": "always"},
    {"trigger": "stand"},
    {"trigger": "use"},
    {"trigger": "near"},
    {"trigger": "near", "trigger_range": 0.2},
    {"zone": "call"},
]


@pytest.mark.parametrize("wait", [0, 0.1, 0.3, 1, 3])
@pytest.mark.parametrize("trigger", TRIGGERS, ids=str)
def test_a_lift_is_ridden_if_it_is_on_a_complete_route(trigger, wait):
    for speed in (0.7, 2, 8):
        lift = {**LIFT, **trigger, "wait": wait, "speed": speed}
        scenario = course(terrace(4), UPSTAIRS, platforms=[lift], zones=[CALL])
        if wait >= 1 or has_route(scenario, WEST, UPSTAIRS):
            travel(scenario, WEST, UPSTAIRS, seconds=12 + 4 * wait + 16 / speed)


@pytest.mark.parametrize("wait", [0, 0.2, 1])
@pytest.mark.parametrize("speed", [0.7, 2, 6])
def test_nobody_falls_off_a_ferry_that_is_on_a_complete_route(wait, speed):
    ferry = {
        **box((0, -1, -0.3), (2, 1, 0)),
        "waypoints": [[5, 0, 0]],
        "wait": wait,
        "speed": speed,
    }
    scenario = course(islands(7), EAST, platforms=[ferry])
    for x in (-7, -5, -3, -1):
        if wait >= 1 or has_route(scenario, WEST, EAST):
            travel(scenario, (x, 0, 0), EAST, seconds=12 + 16 / speed)


def test_a_lift_that_is_sent_from_elsewhere_is_no_link():
    button = {"name": "button", **box((-8, 3, 0), (-7, 4, 2))}
    scenario = course(terrace(4), UPSTAIRS, platforms=[{**LIFT, "zone": "button"}], zones=[button])
    assert not has_route(scenario, WEST, UPSTAIRS)


def test_a_lift_serves_each_of_many_stops():
    stops = [[0, 0, 3 * storey] for storey in range(1, 12)]
    boxes = [box((-8, -4, -1), (14, 4, 0)), box((4, -4, 32.8), (14, 4, 33.1))]
    lift = {**LIFT, "waypoints": stops, "trigger": "stand", "speed": 6, "wait": 0.5}
    travel(course(boxes, (9, 0, 33.1), platforms=[lift]), WEST, (9, 0, 33.1), seconds=20)


def test_a_drop_leads_one_way():
    assert stays_behind(course(terrace(4), UPSTAIRS), WEST, UPSTAIRS)


def test_a_teleporter_leads_one_way():
    assert stays_behind(course(islands(7), WEST, zones=[GATE]), EAST, WEST)


def test_a_launch_leads_one_way():
    zones = [{**PAD, **box((-2, -1, 0), (-1, 1, 0.2)), "target": [4, 0, 4]}]
    travel(course(islands(7), EAST, zones=zones), WEST, EAST)
    assert stays_behind(course(islands(7), WEST, zones=zones), EAST, WEST)


@pytest.mark.parametrize("gap", [0.5, 1, 1.5, 2, 3])
def test_a_gap_within_range_is_jumped_both_ways(gap):
    travel(course(islands(gap), EAST), WEST, EAST)
    travel(course(islands(gap), WEST), EAST, WEST)


def test_a_gap_too_wide_is_not_linked_but_for_a_faster_body():
    assert stays_behind(course(islands(4.2), EAST), WEST, EAST)
    travel(course(islands(4.2), EAST, movement={"walk_speed": 8}), WEST, EAST)


def test_a_ledge_too_high_is_not_linked():
    assert stays_behind(course(terrace(1.7), (9, 0, 1.7)), WEST, (9, 0, 1.7))


def test_a_body_that_cannot_jump_only_drops():
    grounded = {"jump_speed": 0}
    assert stays_behind(course(terrace(1), (9, 0, 1), movement=grounded), WEST, (9, 0, 1))
    travel(course(terrace(1), WEST, movement=grounded), (9, 0, 1), WEST)


def test_a_low_ceiling_spoils_a_jump():
    roof = box((-8, -4, 1.95), (14, 4, 3))
    assert stays_behind(course([*islands(2.8), roof], EAST), WEST, EAST)


def test_each_gait_has_its_own_links():
    scenario = course(islands(2.5), EAST, actor("slow", "robot", (-7, 3, 0)))
    assert has_route(scenario, WEST, EAST, actor="walker")
    assert not has_route(scenario, WEST, EAST, actor="slow")


def test_links_follow_a_replaced_parameter():
    scenario = course(islands(2.5), EAST)
    assert not has_route(scenario.replace({"rules.gravity": 30}), WEST, EAST)
    assert has_route(scenario.replace({"rules.time_limit": 30}), WEST, EAST)


def test_a_drop_into_a_deadly_zone_is_not_taken():
    lava = {"kind": "hurt", "damage": 100, **box((-1, -4, 0), (4, 4, 3))}
    assert stays_behind(course(terrace(4), WEST, zones=[lava]), UPSTAIRS, WEST)


@pytest.mark.parametrize(
    "zone", [PAD, GATE, {"kind": "hurt", "damage": 100}], ids=lambda z: z["kind"]
)
def test_a_zone_that_is_no_help_is_walked_round(zone):
    target = {"target": [-7, 3, 2]} if "target" in zone else {}
    zones = [{**zone, **box((1, -1, 0), (3, 1, 0.2)), **target}]
    assert not of_kind(travel(course(islands(0), EAST, zones=zones), WEST, EAST), "enter")


def test_another_teams_teleporter_is_no_link():
    assert stays_behind(course(islands(7), EAST, zones=[{**GATE, "team": 3}]), WEST, EAST)


def test_a_drop_is_taken_to_save_a_long_way_round():
    boxes = [box((-8, -4, -1), (14, 40, 0)), box((4, -4, 0), (14, 30, 2))]
    ramp = {"min": [4, 30, 0], "max": [14, 36, 2], "direction": "-y"}

    def route_length(links):
        level = {"boxes": boxes, "ramps": [ramp], "navmesh": {"links": links}}
        route = fpssim.World(course(boxes, WEST, level=level)).find_route((9, 0, 2), WEST)
        assert route.complete
        return np.linalg.norm(np.diff(route.points, axis=0), axis=1).sum()

    assert route_length(True) < 17
    assert route_length(False) > 60


def test_a_walker_that_is_knocked_off_a_link_tries_again():
    world = fpssim.World(course(terrace(4), UPSTAIRS, zones=[PAD]))
    world.teleport("walker", WEST)
    until(world, lambda: world.actor("walker").position[2] > 2, 4)
    world.teleport("walker", world.actor("walker").position, velocity=(-8, 0, -8))
    until(world, lambda: world.actor("walker").grounded, 3)
    assert world.actor("walker").position[2] < 1
    until(world, lambda: away_from(world, "walker", UPSTAIRS) < 0.5, 10)


@pytest.mark.parametrize("kind", COURSES)
def test_the_bot_takes_a_link_to_a_pickup(kind):
    boxes, start, goal, objects = COURSES[kind]
    if kind == "teleport":
        # It takes a one-way trip only to a larger place.
        boxes = [*boxes, box((14, -4, -1), (20, 4, 0))]
    prize = {"weapon": "shotgun", "position": list(goal)}
    bot = hero(start, brain="bot")
    world = fpssim.World(course(boxes, goal, actors=[bot], pickups=[prize], **objects))
    assert of_kind(play(world, 20), "pickup")


def test_a_hunter_jumps_after_its_target():
    hunter = actor("hunter", "hunter", WEST, brain={"attack_inner_radius": 0})
    world = fpssim.World(course(islands(1.5), EAST, actors=[dummy(EAST, team=0), hunter]))
    until(world, lambda: apart(world, "hunter", "dummy") < 1, 8)
