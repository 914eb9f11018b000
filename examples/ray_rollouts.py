"""Scores a policy on Ray, and shows that one process gives the same. It needs the extra `ray`.

python examples/ray_rollouts.py

For a real cluster, call `ray.init("auto")` in place of `local_ray.start()`.
"""

import local_ray
import numpy as np
from scripted_agent import defend_the_center

import fpssim
import fpssim.cluster

local_ray.start()
task = fpssim.Task(fpssim.Scenario.load("defend_the_center_v0"))
spread = fpssim.cluster.rollouts(task, range(1000), defend_the_center)
here = fpssim.rollouts(task, range(1000), defend_the_center)
same = sum(a.hash == b.hash for a, b in zip(spread, here, strict=True))
print(f"mean return {np.mean([each.returns for each in spread]):.2f}; {same} equal hashes")
