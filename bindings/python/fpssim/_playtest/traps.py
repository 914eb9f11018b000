"""Places from which no attempt gets back to a start."""

import math

from fpssim._playtest.findings import Finding
from fpssim._playtest.survey import Place, Start, Survey
from fpssim._playtest.walking import Frontier, follow, random_inputs, route_between

# It gives up after this many legs in a row that found no new district.
_FRUITLESS_LEGS = 300
_MOST_LEGS = 3000
_STARTS_TRIED = 4


class _Escape:
    """Attempts to get from one place to safety."""

    def __init__(self, survey: Survey, starts: list[Start], trapped: set[Place]) -> None:
        self._survey = survey
        self._starts = starts
        self._trapped = trapped
        self._joined_a_trap = False
        self.passed: set[Place] = set()

    def _is_known(self, place: Place) -> bool:
        self.passed.add(place)
        self._joined_a_trap |= place in self._trapped
        return place.safe or self._joined_a_trap

    def _head_home(self, place: Place) -> list[Place]:
        homes = [start.landing for start in self._starts]
        homes.sort(key=lambda home: math.dist(home, place.position))
        for home in homes[:_STARTS_TRIED]:
            if route := route_between(self._survey, place.position, home):
                return follow(self._survey, place, route, self._is_known)
        return []

    def finds_a_new_trap(self, origin: Place) -> bool:
        """Follows routes home and walks at random by turns, until the place is settled."""
        frontier = Frontier(self._survey, [])
        untried, fruitless = frontier.add([origin]), 0
        for _ in range(_MOST_LEGS):
            if self._is_known(origin) or fruitless == _FRUITLESS_LEGS:
                break
            if untried:
                passed = self._head_home(untried.pop())
            else:
                inputs = random_inputs(self._survey)
                passed = self._survey.walk(frontier.pick(), inputs, self._is_known)
            fresh = frontier.add(passed)
            untried += fresh[-1:]
            fruitless = 0 if fresh else fruitless + 1
        return not self._is_known(origin)


def find_traps(survey: Survey, starts: list[Start]) -> list[Finding]:
    """One finding for each trap, at the first place in it that a walker came to."""
    trapped: set[Place] = set()
    entries = []
    for place in list(survey.places.values()):
        if place.safe or place in trapped:
            continue
        escape = _Escape(survey, starts, trapped)
        if escape.finds_a_new_trap(place):
            entries.append(place)
        if not place.safe:
            trapped |= escape.passed
    message = "a walker got in here, and no attempt got it back to a start"
    return [
        survey.finding(
            "trap", place.position, message, trail=place.trail.then(*random_inputs(survey))
        )
        for place in entries
        if not place.safe
    ]
