import copy
import pickle

import pytest

import fpssim
from fpssim import Batch, Input, World
from support import busy_input, hashes_of, run_python


@pytest.fixture(params=["pickle", "deepcopy"])
def duplicate(request):
    if request.param == "pickle":
        return lambda value: pickle.loads(pickle.dumps(value))
    return copy.deepcopy


@pytest.fixture
def world(fight):
    world = World(fight, seed=4)
    hashes_of(world, 123, busy_input)
    world.spawn("robot", "random", name="late")
    return world


def test_a_world_plays_on_alike_and_apart(world, duplicate):
    twin = duplicate(world)
    assert twin.step() == world.step()
    assert hashes_of(twin, 100, busy_input) == hashes_of(world, 100, busy_input)
    twin.reset()
    world.reset()
    assert twin.hash() == world.hash()


@pytest.mark.parametrize("make_twin", [World.clone, copy.copy])
def test_a_shallow_copy_is_a_world_of_its_own(world, make_twin):
    assert hashes_of(make_twin(world), 50) == hashes_of(world, 50)


def test_a_snapshot_and_its_scenario(world, duplicate):
    scenario, snapshot = duplicate((world.scenario, world.snapshot()))
    twin = World(scenario)
    twin.restore(snapshot)
    assert repr(snapshot) == "<Snapshot at tick 123>"
    assert hashes_of(twin, 50) == hashes_of(world, 50)


def test_a_batch(fight, duplicate):
    batch = Batch(fight, worlds=5, seed=2, threads=2)
    batch.step(ticks=70)
    twin = duplicate(batch)
    batch.step(ticks=70)
    twin.step(ticks=70)
    assert twin.threads == 2
    assert twin.hashes().tolist() == batch.hashes().tolist()


def test_small_values(world, duplicate):
    events = world.step(ticks=200)
    values = [*events, *world.actors, world.hud("hero"), world.status, Input(1, aim=(2, 3))]
    copies = duplicate(values)
    assert copies == values
    assert repr(copies) == repr(values)


def test_an_error(world, duplicate):
    with pytest.raises(fpssim.InputError) as caught:
        world.actor("nobody")
    twin = duplicate(caught.value)
    assert (type(twin), str(twin)) == (fpssim.InputError, str(caught.value))


def test_a_pickled_world_plays_on_in_another_process(world):
    program = (
        "import pickle, sys; w = pickle.load(sys.stdin.buffer); w.step(ticks=99); print(w.hash())"
    )
    result = run_python("-c", program, input=pickle.dumps(world), text=False)
    world.step(ticks=99)
    assert int(result.stdout) == world.hash()
