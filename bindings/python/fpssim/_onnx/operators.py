"""Each ONNX operator in a policy's layers."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np
import onnx
from onnx.reference import ReferenceEvaluator

from fpssim._onnx.program import Places, Program, Tensor
from fpssim.errors import InputError

Keys = Mapping[str, Any]
Operator = Callable[[Program, list[Tensor], Keys], Any]

# These only rearrange their first input, or all of Concat's.
_REARRANGING = {
    *("Concat", "Expand", "Flatten", "Gather", "Identity", "Reshape", "Slice", "Split"),
    *("Squeeze", "Tile", "Transpose", "Unsqueeze"),
}


def run_node(
    program: Program, node: Any, inputs: list[Tensor], opsets: Mapping[str, int]
) -> list[Tensor]:
    """The node's outputs. What is constant is worked out now, by ONNX's own reference."""

    def by_reference(arrays: list[Any]) -> list[Any]:
        evaluator = ReferenceEvaluator(node, opsets=dict(opsets))
        return list(
            map(np.asarray, evaluator.run(None, dict(zip(node.input, arrays, strict=True))))
        )

    kind = node.op_type
    varies = [isinstance(each, Places) for each in inputs]
    try:
        if not any(varies) and not kind.startswith("Random"):
            return by_reference(inputs)
        if kind in ("Shape", "Size"):
            return by_reference([inputs[0].at])
        if kind == "Concat" or (kind in _REARRANGING and not any(varies[1:])):
            data = len(inputs) if kind == "Concat" else 1
            arrays = [program.places(each).at for each in inputs[:data]] + inputs[data:]
            return [Places(each) for each in by_reference(arrays)]
        if kind not in _OPERATORS or node.domain not in ("", "ai.onnx"):
            raise InputError("it is not supported")
        keys = {each.name: onnx.helper.get_attribute_value(each) for each in node.attribute}
        result = _OPERATORS[kind](program, inputs + [None] * 6, keys)
    except (ValueError, NotImplementedError, RuntimeError) as error:
        named = f' "{node.name}"' if node.name else ""
        raise InputError(f"the {kind} layer{named}: {error}") from None
    return result if isinstance(result, list) else [result]


def _unary(kind: str) -> Operator:
    return lambda program, inputs, _: program.each(kind, inputs[0])


def _binary(kind: str) -> Operator:
    return lambda program, inputs, _: reduce(
        lambda a, b: program.each(kind, a, b), (each for each in inputs if each is not None)
    )


def _gemm(program: Program, inputs: list[Tensor], keys: Keys) -> Places:
    tensor, matrix, bias = inputs[:3]
    if keys.get("transA") or isinstance(matrix, Places) or isinstance(bias, Places):
        raise InputError("it needs constant weights, and no transA")
    matrix = keys.get("alpha", 1) * (matrix.T if keys.get("transB") else matrix)
    return program.dense(tensor, matrix, 0.0 if bias is None else keys.get("beta", 1) * bias)


def _clip(program: Program, inputs: list[Tensor], keys: Keys) -> Tensor:
    result = inputs[0]
    for kind, given, key in (("maximum", inputs[1], "min"), ("minimum", inputs[2], "max")):
        if (limit := keys.get(key, given)) is not None:
            result = program.each(kind, result, limit)
    return result


def _bent(below_zero: Callable[[Program, Places], Places], usual: float) -> Operator:
    """Unchanged above zero, and alpha times a function below it."""

    def run(program: Program, inputs: list[Tensor], keys: Keys) -> Places:
        low = below_zero(program, program.each("minimum", inputs[0], 0.0))
        scaled = program.each("multiply", low, keys.get("alpha", usual))
        return program.each("add", program.each("relu", inputs[0]), scaled)

    return run


def _softmax(program: Program, inputs: list[Tensor], keys: Keys) -> Places:
    axis = keys.get("axis", -1)
    shifted = program.each("subtract", inputs[0], program.reduce("largest", inputs[0], axis))
    powers = program.each("exp", shifted)
    return program.each("divide", powers, program.reduce("sum", powers, axis))


def _mean(program: Program, tensor: Places, axes: list[int]) -> Places:
    total = reduce(lambda part, axis: program.reduce("sum", part, axis), axes, tensor)
    return program.each("divide", total, tensor.size / total.size)


def _reduce_mean(program: Program, inputs: list[Tensor], keys: Keys) -> Places:
    axes = keys.get("axes", inputs[1])
    axes = list(range(len(inputs[0].shape)) if axes is None else axes)
    return _without(_mean(program, inputs[0], axes), axes, keys)


def _argmax(program: Program, inputs: list[Tensor], keys: Keys) -> Places:
    axis = keys.get("axis", 0)
    if keys.get("select_last_index"):
        raise InputError("select_last_index is not supported")
    return _without(program.reduce("argmax", inputs[0], axis), [axis], keys)


def _without(reduced: Places, axes: list[int], keys: Keys) -> Places:
    return reduced if keys.get("keepdims", 1) else Places(reduced.at.squeeze(tuple(axes)))


def _power(program: Program, inputs: list[Tensor], _: Keys) -> Places:
    if isinstance(inputs[1], Places) or not np.all(inputs[1] == 2):
        raise InputError("only squares are supported")
    return program.each("multiply", inputs[0], inputs[0])


def _cast(_: Program, inputs: list[Tensor], keys: Keys) -> Tensor:
    if keys["to"] not in (onnx.TensorProto.FLOAT, onnx.TensorProto.DOUBLE):
        raise InputError("only a cast to float is supported")
    return inputs[0]


def _layer_norm(program: Program, inputs: list[Tensor], keys: Keys) -> Places:
    tensor, scale, bias = inputs[:3]
    rank = len(tensor.shape)
    axes = list(range(keys.get("axis", -1) % rank, rank))
    centred = program.each("subtract", tensor, _mean(program, tensor, axes))
    variance = _mean(program, program.each("multiply", centred, centred), axes)
    spread = program.each("sqrt", program.each("add", variance, keys.get("epsilon", 1e-5)))
    scaled = program.each("multiply", program.each("divide", centred, spread), scale)
    return scaled if bias is None else program.each("add", scaled, bias)


def _batch_norm(program: Program, inputs: list[Tensor], keys: Keys) -> Places:
    tensor = inputs[0]
    along_channels = (-1, *[1] * (len(tensor.shape) - 2))
    scale, bias, mean, variance = (np.reshape(each, along_channels) for each in inputs[1:5])
    factor = scale / np.sqrt(variance + keys.get("epsilon", 1e-5))
    return program.each("add", program.each("multiply", tensor, factor), bias - mean * factor)


def _gru(program: Program, inputs: list[Tensor], keys: Keys) -> list[Places]:
    """One step. ONNX orders the gates as update, reset and candidate."""
    tensor, weights, recurrent, biases, _, memory = inputs[:6]
    size = recurrent.shape[-1]
    if len(weights) != 1 or tensor.size != weights.shape[-1] or {"clip", "activations"} & set(keys):
        raise InputError("it must take one step forward, with its usual activations")
    before = program.places(np.zeros(size) if memory is None else memory)
    before, tensor = Places(before.at.ravel()), Places(program.places(tensor).at.ravel())
    biases = np.zeros((2, 3, size)) if biases is None else biases.reshape(2, 3, size)

    def gate(side: int, index: int, values: Places) -> Places:
        matrix = (weights, recurrent)[side].reshape(3, size, -1)[index]
        return program.dense(values, matrix.T, biases[side, index])

    update, reset = (
        program.each("sigmoid", program.each("add", gate(0, i, tensor), gate(1, i, before)))
        for i in range(2)
    )
    recalled = (
        program.each("multiply", reset, gate(1, 2, before))
        if keys.get("linear_before_reset")
        else gate(1, 2, program.each("multiply", reset, before))
    )
    candidate = program.each("tanh", program.each("add", gate(0, 2, tensor), recalled))
    kept = program.each("multiply", update, program.each("subtract", before, candidate))
    after = program.each("add", candidate, kept).at
    return [Places(after.reshape(1, 1, 1, size)), Places(after.reshape(1, 1, size))]


_OPERATORS: dict[str, Operator] = {
    **{name: _unary(name.lower()) for name in ("Relu", "Tanh", "Sigmoid", "Exp", "Sqrt")},
    "Add": _binary("add"),
    "Sum": _binary("add"),
    "Sub": _binary("subtract"),
    "Mul": _binary("multiply"),
    "Div": _binary("divide"),
    "Max": _binary("maximum"),
    "Min": _binary("minimum"),
    "Neg": lambda program, inputs, _: program.each("multiply", inputs[0], -1.0),
    "Pow": _power,
    "Clip": _clip,
    "Cast": _cast,
    "Dropout": lambda _, inputs, __: inputs[0],
    "MatMul": lambda program, inputs, _: program.dense(inputs[0], inputs[1]),
    "Gemm": _gemm,
    "LeakyRelu": _bent(lambda _, low: low, 0.01),
    "Elu": _bent(lambda program, low: program.each("add", program.each("exp", low), -1.0), 1),
    "Softmax": _softmax,
    "ArgMax": _argmax,
    "ReduceMean": _reduce_mean,
    "LayerNormalization": _layer_norm,
    "BatchNormalization": _batch_norm,
    "GRU": _gru,
}
