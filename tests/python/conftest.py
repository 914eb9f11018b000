import pytest

import fpssim
from support import duel_definition, fight_definition


@pytest.fixture(scope="session")
def duel():
    return fpssim.Scenario(duel_definition())


@pytest.fixture(scope="session")
def fight():
    return fpssim.Scenario(fight_definition())


@pytest.fixture(scope="session")
def arena():
    return fpssim.Scenario.load("arena")
