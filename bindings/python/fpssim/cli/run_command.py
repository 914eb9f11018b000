"""Play a scenario to its end and print the outcome."""

import argparse
from typing import Any

from fpssim import Actor, Status, World
from fpssim.cli.common import (
    add_scenario_argument,
    load_scenario,
    refuse_to_overwrite,
    whole_number,
)
from fpssim.cli.output import ExitStatus, format_hash, say, say_json, say_table

_DEFAULT_SECONDS = 600
# Events are dropped after each stretch, so that memory stays flat however long the game is.
_TICKS_PER_STRETCH = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_scenario_argument(parser)
    parser.add_argument("--seed", type=whole_number, default=0, metavar="N", help="default: 0")
    parser.add_argument(
        "--ticks",
        type=whole_number,
        metavar="N",
        help="stop after this many ticks (default: ten simulated minutes)",
    )
    parser.add_argument("--record", metavar="FILE", help="write a replay (.fpsr)")
    parser.add_argument("--json", action="store_true", help="print the outcome as JSON")


def execute(arguments: argparse.Namespace) -> ExitStatus:
    scenario = load_scenario(arguments.scenario)
    world = World(scenario, arguments.seed)
    ticks = _DEFAULT_SECONDS * scenario.tick_rate if arguments.ticks is None else arguments.ticks
    if arguments.record is None:
        _play(world, ticks)
    else:
        refuse_to_overwrite(arguments.scenario, arguments.record)
        with world.record(arguments.record):
            _play(world, ticks)
    if arguments.json:
        say_json(_outcome(world, arguments.seed))
    else:
        _print_outcome(world, scenario.name or arguments.scenario)
    return ExitStatus.OK


def _play(world: World, ticks: int) -> None:
    while world.tick < ticks and world.status is Status.PLAYING:
        world.step(ticks=min(ticks - world.tick, _TICKS_PER_STRETCH))


def _outcome(world: World, seed: int) -> dict[str, Any]:
    return {
        "scenario": world.scenario.name,
        "scenario_hash": format_hash(world.scenario.hash),
        "seed": seed,
        "status": world.status,
        "end_reason": world.end_reason,
        "winner": world.winner,
        "ticks": world.tick,
        "time": world.time,
        "hash": format_hash(world.hash()),
        "actors": [_actor_outcome(actor) for actor in world.all_actors],
    }


def _actor_outcome(actor: Actor) -> dict[str, Any]:
    fields = ("name", "id", "team", "alive", "health", "score", "yaw", "pitch", "brain_state")
    return {name: getattr(actor, name) for name in fields} | {"position": actor.position.tolist()}


def _print_outcome(world: World, title: str) -> None:
    result = f"{world.status} ({world.end_reason})" if world.end_reason else "still playing"
    say(f"{title}: {result} after {world.tick} ticks ({world.time:.2f} s)")
    heading = ("actor", "team", "health", "score", "position")
    say_table([heading, *map(_actor_row, world.all_actors)])
    say(f"hash {format_hash(world.hash())}, scenario {format_hash(world.scenario.hash)}")


def _actor_row(actor: Actor) -> tuple[str, ...]:
    return (
        actor.name,
        "-" if actor.team is None else str(actor.team),
        f"{actor.health:g}" if actor.alive else "dead",
        str(actor.score),
        " ".join(f"{coordinate:.2f}" for coordinate in actor.position),
    )
