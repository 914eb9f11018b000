"""Plays bots against bots at capture the flag, on generated maps of each kind."""

import argparse
import sys

import numpy as np

import fpssim

MAPS = [
    {"kind": "rooms", "columns": 2, "rows": 2, "room_size": 6, "loops": 1},
    {"kind": "maze", "columns": 5, "rows": 6, "loops": 0.5},
    {"kind": "arena", "columns": 8, "rows": 8},
]
MAPS_OF_A_KIND = 10


def play(skills: tuple[float, float], games: int, seed: int) -> list[list[int]]:
    """Both teams' scores in each game."""
    definition = fpssim.Scenario.load("capture_the_flag").to_dict()
    both = {"count": MAPS_OF_A_KIND, "symmetric": True, "flags": True, "pickups": 2}
    definition["level"] = [{"generate": keys | both} for keys in MAPS]
    for team, skill in zip(definition["actors"], skills, strict=True):
        team["brain"] = {"skill": skill}
    batch = fpssim.Batch(fpssim.Scenario(definition), games, seed=seed, events=False)
    batch.step(ticks=10**6)
    return [[batch.world(game).scores[team] for team in (0, 1)] for game in range(games)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="between equal bots")
    games = parser.parse_args().games
    red, blue = np.transpose(play((0.7, 0.7), games, 0))
    red_share = np.sum(red > blue) / np.sum(red != blue)
    captures = np.mean(red + blue > 0)
    print(f"equal bots: red wins {np.mean(red > blue):.1%}, blue {np.mean(red < blue):.1%}")
    print(f"red's share of the decided games: {red_share:.1%}; with a capture: {captures:.1%}")
    as_red, as_blue = play((0.8, 0.4), games // 10, 1), play((0.4, 0.8), games // 10, 2)
    stronger = np.mean([a > b for a, b in as_red] + [b > a for a, b in as_blue])
    print(f"skill 0.8 beats 0.4 in {stronger:.1%} of {2 * len(as_red)} games")
    return 0 if 0.45 <= red_share <= 0.55 and captures >= 0.9 and stronger >= 0.8 else 1


if __name__ == "__main__":
    sys.exit(main())
