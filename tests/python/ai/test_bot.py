"""How well the bot plays."""

import numpy as np
import pytest

import fpssim
from rules.stage import TOUGH, dummy, hero, play, stage, ticks_of
from support import actor, of_kind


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
