"""A headless, deterministic first-person-shooter simulation.

Units are metres, seconds, degrees and kilograms. Space is right-handed with Z up.

    world = fpssim.World(fpssim.Scenario.load("arena"), seed=0)
    events = world.step(fpssim.Input(forward=1, fire=True))

PYTEST_DONT_REWRITE: without this word, pytest warns if a program has already imported fpssim.
"""

from fpssim._core import RULES_REVISION, VERSION
from fpssim.actor import Actor, Animation
from fpssim.batch import Batch
from fpssim.enums import (
    DrawingShape,
    DrawKind,
    EffectKind,
    EndReason,
    EventKind,
    HitZone,
    LegKind,
    ObjectKind,
    PickupKind,
    SessionStatus,
    Shape,
    Status,
    ZoneKind,
)
from fpssim.envs import parallel_env, sb3_vec_env
from fpssim.envs._registry import register_with_gymnasium as _register_with_gymnasium
from fpssim.envs.multi_agent import MultiAgentBatch
from fpssim.episodes import Episode, rollouts
from fpssim.errors import CapacityError, Error, InputError, ReplayError, ScenarioError
from fpssim.events import Event
from fpssim.inputs import Input
from fpssim.level import Level, SpawnPoint
from fpssim.library import bundled_scenarios, parameters, simd_targets
from fpssim.objects import Drawing, Object
from fpssim.pictures import Camera
from fpssim.policy import Policy
from fpssim.ratings import Tournament, tournament
from fpssim.readings import Effect, Hit, Hud, Overlap, PowerUp, Projectile, Route
from fpssim.replay import Replay, Verification
from fpssim.scenario import Scenario
from fpssim.session import Peer, Session
from fpssim.snapshot import Snapshot
from fpssim.task import CLASS_NAMES, Sensor, Step, Task, Transitions
from fpssim.world import World

__version__ = VERSION
_register_with_gymnasium()

__all__ = [
    "CLASS_NAMES",
    "RULES_REVISION",
    "Actor",
    "Animation",
    "Batch",
    "Camera",
    "CapacityError",
    "DrawKind",
    "Drawing",
    "DrawingShape",
    "Effect",
    "EffectKind",
    "EndReason",
    "Episode",
    "Error",
    "Event",
    "EventKind",
    "Hit",
    "HitZone",
    "Hud",
    "Input",
    "InputError",
    "LegKind",
    "Level",
    "MultiAgentBatch",
    "Object",
    "ObjectKind",
    "Overlap",
    "Peer",
    "PickupKind",
    "Policy",
    "PowerUp",
    "Projectile",
    "Replay",
    "ReplayError",
    "Route",
    "Scenario",
    "ScenarioError",
    "Sensor",
    "Session",
    "SessionStatus",
    "Shape",
    "Snapshot",
    "SpawnPoint",
    "Status",
    "Step",
    "Task",
    "Tournament",
    "Transitions",
    "Verification",
    "World",
    "ZoneKind",
    "bundled_scenarios",
    "parallel_env",
    "parameters",
    "rollouts",
    "sb3_vec_env",
    "simd_targets",
    "tournament",
]
