"""The end of a pytest run: report files, and the sections that pytest has none for."""

from contextlib import closing
from typing import Any

import pytest

from device_agent._core.errors import UsageError
from device_agent._pytest_plugin import NOTICES, state_of
from device_agent._results.reports.files import write_reports


def finish(session: pytest.Session) -> None:
    config = session.config
    folder = config.invocation_params.dir
    html, junit = (config.getoption(name) for name in ("device_report", "device_junit"))
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    try:
        with closing(state_of(config)) as state:
            if (html or junit) and not hasattr(config, "workerinput"):
                write_reports(state.log.load(), html and folder / html, junit and folder / junit)
    except UsageError as error:
        session.exitstatus = session.exitstatus or pytest.ExitCode.USAGE_ERROR
        if terminal:
            terminal.write_line(f"\ndevice_agent: {error}", red=True)


def show_own_sections(terminal: Any) -> None:
    for status in ("inconclusive", "quarantined"):
        if reports := terminal.stats.get(status):
            terminal.write_sep("=", status.upper(), yellow=True)
            for report in reports:
                terminal.write_sep("_", report.nodeid, yellow=True, bold=True)
                terminal.write_line(report.longreprtext)
    reports = (report for reports in terminal.stats.values() for report in reports)
    for line in sorted({line for report in reports for line in getattr(report, NOTICES, ())}):
        terminal.write_line(f"device_agent: {line}", yellow=True)
