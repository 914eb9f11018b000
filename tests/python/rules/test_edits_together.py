"""Random statements on a level with everything in it, in every mode and in rounds."""

import random

import numpy as np
import pytest

import fpssim
from support import actor, box

from .stage import stage

MODES = ["eliminate", "survive", "reach", "deathmatch", "capture_the_flag", "control", "sandbox"]
THINGS = {
    "props": [{"name": "crate", "position": [2, 2, 0], "health": 3, "copies": 3}],
    "platforms": [
        {"name": "door", **box((0, 4, 0), (2, 4.2, 3)), "hinge": [0, 4, 0], "trigger": "use"},
        {"name": "lift", **box((-4, -4, 0), (-2, -2, 0.2)), "path": "loop",
         "waypoints": [[0, 0, 2], [3, 0, 2]]},
    ],
    "zones": [
        {"name": "hill", "kind": "control", **box((-1, -1, 0), (1, 1, 2)), "copies": 2},
        {"name": "goal", "kind": "goal", **box((5, 5, 0), (6, 6, 1))},
        {"name": "lava", "kind": "hurt", **box((3, -4, 0), (4, -3, 1)), "copies": 2},
    ],
    "pickups": [{"name": "gun", "weapon": "shotgun", "position": [-3, 2, 0], "respawn_delay": 1,
                 "copies": 2}],
    "flags": [{"name": f"flag{team}", "team": team, "position": [x, 0, 0]}
              for team, x in enumerate((-5, 5))],
    "spawners": [{"name": "nest", "actor": {"archetype": "charger", "position": "random"}}],
}  # fmt: skip
OBJECTS = [
    *(each["name"] for kind in THINGS.values() for each in kind),
    "crate#1",
    "gun#1",
    "hill#1",
]
STATEMENTS = [
    "spawn('bot', {p}, team={t})", "spawn('hunter', 'random')", "teleport({a}, {p})",
    "teleport({a}, {o})", "teleport({o}, {p})", "teleport({o}, {a})", "damage({a}, 2, other={b})",
    "damage({a}, 99)", "damage({o}, 2)", "heal({a}, 1)", "push({a}, {p})", "push({o}, {p})",
    "remove({a})", "remove({o})", "set({a}, 'health.respawn_delay', 0.2)", "set({a}, 'health', 0)",
    "set({a}, 'weapon.damage', 2)", "give({a}, 'rocket_launcher')", "give({a}, 'gun')",
    "respawn({a})", "set_team({a}, {t})", "set_team({a}, None)", "set_brain_state({a}, 'chase')",
    "order({a}, 'go_to', {p})", "order({a}, 'follow', {b})", "order({a}, 'attack', {b})",
    "order({a}, 'hold')", "order({a}, None)", "add_score({a}, 1)", "end({a})", "open({o})",
    "close({o})", "enable({o})", "enable({o})", "disable({o})", "spawn_object({o}, {p})",
    "signal('a', actor={a})", "team({a}).n += 1", "{a}.n += random()",
]  # fmt: skip


def random_statement(draw):
    return draw.choice(STATEMENTS).format(
        a=f"actor({draw.randint(1, 6)})",
        b=f"actor({draw.randint(1, 6)})",
        o=f"object('{draw.choice(OBJECTS)}')",
        p=[draw.randint(-5, 5), draw.randint(-5, 5), draw.choice((0, 0, 2))],
        t=draw.randint(0, 2),
    )


def make_world(mode, seed, statements):
    triggers = [
        {"on": on, "do": statement, "delay": delay, **({"every": 0.7} if on == "tick" else {})}
        for statement, on, delay in statements
    ]
    limit = {"score_limit": 3} if mode in MODES[3:6] else {}
    return stage(
        *(actor(f"bot{i}", "bot", (3 * i - 4, -1.5, 0), team=i % 2) for i in range(3)),
        actor("robot", "robot", "random"),
        rules={"mode": mode, "rounds": 20, "time_limit": 3, **limit},
        level={"boxes": [box((-7, -7, -1), (7, 7, 0))]},
        routes=True,
        seed=seed,
        variables={"team": {"n": 0}, "actor": {"n": 0}},
        triggers=triggers,
        **THINGS,
    )


def try_to_run(world, statement):
    before = world.hash()
    try:
        world.run(statement)
    except fpssim.InputError:
        assert world.hash() == before, statement
        return False
    return True


@pytest.mark.parametrize("seed", range(len(MODES)))
def test_any_statements_leave_a_state_that_is_stored_continued_and_verified(seed, tmp_path):
    draw = random.Random(seed)
    mode = MODES[seed % len(MODES)]
    # Those that a host can run, so that they compile.
    trial = make_world(mode, seed, [])
    drawn = [random_statement(draw) for _ in range(16)]
    kinds = ["tick", "start", "damage", "death", "enter", "signal", "spawn"]
    statements = [
        (statement, draw.choice(kinds), draw.choice((0, 0.3)))
        for statement in drawn
        if try_to_run(trial.clone(), statement)
    ]
    world = make_world(mode, seed, statements)
    twin = fpssim.World(world.scenario)
    done = 0
    with world.record(tmp_path / "a.fpsr"):
        for _ in range(120):
            done += sum(try_to_run(world, random_statement(draw)) for _ in range(2))
            twin.restore(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
            ticks = draw.randint(1, 8)
            assert len(world.step(ticks=ticks)) == len(twin.step(ticks=ticks))
            assert world.hash() == twin.hash()
            assert all(np.isfinite(each.position).all() for each in world.actors)
    assert done > 20
    assert fpssim.Replay.load(tmp_path / "a.fpsr").verify().ok
