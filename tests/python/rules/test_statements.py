"""Each edit of an actor or of the game does what the manual's table says."""

import pytest
from pytest import approx

import fpssim
from support import actor, box, of_kind

from .stage import FIRE, apart, away_from, click, dummy, hero, play, stage, ticks_of, until

HEALTH = {"max": 10}


@pytest.fixture(params=["trigger", "script"])
def after(request):
    """Makes a world in which the statements have just run, at the end of the first tick."""

    def make(*statements, actors=None, **keys):
        do = list(statements)
        logic = {
            "trigger": {"triggers": [{"on": "tick", "once": True, "do": do}]},
            "script": {"script": [{"at": 0, "do": do}]},
        }[request.param]
        cast = actors or [hero(health=HEALTH), dummy((5, 0, 0), health=HEALTH, team=1)]
        world = stage(*cast, **logic, **keys)
        assert not of_kind(world.step(), "trigger_error")
        return world

    return make


def test_spawn(after):
    world = after(
        "spawn('player', [1, 4, 2], yaw=90, pitch=10, velocity=[0, 0, 3], name='new', team=4)",
        "damage('new', 0.5)",
    )
    new = world.actor("new")
    assert [*new.position, new.yaw, new.pitch, *new.velocity] == approx([1, 4, 2, 90, 10, 0, 0, 3])
    assert new.team == 4
    assert [(e.kind, e.actor) for e in world.step()] == [("spawn", "new"), ("damage", "new")]


def test_teleport_and_push(after):
    world = after(
        "teleport('hero', actor('dummy').position + [0, 3, 2], yaw=45, velocity=[1, 0, 0])",
        "push('hero', [1, 0, 4])",
    )
    me = world.actor("hero")
    assert [*me.position, me.yaw, *me.velocity] == approx([5, 3, 2, 45, 2, 0, 4], abs=0.01)


def test_a_push_lifts_a_body_off_the_ground(after):
    world = after("push('hero', [0, 0, 4.9])")
    play(world, 1 / 3)
    gravity = 1.5 * 9.8  # with the default multiplier
    assert world.actor("hero").position[2] == approx(4.9**2 / 2 / gravity, abs=0.01)


def test_damage_heal_and_health(after):
    world = after("damage('hero', 6)", "heal('hero', 2)", "set('dummy', 'health', 3)")
    assert [each.health for each in world.actors] == [6, 3]
    world.run("heal('hero', 100)")
    assert world.actor("hero").health == 10


def test_a_kill_by_a_statement_scores(after):
    world = after("damage('dummy', 10, other='hero')")
    (death,) = of_kind(world.step(), "death")
    assert (death.actor, death.other, world.scores[0]) == ("dummy", "hero", 1)


def test_remove_is_no_death(after):
    world = after("remove('dummy')")
    assert not of_kind(world.step(ticks=5), "death")
    assert [each.name for each in world.actors] == ["hero"]


def test_set(after):
    world = after("set('hero', 'movement.walk_speed', 1 + 1)", "set('hero', 'weapon.damage', 3)")
    assert [e.amount for e in of_kind(click(world), "damage")] == [3]
    play(world, 1, fpssim.Input(right=1))
    assert world.evaluate("actor('hero').velocity.length") == approx(2, abs=0.01)


@pytest.mark.parametrize(("capacity", "slot"), [({}, 2), ({"weapons": 1}, 1)])
def test_give(after, capacity, slot):
    world = after("set('hero', 'weapon.damage', 3)", "give('hero', 'rifle')", capacity=capacity)
    assert world.actor("hero").weapon_slot == slot
    assert [e.amount for e in of_kind(play(world, 1, FIRE), "damage")] == [0.5] * 10


def test_a_given_weapon_is_refilled_in_its_slot_and_lost_with_the_life(after):
    world = after("give('hero', 'rifle')")
    full = world.evaluate("actor('hero').ammo")
    play(world, 0.5, FIRE)
    world.run("give('hero', 'rifle')")
    assert (world.actor("hero").weapon_slot, world.evaluate("actor('hero').ammo")) == (2, full)
    world.run("respawn('hero')")
    assert (world.actor("hero").weapon_slot, world.evaluate("actor('hero').ammo")) == (1, -1)


def test_give_a_pickup_s_weapon(after):
    cannon = {"name": "cannon", "weapon": {"damage": 7}, "position": [9, 9, 0], "enabled": False}
    world = after("give('hero', 'cannon')", pickups=[cannon])
    assert [e.amount for e in of_kind(click(world), "damage")] == [7]


def test_respawn_serves_the_living_and_the_dead(after):
    world = after("teleport('hero', [0, 9, 0])", "damage('hero', 4)", "damage('dummy', 10)")
    world.step(ticks=5)
    world.run("respawn('hero')")
    world.run("respawn('dummy')")
    assert [each.health for each in world.actors] == [10, 10]
    assert away_from(world, "hero", (0, 0, 0)) < 0.01
    assert [e.actor for e in of_kind(world.step(), "spawn")] == ["hero", "dummy"]


def test_a_respawn_delay_that_is_set_on_the_dead_counts(after):
    world = after("damage('dummy', 10)")
    world.step()
    world.run("set('dummy', 'health.respawn_delay', 1)")
    assert ticks_of(play(world, 2), "spawn") == [2 + 60]


def test_set_team_makes_friends_and_teams_of_one(after):
    world = after("set_team('dummy', 0)", rules={"friendly_fire": False})
    assert not of_kind(click(world), "damage")
    world.run("set_team('dummy', None)")
    play(world, 1)
    assert of_kind(click(world), "damage")
    assert world.actor("dummy").team is None


def test_winning_the_last_enemy_over_wins_eliminate(after):
    assert after("set_team('dummy', 0)", rules={"mode": "eliminate"}).status == "won"


def test_set_brain_state(after):
    world = after(
        "set_brain_state('it', 'attack')", actors=[hero(), actor("it", "robot", (5, 0, 0))]
    )
    assert world.actor("it").brain_state == "attack"


def test_add_score_can_win(after):
    world = after(
        "add_score(0, -2)", "add_score(1, 3)", rules={"mode": "deathmatch", "score_limit": 3}
    )
    assert (world.scores, world.winner, world.status) == ({0: -2, 1: 3}, 1, "lost")


@pytest.mark.parametrize(
    ("winner", "status"), [("", "draw"), ("0", "won"), ("winner=actor('dummy')", "lost")]
)
def test_end(after, winner, status):
    world = after(f"end({winner})")
    assert (world.status, world.end_reason, world.tick) == (status, "edit", 1)


def test_the_first_end_of_a_tick_counts(after):
    assert after("end(1)", "end(0)").winner == 1


def test_signal(after):
    (signal,) = after("signal('bell', actor='dummy', amount=2.5)").step()
    assert (signal.kind, signal.name, signal.actor, signal.amount) == (
        "signal",
        "bell",
        "dummy",
        2.5,
    )


def test_a_reward_is_reported_on_the_tick_that_ends_the_game():
    world = stage(hero(), triggers=[{"on": "tick", "do": ["reward('hero', 'loot', 3)", "end(0)"]}])
    (reward,) = of_kind(world.step(), "reward")
    assert (reward.actor, reward.name, reward.amount) == ("hero", "loot", 3)


# Orders


def squad(archetype="hunter", **keys):
    """A hero and an enemy, with a wall between them."""
    it = actor("it", archetype, (8, 0, 0), team=1, health={"max": 1000, "respawn_delay": 0.1})
    me = hero(health={"max": 1000}, weapon=None)
    return stage(me, it, boxes=[box((3, -4, 0), (4, 4, 3))], routes=True, **keys)


@pytest.mark.parametrize("archetype", ["hunter", "bot", "charger"])
def test_go_to_goes_round_walls_ignores_enemies_and_arrives_once(archetype):
    world = squad(archetype)
    world.run("order('it', 'go_to', [-3, 2, 0])")
    events = until(world, lambda: away_from(world, "it", (-3, 2, 0)) < 1.5, 20)
    assert not of_kind(events, "shot")
    assert not of_kind(events, "state")
    events += play(world, 4)
    (arrival,) = of_kind(events, "arrive")
    assert arrival.position == approx([-3, 2, 0], abs=1)
    assert of_kind(events, "state")


def test_an_order_that_is_repeated_on_every_tick_is_obeyed_alike():
    rule = {"on": "tick", "do": "order('it', 'hold', [-3, 2, 0])"}
    once, always = squad(triggers=[{**rule, "once": True}]), squad(triggers=[rule])
    assert ticks_of(play(once, 10), "shot") == ticks_of(play(always, 10), "shot") != []
    assert list(once.actor("it").position) == list(always.actor("it").position)


def test_go_to_does_not_arrive_where_it_cannot_get():
    world = squad()
    world.run("order('it', 'go_to', [3.5, 0, 3])")
    assert not of_kind(play(world, 8), "arrive")


def test_follow_keeps_near_and_holds_its_fire():
    world = squad()
    world.run("order('it', 'follow', 'hero')")
    for place in ((0, 0, 0), (10, 10, 0)):
        world.teleport("hero", place)
        assert not of_kind(play(world, 9), "shot")
        assert apart(world, "it", "hero") < 3


@pytest.mark.parametrize("archetype", ["hunter", "bot", "charger"])
def test_attack_hunts_a_target_that_it_cannot_see(archetype):
    world = squad(archetype)
    world.run("order('it', 'attack', 'hero')")
    until(world, lambda: world.actor("hero").health < 1000, 20, every=10)


def test_hold_shoots_without_leaving_until_it_is_called_off():
    world = squad()
    world.run("order('it', 'hold')")
    world.teleport("hero", (8, 12, 0))
    assert of_kind(play(world, 4), "shot")
    assert away_from(world, "it", (8, 0, 0)) < 0.5
    world.run("order('it', None)")
    until(world, lambda: apart(world, "it", "hero") < 7, 4)


def test_an_order_ends_with_the_life():
    world = squad()
    world.run("order('it', 'go_to', [15, 0, 0])")
    world.damage("it", 1000)
    assert not of_kind(play(world, 4), "arrive")
    assert away_from(world, "it", (8, 0, 0)) < 0.1
