"""With FPSSIM_NO_SKIPS=1, a skipped test or module is a failure."""

import os

import pytest


def fail_if_skipped(report):
    # pytest reports an expected failure as skipped too.
    is_skip = report.skipped and not hasattr(report, "wasxfail")
    if is_skip and os.environ.get("FPSSIM_NO_SKIPS") == "1":
        *_, reason = report.longrepr
        report.outcome, report.longrepr = "failed", f"FPSSIM_NO_SKIPS=1 allows no skip. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))
