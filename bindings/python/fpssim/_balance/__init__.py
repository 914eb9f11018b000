"""What a change did to a game: the measures of two scenarios, compared on the same seeds."""

from dataclasses import dataclass
from functools import partial
from statistics import NormalDist

import numpy as np

from fpssim._balance.games import Game, Measure, play_games
from fpssim._core import batch_seeds
from fpssim._jobs import Runner, in_jobs
from fpssim._seeds import fold_seed
from fpssim._types import Floats, Progress
from fpssim.scenario import Scenario

FEWEST_GAMES = 20
# The chance of any false alarm, if the means were exactly normal. It leaves room under 5% for skew.
_FALSE_ALARMS = 0.02


@dataclass(frozen=True)
class Estimate:
    """A value, which lies from `low` to `high`."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Comparison:
    """One measure. `a` and `b` have 95% intervals, and those of all changes hold together."""

    measure: Measure
    a: Estimate | None
    b: Estimate | None
    change: Estimate | None

    @property
    def differs(self) -> bool:
        """Whether chance does not explain the change."""
        return self.change is not None and not self.change.low <= 0 <= self.change.high


def play_both(
    scenarios: tuple[Scenario, Scenario], games: int, seed: int, runner: Runner, progress: Progress
) -> tuple[list[Game], list[Game]]:
    """The games of each."""
    parts = in_jobs(batch_seeds(fold_seed(seed), games).tolist())
    jobs = [partial(play_games, scenario, part) for scenario in scenarios for part in parts]
    played = [game for job in runner(jobs, progress) for game in job]
    return played[:games], played[games:]


def compare(a: list[Game], b: list[Game]) -> list[Comparison]:
    """Every measure that either has."""
    measures = sorted({measure for game in a + b for measure in game.amounts})
    wide = _quantile(_FALSE_ALARMS / len(measures), len(a))
    usual = _quantile(0.05, len(a))
    comparisons = []
    for measure in measures:
        first, second = _ratio(a, measure), _ratio(b, measure)
        change = None
        if first and second:
            gap, influences = second[0] - first[0], second[1] - first[1]
            reach = _reach(influences, wide, measure)
            change = Estimate(gap, gap - reach, gap + reach)
        of_a, of_b = (each and _estimate(*each, usual, measure) for each in (first, second))
        comparisons.append(Comparison(measure, of_a, of_b, change))
    return comparisons


def _ratio(games: list[Game], measure: Measure) -> tuple[float, Floats] | None:
    """The total amount over the total count, and each game's influence on that."""
    amounts = np.array([game.amounts.get(measure, 0.0) for game in games])
    counts = np.array([game.count_for(measure) for game in games], float)
    if not counts.any():
        return None
    value = float(amounts.sum() / counts.sum())
    return value, (amounts - value * counts) / counts.mean()


def _reach(influences: Floats, errors: float, measure: Measure) -> float:
    """Half of an interval. A share that never varied gets that of Wilson's for a clean sweep."""
    games = len(influences)
    least = errors**2 / (games + errors**2) if measure.unit == "share" else 1e-12
    return max(errors * float(influences.std(ddof=1) / games**0.5), least)


def _estimate(value: float, influences: Floats, errors: float, measure: Measure) -> Estimate:
    reach = _reach(influences, errors, measure)
    return Estimate(value, max(value - reach, 0), min(value + reach, measure.most))


def _quantile(chance: float, games: int) -> float:
    """Of Student's t, two-sided, by Fisher's series in the degrees of freedom."""
    z, freedom = NormalDist().inv_cdf(1 - chance / 2), games - 1
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
