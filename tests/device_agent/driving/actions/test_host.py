"""Programs that a flow runs on this computer."""

import os
import sys
from pathlib import Path

import pytest

from device_agent._core.platform import script_command
from device_agent._driving.actions.host import run_on_host
from device_agent._driving.actions.steps import Host
from device_agent._driving.actions.stopped import Stopped
from device_agent_protos.clock import Deadline
from tests.support.services import eventually


def has_ended(reader):
    """Whether no process holds the pipe any more."""
    try:
        return os.read(reader, 1) == b""
    except BlockingIOError:
        return False


def test_a_step_that_times_out_is_killed_with_its_children():
    os.mkfifo("held")
    reader = os.open("held", os.O_RDONLY | os.O_NONBLOCK)
    script = "(trap '' TERM; echo; exec sleep 30) > held & wait"
    with pytest.raises(Stopped, match="did not end in time, and was killed"):
        run_on_host(Host(host=["sh", "-c", script]), Path(), None, Deadline.after(1))
    assert os.read(reader, 1) == b"\n"
    eventually(lambda: has_ended(reader), within_s=10)
    os.close(reader)


def test_windows_is_told_what_runs_a_script(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        commands = [script_command(Path(name)) for name in ("can.PY", "on.ps1", "on.bat")]
    assert commands == [
        [sys.executable, "can.PY"],
        ["powershell", "-NoProfile", "-File", "on.ps1"],
        ["on.bat"],
    ]
