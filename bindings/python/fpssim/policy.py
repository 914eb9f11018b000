"""Trained networks that play inside the library."""

import hashlib
import json
import os
from pathlib import Path as FilePath
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fpssim._checks import argument_error, optional_package, require
from fpssim._core import PolicyHandle, bundled_policy_names, bundled_policy_text
from fpssim._files import TextKind, write_atomically
from fpssim._immutable import Immutable
from fpssim._json import to_json
from fpssim._types import Observations, Path
from fpssim.errors import InputError, ScenarioError
from fpssim.task import Task

_KIND = TextKind("a policy", rb'\{\s*"policy_format"')


class Policy(Immutable):
    """A network with the sensors and actions that it was trained for.

    It serves wherever a scenario takes a `policy`, and as a seat or an entrant.
    """

    def __init__(self, text: str) -> None:
        self._core = PolicyHandle.create(text)
        self._text = text
        self._json: dict[str, Any] = json.loads(text)
        # What a scenario calls it once it has been seated.
        self._name = f"policy_{hashlib.sha256(text.encode()).hexdigest()[:12]}"
        self.observation_size: int = self._json["observation_size"]
        self.memory_size: int = self._json["memory_size"]
        self.output_size: int = self._json["output_size"]

    @classmethod
    def from_onnx(cls, file: Path, task: Task, *, sample: bool = False) -> "Policy":
        """Converts a feed-forward or GRU network. It needs the extra `onnx`.

        The first input is the flat observation, unless inputs are named after sensors. The first
        output is an action, or a score for each choice. Further inputs are memories, whose next
        values are the last outputs. With `sample`, choices are drawn by the softmax of the scores.
        """
        with optional_package("onnx", "reading ONNX"):
            from fpssim._onnx import convert

        for name, sensor in require(task, Task, "task").sensors.items():
            if sensor.kind in ("camera", "map", "events"):
                raise InputError(f'a policy cannot have the sensor "{name}", a {sensor.kind}')
        network = convert(file, {name: sensor.shape for name, sensor in task.sensors.items()})
        action, scores = len(task.action_choices), sum(task.action_choices)
        if network["output_size"] not in (action, scores):
            raise InputError(
                f"{os.fsdecode(file)}: its first output has {network['output_size']} numbers, "
                f"and the task's action has {action}" + (f", or {scores} scores" if scores else "")
            )
        if sample and network["output_size"] != scores:
            raise InputError("`sample` needs a network that gives a score for each choice")
        keys = task._own_keys()
        head = {
            "policy_format": 1,
            "tick_rate": task.scenario.tick_rate,
            "task": {key: keys.get(key) for key in ("actions", "sensors")}
            | {"ticks_per_step": task.ticks_per_step},
            "sample": bool(sample),
        }
        return cls(
            json.dumps(json.loads(to_json(head, InputError)) | network, separators=(",", ":"))
        )

    @classmethod
    def load(cls, source: Path) -> "Policy":
        """From a file that `save` wrote, or a bundled policy's name."""
        if source in (names := bundled_policy_names()):
            return cls(bundled_policy_text(names.index(source)).strip())
        try:
            return cls(json.dumps(json.loads(FilePath(source).read_bytes()), separators=(",", ":")))
        except OSError as error:
            problem = f"cannot be read: {error.strerror}"
        except ScenarioError as error:
            problem = str(error)
        except (ValueError, RecursionError):
            problem = "this is not a policy; Policy.save writes one, after Policy.from_onnx"
        raise ScenarioError(f"{os.fsdecode(source)}: {problem}")

    def save(self, path: Path) -> None:
        """Writes it, by custom as a .fpsp. It replaces only another policy."""
        write_atomically(path, _KIND, self._text + "\n")

    def run(
        self, observations: ArrayLike, memory: ArrayLike | None = None
    ) -> tuple[Observations, Observations]:
        """The network's outputs and next memory for flat observations, with any leading axes."""
        seen = _rows(observations, "observations", self.observation_size)
        rows = seen.shape[:-1]
        kept = np.zeros((*rows, self.memory_size), np.float32)
        if memory is not None:
            kept = _rows(memory, "memory", self.memory_size)
        outputs, kept = self._core.run(int(np.prod(rows)), seen, kept)
        return outputs.reshape(*rows, self.output_size), kept.reshape(*rows, self.memory_size)

    def __eq__(self, other: object) -> bool:
        return self._name == other._name if isinstance(other, Policy) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._name)

    def __reduce__(self) -> tuple[Any, ...]:
        return Policy, (self._text,)

    def __repr__(self) -> str:
        return f"<Policy from {self.observation_size} numbers to {self.output_size}>"


def _rows(value: ArrayLike, what: str, size: int) -> Observations:
    array = np.asarray(value)
    if array.dtype.kind not in "biuf" or array.shape[-1:] != (size,):
        raise argument_error(what, f"numbers whose last axis has a length of {size}", value)
    return np.ascontiguousarray(array, np.float32)
