"""Turns an ONNX graph into a policy's layers. It needs the package `onnx`."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from google.protobuf.message import DecodeError

from fpssim._onnx.operators import run_node
from fpssim._onnx.program import Places, Program
from fpssim._text import printable
from fpssim._types import Path
from fpssim.errors import InputError

Shape = tuple[int, ...]


def convert(file: Path, sensors: Mapping[str, Shape]) -> dict[str, Any]:
    """The part of a policy's file that describes its network, for one agent at a time."""
    try:
        return _convert(onnx.load(os.fspath(file)), sensors)
    except OSError as error:
        problem = f"cannot be read: {error.strerror}"
    except (DecodeError, onnx.checker.ValidationError) as error:
        problem = f"this is not an ONNX model: {error}"
    except InputError as error:
        problem = str(error)
    raise InputError(printable(f"{os.fsdecode(file)}: {problem}"))


def _convert(model: Any, sensors: Mapping[str, Shape]) -> dict[str, Any]:
    onnx.checker.check_model(model)
    graph = model.graph
    known: dict[str, Any] = {
        each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer
    }
    shapes = {each.name: _shape_of(each) for each in graph.input if each.name not in known}
    seen = _observation_places(shapes, sensors)
    memories = [name for name in shapes if name not in seen]
    observation_size = sum(map(_size, sensors.values()))
    program = Program(observation_size)
    known |= seen | {name: program.reserve(shapes[name]) for name in memories}
    memory_size = program.count - observation_size
    opsets = {each.domain: each.version for each in model.opset_import}
    first, *others = (each.name for each in graph.output)
    if len(others) < len(memories):
        raise InputError(
            f'the input "{memories[0]}" is neither a sensor nor a memory, '
            "which needs an output after the first"
        )
    # Any outputs between the first and the memories, such as a critic's, are left out.
    next_memories = others[len(others) - len(memories) :]
    for node in _needed(graph.node, {first, *next_memories}):
        results = run_node(program, node, [known.get(name) for name in node.input], opsets)
        known |= dict(zip(node.output, results, strict=False))
    for name, after in zip(memories, next_memories, strict=True):
        if known[after].size != _size(shapes[name]):
            raise InputError(
                f'the memory "{name}" and the output "{after}" differ in size; '
                "the next memories must be the last outputs"
            )
    kept = [program.places(known[name]).at.ravel() for name in next_memories]
    return {
        "observation_size": observation_size,
        "memory_size": memory_size,
        "output_size": known[first].size,
        "output": program.start_of(known[first]),
        "next_memory": program.start_of(Places(np.concatenate(kept))) if kept else 0,
        "layers": program.layers,
    }


def _size(shape: Shape) -> int:
    return int(np.prod(shape))


def _shape_of(value: Any) -> Shape:
    """An axis with no fixed length is the batch's."""
    return tuple(axis.dim_value or 1 for axis in value.type.tensor_type.shape.dim)


def _observation_places(
    inputs: Mapping[str, Shape], sensors: Mapping[str, Shape]
) -> dict[str, Places]:
    """Inputs that are named after sensors take those. Otherwise the first takes them all."""
    spans, offset = {}, 0
    for name, shape in sensors.items():
        spans[name] = np.arange(offset, offset := offset + _size(shape))
    chosen = {name: spans[name] for name in inputs if name in spans}
    chosen = chosen or {name: np.arange(offset) for name in list(inputs)[:1]}
    for name, span in chosen.items():
        if _size(inputs[name]) != span.size:
            raise InputError(
                f'the input "{name}" takes {_size(inputs[name])} numbers for each agent, '
                f"and the task gives {span.size}"
            )
    return {name: Places(span.reshape(inputs[name])) for name, span in chosen.items()}


def _needed(nodes: Any, wanted: set[str]) -> list[Any]:
    needed = []
    for node in reversed(nodes):
        if wanted.intersection(node.output):
            wanted.update(filter(None, node.input))
            needed.append(node)
    return needed[::-1]
