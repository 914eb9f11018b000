"""Every edit from every host: its effect, its recording and its refusals."""

import math

import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Batch, InputError, Replay, World
from fpssim._edits import Edits
from fpssim.envs.gymnasium_vector import VectorEnv
from support import actor, box, scenario_of

ODD = 'it\'s \\ "odd"'
CHOSEN = [True, False, True]
# A policy with no layers. Its output, `forward`, is the health that it senses.
WALKER = {"policy_format": 1, "tick_rate": 60, "observation_size": 1, "output_size": 1, "output": 0}
WALKER |= {"memory_size": 0, "next_memory": 0, "layers": []}
WALKER["task"] = {
    "sensors": {"self": {"kind": "self", "fields": ["health"]}},
    "actions": {"kind": "continuous", "controls": ["forward"]},
}


@pytest.fixture(scope="module")
def yard():
    """The hero starts hurt, the hatch opens, and the guard sees nobody."""
    gate = box((8, -1, 0), (8.3, 1, 3)) | {"trigger": "manual", "speed": 60}
    return scenario_of(
        actor("hero", health={"max": 10}),
        actor("guard", "robot", (-15, 15, 0), yaw=90, brain={"sight_range": 1}),
        variables={"world": {"alarm": 0, "rung": 0}, "team": {"banked": 0}, "actor": {"keys": 0}},
        props=[
            {"name": "crate", "position": [0, 5, 0], "health": 8, "copies": 1},
            {"name": ODD, "position": [0, -5, 0], "enabled": False},
        ],
        platforms=[
            gate | {"name": "gate", "waypoints": [[0, 0, 3]]},
            gate | box((12, -1, 0), (12.3, 1, 3)) | {"name": "hatch", "waypoints": [[0, 0, 3]]},
        ],
        triggers=[
            {"on": "start", "do": ["set('hero', 'health', 4)", "open('hatch')"]},
            {"on": "state", "if": "state == 'attack'", "do": "alarm = 7"},
            {"on": "signal", "if": "name == 'bell' and actor == 'hero'", "do": "rung += amount"},
        ],
        policies={"walker": WALKER},
        capacity={"weapons": 2},
        task={"actions": ["none"], "ticks_per_step": 6},
    )


def edit(method, *arguments, then, **keywords):
    """`then` is true six ticks after the edit, and false without it."""
    return pytest.param(method, arguments, keywords, then, id=f"{method}: {then}")


EDITS = [
    edit("run", "alarm += 2", then="alarm == 2"),
    edit("set_variable", "alarm", np.float64(1) / 3, then="alarm == 1 / 3"),
    edit("set_variable", "keys", -1e-300, actor="hero", then="'hero'.keys == -1e-300"),
    edit("set_variable", "keys", True, actor=np.int8(2), then="'guard'.keys == 1"),
    edit("set_variable", "banked", 3, team=1, then="team(1).banked == 3"),
    edit("set_variable", "banked", 3, team="hero", then="team(0).banked == 3"),
    edit("set_policy", "guard", "walker", then="'guard'.velocity.y > 0.5"),
    edit("spawn", "robot", "random", then="alive(1) == 2"),
    edit("spawn", "player", (3, 3, 0), team=7, yaw=30, name=ODD + "!",
         then="alive(0) + alive(1) == 2 and alive(7) == 1 and actor(3).yaw == 30"),
    edit("teleport", "hero", np.array([-3, 2, 0]), pitch=-5,
         then="distance('hero', [-3, 2, 0]) < 0.1 and 'hero'.pitch == -5"),
    edit("teleport", "crate", (4, 4, 0), then="distance('crate', [4, 4, 0]) < 0.1"),
    edit("teleport", 1, ODD, then="distance('hero', [0, -5, 0]) < 0.1"),
    edit("damage", "hero", 1.5, "guard", then="'hero'.health == 2.5"),
    edit("damage", "crate", 3, other=1, then="'crate'.health == 5"),
    edit("remove", 2, then="alive(1) == 0"),
    edit("remove", "crate", then="not 'crate'.active"),
    edit("set", "hero", "body.radius", 0.25, then="'hero'.radius == 0.25"),
    edit("set", "crate", "health", 2, then="'crate'.health == 2"),
    edit("set_brain_state", "guard", "attack", then="alarm == 7"),
    edit("heal", "hero", 99, then="'hero'.health == 10"),
    edit("give", "hero", "shotgun", then="'hero'.weapon_slot == 2"),
    edit("push", "hero", [0, 0, 9], then="'hero'.position.z > 0.5"),
    edit("push", "crate", (9, 0, 0), then="'crate'.position.x > 0.5"),
    edit("respawn", "hero", then="'hero'.health == 10"),
    edit("set_team", "guard", 0, then="alive(0) == 2"),
    edit("set_team", "guard", None, then="alive(0) == 1 and alive(1) == 0"),
    edit("add_score", 1, -4, then="team(1).score == -4"),
    edit("add_score", "hero", 2, then="team(0).score == 2"),
    edit("end", then="tick == 7"),
    edit("end", 1, then="tick == 7"),
    edit("open", "gate", then="'gate'.position.z == 3"),
    edit("close", "hatch", then="'hatch'.position.z == 0"),
    edit("move_platform", "gate", (8, 4, 0), then="'gate'.position.y == 4"),
    edit("enable", ODD, then="object('it\\'s \\\\ \"odd\"').active"),
    edit("disable", "crate", then="not 'crate'.active"),
    edit("spawn_object", "crate", (5, 5, 0), then="'crate#1'.active"),
    edit("order", "guard", "go_to", (-15, 19, 0), then="'guard'.velocity.y > 0.1"),
    edit("order", 2, "follow", 1, then="'guard'.velocity.length > 0.1"),
    edit("signal", "bell", "hero", 2.5, then="rung == 2.5"),
]  # fmt: skip


class OneWorld:
    def __init__(self, scenario):
        self.editor, self.where = World(scenario), {}

    def record(self, path):
        self.editor.record(path)

    def step(self):
        self.editor.step(ticks=6)

    def finish(self):
        self.editor.stop_recording()

    def worlds(self):
        return [self.editor]


class ThreeWorlds:
    def __init__(self, scenario):
        self.editor = self.batch = Batch(scenario, 3, threads=2)
        self.where = {"mask": CHOSEN}

    def record(self, path):
        self.batch.record(0, path)

    def step(self):
        self.batch.step(ticks=6)

    def finish(self):
        self.editor.close()

    def worlds(self):
        return [self.batch.world(index) for index in range(3)]


class ThreeLanes(ThreeWorlds):
    def __init__(self, scenario):
        self.editor = VectorEnv(scenario, 3, threads=1)
        self.editor.reset(seed=0)
        self.batch, self.where = self.editor.batch, {"mask": CHOSEN}

    def step(self):
        self.editor.step([0, 0, 0])


@pytest.fixture(params=[OneWorld, ThreeWorlds, ThreeLanes])
def host(request, yard):
    return request.param(yard)


def holds(world, expression):
    try:
        return bool(world.evaluate(expression))
    except InputError as error:
        if "not in the game" in str(error):
            return False
        raise


def test_every_edit_is_tried():
    assert {each.values[0] for each in EDITS} == {name for name in vars(Edits) if name[0] != "_"}


@pytest.mark.parametrize(("method", "arguments", "keywords", "then"), EDITS)
def test_an_edit_acts_and_is_recorded(host, tmp_path, method, arguments, keywords, then):
    host.record(tmp_path / "a.fpsr")
    host.step()
    getattr(host.editor, method)(*arguments, **keywords, **host.where)
    host.step()
    worlds = host.worlds()
    assert [holds(world, then) for world in worlds] == CHOSEN[: len(worlds)]
    host.finish()
    replay = Replay.load(tmp_path / "a.fpsr")
    assert replay.verify().ok
    assert replay.final_hash == worlds[0].hash()


def test_edits_survive_a_rewind_a_jump_and_record_again(yard, tmp_path):
    world, elsewhere = World(yard), World(yard, seed=5)
    elsewhere.step(ticks=3)
    with world.record(tmp_path / "a.fpsr"):
        for each in EDITS:
            method, arguments, keywords, _ = each.values
            world.restore(elsewhere.snapshot())
            world.step()
            saved = world.snapshot()
            world.run("alarm = 99")
            world.step()
            world.restore(saved)
            getattr(world, method)(*arguments, **keywords)
            world.step(ticks=2)
    first = Replay.load(tmp_path / "a.fpsr")
    first.record_again(tmp_path / "b.fpsr")
    second = Replay.load(tmp_path / "b.fpsr")
    assert all(each.ok for each in (first.verify(), second.verify(), first.diff(second)))
    assert second.final_hash == world.hash()


REFUSED = [
    ("statement", "run", None),
    ("column 9", "run", "alarm = nothing"),
    ("only a trigger", "run", "reward('hero', 'loot')"),
    ("divides by zero", "run", "alarm = 1 / alarm"),
    ('did you mean "alarm"', "set_variable", "alarn", 1),
    ("name of a variable", "set_variable", "alarm = rung", 1),
    ("value must be a finite number", "set_variable", "alarm", math.nan),
    ("value must be a finite number", "set_variable", "alarm", 10**400),
    ("value must be a finite number", "set_variable", "alarm", "1"),
    ("value must be a finite number", "set_variable", "alarm", np.complex64(1)),
    ("dragon", "spawn", "dragon", (0, 0, 0)),
    ("position", "spawn", "robot", (0, 0)),
    ("position", "teleport", "crate", (0, math.inf, 0)),
    ("position", "teleport", "crate", np.zeros((3, 1))),
    ("amount", "damage", "crate", None),
    ("not a prop", "damage", "gate", 1),
    ("actor", "remove", True),
    ("walk_speed", "set", "hero", "movement.walk_sped", 1),
    ("walk_speed", "set", "hero", "movement.walk_speed", math.nan),
    ("walk_speed", "set", "hero", "movement.walk_speed", -1),
    ("brain", "set_brain_state", "hero", "idle"),
    ("out of range", "heal", "hero", -1),
    ("name or id", "heal", 1.0, 1),
    ("not in the game", "heal", 9, 1),
    ("unknown actor", "heal", "hero', 1) #", 1),
    ("zero character", "heal", "hero\0", 1),
    ("unknown weapon", "give", "hero", "spoon"),
    ("weapon must be a string", "give", "hero", 1),
    ("velocity", "push", "hero", b"abc"),
    ("velocity", "push", "hero", {0: 1, 1: 1, 2: 1}),
    ("out of range", "push", "hero", (1e9, 0, 0)),
    ("actor", "respawn", None),
    ("team", "set_team", "hero", -1),
    ("points", "add_score", 0, 0.5),
    ("winner", "end", np.True_),
    ("not in the game", "end", 9),
    ("not a platform", "open", "crate"),
    ("platform", "close", 1),
    ('did you mean "crate"', "enable", "crat"),
    ("name must be a string", "disable", None),
    ("copies", "spawn_object", ODD, (0, 0, 0)),
    ("unknown order", "order", "guard", "dance", "hero"),
    ("no brain", "order", "hero", "hold"),
    ("name must have", "signal", ""),
]


def test_a_refusal_names_its_cause_and_changes_nothing(host):
    host.step()
    before = [world.hash() for world in host.worlds()]
    for named, method, *arguments in REFUSED:
        with pytest.raises(InputError, match=named):
            getattr(host.editor, method)(*arguments, **host.where)
    with pytest.raises(InputError, match="only one"):
        host.editor.set_variable("keys", 1, actor=1, team=0)
    with pytest.raises(InputError, match="mask"):
        host.editor.heal("hero", 1, mask=[True, False])
    assert [world.hash() for world in host.worlds()] == before


def test_a_batch_is_edited_wholly_or_not_at_all(yard):
    batch = Batch(yard, 3)
    batch.spawn_object("crate", (5, 5, 0), mask=[False, False, True])
    before = batch.hashes()
    with pytest.raises(fpssim.CapacityError, match=r"world 2: .*copies"):
        batch.spawn_object("crate", (-5, 5, 0))
    assert (batch.hashes() == before).all()


def values_to_try(row):
    if "choices" in row:
        return row["choices"]
    return [row.get("min"), row.get("max"), 3, True, "all", (1, 1, 2)]


def test_a_batch_sets_every_parameter_as_a_world_does(yard):
    def outcome(editor, parameter, value):
        try:
            editor.set("guard", parameter, value)
        except InputError:
            return False
        return True

    world, batch, accepted, differing = World(yard), Batch(yard, 1, seed=[0]), 0, []
    start = world.snapshot()
    for row in fpssim.parameters():
        for value in values_to_try(row):
            parameter = f"{row['group']}.{row['name']}"
            world.restore(start)
            batch.restore(start)
            if outcome(world, parameter, value):
                accepted += 1
                if not outcome(batch, parameter, value) or batch.hashes()[0] != world.hash():
                    differing.append((parameter, value))
    assert (accepted > 200, differing) == (True, [])


def test_a_dead_actor_obeys_a_new_respawn_delay(host):
    host.editor.damage("guard", 99)
    for _ in range(5):
        host.step()
    host.editor.set("guard", "health.respawn_delay", 1, **host.where)
    alive = []
    for _ in range(15):
        host.step()
        alive.append([world.actor("guard").alive for world in host.worlds()])
    assert not any(alive[0])
    assert alive[-1] == CHOSEN[: len(alive[-1])]


def test_a_spawn_takes_a_name_for_its_place(yard):
    world = World(yard)
    assert world.actor(world.spawn("robot", ODD)).position == approx([0, -5, 0], abs=0.05)
