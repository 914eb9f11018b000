"""Ways to walk: at random, or along a route. All use ordinary Inputs."""

import itertools
import math
import random
from collections.abc import Callable, Iterable, Iterator

from fpssim import Input, InputError, Route
from fpssim._playtest.explorer import Explorer, GridCell, Place
from fpssim._playtest.findings import Point

ATTEMPT_SECONDS = 4

_CANDIDATES = 6
_CORNER_RADIUS = 0.4
_STUCK_SECONDS = 3


def yaw_toward(start: Point, goal: Point) -> float:
    """In degrees."""
    return math.degrees(math.atan2(goal[1] - start[1], goal[0] - start[0]))


def _random_move(rng: random.Random, yaw: float, up: float) -> list[Input]:
    if rng.random() < 0.08:
        return [Input()] * rng.choice((2, 8, 24))  # long enough for a lift
    style = rng.random()
    run, crouch, jumps = style < 0.6, style > 0.88, rng.choice((0, 0, 0.15, 0.5))
    turn = rng.choice((0, 0, rng.uniform(-3, 3)))
    return [
        Input(
            forward=1,
            up=up,
            aim=(yaw, 0) if step == 0 else None,
            turn_left=turn,
            run=run,
            crouch=crouch,
            jump=rng.random() < jumps,
        )
        for step in range(rng.randint(2, 14))
    ]


def random_inputs(explorer: Explorer, toward: Point | None = None) -> Iterator[Input]:
    """ATTEMPT_SECONDS of walking, running, jumping, crouching, flying and waiting."""

    def endless() -> Iterator[Input]:
        while True:
            yaw = explorer.rng.uniform(-180, 180)
            up = explorer.rng.uniform(-1, 1) if explorer.flies else 0
            if toward is not None and explorer.rng.random() < 0.6:
                yaw = yaw_toward(explorer.position, toward) + yaw / 12
                up = math.copysign(up, toward[2] - explorer.position[2])
            yield from _random_move(explorer.rng, yaw, up)

    return itertools.islice(endless(), explorer.steps_in(ATTEMPT_SECONDS))


class Frontier:
    """Places to go on from. It prefers those in regions where walkers have seldom been."""

    def __init__(self, explorer: Explorer, places: Iterable[Place]) -> None:
        self._survey = explorer
        self._by_region: dict[GridCell, dict[Place, None]] = {}
        self._regions: list[GridCell] = []
        self.add(places)

    def add(self, places: Iterable[Place]) -> list[Place]:
        """Returns those that are the first in their regions."""
        firsts = []
        for place in places:
            if place.region not in self._by_region:
                self._regions.append(place.region)
                firsts.append(place)
            self._by_region.setdefault(place.region, {})[place] = None
        return firsts

    def pick(self) -> Place:
        """One at random."""
        rng, visits = self._survey.rng, self._survey.visits
        region = min(rng.choices(self._regions, k=_CANDIDATES), key=visits.__getitem__)
        visits[region] += 1
        return rng.choice(list(self._by_region[region]))


def roam(explorer: Explorer, start: Place, seconds: float) -> None:
    """One random walker. Each attempt starts at a seldom visited place that it has passed."""
    frontier = Frontier(explorer, [start])
    for _ in range(math.ceil(seconds / ATTEMPT_SECONDS)):
        frontier.add(explorer.walk(frontier.pick(), random_inputs(explorer)))


def route_between(explorer: Explorer, start: Point, goal: Point) -> Route | None:
    """A complete route, if the level has a navmesh and it knows one."""
    try:
        route = explorer.world.find_route(start, goal)
    except InputError:
        return None
    return route if route.complete else None


def _inputs_along(explorer: Explorer, route: Route) -> Iterator[Input]:
    for x, y, z in route.points[1:].tolist():
        nearest, idle = math.inf, 0
        while (gap := math.dist(explorer.position[:2], (x, y))) > _CORNER_RADIUS:
            nearest, idle = (gap, 0) if gap < nearest - 0.05 else (nearest, idle + 1)
            if idle > explorer.steps_in(_STUCK_SECONDS):
                return
            yaw = yaw_toward(explorer.position, (x, y, z))
            yield Input(forward=min(1, gap / 1.5 + 0.1), aim=(yaw, 0), jump=idle % 3 == 2)


def follow(
    explorer: Explorer, place: Place, route: Route, until: Callable[[Place], bool] | None = None
) -> list[Place]:
    """Walks the route as far as it can, jumping when it is held up."""
    return explorer.walk(place, _inputs_along(explorer, route), until)
