"""Measures what twenty typical triggers add to a tick of six against six.

They only count and signal, so both scenarios play the very same game.
"""

import argparse
import sys
import time
from typing import Any

import numpy as np

import fpssim

MOST_COST = 0.1
TURNS = 60
TICKS_A_TURN = 100

VARIABLES = {
    "world": dict.fromkeys(["shots", "alarm", "waves", "lead"], 0),
    "team": dict.fromkeys(["held", "losses"], 0),
    "actor": dict.fromkeys(["streak", "hits", "harm", "jumps", "camping", "visits"], 0),
}
ZONES = [{"name": "hill", "min": [-5, 11, 2], "max": [5, 18, 4]}]
TRIGGERS: list[dict[str, Any]] = [
    {"on": "start", "do": "waves = 1"},
    {"on": "shot", "do": "shots += 1"},
    {"on": "shot", "if": "alarm == 0", "once": True, "do": "alarm = 1"},
    {"on": "hit", "if": "other and other.team != actor.team", "do": "actor.hits += 1"},
    {"on": "damage", "if": "other", "do": ["other.harm += amount", "reward(other, 'harm')"]},
    {"on": "damage", "if": "0 < actor.health < 2", "do": "signal('low', actor)"},
    {"on": "death", "do": ["actor.streak = 0", "team(actor).losses += 1"]},
    {"on": "death", "if": "other and other != actor", "do": "other.streak += 1"},
    {"on": "death", "if": "other and other.streak == 3", "do": "signal('spree', other)"},
    {"on": "death", "delay": 2, "do": "waves += 1"},
    {"on": "spawn", "do": "actor.camping = 0"},
    {"on": "jump", "do": "actor.jumps += 1"},
    {"on": "enter", "if": "object == 'hill'", "do": "actor.visits += 1"},
    {"on": "use", "if": "object == 'hill' and actor.streak > 0", "do": "alarm = 0"},
    {"on": "signal", "if": "name == 'spree'", "do": "reward(actor, 'spree')"},
    {"on": "tick", "if": "team(0).held >= 1000 or team(1).held >= 1000", "do": "end()"},
    {"on": "tick", "if": "alive(0) == 0 or alive(1) == 0", "do": "signal('wiped_out')"},
    {"on": "tick", "every": 1, "do": "lead = team(0).score - team(1).score"},
    {"on": "tick", "every": 1, "for_each": "team", "do": "team.held += count('hill', team) > 0"},
    {
        "on": "tick",
        "every": 0.5,
        "for_each": "actor",
        "if": "actor.velocity.length < 0.5 and inside(actor, 'hill')",
        "do": "actor.camping += 0.5",
    },
]


def timed_turn(batch: fpssim.Batch) -> float:
    start = time.process_time()
    batch.step(ticks=TICKS_A_TURN)
    return time.process_time() - start


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    plain = fpssim.Scenario.load("six_a_side").to_dict()
    plain["zones"] = ZONES
    plain["rules"]["score_limit"] = 1000
    scenarios = map(
        fpssim.Scenario, [plain, plain | {"variables": VARIABLES, "triggers": TRIGGERS}]
    )
    batches = [fpssim.Batch(each, 8, threads=1, events=False) for each in scenarios]
    # They take short turns, so that a busy machine slows both alike.
    seconds = np.array([[timed_turn(batch) for batch in batches] for _ in range(TURNS)])
    if not np.array_equal(batches[0].actors["position"], batches[1].actors["position"]):
        sys.exit("the two scenarios played different games")
    for name, batch, total in zip(["none", "twenty"], batches, seconds.sum(axis=0), strict=True):
        tick = 1e6 * total / (TURNS * TICKS_A_TURN * len(batch))
        print(f"{name:>6}: {tick:6.2f} us a tick, {batch.scenario.state_bytes:6} bytes of state")
    cost = float(np.median(seconds[:, 1] / seconds[:, 0])) - 1
    print(f"the triggers add {cost:.1%}; the target is {MOST_COST:.0%}")
    return 0 if cost < MOST_COST else 1


if __name__ == "__main__":
    sys.exit(main())
