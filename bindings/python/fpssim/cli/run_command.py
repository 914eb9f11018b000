"""Play a scenario, or a bot match in a level file, to its end and print the outcome."""

import argparse
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from fpssim import Actor, EventKind, Status, World
from fpssim._text import counted
from fpssim.cli.common import (
    add_scenario_argument,
    level_options,
    load_scenario,
    refuse_to_overwrite,
    whole_number,
)
from fpssim.cli.output import (
    ExitStatus,
    format_hash,
    format_point,
    print_error,
    print_json,
    print_line,
    print_table,
)

_DEFAULT_SECONDS = 600
# Events are dropped after each stretch, so that memory stays flat however long the game is.
_TICKS_PER_CHUNK = 1000


@dataclass
class _Tally:
    """Kills and deaths are by actor id. Killing oneself is a death and no kill."""

    kills: Counter[int | None] = field(default_factory=Counter)
    deaths: Counter[int | None] = field(default_factory=Counter)
    # How often each of the scenario's capacities was full.
    full: Counter[str | None] = field(default_factory=Counter)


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
    scenario = load_scenario(arguments.scenario, level_options(arguments))
    world = World(scenario, arguments.seed)
    ticks = _DEFAULT_SECONDS * scenario.tick_rate if arguments.ticks is None else arguments.ticks
    if arguments.record is None:
        tally = _play(world, ticks)
    else:
        refuse_to_overwrite(arguments.scenario, arguments.record)
        with world.record(arguments.record):
            tally = _play(world, ticks)
    for capacity, times in tally.full.items():
        loss = "kills and deaths may be too low" if capacity == "events" else "some were not made"
        print_error(
            f"capacity.{capacity} was full {counted(times, 'time')}, so {loss}", label="note"
        )
    if arguments.json:
        print_json(_outcome(world, tally, arguments.seed))
    else:
        _print_outcome(world, tally, scenario.name or arguments.scenario)
    return ExitStatus.OK


def _play(world: World, ticks: int) -> _Tally:
    tally = _Tally()
    while world.tick < ticks and world.status is Status.PLAYING:
        for event in world.step(ticks=min(ticks - world.tick, _TICKS_PER_CHUNK)):
            if event.kind is EventKind.DEATH and event.actor_id is not None:
                tally.deaths[event.actor_id] += 1
                tally.kills[event.other_id] += event.other_id != event.actor_id
            elif event.kind is EventKind.FULL:
                tally.full[event.capacity] += 1
    return tally


def _outcome(world: World, tally: _Tally, seed: int) -> dict[str, Any]:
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
        "actors": [_actor_outcome(actor, tally) for actor in world.all_actors],
    }


def _actor_outcome(actor: Actor, tally: _Tally) -> dict[str, Any]:
    fields = ("name", "id", "team", "alive", "health", "score", "yaw", "pitch", "brain_state")
    return {name: getattr(actor, name) for name in fields} | {
        "position": actor.position.tolist(),
        "kills": tally.kills[actor.id],
        "deaths": tally.deaths[actor.id],
    }


def _print_outcome(world: World, tally: _Tally, title: str) -> None:
    result = f"{world.status} ({world.end_reason})" if world.end_reason else "still playing"
    print_line(f"{title}: {result} after {world.tick} ticks ({world.time:.2f} s)")
    if (winner := world.winner) is not None:
        print_line(f"winner: {winner}" if isinstance(winner, str) else f"winner: team {winner}")
    heading = ("actor", "team", "health", "score", "kills", "deaths", "position")
    print_table([heading, *(_actor_row(actor, tally) for actor in world.all_actors)])
    print_line(f"hash {format_hash(world.hash())}, scenario {format_hash(world.scenario.hash)}")


def _actor_row(actor: Actor, tally: _Tally) -> tuple[str, ...]:
    return (
        actor.name,
        "-" if actor.team is None else str(actor.team),
        f"{actor.health:g}" if actor.alive else "dead",
        str(actor.score),
        str(tally.kills[actor.id]),
        str(tally.deaths[actor.id]),
        format_point(actor.position),
    )
