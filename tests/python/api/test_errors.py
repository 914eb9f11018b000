"""Bad arguments are InputErrors that say what is wrong, and change nothing."""

import math

import numpy as np
import pytest

import fpssim
from fpssim import Batch, Input, InputError, Snapshot, World
from support import world_of

NAN = math.nan

REFUSED_BY_A_WORLD = [
    ("forward", lambda w: w.step(Input(forward=NAN))),
    ("turn_left", lambda w: w.step(Input(turn_left=math.inf))),
    ("right", lambda w: w.step(Input(right="1"))),
    ("up", lambda w: w.step(Input(up=np.ones(1)))),
    ("look_up", lambda w: w.step(Input(look_up=10**5000))),
    ("fire", lambda w: w.step(Input(fire="no"))),
    ("aim", lambda w: w.step(Input(aim=(1, 2, 3)))),
    ("aim", lambda w: w.step(Input(aim=(0, NAN)))),
    ("weapon_slot", lambda w: w.step(Input(weapon_slot=65537))),
    ("forward", lambda w: w.step({"hero": Input(), "guard": Input(forward=NAN)})),
    ("forward", lambda w: w.step(Input(forward=NAN), ticks=0)),
    ("nobody", lambda w: w.step({"nobody": Input()})),
    ("99", lambda w: w.step({99: Input()}, ticks=0)),
    ("an Input", lambda w: w.step({"hero": {"forward": 1}})),
    ("inputs", lambda w: w.step(60)),
    ("ticks", lambda w: w.step(ticks=-1)),
    ("ticks", lambda w: w.step(ticks=1.5)),
    ("ticks", lambda w: w.step(ticks=2**32)),
    ("seed", lambda w: w.reset(seed=-1)),
    ("seed", lambda w: w.reseed(0.5)),
    ("level", lambda w: w.reset(level=1)),
    ("actor", lambda w: w.actor(None)),
    ("actor", lambda w: w.actor(True)),
    ("actor", lambda w: w.actor(2**32 + 1)),
    ("actor", lambda w: w.actor("hero\0")),
    ("actor", lambda w: w.hud("\udc80")),
    ("origin", lambda w: w.raycast((0, 0), (1, 0, 0))),
    ("origin", lambda w: w.raycast(np.zeros((3, 1)), (1, 0, 0))),
    ("origin", lambda w: w.raycast(b"abc", (1, 0, 0))),
    ("direction", lambda w: w.raycast((0, 0, 1), (0, 0, 0))),
    ("max_distance", lambda w: w.raycast((0, 0, 1), (1, 0, 0), NAN)),
    ("goal", lambda w: w.find_route((0, 0, 0), None)),
    ("dragon", lambda w: w.spawn("dragon", (3, 3, 0))),
    ("hero", lambda w: w.spawn("robot", (3, 3, 0), name="hero")),
    ("team", lambda w: w.spawn("robot", (3, 3, 0), team=-1)),
    ("position", lambda w: w.spawn("robot", "anywhere")),
    ("position", lambda w: w.teleport("hero", (0, NAN, 0))),
    ("velocity", lambda w: w.teleport("hero", (0, 0, 0), velocity=3)),
    ("amount", lambda w: w.damage("hero", None)),
    ("walk_speed", lambda w: w.set("hero", "movement.walk_sped", 1)),
    ("walk_speed", lambda w: w.set("hero", "movement.walk_speed", NAN)),
    ("walk_speed", lambda w: w.set("hero", "movement.walk_speed", "fast")),
    ("parameter", lambda w: w.set("hero", 3, 1)),
    ("asleep", lambda w: w.set_brain_state("guard", "asleep")),
    ("snapshot", lambda w: w.restore(b"")),
    ("scenario", lambda w: w.restore(world_of().snapshot())),
    ("path", lambda w: w.record(None)),
    ("scenario", lambda w: World("arena")),
    ("seed", lambda w: World(w.scenario, seed=None)),
    ("data", lambda w: Snapshot.from_bytes("text")),
    ("snapshot", lambda w: Snapshot.from_bytes(w.snapshot().to_bytes()[:-3])),
    ("source", lambda w: fpssim.Scenario.load(3)),
]


def spoiled_inputs(batch):
    inputs = batch.make_inputs()
    inputs["look_up"][-1] = NAN
    return inputs


def inputs_with(batch, name, dtype, value=1):
    return np.full(batch.make_inputs().shape, value, [(name, dtype)])


REFUSED_BY_A_BATCH = [
    ("finite|NaN", lambda b: b.step(spoiled_inputs(b))),
    ("inputs", lambda b: b.step(b.make_inputs()[:2])),
    ("inputs", lambda b: b.step(np.zeros(b.make_inputs().shape))),
    ("inputs", lambda b: b.step(Input())),
    ("forwards", lambda b: b.step(inputs_with(b, "forwards", "f4"))),
    ("weapon_slot", lambda b: b.step(inputs_with(b, "weapon_slot", "i8", -1))),
    ("control", lambda b: b.step(b.make_inputs(), control=[True, False])),
    ("ticks", lambda b: b.step(ticks="4")),
    ("mask", lambda b: b.reset([0, 1, 2])),
    ("mask", lambda b: b.reset([[True], [], []])),
    ("seeds", lambda b: b.reset(seeds=[1, 2])),
    ("seed", lambda b: b.reset(seeds=np.array([1, 2, -3]))),
    ("seed", lambda b: b.reset(seeds=np.ones(3))),
    ("level", lambda b: b.reset(levels=[0, 0, 1])),
    ("levels", lambda b: b.reset(levels=2**32)),
    ("scenario", lambda b: b.restore(world_of().snapshot())),
    ("index", lambda b: b.world(3)),
    ("worlds", lambda b: Batch(b.scenario, worlds=0)),
    ("threads", lambda b: Batch(b.scenario, worlds=1, threads=-1)),
]


@pytest.mark.parametrize(("named", "call"), REFUSED_BY_A_WORLD)
def test_a_world_refuses(duel, named, call):
    world = World(duel)
    world.step(ticks=3)
    before = world.hash()
    with pytest.raises(InputError, match=named):
        call(world)
    assert world.hash() == before


@pytest.mark.parametrize(("named", "call"), REFUSED_BY_A_BATCH)
def test_a_batch_refuses(duel, named, call):
    batch = Batch(duel, worlds=3, threads=2)
    batch.step(ticks=3)
    before = batch.hashes()
    with pytest.raises(InputError, match=named):
        call(batch)
    assert (batch.hashes() == before).all()


def test_the_hierarchy():
    assert issubclass(fpssim.CapacityError, InputError)
    assert issubclass(fpssim.ReplayError, fpssim.Error)
    for error in (InputError, fpssim.ScenarioError):
        assert issubclass(error, fpssim.Error)
        assert issubclass(error, ValueError)
