"""Scores a policy on Ray, and shows that one process gives the same. It needs the extra `ray`.

python examples/ray_rollouts.py                  # starts Ray on this machine
python examples/ray_rollouts.py --address auto   # joins a running cluster
"""

import argparse
import os

import numpy as np
import ray
from scripted_agent import defend_the_center

import fpssim
import fpssim.cluster


def connect(address: str | None) -> None:
    """With no address it starts a Ray that listens on loopback alone, and reports nothing."""
    if address is not None:
        ray.init(address)
        return
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    ray.init("local", num_cpus=2, include_dashboard=False, _node_ip_address="127.0.0.1")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--address", help="of a Ray cluster")
    connect(parser.parse_args().address)
    task = fpssim.Task(fpssim.Scenario.load("defend_the_center_v0"))
    spread = fpssim.cluster.rollouts(task, range(1000), defend_the_center)
    here = fpssim.rollouts(task, range(1000), defend_the_center)
    same = sum(a.hash == b.hash for a, b in zip(spread, here, strict=True))
    print(f"mean return {np.mean([each.returns for each in spread]):.2f}; {same} equal hashes")


if __name__ == "__main__":
    main()
