"""Scenarios and replays as regression tests, for `fpssim test` and the pytest plugin."""

from fpssim._testing.cases import Case, Result, Settings, cases_in
from fpssim._testing.discovery import find_files

__all__ = ["Case", "Result", "Settings", "cases_in", "find_files"]
