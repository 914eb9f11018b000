"""`tournament` and `fpssim rate`."""

import json
import math

import numpy as np
import pytest

import fpssim
from fpssim.ratings import _rate
from support import run_cli, shootout_definition


def shootout(red_health=3):
    return fpssim.Scenario(shootout_definition(red_health))


def test_two_entrants_are_apart_by_elo_s_formula():
    result = fpssim.tournament(shootout(), {"good": 0.7, "usual": 0.5}, games=100)
    won, lost = result.wins["good"]["usual"], result.wins["usual"]["good"]
    points = won + (100 - won - lost) / 2
    assert result.ratings["usual"] == 1000
    gap = 400 * math.log10((points + 0.5) / (100 - points + 0.5))
    assert result.ratings["good"] == pytest.approx(1000 + gap, abs=0.01)
    assert gap > 0


def test_both_sides_are_played_so_an_unfair_map_favours_nobody():
    result = fpssim.tournament(shootout(red_health=1000), {"a": 0.5, "b": 0.6}, games=20)
    assert result.wins == {"a": {"b": 10}, "b": {"a": 10}}


def test_intervals_hold_the_true_rating_about_as_often_as_they_say():
    draw, held = np.random.default_rng(0), 0
    for _ in range(100):
        share = draw.binomial(2, 1 / (1 + 10 ** (-150 / 400)), 50) / 2
        _, low, high = _rate(np.array([[share * 0, share], [1 - share, share * 0]]), 1)
        held += low[0] <= 1150 <= high[0]
    assert 88 <= held < 100


def test_a_function_is_rated_against_the_bot_that_is_no_entrant():
    def idle(seen):
        return np.zeros((*seen["self"].shape[:2], size))

    size = len(fpssim.Task(shootout()).action_names)
    result = fpssim.tournament(shootout(), {"idle": idle}, games=10)
    assert result.ratings["idle"] == pytest.approx(1000 + 400 * math.log10(0.5 / 10.5), abs=0.01)


@pytest.mark.parametrize(
    ("entrants", "games", "message"),
    [({"a": 2}, 2, "skill"), ({"a": 1}, 3, "even"), ({}, 2, "entrants"), ({"a": 0.5}, 2, "two")],
)
def test_bad_arguments_are_refused(entrants, games, message):
    with pytest.raises(fpssim.InputError, match=message):
        fpssim.tournament(shootout(), entrants, games=games)


def test_the_command_gives_what_the_function_gives(tmp_path):
    (file := tmp_path / "game.json").write_text(json.dumps(shootout().to_dict()))
    printed = json.loads(run_cli("rate", file, "0.2", "0.9", "--games", 20, "--json").stdout)
    expected = fpssim.tournament(file, {"0.2": 0.2, "0.9": 0.9}, games=20, threads=1)
    assert (printed["ratings"], printed["wins"]) == (expected.ratings, expected.wins)
    assert (
        run_cli("rate", file, "0.2", "0.9", "--games", 20).stdout.split("\n")[1].startswith("0.9")
    )
