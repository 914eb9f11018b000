"""The movement mode "quake". Lengths are in the game's units, 32 to the metre."""

import csv
import itertools
import math
import random

import numpy as np
import pytest

from fpssim import Input
from support import LEVELS, actor, box

from .stage import IDLE, play, stage, ticks_of, until

UNIT = 1 / 32
RATE = 125
DT = 1 / RATE
TABLE = LEVELS.parent / "quake_movement.csv"
PLAIN = box((-200, -200, -1), (200, 200, 0))
FORWARD = Input(forward=1)


class PlainQuake:
    """The game's rules on an endless floor, written out with nothing else."""

    def __init__(self):
        self.position, self.velocity = np.zeros(3), np.zeros(3)
        self.grounded, self.has_jumped = True, False

    def step(self, forward, right, jump, yaw):
        self.has_jumped &= bool(jump)
        up = jump and not (self.grounded and self.has_jumped)
        if up and self.grounded:
            self.velocity[2], self.grounded, self.has_jumped = 270, False, True
        if self.grounded:
            speed = np.linalg.norm(self.velocity)
            self.velocity *= max(speed - 6 * max(speed, 100) * DT, 0) / speed if speed >= 1 else 0
        if length := math.hypot(forward, right):
            cos, sin = math.cos(math.radians(yaw)), math.sin(math.radians(yaw))
            way = np.array([forward * cos + right * sin, forward * sin - right * cos, 0]) / length
            wished = 320 * max(abs(forward), abs(right), up) * length / math.hypot(length, up)
            gain = (10 if self.grounded else 1) * wished * DT
            self.velocity += way * np.clip(wished - self.velocity @ way, 0, gain)
        fall = np.array([0, 0, 0 if self.grounded else 800 * DT])
        self.position += (self.velocity - fall / 2) * DT
        self.velocity -= fall
        if self.position[2] <= 0:
            self.position[2], self.velocity[2], self.grounded = 0, 0, True
        return self.position, self.velocity


def quake_world(*others, boxes=(), position=(0, 0, 0), hero=None, **keys):
    player = actor("hero", "quake_player", position, **(hero or {}))
    return stage(player, *others, level={"boxes": [PLAIN, *boxes]}, tick_rate=RATE, **keys)


def in_units(world):
    hero = world.actor("hero")
    return np.array(hero.position) / UNIT, np.array(hero.velocity) / UNIT


class Simulated:
    def __init__(self):
        self.world = quake_world()

    def step(self, forward, right, jump, yaw):
        self.world.step(Input(forward=forward, right=right, jump=bool(jump), aim=(yaw, 0)))
        return in_units(self.world)


@pytest.mark.skipif(not TABLE.exists(), reason="needs the table of the game's own movement")
@pytest.mark.parametrize(("player", "error"), [(PlainQuake, 0.01), (Simulated, 1)])
def test_it_follows_the_game_tick_by_tick(player, error):
    rows = list(csv.DictReader(TABLE.read_text().splitlines()))
    assert rows
    for case, ticks in itertools.groupby(rows, lambda row: row["case"]):
        body = player()
        for row in ticks:
            keys = [float(row[key]) for key in ("forward", "right", "jump", "yaw")]
            position, velocity = body.step(*keys)
            # On landing, the game keeps a thousandth of the fall as a rise that moves nothing.
            wanted = [float(row[key]) for key in ("x", "y", "z", "vx", "vy")]
            found = [*position, *velocity[:2]]
            assert found == pytest.approx(wanted, abs=error), (case, row["tick"])


@pytest.mark.parametrize("seed", range(3))
def test_it_follows_the_plain_rules_for_any_keys(seed):
    chance = random.Random(seed)
    plain, simulated, yaw = PlainQuake(), Simulated(), 0
    for _ in range(25):
        axes = [chance.choice([-1, 0, 1, chance.uniform(-1, 1)]) for _ in range(2)]
        jump, turn = chance.random() < 0.4, chance.uniform(-2, 2)
        for _ in range(chance.randrange(1, 40)):
            yaw += turn
            wanted = np.concatenate(plain.step(*axes, jump, yaw))
            assert np.concatenate(simulated.step(*axes, jump, yaw)) == pytest.approx(
                wanted, abs=0.1
            )


@pytest.mark.parametrize("rate", [10, 30, 60, 125, 1000])
def test_the_mode_alone_keeps_an_actors_own_speed_and_jump(rate):
    world = stage(actor("hero", movement={"mode": "quake"}), tick_rate=rate)
    play(world, 1, FORWARD)
    assert world.actor("hero").velocity == pytest.approx((4, 0, 0), abs=1e-3)
    play(world, 0.5, IDLE)
    assert not world.actor("hero").velocity.any()
    play(world, 0.4, Input(jump=True))
    assert world.actor("hero").position[2] == pytest.approx(6 * 0.4 - 14.7 * 0.4**2 / 2, abs=1e-3)


def test_a_held_jump_jumps_once():
    assert len(ticks_of(play(quake_world(), 2, Input(jump=True)), "jump")) == 1


@pytest.mark.parametrize(("height", "mounts"), [(61, True), (66, False)])
def test_a_jump_and_a_step_in_the_air_add_up(height, mounts):
    world = quake_world(boxes=[box((1, -5, 0), (30, 5, height * UNIT))])
    play(world, 0.5, FORWARD)
    play(world, 1.5, Input(forward=1, jump=True))
    assert in_units(world)[0][2] == pytest.approx(height if mounts else 0, abs=0.1)


def test_a_rising_jump_keeps_its_speed_over_a_step():
    world = quake_world(boxes=[box((3, -5, 0), (30, 5, 17 * UNIT))])
    until(world, lambda: world.actor("hero").position[0] > 2.45, 1, FORWARD)
    play(world, 0.1, Input(forward=1, jump=True))
    assert in_units(world)[1] == pytest.approx((320, 0, 270 - 800 * 12 * DT), abs=1)


def ticks_without_friction(world):
    speeds = [in_units(world)[1][0]]
    for _ in range(40):
        world.step(IDLE)
        speeds.append(in_units(world)[1][0])
    return sum(speed == pytest.approx(speeds[0]) for speed in speeds[1:])


@pytest.mark.parametrize(("points", "milliseconds"), [(7, 50), (60, 120), (150, 200)])
def test_there_is_no_friction_after_knockback(points, milliseconds):
    gun = {"knockback": 5 * points * UNIT, "damage": 0.01}
    world = quake_world(actor("gunner", position=(-5, 0, 0), team=1, weapon=gun))
    assert ticks_of(world.step({"gunner": Input(fire=True)}), "damage")
    assert in_units(world)[1][0] == pytest.approx(5 * points)
    assert ticks_without_friction(world) == round(milliseconds * RATE / 1000)


def teleporter(**keys):
    return {"kind": "teleport", "min": [-1, -1, 0], "max": [1, 1, 1], **keys}


def test_there_is_no_friction_after_a_teleporter():
    zone = teleporter(target=[10, 0, 0], target_yaw=180, exit_speed=400 * UNIT)
    world = quake_world(zones=[zone])
    world.step(IDLE)
    assert np.concatenate(in_units(world)) == pytest.approx((320, 0, 0, -400, 0, 0), abs=0.01)
    assert ticks_without_friction(world) == 160 * RATE // 1000


def test_while_it_slips_it_accelerates_as_in_the_air():
    world = quake_world(zones=[teleporter(target=[10, 0, 0], exit_speed=400 * UNIT)])
    world.step(IDLE)
    world.step(Input(right=-1), ticks=10)
    assert in_units(world)[1] == pytest.approx((400, 320 * 10 * DT, 0), abs=0.01)


def test_it_swims_and_sinks_at_the_games_speeds():
    sea = {"kind": "water", "min": [-99, -99, 0], "max": [99, 99, 50]}
    world = quake_world(position=(0, 0, 30), zones=[sea])
    world.step(FORWARD)
    assert in_units(world)[1][0] == pytest.approx(4 * 160 * DT)
    play(world, 1, FORWARD)
    assert in_units(world)[1] == pytest.approx((160, 0, 0), abs=0.1)
    world.step(IDLE)
    assert in_units(world)[1][0] == pytest.approx(160 * (1 - 3 * DT), abs=0.1)
    play(world, 3, IDLE)
    assert in_units(world)[1] == pytest.approx((0, 0, -60), abs=0.1)


@pytest.mark.parametrize("goal", [(15, 0, 0), (11, 11, 0), (-3, 14, 0)])
def test_a_brain_goes_at_full_speed_any_way_and_stops_at_its_goal(goal):
    guard = actor("hero", "quake_player", brain="robot")
    world = stage(guard, routes=True)
    world.run(f"order('hero', 'go_to', {list(goal)})")
    play(world, 0.6)
    assert np.linalg.norm(in_units(world)[1]) == pytest.approx(320, abs=2)
    play(world, 3)
    assert math.dist(world.actor("hero").position, goal) < 0.6
    assert not world.actor("hero").velocity.any()
