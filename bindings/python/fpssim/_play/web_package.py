"""Finding the library's WebAssembly build."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from fpssim._core import VERSION
from fpssim.errors import InputError

_REMEDY = "run scripts/web in a checkout of this version, and set FPSSIM_WEB to the folder it makes"


@dataclass(frozen=True)
class WebPackage:
    module: str
    wasm: bytes


def find_web_package() -> WebPackage:
    """The one in FPSSIM_WEB, or else the one that scripts/wheel puts beside this file."""
    named = os.environ.get("FPSSIM_WEB")
    folder = Path(named or Path(__file__).with_name("web"))
    if not named and not folder.exists():
        raise InputError(
            f"this install has no WebAssembly build; use a wheel from scripts/wheel, or {_REMEDY}"
        )
    try:
        found = json.loads((folder / "package.json").read_bytes())["version"]
        package = WebPackage(
            (folder / "fpssim.mjs").read_text("utf-8"), (folder / "fpssim.wasm").read_bytes()
        )
    except (OSError, ValueError, LookupError, TypeError):
        raise InputError(f"{folder}: this is not fpssim's WebAssembly build; {_REMEDY}") from None
    # Another version may play otherwise, and this one would then refuse its replays.
    if found != VERSION:
        raise InputError(f"{folder}: this is version {found}, not {VERSION}; {_REMEDY}")
    return package
