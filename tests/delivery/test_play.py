"""The example game, driven by real key and mouse events on a virtual screen."""

import json
import os
import subprocess
import time

import pytest
from PIL import ImageGrab

from fpssim import Replay
from support import actor, box, definition, of_kind

# The robot is to the hero's left.
RANGE = definition(
    actor("hero"),
    actor("robot", "robot", (0, 7, 0), yaw=-90, brain=None, health={"max": 3}),
    boxes=[box((-9, 12, 0), (9, 13, 3)), box((-5, 6, 0), (-3, 8, 1))],
)


def test_a_person_can_move_and_kill_a_robot(build, display, pictures, run, tmp_path):
    def do(*words):
        run("xdotool", *words, DISPLAY=display)

    def look(name):
        picture = ImageGrab.grab(xdisplay=display)
        picture.save(pictures / f"play-{name}.png")
        return picture

    (tmp_path / "range.json").write_text(json.dumps(RANGE), "utf-8")
    command = [build / "examples/play/play", "range.json", "--bind", "forward=i"]
    environment = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
    with subprocess.Popen(
        [*command, "--sensitivity", "0.5"], cwd=tmp_path, env=environment
    ) as game:
        try:
            do("search", "--sync", "--onlyvisible", "--name", "fpssim", "windowfocus", "--sync")
            while len(look("start").getcolors(10**6)) < 5:
                assert game.poll() is None
            time.sleep(1)
            do("mousemove_relative", "--", -180, 0, "sleep", 0.5)
            do("keydown", "i", "sleep", 0.7, "keyup", "i", "sleep", 0.5, "key", "F1", "sleep", 0.5)
            look("aiming")
            do("click", "--repeat", 6, "--delay", 600, 1)
            look("after")
            do("key", "Escape")
            assert game.wait(60) == 0
        finally:
            game.kill()

    replay = Replay.load(tmp_path / "play.fpsr")
    assert replay.verify().ok
    assert not replay.cut_short
    hero = replay.world_at(replay.ticks).actor("hero")
    assert hero.yaw == pytest.approx(90)
    assert hero.position[1] > 1
    assert [(each.actor, each.other) for each in of_kind(replay.events, "death")] == [
        ("robot", "hero")
    ]
