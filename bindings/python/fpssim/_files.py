"""Writing a file so that an existing one survives a failure."""

import contextlib
import os
import secrets

from fpssim._types import Path
from fpssim.errors import InputError


def write_atomically(path: Path, text: str) -> None:
    """As UTF-8. A link is followed, and a pipe or a device is written to as it is."""
    in_place = os.path.exists(path) and not os.path.isfile(path)
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".fpssim-{secrets.token_hex(8)}")
    try:
        with open(path if in_place else draft, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            if not in_place:
                os.fsync(file.fileno())
                os.replace(draft, target)
    except OSError as error:
        raise InputError(f"{os.fsdecode(path)}: cannot be written: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)
