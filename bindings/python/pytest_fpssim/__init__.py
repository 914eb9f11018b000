"""With --fpssim, pytest collects what `fpssim test` would. Otherwise this imports nothing more.

Every pytest run on the machine loads this module, so it must work with any version of pytest.
"""

from __future__ import annotations

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("fpssim")
    group.addoption("--fpssim", action="store_true", help="collect fpssim's scenarios and replays")
    group.addoption("--fpssim-update", action="store_true", help="and record golden replays again")


def pytest_configure(config: pytest.Config) -> None:
    update = config.getoption("fpssim_update")
    if not (update or config.getoption("fpssim")):
        return
    if int(pytest.__version__.split(".")[0]) < 7:
        raise pytest.UsageError(
            f"--fpssim needs pytest 7 or later, not {pytest.__version__}; `fpssim test` needs none"
        )
    from pytest_fpssim.collecting import Collecting

    config.pluginmanager.register(Collecting(config, update))
