"""The library's folders are those of the architecture page, and includes run one way."""

import re

from support import ROOT

SOURCES = ROOT / "libfpssim/src"
LAYOUT = (ROOT / "docs/architecture.md").read_text("utf-8").split("## Layout")[1].split("##")[0]
FOLDERS = re.findall(r"^\| `(\w+)` \|", LAYOUT, re.M)


def included_by(paths):
    text = "".join(path.read_text("utf-8") for path in paths if path.suffix in (".cpp", ".hpp"))
    return set(re.findall(r'#include "(\w+)/', text))


def test_the_page_lists_every_folder():
    assert sorted(FOLDERS) == sorted(path.name for path in SOURCES.iterdir())


def test_a_folder_includes_only_those_above_it():
    for index, folder in enumerate(FOLDERS):
        assert included_by((SOURCES / folder).rglob("*")) & set(FOLDERS[index + 1 :]) == set(), (
            folder
        )


def test_the_bindings_see_only_the_public_header():
    assert included_by((ROOT / "bindings/src").iterdir()) & set(FOLDERS) == set()
