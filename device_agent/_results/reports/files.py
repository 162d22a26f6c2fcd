"""The report files that a run was asked for."""

from pathlib import Path

from device_agent._results.store.runs import Run


def write_reports(run: Run, html: Path | None, junit: Path | None) -> None:
    if junit:
        from device_agent._results.reports.junit import write_junit

        write_junit(run, junit)
    if html:
        from device_agent._results.reports.html import write_html

        write_html(run, html)
