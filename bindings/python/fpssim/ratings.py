"""Tournaments, and ratings on the Elo scale."""

import copy
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from fpssim._checks import argument_error, to_whole
from fpssim._core import batch_seeds
from fpssim._jobs import Runner, in_jobs, last_tick, local_runner, play_to_the_end
from fpssim._seats import Pilot, seat, to_pilot, with_policies
from fpssim._seeds import fold_seed
from fpssim._types import Floats, Path, Progress
from fpssim.batch import Batch
from fpssim.episodes import ActionFunction
from fpssim.errors import InputError
from fpssim.scenario import Scenario, to_scenario
from fpssim.task import Task
from fpssim.world import World

Entrant: TypeAlias = Pilot | ActionFunction
Sides: TypeAlias = tuple[list[str], list[str]]

ANCHOR_SKILL, ANCHOR_RATING = 0.5, 1000
_RESAMPLES = 1000


@dataclass(frozen=True)
class Tournament:
    """By name: `ratings`, their 95% `intervals`, and `wins[a][b]`, the games that a won against b.

    Each pair played `games`.
    """

    ratings: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    wins: dict[str, dict[str, int]]
    games: int


def tournament(
    scenario: Scenario | Path,
    entrants: Mapping[str, Entrant],
    *,
    games: int = 100,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
    runner: Runner | None = None,
) -> Tournament:
    """Each pair of entrants plays `games` games, from both sides of each seed.

    An entrant plays all the players of a side. It is the bot's skill, a Policy, or a function as
    for `rollouts`. The bot at skill 0.5 is rated 1,000, and plays unseen if it is no entrant. If
    the players have no brains, the mean rating is 1,000. `runner` may be `cluster.runner()`.
    """
    scenario = to_scenario(scenario)
    names, players = _checked(entrants)
    if to_whole(games, "games", 2, 1 << 24) % 2:
        raise argument_error("games", "an even number, to play both sides of each seed", games)
    sides = _sides_of(scenario)
    if ANCHOR_SKILL not in players and all(each.brain_state for each in _players_of(scenario)):
        players.append(ANCHOR_SKILL)
    if len(players) < 2:
        raise InputError("a tournament needs two entrants")
    scenario = with_policies(scenario, players)
    seeds = batch_seeds(fold_seed(seed), games // 2).tolist()
    matches = list(itertools.permutations(range(len(players)), 2))
    jobs = [
        partial(_play, scenario, sides, (players[first], players[second]), part)
        for first, second in matches
        for part in in_jobs(seeds)
    ]
    results = np.concatenate((runner or local_runner(threads))(jobs, progress))
    # By the first side's entrant, the second's, and the seed: the first side's points.
    points = np.full((len(players), len(players), len(seeds)), 0.5)
    points[tuple(np.transpose(matches))] = results.reshape(len(matches), -1)
    other_side = 1 - points.transpose(1, 0, 2)
    anchor = players.index(ANCHOR_SKILL) if ANCHOR_SKILL in players else None
    ratings, low, high = _rate((points + other_side) / 2, anchor)
    wins = (points == 1).sum(axis=-1) + (other_side == 1).sum(axis=-1)
    order = sorted(range(len(names)), key=lambda i: -ratings[i])
    return Tournament(
        {names[i]: float(ratings[i]) for i in order},
        {names[i]: (float(low[i]), float(high[i])) for i in order},
        {names[i]: {names[j]: int(wins[i, j]) for j in order if j != i} for i in order},
        games,
    )


def _checked(entrants: object) -> tuple[list[str], list[Entrant]]:
    if not isinstance(entrants, Mapping) or not entrants:
        raise argument_error(
            "entrants", "a dict of names to skills, Policies or functions", entrants
        )
    return list(entrants), [
        each if callable(each) else to_pilot(each, f"the entrant {name!r}", "or a function")
        for name, each in entrants.items()
    ]


def _players_of(scenario: Scenario) -> list[Any]:
    return list(map(World(scenario).actor, scenario.player_names))


def _sides_of(scenario: Scenario) -> Sides:
    teams: dict[object, list[str]] = {}
    for player in _players_of(scenario):
        teams.setdefault(player.name if player.team is None else player.team, []).append(
            player.name
        )
    if len(teams) != 2:
        raise InputError(f"a tournament needs players on two teams, and these are on {len(teams)}")
    first, second = teams.values()
    return first, second


def _play(
    scenario: Scenario,
    sides: Sides,
    entrants: Sequence[Entrant],
    seeds: Sequence[int],
    threads: int | None,
) -> Floats:
    """The first side's points in each game."""
    batch = Batch(scenario, len(seeds), seeds, threads, events=False)
    callers = []
    for side, entrant in zip(sides, entrants, strict=True):
        if callable(entrant):
            callers.append((side, copy.deepcopy(entrant)))
            continue
        for player in side:
            seat(batch, player, entrant)
    if callers:
        _play_by_functions(batch, callers)
    for _ in play_to_the_end(batch):
        pass
    return np.select([batch.status == "won", batch.status == "lost"], [1.0, 0.0], 0.5)


def _play_by_functions(batch: Batch, callers: Sequence[tuple[list[str], ActionFunction]]) -> None:
    """Until their agents' episodes are over."""
    task = Task(batch.scenario, agents=[name for side, _ in callers for name in side])
    task = task.replace(max_steps=max(last_tick(batch) // task.ticks_per_step, 1))
    seen, is_over = task.observe(batch), False
    while not is_over:
        actions, first = [], 0
        for side, function in callers:
            own = slice(first, first := first + len(side))
            chosen = np.asarray(function({name: each[:, own] for name, each in seen.items()}))
            if chosen.size != batch.worlds * len(side) * len(task.action_choices):
                raise argument_error("an entrant's result", "an action for each agent", chosen)
            actions.append(chosen.reshape(batch.worlds, len(side), -1))
        step = task.step(batch, np.concatenate(actions, axis=1))
        seen, is_over = step.observations, bool((step.terminated | step.truncated).all())


def _rate(shares: Floats, anchor: int | None) -> tuple[Floats, Floats, Floats]:
    """Ratings and the ends of their intervals, from each pair's share of the points on each seed.

    Every pair is also credited with half a game won and half a game lost, so that a clean sweep has
    a finite rating. The intervals come from Rubin's Bayesian bootstrap over those and the seeds.
    """
    count, _, seeds = shares.shape
    draw = np.random.default_rng(0)
    # A seed is two games. The first row is the real sample.
    weights = np.vstack([np.ones(seeds), draw.exponential(size=(_RESAMPLES, seeds))])
    credit = draw.gamma(0.25, size=(_RESAMPLES + 1, count, count))
    credit[0] = 0.25
    points = (np.einsum("rs,abs->rab", weights, shares) + credit) * (1 - np.eye(count))
    ratings = _bradley_terry(points) * 400 / np.log(10)
    zero = ratings.mean(axis=1) if anchor is None else ratings[:, anchor]
    ratings = ratings - zero[:, None] + ANCHOR_RATING
    low, high = np.quantile(ratings[1:], [0.025, 0.975], axis=0)
    return ratings[0], np.minimum(low, ratings[0]), np.maximum(high, ratings[0])


def _bradley_terry(points: Floats) -> Floats:
    """The likeliest log-strengths for each table of points, by Newton's method with short steps."""
    played, identity = points + points.transpose(0, 2, 1), np.eye(points.shape[1])
    strengths = np.zeros(points.shape[:2])
    for _ in range(40):
        odds = 1 / (1 + np.exp(strengths[:, None, :] - strengths[:, :, None]))
        slope = (points - played * odds).sum(axis=2)
        coupling = played * odds * (1 - odds)
        curvature = identity * (coupling.sum(axis=2)[..., None] + 1e-6) - coupling
        step = np.linalg.solve(curvature, slope[..., None])[..., 0]
        strengths += step / np.maximum(np.abs(step).max(axis=1, keepdims=True), 1)
    return strengths
