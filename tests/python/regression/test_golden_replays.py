"""Replays beside their scenarios: `fpssim test`, `diff` and the pytest plugin."""

import json
from pathlib import Path

import pytest

from fpssim import Replay, Scenario, World
from regression.rig import command, save, shoot_out
from support import run_python


def record(path, scenario, ticks=60, **options):
    world = World(Scenario(scenario))
    with world.record(path, **options):
        world.step(ticks=ticks)


@pytest.fixture
def golden():
    record(save(Path("suite/a.json"), shoot_out()).with_suffix(".fpsr"), shoot_out())
    return Path("suite/a.fpsr")


def test_a_change_of_damage_is_named_and_can_be_accepted(capsys, golden):
    assert command(capsys, "test", "suite") == (0, "suite/a.fpsr, replay: passed\n1 passed\n")
    before = golden.read_bytes()
    changed = Scenario.load(save(Path("suite/a.json"), shoot_out(damage=2)))

    status, text = command(capsys, "test", "suite")
    assert status == 1
    assert all(word in text for word in ("tick 31", "dummy", "health"))
    verdict = Replay.load(golden).verify(changed)
    assert (verdict.first_bad_tick, verdict.actor) == (31, "dummy")
    assert (float(verdict.expected), float(verdict.actual)) == (4, 3)
    assert golden.read_bytes() == before
    assert Replay.load("fpssim-failures/suite-a.actual.fpsr").verify(changed).ok

    assert command(capsys, "test", "suite", "--update")[0] == 0
    assert Replay.load(golden).scenario == changed
    assert command(capsys, "test", "suite")[0] == 0


def test_a_change_that_makes_no_difference_passes(capsys, golden):
    save(Path("suite/a.json"), shoot_out(archetypes={"ghost": {"health": {"max": 9}}}))
    assert command(capsys, "test", "suite/a.json")[0] == 0


@pytest.mark.parametrize("options", [[], ["--update"]])
@pytest.mark.parametrize("damage", [1, 2])
def test_a_replay_that_is_cut_short_fails(capsys, golden, damage, options):
    golden.write_bytes(golden.read_bytes()[:-10])
    save(Path("suite/a.json"), shoot_out(damage))
    status, text = command(capsys, "test", golden, *options)
    assert status == 1
    assert "cut short" in text


@pytest.mark.parametrize("options", [[], ["--update"]])
def test_a_replay_whose_scenario_has_gone_is_an_error(capsys, golden, options):
    Path("suite/a.json").rename("suite/b.json")
    status, text = command(capsys, "test", "suite", *options)
    assert status == 2
    assert "there is no a.json beside it" in text


def test_a_search_follows_links_and_skips_reports_and_environments(capsys, golden):
    for name in ("fpssim-check", "fpssim-failures", "venv"):
        Path("top", name).mkdir(parents=True)
        record(f"top/{name}/stray.fpsr", shoot_out())
    Path("top/venv/pyvenv.cfg").touch()
    Path("top/linked").symlink_to("../suite")
    Path("top/loop").symlink_to(".")
    assert command(capsys, "test", "top") == (0, "top/linked/a.fpsr, replay: passed\n1 passed\n")


def test_each_failure_has_its_own_replay(capsys):
    for path in ("a/b-c.json", "a-b/c.json"):
        save(Path(path), shoot_out(name=path, expect=[{"status": "won"}]))
    _, text = command(capsys, "test", "a", "a-b")
    replays = [line.split()[1] for line in text.splitlines() if "replay:" in line]
    assert [Replay.load(path).scenario.name for path in replays] == ["a/b-c.json", "a-b/c.json"]


@pytest.mark.parametrize("track", [True, False])
def test_diff(capsys, golden, track):
    record("same.fpsr", shoot_out(), track=track)
    record("harder.fpsr", shoot_out(damage=2), track=track)
    record("shorter.fpsr", shoot_out(), ticks=40, track=track)
    assert command(capsys, "diff", golden, "same.fpsr")[0] == 0
    assert command(capsys, "diff", golden, "shorter.fpsr")[0] == 1
    status, text = command(capsys, "diff", golden, "harder.fpsr", "--json")
    found = json.loads(text)
    assert (status, found["first_bad_tick"], found["actor"]) == (1, 31, "dummy")
    assert (found["field"], found["expected"], found["actual"]) == ("health", "4", "3")


@pytest.mark.unsanitized
def test_pytest_collects_the_same_files_when_asked(golden):
    def pytest_says(*options):
        return run_python("-m", "pytest", "-q", "suite", *options).stdout

    save(Path("suite/a.json"), shoot_out(damage=2, expect=[{"event": "damage"}]))
    assert "a.json" not in pytest_says("--collect-only")
    text = pytest_says("--fpssim")
    assert "1 failed, 1 passed" in text
    assert "tick 31" in text
    assert "2 passed" in pytest_says("--fpssim-update")
