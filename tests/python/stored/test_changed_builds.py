"""Stored files in later releases. tests/changed_builds says how each build differs."""

import os
from pathlib import Path

import pytest

from support import ROOT, run_python

HERE = Path(__file__).parent
SUITES = {
    "changed_defaults": ["after_changed_defaults.py", "test_released.py", "test_golden.py"],
    "changed_rule": ["after_a_changed_rule.py", "test_released.py::test_a_file_opens_whole"],
    "changed_rule_same_revision": ["after_a_changed_rule.py"],
}


@pytest.mark.parametrize("build", SUITES)
def test_stored_files_keep_their_meaning(build, tmp_path):
    folder = Path(os.environ.get("FPSSIM_BUILD_DIR", ROOT / "build/venv"))
    library = folder / f"tests/changed_builds/{build}.so"
    if not library.exists() and "FPSSIM_BUILD_DIR" not in os.environ:
        pytest.skip("the changed builds are not built; scripts/test builds them")
    options = ["-q", "-p", "no:cacheprovider", f"--basetemp={tmp_path}"]
    suites = [HERE / name for name in SUITES[build]]
    result = run_python(HERE / "with_core.py", library, *options, *suites, cwd=ROOT)
    assert result.returncode == 0, result.stdout + result.stderr
