"""The language of triggers, against Python's own evaluation, and its error messages."""

import math
import random

import pytest

from fpssim import InputError, ScenarioError, World
from support import actor, box, scenario_of

VARIABLES = {"a": 3.0, "b": -0.75, "zero": 0.0}
THINGS = {
    "variables": {"world": {"alarm": 0}, "team": {"banked": 0}, "actor": {"keys": 0}},
    "props": [{"name": "crate", "position": [3, 3, 0]}],
    "zones": [{"name": "vault", **box((5, 5, 0), (7, 7, 2))}],
    "platforms": [{"name": "gate", **box((8, 0, 0), (9, 1, 2)), "waypoints": [[0, 0, 2]]}],
}


def random_expression(draw, depth):
    """Brackets are left out at random, so that precedence decides."""

    def inner():
        text = random_expression(draw, depth - 1)
        # Python takes these two only in brackets, or at the top.
        needs_brackets = "not " in text or " if " in text
        return f"({text})" if needs_brackets or draw.random() < 0.3 else text

    if depth == 0 or draw.random() < 0.1:
        number = draw.choice([float(draw.randint(0, 9)), round(draw.uniform(0, 20), 2), 1e-3, 2e5])
        return draw.choice([*VARIABLES, repr(number), repr(number), "True"])
    arithmetic = ["+", "-", "*", "/", "%", "//"]
    tests = ["<", "<=", ">", ">=", "==", "!=", "and", "or"]
    forms = [
        lambda: f"{inner()} {draw.choice(arithmetic)} {inner()}",
        lambda: f"{inner()}{draw.choice(arithmetic)}{inner()}",
        lambda: f"{inner()} {draw.choice(tests)} {inner()}",
        lambda: f"-{inner()}",
        lambda: f"not {inner()}",
        lambda: f"abs({inner()})",
        lambda: f"{draw.choice(['min', 'max'])}({inner()}, {inner()}, {inner()})",
        lambda: f"{inner()} if {inner()} else {inner()}",
        lambda: f"(({inner()}) in [{draw.randint(0, 3)}, a, zero])",
    ]
    return draw.choice(forms)()


def test_random_expressions_have_the_values_that_python_gives():
    world = World(scenario_of(variables={"world": VARIABLES}))
    draw = random.Random(0)
    values, refusals = set(), 0
    for _ in range(3000):
        text = random_expression(draw, draw.randint(1, 4))
        try:
            expected = eval(text, dict(VARIABLES))
        except ZeroDivisionError:
            refusals += 1
            with pytest.raises(InputError, match="divides by zero"):
                world.evaluate(text)
            continue
        assert world.evaluate(text) == expected, text
        values.add(expected)
    assert len(values) > 200
    assert refusals > 50


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("distance([1, 2, 3], [4, 6, 3])", 5),
        ("distance('hero', 'crate')", math.hypot(3, 3)),
        ("([1, 2, 3] * 2 - [0, 1, 0] / 2).y", 3.5),
        ("(-[3, 0, 4]).length", 5),
        ("'crate'.position.x + object('vault').position.y", 9),
        ("'hero' == actor(1) and actor('hero') != None", 1),
        ("actor('hero').archetype in ['robot', 'player']", 1),
        ("actor('hero').target is None", 1),
        ("team('hero') == team(0)", 1),
        ("ALARM + Max(1, 2)", 2),
    ],
)
def test_points_and_names(text, expected):
    assert World(scenario_of(**THINGS)).evaluate(text) == pytest.approx(expected, abs=1e-3)


def test_an_overflow_is_refused_and_stores_nothing():
    world = World(scenario_of(**THINGS))
    with pytest.raises(InputError, match="out of range"):
        world.run("alarm = 1e308 * 10")
    assert world.variables == {"alarm": 0}


@pytest.mark.parametrize(
    ("key", "text", "message"),
    [
        ("if", "alrm > 0", 'column 1: unknown name "alrm"; did you mean "alarm"?'),
        ("if", "1 < actor.kyes", 'column 11: unknown field "kyes"; did you mean "keys"?'),
        ("if", "inside(actor, 'valt')", 'column 15: unknown zone "valt"; did you mean "vault"?'),
        ("if", "inside(actor, 'gate')", 'column 15: "gate" is not a zone'),
        ("if", "actor == 'herro'", 'column 10: unknown actor "herro"; did you mean "hero"?'),
        ("if", "object == 'gat'", 'column 11: unknown object "gat"; did you mean "gate"?'),
        ("if", "insid(actor)", 'column 1: unknown function "insid"; did you mean "inside"?'),
        ("if", "keys > 0", "write actor.keys"),
        ("if", "object == gate", "column 11: a name goes in quotes"),
        ("if", "alarm = 1", 'column 7: to compare, write "=="'),
        ("if", "alarm && 1", "column 7: in place of"),
        ("if", "'é' + ?", 'column 7: unexpected "?"'),
        ("if", "(alarm", 'column 7: expected ")", found the end'),
        ("if", "actor + 1", 'column 7: "+" does not work on an actor and a number'),
        ("if", "position", "column 1: expected a number or a condition, found a point"),
        ("if", "object == 'gate", "column 11: this quote is never closed"),
        ("if", "name == 'x'", 'column 1: there is no "name" here'),
        ("if", "open('gate')", '"open" is an edit, and gives no value'),
        ("if", "1e999", "is not a finite number"),
        ("if", "(" * 40 + "1" + ")" * 40, "nested more than 32 deep"),
        ("if", "1" + "+1" * 600, "limit of 1000 terms"),
        ("if", "(0<" * 20 + "1" + "<2)" * 20, "limit of 1000 terms"),
        ("if", " " * 2000 + "1", "limit of 2000 bytes"),
        ("do", "alarm == 1", 'to assign, write "="'),
        ("do", "opn('gate')", 'column 1: unknown edit "opn"; did you mean "open"?'),
        ("do", "heal(actor)", "too few arguments; it is heal(actor, number)"),
        ("do", "heal(actor, 'hero')", "column 13: expected a number, found a name"),
        ("do", "remove('crat')", 'unknown object "crat"; did you mean "crate"?'),
        ("do", "team(0).score += 1", "use add_score"),
        ("do", "give(actor, 'rifel')", 'did you mean "rifle"?'),
        ("do", "spawn('robot', position, yew=1)", 'unknown argument "yew"'),
        ("do", "order(actor, 'goto', position)", 'did you mean "go_to"?'),
        ("do", "order(actor, 'follow')", '"follow" needs a target'),
        ("if", "other == 'vault'", '"vault" is an object, not an actor'),
        ("do", "order(actor, 'follow', position)", "expected an actor, found a point"),
        ("do", "set(actor, 'movement.walkspeed', 1)", 'did you mean "movement.walk_speed"?'),
        ("do", "set(actor, 'movement.walk_speed', -1)", "column 35: -1 is not a value"),
        ("do", "set(actor, 'health', None)", "expected a number, found None"),
        ("do", "reward(actor, 'kill')", "is a built-in term"),
    ],
)
def test_an_error_gives_the_path_the_column_and_the_nearest_name(key, text, message):
    trigger = {"on": "use", "do": "alarm = 1", key: text}
    with pytest.raises(ScenarioError) as caught:
        scenario_of(actor("hero"), triggers=[{"on": "tick", "do": "alarm = 0"}, trigger], **THINGS)
    assert f"triggers[1].{key}: " in str(caught.value)
    assert message in str(caught.value)


def test_spelling_is_outside_the_scenarios_hash_and_meaning_is_in_it():
    def hash_with(statement):
        return scenario_of(triggers=[{"on": "tick", "do": statement}], **THINGS).hash

    assert hash_with("alarm += 1") == hash_with("Alarm=(alarm + 1.0)")
    different = ["alarm += 1", "alarm += 2", "alarm -= 1", "signal('a')", "signal('b')"]
    assert len(set(map(hash_with, different))) == len(different)
