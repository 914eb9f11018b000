"""Writing a report so that no file of the user's is lost."""

import contextlib
import errno
import os
import re
import secrets
import stat
from dataclasses import dataclass

from fpssim._types import Path
from fpssim.errors import InputError

# The marks of a kind lie within this many bytes of a file's start.
_HEAD_BYTES = 1 << 20


@dataclass(frozen=True)
class TextKind:
    """A kind of file that a command writes. Such a file's start matches `pattern`."""

    noun: str
    pattern: bytes


def check_replaceable(path: Path, kind: TextKind) -> None:
    """Raises InputError if writing would destroy anything but an earlier file of that kind."""
    if not os.path.isfile(path):
        return
    name = os.fsdecode(path)
    if not os.stat(path).st_mode & 0o222 or not os.access(path, os.W_OK):
        raise InputError(f"{name}: cannot be written: {os.strerror(errno.EACCES)}")
    with open(path, "rb") as file:
        head = file.read(_HEAD_BYTES)
    if head and not re.match(kind.pattern, head, re.S):
        raise InputError(
            f"{name}: the file exists and is not {kind.noun}; "
            "choose another file to write, or delete this one first"
        )


def write_atomically(path: Path, kind: TextKind, text: str) -> None:
    """As UTF-8. A link is followed, and a pipe or a device is written to as it is."""
    check_replaceable(path, kind)
    in_place = os.path.exists(path) and not os.path.isfile(path)
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".fpssim-{secrets.token_hex(8)}")
    try:
        with open(path if in_place else draft, "w", encoding="utf-8", newline="") as file:
            if not in_place:
                # There may be no earlier file, or no permissions on this file system.
                with contextlib.suppress(OSError):
                    os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            file.write(text)
            file.flush()
            if not in_place:
                os.fsync(file.fileno())
        # Windows renames only a closed file.
        if not in_place:
            os.replace(draft, target)
    except OSError as error:
        raise InputError(f"{os.fsdecode(path)}: cannot be written: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)
