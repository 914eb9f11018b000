"""A parameter that is drawn or set acts as a written one."""

import copy
import random

import numpy as np
import pytest

import fpssim
from rules.stage import FIRE, TOUGH, dummy, hero, play, stage, ticks_of
from support import actor, box, busy_input, definition

GROUPS = ("body", "movement", "health", "weapon", "brain", "animation")
SETTINGS = {
    f"{row['group']}.{row['name']}": row
    for row in fpssim.parameters()
    if row["group"] in GROUPS and row["type"] not in ("other", "vectors")
}
GUN = {"base": "rifle", "kind": "projectile", "interval": 0.5, "lifetime": 1, "magazine": 3}
YARD = {
    "level": {
        "boxes": [box((-30, -30, -1), (30, 30, 0)), box((1.5, -3, 0), (3, 3, 0.2))],
        "ramps": [box((3, -3, 0), (5, 3, 1.5))],
        "navmesh": False,
    },
    "actors": [
        actor("subject", "bot", pitch=-10, weapon=GUN, health={"respawn_delay": 0.3}),
        actor("rival", "robot", (-4, 2, 0), weapon={"base": "rifle", "damage": 1}, health=TOUGH),
    ],
    "props": [{"position": [1, 0.8, 0], "size": [0.5, 0.5, 0.5]}],
    "rules": {"mode": "sandbox"},
}


def some_value(rng, row):
    """One near the default, or near what is usual where that is none."""
    if row["type"] == "boolean":
        return rng.random() < 0.5
    if row["type"] == "choice":
        return rng.choice(row["choices"])
    if row["type"] == "layers":
        return rng.randrange(4)
    usual = np.max(row["default"] or 2).item()
    value = usual * rng.choice([0.05, 0.4, 1.5, 4]) * rng.uniform(0.8, 1.2)
    value = min(max(value, row["min"]), row["max"])
    if row["type"] == "vector":
        return [value] * 3
    return round(value) if row["type"] == "integer" else value


def with_keys(base, values):
    changed = copy.deepcopy(base)
    for path, value in values.items():
        group, name = path.split(".")
        changed["actors"][0].setdefault(group, {})[name] = value
    return changed


def written(base, values):
    return fpssim.World(fpssim.Scenario(with_keys(base, values)))


def drawn(base, values):
    name = base["actors"][0]["name"]
    ranges = {f"{name}.{path}": value for path, value in values.items()}
    return fpssim.World(fpssim.Scenario(base | {"task": {"randomize": ranges}}))


def set_at_start(base, values):
    world = written(base, {})
    for path, value in values.items():
        world.set(1, path, value)
    return world


def story(make, values):
    """All that is seen of a game, or None if the values are refused."""
    try:
        world = make(YARD, values)
    except fpssim.Error:
        return None
    seen = []
    for step in range(16):
        for each in world.all_actors:
            seen += [*each.position, *each.eye, each.yaw, each.pitch, each.health, each.ammo]
            seen += [each.grounded, each.brain_state, *each.animation.weights]
        events = world.step({1: busy_input(step * 13)} if step < 8 else None, ticks=12)
        seen += [(e.tick, e.kind, e.actor, e.other, e.amount, *e.position) for e in events]
    return seen


@pytest.mark.parametrize("path", SETTINGS)
def test_a_drawn_or_set_value_plays_as_a_written_one(path):
    rng, row = random.Random(path), SETTINGS[path]
    stories = []
    for _ in range(4):
        values = {path: some_value(rng, row)}
        stories.append(story(written, values))
        assert story(set_at_start, values) == stories[-1], values
        if row["type"] in ("number", "integer", "duration"):
            assert story(drawn, values) == stories[-1], values
    assert any(stories)


@pytest.mark.parametrize("seed", range(20))
def test_values_that_are_drawn_together_play_as_written_ones(seed):
    rng = random.Random(seed)
    numbers = [p for p, row in SETTINGS.items() if row["type"] in ("number", "integer", "duration")]
    values = {path: some_value(rng, SETTINGS[path]) for path in rng.sample(numbers, 20)}
    assert story(drawn, values) == story(written, values)


@pytest.mark.parametrize("make", [drawn, set_at_start])
@pytest.mark.parametrize(
    ("body", "values", "eye"),
    [
        ({}, {"body.height": 1}, 0.94),
        ({"height": 1}, {"body.height": 1.8}, 1.65),
        ({"eye_height": 1.2}, {"body.height": 1}, 1.2),
        ({}, {"body.eye_height": 0.5, "body.height": 1}, 0.5),
    ],
)
def test_the_eye_follows_the_height_unless_it_is_given(make, body, values, eye):
    assert make(definition(hero(body=body)), values).actor(1).eye[2] == pytest.approx(eye, abs=1e-3)


def test_a_key_that_gave_way_survives_saving():
    world = set_at_start(definition(actor("ghost", "ghost")), {"brain.follow_range": 30})
    twin = fpssim.World(world.scenario)
    twin.restore(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
    assert twin.hash() == world.hash()


def test_a_raised_maximum_does_not_heal_the_hurt():
    world = stage(hero())
    world.damage("hero", 1)
    world.set("hero", "health.max", 10)
    assert world.actor("hero").health == 4


def test_a_respawn_delay_that_is_set_on_the_dead_counts_from_then():
    world = stage(hero())
    world.damage("hero", 99)
    world.step(ticks=10)
    world.set("hero", "health.respawn_delay", 0.5)
    assert ticks_of(play(world, 1), "spawn") == [40]


def test_what_is_set_on_a_picked_up_weapon_goes_with_it():
    pickup = {"weapon": "rifle", "position": [0, 0, 0], "respawn_delay": 0.1}
    world = stage(hero(weapon=None, health={"respawn_delay": 0.2}), pickups=[pickup])
    world.step()
    world.set("hero", "weapon.ammo", 7)
    world.damage("hero", 99)
    play(world, 0.5)
    assert world.actor("hero").ammo == 120


def test_overlapping_ranges_of_related_keys_always_give_a_body():
    ranges = {"hero.body.radius": [0.3, 0.8], "hero.body.height": [0.7, 1.7]}
    world = stage(hero(), task={"randomize": ranges})
    for seed in range(100):
        world.reset(seed)
        assert 0.6 <= 2 * world.actor("hero").radius <= world.actor("hero").height <= 1.7


def test_a_drawn_position_that_is_buried_is_drawn_again():
    ranges = {"hero.position.x": [-10, 10]}
    world = stage(hero((9, 0, 0)), boxes=[box((-5, -5, 0), (5, 5, 3))], task={"randomize": ranges})
    for seed in range(40):
        world.reset(seed)
        assert 5.29 < abs(world.actor("hero").position[0]) <= 10


def test_a_drawn_size_gets_its_own_navmesh():
    wall = [box((0, -8, 0), (1, -0.5, 3)), box((0, 0.5, 0), (1, 8, 3))]
    base = definition(actor("walker", "hunter", (-4, 0, 0)), boxes=wall)
    routes = [
        make(base, {"body.radius": 0.8}).find_route([-4, 0, 0], [5, 0, 0], actor=1).points
        for make in (written, drawn)
    ]
    assert np.abs(routes[0][:, 1]).max() > 8
    assert np.array_equal(*routes)


def test_a_crowd_with_drawn_bodies_starts_as_a_written_one():
    def start(ranges, **keys):
        world = stage(dummy((0, 0, 0), count=40, **keys), task={"randomize": ranges})
        return [list(each.position) for each in world.actors]

    assert start({"dummy.body.radius": 0.85}) == start({}, body={"radius": 0.85})


@pytest.mark.parametrize("make", [written, drawn, set_at_start])
def test_a_quicker_gun_has_room_for_its_projectiles(make):
    base = definition(hero(weapon={"base": "twin_guns"}), capacity={"actors": 1})
    assert len(ticks_of(play(make(base, {"weapon.interval": 0.05}), 10, FIRE), "shot")) == 200


def test_a_task_can_draw_a_quicker_gun_than_its_scenario_has():
    scenario = fpssim.Scenario(definition(hero(weapon="twin_guns"), capacity={"actors": 1}))
    ranges = {"hero.weapon.interval": 0.05}
    task = fpssim.Task(scenario, actions=["fire"], rewards={"shot": 1}, randomize=ranges)
    world = fpssim.World(scenario)
    task.reset(world, 0)
    assert sum(task.step(world, [0]).rewards[0] for _ in range(600 // task.ticks_per_step)) == 200


def test_a_change_that_the_state_has_no_room_for_is_refused():
    world = stage(hero(weapon={"kind": "projectile", "interval": 0.1}))
    before = world.hash()
    with pytest.raises(fpssim.CapacityError, match=r"capacity\.projectiles .* 5100"):
        world.set("hero", "weapon.pellets", 100)
    assert world.hash() == before
    with pytest.raises(fpssim.Error, match=r"capacity\.projectiles .* 5100"):
        fpssim.Task(world.scenario, randomize={"hero.weapon.pellets": [1, 100]})


def test_a_scenario_has_room_for_whatever_it_draws():
    world = drawn(definition(hero(weapon=GUN)), {"weapon.pellets": 250})
    play(world, 0.9, FIRE)
    assert len(world.projectiles) == 500


def test_set_pellets_are_all_reported():
    world = stage(hero(), dummy((3, 0, 0), health=TOUGH))
    world.set("hero", "weapon.pellets", 256)
    assert len(ticks_of(world.step(FIRE), "damage")) == 256


def test_a_full_event_list_changes_no_reward():
    terms = ("shot", "hit", "damage_dealt", "damage_taken", "kill", "death", "pickup", "goal")
    fighter = {"weapon": "shotgun", "health": {"respawn_delay": 0.2}}

    def rewards(capacity):
        world = stage(
            actor("red", "bot", team=0, **fighter),
            actor("blue", "bot", (3, 0, 0), team=1, yaw=180, **fighter),
            zones=[box((-9, -9, 0), (9, 9, 2)) | {"kind": "goal"}],
            pickups=[{"kind": "ammo", "position": [0, 0, 0], "radius": 9, "respawn_delay": 1}],
            capacity=capacity,
        )
        task = fpssim.Task(world.scenario, rewards=dict.fromkeys(terms, 1))
        steps = [task.step(world).reward_terms for _ in range(400)]
        return np.array([[step[term] for term in terms] for step in steps])

    roomy = rewards({})
    assert roomy.sum(axis=(0, 2)).all()
    assert np.array_equal(rewards({"events": 1}), roomy)


def test_a_falloff_out_of_order_is_refused_either_way():
    values = {"weapon.falloff": [9, 3, 0.5]}
    assert story(set_at_start, values) is story(written, values) is None
