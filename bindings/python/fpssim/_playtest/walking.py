"""Ways to walk: at random, or along a route. All use ordinary Inputs."""

import itertools
import math
import random
from collections.abc import Callable, Iterable, Iterator

from fpssim import Input, InputError, Route
from fpssim._playtest.findings import Point
from fpssim._playtest.survey import Key, Place, Survey

LEG_SECONDS = 4

_CANDIDATES = 6
_CORNER_RADIUS = 0.4
_PATIENCE_SECONDS = 3


def yaw_toward(start: Point, goal: Point) -> float:
    """In degrees."""
    return math.degrees(math.atan2(goal[1] - start[1], goal[0] - start[0]))


def _random_move(draw: random.Random, yaw: float, up: float) -> list[Input]:
    if draw.random() < 0.08:
        return [Input()] * draw.choice((2, 8, 24))  # long enough for a lift
    style = draw.random()
    run, crouch, jumps = style < 0.6, style > 0.88, draw.choice((0, 0, 0.15, 0.5))
    turn = draw.choice((0, 0, draw.uniform(-3, 3)))
    return [
        Input(
            forward=1,
            up=up,
            aim=(yaw, 0) if stride == 0 else None,
            turn_left=turn,
            run=run,
            crouch=crouch,
            jump=draw.random() < jumps,
        )
        for stride in range(draw.randint(2, 14))
    ]


def random_inputs(survey: Survey, toward: Point | None = None) -> Iterator[Input]:
    """One leg of walking, running, jumping, crouching, flying and waiting."""

    def endless() -> Iterator[Input]:
        while True:
            yaw = survey.draw.uniform(-180, 180)
            up = survey.draw.uniform(-1, 1) if survey.flies else 0
            if toward is not None and survey.draw.random() < 0.6:
                yaw = yaw_toward(survey.position, toward) + yaw / 12
                up = math.copysign(up, toward[2] - survey.position[2])
            yield from _random_move(survey.draw, yaw, up)

    return itertools.islice(endless(), survey.strides_in(LEG_SECONDS))


class Frontier:
    """Places to go on from. It prefers those in districts where walkers have seldom been."""

    def __init__(self, survey: Survey, places: Iterable[Place]) -> None:
        self._survey = survey
        self._by_district: dict[Key, dict[Place, None]] = {}
        self._districts: list[Key] = []
        self.add(places)

    def add(self, places: Iterable[Place]) -> list[Place]:
        """Returns those that are the first in their districts."""
        firsts = []
        for place in places:
            if place.district not in self._by_district:
                self._districts.append(place.district)
                firsts.append(place)
            self._by_district.setdefault(place.district, {})[place] = None
        return firsts

    def pick(self) -> Place:
        """One at random."""
        draw, visits = self._survey.draw, self._survey.visits
        district = min(draw.choices(self._districts, k=_CANDIDATES), key=visits.__getitem__)
        visits[district] += 1
        return draw.choice(list(self._by_district[district]))


def roam(survey: Survey, start: Place, seconds: float) -> None:
    """One random walker. After each leg it goes on from a little-known place that it has passed."""
    frontier = Frontier(survey, [start])
    for _ in range(math.ceil(seconds / LEG_SECONDS)):
        frontier.add(survey.walk(frontier.pick(), random_inputs(survey)))


def route_between(survey: Survey, start: Point, goal: Point) -> Route | None:
    """A complete route, if the level has a navmesh and it knows one."""
    try:
        route = survey.world.find_route(start, goal)
    except InputError:
        return None
    return route if route.complete else None


def _inputs_along(survey: Survey, route: Route) -> Iterator[Input]:
    for x, y, z in route.points[1:].tolist():
        nearest, idle = math.inf, 0
        while (gap := math.dist(survey.position[:2], (x, y))) > _CORNER_RADIUS:
            nearest, idle = (gap, 0) if gap < nearest - 0.05 else (nearest, idle + 1)
            if idle > survey.strides_in(_PATIENCE_SECONDS):
                return
            yaw = yaw_toward(survey.position, (x, y, z))
            yield Input(forward=min(1, gap / 1.5 + 0.1), aim=(yaw, 0), jump=idle % 3 == 2)


def follow(
    survey: Survey, place: Place, route: Route, until: Callable[[Place], bool] | None = None
) -> list[Place]:
    """Walks the route as far as it can, jumping when it is held up."""
    return survey.walk(place, _inputs_along(survey, route), until)
