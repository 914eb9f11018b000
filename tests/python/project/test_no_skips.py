import shutil

import pytest

from support import ROOT, run_python


@pytest.mark.parametrize(
    "test",
    [
        "def test_a(): pytest.skip('no tool')",
        "@pytest.mark.skip(reason='no tool')\ndef test_a(): pass",
        "pytest.importorskip('absent', reason='no tool')",
    ],
)
def test_a_skip_fails_only_on_request(test, tmp_path):
    shutil.copy(ROOT / "tests/conftest.py", tmp_path)
    (tmp_path / "test_a.py").write_text(f"import pytest\n{test}")
    (tmp_path / "test_b.py").write_text("def test_b(): pass")
    lenient, strict = (
        run_python("-m", "pytest", cwd=tmp_path, env={"FPSSIM_NO_SKIPS": value}) for value in "01"
    )
    assert (lenient.returncode, bool(strict.returncode)) == (0, True)
    assert "allows no skip. Skipped: no tool" in strict.stdout
