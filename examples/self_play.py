"""One policy plays both sides of Duel, and is then tried against the bot. It needs PyTorch.

python examples/self_play.py
"""

import argparse

import numpy as np
import torch
from learner import Learner

import fpssim

WORLDS, STEPS_PER_LESSON = 64, 64


def against_the_bot(learner: Learner, scenario: fpssim.Scenario) -> str:
    task = fpssim.Task(scenario, agents=["red"], flatten=True)
    episodes = fpssim.rollouts(task, range(10**9, 10**9 + 64), learner.act)
    wins = np.mean([episode.status == "won" for episode in episodes])
    return f"wins {wins:.0%}, mean return {np.mean([each.returns for each in episodes]):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--lessons", type=int, default=150)
    lessons = parser.parse_args().lessons
    torch.manual_seed(0)
    torch.set_num_threads(1)
    # Were rewards to sum to zero, two equals would have no reason to meet.
    rewards = {"kill": 1, "damage_dealt": 0.2, "death": -0.2}
    duels = fpssim.MultiAgentBatch("duel_v0", WORLDS, flatten=True, rewards=rewards)
    learner = Learner(duels.task.observation_size, duels.task.action_choices)
    scenario = fpssim.Scenario.load("duel_v0")
    print("untrained, against the bot:", against_the_bot(learner, scenario))
    seen = duels.reset(seed=0)
    for lesson in range(lessons):
        for _ in range(STEPS_PER_LESSON):
            actions = learner.act(seen)
            step = duels.step(actions)
            ended = step.restarted[:, None, None]
            after = np.where(ended, np.asarray(step.final_observations), step.observations)
            parts = seen, actions, step.rewards, after, step.terminated, step.truncated
            # To the learner, each agent of each world is a lane.
            learner.remember(*(part.reshape(-1, *part.shape[2:]) for part in parts))
            seen = step.observations
        learner.learn(rate=2e-3 * (1 - lesson / lessons))
    print("trained, against the bot:", against_the_bot(learner, scenario))


if __name__ == "__main__":
    main()
