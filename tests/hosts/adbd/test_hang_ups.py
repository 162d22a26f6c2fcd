import subprocess
import sys

import numpy as np
import pytest

from device_agent._devices.adb.errors import LinkError, ReplyLost
from device_agent._devices.adb.source import AdbSource
from device_agent_protos.causes import Cause
from tests.hosts.adbd.adbd import await_true
from tests.support.adb import soon
from tests.support.driving import delivered

_READ_A_HIERARCHY = """
import sys
from device_agent._devices.adb.link import Link
from device_agent_protos.clock import Deadline
link = Link.open(None, Deadline.after(60))
link.automation.call("dumpWindowHierarchy", {}, Deadline.after(60))
print("read", flush=True)
sys.stdin.read()
"""


@pytest.mark.parametrize("call", ["shell", "exec_out"])
@pytest.mark.parametrize("command", ["sleep 600", "sleep 600 | cat; true"])
def test_a_command_that_times_out_ends_on_the_device(adbd, link, call, command):
    with pytest.raises(ReplyLost) as lost:
        getattr(link, call)(f"touch /data/began; {command}", soon(1))
    assert lost.value.cause is Cause.DEADLINE
    assert link.shell("test -e /data/began", soon()).exit_code == 0
    await_true(lambda: not adbd.processes("sleep"), 10)


def test_a_killed_command_is_no_success(link):
    assert link.shell("kill -KILL $$", soon()).exit_code == 137


@pytest.mark.usefixtures("head_unit")
def test_the_hierarchy_server_ends_with_a_killed_job(adbd):
    command = [sys.executable, "-c", _READ_A_HIERARCHY]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as job:
        assert job.stdout.readline() == b"read\n"
        assert adbd.processes("app_process")
        job.kill()
    await_true(lambda: not adbd.processes("app_process"))


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_capture_is_repeated_when_adbd_dies(head_unit, link, when):
    head_unit.show_text("Main")
    head_unit.cut_link(when, matching="^screencap")
    frame = AdbSource(link).grab(soon())
    assert link.generation == 1
    assert np.array_equal(frame.pixels, head_unit.pixels())


def test_a_tap_is_not_repeated_when_adbd_dies_before_the_reply(car, unit):
    car.cut_link("after", matching="^input")
    unit.tap("Navigation")
    assert car.device.cut is None
    assert delivered(car) == [("tap", "Navigation")]


def test_a_tap_that_died_with_adbd_is_no_pass(cli, car):
    car.cut_link("before", matching="^input")
    done = cli("act", "tap", "Navigation", "--json")
    assert (done.returncode, delivered(car)) == (4, [])
    assert Cause.OUTCOME_UNKNOWN in done.stdout


def test_a_frozen_adbd_meets_the_deadline_and_serves_again_once_thawed(adbd, link):
    link.shell("true", soon())
    [daemon] = adbd.processes("adbd")
    daemon.suspend()
    with pytest.raises(LinkError) as lost:
        link.shell("true", soon(0.5))
    assert lost.value.cause is Cause.DEADLINE

    daemon.resume()

    assert link.query("echo back", soon()).stdout == "back\n"
