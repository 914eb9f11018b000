"""Trains PPO on three tasks, and scores it on seeds that it has never seen. It needs PyTorch.

python examples/ppo.py --plot learning.png
"""

import argparse
import time

import gymnasium
import numpy as np
import torch
from learner import Learner
from scripted_agent import EXPERTS, baselines, score

import fpssim

LANES, STEPS_PER_LESSON = 128, 64
SCORINGS = 10
STEPS = {"basic_v0": 500_000, "defend_the_center_v0": 5_000_000, "health_gathering_v0": 1_000_000}

# Steps taken, and the score then.
Curve = list[tuple[int, float]]


def train(name: str, steps: int, seed: int) -> Curve:
    torch.manual_seed(seed)
    envs = gymnasium.make_vec(
        "fpssim/Scenario-v0", LANES, scenario=name, flatten=True, autoreset_mode="same_step"
    )
    task = fpssim.Task(fpssim.Scenario.load(name), flatten=True)
    learner = Learner(task.observation_size, task.action_choices)
    seen, _ = envs.reset(seed=seed)
    lessons = max(steps // (LANES * STEPS_PER_LESSON * SCORINGS), 1) * SCORINGS
    curve = [(0, score(task, learner.act))]
    for lesson in range(1, lessons + 1):
        for _ in range(STEPS_PER_LESSON):
            actions = learner.act(seen)
            following, rewards, terminated, truncated, info = envs.step(actions)
            after = following.copy()
            for lane in np.flatnonzero(truncated):
                after[lane] = info["final_obs"][lane]
            learner.remember(seen, actions, rewards, after, terminated, truncated)
            seen = following
        learner.learn(rate=2e-3 * (1 - (lesson - 1) / lessons))
        if lesson % (lessons // SCORINGS) == 0:
            curve.append((lesson * LANES * STEPS_PER_LESSON, score(task, learner.act)))
    envs.close()
    return curve


def plot(path: str, results: dict[str, tuple[Curve, float, float]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(3.4 * len(results), 2.8), layout="constrained")
    panels = figure.subplots(1, len(results), squeeze=False)[0]
    for panel, (name, (curve, at_random, scripted)) in zip(panels, results.items(), strict=True):
        steps, scores = np.transpose(curve)
        panel.plot(steps / 1e6, scores, ".-", label="PPO")
        panel.axhline(scripted, color="tab:green", linestyle="--", label="scripted")
        panel.axhline(at_random, color="gray", linestyle=":", label="random")
        panel.set(title=name, xlabel="million steps")
    panels[0].set_ylabel("mean return on test seeds")
    panels[0].legend()
    figure.savefig(path, dpi=90)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--task", choices=EXPERTS, help="by default all three")
    parser.add_argument("--steps", type=int, help="by default as many as the task needs")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--plot", metavar="FILE", help="draw the curves; it needs Matplotlib")
    options = parser.parse_args()
    # Networks this small gain nothing from more threads.
    torch.set_num_threads(1)
    results, shares = {}, []
    for name in [options.task] if options.task else EXPERTS:
        start = time.monotonic()
        curve = train(name, options.steps or STEPS[name], options.seed)
        seconds, trained = time.monotonic() - start, curve[-1][1]
        at_random, scripted = baselines(name)
        results[name] = curve, at_random, scripted
        shares.append((trained - at_random) / (scripted - at_random))
        print(
            f"{name}: random {at_random:.2f}, scripted {scripted:.2f}, trained {trained:.2f} "
            f"({shares[-1]:.0%} of the way) in {seconds:.0f} s"
        )
    if options.plot:
        plot(options.plot, results)
    return 0 if min(shares) >= 0.8 else 1


if __name__ == "__main__":
    raise SystemExit(main())
