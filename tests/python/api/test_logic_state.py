"""What hosts read of game logic, and what snapshots and replays keep of it."""

import pickle

import pytest
from pytest import approx

import fpssim
from fpssim import Batch, InputError, Replay, Snapshot, World
from support import actor, of_kind, run_python, scenario_of, world_of

VARIABLES = {"world": {"alarm": 1, "day": 2}, "team": {"banked": 3}, "actor": {"keys": 4}}


def test_variables_are_copies_by_name():
    world = world_of(actor("hero"), actor("loner", position=(3, 0, 0), team=None),
                     variables=VARIABLES)  # fmt: skip
    hero = world.actor("hero")
    world.run("'hero'.keys += day")
    world.set_variable("banked", 9, team="loner")
    assert world.variables == VARIABLES["world"]
    assert (hero.variables, world.actor("hero").variables) == ({"keys": 4}, {"keys": 6})
    assert pickle.loads(pickle.dumps(hero)).variables == {"keys": 4}
    assert [world.team_variables(team)["banked"] for team in (0, "hero", "loner")] == [3, 3, 9]
    with pytest.raises(InputError, match="no team 5"):
        world.team_variables(5)


def test_a_batch_reads_variables_and_expressions_of_all_its_worlds():
    batch = Batch(scenario_of(variables=VARIABLES), 3, threads=2)
    for statement in ("day = 0", "team(0).banked = 7", "'hero'.keys = 8"):
        batch.run(statement, mask=[False, True, False])
    assert {name: list(values) for name, values in batch.variables.items()} == {
        "alarm": [1, 1, 1],
        "day": [2, 0, 2],
    }
    assert list(batch.team_variables(0)["banked"]) == [3, 7, 3]
    assert list(batch.actor_variables("hero")["keys"]) == [4, 8, 4]
    assert list(batch.evaluate("day + 'hero'.keys")) == [6, 8, 6]
    with pytest.raises(InputError, match=r"world 1: .*divides by zero"):
        batch.evaluate("1 / day")
    with pytest.raises(InputError, match="listed actor"):
        batch.actor_variables("nobody")
    assert Batch(scenario_of(), 2).variables == {}


def test_rounds():
    world = world_of(
        actor("a"),
        actor("b", position=(5, 0, 0), team=1),
        rules={"mode": "sandbox", "rounds": 2},
    )
    world.end(1)
    (over,) = of_kind(world.step(ticks=2), "round")
    assert (over.amount, world.round, world.rounds_won) == (1, 2, {0: 0, 1: 1})
    world.end("b")
    world.step()
    assert (world.winner, world.end_reason, world.rounds_won[1]) == (1, "edit", 2)


def test_flags_and_zones_tell_their_team_and_carrier():
    world = world_of(
        actor("a"),
        actor("b", position=(9, 9, 0), team=1),
        rules={"mode": "capture_the_flag", "score_limit": 3},
        flags=[{"team": 0, "position": [-9, 0, 0]}, {"team": 1, "position": [0, 0, 0]}],
    )
    world.step()
    assert [(flag.team, flag.carrier) for flag in world.flags] == [(0, None), (1, "a")]
    zones = [{"kind": "control", "position": [0, 0, 0]}, {"position": [5, 0, 0]}]
    world = world_of(
        actor("loner", team=None), rules={"mode": "control", "score_limit": 9}, zones=zones
    )
    world.step(ticks=2)
    assert [zone.team for zone in world.zones] == ["loner", None]


def test_events_have_a_name_or_a_state_but_never_both():
    trigger = {"name": "boom", "on": "signal", "do": ["reward('hero', 'loot')", "alarm /= 0"]}
    guard = actor("guard", "robot", (-15, 15, 0))
    world = world_of(actor("hero"), guard, variables=VARIABLES, triggers=[trigger])
    world.signal("idle")
    world.set_brain_state("guard", "attack")
    events = pickle.loads(pickle.dumps(world.step()))
    assert {(each.kind, each.name, each.cause, each.previous, each.state) for each in events} >= {
        ("signal", "idle", None, None, None),
        ("state", None, None, "idle", "attack"),
        ("reward", "loot", None, None, None),
        ("trigger_error", "boom", "division_by_zero", None, None),
    }


def test_a_signal_that_the_scenario_never_mentions_keeps_its_name(tmp_path):
    scenario = scenario_of()
    names, batch = scenario.state_names, Batch(scenario, 1)
    batch.record(0, tmp_path / "a.fpsr")
    batch.signal("from afar")
    waiting = batch.world(0)
    saved = waiting.snapshot().to_bytes()
    batch.step()
    batch.close()
    (number,) = batch.events["state"]
    assert (scenario.state_name(number), scenario.state_names) == ("from afar", names)
    assert [event.name for event in waiting.step()] == ["from afar"]
    program = "import fpssim; print(fpssim.Replay.load('a.fpsr').events[0].name)"
    assert run_python("-c", program, cwd=tmp_path).stdout == "from afar\n"
    # A scenario that has never been told the name still reports the signal.
    stranger = world_of()
    stranger.restore(Snapshot.from_bytes(saved))
    assert [event.kind for event in stranger.step()] == ["signal"]
    assert scenario.state_name(2**32 - 1) is None


def test_user_bytes_are_part_of_the_state(tmp_path):
    world = world_of(capacity={"user_bytes": 5})
    blank = world.hash()
    with world.record(tmp_path / "a.fpsr"):
        world.set_user_bytes(b"\0\xffa", offset=1)
        assert world.hash() != blank
        saved = Snapshot.from_bytes(world.snapshot().to_bytes())
        world.step()
    assert Replay.load(tmp_path / "a.fpsr").world_at(1).user_bytes == b"\0\0\xffa\0"
    world.reset()
    assert world.user_bytes == bytes(5)
    world.restore(saved)
    for error, named, arguments in [
        (fpssim.CapacityError, "capacity.user_bytes", (b"abc", 3)),
        (InputError, "data", ("abc",)),
        (InputError, "offset", (b"a", -1)),
    ]:
        with pytest.raises(error, match=named):
            world.set_user_bytes(*arguments)
    assert world.user_bytes == b"\0\0\xffa\0"
    assert world_of().user_bytes == b""


def carried_over(world, scenario):
    later = World(scenario)
    later.restore(Snapshot.from_bytes(world.snapshot().to_bytes()))
    return later


def test_variables_follow_their_names_into_a_changed_scenario():
    world = world_of(variables=VARIABLES)
    for statement in ("alarm = 10", "day = 20", "team(0).banked = 30", "'hero'.keys = 40"):
        world.run(statement)
    changed = {
        "world": {"added": 5, "alarm": 0},
        "team": {"added": 6, "banked": 0},
        "actor": {"added": 7, "keys": 0},
    }
    later = carried_over(world, scenario_of(variables=changed))
    assert later.variables == {"added": 5, "alarm": 10}
    assert later.team_variables(0) == {"added": 6, "banked": 30}
    assert later.actor("hero").variables == {"added": 7, "keys": 40}


def test_spent_and_waiting_triggers_follow_their_names_into_a_changed_scenario():
    variables = {"world": {"spent": 0, "late": 0, "new": 0}}
    spent = {"name": "spent", "on": "tick", "once": True, "do": "spent += 1"}
    late = {"name": "late", "on": "start", "delay": 1, "do": "late = tick"}
    new = {"name": "new", "on": "tick", "once": True, "do": "new += 1"}
    world = world_of(variables=variables, triggers=[spent, late])
    world.step(ticks=10)
    later = carried_over(world, scenario_of(variables=variables, triggers=[new, late, spent]))
    moved = carried_over(world, scenario_of(variables=variables, triggers=[late, new, spent]))
    for each in (world, later, moved):
        each.step(ticks=100)
    assert world.variables["late"] > 0
    assert later.variables == moved.variables == world.variables | {"spent": 1, "new": 1}


def test_a_given_weapon_and_a_moved_pickup_survive_into_a_changed_scenario():
    world = world_of(pickups=[{"name": "kit", "position": [5, 0, 0]}], capacity={"weapons": 2})
    world.give("hero", "shotgun")
    world.teleport("kit", (-5, 3, 0))
    later = carried_over(world, world.scenario.replace({"variables": VARIABLES}))
    assert later.objects["kit"].position == approx([-5, 3, 0])
    shots = [each.step(fpssim.Input(fire=True), ticks=60) for each in (world, later)]
    assert of_kind(shots[0], "shot")
    assert shots[0] == shots[1]
    assert (later.hud("hero").weapon_slot, later.hud("hero").ammo) == (2, world.hud("hero").ammo)


@pytest.mark.parametrize("variable", ["day", "team(0).banked", "'hero'.keys"])
def test_diff_names_the_variable_that_differs(tmp_path, variable):
    replays = []
    for value in (5, 6):
        world = world_of(variables=VARIABLES)
        with world.record(tmp_path / f"{value}.fpsr"):
            world.step(ticks=3)
            world.run(f"{variable} = {value}")
            world.step(ticks=3)
        replays.append(Replay.load(tmp_path / f"{value}.fpsr"))
    found = replays[0].diff(replays[1])
    assert (found.first_bad_tick, found.expected, found.actual) == (4, "5", "6")
    assert variable.split(".")[-1] in found.field
