"""The cases of `fpssim test` as pytest's items."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from fpssim._testing.cases import Case, Settings, cases_in
from fpssim._testing.discovery import FAILURES_FOLDER, REPORT_FOLDERS, is_test_file
from fpssim._text import printable


class Collecting:
    """The plugin of a run that has asked for it."""

    def __init__(self, config: pytest.Config, update: bool) -> None:
        self._settings = Settings(update, config.rootpath / FAILURES_FOLDER)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        if file_path.parent.name in REPORT_FOLDERS or not is_test_file(file_path):
            return None
        return CaseFile.from_parent(parent, path=file_path, settings=self._settings)


class CaseFile(pytest.File):
    def __init__(self, *, settings: Settings, **keywords: Any) -> None:
        super().__init__(**keywords)
        self._settings = settings

    def collect(self) -> Iterator[pytest.Item]:
        for case in cases_in(self.path):
            yield CaseItem.from_parent(self, name=case.name, case=case, settings=self._settings)


class CaseItem(pytest.Item):
    def __init__(self, *, case: Case, settings: Settings, **keywords: Any) -> None:
        super().__init__(**keywords)
        self._case = case
        self._settings = settings

    def runtest(self) -> None:
        result = self._case.run(self._settings)
        if result.outcome in ("failed", "error"):
            pytest.fail("\n".join(map(printable, result.lines)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, printable(f"{self.path.name}, {self.name}")
