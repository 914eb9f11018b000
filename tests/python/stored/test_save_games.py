"""A saved snapshot restores after tuning, and is refused by name on another level or cast."""

import pytest

from fpssim import Input, InputError, Scenario, Snapshot, World
from support import actor, box, definition, hashes_of

GAME = definition(
    actor("hero", weapons=["rifle", "shotgun"], health={"max": 9}),
    actor("guard", "hunter", (12, 6, 0)),
    boxes=[box((-3, -5, 0), (-2, 5, 3))],
    pickups=[{"name": "rockets", "weapon": "rocket_launcher", "position": [-1, 0, 0]}],
    name="yard",
)


@pytest.fixture(scope="module")
def scenario():
    return Scenario(GAME)


@pytest.fixture
def played(scenario):
    """The hero stands against the wall, with the rockets in hand and ten rifle rounds spent."""
    world = World(scenario)
    world.step(Input(forward=-1, fire=True, look_up=1), ticks=60)
    world.set("hero", "weapon.damage", 3)
    world.step(Input(weapon_slot=3), ticks=30)
    return world


def loaded(world, scenario):
    other = World(scenario)
    other.restore(Snapshot.from_bytes(world.snapshot().to_bytes()))
    return other


@pytest.mark.parametrize(
    "changes",
    [
        {"name": "court"},
        {"rules.gravity": 5, "rules.time_limit": 100},
        {"actors.hero.movement.walk_speed": 6, "actors.guard.weapon.damage": 2},
        {"task": {"rewards": {"kill": 2}, "sensors": {"eye": {"kind": "image"}}}},
        {"level.navmesh": {"cell_size": 0.25}},
        {"level.navmesh": False},
        {"capacity.actors": 20, "capacity.effects": 0},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_a_change_that_the_state_fits_leaves_it_as_it_is(played, scenario, changes):
    changed = scenario.replace(changes)
    assert loaded(played, changed).hash() == played.hash()
    world = World(changed)
    world.restore(played.snapshot())
    assert hashes_of(world, 60) == hashes_of(loaded(played, changed), 60)


def test_the_new_tuning_applies(played, scenario):
    world = loaded(played, scenario.replace({"actors.hero.movement.walk_speed": 6}))
    world.step(Input(right=1), ticks=30)
    assert world.actor("hero").velocity[1] == pytest.approx(-6)


def test_health_and_rounds_fall_to_their_new_limits(played, scenario):
    weapons = [{"base": "rifle", "magazine": 5, "ammo": 50}, {"base": "shotgun", "ammo": None}]
    world = loaded(
        played, scenario.replace({"actors.hero.health.max": 2, "actors.hero.weapons": weapons})
    )
    assert world.actor("hero").health == 2
    world.step(Input(weapon_slot=1))
    assert (world.hud("hero").magazine, world.hud("hero").ammo) == (5, 50)
    world.step(Input(weapon_slot=2))
    assert (world.hud("hero").magazine, world.hud("hero").ammo) == (6, None)


@pytest.mark.parametrize("weapons", [[], ["rifle"], ["rifle", "shotgun", "pistol", "rifle"]])
def test_what_was_picked_up_stays_in_hand_when_the_own_weapons_change(played, scenario, weapons):
    hud = loaded(played, scenario.replace({"actors.hero.weapons": weapons})).hud("hero")
    assert (hud.weapon_slot, hud.ammo) == (len(weapons) + 1, 10)


def test_a_wider_body_is_moved_out_of_the_wall(played, scenario):
    assert played.actor("hero").position[0] == pytest.approx(-1.7, abs=0.01)
    world = loaded(played, scenario.replace({"actors.hero.body.radius": 0.5}))
    assert world.actor("hero").position[0] == pytest.approx(-1.5, abs=0.01)


def test_a_body_at_rest_falls_once_the_floor_no_longer_bears_it(played, scenario):
    world = loaded(played, scenario.replace({"actors.hero.body.collision_mask": 2}))
    world.step(ticks=30)
    assert world.actor("hero").position[2] < -1


@pytest.mark.parametrize(
    ("brain", "state"), [("patroller", "chase"), ("bot", "chase"), ("ghost", "idle"), (None, None)]
)
def test_a_brain_keeps_its_state_if_it_still_has_it_and_otherwise_starts_again(
    played, scenario, brain, state
):
    assert played.actor("guard").brain_state == "chase"
    world = loaded(played, scenario.replace({"actors.guard.brain": brain}))
    assert world.actor("guard").brain_state == state


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"level.boxes[1].max": [-2, 6, 3], "name": "court"}, 'another level.*"yard".*"court"'),
        ({"actors.guard.name": "sentry"}, 'another cast.*"guard".*"sentry"'),
        ({"actors.guard.archetype": "ghost"}, r'"guard" \(hunter\).*"guard" \(ghost\)'),
        ({"pickups": []}, '"rockets".*nothing'),
        ({"tick_rate": 30}, "tick_rate 60.*30"),
    ],
)
def test_another_level_or_cast_is_refused_by_name(played, scenario, changes, words):
    world = World(scenario.replace(changes))
    before = world.hash()
    for snapshot in (played.snapshot(), Snapshot.from_bytes(played.snapshot().to_bytes())):
        with pytest.raises(InputError, match=words):
            world.restore(snapshot)
    assert world.hash() == before


def test_too_little_room_names_the_capacity(played, scenario):
    played.spawn("robot", (5, 5, 0))
    with pytest.raises(InputError, match="capacity.actors"):
        loaded(played, scenario.replace({"capacity.actors": 2}))


def crate_yard(health):
    crate = {"name": "crate", "position": [3, 0, 0], "size": [1, 3, 3], "health": health}
    return Scenario(definition(actor("hero", weapon={"base": "rifle", "damage": 1}), props=[crate]))


@pytest.mark.parametrize(
    ("before", "after", "left"), [(None, 5, 5), (3, None, None), (100, 3, 3), (3, 100, 3)]
)
def test_a_prop_has_the_health_that_its_scenario_now_allows(before, after, left):
    world = loaded(World(crate_yard(before)), crate_yard(after))
    assert world.objects["crate"].health == left
    events = world.step(Input(fire=True), ticks=60)
    lost = sum(event.amount for event in events if event.kind == "damage")
    assert (lost, world.objects["crate"].active) == (left or 0, left is None)


def test_a_pickup_lies_where_its_scenario_now_has_it(scenario):
    moved = scenario.replace({"pickups.rockets.position": [4, 4, 0]})
    assert tuple(loaded(World(scenario), moved).objects["rockets"].position) == (4, 4, 0)


@pytest.mark.parametrize(("delay", "is_back"), [(None, False), (1, True), (100, False)])
def test_the_dead_wait_no_longer_than_the_delay_now_is(delay, is_back):
    def game(seconds):
        hero = actor("hero", health={"respawn_delay": seconds})
        return Scenario(definition(hero, rules={"mode": "sandbox"}))

    world = World(game(10))
    world.damage("hero", 1000)
    world.step()
    world = loaded(world, game(delay))
    world.step(ticks=60)
    assert world.actor("hero").alive == is_back
    world.step(ticks=600)
    assert world.actor("hero").alive == (delay is not None)
