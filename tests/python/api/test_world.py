import json
from types import MappingProxyType

import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Input, World
from support import actor, box, busy_input, hashes_of, of_kind, world_of


def win_duel(world):
    events = []
    for _ in range(5):
        events += world.step(Input(fire=True)) + world.step()
    return events


def test_a_new_world(duel):
    world = World(duel, seed=3)
    assert (world.tick, world.time, world.seed, world.level) == (0, 0, 3, 0)
    assert (world.status, world.end_reason, world.winner) == ("playing", None, None)
    assert world.scores == {0: 0, 1: 0}
    assert world.scenario is duel
    assert repr(world) == "<World of 'duel' at tick 0, playing>"


def test_an_actor_is_a_read_only_copy(duel):
    world = World(duel)
    hero = world.actor("hero")
    assert (hero.id, hero.name, hero.team, hero.health, hero.player) == (1, "hero", 0, 5, 0)
    assert (hero.brain_state, hero.ammo, hero.route.shape) == (None, None, (0, 3))
    assert hero.alive is True
    assert hero.eye - hero.position == approx([0, 0, 1.65])
    assert hero == world.actor(np.uint32(1))
    hero.position[0] = 7
    world.step(Input(forward=1), ticks=30)
    assert hero.position[0] == 0
    assert hero != world.actor("hero")
    with pytest.raises(AttributeError, match="read-only"):
        hero.health = 1


def test_enums_equal_and_print_as_their_names(duel):
    world = World(duel)
    win_duel(world)
    assert world.status is fpssim.Status.WON
    assert f"{world.status} {world.end_reason!s} {world.status!r}" == "won eliminated 'won'"
    assert json.dumps(world.status) == '"won"'
    assert {"won": 1}[world.status] == 1


def test_the_dead_stay_readable(duel):
    world = World(duel)
    win_duel(world)
    assert (world.winner, world.scores) == (0, {0: 1, 1: 0})
    assert world.actor("guard").alive is False
    assert [each.name for each in world.actors] == ["hero"]
    assert [each.name for each in world.all_actors] == ["hero", "guard"]


def test_a_team_of_one_goes_by_its_actors_name():
    rival = actor("rival", position=(10, 0, 0), team=None)
    world = world_of(actor("hero", team=None), rival, mode="eliminate")
    win_duel(world)
    assert world.actor("hero").team is None
    assert (world.winner, world.scores) == ("hero", {"hero": 1, "rival": 0})


def test_events_tell_who_did_what(duel):
    events = World(duel).step(Input(fire=True))
    (shot,), (hit,), (damage,), (state,) = (
        of_kind(events, kind) for kind in ("shot", "hit", "damage", "state")
    )
    assert (shot.tick, shot.actor, shot.actor_id) == (1, "hero", 1)
    assert (shot.other, shot.other_id, shot.state, shot.capacity) == (None, None, None, None)
    assert shot.position == approx([0.4, -0.15, 1.5], abs=0.02)
    assert (hit.actor, hit.other, hit.other_id) == ("hero", "guard", 2)
    assert hit.normal[0] < 0
    assert (state.actor, state.previous, state.state) == ("guard", "idle", "chase")
    assert repr(damage) == (
        "Event(tick=1, kind='damage', actor='guard', other='hero', amount=1, part='head')"
    )


@pytest.mark.parametrize("ticks", [0, 5, 400])
def test_many_ticks_equal_single_ones(fight, ticks):
    at_once, one_by_one = World(fight), World(fight)
    held = Input(forward=1, turn_left=2, fire=True)
    singly = [event for _ in range(ticks) for event in one_by_one.step(held)]
    assert at_once.step(held, ticks=ticks) == singly
    assert (at_once.tick, at_once.hash()) == (ticks, one_by_one.hash())


def test_a_step_stops_when_the_game_ends():
    world = world_of(rules={"mode": "sandbox", "time_limit": 1})
    assert world.step(ticks=2**32 - 1)[-1].kind == "end"
    assert (world.tick, world.time, world.status, world.end_reason) == (60, 1, "draw", "time")
    assert world.step() == []


def test_a_mapping_drives_actors_by_name_or_id(duel):
    world = World(duel)
    world.step(MappingProxyType({"guard": Input(aim=(30, -10)), 1: Input(turn_left=5, look_up=2)}))
    assert (world.actor("guard").yaw, world.actor("guard").pitch) == approx((30, -10))
    assert (world.actor("hero").yaw, world.actor("hero").pitch) == approx((5, 2))


def test_numpy_values_serve_in_an_input(duel):
    plain, numpy = World(duel), World(duel)
    plain.step(Input(forward=1, right=0.5, aim=(10, 5), fire=True, jump=True))
    aim = np.array([10, 0, 5])[::2]
    numpy.step(Input(1e300, np.float32(0.5), aim=aim, fire=np.True_, jump=1), ticks=np.int64(1))
    assert numpy.hash() == plain.hash()


def test_an_input_shows_what_is_set():
    assert (
        repr(Input(forward=1, aim=(0, 0), fire=True)) == "Input(forward=1, aim=(0, 0), fire=True)"
    )


def test_reset_equals_a_fresh_world(fight):
    world = World(fight, seed=1)
    hashes_of(world, 100, busy_input)
    world.reset(seed=2)
    assert hashes_of(world, 50) == hashes_of(World(fight, seed=2), 50)


def test_resets_without_a_seed_differ_and_repeat(fight):
    def starts():
        world = World(fight, seed=5)
        return [world.reset() or world.hash() for _ in range(4)]

    assert starts() == starts()
    assert len(set(starts())) == 4


def test_reseed_keeps_the_situation(fight):
    world = World(fight)
    world.step(ticks=30)
    actors, before = world.actors, world.hash()
    world.reseed(99)
    assert world.actors == actors
    assert world.hash() != before


def test_large_seeds_are_all_different(fight):
    seeds = [0, 2**32, 2**64 - 1, 2**64, 2**100, 2**100 + 1, 2**101, 2**1000]
    assert len({World(fight, seed).hash() for seed in seeds}) == len(seeds)


def test_raycast(duel):
    world = World(duel)
    floor = world.raycast((3, 4, 2), np.array([0, 0, -5]))
    assert (floor.distance, floor.actor) == (approx(2), None)
    assert [*floor.point, *floor.normal] == approx([3, 4, 0, 0, 0, 1], abs=1e-6)
    assert world.raycast((3, 4, 2), (0, 0, -1), max_distance=1.9) is None
    assert world.raycast((3, 4, 2), (0, 0, -1), mask=2) is None
    assert world.raycast((0, 0, 1), (1, 0, 0)).actor == "hero"
    guard = world.raycast((0, 0, 1), (1, 0, 0), ignore="hero")
    assert (guard.actor, guard.actor_id) == ("guard", 2)


def test_a_route_with_more_corners_than_the_first_buffer_holds():
    walls = [box((x, -3, 0), (x + 0.2, 1, 3)) for x in range(0, 160, 4)]
    walls += [box((x, -1, 0), (x + 0.2, 3, 3)) for x in range(2, 160, 4)]
    world = world_of(
        actor("hero", position=(-2, 0, 0)),
        level={"boxes": [box((-4, -3, -1), (164, 3, 0)), *walls]},
    )
    route = world.find_route((-2, 0, 0), (162, 0, 0))
    assert route.complete is True
    assert len(route.points) > len(walls)
    assert route.points[[0, -1]] == approx(np.array([[-2, 0, 0], [162, 0, 0]]), abs=0.3)


def test_hud_projectiles_effects_and_animation():
    world = world_of(actor("hero"), actor("guard", "robot", (4.5, 0, 0), yaw=180))
    while not world.projectiles:
        world.step()
        assert world.tick < 120
    (projectile,), (flash,) = world.projectiles, world.effects
    assert (projectile.actor, flash.actor, flash.kind) == ("guard", "guard", "muzzle_flash")
    assert np.linalg.norm(projectile.velocity) == approx(10)
    hud = world.hud("hero")
    assert (hud.health, hud.enemies_left, hud.crosshair_actor) == (5, 1, "guard")
    assert (hud.ammo, hud.magazine, hud.time_left) == (None, None, None)
    animation = world.actor("guard").animation
    assert animation.weights == approx([0, 0, 0, 0, 0, 1])
    assert animation.normalized_weights.sum() == approx(1)
    assert world_of(actor("hero", animation=None)).actor("hero").animation is None
