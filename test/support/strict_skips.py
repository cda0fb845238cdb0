"""In CI, a test that skips fails, unless its reason matches SHOW_AND_TELL_MAY_SKIP."""

import os
import re

import pytest


def _fail_if_skipped(report):
    allowed = os.environ.get("SHOW_AND_TELL_MAY_SKIP")
    if allowed and report.skipped and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2]
        if not re.search(allowed, reason):
            report.outcome, report.longrepr = "failed", f"This test must run here. {reason}"


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    _fail_if_skipped((yield).get_result())


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report():
    _fail_if_skipped((yield).get_result())
