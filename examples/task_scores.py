"""Prints a table of the bundled tasks: their spaces, and what several players score.

python examples/task_scores.py --minutes 10

With `--minutes` it also trains PPO on each, which needs PyTorch.
"""

import argparse
import itertools
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from scripted_agent import EXPERTS, predict_position

import fpssim

TEST_SEEDS, TRIAL_SEEDS = range(10**9, 10**9 + 64), range(4)
MOST_CONSTANTS = 24
# The bot does not look for a goal, so in these a walker is sent there.
GOALS = {"my_way_home_v0": [29, 19, 0], "parkour_v0": [-0.5, -1, 6.5]}

Player = Callable[[Any], Any]


def first_team(scenario: fpssim.Scenario) -> list[str]:
    world = fpssim.World(scenario)
    teams = {name: world.actor(name).team for name in scenario.player_names}
    return [name for name, team in teams.items() if team == teams[scenario.player_names[0]]]


def score(task: fpssim.Task, player: Player | None, seeds: range = TEST_SEEDS) -> float:
    return float(np.mean([each.returns for each in fpssim.rollouts(task, seeds, player)]))


def at_random(task: fpssim.Task) -> Player:
    draw, choices = np.random.default_rng(0), task.action_choices
    return lambda seen: draw.integers(choices, size=(*seen.shape[:2], len(choices)))


def best_constant(task: fpssim.Task) -> Player:
    """Of all the actions, or of a sample if there are many."""

    def holding(action: Any) -> Player:
        return lambda seen: np.broadcast_to(action, (*seen.shape[:2], len(action)))

    every = list(itertools.product(*map(range, task.action_choices)))
    tried = [every[0], *np.random.default_rng(0).permutation(every[1:])[: MOST_CONSTANTS - 1]]
    return max(map(holding, tried), key=lambda player: score(task, player, TRIAL_SEEDS))


def expert_score(name: str, task: fpssim.Task) -> float:
    if script := (EXPERTS | {"predict_position_v0": predict_position}).get(name):
        return score(task.replace(flatten=False), script)
    brain: dict[str, Any] = {"base": "bot", "skill": 0.7}
    if name in GOALS:
        brain = {"start": "go", "states": {"go": {"do": "patrol"}}, "markers": [GOALS[name]]}
    entry = task.agents[0].split(".")[0]
    scenario = task.scenario.replace({f"actors.{entry}.brain": brain})
    return score(fpssim.Task(scenario, agents=task.agents), None)


def trained(task: fpssim.Task, minutes: float) -> Player:
    import torch
    from learner import Learner
    from self_play import WORLDS, lesson

    torch.manual_seed(0)
    torch.set_num_threads(1)
    worlds = WORLDS // len(task.agents)
    games = fpssim.MultiAgentBatch(
        task.scenario, worlds, agents=task.agents, flatten=True, threads=1
    )
    learner = Learner(task.observation_size, task.action_choices)
    seen, start = games.reset(seed=0), time.process_time()
    while (done := (time.process_time() - start) / (60 * minutes)) < 1:
        seen = lesson(games, learner, seen, rate=2e-3 * (1 - done))
    return learner.act


def encoding(task: fpssim.Task) -> str:
    if task.action_kind == "discrete":
        return "one of " + ", ".join(task.action_names)
    return ", ".join(map("{} {}".format, task.action_names, task.action_choices))


def main() -> None:
    tasks = [name for name in fpssim.bundled_scenarios() if name.endswith("_v0")]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=0, help="of training on one core, each")
    parser.add_argument("--task", choices=tasks, action="append", help="by default all")
    options = parser.parse_args()
    print("| task | observation | action | random | constant | bot or script | trained |")
    print("|---" * 7 + "|")
    for name in options.task or tasks:
        scenario = fpssim.Scenario.load(name)
        task = fpssim.Task(scenario, agents=first_team(scenario), flatten=True)
        scores = [score(task, at_random(task)), score(task, best_constant(task))]
        scores.append(expert_score(name, task))
        if options.minutes:
            scores.append(score(task, trained(task, options.minutes)))
        shapes = (f"{key} {'x'.join(map(str, each.shape))}" for key, each in task.sensors.items())
        cells = scenario.name, ", ".join(shapes), encoding(task), *map("{:.2f}".format, scores)
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
