"""A replay as one HTML page."""

from fpssim._core import ReplayHandle
from fpssim._page import embedded, fill_page
from fpssim._types import Progress
from fpssim._viewer.contents import contents_of
from fpssim._viewer.packing import pack
from fpssim.scenario import Scenario

_SCRIPTS = ("replay", "matrix", "shapes", "renderer", "camera", "scene", "panels", "logic", "main")


def make_page(replay: ReplayHandle, scenario: Scenario, progress: Progress | None) -> str:
    metadata, tables = contents_of(replay, scenario, progress)
    metadata["tables"], data = pack(tables)
    title = metadata["name"] or "fpssim replay"
    return fill_page(__name__, _SCRIPTS, title, metadata, data=embedded(data))
