"""Zones report, hurt, launch, teleport and end the game."""

import pytest
from pytest import approx

import fpssim
from fpssim import Input
from support import box, of_kind

from .stage import RATES, dummy, hero, play, stage, ticks_of, until

FORWARD = Input(forward=1)
REACH = {"mode": "reach", "time_limit": 5}


def zone(kind="sensor", low=(4, -1, 0), high=(6, 1, 2), name="it", **keys):
    return {"name": name, "kind": kind, **box(low, high), **keys}


@pytest.mark.parametrize(
    "shape",
    [
        box((4, -1, 0), (6, 1, 2)),
        {"position": [5, 0, 0], "size": [2**0.5, 2**0.5, 2], "yaw": 45},
        {"shape": "sphere", "position": [5, 0, 0], "radius": 1},
        {"shape": "cylinder", "position": [5, 0, 0], "radius": 1},
        {"points": [[4, 0, 1], [6, 0, 1], [5, 1, 0], [5, -1, 3]]},
    ],
)
def test_a_body_enters_and_leaves_as_it_touches(shape):
    world = stage(hero(), zones=[{"name": "it", **shape}], tick_rate=240)
    enter, leave = play(world, 2.5, FORWARD)
    assert (enter.kind, enter.actor, enter.other, leave.kind) == ("enter", "hero", "it", "leave")
    assert enter.position[0] == approx(3.7, abs=0.02)
    assert leave.position[0] == approx(6.3, abs=0.02)


def test_nobody_is_too_fast_for_a_thin_zone():
    world = stage(hero((-10, 0, 0.5), velocity=[500, 0, 0]), zones=[zone(high=(4, 1, 2))])
    assert [event.kind for event in world.step(ticks=3)] == ["enter", "leave"]


@pytest.mark.parametrize(("keys", "noticed"), [({"team": 1}, "dummy"), ({"mask": 1}, "hero")])
def test_a_zone_can_choose_by_team_or_layer(keys, noticed):
    world = stage(hero((5, 0.5, 0)), dummy((5, -0.5, 0), body={"layers": 2}), zones=[zone(**keys)])
    assert [event.actor for event in world.step()] == [noticed]


def test_forty_zones_are_kept_apart():
    zones = [zone(low=(i - 19, -1, 0), high=(i - 18.9, 1, 2), name=f"z{i}") for i in range(40)]
    events = play(stage(hero((-19.8, 0, 0)), zones=zones), 10.3, FORWARD)
    assert [event.other for event in of_kind(events, "enter")] == [f"z{i}" for i in range(40)]


@pytest.mark.parametrize("rate", RATES)
def test_a_hurt_zone_strikes_on_entry_and_at_each_interval(rate):
    world = stage(hero((5, 0, 0)), zones=[zone("hurt", damage=2, interval=0.5)], tick_rate=rate)
    events = play(world, 2)
    assert ticks_of(events, "damage") == [1, 1 + rate // 2, 1 + rate]
    assert ticks_of(events, "death") == [1 + rate]


@pytest.mark.parametrize("order", [1, -1])
def test_a_mild_hurt_zone_is_no_shelter_from_a_harsh_one(order):
    mild = zone("hurt", name="gas", damage=0.1, interval=10)
    harsh = zone("hurt", name="lava", damage=1, interval=0.5)
    world = stage(hero((5, 0, 0)), zones=[mild, harsh][::order])
    play(world, 1.25)
    assert world.actor("hero").health == approx(5 - 0.1 - 3)


@pytest.mark.parametrize("rate", RATES)
def test_a_pad_throws_to_the_ballistic_height(rate):
    world = stage(hero((5, 0, 0)), zones=[zone("launch", velocity=[0, 0, 12])], tick_rate=rate)
    until(world, lambda: world.actor("hero").velocity[2] < 0, 2)
    assert world.actor("hero").position[2] == approx(12**2 / (2 * 14.7), rel=0.01)


def test_linked_teleporters_do_not_bounce_an_actor_back():
    there = zone("teleport", target=[-10, 0, 0], target_yaw=90)
    back = zone("teleport", (-11, -1, 0), (-9, 1, 2), "back", target=[5, 0, 0])
    world = stage(hero((5, 0, 0)), zones=[there, back])
    play(world, 1)
    assert world.actor("hero").position == approx([-10, 0, 0], abs=1e-3)
    assert world.actor("hero").yaw == 90


def test_reaching_the_goal_wins_but_only_for_a_player():
    world = stage(hero(), dummy((5, 0.9, 0)), zones=[zone("goal")], rules=REACH)
    play(world, 0.5, FORWARD)
    assert world.status == "playing"
    play(world, 1, FORWARD)
    assert (world.status, world.end_reason, world.winner) == ("won", "goal", 0)


@pytest.mark.parametrize(
    ("actors", "extra", "outcome"),
    [
        ([hero()], [], ("lost", "time", None)),
        ([hero((5, 0, 0))], [zone("hurt", name="lava", damage=9)], ("lost", "died", None)),
        ([hero(), dummy((5, 0, 0), player=True)], [], ("lost", "goal", 1)),
        ([hero((5, 0.5, 0)), dummy((5, -0.5, 0), player=True)], [], ("draw", "goal", None)),
    ],
)
def test_the_other_ends_of_a_race(actors, extra, outcome):
    world = stage(*actors, zones=[zone("goal"), *extra], rules=REACH)
    play(world, 6)
    assert (world.status, world.end_reason, world.winner) == outcome


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"zones": [zone()], "rules": REACH}, 'needs a zone of the kind "goal"'),
        ({"zones": [zone("teleport")]}, r'zones\[0\]: the key "target" is missing'),
        ({"zones": [zone(damage=3)]}, r'zones\[0\].damage: this needs the kind "hurt"'),
        ({"zones": [zone(name="hero")]}, 'already called "hero"'),
    ],
)
def test_mistakes_are_named(keys, message):
    with pytest.raises(fpssim.ScenarioError, match=message):
        stage(hero(), **keys)


def teleporter(**keys):
    return {"kind": "teleport", "min": [-1, -1, 0], "max": [1, 1, 1], **keys}


@pytest.mark.parametrize(("keys", "velocity"), [({"target_yaw": 90}, (0, 7, 0)), ({}, (-7, 0, 0))])
def test_a_teleporter_throws_out_the_way_that_the_actor_then_faces(keys, velocity):
    world = stage(hero(yaw=180), zones=[teleporter(target=[9, 0, 5], exit_speed=7, **keys)])
    world.step()
    assert world.actor("hero").velocity == pytest.approx(velocity, abs=1e-5)


def test_each_trip_takes_one_of_the_exits_by_the_seed():
    exits = [{"target": [9, 0, 0]}, {"target": [0, 9, 0], "target_yaw": 45}, {"target": [-9, 0, 0]}]

    def trips(seed):
        world = stage(hero(), zones=[teleporter(exits=exits, target_yaw=10)], seed=seed)
        for _ in range(150):
            world.step()
            yield round(world.actor("hero").position[0]), round(world.actor("hero").yaw)
            world.teleport("hero", (0, 0, 0))

    taken = list(trips(1))
    assert set(taken) == {(9, 10), (0, 45), (-9, 10)}
    assert all(30 < taken.count(exit) < 70 for exit in set(taken))
    assert taken == list(trips(1)) != list(trips(2))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"exits": []}, "1 to 64 exits"),
        ({"exits": [{"target_yaw": 3}]}, "target"),
        ({"exits": [{"target": [1, 2, 3], "yaw": 3}]}, "yaw"),
        ({"exits": [{"target": [1, 2, 3]}], "target": [1, 2, 3]}, 'either this or "exits"'),
        ({"kind": "water", "exit_speed": 3}, 'needs the kind "teleport"'),
    ],
)
def test_faulty_exits_are_refused(keys, message):
    with pytest.raises(fpssim.ScenarioError, match=message):
        stage(hero(), zones=[teleporter(**keys)])
