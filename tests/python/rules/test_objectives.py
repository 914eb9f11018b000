"""Flags, control zones and rounds."""

import pytest
from pytest import approx

from support import actor, box, of_kind

from .stage import IDLE, RATES, away_from, dummy, play, stage, ticks_of
from .test_props import assert_restores_exactly

RED_HOME, BLUE_HOME, MIDDLE = (-10, 0, 0), (10, 0, 0), (0, 0, 0)
FLAGS = [
    {"name": "red_flag", "team": 0, "position": RED_HOME},
    {"name": "blue_flag", "team": 1, "position": BLUE_HOME},
]
HILL = {"name": "hill", "kind": "control", **box((-2, -2, 0), (2, 2, 2))}


def match(*others, rules, **keys):
    red, blue = actor("red", position=(-5, 5, 0)), actor("blue", position=(5, 5, 0), team=1)
    return stage(red, blue, *others, rules=rules, **keys)


def ctf(*others, rules=None, **keys):
    rules = {"mode": "capture_the_flag", "score_limit": 2, "flag_return_time": 2, **(rules or {})}
    return match(*others, rules=rules, flags=FLAGS, **keys)


def flag_events(events):
    return [(str(e.kind), e.object) for e in events if str(e.kind).startswith("flag")]


def visit(world, name, place):
    world.teleport(name, place)
    return flag_events(world.step(ticks=2))


def carrying(**keys):
    """Red has blue's flag, in the middle."""
    world = ctf(**keys)
    assert visit(world, "red", BLUE_HOME) == [("flag_take", "blue_flag")]
    assert visit(world, "red", MIDDLE) == []
    return world


def test_captures_score_and_kills_do_not():
    world = carrying()
    flag = world.objects["blue_flag"]
    assert (flag.carrier, flag.team, list(flag.position)) == ("red", 1, approx(MIDDLE, abs=0.01))
    assert_restores_exactly(world, IDLE)
    world.damage("blue", 1000, other="red")
    assert visit(world, "red", RED_HOME) == [("flag_capture", "blue_flag")]
    assert world.scores == {0: 1, 1: 0}
    visit(world, "red", BLUE_HOME)
    visit(world, "red", RED_HOME)
    assert (world.status, world.end_reason) == ("won", "score")


def test_there_is_no_capture_while_one_s_own_flag_is_away():
    world = carrying()
    visit(world, "blue", RED_HOME)
    visit(world, "blue", (0, 9, 0))
    assert visit(world, "red", RED_HOME) == []
    world.damage("blue", 1000)
    assert flag_events(world.step()) == [("flag_drop", "red_flag")]
    assert visit(world, "red", (0, 9, 0)) == [("flag_return", "red_flag")]
    assert visit(world, "red", RED_HOME) == [("flag_capture", "blue_flag")]


@pytest.mark.parametrize(
    "statement", ["damage('red', 1000)", "remove('red')", "respawn('red')", "set_team('red', 1)"]
)
def test_a_flag_is_dropped_where_its_carrier_was_and_goes_home_in_time(statement):
    world = carrying()
    world.run(statement)
    assert flag_events(world.step())[0] == ("flag_drop", "blue_flag")
    if "set_team" not in statement:  # who then returns it
        assert flag_events(play(world, 1.9)) == []
        assert world.objects["blue_flag"].position == approx(MIDDLE, abs=0.01)
        assert flag_events(play(world, 0.1)) == [("flag_return", "blue_flag")]
    assert world.objects["blue_flag"].position == approx(BLUE_HOME)


@pytest.mark.parametrize("place", [(30, 0, -5), (0, -9, 0)])
def test_a_flag_goes_home_at_once_from_a_pit_or_a_deadly_zone(place):
    world = carrying(zones=[{"kind": "hurt", "damage": 1000, **box((-2, -11, 0), (2, -7, 1))}])
    world.teleport("red", place)
    world.damage("red", 1000)
    assert [kind for kind, _ in flag_events(world.step())] == ["flag_drop", "flag_return"]


def test_disabling_a_carried_flag_takes_it_away():
    world = carrying()
    world.run("disable('blue_flag')")
    assert visit(world, "red", RED_HOME) == []
    assert world.objects["blue_flag"].carrier is None


def test_only_players_take_flags_and_hold_zones():
    assert flag_events(ctf(dummy(BLUE_HOME, team=0)).step(ticks=3)) == []
    world = match(dummy(MIDDLE, team=1), rules={"mode": "control", "score_limit": 9}, zones=[HILL])
    world.teleport("red", (1, 1, 0))
    play(world, 2)
    assert world.scores == {0: 2, 1: 0}


@pytest.mark.parametrize("rate", RATES)
def test_a_zone_scores_for_each_whole_second_alone(rate):
    world = match(rules={"mode": "control", "score_limit": 4}, zones=[HILL], tick_rate=rate)
    world.teleport("red", MIDDLE)
    play(world, 2.9)
    assert world.scores == {0: 2, 1: 0}
    world.teleport("blue", (1, 1, 0))
    play(world, 3)
    assert world.scores == {0: 2, 1: 0}
    world.damage("red", 1000, other="blue")
    play(world, 9)
    assert (world.scores, world.winner, world.time) == ({0: 2, 1: 4}, 1, approx(9.9))


def test_zones_take_turns_and_a_disabled_one_scores_nothing():
    other = {**HILL, "name": "other", **box((3, 3, 0), (7, 7, 2))}
    rules = {"mode": "control", "score_limit": 99, "control_rotation": 3}
    world = match(rules=rules, zones=[HILL, other])
    world.teleport("red", MIDDLE)
    for scores in ((3, 0), (3, 3), (6, 3)):
        play(world, 3)
        assert tuple(world.scores.values()) == scores
    world.run("disable('other')")
    play(world, 3)
    assert world.scores[1] == 3


def win_by(mode, world):
    """Does what wins a round of that mode for red."""
    if mode == "capture_the_flag":
        visit(world, "red", BLUE_HOME)
        world.teleport("red", RED_HOME)
    elif mode in ("control", "reach"):
        world.teleport("red", MIDDLE)
    elif mode == "sandbox":
        world.run("end(0)")
    else:
        world.damage("blue", 1000, other="red")


MODES = {
    "eliminate": {},
    "survive": {},
    "reach": {"zones": [{**HILL, "kind": "goal"}]},
    "deathmatch": {},
    "capture_the_flag": {"flags": FLAGS},
    "control": {"zones": [HILL]},
    "sandbox": {},
}


@pytest.mark.parametrize("mode", MODES)
def test_the_first_to_win_the_rounds_wins_the_game(mode):
    limit = {"score_limit": 1} if mode in ("deathmatch", "capture_the_flag", "control") else {}
    world = match(rules={"mode": mode, "rounds": 3, "time_limit": 1.5, **limit}, **MODES[mode])
    events = []
    for number in (1, 2, 3):
        assert (world.round, world.rounds_won[0], world.status) == (number, number - 1, "playing")
        assert len(world.actors) == 2
        assert away_from(world, "red", (-5, 5, 0)) < 0.01
        events += world.step(ticks=5)
        assert world.round == number
        win_by(mode, world)
        while world.round == number and world.status == "playing":
            events += world.step()
    assert (world.status, world.rounds_won) == ("won", {0: 3, 1: 0})
    assert (len(of_kind(events, "round")), len(of_kind(events, "end"))) == (2, 1)


def test_as_many_drawn_rounds_in_a_row_end_the_game():
    world = match(rules={"rounds": 2, "time_limit": 1})
    play(world, 9)
    assert (world.status, world.time) == ("draw", 2)
    world.reset()
    play(world, 1.5)
    world.run("end(1)")
    play(world, 9)
    assert (world.winner, world.tick) == (1, 91 + 120)


def test_a_round_starts_things_again_and_keeps_what_was_earned():
    world = match(
        rules={"rounds": 3},
        props=[{"name": "crate", "position": [0, -5, 0], "health": 2, "copies": 1}],
        pickups=[{"name": "key", "kind": "item", "position": [-5, 8, 0]}],
        platforms=[
            {"name": "door", **box((9, 0, 0), (10, 1, 3)), "hinge": [9, 0, 0], "trigger": "manual"}
        ],
        zones=[{"name": "trap", **box((14, 0, 0), (15, 1, 1)), "enabled": False}],
        spawners=[{"actor": {"archetype": "robot", "position": [0, -15, 0]}, "start": 0.5}],
        variables={"world": {"starts": 0, "firsts": 0, "late": 0}, "actor": {"cash": 0}},
        triggers=[
            {"on": "start", "do": "starts += 1"},
            {"on": "start", "do": "firsts += 1", "once": True},
            {"on": "start", "do": "late += 1", "delay": 1.5},
        ],
    )

    def things():
        return [
            (name, it.active, it.active and list(it.position.round(2)))
            for name, it in world.objects.items()
        ]

    first = things()
    for statement in (
        "remove('crate')", "spawn_object('crate', [3, -5, 0])", "teleport('red', object('key'))",
        "open('door')", "enable('trap')", "teleport('trap', [0, 15, 0])", "add_score(1, 4)",
        "actor('red').cash = 7", "set('red', 'health.max', 50)", "damage('blue', 1000)",
        "spawn('ghost', [15, 15, 0])",
    ):  # fmt: skip
        world.run(statement)
    play(world, 1)
    world.run("end(0)")
    world.step()
    assert things() == first
    assert [each.name for each in world.actors] == ["red", "blue"]
    assert (world.actor("red").variables["cash"], world.actor("red").health) == (7, 50)
    assert (world.scores[1], world.evaluate("round_time")) == (4, 0)
    assert_restores_exactly(world.clone(), IDLE)
    assert ticks_of(play(world, 1.4), "spawn") == [62, 62, 61 + 30]
    assert dict(world.variables) == {"starts": 2, "firsts": 1, "late": 0}
    play(world, 0.1)
    assert world.variables["late"] == 1


def test_what_a_round_last_caused_is_reported_in_it_and_does_not_reach_the_next():
    triggers = [
        {"on": "tick", "if": "tick == 5", "do": ["signal('boom')", "end(0)"]},
        {"on": "signal", "do": "damage('red', 1)"},
    ]
    world = match(rules={"rounds": 2}, triggers=triggers)
    events = play(world, 1)
    assert ticks_of(events, "signal") == ticks_of(events, "round") == [5]
    assert not of_kind(events, "damage")


def test_triggers_on_round_see_the_variables_before_those_on_start_reset_them():
    triggers = [
        {"on": "start", "do": "ticks = 0"},
        {"on": "tick", "do": "ticks += 1"},
        {"on": "round", "do": "last = ticks"},
    ]
    variables = {"world": {"ticks": 0, "last": 0}}
    world = match(rules={"rounds": 2, "time_limit": 1}, variables=variables, triggers=triggers)
    play(world, 1.5)
    assert dict(world.variables) == {"ticks": 30, "last": 60}


def test_a_round_sends_flags_home():
    world = carrying(rules={"rounds": 2})
    world.run("end(1)")
    assert flag_events(world.step(ticks=3)) == []
    assert world.objects["blue_flag"].position == approx(BLUE_HOME)
