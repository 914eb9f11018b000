"""Places from which no attempt gets back to a start."""

import math

from fpssim._playtest.explorer import Explorer, Place, Start
from fpssim._playtest.findings import Finding
from fpssim._playtest.walking import Frontier, follow, random_inputs, route_between

# It gives up after this many attempts in a row that found no new region.
_MAX_ATTEMPTS_WITHOUT_PROGRESS = 300
_MAX_ATTEMPTS = 3000
_STARTS_TRIED = 4


class _Escape:
    """Attempts to get from one place to safety."""

    def __init__(self, explorer: Explorer, starts: list[Start], trapped: set[Place]) -> None:
        self._survey = explorer
        self._starts = starts
        self._trapped = trapped
        self._joined_a_trap = False
        self.passed: set[Place] = set()

    def _is_known(self, place: Place) -> bool:
        self.passed.add(place)
        self._joined_a_trap |= place in self._trapped
        return place.safe or self._joined_a_trap

    def _walk_to_a_start(self, place: Place) -> list[Place]:
        homes = [start.landing for start in self._starts]
        homes.sort(key=lambda home: math.dist(home, place.position))
        for home in homes[:_STARTS_TRIED]:
            if route := route_between(self._survey, place.position, home):
                return follow(self._survey, place, route, self._is_known)
        return []

    def finds_a_new_trap(self, origin: Place) -> bool:
        """Follows routes home and walks at random by turns, until the place is settled."""
        frontier = Frontier(self._survey, [])
        untried, without_progress = frontier.add([origin]), 0
        for _ in range(_MAX_ATTEMPTS):
            if self._is_known(origin) or without_progress == _MAX_ATTEMPTS_WITHOUT_PROGRESS:
                break
            if untried:
                passed = self._walk_to_a_start(untried.pop())
            else:
                inputs = random_inputs(self._survey)
                passed = self._survey.walk(frontier.pick(), inputs, self._is_known)
            fresh = frontier.add(passed)
            untried += fresh[-1:]
            without_progress = 0 if fresh else without_progress + 1
        return not self._is_known(origin)


def find_traps(explorer: Explorer, starts: list[Start]) -> list[Finding]:
    """One finding for each trap, at the first place in it that a walker came to."""
    trapped: set[Place] = set()
    entries = []
    for place in list(explorer.places.values()):
        if place.safe or place in trapped:
            continue
        escape = _Escape(explorer, starts, trapped)
        if escape.finds_a_new_trap(place):
            entries.append(place)
        if not place.safe:
            trapped |= escape.passed
    message = "a walker got in here, and no attempt got it back to a start"
    return [
        explorer.finding(
            "trap", place.position, message, history=place.history.then(*random_inputs(explorer))
        )
        for place in entries
        if not place.safe
    ]
