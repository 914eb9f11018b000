"""Watching and cancelling a compile."""

import pytest

import fpssim
from support import box, definition

LEDGE = definition(boxes=[box((2, 2, 0), (8, 8, 1))])


class StopError(Exception):
    pass


def test_progress_rises_through_the_stages_of_a_bake():
    calls = []
    fpssim.Scenario(LEDGE, progress=lambda *call: calls.append(call))
    stages, fractions = zip(*calls, strict=True)
    assert stages.index("navmesh") < stages.index("links")
    assert list(fractions) == sorted(fractions)
    assert 0 <= fractions[0] < 0.5 < fractions[-1] <= 1


@pytest.mark.parametrize("stage", ["navmesh", "links"])
def test_an_exception_cancels_a_bake_at_once(stage):
    seen = []

    def watch(name, _):
        seen.append(name)
        if name == stage:
            raise StopError

    with pytest.raises(StopError):
        fpssim.Scenario(LEDGE, progress=watch)
    assert seen.index(stage) == len(seen) - 1
