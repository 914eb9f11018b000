"""What this build of the library holds and can do."""

import json
from typing import Any

from fpssim import _core


def bundled_scenarios() -> list[str]:
    """The names that `Scenario.load` takes in place of a path."""
    return list(_core.bundled_scenarios())


def simd_targets() -> list[str]:
    """The kernels that this machine can run, best first. All give the same bits.

    A scenario uses the best, or the one that FPSSIM_SIMD names when it is loaded.
    """
    return list(_core.simd_targets())


def parameters() -> list[dict[str, Any]]:
    """Every parameter of a scenario: its group, name, type, default, range, unit and help."""
    described: list[dict[str, Any]] = json.loads(_core.parameters())
    return described
