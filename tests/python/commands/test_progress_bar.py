"""Long commands draw a progress bar on a terminal, and nowhere else."""

import io
import json
import re
import sys
from pathlib import Path

import pytest

from fpssim.cli import main, output
from support import actor, definition

# Each command, with a stage that it must report.
COMMANDS = {
    "compile game.json": "navmesh",
    "run game.json": "playing",
    "test game.json": "playing",
    "view game.fpsr": "playing",
    "export game.fpsr": "writing",
    "bench game.json --seconds 1": "measuring",
}


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(output, "_BAR_DELAY_SECONDS", 0)
    game = definition(actor("hero"), expect=[{"status": "draw"}], test={"duration": 10})
    game["rules"]["time_limit"] = 10
    Path("game.json").write_text(json.dumps(game))
    assert main(["run", "game.json", "--record", "game.fpsr"]) == 0


@pytest.mark.parametrize(("command", "stage"), COMMANDS.items())
def test_the_bar_advances_and_is_wiped_before_any_result(command, stage, monkeypatch):
    screen = Terminal()
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(sys, "stdout", screen)
    assert main(command.split()) == 0
    percents = [int(each) for each in re.findall(rf"(\d+)% {stage}", screen.getvalue())]
    assert percents == sorted(percents)
    assert percents[0] < percents[-1] <= 100
    assert not re.search(r"% \w+ *\r(?!\r)", screen.getvalue())


def test_no_bar_is_written_to_a_pipe(capsys):
    assert main(["run", "game.json"]) == 0
    assert capsys.readouterr().err == ""
