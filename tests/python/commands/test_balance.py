"""`fpssim balance`."""

import json

import pytest

import fpssim
from fpssim._balance import compare
from fpssim._balance.games import play_games
from support import actor, definition, run_cli, shootout_definition


def balance(folder, a, b, *options):
    files = folder / "a.json", folder / "<b>.json"
    for file, game in zip(files, (a, b), strict=True):
        file.write_text(json.dumps(game))
    return run_cli("balance", *files, "--games", 60, *options)


def test_equal_scenarios_pass(tmp_path):
    result = balance(tmp_path, shootout_definition(), shootout_definition())
    assert result.returncode == 0
    assert "no real differences" in result.stdout


def test_a_real_change_fails_and_is_drawn(tmp_path):
    result = balance(
        tmp_path,
        shootout_definition(),
        shootout_definition(30),
        "--json",
        "--html",
        tmp_path / "b.html",
    )
    assert result.returncode == 1
    wins = json.loads(result.stdout)["measures"][0]
    assert (wins["measure"], wins["differs"], wins["b"]["value"]) == ("wins of team 0", True, 1)
    assert wins["b"]["low"] == pytest.approx(60 / (60 + 2.001**2), abs=1e-3), "Wilson's bound"
    page = (tmp_path / "b.html").read_text()
    assert "&lt;b&gt;.json" in page
    assert "<b>.json" not in page
    assert "<rect" in page


def test_time_to_kill_runs_from_the_first_hit_to_the_last():
    gun = {"trigger": "hold", "interval": 0.5, "damage": 1, "spread": 0, "magazine": None}
    hero = actor("hero", weapon=gun)
    dummy = actor("dummy", position=(5, 0, 0), team=1, health={"max": 4})
    game = definition(hero, dummy, mode="eliminate", script=[{"at": 1, "fire": True}])
    games = play_games(fpssim.Scenario(game), [0, 1], 1)
    values = {row.measure.name: row.a.value for row in compare(games, games)}
    assert values["time to kill"] == pytest.approx(1.5)
    assert values["kills in a game"] == values["wins of team 0"] == 1


def test_false_alarms_are_rare_even_when_the_games_share_no_luck():
    games = play_games(fpssim.Scenario(shootout_definition()), range(4000), None)
    trials = (compare(games[i : i + 20], games[i + 20 : i + 40]) for i in range(0, 4000, 40))
    assert sum(any(row.differs for row in rows) for rows in trials) <= 5
