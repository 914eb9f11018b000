"""What the viewer's page and the game's have in common. Each is one file that works offline."""

import base64
import gzip
import html
import json
from collections.abc import Mapping, Sequence
from importlib import resources
from string import Template
from typing import Any


def _asset(package: str, name: str) -> str:
    return resources.files(package).joinpath(name).read_text("utf-8")


def embedded(data: bytes) -> str:
    """As text for a script element. `unpack` in common.js undoes it."""
    return base64.b64encode(gzip.compress(data, 4, mtime=0)).decode()


def fill_page(
    package: str, scripts: Sequence[str], title: str, facts: Mapping[str, Any], **parts: str
) -> str:
    """The package's page.html, with its page.css, and its scripts joined as one module.

    Names reach a page only as its title and as JSON, and scripts show them only as text.
    """
    sources = [_asset(package, f"{name}.js") for name in scripts]
    return Template(_asset(package, "page.html")).substitute(
        parts,
        title=html.escape(title),
        style=_asset(__name__, "common.css") + _asset(package, "page.css"),
        facts=json.dumps(facts).replace("<", "\\u003c"),
        script="\n".join([_asset(__name__, "common.js"), *sources]),
    )
