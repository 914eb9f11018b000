"""Trains capture the flag by imitation, and then against a pool of bots and its own earlier selves.

python examples/self_play.py --minutes 25 --output runner.fpsp

It needs PyTorch and the extra `onnx`.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from learner import Array, Learner

import fpssim

WORLDS, STEPS_PER_LESSON = 128, 64
# After each stage the learner joins the pool and is scored. The first stage is imitation.
STAGES = 20
BOTS = [0.4, 0.5, 0.5, 0.6]
POOL_SIZE = 2
# For each step. Without it the learner stays at home, where it is safest.
PACE_REWARD = 0.015
# Training has the seed 0, so the maps of this one are new to the learner.
TEST_SEED = 1

Opponent = float | fpssim.Policy


def freeze(learner: Learner, task: fpssim.Task, sample: bool) -> fpssim.Policy:
    """The learner as it is now, in a form that plays inside the library."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "actor.onnx")
        torch.onnx.export(learner.actor, torch.zeros(1, task.observation_size), file, dynamo=False)
        return fpssim.Policy.from_onnx(file, task, sample=sample)


def draw_opponents(games: fpssim.MultiAgentBatch, pool: list[Opponent]) -> None:
    """Each world gets one of the pool, from its next episode on."""
    rivals = [name for name in games.task.scenario.player_names if name not in games.agents]
    drawn = torch.randint(len(pool), (WORLDS,)).numpy()
    for index, opponent in enumerate(pool):
        games.set_seats(dict.fromkeys(rivals, opponent), mask=drawn == index)


def pace_to_flag(seen: dict[str, Array]) -> Array:
    """Its velocity along the route to the enemy's flag, or with that in hand, to its own."""
    own, theirs = seen["own_flag"][..., 0, :], seen["enemy_flag"][..., 0, :]
    velocity, in_hand = seen["self"][..., 2:4], theirs[..., 4:5] > 0
    pace: Array = (velocity * np.where(in_hand, own[..., -2:], theirs[..., -2:])).sum(axis=-1)
    return pace


def as_lanes(array: Array) -> Array:
    """To the learner, each agent of each world is a lane."""
    return array.reshape(-1, *array.shape[2:])


def imitation_lesson(games: fpssim.MultiAgentBatch, learner: Learner, seen: Array) -> Array:
    """The learner plays, so that the bot also shows it the way out of its own mistakes."""
    situations, answers = [], []
    for _ in range(STEPS_PER_LESSON):
        situations.append(as_lanes(seen))
        answers.append(as_lanes(games.suggest()))
        seen = games.step(learner.act(seen)).observations
    learner.imitate(np.concatenate(situations), np.concatenate(answers), rate=2e-3)
    return seen


def lesson(games: fpssim.MultiAgentBatch, learner: Learner, seen: Array, rate: float) -> Array:
    for _ in range(STEPS_PER_LESSON):
        actions = learner.act(seen)
        step = games.step(actions)
        ended = step.restarted[:, None, None]
        after = np.where(ended, np.asarray(step.final_observations), step.observations)
        parts = seen, actions, step.rewards, after, step.terminated, step.truncated
        learner.remember(*map(as_lanes, parts))
        seen = step.observations
    learner.learn(rate, epochs=2)
    return seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=25)
    parser.add_argument("--games", type=int, default=20, help="for each stage's score")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--output", default="policy.fpsp")
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)

    scenario, team = fpssim.Scenario.load("capture_the_flag_v0"), ["red.0", "red.1"]
    split = fpssim.Task(scenario).split
    games = fpssim.MultiAgentBatch(
        scenario,
        WORLDS,
        agents=team,
        flatten=True,
        teacher=True,
        team_spirit=0.3,
        reward_function=lambda seen, _: PACE_REWARD * pace_to_flag(split(seen)),
        threads=options.threads,
    )
    learner = Learner(games.task.observation_size, games.task.action_choices, width=128)
    seen, selves, lessons = games.reset(seed=0), [], 0
    start, seconds = time.monotonic(), 60 * options.minutes
    for stage in range(STAGES):
        while (done := (time.monotonic() - start) / seconds) < (stage + 1) / STAGES:
            lessons += 1
            if stage == 0:
                seen = imitation_lesson(games, learner, seen)
            else:
                seen = lesson(games, learner, seen, rate=1e-3 * (1 - done))
        selves.append(policy := freeze(learner, games.task, sample=True))
        # Taking its best choice, it plays better than it does while it explores.
        freeze(learner, games.task, sample=False).save(options.output)
        draw_opponents(games, [*BOTS, *selves[-POOL_SIZE:]])
        entrants: dict[str, Opponent] = {"learner": policy, "bot": 0.5}
        result = fpssim.tournament(
            scenario, entrants, games=options.games, seed=TEST_SEED, threads=options.threads
        )
        print(
            f"{(time.monotonic() - start) / 60:.1f} min, "
            f"{lessons * STEPS_PER_LESSON * WORLDS * len(team):,} steps: "
            f"wins {result.wins['learner']['bot'] / options.games:.0%} against the bot, "
            f"rated {result.ratings['learner']:.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
