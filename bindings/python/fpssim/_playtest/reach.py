"""Spawn points, pickups and goals that neither a route nor a real attempt gets to."""

import math

import numpy as np

from fpssim._playtest.explorer import Explorer, Place, Start, reachable_from
from fpssim._playtest.findings import Finding
from fpssim._playtest.setup import Target
from fpssim._playtest.walking import Frontier, follow, random_inputs, route_between
from fpssim._types import Floats

_MAX_ATTEMPTS_WITHOUT_PROGRESS = 200
_MAX_ATTEMPTS = 2000
_NEAR_PLACES = 40
# Metres above a floor at which a line is clear of it.
_CLEARANCE = 0.1
_ROUTE_END_METRES = 1.5
_POINTS_IN_A_STEP = np.linspace(0, 1, 5)[:, None, None]


class _Search:
    """Attempts to get to one target."""

    def __init__(self, explorer: Explorer, target: Target) -> None:
        self._survey = explorer
        self._target = target

    def _gap(self, place: Place) -> float:
        return math.dist(place.position, self._target.position)

    def _touches(self, feet: np.typing.ArrayLike) -> bool:
        body, (width, depth, height) = self._survey.body, self._target.size
        offset = np.asarray(feet) - self._target.position
        within = np.abs(offset[..., :2]) <= np.array([width, depth]) / 2 + body.radius + 0.05
        level = (offset[..., 2] <= height) & (offset[..., 2] >= -body.height - 0.5)
        near = np.asarray(feet)[within.all(axis=-1) & level]
        return any(map(self._is_open_from, near))

    def _is_open_from(self, feet: Floats) -> bool:
        """Whether no wall, floor or ceiling lies between the body and the target."""
        explorer, target = self._survey, self._target
        half = np.array([*target.size[:2], 0]) / 2 * (target.kind in ("goal", "zone"))
        low, high = target.position - half, target.position + half
        low[2], high[2] = low[2] + _CLEARANCE, high[2] + max(target.size[2], _CLEARANCE)
        for height in (_CLEARANCE, explorer.body.height / 2):
            start = feet + np.array([0, 0, height])
            if not explorer.is_walled_off(start, np.clip(start, low, high)):
                return True
        return False

    def _was_touched(self, places: list[Place], since: int) -> bool:
        """By a step from one of the places."""
        known = set(places)
        ends = np.array([ends for last, *ends in self._survey.steps[since:] if last in known])
        if len(ends) == 0:
            return False
        return self._touches(ends[:, 0] + _POINTS_IN_A_STEP * (ends[:, 1] - ends[:, 0]))

    def _has_route(self, place: Place) -> bool:
        """It is walked as well, which shows up a trap that has the target for bait."""
        route = route_between(self._survey, place.position, self._target.position)
        if route is None or not self._touches(route.points[-1]):
            return False
        follow(self._survey, place, route)
        # A route's last step is over no navmesh, and may go through a thin wall.
        end = self._survey.position
        is_near = math.dist(end, self._target.position) < _ROUTE_END_METRES
        return not is_near or self._is_open_from(np.array(end))

    def succeeds_from(self, origins: list[Place]) -> bool:
        """Tries routes from wherever the origins have led, and then walks toward the target."""
        if any(map(self._has_route, sorted(origins, key=self._gap))):
            return True
        explorer, known = self._survey, reachable_from(origins)
        if self._was_touched(known, 0):
            return True
        frontier = Frontier(explorer, [])
        fresh = frontier.add(known)
        nearest = sorted(known, key=self._gap)[:_NEAR_PLACES]
        without_progress = 0
        for attempt in range(_MAX_ATTEMPTS):
            if any(map(self._has_route, fresh)):
                return True
            since = len(explorer.steps)
            start = explorer.rng.choice(nearest) if attempt % 3 == 0 else frontier.pick()
            passed = explorer.walk(start, random_inputs(explorer, self._target.position))
            if self._was_touched(passed, since):
                return True
            nearest = sorted(dict.fromkeys(nearest + passed), key=self._gap)[:_NEAR_PLACES]
            fresh = frontier.add(passed)
            without_progress = 0 if fresh else without_progress + 1
            if without_progress == _MAX_ATTEMPTS_WITHOUT_PROGRESS:
                break
        return False


def _hub_of(explorer: Explorer, starts: list[Start]) -> Start:
    """The start that the most others have a route to."""
    sample = starts[:: math.ceil(len(starts) / 32)]

    def arrivals(goal: Start) -> int:
        ends = [(start.landing, goal.landing) for start in sample]
        return sum(route_between(explorer, *pair) is not None for pair in ends)

    return max(sample, key=arrivals)


def _cut_off(explorer: Explorer, starts: list[Start], hub: Start) -> list[Start]:
    """A start with a one-way exit is fine, and so is a hub that only leads to others."""
    return [
        start
        for start in starts
        if start is not hub
        and not _Search(explorer, hub.home).succeeds_from([start.place])
        and not (len(starts) == 2 and _Search(explorer, start.home).succeeds_from([hub.place]))
    ]


def find_unreachable(
    explorer: Explorer, starts: list[Start], targets: list[Target]
) -> list[Finding]:
    """Starts that are cut off from the main part of the level, and targets beyond it."""
    hub = _hub_of(explorer, starts)
    cut_off = _cut_off(explorer, starts, hub)
    origins = [start.place for start in starts if start not in cut_off]
    problems = [
        (start.target, f"{start.target.name} has no way to {hub.target.name}") for start in cut_off
    ] + [
        (target, f"no way was found to the {target.kind} {target.name}")
        for target in targets
        if not _Search(explorer, target).succeeds_from(origins)
    ]
    return [
        explorer.finding("unreachable", target.position, message, target.name)
        for target, message in problems
    ]
