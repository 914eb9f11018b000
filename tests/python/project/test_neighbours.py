"""Having fpssim installed breaks nothing else, whatever else is installed."""

import re

import pytest

from support import run_python

OLD_GYMNASIUM = {
    "__init__.py": "import os; os.environ['SDL_AUDIODRIVER'] = 'dsp'",
    "vector.py": "",
    "envs/__init__.py": "",
    "envs/registration.py": "registry = {}\n"
    "def register(id, entry_point, kwargs): registry[id] = entry_point",
}

# All that the plugin may use of pytest before it has been asked for.
WITH_OLD_PYTEST = """
import sys, types
sys.modules["pytest"] = types.SimpleNamespace(__version__="6.2.5", UsageError=SystemExit)
import pytest_fpssim
pytest_fpssim.pytest_configure(types.SimpleNamespace(getoption=lambda name: name in sys.argv))
print(sorted({"fpssim", "numpy"} & set(sys.modules)))
"""


def with_gymnasium(folder, files, program):
    for name, text in files.items():
        path = folder / "gymnasium" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    result = run_python("-c", f"import fpssim; {program}", cwd=folder)
    assert result.stderr == ""
    return result.stdout


@pytest.mark.parametrize("text", ["", "import absent", "import numpy; numpy.absent", "def ("])
def test_a_broken_gymnasium_does_not_stop_the_import(tmp_path, text):
    program = "print(fpssim.World(fpssim.Scenario.load('basic_v0')).tick)"
    assert with_gymnasium(tmp_path, {"__init__.py": text}, program) == "0\n"


def test_an_old_gymnasium_gets_the_single_environments(tmp_path):
    program = "from gymnasium.envs.registration import *; print(registry['fpssim/Basic-v0'])"
    assert with_gymnasium(tmp_path, OLD_GYMNASIUM, program) == "fpssim.envs.gymnasium_env:Env\n"


def test_an_old_gymnasium_does_not_change_the_audio_driver(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    program = "import os; print(os.environ['SDL_AUDIODRIVER'])"
    assert with_gymnasium(tmp_path, OLD_GYMNASIUM, program) == "alsa\n"


def test_an_old_pytest_loads_the_plugin_and_is_refused_only_when_it_is_asked_for():
    assert run_python("-c", WITH_OLD_PYTEST).stdout == "[]\n"
    assert "needs pytest 7" in run_python("-c", WITH_OLD_PYTEST, "fpssim").stderr


@pytest.mark.unsanitized
def test_pytest_does_not_warn_that_fpssim_was_imported_first(tmp_path):
    program = "import fpssim, pytest; pytest.register_assert_rewrite('fpssim')"
    (tmp_path / "test_a.py").write_text(f"def test_a(): {program}")
    result = run_python("-m", "pytest", "-q", cwd=tmp_path)
    assert "1 passed" in result.stdout
    assert not re.search(r"rewritten. fpssim", result.stdout)


@pytest.mark.unsanitized
def test_other_projects_tests_run_without_fpssim(tmp_path):
    (tmp_path / "film.json").write_text('{"level": 1, "actors": []}')
    (tmp_path / "test_a.py").write_text(
        "import sys\ndef test_a(): assert not {'fpssim', 'gymnasium'} & set(sys.modules)"
    )
    assert "1 passed" in run_python("-m", "pytest", "-q", cwd=tmp_path).stdout
