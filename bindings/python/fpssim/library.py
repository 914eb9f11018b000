"""What this build of the library holds and can do."""

import json
from typing import Any

from fpssim._core import bundled_scenario_names, parameters_json, simd_target_names


def bundled_scenarios() -> list[str]:
    """The names that `Scenario.load` takes in place of a path."""
    return list(bundled_scenario_names())


def simd_targets() -> list[str]:
    """The kernels that this machine can run, best first. All give the same bits.

    A scenario uses the best, or the one that FPSSIM_SIMD names when it is loaded.
    """
    return list(simd_target_names())


def parameters() -> list[dict[str, Any]]:
    """Every parameter of a scenario: its group, name, type, default, range, unit and help."""
    described: list[dict[str, Any]] = json.loads(parameters_json())
    return described


def task_ids() -> dict[str, str]:
    """Gymnasium's id for each bundled task: defend_the_center_v0 is fpssim/DefendTheCenter-v0."""
    ids = {}
    for name in bundled_scenarios():
        *words, version = name.split("_")
        if words and version[0] == "v" and version[1:].isdigit():
            ids[f"fpssim/{''.join(map(str.capitalize, words))}-{version}"] = name
    return ids
