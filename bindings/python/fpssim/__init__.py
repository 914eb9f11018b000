"""A headless, deterministic first-person-shooter simulation.

Units are metres, seconds, degrees and kilograms. Space is right-handed with Z up.

    world = fpssim.World(fpssim.Scenario.load("arena"), seed=0)
    events = world.step(fpssim.Input(forward=1, fire=True))
"""

from fpssim._core import RULES_REVISION, VERSION
from fpssim.actor import Actor, Animation
from fpssim.batch import Batch
from fpssim.enums import EffectKind, EndReason, EventKind, Status
from fpssim.errors import CapacityError, Error, InputError, ReplayError, ScenarioError
from fpssim.events import Event
from fpssim.inputs import Input
from fpssim.library import bundled_scenarios, parameters, simd_targets
from fpssim.readings import Effect, Hit, Hud, Projectile, Route
from fpssim.replay import Replay, Verification
from fpssim.scenario import Level, Scenario
from fpssim.snapshot import Snapshot
from fpssim.world import World

__version__ = VERSION

__all__ = [
    "RULES_REVISION",
    "Actor",
    "Animation",
    "Batch",
    "CapacityError",
    "Effect",
    "EffectKind",
    "EndReason",
    "Error",
    "Event",
    "EventKind",
    "Hit",
    "Hud",
    "Input",
    "InputError",
    "Level",
    "Projectile",
    "Replay",
    "ReplayError",
    "Route",
    "Scenario",
    "ScenarioError",
    "Snapshot",
    "Status",
    "Verification",
    "World",
    "bundled_scenarios",
    "parameters",
    "simd_targets",
]
