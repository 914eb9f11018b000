"""A replay as one HTML page."""

import base64
import gzip
import html
import json
from importlib import resources
from string import Template

from fpssim._core import ReplayHandle
from fpssim._types import Progress
from fpssim._viewer.contents import contents_of
from fpssim._viewer.packing import pack
from fpssim.scenario import Scenario

_SCRIPTS = ("replay", "matrix", "shapes", "renderer", "camera", "scene", "panels", "logic", "main")


def _asset(name: str) -> str:
    return resources.files(__name__).joinpath(name).read_text("utf-8")


def make_page(replay: ReplayHandle, scenario: Scenario, progress: Progress | None) -> str:
    """Names reach the page only as JSON, and its scripts show them only as text."""
    metadata, tables = contents_of(replay, scenario, progress)
    metadata["tables"], data = pack(tables)
    return Template(_asset("page.html")).substitute(
        title=html.escape(metadata["name"] or "fpssim replay"),
        style=_asset("page.css"),
        facts=json.dumps(metadata).replace("<", "\\u003c"),
        data=base64.b64encode(gzip.compress(data, 4, mtime=0)).decode(),
        script="\n".join(_asset(f"{name}.js") for name in _SCRIPTS),
    )
