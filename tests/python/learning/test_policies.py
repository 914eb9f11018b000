"""Networks come in through ONNX, and play inside the library."""

import json
import pickle

import numpy as np
import onnxruntime
import pytest

import fpssim
from learning.networks import constant_policy, feed_forward, recurrent
from support import hashes_of

ONES = np.linspace(0.5, 2, 16)


@pytest.fixture(scope="module")
def task():
    return fpssim.Task(fpssim.Scenario.load("capture_the_flag_v0"), flatten=True)


@pytest.fixture(scope="module")
def remembering(task, tmp_path_factory):
    return fpssim.Policy.from_onnx(recurrent(tmp_path_factory.mktemp("net") / "n.onnx", task), task)


def observations(task, *rows):
    draw = np.random.default_rng(5)
    return draw.uniform(-1, 1, (*rows, task.observation_size)).astype(np.float32)


def played_by(task, policy):
    return task.scenario.replace({"archetypes.runner.policy": policy})


@pytest.mark.parametrize(
    ("kind", "inputs", "keys", "constants"),
    [
        *(
            (kind, "h", {}, {})
            for kind in ("Relu", "Tanh", "Sigmoid", "Neg", "Identity", "Dropout")
        ),
        ("LeakyRelu", "h", {"alpha": 0.2}, {}),
        ("Elu", "h", {}, {}),
        ("Softmax", "h", {}, {}),
        ("Clip", "h low high", {}, {"low": -0.5, "high": 0.25}),
        ("Pow", "h two", {}, {"two": 2.0}),
        *((kind, "h c", {}, {"c": ONES}) for kind in ("Add", "Sub", "Mul", "Div", "Max", "Min")),
        ("Gather", "h order", {"axis": 1}, {"order": np.arange(16)[::-1]}),
        ("LayerNormalization", "h c c", {}, {"c": ONES}),
        ("BatchNormalization", "h c d d c", {}, {"c": ONES, "d": ONES - 1}),
    ],
)
def test_a_layer_agrees_with_onnx_runtime(task, tmp_path, kind, inputs, keys, constants):
    file = feed_forward(tmp_path / "n.onnx", task, (kind, inputs, "m", keys), **constants)
    seen = observations(task, 50)
    (expected,) = onnxruntime.InferenceSession(file).run(None, {"seen": seen})
    assert fpssim.Policy.from_onnx(file, task).run(seen)[0] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("linear_before_reset", [0, 1])
def test_a_gru_agrees_with_onnx_runtime_over_many_steps(task, tmp_path, linear_before_reset):
    file = recurrent(tmp_path / "n.onnx", task, linear_before_reset=linear_before_reset)
    policy, session = fpssim.Policy.from_onnx(file, task), onnxruntime.InferenceSession(file)
    ours, theirs = None, np.zeros((1, 3, 12), np.float32)
    for seen in observations(task, 40, 3):
        outputs, ours = policy.run(seen, ours)
        expected, theirs = session.run(None, {"seen": seen, "memory": theirs})
        assert outputs == pytest.approx(expected, abs=1e-4)


def test_an_unsupported_layer_is_refused_by_name(task, tmp_path):
    file = feed_forward(tmp_path / "n.onnx", task, ("Sin", "h", "m", {"name": "wave"}))
    with pytest.raises(fpssim.InputError, match='the Sin layer "wave": it is not supported'):
        fpssim.Policy.from_onnx(file, task)


def test_a_network_for_another_task_is_refused(task, tmp_path):
    file = feed_forward(tmp_path / "n.onnx", task)
    with pytest.raises(fpssim.InputError, match="takes 60 numbers for each agent"):
        fpssim.Policy.from_onnx(file, task.replace(sensors={"self": {"kind": "self"}}))
    with pytest.raises(fpssim.InputError, match="first output has 15 numbers"):
        fpssim.Policy.from_onnx(file, task.replace(actions=["none", "fire"]))
    file.write_text("not a network")
    with pytest.raises(fpssim.InputError, match="not an ONNX model"):
        fpssim.Policy.from_onnx(file, task)


def test_it_plays_inside_as_its_outputs_would_from_outside(task, remembering):
    inside, outside = (
        fpssim.World(each, 3) for each in (played_by(task, remembering), task.scenario)
    )
    memory, edges = None, np.cumsum(task.action_choices)[:-1]
    for _ in range(40):
        seen = [task.observe(outside, name) for name in task.agents]
        scores, memory = remembering.run(seen, memory)
        task.step(outside, np.transpose([part.argmax(-1) for part in np.split(scores, edges, -1)]))
        for _ in range(task.ticks_per_step):
            inside.step()
    worlds = inside, outside, fpssim.World(task.scenario, 3)
    places = [[each.position.tolist() for each in world.all_actors] for world in worlds]
    assert places[0] == places[1] != places[2]


def test_its_memory_rolls_back_and_is_saved(task, remembering):
    world = fpssim.World(played_by(task, remembering), 1)
    hashes_of(world, 50)
    snapshot, copy = world.snapshot(), pickle.loads(pickle.dumps(world))
    expected = hashes_of(world, 80)
    world.restore(snapshot)
    assert hashes_of(world, 80) == expected == hashes_of(copy, 80)


def test_its_weights_are_in_the_compiled_scenario_and_in_replays(task, remembering, tmp_path):
    remembering.save(file := tmp_path / "brain.fpsp")
    assert fpssim.Policy.load(file) == remembering
    definition = task.scenario.to_dict()
    definition["archetypes"]["runner"]["policy"] = "brain.fpsp"
    (tmp_path / "game.json").write_text(json.dumps(definition))
    scenario = fpssim.Scenario.load(tmp_path / "game.json")
    scenario.save(tmp_path / "game.fpsm")
    file.unlink()
    world = fpssim.World(fpssim.Scenario.load(tmp_path / "game.fpsm"), 2)
    with world.record(tmp_path / "game.fpsr"):
        played = hashes_of(world, 100)
    assert played == hashes_of(fpssim.World(scenario, 2), 100)
    assert fpssim.Replay.load(tmp_path / "game.fpsr").verify()


def test_set_policy_hands_an_actor_over_and_back(task, tmp_path):
    spinner = constant_policy(tmp_path / "n.onnx", task, [0, 0, 1, 0])
    world = fpssim.World(task.scenario.replace({"policies.spin": spinner}))
    start = world.actor("red.0")
    world.set_policy("red.0", "spin")
    hashes_of(world, 20)
    assert world.actor("red.0").position == pytest.approx(start.position, abs=1e-3)
    assert world.actor("red.0").yaw != start.yaw
    world.set_policy("red.0", None)
    hashes_of(world, 60)
    assert world.actor("red.0").position != pytest.approx(start.position, abs=0.5)
    with pytest.raises(fpssim.InputError, match="spin"):
        world.set_policy("red.0", "spun")


def test_a_damaged_file_is_refused_with_the_place(remembering, tmp_path):
    remembering.save(file := tmp_path / "brain.fpsp")
    damaged = json.loads(file.read_text())
    damaged["layers"][0]["first"] = 10_000
    file.write_text(json.dumps(damaged))
    with pytest.raises(fpssim.ScenarioError, match=r"layers\[0\]\.first"):
        fpssim.Policy.load(file)


def test_another_tick_rate_is_refused(task, remembering):
    with pytest.raises(fpssim.ScenarioError, match="made for a tick_rate of 60"):
        played_by(task, remembering).replace({"tick_rate": 30})
