"""Small ONNX networks, built without a training library."""

import numpy as np
import onnx
from onnx import helper

import fpssim


def write_onnx(path, nodes, inputs, outputs, **constants):
    """`nodes` are (operator, inputs, outputs, keys). `inputs` and `outputs` give shapes by name."""

    def described(shapes):
        return [
            helper.make_tensor_value_info(n, onnx.TensorProto.FLOAT, s) for n, s in shapes.items()
        ]

    def tensor(name, value):
        array = np.asarray(value)
        array = array.astype(np.float32) if array.dtype.kind == "f" else array
        return onnx.numpy_helper.from_array(array, name)

    graph = helper.make_graph(
        [helper.make_node(kind, i.split(" "), o.split(" "), **keys) for kind, i, o, keys in nodes],
        "network",
        described(inputs),
        described(outputs),
        [tensor(*each) for each in constants.items()],
    )
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), path
    )
    return path


def feed_forward(path, task, middle=("Tanh", "h", "m", {}), seed=0, **constants):
    """Two dense layers, with one more node between them."""
    draw = np.random.default_rng(seed)
    size, scores = task.observation_size, sum(task.action_choices) or len(task.action_names)
    nodes = [("Gemm", "seen w b", "h", {"transB": 1}), middle, ("MatMul", "m v", "out", {})]
    weights = {"w": draw.normal(size=(16, size)) / 3, "b": draw.normal(size=16)}
    weights["v"] = draw.normal(size=(16, scores)) / 4
    shapes = {"seen": ["n", size]}, {"out": ["n", scores]}
    return write_onnx(path, nodes, *shapes, **weights, **constants)


def recurrent(path, task, **keys):
    draw = np.random.default_rng(1)
    size, scores = task.observation_size, sum(task.action_choices)
    nodes = [
        ("Unsqueeze", "seen zero", "x", {}),
        ("GRU", "x w r b  memory", "all next", {"hidden_size": 12, **keys}),
        ("Squeeze", "next zero", "h", {}),
        ("MatMul", "h v", "out", {}),
    ]
    shapes = {"w": (1, 36, size), "r": (1, 36, 12), "b": (1, 72), "v": (12, scores)}
    return write_onnx(
        path,
        nodes,
        {"seen": ["n", size], "memory": [1, "n", 12]},
        {"out": ["n", scores], "next": [1, "n", 12]},
        zero=[0],
        **{name: draw.normal(size=shape) / 2 for name, shape in shapes.items()},
    )


def constant_policy(path, task, action):
    """One that always takes the same action."""
    size = task.observation_size
    nodes = [("Gemm", "seen w b", "out", {})]
    shapes = {"seen": [1, size]}, {"out": [1, len(action)]}
    file = write_onnx(path, nodes, *shapes, w=np.zeros((size, len(action))), b=np.double(action))
    return fpssim.Policy.from_onnx(file, task)
