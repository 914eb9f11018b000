"""The page of `fpssim play`, in headless Chromium. The tests move its clock."""

import base64
import io
import json
from pathlib import Path

import numpy as np
import pyarrow.parquet
import pytest
from PIL import Image
from playwright.sync_api import expect

from fpssim import Replay, Scenario, Task, World
from fpssim.cli import main
from support import actor, definition, fight_definition

NASTY = "</script><b>$script"
expect.set_options(timeout=120_000)


@pytest.fixture
def play(show, web_package, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FPSSIM_WEB", str(web_package))

    def open_game(source, *options):
        if isinstance(source, dict):
            Path("game.json").write_text(json.dumps(source), "utf-8")
            source = "game.json"
        assert main(["play", source, "-o", "out.html", "--size", "160x120", *options]) == 0
        page = show(Path("out.html").read_text("utf-8"))
        expect(page.locator("#state")).to_have_text("Ready")
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        return page

    return open_game


def start(page, button="#play"):
    page.click(button)
    expect(page.locator("#menu")).to_be_hidden()


def pause(page):
    # Esc belongs to the browser's own window, which a test's keys do not reach.
    page.evaluate("document.exitPointerLock()")
    expect(page.locator("#menu")).to_be_visible()


def hold(page, key, milliseconds):
    page.keyboard.down(key)
    page.clock.run_for(milliseconds)
    page.keyboard.up(key)


def move_mouse(page, x, y):
    page.evaluate(f"dispatchEvent(new MouseEvent('mousemove', {{movementX: {x}, movementY: {y}}}))")


def saved(page, button):
    """The replay that a click downloads, which must verify."""
    with page.expect_download() as download:
        button.click()
    download.value.save_as(name := download.value.suggested_filename)
    replay = Replay.load(name)
    assert replay.verify().ok
    return replay


def stop_and_save(page):
    pause(page)
    return saved(page, page.locator("#finish"))


def rows(page):
    return page.locator("#games li")


def shown_picture(page):
    address = page.evaluate("document.getElementById('picture').toDataURL()")
    return np.array(Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))))[..., :3]


def camera_picture(world, name):
    keys = {"kind": "camera", "weapon": True, "relative_colors": True}
    return Task(world.scenario, sensors={"a": keys}).observe(world, name)["a"]


def test_the_scripted_game_gives_the_hash_of_minimal_c(play, minimal_hash):
    program = """() => {
      const world = new fpssim.World(fpssim.Scenario.load("arena"));
      for (let tick = 0; tick < 300; tick++) {
        world.step({forward: 1, turn_left: 0.5, fire: tick % 20 === 0});
      }
      return world.hash().toString(16).padStart(16, "0");
    }"""
    assert play("arena").evaluate(program) == minimal_hash


def test_keys_and_mouse_reach_a_replay_and_the_picture_is_the_cameras(play):
    page = play("arena", "--seed", "7")
    page.fill("#sensitivity", "0.25")
    start(page)
    hold(page, "w", 1000)
    move_mouse(page, 120, -40)
    page.keyboard.press("Space")
    page.clock.run_for(100)
    page.mouse.down()
    page.mouse.up()
    page.clock.run_for(100)
    pause(page)
    page.clock.run_for(5000)
    start(page)
    hold(page, "a", 500)
    replay = stop_and_save(page)
    inputs, last = replay.inputs[:, 0], replay.world_at(replay.ticks)
    assert (last.seed, replay.cut_short) == (7, False)
    assert replay.ticks == pytest.approx(1.7 * 60, abs=4)
    assert inputs["forward"].sum() == pytest.approx(60, abs=3)
    assert inputs["right"].sum() == pytest.approx(-30, abs=3)
    assert (inputs["jump"].sum(), inputs["fire"].sum()) == (1, 1)
    assert (inputs["turn_left"].sum(), inputs["look_up"].sum()) == pytest.approx((-30, 10))
    assert (shown_picture(page) == camera_picture(last, "hero")).all()
    assert page.inner_text("#health") == str(int(np.ceil(last.actor("hero").health)))


def test_a_key_that_is_released_in_a_pause_does_not_stick(play):
    page = play("arena")
    start(page)
    page.keyboard.down("w")
    page.clock.run_for(200)
    pause(page)
    page.keyboard.up("w")
    start(page)
    page.clock.run_for(500)
    assert not stop_and_save(page).inputs["forward"][-25:].any()


def test_a_demonstration_within_the_tasks_limits_is_exported_as_it_was_played(play):
    page = play("duel_v0", "--player", "blue", "--seed", "3")
    assert "jump" not in page.inner_text("#keys")
    start(page)
    hold(page, "Space", 200)
    move_mouse(page, 900, 900)
    page.clock.run_for(200)
    page.keyboard.down("w")
    hold(page, "ArrowLeft", 500)
    inputs = stop_and_save(page).inputs[:, 1]
    assert (inputs["jump"].any(), inputs["look_up"].any()) == (False, False)
    assert set(inputs["turn_left"].tolist()) == {-180 / 60, 0, 180 / 60}
    assert main(["export", "Duel-v0-blue-3.fpsr", "--player", "blue", "-o", "data"]) == 0
    steps = pyarrow.parquet.read_table("data/steps.parquet").to_pylist()
    assert {(step["player"], step["seed"]) for step in steps} == {("blue", 3)}
    # forward, right, turn_left and fire
    assert (steps[0]["action"], steps[-2]["action"]) == ([0, 0, 0, 0], [1, 0, 1, 0])


def test_max_steps_end_a_game_within_limits(play):
    page = play(definition(task={"actions": ["none"], "max_steps": 5, "ticks_per_step": 4}))
    start(page)
    page.clock.run_for(2000)
    expect(page.locator("#state")).to_have_text("Out of time")
    assert saved(page, page.locator("#save-all")).ticks == 20


def test_no_game_is_lost_by_restarting_or_leaving(play):
    page = play(fight_definition())
    page.on("dialog", lambda dialog: dialog.accept())
    for button in ("#play", "#restart", "#next"):
        start(page, button)
        hold(page, "s", 500)
        pause(page)
    page.reload()
    expect(rows(page)).to_have_count(3)
    replays = [saved(page, row.get_by_text("Save")) for row in rows(page).all()]
    assert [each.world_at(0).seed for each in replays] == [1, 0, 0]
    assert [each.ticks for each in replays] == pytest.approx([30] * 3, abs=3)
    rows(page).first.get_by_text("Remove").click()
    page.reload()
    expect(rows(page)).to_have_text(["Stopped, 0:00, hero, seed 0Save againRemove"] * 2)


def test_a_game_in_progress_is_stored(play):
    page = play(definition())
    start(page)
    page.clock.run_for(11_000)
    other = page.context.new_page()
    other.goto(page.url)
    replay = saved(other, rows(other).get_by_text("Save"))
    assert (replay.cut_short, replay.ticks) == (True, 512)


@pytest.mark.parametrize(("seat", "outcome"), [(NASTY, "Lost"), ("other", "Won")])
def test_the_outcome_is_the_seats_and_names_stay_text(play, seat, outcome):
    players = actor(NASTY, team=0), actor("other", position=(5, 0, 0), team=1)
    game = definition(*players, name=NASTY, description=NASTY)
    game["triggers"] = [{"on": "start", "do": ["damage(actor(1), 1000)", "end(1)"]}]
    page = play(game)
    page.select_option("#player", seat)
    start(page)
    page.clock.run_for(500)
    assert (page.inner_text("#banner"), page.inner_text("#news")) == (outcome, f"{NASTY} died")
    page.clock.run_for(1000)
    expect(rows(page)).to_contain_text(f"{outcome}, 0:00, {seat}, seed 0")
    assert page.title() == page.inner_text("#description") == NASTY
    assert page.locator("#menu b, #news b").count() == 0
    assert saved(page, page.locator("#save-all")).scenario.name == NASTY


def test_a_bad_seed_starts_nothing(play):
    page = play(definition())
    for seed in ("-1", "x", "", str(2**64)):
        page.fill("#seed", seed)
        page.click("#play")
        assert page.evaluate("document.pointerLockElement") is None
    page.fill("#seed", str(2**64 - 1))
    start(page)
    page.clock.run_for(100)
    assert stop_and_save(page).world_at(0).seed == 2**64 - 1


def test_a_levels_textures_are_in_the_page(play):
    corners = "v 3 -9 -9\nv 3 9 -9\nv 3 0 19\nvt 0 0\nvt 1 0\nvt 0 1\n"
    Path("a.obj").write_text(f"mtllib a.mtl\nusemtl a\n{corners}f 1/1 2/2 3/3\n")
    Path("a.mtl").write_text("newmtl a\nmap_Kd a.png\n")
    Image.new("RGB", (4, 4), (255, 0, 255)).save("a.png")
    game = definition()
    game["level"] |= {"file": "a.obj", "up": "z"}
    picture = shown_picture(play(game))
    red, green, blue = picture[30, 80].tolist()
    assert min(red, blue) > 3 * green
    assert (picture == camera_picture(World(Scenario(game)), "hero")).all()


def test_a_screenshot(play, pictures):
    page = play("duel", "--size", "640x360")
    start(page)
    hold(page, "w", 700)
    page.screenshot(path=pictures / "play.png")
    assert page.inner_text("#clock") == "5:00"
    stop_and_save(page)
    page.screenshot(path=pictures / "play-menu.png")
