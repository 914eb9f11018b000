"""Levels drawn as rows of text."""

import random
import re

import pytest

from fpssim import Input, Scenario, ScenarioError, World
from support import ROOT, actor, of_kind


def grid_world(grid, position="spawn", mode="sandbox"):
    hero = actor("hero", position=position)
    return World(Scenario({"level": {"grid": grid}, "actors": [hero], "rules": {"mode": mode}}))


def height_at(world, x, y):
    hit = world.raycast((x, y, 100), (0, 0, -1), ignore="hero")
    return hit and pytest.approx(hit.point[2], abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_each_cell_has_the_height_of_its_symbol_and_seams_are_tight(seed):
    draw = random.Random(seed)
    rows = ["".join(draw.choices("##.. 1129~", k=12)) for _ in range(8)] + ["S.9........."]
    grid = {"rows": rows, "cell_size": 1.3, "height_step": 0.2, "wall_height": 2}
    world = grid_world(grid | {"origin": [-7, 4, 10]})
    heights = {"#": 13.8, ".": 10, " ": 10, "S": 10, "1": 10.2, "2": 10.4, "9": 11.8, "~": None}
    for y, row in enumerate(reversed(rows)):
        for x, symbol in enumerate(row):
            assert height_at(world, -7 + 1.3 * (x + 0.5), 4 + 1.3 * (y + 0.5)) == heights[symbol]
            if x > 0 and "~" not in row[x - 1 : x + 1]:
                assert height_at(world, -7 + 1.3 * x, 4 + 1.3 * (y + 0.5)) is not None


def test_cells_are_merged_into_solid_boxes():
    rows = ["#" * 30, *["#" + "." * 28 + "#"] * 20, "#" * 30]
    assert grid_world(rows, (9, 9, 0)).scenario.level.triangle_count == 5 * 12
    with pytest.raises(ScenarioError, match="hero"):
        grid_world(rows, (1, 9, 0.5))


def test_marks_take_the_height_of_their_surroundings_and_face_the_longest_view():
    rows = ["#######", "#A....#", "###.###", "#22222#", "#2HSB2#", "#######"]
    world = grid_world(rows)
    spawns = [(each.position.tolist(), each.team) for each in world.scenario.level.spawns]
    assert spawns == [([3, 9, 0], 0), ([7, 3, 1], None), ([9, 3, 1], 1)]
    assert [each.yaw for each in world.scenario.level.spawns] == [0, 90, 180]
    assert [each.position.tolist() for each in world.pickups] == [[5, 3, 1]]


@pytest.mark.parametrize("slope", "/=")
@pytest.mark.parametrize("turns", range(4))
def test_slopes_lead_up_to_the_goal_in_every_direction(slope, turns):
    rows = ["#########", f"#S1{slope * 3}7G#", "#########"]
    for _ in range(turns):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
    world = grid_world({"rows": rows, "height_step": 0.25}, mode="reach")
    yaw = [0, -90, 180, 90][turns]
    world.step(Input(forward=1, aim=(yaw, 0)), ticks=400)
    assert world.end_reason == "goal"
    assert world.actor("hero").position[2] == pytest.approx(1.75, abs=0.02)


def test_a_legend_keeps_letter_case_and_takes_any_character():
    legend = [
        {"symbol": "s", "team": 3, "yaw": 45, "height": 0.2},
        {"symbol": "█", "kind": "wall", "height": 1},
        {"symbol": "l", "zone": {"kind": "hurt", "damage": 2}},
        {"symbol": "w", "pickup": {"weapon": "shotgun"}},
    ]
    world = grid_world({"rows": ["S.wll.█", "s......"], "legend": legend}, (1, 3, 0))
    custom = world.scenario.level.spawns[1]
    assert (custom.team, custom.yaw, custom.position[2]) == (3, 45, pytest.approx(0.2))
    assert height_at(world, 13, 3) == 1
    assert world.objects["zone.0"].size.tolist() == [4, 2, 2]
    events = world.step(Input(forward=1), ticks=100)
    assert len(of_kind(events, "pickup")) == 1
    assert [event.amount for event in of_kind(events, "damage")] == [2]


def test_a_direction_settles_a_slope_and_a_ceiling_lies_on_the_walls():
    legend = [{"symbol": ">", "kind": "ramp", "direction": "+x"}]
    world = grid_world({"rows": ["S.4.", "..>2", "...."], "legend": legend, "ceiling": True})
    assert world.raycast((5.5, 3, 2), (0, 0, -1)).point[2] == pytest.approx(0.75)
    assert world.raycast((5.5, 3, 2), (0, 0, 1)).point[2] == pytest.approx(5)


def test_random_places_are_beside_the_spawn_points_and_not_on_the_walls():
    world = grid_world(["#######", "#######", "##.S.##", "#######", "#######"], "random")
    for seed in range(20):
        world.reset(seed)
        assert world.actor("hero").position[2] < 0.1


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ("###", "a list of strings"),
        ([], "row 1 is missing"),
        (["S..", ".x."], 'level.grid: row 2, column 2: unknown symbol "x"'),
        (["S..", ".."], "row 2, column 3: this row has 2 characters"),
        (["S./."], "row 1, column 3: a slope needs"),
        (["S.4.", "../2", "...."], "row 2, column 3: this slope could rise two ways"),
        (["." * 2000] * 501, "past the limit"),
        ({"rows": ["S"], "legend": [{"symbol": "ab"}]}, r"legend\[0\].symbol.*one character"),
        ({"rows": ["S"], "legend": [{"symbol": "a"}] * 2}, "twice"),
        ({"rows": ["S"], "legend": [{"symbol": "a", "kind": "wall", "team": 1}]}, "team: this"),
        ({"rows": ["S"], "legend": [{"symbol": "a", "zone": {"min": [0, 0, 0]}}]}, "its cell"),
    ],
)
def test_errors_say_where(grid, message):
    with pytest.raises(ScenarioError, match=message):
        grid_world(grid)


def test_the_samples_in_the_manual_play():
    samples = re.findall(
        r"```json\n(.*?)```", (ROOT / "docs/generated-levels.md").read_text(), re.S
    )
    worlds = [World(Scenario.from_bytes(sample.encode())) for sample in samples]
    assert [len(world.objects) for world in worlds] == [2, 2, 3, 2]
