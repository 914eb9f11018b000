"""Stable-Baselines3's CnnPolicy learns Basic from colour pixels alone.

python examples/pixels.py
"""

import argparse
import time

import torch
from scripted_agent import baselines, score
from stable_baselines3 import PPO

import fpssim

EYES = {"eyes": {"kind": "camera", "width": 84, "height": 36, "fov": 80}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=300_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.set_num_threads(1)

    envs = fpssim.sb3_vec_env("Basic-v0", 32, sensors=EYES, threads=1)
    model = PPO(
        "CnnPolicy",
        envs,
        n_steps=32,
        batch_size=128,
        n_epochs=3,
        gamma=0.97,
        ent_coef=0.01,
        learning_rate=lambda left: 5e-4 * left,
        policy_kwargs={"features_extractor_kwargs": {"features_dim": 128}},
        seed=options.seed,
        device="cpu",
    ).learn(options.steps)
    print(f"{model.num_timesteps:,} steps in {time.process_time():.0f} s of processor time")

    task = fpssim.Task(fpssim.Scenario.load("basic_v0"), sensors=EYES, flatten=True)
    learned = score(task, lambda seen: model.predict(seen[:, 0])[0])
    print("learned {:.2f}, random {:.2f}, scripted {:.2f}".format(learned, *baselines("basic_v0")))


if __name__ == "__main__":
    main()
