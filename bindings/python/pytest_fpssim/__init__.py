"""With --fpssim, pytest collects what `fpssim test` would. Otherwise this imports nothing more."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("fpssim")
    group.addoption("--fpssim", action="store_true", help="collect fpssim's scenarios and replays")
    group.addoption("--fpssim-update", action="store_true", help="and record golden replays again")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("fpssim") or config.getoption("fpssim_update"):
        from pytest_fpssim import collecting

        config.pluginmanager.register(collecting)
