"""What a compiled scenario depends on, and what compiling refuses."""

import copy
import json

import pytest

import fpssim
from support import actor, box, definition

EVERYTHING = {
    "name": "everything",
    "tick_rate": 60,
    "level": {
        "boxes": [box((-9, -9, -4), (9, 9, -2))],
        "ramps": [{**box((-8, 5, 0), (-5, 8, 1)), "yaw": 5, "layers": 3}],
        "stairs": [{**box((5, 5, 0), (8, 8, 1)), "steps": 4}],
        "meshes": [{"vertices": [[0, 7, 0], [1, 7, 0], [0, 8, 1]], "triangles": [[0, 1, 2]]}],
        "spawns": [{"position": [0, -5, 0], "yaw": 10, "team": 1}],
        "navmesh": False,
    },
    "archetypes": {"spare": {"base": "ghost", "team": 3, "animation": {"move_fps": 20}}},
    "actors": [
        actor("hero", yaw=5, pitch=5, velocity=[1, 0, 0], body={"mass": 70}, health={"max": 6}),
        actor(
            "guard",
            "patroller",
            (4, 0, 0),
            count=2,
            movement={"mode": "walk", "drag": 3},
            weapons=["claws", {"muzzles": [[1, 0, 1]]}],
            brain={
                "markers": [[1, 1, 0]],
                "states": {"chase": {"next": [{"if": {"health_below": 2}, "go": "patrol"}]}},
            },
        ),
    ],
    "props": [{"position": [0, 3, 2], "size": [1, 1, 1], "mass": 5}],
    "platforms": [{**box((-5, -5, 2), (-3, -3, 4)), "waypoints": [[0, 0, 3]], "speed": 1}],
    "zones": [{"kind": "teleport", "points": [[1, 1, 1], [2, 2, 2]], "target": [0, 0, 0]}],
    "pickups": [{"position": [1, 2, 0], "weapon": {"damage": 3}, "radius": 1}],
    "spawners": [{"actor": {"archetype": "ghost", "position": [1, 1, 1]}, "count": 2}],
    "rules": {"mode": "sandbox", "time_limit": 5},
    "capacity": {"effects": 3},
    "script": [{"at": 1, "actor": "guard", "forward": 0.5, "aim": [1, 2]}],
}


def paths_of_numbers(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths_of_numbers(value[key], (*path, key))
    elif type(value) in (int, float) and "triangles" not in path:
        yield path


def test_every_number_is_part_of_the_hash():
    hashes = {fpssim.Scenario(EVERYTHING).hash: "unchanged"}
    for path in paths_of_numbers(EVERYTHING):
        changed = holder = copy.deepcopy(EVERYTHING)
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] += 1
        assert hashes.setdefault(fpssim.Scenario(changed).hash, path) == path
    assert len(hashes) > 90


def respelled(value):
    """Keys reversed and in capitals, and whole numbers with a decimal point."""
    if isinstance(value, dict):
        return {key.upper(): respelled(value[key]) for key in reversed(value)}
    if isinstance(value, list):
        return [respelled(item) for item in value]
    if value in ("sandbox", "teleport", "walk", "ghost", "claws", "patrol"):
        return value.title()
    return float(value) if type(value) is int else value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_spelling_is_not_part_of_the_hash(encoding, tmp_path):
    text = "// A comment.\n" + json.dumps(respelled(EVERYTHING), indent=1)
    (tmp_path / "other.json").write_text(text, encoding, newline="\r\n")
    assert fpssim.Scenario.load(tmp_path / "other.json").hash == fpssim.Scenario(EVERYTHING).hash


def test_a_default_that_is_spelled_out_changes_nothing():
    scenario = fpssim.Scenario(EVERYTHING)
    spelled_out = scenario.replace({"actors.hero.movement.walk_speed": 4, "rules.gravity": 9.8})
    assert spelled_out.hash == scenario.hash
    assert fpssim.Scenario.from_bytes(scenario.to_bytes()).hash == scenario.hash


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (
            {"actors": [actor("a", movement={"walk_sped": 1})]},
            r'actors\[0\].movement.walk_sped: .*"walk_speed"',
        ),
        ({"actors": [actor("a", "robbot")]}, r'actors\[0\].archetype: .*"robot"'),
        ({"actors": [actor("a"), actor("a")]}, r'actors\[1\]: .*already called "a"'),
        ({"actors": [actor("a", body={"radius": 1})]}, r"body.height \(1.75\) must be at least"),
        ({"actors": [actor("a", health={"max": "5"})]}, 'max: expected a number .*the text "5"'),
        ({"actors": [actor("a", position=(0, 0, 1e5))]}, r"position\[2\]: .*-10000 to 10000"),
        ({"actors": [actor("a", count=20_000)]}, "16384"),
        ({"archetypes": {"a": {"base": "b"}, "b": {"base": "a"}}}, "is its own base"),
        ({"tick_rate": 59.5}, "tick_rate: expected a whole number from 10 to 1000"),
        ({"format": 2}, "upgrade"),
        ({"level": {}}, "level: there is no surface"),
        ({"capacity": {"actors": 0}}, "capacity.actors: 0 is less than the 1"),
        ({"script": [{"actor": "hro"}]}, r'script\[0\].actor: .*"hero"'),
    ],
)
def test_mistakes_are_named_by_their_path(keys, message):
    with pytest.raises(fpssim.ScenarioError, match=message):
        fpssim.Scenario({**definition(), **keys})


def test_a_system_that_nothing_can_use_takes_no_room():
    def size(**overrides):
        hero = actor("hero", **{"weapon": None, "animation": None, **overrides})
        capacity = {"actors": 1, "effects": 0, "overrides": 0, "pending_events": 1}
        return fpssim.Scenario(definition(hero, capacity=capacity)).state_bytes

    assert size() <= 384
    assert size() < size(animation={}) < min(size(brain="bot"), size(weapon="rocket_launcher"))
