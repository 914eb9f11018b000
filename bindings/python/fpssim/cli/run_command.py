"""Play a scenario, or a bot match in a level file, to its end and print the outcome."""

import argparse
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from fpssim import Actor, Status, World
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
    progress_bar,
)
from fpssim.cli.tally import Tally

_DEFAULT_SECONDS = 600
# After each chunk, events are dropped so that memory stays flat, and the progress bar moves.
_TICKS_PER_CHUNK = 100
_MAX_EVENT_ROWS = 40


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
    for words, series in tally.errors.values():
        when = f"{counted(series.count, 'time')}, first on tick {series.first_tick}"
        print_error(f"{words} {when}", label="warning")
    if arguments.json:
        print_json(_outcome(world, tally, arguments.seed))
    else:
        _print_outcome(world, tally, scenario.name or arguments.scenario)
    return ExitStatus.OK


def _play(world: World, ticks: int) -> Tally:
    tally = Tally(world.scenario)
    with progress_bar() as progress:
        while world.tick < ticks and world.status is Status.PLAYING:
            for event in world.step(ticks=min(ticks - world.tick, _TICKS_PER_CHUNK)):
                tally.add(event)
            progress("playing", world.tick / ticks)
    return tally


def _outcome(world: World, tally: Tally, seed: int) -> dict[str, Any]:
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
        "round": world.round,
        "variables": world.variables,
        "teams": [
            {
                "team": team,
                "score": score,
                "rounds": world.rounds_won[team],
                "variables": world.team_variables(team),
            }
            for team, score in world.scores.items()
        ],
        "actors": [_actor_outcome(actor, tally) for actor in world.all_actors],
        "events": [
            {"kind": kind, "name": name, **asdict(series)}
            for (kind, name), series in tally.logic.items()
        ],
        "trigger_errors": [
            {"name": name, "cause": cause, **asdict(series)}
            for (name, cause), (_, series) in tally.errors.items()
        ],
    }


def _actor_outcome(actor: Actor, tally: Tally) -> dict[str, Any]:
    fields = ("name", "id", "team", "alive", "health", "score", "yaw", "pitch", "brain_state")
    return {name: getattr(actor, name) for name in fields} | {
        "position": actor.position.tolist(),
        "kills": tally.kills[actor.id],
        "deaths": tally.deaths[actor.id],
        "variables": actor.variables,
    }


def _print_outcome(world: World, tally: Tally, title: str) -> None:
    result = f"{world.status} ({world.end_reason})" if world.end_reason else "still playing"
    print_line(f"{title}: {result} after {world.tick} ticks ({world.time:.2f} s)")
    if (winner := world.winner) is not None:
        print_line(f"winner: {winner}" if isinstance(winner, str) else f"winner: team {winner}")
    _print_events(tally, world.scenario.tick_rate)
    if world.variables:
        print_line(f"variables: {_format_variables(world.variables)}")
    _print_teams(world)
    actors = world.all_actors
    heading = ("actor", "team", "health", "score", "kills", "deaths", "position")
    last = "variables" if any(actor.variables for actor in actors) else ""
    print_table([(*heading, last), *(_actor_row(actor, tally) for actor in actors)])
    print_line(f"hash {format_hash(world.hash())}, scenario {format_hash(world.scenario.hash)}")


def _format_variables(variables: Mapping[str, float]) -> str:
    return ", ".join(f"{name} = {value:.15g}" for name, value in variables.items())


def _print_events(tally: Tally, tick_rate: int) -> None:
    """One row for all that are alike, since a trigger may fire on every tick."""
    rows = [
        (
            f"{kind} {name or ''}",
            str(series.count),
            *(f"{tick / tick_rate:.2f} s" for tick in (series.first_tick, series.last_tick)),
        )
        for (kind, name), series in tally.logic.items()
    ]
    if rows:
        print_table([("event", "times", "first", "last"), *rows[:_MAX_EVENT_ROWS]])
    if len(rows) > _MAX_EVENT_ROWS:
        print_line(f"and {len(rows) - _MAX_EVENT_ROWS} more, which --json lists")


def _print_teams(world: World) -> None:
    """A team of one is left out if its actor's row says all that there is to say."""
    won = world.rounds_won
    has_rounds = world.round > 1 or any(won.values())
    if has_rounds:
        print_line(f"round {world.round}")
    for team, score in world.scores.items():
        variables = _format_variables(world.team_variables(team))
        parts = [f"score {score}", f"{counted(won[team], 'round')} won" * has_rounds, variables]
        if has_rounds or variables or (score and isinstance(team, int)):
            print_line(f"team {team}: {', '.join(filter(None, parts))}")


def _actor_row(actor: Actor, tally: Tally) -> tuple[str, ...]:
    return (
        actor.name,
        "-" if actor.team is None else str(actor.team),
        f"{actor.health:g}" if actor.alive else "dead",
        str(actor.score),
        str(tally.kills[actor.id]),
        str(tally.deaths[actor.id]),
        format_point(actor.position),
        _format_variables(actor.variables),
    )
