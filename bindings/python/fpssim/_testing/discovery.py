"""Which files are tests."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from fpssim import InputError, bundled_scenarios

FAILURES_FOLDER = "fpssim-failures"
FINDINGS_FOLDER = "fpssim-check"
# The replays that `test` and `check` leave are no tests.
REPORT_FOLDERS = (FAILURES_FOLDER, FINDINGS_FOLDER)


def is_test_file(path: Path) -> bool:
    """By its name, and for JSON by its keys, since a folder may hold other JSON too."""
    ending = path.suffix.lower()
    if ending != ".json" or not path.is_file():
        return ending in (".fpsr", ".fpsm")
    with path.open("rb") as file:
        # Without its zeros, UTF-16 reads as ASCII.
        text = file.read(1 << 28).replace(b"\0", b"").lower()
    keys = set(re.findall(rb'"(level|actors|expect)"\s*:', text))
    return len(keys) >= 2


def beside(path: Path, ending: str) -> Path | None:
    """The file of the same name with that ending, if there is one."""
    others = (path.with_suffix(ending), path.with_suffix(ending.upper()))
    return next((other for other in others if other.is_file()), None)


def _files_under(folder: Path, skipped: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error

    seen = {folder.resolve(), skipped.resolve()}

    def is_to_search(path: Path) -> bool:
        """Links are followed, but to no folder twice."""
        if path.name[0] == "." or path.name in REPORT_FOLDERS or path.resolve() in seen:
            return False
        seen.add(path.resolve())
        return not (path / "pyvenv.cfg").exists()

    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        folders[:] = [name for name in sorted(folders) if is_to_search(Path(parent, name))]
        paths = (Path(parent, name) for name in sorted(names) if name[0] != ".")
        yield from filter(is_test_file, paths)


def find_files(paths: Iterable[str], skipped: Path) -> list[Path]:
    """A scenario that is named brings its golden replay along. `skipped` is not searched."""
    found: list[Path] = []
    for path in map(Path, paths):
        if path.is_dir():
            found += _files_under(path, skipped)
        elif not path.exists() and str(path) not in bundled_scenarios():
            raise InputError(f"{path}: there is no such file or folder")
        else:
            golden = beside(path, ".fpsr") if path.suffix.lower() == ".json" else None
            found += [path, golden] if golden else [path]
    return list({path.resolve(): path for path in found}.values())
