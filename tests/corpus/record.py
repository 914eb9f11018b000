"""Records the golden games again, after a change of results. scripts/golden runs it.

Each game is a compiled scenario, a replay, and a snapshot from the middle.
"""

from pathlib import Path

import numpy as np

import fpssim
from fpssim import Input

GOLDEN = Path(__file__).resolve().parent / "golden"


def for_ticks(ticks):
    return lambda world: world.step(ticks=ticks)


def tinker(world):
    """Every kind of edit, and each of the hero's weapons."""
    world.reset(3, level=1)
    world.step(ticks=20)
    world.reset(4, level=0)
    world.damage("hero", 2, "guard")
    world.step(ticks=70)
    early = world.snapshot()
    world.spawn("bot", "random", name="late", team=None)
    world.set("hero", "movement.walk_speed", 6)
    world.set("hero", "weapon.damage", 2)
    world.set_brain_state("guard", "attack")
    for slot, place in enumerate([(-6.5, 0.5, 0), (-2, -7, 0), (-2, 3, 0), (-6.6, 6.6, 2.5)], 1):
        world.teleport("hero", place, yaw=-40, pitch=-5)
        world.step(Input(forward=0.3, fire=True, weapon_slot=slot, reload=True), ticks=30)
    world.reseed(9)
    world.remove("coward")
    other = world.clone()
    other.restore(early)
    other.step(ticks=200)
    world.restore(other.snapshot())


def act_at_random(world):
    task, draw = fpssim.Task(world.scenario), np.random.default_rng(0)
    while world.status == "playing":
        task.step(world, draw.integers(4))


def stroll(world):
    """It meets no rule but walking and jumping: at tick 340, and at tick 500, before a keyframe."""
    world.step(Input(forward=1), ticks=150)
    world.step(Input(forward=1, turn_left=1), ticks=149)
    world.step(ticks=40)
    world.step(Input(jump=True), ticks=70)
    world.step(Input(right=1, run=True, turn_left=-2), ticks=90)
    world.step(Input(jump=True), ticks=101)


def with_walker():
    brain = {"start": "go", "states": {"go": {"do": "patrol"}}, "markers": [[-0.5, -1, 6.5]]}
    return fpssim.Scenario.load("parkour_v0").replace({"actors.agent.brain": brain})


# For each game, its scenario, how it is played, and whether the replay has a track.
GAMES = {
    "workshop": (lambda: fpssim.Scenario.load(GOLDEN / "workshop.json"), tinker, True),
    "stroll": (lambda: fpssim.Scenario.load(GOLDEN / "stroll.json"), stroll, True),
    "stroll_no_track": (lambda: fpssim.Scenario.load(GOLDEN / "stroll.json"), stroll, False),
    "contest": (lambda: fpssim.Scenario.load(GOLDEN / "contest.json"), for_ticks(1800), False),
    "skirmish": (lambda: fpssim.Scenario.load(GOLDEN / "skirmish.json"), for_ticks(1800), False),
    "waterworks": (lambda: fpssim.Scenario.load("waterworks"), for_ticks(3600), False),
    "arena": (lambda: fpssim.Scenario.load("arena"), for_ticks(3600), False),
    "obstacle_course": (lambda: fpssim.Scenario.load("obstacle_course"), for_ticks(3600), False),
    "six_a_side": (lambda: fpssim.Scenario.load("six_a_side"), for_ticks(420), False),
    "horde": (lambda: fpssim.Scenario.load("horde"), for_ticks(900), False),
    "parkour": (with_walker, for_ticks(3600), False),
    "defend": (lambda: fpssim.Scenario.load("defend_the_center_v0"), act_at_random, True),
}


def record(name):
    compile_it, play, track = GAMES[name]
    scenario = compile_it()
    world = fpssim.World(scenario)
    with world.record(GOLDEN / f"{name}.fpsr", track=track):
        play(world)
    replay = fpssim.Replay.load(GOLDEN / f"{name}.fpsr")
    scenario.save(GOLDEN / f"{name}.fpsm")
    (GOLDEN / f"{name}.fpss").write_bytes(replay.world_at(replay.ticks // 2).snapshot().to_bytes())


if __name__ == "__main__":
    for name in GAMES:
        record(name)
