"""`bench`, `run`, `schema` and `selftest`."""

import dataclasses
import json
from pathlib import Path

import jsonschema
import pytest

import fpssim
from fpssim import _speed
from fpssim._speed import Speed, Stopwatch
from regression.rig import command, save, shoot_out
from support import ROOT

BASELINE = Speed(ticks=100, ticks_per_second=1000, yardstick_ms=1, machine="one")


@pytest.mark.parametrize(
    ("measured", "status"),
    [
        ([{"ticks_per_second": 900}], 0),
        ([{"ticks_per_second": 600}] * 5, 1),
        # A hiccup, a busy machine, a slower machine; and a faster one that would hide a slowdown.
        ([{"ticks_per_second": 300}, {"ticks_per_second": 990}], 0),
        ([{"ticks_per_second": 500, "yardstick_ms": 2}], 0),
        ([{"ticks_per_second": 500, "yardstick_ms": 2, "machine": "two"}], 0),
        ([{"yardstick_ms": 0.5, "machine": "two"}] * 5, 1),
    ],
)
def test_the_gate_tells_a_slowdown_from_noise(capsys, monkeypatch, measured, status):
    speeds = (dataclasses.replace(BASELINE, **changes) for changes in measured)
    monkeypatch.setattr(Stopwatch, "measure", lambda self, seconds, progress: next(speeds))
    save(Path("base.json"), {"scenario": "shoot-out", **dataclasses.asdict(BASELINE)})
    scenario = save(Path("a.json"), shoot_out())
    assert command(capsys, "bench", scenario, "--baseline", "base.json")[0] == status


def test_bench_prints_what_it_takes_as_a_baseline(capsys):
    bench = ("bench", save(Path("a.json"), shoot_out()), "--seconds", 1)
    _, text = command(capsys, *bench, "--json")
    assert json.loads(text)["ticks"] == 4 * 30 * 60
    Path("base.json").write_text(text, "utf-8")
    assert command(capsys, *bench, "--baseline", "base.json", "--tolerance", 10**6)[0] == 0
    assert command(capsys, *bench, "--baseline", "a.json")[0] == 2
    assert command(capsys, "bench", "arena", "--baseline", "base.json")[0] == 2


def test_a_baseline_is_refused_for_another_nameless_file_or_another_kind_of_run(capsys):
    bench = ("bench", save(Path("a.json"), shoot_out(name="")), "--seconds", 1)
    Path("base.json").write_text(command(capsys, *bench, "--json")[1], "utf-8")
    other = save(Path("b.json"), shoot_out(damage=2, name=""))
    for arguments, cause in (
        (("bench", other), "it is of the file 'a.json'"),
        ((*bench, "--task"), "it was taken without --task"),
    ):
        status, text = command(capsys, *arguments, "--baseline", "base.json")
        assert status == 2
        assert cause in text


def test_with_a_task_the_stopwatch_takes_its_steps(monkeypatch):
    scenario = fpssim.Scenario(shoot_out(task={"ticks_per_step": 6}))
    steps, step = [], fpssim.Task.step
    monkeypatch.setattr(fpssim.Task, "step", lambda *given: steps.append(step(*given)))
    two_slices = 2 * 4 * 2 * 60
    assert Stopwatch(scenario, two_slices, fpssim.Task(scenario)).measure(0).ticks == two_slices
    # Two passes of four seconds.
    assert len(steps) == 2 * 4 * 60 // 6


def test_a_measurement_covers_the_same_ticks_as_its_baseline(monkeypatch):
    scenario = fpssim.Scenario(shoot_out())
    two_slices = 2 * 4 * 2 * 60
    assert Stopwatch(scenario, two_slices).measure(0).ticks == two_slices
    monkeypatch.setattr(_speed, "_MAX_PASS_SECONDS", 0)
    assert Stopwatch(scenario, 5 * two_slices).measure(0).ticks == 5 * two_slices


def test_no_time_is_counted_after_the_games_have_ended(monkeypatch):
    def one_second(work):
        work()
        return 1.0

    monkeypatch.setattr(_speed, "_time", one_second)
    monkeypatch.setattr(_speed, "_MAX_PASS_SECONDS", 99)
    scenario = fpssim.Scenario(shoot_out(rules={"mode": "sandbox", "time_limit": 1}))
    assert Stopwatch(scenario).measure(0).ticks_per_second == 4 * 60


def test_run_says_when_its_tally_may_be_short(capsys):
    _, text = command(
        capsys, "run", save(Path("a.json"), shoot_out(capacity={"events": 1})), "--ticks", 60
    )
    assert "capacity.events was full 1 time, so kills and deaths may be too low" in text


@pytest.fixture(scope="module")
def validator():
    schema = json.loads((ROOT / "docs/scenario.schema.json").read_text("utf-8"))
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def test_the_published_schema_is_up_to_date(capsys, validator):
    assert json.loads(command(capsys, "schema")[1]) == validator.schema, "scripts/reference"


@pytest.mark.parametrize(
    "source", [*fpssim.bundled_scenarios(), ROOT / "tests/corpus/golden/workshop.json"]
)
def test_the_schema_takes_what_the_library_takes(validator, source):
    validator.validate(fpssim.Scenario.load(source).to_dict())


@pytest.mark.parametrize(
    "mistake", [{"tick_rate": 1}, {"rule": {}}, {"actors": [{"movement": {"walk_speed": "fast"}}]}]
)
def test_the_schema_refuses_what_the_library_refuses(validator, mistake):
    assert not validator.is_valid(shoot_out() | mistake)
    with pytest.raises(fpssim.ScenarioError):
        fpssim.Scenario(shoot_out() | mistake)


def test_selftest_covers_every_kernel(capsys):
    status, text = command(capsys, "selftest")
    assert status == 0
    assert {line.split(",")[0] for line in text.splitlines()} == set(fpssim.simd_targets())
