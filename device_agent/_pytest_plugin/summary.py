"""The start and end of a pytest run: report files, and the sections that pytest has none for."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import pytest

from device_agent._core.errors import UsageError
from device_agent._core.interruption import cleaning_up
from device_agent._pytest_plugin import NOTICES, state_of
from device_agent._results.reports.files import write_reports, write_unfinished_reports
from device_agent._results.store.run_model import WHOLE_RUN

_COMPLETE = (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED)


def start(config: pytest.Config) -> None:
    # A mistake in the settings is reported where they are needed.
    with suppress(UsageError):
        write_unfinished_reports(state_of(config).log, *_destinations(config))


def finish(session: pytest.Session) -> None:
    config = session.config
    html, junit = _destinations(config)
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    try:
        with cleaning_up(), closing(state_of(config)) as state:
            # pytest-xdist calls a stop at --maxfail an interruption.
            maxfail = config.getoption("maxfail") or 0
            if session.exitstatus in _COMPLETE or 0 < maxfail <= session.testsfailed:
                state.log.end(WHOLE_RUN)
            if (html or junit) and not hasattr(config, "workerinput"):
                write_reports(state.log.load(), html, junit)
    except UsageError as error:
        session.exitstatus = session.exitstatus or pytest.ExitCode.USAGE_ERROR
        if terminal:
            terminal.write_line(f"\ndevice_agent: {error}", red=True)


def _destinations(config: pytest.Config) -> tuple[Path | None, Path | None]:
    folder = config.invocation_params.dir
    html, junit = (config.getoption(name) for name in ("device_report", "device_junit"))
    return html and folder / html, junit and folder / junit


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
