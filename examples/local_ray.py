"""Starts a Ray that keeps to this machine. Import it before `ray`."""

import os
import site
import tempfile
from pathlib import Path
from unittest import mock

# Despite its name, this is what binds Ray to loopback on Linux too. Ray reads it on import.
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"

_home = tempfile.TemporaryDirectory()


def start(cpus: int = 2) -> None:
    import ray

    # Without this file, Ray asks the clouds' metadata services where it is, even with reports off.
    Path(_home.name, "ray_bootstrap_config.yaml").write_text("{}", "utf-8")
    with mock.patch.dict(os.environ, HOME=_home.name, PYTHONUSERBASE=site.getuserbase()):
        ray.init("local", num_cpus=cpus, include_dashboard=False)
