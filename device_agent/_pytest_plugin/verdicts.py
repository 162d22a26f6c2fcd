"""Keeping `error` and `inconclusive` apart from `fail` in pytest's reports."""

import pytest

from device_agent._core.errors import ClaimNotPassed, DeviceAgentError
from device_agent._core.result import Verdict
from device_agent._pytest_plugin import STATUS


def mark_verdict(report: pytest.TestReport, error: BaseException) -> None:
    if not isinstance(error, DeviceAgentError):
        return
    verdict = error.result.verdict if isinstance(error, ClaimNotPassed) else Verdict.ERROR
    if verdict is Verdict.FAIL:
        return
    setattr(report, STATUS, verdict.value)
    # An expected failure is a known defect, and a dead device does not confirm one.
    if hasattr(report, "wasxfail"):
        del report.wasxfail
        report.outcome = "failed"


def verdict_of(report: pytest.TestReport) -> Verdict | None:
    """None for a skip or an expected failure."""
    if status := getattr(report, STATUS, None):
        return Verdict(status)
    if report.failed:
        return Verdict.FAIL if report.when == "call" else Verdict.ERROR
    return Verdict.PASS if report.passed else None


def quarantine(report: pytest.TestReport) -> None:
    """Shown, but not blocking: to pytest that is an expected failure."""
    report.outcome, report.wasxfail = "skipped", "quarantined as flaky"
    setattr(report, STATUS, "quarantined")


def message_of(report: pytest.TestReport) -> str:
    if isinstance(report.longrepr, tuple):
        return report.longrepr[2]
    crash = getattr(report.longrepr, "reprcrash", None)
    return "\n\n".join(filter(None, (crash and crash.message, report.longreprtext)))
