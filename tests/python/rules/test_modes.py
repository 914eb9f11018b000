"""Teams, scores, respawning, and how each mode ends."""

import pytest
from pytest import approx

import fpssim
from rules.stage import FIRE, RATES, click, dummy, hero, play, stage, ticks_of
from support import actor, of_kind

FRAIL = {"max": 1}
RETURNS = {"max": 1, "respawn_delay": 1}
ELIMINATE = {"mode": "eliminate"}


def rival(**overrides):
    return actor("rival", position=(5, 0, 0), **{"yaw": 180, "team": 1, **overrides})


def outcome(world):
    return world.status, world.end_reason, world.winner


def kill(world, name, killer=None):
    world.damage(name, 100, killer)
    return world.step()


def test_killing_the_last_enemy_wins_and_then_nothing_changes():
    world = stage(hero(), dummy((5, 0, 0), health=FRAIL), dummy((0, 5, 0), "last"), rules=ELIMINATE)
    click(world)
    assert outcome(world) == ("playing", None, None)
    assert kill(world, "last")[-1].kind == "end"
    assert outcome(world) == ("won", "eliminated", 0)
    before = world.hash(), world.tick
    assert world.step(FIRE, ticks=5) == []
    assert (world.hash(), world.tick) == before


def test_one_team_alone_plays_on():
    world = stage(hero(), rules=ELIMINATE)
    play(world, 1)
    assert world.status == "playing"


def test_losing_every_player_loses_though_allies_remain():
    world = stage(hero(), dummy((0, 5, 0), "ally", team=0), dummy((5, 0, 0)), rules=ELIMINATE)
    kill(world, "hero")
    assert outcome(world)[:2] == ("lost", "died")


def test_without_players_the_first_actor_gives_the_view():
    world = stage(dummy((0, 0, 0)), dummy((5, 0, 0), "other", team=2), rules=ELIMINATE)
    kill(world, "dummy")
    assert outcome(world) == ("lost", "eliminated", 2)


@pytest.mark.parametrize(("is_player", "status"), [(True, "draw"), (False, "lost")])
def test_a_mutual_kill(is_player, status):
    world = stage(hero(health=FRAIL), rival(health=FRAIL, player=is_player), rules=ELIMINATE)
    assert ticks_of(world.step({"hero": FIRE, "rival": FIRE}), "death") == [1, 1]
    assert (world.status, world.winner, world.scores) == (status, None, {0: 1, 1: 1})


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize(
    ("mode", "is_player", "status"),
    [
        ("eliminate", False, "lost"),
        ("eliminate", True, "draw"),
        ("sandbox", False, "draw"),
        ("survive", False, "won"),
        ("survive", True, "draw"),
        ("deathmatch", True, "draw"),
    ],
)
def test_running_out_of_time(rate, mode, is_player, status):
    rules = {"mode": mode, "time_limit": 1.5}
    world = stage(hero(), rival(player=is_player), rules=rules, tick_rate=rate)
    assert ticks_of(play(world, 3), "end") == [1.5 * rate]
    assert (world.status, world.end_reason, world.time) == (status, "time", 1.5)


def test_a_sandbox_outlives_everybody():
    world = stage(hero(), dummy((5, 0, 0)))
    kill(world, "dummy")
    kill(world, "hero")
    assert world.status == "playing"


def test_survive_ends_with_the_players_and_not_with_the_enemies():
    world = stage(hero(), dummy((5, 0, 0)), rules={"mode": "survive", "time_limit": 9})
    kill(world, "dummy")
    assert world.status == "playing"
    kill(world, "hero")
    assert outcome(world)[:2] == ("lost", "died")


@pytest.mark.parametrize("mode", ["survive", "deathmatch"])
def test_a_limit_is_required(mode):
    with pytest.raises(fpssim.ScenarioError, match="time_limit"):
        stage(hero(), rules={"mode": mode})


def test_play_goes_on_while_two_teams_are_left():
    world = stage(hero(), rival(), actor("third", position=(0, 5, 0), team=2), rules=ELIMINATE)
    kill(world, "hero")
    assert world.status == "playing"
    kill(world, "rival")
    assert outcome(world) == ("lost", "eliminated", 2)


def test_a_kill_scores_one_and_a_team_kill_or_suicide_minus_one():
    world = stage(hero(), actor("friend", position=(0, 5, 0)), rival())
    scores = []
    for victim in ("rival", "friend", "hero"):
        kill(world, victim, "hero")
        scores.append(world.scores)
    assert scores == [{0: 1, 1: 0}, {0: 0, 1: 0}, {0: -1, 1: 0}]


@pytest.mark.parametrize(("rules", "health"), [({}, 4), ({"friendly_fire": False}, 5)])
def test_friendly_fire(rules, health):
    world = stage(hero(), rival(team=0), rules=rules)
    click(world)
    assert world.actor("rival").health == health


def test_teams_of_one_are_enemies():
    world = stage(hero(team=None), rival(team=None, health=FRAIL), rules=ELIMINATE)
    click(world)
    assert outcome(world) == ("won", "eliminated", "hero")
    assert world.scores == {"hero": 1, "rival": 0}


@pytest.mark.parametrize(("shooter", "status", "team"), [("hero", "won", 0), ("rival", "lost", 1)])
@pytest.mark.parametrize(
    ("limit", "reason"), [({"score_limit": 2}, "score"), ({"time_limit": 3}, "time")]
)
def test_the_leader_wins_a_deathmatch(shooter, status, team, limit, reason):
    rules = {"mode": "deathmatch", **limit}
    world = stage(hero(health=RETURNS), rival(health=RETURNS), rules=rules)
    for _ in range(2):
        assert world.status == "playing"
        click(world, shooter)
        play(world, 1.5)
    assert outcome(world) == (status, reason, team)


def test_reaching_the_score_limit_together_is_a_draw():
    rules = {"mode": "deathmatch", "score_limit": 1}
    world = stage(hero(health=RETURNS), rival(health=RETURNS), rules=rules)
    world.step({"hero": FIRE, "rival": FIRE})
    assert outcome(world) == ("draw", "score", None)


@pytest.mark.parametrize("rate", RATES)
def test_one_who_is_to_respawn_is_left_and_comes_back_as_new(rate):
    player = hero((1, 2, 0), health=RETURNS, weapon={"ammo": 3})
    world = stage(player, rival(), rules=ELIMINATE, tick_rate=rate)
    world.teleport("hero", (-5, -5, 0))
    click(world)
    (death,) = of_kind(kill(world, "hero"), "death")
    (spawn,) = of_kind(play(world, 2), "spawn")
    assert (spawn.tick - death.tick, spawn.actor_id) == (rate, death.actor_id)
    again = world.actor("hero")
    assert (world.status, again.alive, again.health, again.ammo) == ("playing", True, 1, 3)
    assert again.position == approx((1, 2, 0), abs=0.01)


def test_falling_fifty_metres_below_the_level_kills():
    (death,) = of_kind(play(stage(hero((30, 0, 0))), 5), "death")
    assert (death.position[2], death.other) == (approx(-51.4, abs=0.4), None)


def test_players_join_and_leave_in_mid_match():
    world = stage(hero(), rival(), rules=ELIMINATE)
    play(world, 1)
    late = world.spawn("player", (0, 5, 0), name="late", yaw=-90, team=1)
    world.remove("rival")
    events = click(world, "late")
    assert [event.kind for event in events] == ["spawn", "shot", "hit", "damage"]
    assert (late, world.status) == (3, "playing")
    world.remove("late")
    world.step()
    assert (*outcome(world), world.scores) == ("won", "eliminated", 0, {0: 0, 1: 0})
