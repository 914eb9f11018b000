"""The manual says what the product does."""

import re

import pytest

import fpssim
from support import ROOT, run_python

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


def test_the_parameter_reference_is_up_to_date():
    written = run_python("-X", "utf8", ROOT / "scripts/parameter_page.py", encoding="utf-8")
    assert written.stdout == (ROOT / "docs/parameters.md").read_text("utf-8"), "scripts/reference"


@pytest.mark.parametrize("page", ["docs/scenarios.md", "docs/objects.md"])
def test_sample_scenarios_play(page):
    (text,) = blocks(page, "json")
    assert fpssim.World(fpssim.Scenario.from_bytes(text.encode())).step(ticks=600)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_sample_programs_run(page, tmp_path):
    result = run_python("-c", "\n".join(blocks(page, "python")), cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert "shot" in result.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
