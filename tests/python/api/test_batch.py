import multiprocessing
import warnings

import numpy as np
import pytest

from fpssim import Batch, EventKind, Input, InputError, World
from support import FLOOR, actor, box, scenario_of


def random_inputs(batch, generator):
    inputs = batch.make_inputs()
    for axis in ("forward", "right", "turn_left"):
        inputs[axis] = generator.uniform(-1, 1, inputs.shape)
    for button in ("fire", "jump", "run", "use_aim"):
        inputs[button] = generator.random(inputs.shape) < 0.3
    inputs["aim"] = generator.uniform(-60, 60, (*inputs.shape, 2))
    return inputs


def hashes(worlds):
    return [world.hash() for world in worlds]


def summary(rows):
    return rows[["world", "tick", "kind", "actor"]].tolist()


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("seed", [7, 2**64 - 2, 2**100])
def test_each_lane_equals_a_world_of_its_seed(fight, seed, threads):
    batch = Batch(fight, worlds=5, seed=seed, threads=threads)
    worlds = [World(fight, own) for own in batch.seeds]
    generator = np.random.default_rng(0)
    for _ in range(40):
        inputs = random_inputs(batch, generator)
        control = generator.random(5) < 0.7
        batch.step(inputs, ticks=4, control=control)
        for world, row, controlled in zip(worlds, inputs, control, strict=True):
            world.step(Input.from_row(row[0]) if controlled else None, ticks=4)
        assert batch.hashes().tolist() == hashes(worlds)
    assert len(set(hashes(worlds))) == 5


def test_one_and_two_threads_agree(arena):
    one, two = (Batch(arena, worlds=33, threads=threads) for threads in (1, 2))
    one.step(ticks=300)
    two.step(ticks=300)
    assert (one.threads, two.threads) == (1, 2)
    assert one.hashes().tolist() == two.hashes().tolist()
    assert len(one.events) > 0
    assert one.events.tobytes() == two.events.tobytes()


# With this many slots the extension cuts the longer step into slices.
@pytest.mark.parametrize("ticks", [4, 300])
def test_events_come_world_after_world(fight, ticks):
    roomy = fight.replace({"capacity.actors": 1000})
    batch = Batch(roomy, worlds=3)
    batch.step(ticks=ticks)
    expected = [
        (index, event.tick, event.kind, event.actor_id or 0)
        for index in range(3)
        for event in World(roomy, batch.seeds[index]).step(ticks=ticks)
    ]
    assert expected
    assert summary(batch.events) == expected
    batch.step(ticks=0)
    assert len(batch.events) == 0


def test_events_can_be_turned_off(duel):
    keeping, silent = Batch(duel, worlds=2), Batch(duel, worlds=2, events=False)
    keeping.step()
    silent.step()
    assert (keeping.events["kind"] == EventKind.STATE).sum() == 2
    with pytest.raises(InputError, match="no events"):
        _ = silent.events


def test_status_compares_elementwise(duel):
    batch = Batch(duel, worlds=3)
    inputs = batch.make_inputs()
    for tick in range(12):
        inputs["fire"][1] = tick % 2 == 0
        batch.step(inputs)
    assert (batch.status == "playing").tolist() == [True, False, True]
    assert batch.status[1] == "won"
    assert batch.ticks.tolist() == [12, 9, 12]


def test_a_step_stops_when_every_game_has_ended():
    batch = Batch(scenario_of(rules={"mode": "sandbox", "time_limit": 1}), worlds=2)
    batch.step(ticks=2**32 - 1)
    assert batch.ticks.tolist() == [60, 60]


def test_arrays_and_worlds_are_copies(duel):
    batch = Batch(duel, worlds=2)
    actors, before = batch.actors, batch.hashes()
    assert actors.shape == (2, duel.actor_slots)
    assert actors["id"][actors["alive"]].tolist() == [1, 2, 1, 2]
    batch.world(0).step()
    assert (batch.hashes() == before).all()
    batch.step(ticks=60)
    assert actors["position"][0, 1, 0] == 10
    assert (batch.hashes() != before).all()
    assert batch.actors["position"][1, 1].tolist() == batch.world(1).actor(2).position.tolist()


def read_only(inputs):
    return np.frombuffer(inputs.tobytes(), inputs.dtype).reshape(inputs.shape)


def strided(inputs):
    return np.repeat(inputs, 2, axis=0)[::2]


def reordered(inputs):
    return inputs[sorted(inputs.dtype.names)]


def big_endian(inputs):
    return inputs.astype(inputs.dtype.newbyteorder(">"))


@pytest.mark.parametrize("disguise", [read_only, strided, reordered, big_endian])
def test_any_layout_of_inputs_is_accepted(duel, disguise):
    plain, other = Batch(duel, worlds=4), Batch(duel, worlds=4)
    inputs = random_inputs(plain, np.random.default_rng(1))
    plain.step(inputs, ticks=5)
    other.step(disguise(inputs), ticks=5)
    assert other.hashes().tolist() == plain.hashes().tolist()


def test_control_picks_players():
    batch = Batch(scenario_of(actor("a"), actor("b", position=(0, 5, 0))), worlds=2)
    inputs = batch.make_inputs()
    inputs["turn_left"] = 10
    control = np.zeros(inputs.shape, bool)
    control[0, 1] = control[1, 0] = True
    batch.step(inputs, control=control)
    batch.step(inputs, control=[True, False])
    assert batch.actors["yaw"][:, :2].tolist() == [[10, 20], [10, 0]]


def test_reset_and_restore_follow_their_masks(fight):
    batch = Batch(fight, worlds=3)
    batch.step(ticks=20)
    stepped = batch.hashes().tolist()
    batch.reset([False, True, False], seeds=[0, 2**100, 0])
    assert batch.hashes().tolist() == [stepped[0], World(fight, 2**100).hash(), stepped[2]]
    batch.restore(batch.world(0).snapshot(), np.array([0, 1, 0]))
    assert batch.hashes().tolist() == [stepped[0], stepped[0], stepped[2]]
    for seeds in (50, np.arange(50, 53)):
        batch.step()
        batch.reset(seeds=seeds)
        assert batch.hashes().tolist() == Batch(fight, 3, seeds).hashes().tolist()
    assert batch.hashes().tolist() == hashes(World(fight, seed) for seed in (50, 51, 52))


def test_reset_picks_levels():
    levels = [{"boxes": [FLOOR]}, {"boxes": [box((-5, -5, -1), (5, 5, 0))]}]
    batch = Batch(scenario_of(level=levels), worlds=3)
    batch.reset(levels=[1, 0, 1])
    assert [batch.world(index).level for index in range(3)] == [1, 0, 1]
    batch.reset(levels=0)
    assert [batch.world(index).level for index in range(3)] == [0, 0, 0]


def step_and_send(batch, pipe):
    batch.step(ticks=40)
    pipe.send(batch.hashes().tolist())


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_a_batch_whose_threads_have_run_works_in_a_child_process(fight, method):
    batch = Batch(fight, worlds=8, threads=2)
    batch.step(ticks=40)
    context = multiprocessing.get_context(method)
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=step_and_send, args=(batch, sender), daemon=True)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # about forking with threads
        child.start()
    sender.close()
    batch.step(ticks=40)
    assert receiver.poll(120)
    assert receiver.recv() == batch.hashes().tolist()
    child.join(120)
    assert child.exitcode == 0
