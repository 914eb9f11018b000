import os
import shutil
import subprocess
from pathlib import Path

import pytest

import fpssim
from support import ROOT


@pytest.fixture(scope="session")
def build():
    return Path(os.environ.get("FPSSIM_BUILD_DIR", ROOT / "build/venv"))


@pytest.fixture(scope="session")
def pictures():
    """Where screenshots are left, for a person to look at."""
    folder = ROOT / "build/screenshots"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "960x540x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture(scope="session")
def run():
    """Runs a program that must succeed, and returns what it printed."""

    def run_it(*command, cwd=None, **variables):
        environment = os.environ | {key: str(value) for key, value in variables.items()}
        result = subprocess.run(
            list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run_it


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        program = shutil.which("google-chrome") or shutil.which("chromium")
        flags = ["--enable-unsafe-swiftshader", "--use-angle=swiftshader"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def show(browser, tmp_path):
    """Opens some HTML. The test fails if the page logs an error or asks for anything else."""
    path, page = tmp_path / "page.html", browser.new_context(offline=True).new_page()
    errors, requests = [], []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", errors.append)
    page.on("request", lambda request: requests.append(request.url))
    page.set_default_timeout(120_000)

    def open_page(text):
        path.write_text(text, "utf-8")
        page.goto(path.as_uri())
        return page

    yield open_page
    page.context.close()
    assert (errors, set(requests) - {path.as_uri()}) == ([], set())


@pytest.fixture(scope="session")
def web_package(run, tmp_path_factory):
    """A copy of it, outside the checkout."""
    folder = tmp_path_factory.mktemp("web") / "fpssim-web"
    if built := os.environ.get("FPSSIM_WEB"):
        return shutil.copytree(built, folder)
    run(ROOT / "scripts/web", folder)
    return folder


@pytest.fixture(scope="session")
def minimal_hash():
    """Of the game that examples/minimal.c plays."""
    world = fpssim.World(fpssim.Scenario.load("arena"))
    for tick in range(300):
        world.step(fpssim.Input(forward=1, turn_left=0.5, fire=tick % 20 == 0))
    return f"{world.hash():016x}"
