"""Routes up ladders, through water, and by teleporters with several exits."""

import math
import random

import pytest

import fpssim
from rules.stage import RATES, away_from, play, until
from support import actor, box, hashes_of, of_kind

from .walkers import stragglers, walker

WEST, EAST, UPSTAIRS = (-6, 0, 0), (18, 0, 0), (9, 0, 5)
ARCHETYPES = ("player", "quake_player")


def zone(kind, low, high, **keys):
    return {"kind": kind, **box(low, high), **keys}


TERRACE = [box((-8, -4, -1), (14, 4, 0)), box((4, -4, 0), (14, 4, 5))]
LADDER = zone("ladder", (3.9, 1.6, 0), (4, 2.4, 5), name="ladder")
BANKS = [box((-8, -4, -30), (0, 4, 0)), box((12, -4, -30), (20, 4, 0))]
CLIFF = box((-8, -4, 0), (0, 4, 20))
LAKE = zone("water", (0, -4, -30), (12, 4, -0.3), name="lake")


def bottom(depth):
    return box((0, -4, -31), (12, 4, -depth))


def sump(length):
    """Two pools, with a flooded tunnel between them and nothing else."""
    end = length + 8
    boxes = [
        box((-8, -3, -4), (0, 3, 0)),
        box((0, -3, -4), (end, 3, -3)),
        box((4, -4, -0.8), (end - 4, 4, 9)),
        box((end, -3, -4), (end + 8, 3, 0)),
    ]
    return boxes, [zone("water", (0, -3, -3), (end, 3, -0.2))], WEST, (end + 6, 0, 0)


# Each is the boxes, the zones, a start and a goal, and the kinds of leg besides walks.
COURSES = {
    "ladder_up": (TERRACE, [LADDER], WEST, UPSTAIRS, {"ladder"}),
    "ladder_down": (TERRACE, [LADDER], UPSTAIRS, (3, 2, 0), {"ladder"}),
    "thick_ladder": (TERRACE, [zone("ladder", (3, 1, 0), (4.5, 3, 6))], WEST, UPSTAIRS, {"ladder"}),
    "bottomless": (BANKS, [LAKE], WEST, EAST, {"swim"}),
    "deep": ([*BANKS, bottom(25)], [LAKE], WEST, EAST, {"swim"}),
    "dive": ([*BANKS, bottom(4)], [LAKE], WEST, (6, 0, -4), {"swim"}),
    "plunge": ([CLIFF, *BANKS], [LAKE], (-6, 0, 20), EAST, {"swim"}),
    "high_dive": ([CLIFF, *BANKS, bottom(4)], [LAKE], (-6, 0, 20), (6, 0, -4), {"swim"}),
    "climb_out": ([*BANKS, bottom(4)], [LAKE], (6, 0, -4), EAST, {"swim"}),
    "chest_deep": ([*BANKS, bottom(1.5)], [LAKE], (6, 0, -1.5), EAST, {"swim"}),
    "sunken_ledge": (TERRACE, [zone("water", (-8, -4, 0), (14, 4, 7))], WEST, UPSTAIRS, {"swim"}),
    "flooded_ladder": (
        TERRACE, [LADDER, zone("water", (-8, -4, 0), (4, 4, 3))], WEST, UPSTAIRS, {"swim", "ladder"}
    ),
    "sump": (*sump(10), {"swim"}),
}  # fmt: skip


def course(boxes, zones, start, goal, *others, archetype="player", rate=60, **keys):
    traveller = walker("walker", start, goal, **keys) | {"archetype": archetype}
    definition = {"level": {"boxes": boxes}, "zones": zones, "actors": [traveller, *others]}
    return fpssim.World(
        fpssim.Scenario(definition | {"rules": {"mode": "sandbox"}, "tick_rate": rate})
    )


def arrives_unhurt(world, goal, seconds=30):
    events = until(world, lambda: away_from(world, "walker", goal) < 0.8, seconds, every=3)
    return not of_kind(events, "damage")


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("archetype", ARCHETYPES)
@pytest.mark.parametrize("name", COURSES)
def test_a_walker_climbs_or_swims_to_its_goal(name, archetype, rate):
    *level, start, goal, kinds = COURSES[name]
    world = course(*level, start, goal, archetype=archetype, rate=rate)
    route = world.find_route(start, goal)
    assert route.complete
    assert kinds <= set(route.kinds) <= kinds | {"walk", "drop"}
    assert arrives_unhurt(world, goal)


@pytest.mark.parametrize("name", ["ladder_up", "sump"])
def test_a_saved_scenario_and_a_snapshot_keep_a_trip_exact(name):
    *level, _ = COURSES[name]
    world = course(*level)
    copy = fpssim.World(fpssim.Scenario.from_bytes(world.scenario.to_bytes()))
    for _ in range(50):
        copy.restore(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
        assert hashes_of(copy, 29) == hashes_of(world, 29)
    assert away_from(copy, "walker", level[-1]) < 0.8


@pytest.mark.parametrize(
    ("level", "keys"),
    [
        ((TERRACE, [LADDER | {"max": [4, 2.4, 3]}], WEST, UPSTAIRS), {}),
        ((TERRACE, [LADDER | {"team": 1}], WEST, UPSTAIRS), {}),
        ((TERRACE, [LADDER], WEST, UPSTAIRS), {"movement": {"climb_speed": 0}}),
        ((BANKS, [LAKE | {"max": [12, 4, -0.9]}], WEST, EAST), {}),
        (sump(40), {}),
        (sump(10), {"health": {"breath": 4}}),
    ],
    ids=["short_ladder", "not_its_team", "cannot_climb", "high_bank", "long_sump", "short_breath"],
)
def test_there_is_no_route_that_it_could_not_finish(level, keys):
    world = course(*level, **keys)
    assert not world.find_route(*level[2:]).complete
    assert not of_kind(play(world, 40), "death")
    assert away_from(world, "walker", level[-1]) > 3


def test_more_breath_opens_a_long_sump():
    level = sump(40)
    assert arrives_unhurt(course(*level, health={"breath": 40}), level[-1], 40)


def test_a_ladder_is_taken_only_while_it_is_enabled():
    world = course(TERRACE, [LADDER | {"enabled": False}], WEST, UPSTAIRS)
    assert not world.find_route(WEST, UPSTAIRS).complete
    play(world, 3)
    world.run("enable('ladder')")
    assert world.find_route(WEST, UPSTAIRS).complete
    world.run(f"order('walker', 'go_to', {list(UPSTAIRS)})")
    assert arrives_unhurt(world, UPSTAIRS)


@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_it_goes_up_for_air_on_a_long_way_along_the_bottom(archetype):
    sea = [box((-5, -4, -1), (150, 4, 0))], [zone("water", (-5, -4, 0), (150, 4, 5))]
    world = course(*sea, (0, 0, 0), (140, 0, 0), archetype=archetype)
    assert arrives_unhurt(world, (140, 0, 0), 130)


@pytest.mark.parametrize("goal", [(2, 0, -3), (8, 0, -3)], ids=["in_the_open", "under_the_roof"])
def test_it_does_not_drown_at_a_goal_under_water(goal):
    boxes, zones, start, _ = sump(10)
    world = course(boxes, zones, start, goal)
    assert arrives_unhurt(world, goal)
    assert not of_kind(play(world, 60), "damage")


def test_it_swims_ashore_after_a_fall_into_bottomless_water():
    world = course(BANKS, [LAKE], EAST, EAST)
    world.teleport("walker", (5, 1, 6))
    world.run(f"order('walker', 'go_to', {list(EAST)})")
    assert arrives_unhurt(world, EAST)


def test_walkers_share_a_ladder_both_ways():
    goals = {f"up{i}": (9, 2 * i - 2, 5) for i in range(3)}
    goals |= {f"down{i}": (-5, 2 * i - 2, 0) for i in range(3)}
    others = [walker(name, (4 - x, y, 5 - z), (x, y, z)) for name, (x, y, z) in goals.items()]
    world = course(TERRACE, [LADDER], (-7, 3, 0), (-7, 3, 0), *others)
    assert stragglers(world, goals, 60) == []


@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_bots_fight_round_a_sump_and_do_not_drown(archetype):
    boxes, zones, start, goal = sump(10)
    walls = [box((-9, y, -4), (27, y + 1, 9)) for y in (-4, 3)]
    walls += [box((x, -4, -4), (x + 1, 4, 9)) for x in (-9, 26)]
    keys = {"brain": "bot", "health": {"respawn_delay": 1}}
    bots = [actor(f"b{i}", archetype, (start, goal)[i % 2], team=i % 2, **keys) for i in range(4)]
    pickups = [{"weapon": "rifle", "position": [9, 0, -3], "respawn_delay": 5}]
    definition = {"level": {"boxes": boxes + walls}, "zones": zones, "pickups": pickups}
    world = fpssim.World(
        fpssim.Scenario(
            definition | {"actors": bots, "rules": {"mode": "deathmatch", "time_limit": 300}}
        )
    )
    events = play(world, 200)
    assert len(of_kind(events, "enter")) > 10
    assert len(of_kind(events, "death")) > 3
    assert all(death.other for death in of_kind(events, "death"))


def waterfront(chance):
    """Blocks of any height that stand in a lake, some with a ladder or a roof."""
    boxes, places = [box((-2, -2, -5), (32, 32, -4))], []
    zones = [zone("water", (-2, -2, -4), (32, 32, -0.2))]
    boxes += [box((x, -3, -5), (x + 1, 33, 12)) for x in (-3, 32)]
    boxes += [box((-3, y, -5), (33, y + 1, 12)) for y in (-3, 32)]
    for x, y in ((x, y) for x in (0, 11, 22) for y in (0, 11, 22)):
        top = chance.choice([-4, -2, -0.7, 0, 0, 0.3, 2, 5])
        width, length = chance.uniform(4, 8), chance.uniform(4, 8)
        underside = chance.choice([-4.5, -1]) if top >= 0 else -4.5
        boxes.append(box((x, y, underside), (x + width, y + length, top)))
        places.append((x + width / 2, y + length / 2, top))
        if top > 1 and chance.random() < 0.8:
            at = x + chance.uniform(0.5, width - 1.5)
            zones.append(zone("ladder", (at, y + length, -4), (at + 0.8, y + length + 0.1, top)))
    return boxes, zones, places


@pytest.mark.parametrize("archetype", ARCHETYPES)
@pytest.mark.parametrize("seed", range(3))
def test_a_complete_route_is_a_promise(seed, archetype):
    chance = random.Random(seed)
    boxes, zones, places = waterfront(chance)
    scenario = course(boxes, zones, places[0], places[0], archetype=archetype).scenario
    kept = 0
    for start, goal in (chance.sample(places, 2) for _ in range(8)):
        world = fpssim.World(scenario)
        world.teleport("walker", start)
        if world.find_route(start, goal).complete:
            world.run(f"order('walker', 'go_to', {list(goal)})")
            assert arrives_unhurt(world, goal, 20 + 2 * math.dist(start, goal)), (start, goal)
            kept += 1
    assert kept >= 4


ISLANDS = [box((x, -4, -1), (x + 8, 4, 0)) for x in (-8, 14, 36)]


def gate(x, *exits, **keys):
    exits = [{"target": [at, 0, 0]} for at in exits]
    return zone("teleport", (x, 2, 0), (x + 1, 3, 2), exits=exits, **keys)


@pytest.mark.parametrize(
    ("zones", "complete"),
    [
        ([gate(-2, 16, 20)], True),
        ([gate(-2, 16, -6)], True),
        ([gate(-2, 16, 38)], False),
        ([gate(-2, 16, 38), gate(42, -6)], True),
        ([gate(-2, 20, exit_speed=12, target_yaw=180)], True),
        ([gate(-2, 21.5, exit_speed=30, target_yaw=0)], False),
    ],
    ids=["both_serve", "one_back", "one_strands", "way_back", "thrown_in", "thrown_off"],
)
def test_a_teleporter_is_a_link_only_if_every_exit_serves(zones, complete):
    scenario = course(ISLANDS, zones, WEST, EAST, archetype="quake_player").scenario
    assert fpssim.World(scenario).find_route(WEST, EAST).complete == complete
    for seed in range(6 * complete):
        assert arrives_unhurt(fpssim.World(scenario, seed), EAST, 40)
