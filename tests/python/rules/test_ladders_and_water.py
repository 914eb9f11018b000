import math

import numpy as np
import pytest

import fpssim
from fpssim import Input
from support import box

from .stage import IDLE, RATES, dummy, hero, play, stage, ticks_of, until

FORWARD = Input(forward=1)
MODES = ("walk", "quake", "thrust")
TOWER = box((1, -3, 0), (9, 3, 6))
LADDER = {"name": "ladder", "kind": "ladder", "min": [0.9, -0.4, 0], "max": [1, 0.4, 6]}
# The default body swims in 25/56 of its height, and floats 2 cm lower than that.
DRAUGHT = 1.75 * 25 / 56 + 0.02


def water(top=4, low=(-20, -20, 0), **keys):
    return {"kind": "water", "min": list(low), "max": [20, 20, top], **keys}


def at_ladder(height=0, *others, rate=60, ladder=LADDER, **keys):
    climber = hero((0.7, 0, height), **keys)
    return stage(climber, *others, boxes=[TOWER], zones=[ladder], tick_rate=rate)


def feet(world):
    return np.array(world.actor("hero").position)


def heights(world, seconds, inputs):
    ticks = range(round(seconds * world.scenario.tick_rate))
    return np.array([(world.step(inputs), feet(world)[2])[1] for _ in ticks])


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize(
    ("keys", "rise"),
    [
        (FORWARD, 1.5),
        (Input(forward=1, aim=(25, 0)), 1.5 * math.cos(math.radians(25))),
        (Input(forward=1, aim=(0, 80)), 1.5),
        (Input(forward=1, aim=(0, -60)), -1.5),
        (Input(up=0.5), 0.75),
        (Input(up=-1), -1.5),
        (Input(crouch=True), -1.5),
        (IDLE, 0),
    ],
)
def test_a_ladder_is_climbed_at_climb_speed(keys, rise, rate):
    world = at_ladder(3, rate=rate)
    play(world, 0.5, keys)
    assert feet(world) == pytest.approx((0.7, 0, 3 + rise), abs=2e-3)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("mode", MODES)
def test_walking_at_a_ladder_leads_onto_the_ledge_above(mode, rate):
    world = stage(
        hero((-1, 0, 0), movement={"mode": mode}), boxes=[TOWER], zones=[LADDER], tick_rate=rate
    )
    until(world, lambda: feet(world)[0] > 2, 5, FORWARD)
    assert feet(world)[2] == pytest.approx(6, abs=1e-3)
    assert world.actor("hero").grounded


def test_a_climber_stops_at_the_top_of_a_ladder_that_leads_nowhere():
    world = at_ladder(ladder=LADDER | {"max": [1, 0.4, 3]})
    path = heights(world, 2, FORWARD)
    assert (np.diff(path) >= 0).all()
    assert path[-1] == pytest.approx(2.98, abs=0.01)


def test_a_ladder_catches_a_fall_and_lets_a_walker_pass():
    world = at_ladder(5, velocity=[0, 0, -20])
    play(world, 1)
    assert feet(world)[2] == pytest.approx(5)
    world = stage(hero((0.69, -2, 0), yaw=90, pitch=20), boxes=[TOWER], zones=[LADDER])
    assert heights(world, 1, FORWARD).max() < 1e-3
    assert world.actor("hero").velocity[1] == pytest.approx(4)


@pytest.mark.parametrize("keys", [Input(jump=True), Input(forward=-1)])
def test_a_climber_jumps_or_backs_off(keys):
    world = at_ladder(3)
    events = play(world, 1.5, keys)
    assert len(ticks_of(events, "jump")) == keys.jump
    assert feet(world)[0] < 0
    assert feet(world)[2] == pytest.approx(0, abs=1e-3)


def test_a_climber_stays_under_a_ceiling_and_under_somebody_above():
    world = stage(hero((0.7, 0, 0)), boxes=[TOWER, box((-2, -2, 4), (1, 2, 5))], zones=[LADDER])
    play(world, 2, FORWARD)
    assert feet(world)[2] == pytest.approx(4 - 1.75, abs=2e-3)
    world = at_ladder(0, dummy((0.7, 0, 4)))
    play(world, 1, FORWARD)
    assert 1.74 < world.actor("dummy").position[2] - feet(world)[2] < 1.8


def test_a_ladder_serves_only_its_team_and_only_while_enabled():
    world = at_ladder(ladder=LADDER | {"team": 1})
    assert heights(world, 0.5, FORWARD).max() < 1e-3
    world = at_ladder(3)
    world.run("disable('ladder')")
    play(world, 1)
    assert world.actor("hero").grounded


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize(
    ("keys", "velocity"),
    [
        (FORWARD, (2.5, 0, 0)),
        (Input(forward=1, aim=(90, -30)), (0, 2.5 * math.sqrt(0.75), -1.25)),
        (Input(jump=True), (0, 0, 2.5)),
        (Input(up=-0.5), (0, 0, -1.25)),
        (IDLE, (0, 0, -0.5)),
    ],
)
def test_drag_takes_a_swimmer_toward_its_wish(keys, velocity, rate):
    start = np.array([0, 3, -4])
    world = stage(hero((0, 0, 10), velocity=start.tolist()), zones=[water(20)], tick_rate=rate)
    play(world, 1, keys)
    wanted = (0, 0, 10) + np.array(velocity) + (start - velocity) * (1 - math.exp(-3)) / 3
    assert feet(world) == pytest.approx(wanted, abs=2e-3)


HULL = {"kind": "water", "points": [[x, y, z] for x in (-9, 9) for y in (-9, 9) for z in (0, 4)]}
BALL = {"kind": "water", "shape": "sphere", "position": [3, 0, -5], "radius": 5}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    "zones",
    [[water()], [HULL], [water(4, (-20, -20, 2)), water(2)], [BALL]],
    ids=["box", "hull", "layers", "ball"],
)
def test_a_swimmer_comes_to_rest_at_the_surface(zones, mode):
    world = stage(hero(movement={"mode": mode}), zones=zones)
    path = heights(world, 3, Input(jump=True))
    assert (np.diff(path) >= 0).all()
    assert path[-1] == path[-30] == pytest.approx(4 - DRAUGHT, abs=0.011)
    assert world.actor("hero").velocity == pytest.approx((0, 0, 0), abs=1e-6)


@pytest.mark.parametrize(("depth", "speed"), [(0.7, 4), (0.9, 2.5), (4, 2.5)])
def test_it_wades_in_the_shallows_and_walks_on_the_bottom_at_swim_speed(depth, speed):
    world = stage(hero(), zones=[water(depth)])
    play(world, 3, FORWARD)
    assert world.actor("hero").grounded
    assert world.actor("hero").velocity == pytest.approx((speed, 0, 0), abs=1e-3)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("bank", [-0.6, 0, 0.58, 0.65])
def test_a_swimmer_gets_onto_a_bank_up_to_climb_out_height(bank, mode, rate):
    shore = box((2, -20, 0), (20, 20, 4 + bank))
    swimmer = hero((0, 0, 4 - DRAUGHT), movement={"mode": mode})
    world = stage(swimmer, boxes=[shore], zones=[water()], tick_rate=rate)
    play(world, 4, FORWARD)
    assert feet(world)[2] == pytest.approx(4 + bank if bank < 0.6 else 4 - DRAUGHT, abs=2e-3)


def test_a_ladder_leads_out_of_water():
    world = stage(hero((-1, 0, 4 - DRAUGHT)), boxes=[TOWER], zones=[water(), LADDER])
    until(world, lambda: feet(world)[0] > 2, 4, FORWARD)
    assert feet(world)[2] == pytest.approx(6, abs=1e-3)


def test_a_steep_face_lifts_no_swimmer():
    cliff = {"meshes": [{"vertices": [[1, -9, 0], [1, 9, 0], [4, 0, 9]], "triangles": [[0, 2, 1]]}]}
    world = stage(hero((0, 0, 2)), level=cliff, zones=[water(20)])
    assert heights(world, 3, FORWARD).max() <= 2 + 1e-3


def test_water_breaks_a_fall():
    def landing(zones):
        world = stage(hero((0, 0, 14)), zones=zones)
        return next(event.amount for event in play(world, 9) if event.kind == "land")

    assert landing([]) == pytest.approx(math.sqrt(2 * 14.7 * 14), rel=0.01)
    assert landing([water(7)]) < 1


@pytest.mark.parametrize("rate", RATES)
def test_it_drowns_once_a_second_when_its_breath_is_gone(rate):
    world = stage(hero(health={"breath": 2, "drowning_damage": 2}), zones=[water()], tick_rate=rate)
    events = play(world, 5)
    assert ticks_of(events, "damage") == [seconds * rate + 1 for seconds in (2, 3, 4)]
    assert ticks_of(events, "death") == [4 * rate + 1]


def test_air_and_a_new_life_restore_breath():
    world = stage(hero(health={"breath": 2}), zones=[water(2)])
    for keys in (IDLE, Input(jump=True)) * 3:
        assert not ticks_of(play(world, 1.2, keys), "damage")
    health = {"breath": 1, "drowning_damage": 9, "respawn_delay": 0.5}
    deaths = ticks_of(play(stage(hero(health=health), zones=[water()]), 3), "death")
    assert deaths == [61, 61 + 30 + 61]


@pytest.mark.parametrize(
    "keys",
    [{"health": {"breath": 0.1, "drowning_damage": 0}}, {"movement": {"mode": "fly"}}, {"team": 3}],
)
def test_some_never_drown(keys):
    world = stage(hero(**{"health": {"breath": 0.1}} | keys), zones=[water(team=0)])
    assert not ticks_of(play(world, 2), "damage")


def test_a_snapshot_keeps_breath():
    world = stage(hero(health={"breath": 2}), zones=[water()])
    play(world, 1)
    other = fpssim.World(world.scenario)
    other.restore(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
    assert ticks_of(play(other, 1.5), "damage") == [121]


def test_a_resting_body_feels_water_that_an_edit_brings():
    world = stage(hero(), zones=[water(name="flood", enabled=False)])
    play(world, 1)
    world.run("enable('flood')")
    play(world, 1, Input(up=1))
    assert feet(world)[2] > 1
