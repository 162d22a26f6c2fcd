"""The report files that a run was asked for."""

from contextlib import suppress
from pathlib import Path

from device_agent._core.errors import UsageError
from device_agent._results.store.run_log import RunLog
from device_agent._results.store.runs import Run


def write_reports(run: Run, html: Path | None, junit: Path | None) -> None:
    if junit:
        from device_agent._results.reports.junit import write_junit

        write_junit(run, junit)
    if html:
        from device_agent._results.reports.html import write_html

        write_html(run, html)


def write_unfinished_reports(log: RunLog, html: Path | None, junit: Path | None) -> None:
    """Write red reports as a run begins, or a killed run would leave the last run's green ones."""
    # Trouble is reported once, when the run has ended.
    with suppress(UsageError):
        if html or junit:
            write_reports(log.load(), html, junit)
