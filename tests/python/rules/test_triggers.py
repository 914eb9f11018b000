"""Triggers run in the manual's order, never cascade, and say when they fail."""

import pytest

import fpssim
from support import actor, box, of_kind

from .stage import RATES, dummy, hero, play, stage, ticks_of


def game(*triggers, actors=None, **keys):
    variables = {"world": {"n": 0, "log": 0}, "team": {"gold": 5}, "actor": {"mark": 1}}
    cast = actors or [hero(), dummy((5, 0, 0), team=1)]
    return stage(*cast, triggers=list(triggers), variables=variables, **keys)


def note(digit):
    """A statement that appends a digit to `log`."""
    return f"log = 10 * log + {digit}"


def on(kind, do, condition=None, **keys):
    return {"on": kind, "do": do, **({"if": condition} if condition else {}), **keys}


def test_events_come_first_then_delays_then_the_script_then_ticks():
    world = game(
        on("tick", note(7), "tick == 2"),
        on("tick", note(5), "tick == 1", delay=1 / 60),
        on("signal", note(3), "name == 'b'"),
        on("signal", note(1), "name == 'a'"),
        on("signal", "log = 10 * log + amount"),
        on("tick", ["signal('a', amount=2)", "signal('b', amount=4)"], "tick == 1"),
        script=[{"at": 1 / 60, "do": note(6)}],
    )
    world.step(ticks=3)
    assert world.variables["log"] == 1234567


def test_a_statement_acts_at_once_and_its_events_come_a_tick_later():
    world = game(
        on("tick", ["damage('dummy', 1)", "n = actor('dummy').health"], once=True),
        on("damage", "log = tick"),
    )
    full = world.actor("dummy").health
    assert ticks_of(world.step(ticks=3), "damage") == [2]
    assert (world.variables["n"], world.variables["log"]) == (full - 1, 2)


def test_a_trigger_that_feeds_itself_runs_once_a_tick():
    world = game(on("start", "signal('again')"), on("signal", ["n += 1", "signal('again')"]))
    world.step(ticks=50)
    assert world.variables["n"] == 50


@pytest.mark.parametrize("rate", RATES)
def test_every_and_delay_count_seconds(rate):
    world = game(on("tick", "n += 1", every=0.5, delay=1.2, name="late"), tick_rate=rate)
    fired = of_kind(play(world, 3), "trigger")
    assert [(e.name, e.tick) for e in fired] == [("late", round(t * rate)) for t in (1.7, 2.2, 2.7)]


def test_a_delay_keeps_its_event_and_does_not_look_at_the_condition_again():
    world = game(on("damage", "actor.mark = amount + other.id", "n == 0", delay=1))
    world.damage("dummy", 0.5, other="hero")
    world.step()
    world.run("n = 1")
    play(world, 1)
    assert world.actor("dummy").variables["mark"] == 1.5


def test_once_waits_for_its_condition_and_a_reset_arms_it_again():
    world = game(on("tick", "n += tick", "tick >= 4", once=True, for_each="actor"))
    for _ in range(2):
        world.step(ticks=9)
        assert world.variables["n"] == 4
        world.reset()
        assert world.variables["n"] == 0


def test_for_each_actor_leaves_out_the_dead_and_those_it_spawns():
    world = game(
        on(
            "death",
            ["actor.mark = other.id", "spawn('ghost', [9, 9, 0])", note("actor.id")],
            for_each="actor",
        ),
        actors=[hero(), dummy((5, 0, 0)), dummy((7, 0, 0), "third")],
    )
    world.damage("dummy", 1000)
    world.step(ticks=2)
    assert world.variables["log"] == 13
    assert [each.variables["mark"] for each in world.actors] == [2, 2, 1, 1]


@pytest.mark.parametrize("delay", [0, 0.1])
def test_for_each_team_includes_teams_of_one(delay):
    world = game(
        on("start", ["team.gold += alive(team)", "n += 1"], for_each="team", delay=delay),
        actors=[hero(), dummy((5, 0, 0), team=7, count=2), dummy((9, 0, 0), "loner", team=None)],
    )
    play(world, 0.2)
    assert [world.team_variables(team)["gold"] for team in (0, 7, "loner")] == [6, 7, 6]
    assert world.variables["n"] == 3


def test_a_respawn_keeps_variables_and_a_newcomer_in_a_used_slot_does_not():
    world = game(actors=[hero(health={"respawn_delay": 0.1})], capacity={"actors": 2})
    first = world.spawn("ghost", (5, 0, 0))
    for statement in ("actor(1).mark = 8", "actor(2).mark = 9", "damage('hero', 1000)"):
        world.run(statement)
    world.remove(first)
    play(world, 0.5)
    world.spawn("ghost", (5, 0, 0))
    assert [each.variables["mark"] for each in world.actors] == [8, 1]


def test_assignments():
    world = game(on("start", ["n = 7", "n += 5", "n -= 2", "n *= 3", "n /= 4"]))
    assert world.variables["n"] == 7.5


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("n = 1 / (n - 1)", "division_by_zero"),
        ("n = 1e300 * 1e300", "out_of_range"),
        ("heal(actor(99), 1)", "absent"),
        ("heal('hero', -1)", "out_of_range"),
        ("add_score(0, 0.5)", "out_of_range"),
        ("add_score(n + 40, 1)", "absent"),
        ("teleport('hero', [0, 10, 1])", "buried"),
        ("order(actor(1), 'hold')", "not_applicable"),
        ("spawn('ghost', [3, 3, 0])", "actors_full"),
        ("set('hero', 'movement.walk_speed', -n)", "out_of_range"),
    ],
)
def test_a_failure_stops_its_trigger_and_no_other(statement, cause):
    world = game(
        on("tick", ["n = 1", statement, "n = 2"], name="risky"),
        on("tick", note(1)),
        boxes=[box((-3, 7, 0), (3, 13, 6))],
        capacity={"actors": 2},
    )
    (error,) = of_kind(world.step(), "trigger_error")
    assert (error.name, error.cause, error.amount) == ("risky", cause, 2)
    assert (world.variables["n"], world.variables["log"]) == (1, 1)


def test_a_condition_that_fails_is_statement_zero_and_a_guard_prevents_it():
    world = game(
        on("death", note(1), "other.team == 0"),
        on("death", note(2), "other and other.team == 0"),
        on("death", note(3), "other is None"),
    )
    world.damage("dummy", 1000)
    (error,) = of_kind(world.step(), "trigger_error")
    assert (error.cause, error.amount, world.variables["log"]) == ("absent", 0, 3)


def test_a_failure_at_the_start_is_reported_on_the_first_tick():
    world = game(on("start", "n = 1 / n"))
    assert [e.cause for e in of_kind(world.step(), "trigger_error")] == ["division_by_zero"]


def test_full_timers_are_reported():
    world = game(on("tick", "n += 1", "tick <= 3", delay=1), capacity={"timers": 2})
    assert ticks_of(play(world, 2), "full") == [3]
    assert world.variables["n"] == 2


def test_full_pending_events_are_reported():
    world = game(on("start", ["signal('a')"] * 3), capacity={"pending_events": 2})
    assert [e.kind for e in world.step()] == ["signal", "signal", "full"]


def test_the_default_capacities_hold_a_busy_trigger():
    world = game(
        on("tick", "signal('a', actor=actor)", for_each="actor", delay=1),
        on("signal", "n += 1"),
        actors=[hero(), dummy((5, 0, 0), count=9)],
    )
    assert not of_kind(play(world, 2), "full")
    assert world.variables["n"] == 10 * 59


def test_a_short_list_of_events_hides_none_from_triggers():
    world = game(
        on("start", "damage(actor, 0.5)", for_each="actor"),
        on("damage", "n += 1"),
        actors=[hero(), dummy((5, 0, 0), count=9)],
        capacity={"events": 2},
    )
    assert world.step()[-1].kind == "full"
    assert world.variables["n"] == 10


def test_random_follows_the_seed_and_differs_between_draws():
    def draws(seed):
        world = game(on("tick", "actor.mark = random()", for_each="actor"), seed=seed)
        return [a.variables["mark"] for _ in range(100) if world.step() for a in world.actors]

    first = draws(1)
    assert first == draws(1) != draws(2)
    assert len(set(first)) == 200
    assert 0 <= min(first) < 0.05
    assert 0.95 < max(first) < 1


def test_a_script_s_statements_run_for_each_of_its_actors_and_leave_the_brain_driving():
    world = game(
        actors=[hero(), actor("robot", "robot", (15, 0, 0), count=2)],
        script=[{"at": 0, "actor": "robot", "do": "actor.mark += actor.id"}],
    )
    play(world, 2)
    assert [each.variables["mark"] for each in world.actors] == [1, 3, 4]
    assert world.actor("robot.0").position[0] < 14


def test_a_brain_s_when_sees_itself_and_its_target():
    when = {"when": "n > 0 and actor.mark == 1 and other == 'hero'", "nearer_than": 6}
    brain = {"states": {"idle": {"do": "stand", "next": [{"if": when, "go": "attack"}]}}}
    places = {"near": 5, "marked": -5, "far": 15}
    guards = [actor(name, "robot", (x, 0, 0), team=1, brain=brain) for name, x in places.items()]
    world = game(on("state", "log = actor.id", "state == 'attack'"), actors=[hero(), *guards])
    assert not of_kind(world.step(ticks=5), "state")
    world.run("n = 1")
    world.run("actor('marked').mark = 2")
    assert [e.actor for e in of_kind(world.step(), "state")] == ["near"]
    assert world.variables["log"] == 2


def test_waiting_delays_and_signals_are_part_of_a_snapshot():
    world = game(
        on("tick", "signal('a', amount=tick)", every=0.1),
        on("signal", "n += amount * random()", delay=0.25),
        on("signal", note(1), once=True),
    )
    world.step(ticks=30)
    twin = fpssim.World(world.scenario, seed=9)
    twin.restore(fpssim.Snapshot.from_bytes(world.snapshot().to_bytes()))
    for each in (world, twin):
        each.step(ticks=30)
    assert twin.hash() == world.hash()
    assert twin.variables["log"] == 1


def test_likely_mistakes_are_noted():
    def notes(name, hearing):
        waits = {"do": "stand", "next": [{"if": {"heard": True}, "go": "wait"}]}
        guard = dummy(
            (5, 0, 0), brain={"hearing": hearing, "start": "wait", "states": {"wait": waits}}
        )
        triggers = [
            {"on": "start", "do": "signal('alarm')"},
            {"on": "signal", "if": f"name in ['{name}', 'from_the_host']", "do": "end()"},
        ]
        return stage(hero(), guard, triggers=triggers).scenario.notes

    assert notes("alarm", 1) == ()
    assert notes("alram", 0) == (
        'no statement sends the signal "alram"; did you mean "alarm"?',
        'the brain of "dummy" waits for "heard", but its "hearing" is 0',
    )
