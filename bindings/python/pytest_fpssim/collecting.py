"""The cases of `fpssim test` as pytest's items."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from fpssim._testing.cases import FAILURES_FOLDER, Case, Settings, cases_in, is_test_file
from fpssim._text import printable


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    if FAILURES_FOLDER in file_path.parts or not is_test_file(file_path):
        return None
    return CaseFile.from_parent(parent, path=file_path)


class CaseFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        for case in cases_in(self.path):
            yield CaseItem.from_parent(self, name=case.name, case=case)


class CaseItem(pytest.Item):
    def __init__(self, *, case: Case, **keywords: Any) -> None:
        super().__init__(**keywords)
        self._case = case

    def runtest(self) -> None:
        folder = self.config.rootpath / FAILURES_FOLDER
        result = self._case.run(Settings(self.config.getoption("fpssim_update"), folder))
        if result.outcome in ("failed", "error"):
            pytest.fail("\n".join(map(printable, result.lines)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, printable(f"{self.path.name}, {self.name}")
