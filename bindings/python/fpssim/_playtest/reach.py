"""Spawn points, pickups and goals that neither a route nor a real attempt gets to."""

import math

import numpy as np

from fpssim._playtest.findings import Finding
from fpssim._playtest.setup import Target
from fpssim._playtest.survey import Place, Start, Survey, onward_from
from fpssim._playtest.walking import Frontier, follow, random_inputs, route_between

_FRUITLESS_LEGS = 200
_MOST_LEGS = 2000
_NEAR_PLACES = 40
_POINTS_IN_A_STRIDE = np.linspace(0, 1, 5)[:, None, None]


class _Search:
    """Attempts to get to one target."""

    def __init__(self, survey: Survey, target: Target) -> None:
        self._survey = survey
        self._target = target

    def _gap(self, place: Place) -> float:
        return math.dist(place.position, self._target.position)

    def _touches(self, feet: np.typing.ArrayLike) -> bool:
        body, (width, depth, height) = self._survey.body, self._target.size
        offset = np.asarray(feet) - self._target.position
        within = np.abs(offset[..., :2]) <= np.array([width, depth]) / 2 + body.radius + 0.05
        level = (offset[..., 2] <= height) & (offset[..., 2] >= -body.height - 0.5)
        return bool((within.all(axis=-1) & level).any())

    def _was_touched(self, places: list[Place], since: int) -> bool:
        """By a stride from one of the places."""
        known = set(places)
        ends = np.array([ends for last, *ends in self._survey.strides[since:] if last in known])
        if len(ends) == 0:
            return False
        return self._touches(ends[:, 0] + _POINTS_IN_A_STRIDE * (ends[:, 1] - ends[:, 0]))

    def _has_route(self, place: Place) -> bool:
        """It is walked as well, which shows up a trap that has the target for bait."""
        route = route_between(self._survey, place.position, self._target.position)
        if route is None or not self._touches(route.points[-1]):
            return False
        follow(self._survey, place, route)
        return True

    def succeeds_from(self, origins: list[Place]) -> bool:
        """Tries routes from wherever the origins have led, and then walks toward the target."""
        if any(map(self._has_route, sorted(origins, key=self._gap))):
            return True
        survey, known = self._survey, onward_from(origins)
        if self._was_touched(known, 0):
            return True
        frontier = Frontier(survey, [])
        fresh = frontier.add(known)
        nearest = sorted(known, key=self._gap)[:_NEAR_PLACES]
        fruitless = 0
        for leg in range(_MOST_LEGS):
            if any(map(self._has_route, fresh)):
                return True
            since = len(survey.strides)
            start = survey.draw.choice(nearest) if leg % 3 == 0 else frontier.pick()
            passed = survey.walk(start, random_inputs(survey, self._target.position))
            if self._was_touched(passed, since):
                return True
            nearest = sorted(dict.fromkeys(nearest + passed), key=self._gap)[:_NEAR_PLACES]
            fresh = frontier.add(passed)
            fruitless = 0 if fresh else fruitless + 1
            if fruitless == _FRUITLESS_LEGS:
                break
        return False


def _hub_of(survey: Survey, starts: list[Start]) -> Start:
    """The start that the most others have a route to."""
    sample = starts[:: math.ceil(len(starts) / 32)]

    def arrivals(goal: Start) -> int:
        ends = [(start.place.position, goal.place.position) for start in sample]
        return sum(route_between(survey, *pair) is not None for pair in ends)

    return max(sample, key=arrivals)


def _cut_off(survey: Survey, starts: list[Start]) -> list[Start]:
    """A start with a one-way exit is fine, and so is a hub that only leads to others."""
    hub = _hub_of(survey, starts)
    return [
        start
        for start in starts
        if start is not hub
        and not _Search(survey, hub.target).succeeds_from([start.place])
        and not (len(starts) == 2 and _Search(survey, start.target).succeeds_from([hub.place]))
    ]


def find_unreachable(survey: Survey, starts: list[Start], targets: list[Target]) -> list[Finding]:
    """Starts that are cut off from the main part of the level, and targets beyond it."""
    cut_off = _cut_off(survey, starts)
    origins = [start.place for start in starts if start not in cut_off]
    problems = [
        (start.target, f"{start.target.name} has no way to the other starts") for start in cut_off
    ] + [
        (target, f"no way was found to the {target.kind} {target.name}")
        for target in targets
        if not _Search(survey, target).succeeds_from(origins)
    ]
    return [
        survey.finding("unreachable", target.position, message, target.name)
        for target, message in problems
    ]
