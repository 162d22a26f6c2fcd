from pathlib import Path

import pytest

from device_agent._core.settings import load_settings
from device_agent._results.store.run_log import RunLog
from tests.support.browser import browser, page  # noqa: F401
from tests.support.records import command


@pytest.fixture
def log():
    with RunLog(load_settings()) as opened:
        yield opened


@pytest.fixture
def report(log):
    """Records tests, and has `device_agent report` write them with the given flag."""

    def write(flag, *cases):
        for case in cases:
            log.add(case)
        path = Path(f"报告 #1/night 50%.{flag}").absolute()
        assert command("report", f"--{flag}", path).code == 0
        return path

    return write
