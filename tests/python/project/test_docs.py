"""The manual says what the product does."""

import re
import subprocess
import sys

import pytest

import fpssim
from support import ROOT, run_python, samples

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_parameter_reference_is_up_to_date():
    written = run_python("-X", "utf8", ROOT / "scripts/parameter_page.py", encoding="utf-8")
    assert written.stdout == (ROOT / "docs/parameters.md").read_text("utf-8"), "scripts/reference"


def pages_with(language):
    return [str(page.relative_to(ROOT)) for page in PAGES if samples(page, language)]


@pytest.mark.parametrize("page", pages_with("json"))
def test_sample_scenarios_play(page):
    for text in samples(page, "json"):
        world = fpssim.World(fpssim.Scenario.from_bytes(text.encode()))
        world.step(ticks=60)
        assert world.tick == 60


def test_the_sample_of_a_level_file_plays(tmp_path):
    (text,) = samples("docs/level-files.md", "jsonc")
    corners = "v -900 0 -900\nv 900 0 -900\nv 0 0 1800\n"
    names = "".join(f"o {name}\nf 1 2 3\n" for name in ("yard", "grass", "old_fence"))
    (tmp_path / "castle.obj").write_text(corners + names, "utf-8")
    (tmp_path / "a.json").write_text(text.replace(".glb", ".obj"), "utf-8")
    assert fpssim.Scenario.load(tmp_path / "a.json").level.triangle_count == 2


@pytest.mark.parametrize("page", pages_with("python"))
def test_sample_programs_run(page, tmp_path):
    result = run_python("-c", "\n".join(samples(page, "python")), cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout


def run_commands_of(page, folder):
    script = f'fpssim() {{ "{sys.executable}" -m fpssim "$@"; }}\n' + "".join(samples(page, "sh"))
    result = subprocess.run(["bash", "-ec", script], cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def test_the_testing_tutorial(tmp_path):
    page = "docs/tutorial-testing.md"
    (tmp_path / "game").mkdir()
    (tmp_path / "game/sentry.json").write_text(samples(page, "json")[0], "utf-8")
    result = run_commands_of(page, tmp_path)
    assert re.search(r"replay: failed\n.*tick 31.*sentry", result.stdout)
    assert "1 updated" in result.stdout


def test_the_game_tutorial(tmp_path):
    page = "docs/tutorial-game.md"
    (tmp_path / "heist.json").write_text(samples(page, "json")[-1], "utf-8")
    result = run_commands_of(page, tmp_path)
    assert 'did you mean "coins"' in result.stderr
    assert (tmp_path / "heist.html").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
