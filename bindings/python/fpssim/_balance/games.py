"""What is measured in each game."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from fpssim._jobs import play_to_the_end
from fpssim._types import Rows
from fpssim.batch import Batch
from fpssim.scenario import Scenario


class Measure(NamedTuple):
    """Its value is a total of amounts, divided by a number of games or of kills."""

    order: int
    name: str
    unit: Literal["share", "s", ""]
    per: Literal["game", "kill"]

    @property
    def most(self) -> float:
        """That it can be."""
        return 1 if self.unit == "share" else math.inf


DRAWS = Measure(1, "games with no winner", "share", "game")
LENGTH = Measure(2, "match length", "s", "game")
KILLS = Measure(3, "kills in a game", "", "game")
TIME_TO_KILL = Measure(4, "time to kill", "s", "kill")


@dataclass
class Game:
    """`deaths` has the x and y of each."""

    level: int = 0
    amounts: dict[Measure, float] = field(default_factory=lambda: defaultdict(float))
    deaths: list[tuple[float, float]] = field(default_factory=list)

    def count_for(self, measure: Measure) -> float:
        """What its amount is divided by."""
        return 1 if measure.per == "game" else self.amounts.get(KILLS, 0)


def play_games(scenario: Scenario, seeds: Sequence[int], threads: int | None) -> list[Game]:
    """Everybody follows their script, policy or brain."""
    batch = Batch(scenario, len(seeds), seeds, threads)
    games = [Game() for _ in seeds]
    first_hits: dict[tuple[int, int], int] = {}
    for _ in play_to_the_end(batch):
        _note_events(scenario, batch.events, games, first_hits)
    for index, game in enumerate(games):
        world = batch.world(index)
        game.level = world.level
        game.amounts[LENGTH] = world.time
        game.amounts[DRAWS] = float(world.winner is None)
        if world.winner is not None:
            team = f"team {world.winner}" if isinstance(world.winner, int) else world.winner
            game.amounts[Measure(0, f"wins of {team}", "share", "game")] = 1
    return games


def _note_events(
    scenario: Scenario, events: Rows, games: list[Game], first_hits: dict[tuple[int, int], int]
) -> None:
    """`first_hits` has the tick on which another actor first hurt each one, in its present life."""
    kept = events[np.isin(events["kind"], ("damage", "death", "spawn", "round"))]
    columns = ("world", "tick", "kind", "actor", "other", "weapon", "position")
    for world, tick, kind, actor, other, weapon, position in zip(
        *(kept[name].tolist() for name in columns), strict=True
    ):
        by_another = actor != 0 and other not in (0, actor)
        if kind == "round":
            for key in [key for key in first_hits if key[0] == world]:
                del first_hits[key]
        elif kind != "damage":
            began = first_hits.pop((world, actor), tick)
        elif by_another:
            first_hits.setdefault((world, actor), tick)
        if kind != "death" or actor == 0:
            continue
        game = games[world]
        game.deaths.append((position[0], position[1]))
        if by_another:
            name = scenario.state_name(weapon) or "no named weapon"
            game.amounts[KILLS] += 1
            game.amounts[TIME_TO_KILL] += (tick - began) / scenario.tick_rate
            game.amounts[Measure(5, f"kills by {name}", "share", "kill")] += 1
