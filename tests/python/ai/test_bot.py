"""How well the bot plays."""

import numpy as np
import pytest

import fpssim
from rules.stage import TOUGH, click, dummy, hero, play, stage, ticks_of, until
from support import actor, box, example, of_kind

bench = example("bot", "bench")
judge = example("quake_maps", "bench")


def outcomes(scenario, worlds=100):
    batch = fpssim.Batch(scenario, worlds, events=False)
    batch.step(ticks=600 * scenario.tick_rate)
    return batch.status


def test_it_wins_the_arena():
    assert np.sum(outcomes(fpssim.Scenario.load("arena")) == "won") >= 90


@pytest.mark.parametrize(("skills", "status"), [((1, 0.2), "won"), ((0.2, 1), "lost")])
def test_an_expert_beats_a_novice(skills, status):
    definition = fpssim.Scenario.load("arena").to_dict()
    definition["actors"] = [
        actor(f"bot{team}", "bot", "random", team=team, brain={"skill": skill})
        for team, skill in enumerate(skills)
    ]
    assert np.sum(outcomes(fpssim.Scenario(definition)) == status) >= 80


def test_it_dodges_as_well_as_its_skill():
    def hits_taken(skill):
        bot = hero(brain={"base": "bot", "skill": skill}, health=TOUGH, weapon=None)
        far_sighted = {"attack_inner_radius": 30, "attack_outer_radius": 40}
        world = stage(bot, actor("guard", "robot", (8, 0, 0), brain=far_sighted))
        return len(ticks_of(play(world, 30), "damage"))

    assert hits_taken(1) < hits_taken(0) / 3


def test_it_does_not_shoot_through_a_friend():
    still = {"walk_speed": 0, "run_speed": 0}
    bot = hero(brain={"base": "bot", "skill": 1, "sight_mask": 0}, movement=still)
    world = stage(bot, actor("friend", position=(3, 0, 0)), dummy((8, 0, 0)))
    assert of_kind(play(world, 3), "shot") == []
    world.remove("friend")
    assert ticks_of(play(world, 3), "death", "dummy")


def test_it_does_not_fire_a_rocket_at_close_range():
    bot = hero(brain={"base": "bot", "skill": 1}, weapons=["rocket_launcher", "pistol"])
    world = stage(bot, dummy((2, 0, 0), health={"max": 2}))
    play(world, 2)
    assert (world.actor("hero").health, world.actor("dummy").alive) == (5, False)


def bot(position=(0, 0, 0), skill=1, **keys):
    return hero(position, brain={"base": "bot", "skill": skill}, **keys)


def trail(world, seconds):
    places = []
    for _ in range(4 * seconds):
        play(world, 0.25)
        places.append((*world.actor("hero").position, world.actor("hero").yaw))
    return places


def test_it_knows_nothing_of_an_enemy_that_it_has_not_seen_or_heard():
    wall = box((5, -20, 0), (6, 20, 5))
    trails = [
        trail(stage(bot(), dummy(place), boxes=[wall], routes=True), 10)
        for place in ((8, 15, 0), (15, -15, 0))
    ]
    assert trails[0] == trails[1]
    assert len(set(trails[0])) > 30


def test_it_aims_at_a_noise_before_it_sees_who_made_it_and_comes_by_several_ways():
    enemy = dummy((10, 0, 0), weapon="pistol")
    world = stage(bot((-10, 0, 0), yaw=180), enemy, boxes=[box((4, -5, 0), (5, 5, 4))], routes=True)
    ways = set()
    for seed in range(12):
        world.reset(seed)
        click(world, "dummy")
        until(world, lambda: world.actor("hero").target_visible, 8)
        x, y, _ = world.actor("hero").position
        assert world.actor("hero").yaw == pytest.approx(np.degrees(np.arctan2(-y, 10 - x)), abs=8)
        ways.add((round(x / 2), round(y / 2)))
    assert len(ways) >= 3


def test_it_reloads_out_of_sight():
    gun = {"base": "rifle", "magazine": 5, "ammo": None}
    pillars = [box((x, y, 0), (x + 1, y + 2, 4)) for x in (-4, 2) for y in (-7, -3, 2, 6)]
    world = stage(bot(weapon=gun), dummy((12, 0, 0), health=TOUGH), boxes=pillars, routes=True)
    hidden = []
    for _ in range(12):
        until(world, lambda: world.hud("hero").magazine == 0, 30)
        play(world, 1.3)
        hidden.append(not world.actor("hero").target_visible)
        until(world, lambda: world.hud("hero").magazine == 5, 1)
        world.reset(len(hidden))
    assert sum(hidden) >= 9


@pytest.mark.parametrize(("enemy_health", "retreats"), [(1000, True), (1, False)])
def test_it_retreats_to_health_only_when_it_is_losing(enemy_health, retreats):
    enemy = dummy((8, 0, 0), health={"max": enemy_health})
    pickups = [{"position": [-12, 0, 0]}]
    world = stage(bot(weapon={"damage": 0.001}), enemy, pickups=pickups, routes=True)
    world.damage("hero", 4)
    assert bool(of_kind(play(world, 4), "pickup")) == retreats


def test_it_fights_round_lava_and_on_a_narrow_deck_without_stepping_in_or_off(tmp_path):
    fighter = {"health": {"respawn_delay": 1}, "weapons": ["rifle"]}
    bots = [actor(f"b{t}", "bot", (10 * t - 5, 0, 3), team=t, **fighter) for t in (0, 1)]
    lava = {**box((-3, -3, 3), (3, 3, 3.3)), "kind": "hurt", "damage": 100}
    level = {"boxes": [box((-8, -6, 2), (8, 6, 3))]}
    world = stage(*bots, level=level, zones=[lava], routes=True)
    with world.record(tmp_path / "match.fpsr"):
        deaths = len(of_kind(play(world, 240), "death"))
    replay = fpssim.Replay.load(tmp_path / "match.fpsr")
    assert deaths > 50
    assert len(judge.own_deaths(replay)) < 0.03 * deaths
    assert judge.longest_stay(replay)[0] < 10


def test_duels_have_no_stand_off():
    batch = fpssim.Batch(fpssim.Scenario.load("duel_v0"), 40, events=False)
    batch.step(ticks=1200)
    before = batch.actors.copy()
    batch.step(ticks=1800)
    same = [(before[field] == batch.actors[field]).all(axis=1) for field in ("ammo", "score")]
    assert not np.any(same[0] & same[1] & (batch.status == "playing"))


@pytest.mark.parametrize(("skill", "other"), [(0.4, 0), (0.7, 0.3), (1, 0.6)])
def test_more_skill_wins(skill, other):
    assert bench.share_won(skill, other, duels=20, levels=1) >= 0.7


@pytest.mark.parametrize("name", bench.TRICKS)
def test_a_simple_trick_does_not_beat_it(name):
    assert bench.share_won_by_trick(name, duels=16) < 0.25
