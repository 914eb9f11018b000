"""The viewer, in headless Chromium."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from fpssim import Replay, Scenario, World
from support import actor, definition, fight_definition, level_file, of_kind

NASTY = "</script><b>"
expect.set_options(timeout=120_000)


def recorded(scenario, ticks, path, **options):
    world = World(scenario)
    with world.record(path, **options):
        world.step(ticks=ticks)
    return Replay.load(path)


def scrub(page, tick):
    expect(page.locator("#clock")).to_contain_text("tick")
    page.locator("#scrub").fill(str(tick))
    expect(page.locator("#clock")).to_contain_text(f"tick {tick} of")


def shown_position(page):
    return [float(word) for word in page.inner_text("#value-position").split()]


@pytest.fixture(scope="module", params=[True, False], ids=["tracked", "untracked"])
def fight(tmp_path_factory, request):
    named = fight_definition() | {"name": f"{NASTY} $script"}
    named["actors"][0]["name"] = NASTY
    path = tmp_path_factory.mktemp("viewer") / "fight.fpsr"
    return recorded(Scenario(named), 400, path, track=request.param)


def test_scrubbing_shows_the_right_positions_and_names_stay_text(show, fight):
    page = show(fight.to_html())
    for name, tick in [(NASTY, 300), ("hunter.1", 17), ("hunter.2", 400), (NASTY, 0)]:
        page.locator("#actors button").filter(has_text=name).click()
        scrub(page, tick)
        assert page.inner_text("#chosen") == name
        position = fight.world_at(tick).actor(name).position
        assert shown_position(page) == pytest.approx(position, abs=0.02)
    assert page.title() == page.inner_text("h1") == f"{NASTY} $script"
    assert page.locator("#actors b, #chosen b, #events b, h1 b").count() == 0


def test_the_controls(show, tmp_path):
    replay = recorded(Scenario(fight_definition()), 400, tmp_path / "a.fpsr")
    page = show(replay.to_html())
    clock = page.locator("#clock")
    scrub(page, 10)
    page.click("#on")
    expect(clock).to_contain_text("tick 11 of")
    page.keyboard.press("ArrowLeft")
    expect(clock).to_contain_text("tick 10 of")
    page.locator("#events button").filter(has_text="loses").first.click()
    expect(clock).to_contain_text(f"tick {of_kind(replay.events, 'damage')[0].tick} of")
    page.select_option("#speed", "16")
    page.click("#play")
    expect(clock).to_contain_text("tick 400 of 400")


def test_each_camera_draws_something_else(show, pictures, tmp_path):
    page = show(recorded(Scenario.load("six_a_side"), 600, tmp_path / "a.fpsr").to_html())
    seen = set()
    for tick, choice in enumerate(["Orbit", "Top-down", "First-person", "Navmesh"], 420):
        page.get_by_text(choice, exact=True).click()
        scrub(page, tick)
        picture = Image.open(io.BytesIO(page.screenshot(path=pictures / f"viewer-{choice}.png")))
        middle = picture.crop((100, 100, 900, 600))
        assert len(middle.getcolors(10**6)) > 100
        seen.add(middle.tobytes())
    assert len(seen) == 4


def test_a_notebook_shows_it_inline(show, fight):
    page = show(f'<link rel="icon" href="data:,"><meta charset="utf-8">{fight._repr_html_()}')
    expect(page.frame_locator("iframe").locator("#chosen")).to_have_text(NASTY)


def test_ten_minutes_of_twelve_actors_on_a_real_level(show, pictures, tmp_path):
    bots = actor("bot", "bot", "random", count=12, team=None, health={"respawn_delay": 2})
    level = {"file": level_file("obj/dungeon.obj")}
    scenario = Scenario({"level": level, "actors": [bots], "rules": {"mode": "sandbox"}})
    replay = recorded(scenario, 36_000, tmp_path / "a.fpsr")
    page = show(replay.to_html())
    scrub(page, 35_000)
    position = replay.world_at(35_000).actor("bot.0").position
    assert shown_position(page) == pytest.approx(position, abs=0.02)
    page.screenshot(path=pictures / "viewer-dungeon.png")


def rules_of_its_own():
    """The hero walks onto a key, which opens the door, and on to the other team's flag."""
    return definition(
        actor("hero", team=0),
        actor("rival", "robot", (4, 6, 0), team=1, brain=None),
        rules={"mode": "capture_the_flag", "score_limit": 3},
        flags=[{"team": 0, "position": [0, -4, 0]}, {"team": 1, "position": [7, 0, 0]}],
        pickups=[{"name": "key", "kind": "item", "position": [2, 0, 0], "copies": 2}],
        platforms=[
            {"name": "door", "min": [0, 3, 0], "max": [3, 3.2, 2], "hinge": [0, 3, 0]}
            | {"trigger": "manual", "speed": 9}
        ],
        variables={"world": {"alarm": 0}, "team": {"gold": 0}, "actor": {"keys": 0}},
        triggers=[
            {"name": "clock", "on": "tick", "do": "team(1).gold += 1e12"},
            {"name": NASTY, "on": "pickup", "if": "0<actor.health"}
            | {"do": ["actor.keys += 1", "alarm = 0.25", "open('door')", f"signal('{NASTY}')"]},
        ],
        script=[{"at": 0, "actor": "hero", "forward": 1}],
    )


def test_variables_flags_and_triggers(show, pictures, tmp_path):
    world = World(Scenario(rules_of_its_own()))
    with world.record(tmp_path / "a.fpsr"):
        world.run("signal('from the host')")
        events = world.step(ticks=150)
    page = show(Replay.load(tmp_path / "a.fpsr").to_html())
    taken = of_kind(events, "pickup")[0].tick

    def words(selector):
        return " ".join(page.inner_text(selector).split())

    scrub(page, taken - 1)
    assert (words(".world"), words(".actor")) == ("world alarm 0", "hero keys 0")
    assert NASTY not in words("#triggers")
    page.screenshot(path=pictures / "viewer-logic-before.png")
    page.locator("#events button").filter(has_text=f"signal {NASTY}").click()
    expect(page.locator("#clock")).to_contain_text(f"tick {taken + 1} of")
    assert (words(".world"), words(".actor")) == ("world alarm 0.25", "hero keys 1")
    assert f"team 1 score 0 gold {(taken + 1) * 10**12}" in words("#variables")
    cause = f"{NASTY} fired on tick {taken} on pickup (hero, key) if 0<actor.health do actor.keys"
    assert words("#triggers").startswith(cause)
    assert words("#events").count("clock fires") == 1
    assert "signal from the host" in words("#events")
    assert page.locator("#logic b, #events b").count() == 0
    scrub(page, 150)
    assert "team 1, carried by hero" in words(".objectives")
    page.screenshot(path=pictures / "viewer-logic-after.png")
    dots = page.locator("#actors .dot").evaluate_all("all => all.map(dot => dot.style.background)")
    assert len(set(dots)) == 2
    page.uncheck("#show-logic")
    expect(page.locator("#logic")).to_be_hidden()
