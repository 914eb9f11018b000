"""Actions, rewards and what varies at a reset."""

import numpy as np
import pytest
from pytest import approx

import fpssim
from fpssim import Input, Task, World
from support import actor, box, of_kind, scenario_of

GOAL = {"kind": "goal", **box((9, -1, 0), (11, 1, 2))}
TERMS = [row["name"] for row in fpssim.parameters() if row["group"] == "task.rewards"]


def dummy(name, position, **keys):
    return actor(name, "robot", position, brain=None, body={"hit_box": [1, 1, 2]}, **keys)


def totals(scenario, action, steps, **keys):
    """How much of each term happened, leaving out those of which nothing did."""
    terms = [name for name in TERMS if name != "progress" or scenario.to_dict().get("zones")]
    task = Task(scenario, rewards=dict.fromkeys(terms, 1), actions=[action], **keys)
    world, sums = World(scenario), dict.fromkeys(terms, 0)
    for _ in range(steps):
        step = task.step(world, 0)
        assert step.rewards == approx(sum(step.reward_terms.values()))
        sums = {name: sums[name] + step.reward_terms[name].item() for name in sums}
    return {name: amount for name, amount in sums.items() if amount}


@pytest.mark.parametrize(
    ("actions", "action", "same_as"),
    [
        ("continuous", [1, -0.5, 0.5, 0, 1, -1, 0, 0, 0],
         Input(forward=1, right=-0.5, turn_left=1.5, jump=True)),
        ("continuous", [7, 0, 0, -9, 0, 0, 0, 0, 0], Input(forward=1, look_up=-3)),
        ("multi_discrete", [2, 1, 1, 0, 0, 1, 0, 0, 0],
         Input(forward=-1, right=1, turn_left=3, run=True)),
        ({"kind": "multi_discrete", "controls": ["turn_left"], "turn_steps": 2, "turn_speed": 240},
         [4], Input(turn_left=-1)),
        (["none", "backward + turn_right+crouch"], 1, Input(forward=-1, turn_left=-3, crouch=True)),
        ([{"name": "creep", "forward": 0.25}], 0, Input(forward=0.25)),
    ],
)  # fmt: skip
def test_an_action_is_an_input_held_for_the_step(actions, action, same_as):
    scenario = scenario_of()
    acting, plain = World(scenario), World(scenario)
    Task(scenario, actions=actions, ticks_per_step=5).step(acting, action)
    plain.step(same_as, ticks=5)
    assert acting.hash() == plain.hash()


def test_a_button_is_pressed_afresh_on_each_step():
    assert totals(scenario_of(), "fire", 3, ticks_per_step=4) == {"tick": 12, "shot": 3}


def test_the_terms_of_a_win():
    scenario = scenario_of(actor("hero"), dummy("foe", (5, 0, 0)), mode="eliminate")
    five = dict.fromkeys(("tick", "shot", "hit", "damage_dealt"), 5)
    assert totals(scenario, "fire", 9) == five | {"kill": 1, "score": 1, "win": 1}


def test_the_terms_of_a_team_kill():
    scenario = scenario_of(actor("hero"), dummy("mate", (5, 0, 0), team=0, health={"max": 2}))
    expected = {"tick": 3, "shot": 3, "team_damage": 2, "team_kill": 1, "score": -1}
    assert totals(scenario, "fire", 3) == expected


def test_the_terms_of_a_loss():
    scenario = scenario_of(actor("hero"), actor("guard", "robot", (4, 0, 0)), mode="eliminate")
    found = totals(scenario, "none", 20, ticks_per_step=60)
    assert found == {"tick": found["tick"], "damage_taken": 5, "death": 1, "loss": 1}


def test_progress_adds_up_to_the_way_walked():
    kit = {"weapon": "rifle", "position": [4, 0, 0]}
    found = totals(scenario_of(mode="reach", zones=[GOAL], pickups=[kit]), "forward", 200)
    assert found["progress"] == approx(9 - 0.3, abs=0.1)
    assert (found["goal"], found["pickup"], found["win"]) == (1, 1, 1)


def test_a_fall_out_of_the_level_takes_all_of_the_health():
    ledge = {"boxes": [box((-1, -1, -1), (1, 1, 0))]}
    found = totals(scenario_of(level=ledge), "forward", 20, ticks_per_step=60)
    assert (found["damage_taken"], found["death"]) == (5, 1)


def test_a_listed_term_is_reported_even_at_weight_0(duel):
    task = Task(duel, actions=["fire"], rewards={"shot": 2, "hit": 0, "progress": 0})
    assert task.step(World(duel), 0).reward_terms == {"shot": 2, "hit": 0, "progress": 0}


def test_a_reward_goes_to_whoever_acted_or_suffered():
    scenario = scenario_of(actor("a"), actor("b", position=(5, 0, 0), team=1))
    rewards = {"damage_dealt": 2, "damage_taken": -3}
    task = Task(scenario, actions=["none", "fire"], rewards=rewards, agents=["b", "a"])
    assert task.step(World(scenario), [0, 1]).rewards.tolist() == [-3, 2]


def test_players_that_are_no_agents_follow_their_brains():
    scenario = fpssim.Scenario.load("duel_v0")
    world = World(scenario)
    before = [each.position for each in world.actors]
    Task(scenario, agents=["blue"], ticks_per_step=60).step(world, [0, 0, 0, 0])
    moved = [np.linalg.norm(world.actors[i].position - before[i]) for i in (0, 1)]
    assert moved[0] > 1
    assert moved[1] < 0.01


def test_a_reset_draws_from_the_ranges():
    ranges = {"guard.health.max": [2, 4], "guard.position.y": [-3, 3], "hero.yaw": [10, 20]}
    scenario = scenario_of(actor("hero"), dummy("guard", (5, 0, 0)), task={"randomize": ranges})
    worlds = [World(scenario, seed) for seed in range(200)]
    drawn = np.array(
        [(w.actor("guard").health, w.actor("guard").position[1], w.actor(1).yaw) for w in worlds]
    )
    low, high = np.array(list(ranges.values())).T
    shares = (drawn - low) / (high - low)
    assert 0 <= shares.min() < shares.max() <= 1
    assert shares.mean(axis=0) == approx(0.5, abs=0.07)
    assert np.abs(np.corrcoef(shares.T) - np.eye(3)).max() < 0.25


def test_levels_can_be_held_out():
    level = {"generate": {"kind": "maze", "count": 6, "columns": 3, "rows": 3}}
    scenario = scenario_of(actor("hero", position="spawn"), level=level)
    world = World(scenario)

    def levels_met(choice):
        task = Task(scenario, levels=choice)
        return {task.reset(world, seed) or world.level for seed in range(60)}

    assert levels_met({"first": 0, "count": 4}) == {0, 1, 2, 3}
    assert levels_met([4, 5]) == {4, 5}


@pytest.mark.parametrize("action", [[3], [0.5], [np.nan], [-1], [0, 0], "fire"])
def test_a_bad_action_changes_nothing(duel, action):
    world = World(duel)
    with pytest.raises(fpssim.InputError, match="action"):
        Task(duel, actions=["none", "fire"]).step(world, action)
    assert world.hash() == World(duel).hash()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"reward": {}}, "rewards"),
        ({"rewards": {"kills": 1}}, '"kill"'),
        ({"actions": ["forward+backward"]}, "twice"),
        ({"actions": ["shoot"]}, "unknown action"),
        ({"randomize": {"gard.health.max": [1, 2]}}, "guard"),
        ({"randomize": {"guard.health.max": [2, 1]}}, "lowest"),
        ({"levels": [1]}, "levels"),
    ],
)
def test_a_bad_task_is_explained(duel, keys, message):
    with pytest.raises(fpssim.ScenarioError, match=message):
        Task(duel, **keys)


def test_a_brain_s_replay_becomes_a_data_set_with_other_sensors(tmp_path):
    scenario = fpssim.Scenario.load("duel_v0")
    world = World(scenario, 3)
    with world.record(tmp_path / "bots.fpsr"):
        events = world.step(ticks=800)
    task = Task(scenario, sensors={"eye": {"kind": "image"}}, rewards={"shot": 1})
    data = task.transitions(fpssim.Replay.load(tmp_path / "bots.fpsr"))
    assert data.observations["eye"].shape == (200, 2, 2, 48, 64)
    assert np.array_equal(data.next_observations["eye"][-1, 1], task.observe(world, "blue")["eye"])
    assert data.rewards.sum() == len(of_kind(events, "shot")) > 0
    assert data.actions[..., 3].any()
