"""Pytest itself runs in Windows Python here, and `device_agent.exe` comes from our wheel."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from device_agent._devices.adb.server import AdbServer


def pytest_collection():
    if sys.platform != "win32":
        raise pytest.UsageError("run these tests with `make test-windows`")


@pytest.fixture(scope="session")
def shared_adb_server():
    return AdbServer(port=int(os.environ["DEVICE_AGENT_TEST_ADB_PORT"]))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Its name has a space and letters outside Windows-1252, as users' folders do."""
    path = tmp_path / "José 王" / "device_agent"
    path.parent.mkdir()
    monkeypatch.setenv("DEVICE_AGENT_HOME", str(path))
    monkeypatch.chdir(path.parent)
    return path


@pytest.fixture
def cli():
    """Runs the command into pipes, which Windows does not give UTF-8. Gives bytes."""

    def run(*arguments):
        command = [Path(sys.executable).with_name("device_agent.exe"), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, timeout=180, check=False)

    return run
