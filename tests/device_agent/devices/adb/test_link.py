"""Reaching a device, and losing it."""

import socket

import numpy as np
import pytest

from device_agent._core.errors import DeviceError, UsageError
from device_agent._devices.adb import server as server_module
from device_agent._devices.adb.errors import LinkError, NotSent, ReplyLost
from device_agent._devices.adb.link import Link
from device_agent._devices.adb.server import AdbServer, private_server
from device_agent._devices.adb.source import AdbSource
from device_agent._simulator import sync
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline, SystemClock
from tests.support.adb import soon


@pytest.fixture
def closed_port():
    """Bound, so that nothing else can take it, but not listening."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def refusal(serial, deadline=None):
    with pytest.raises(NotSent) as error:
        Link.open(serial, deadline or soon())
    assert "\n" not in str(error.value)
    return error.value.cause, str(error.value)


def test_the_only_device_is_chosen_and_never_one_of_several(simulate):
    assert refusal(None)[0] is Cause.NO_DEVICE
    first = simulate()
    assert Link.open(None, soon()).serial == first.serial
    second = simulate("phone")
    cause, message = refusal(None)
    assert cause is Cause.SEVERAL_DEVICES
    assert all(word in message for word in (first.serial, second.serial, "--serial"))


def test_a_network_serial_is_connected_when_needed(simulate):
    device = simulate(connect=False)
    assert Link.open(device.serial, soon()).sdk(soon()) == 34


def test_a_serial_that_leads_nowhere_says_why(adb_server, closed_port):
    assert refusal("R58M12ABCDE") == (
        Cause.NO_DEVICE,
        "R58M12ABCDE: not found; `device_agent devices` lists what is attached",
    )
    assert "cannot connect: Connection refused" in refusal(f"127.0.0.1:{closed_port}")[1]


def test_an_unauthorized_device_says_what_to_do(simulate):
    device = simulate(connect=False)
    device.faults.unauthorized = True
    cause, message = refusal(device.serial)
    assert (cause, "accept the USB debugging prompt" in message) == (
        Cause.DEVICE_UNAUTHORIZED,
        True,
    )


def test_a_silent_device_is_offline_and_is_usable_once_it_answers(simulate):
    device = simulate(connect=False)
    device.faults.offline = True
    assert refusal(device.serial, Deadline.after(1))[0] is Cause.DEVICE_OFFLINE
    device.faults.offline = False
    assert Link.open(device.serial, soon()).sdk(soon()) == 34


@pytest.mark.parametrize("command", ["getprop", "dumpsys display", "screencap"])
def test_a_command_that_hangs_ends_at_the_deadline(head_unit, source_of, command):
    source = source_of(head_unit)
    head_unit.faults.hangs_on = command
    with pytest.raises(LinkError, match="did not answer in time") as error:
        source.grab(Deadline.after(0.5))
    assert error.value.cause is Cause.DEADLINE


def test_a_reply_that_trickles_ends_at_the_deadline(simulate, link_to):
    device = simulate(sdk=23)
    link = link_to(device)
    device.costs.link_bytes_per_s = 40_000
    with pytest.raises(ReplyLost, match="did not answer in time"):
        link.exec_out("screencap", Deadline.after(0.5))


def test_a_dead_peer_that_adb_still_lists_is_connected_afresh(head_unit, source_of):
    source = source_of(head_unit)
    source.grab(soon())
    head_unit.abandon_link()
    assert np.array_equal(source.grab(Deadline.after(12)).pixels, head_unit.pixels())


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("command", ["getprop", "dumpsys display", "screencap", "dumpsys power"])
def test_a_read_survives_a_link_that_drops(simulate, source_of, when, command):
    device = simulate(size=(640, 360))
    source = source_of(device)
    device.cut_link(when, matching=command)
    assert np.array_equal(source.grab(soon()).pixels, device.pixels())
    assert device.device.cut is None


@pytest.mark.parametrize("command", ["md5sum", "sync:", "app_process", "tcp:"])
def test_a_hierarchy_survives_a_link_that_drops(head_unit, source_of, command):
    head_unit.cut_link("before", matching=command)
    assert source_of(head_unit).hierarchy(soon()).origin == "uiautomator2"


def test_a_command_whose_reply_is_lost_is_not_sent_again(head_unit, link_to):
    link = link_to(head_unit)
    head_unit.cut_link("after", matching="input")
    with pytest.raises(ReplyLost):
        link.shell("input keyevent 3", soon())
    assert len(head_unit.inputs) == 1


def test_a_device_comes_back_after_another_adb_replaces_the_server(simulate):
    device = simulate(connect=False, size=(640, 360))
    with private_server() as server, Link.open(device.serial, soon(), server=server) as link:
        source = AdbSource(link)
        source.grab(soon())
        server.stop(soon())
        assert np.array_equal(source.grab(soon()).pixels, device.pixels())


@pytest.mark.parametrize("sdk", [23, 34])
def test_a_command_gives_its_output_and_status(simulate, link_to, sdk):
    reply = link_to(simulate(sdk=sdk)).shell("echo '蓝牙 on'; exit 7", soon())
    assert (reply.output, reply.exit_code) == ("蓝牙 on\n", 7)


@pytest.mark.parametrize("text", ["x" * 70_000, "a\0b", "\ud800"], ids=["long", "NUL", "surrogate"])
def test_a_command_that_adb_cannot_carry_is_refused(head_unit, link_to, text):
    link = link_to(head_unit)
    with pytest.raises(UsageError, match="a command for the device"):
        link.shell(f"echo {text}", soon())
    assert link.shell("true", soon()).exit_code == 0


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, ("127.0.0.1", 5037)),
        ({"ANDROID_ADB_SERVER_HOST": "bench", "ANDROID_ADB_SERVER_PORT": " 6000"}, ("bench", 6000)),
        ({"ANDROID_ADB_SERVER_ADDRESS": "bench"}, ("bench", 5037)),
        ({"ADB_SERVER_SOCKET": "tcp:6000", "ANDROID_ADB_SERVER_HOST": "x"}, ("127.0.0.1", 6000)),
        ({"ADB_SERVER_SOCKET": "tcp:[2001:db8::7]:6000"}, ("2001:db8::7", 6000)),
    ],
)
def test_every_variable_that_names_a_server_is_read(monkeypatch, variables, expected):
    monkeypatch.setattr(server_module.os, "environ", variables)
    server = AdbServer.from_environment()
    assert server == AdbServer(*expected)
    monkeypatch.setattr(server_module.os, "environ", server.environment)
    assert AdbServer.from_environment() == server


@pytest.mark.parametrize(
    ("name", "value"), [("ADB_SERVER_SOCKET", "bench:5037"), ("ANDROID_ADB_SERVER_PORT", "70000")]
)
def test_a_bad_server_address_names_its_variable(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(UsageError, match=name):
        AdbServer.from_environment()


# A spelling of this machine's address that is not recognised as local.
REMOTE = "127.1"


def test_a_remote_server_serves_frames_and_hierarchies(adb_server, head_unit, monkeypatch):
    monkeypatch.setenv("ADB_SERVER_SOCKET", f"tcp:{REMOTE}:{adb_server.port}")
    with Link.open(None, soon()) as link:
        source = AdbSource(link)
        assert not link.server.is_local
        assert np.array_equal(source.grab(soon()).pixels, head_unit.pixels())
        assert source.hierarchy(soon()).origin == "uiautomator2"


def test_a_remote_server_that_is_down_does_not_start_a_local_one(closed_port, monkeypatch):
    monkeypatch.setenv("ADB_SERVER_SOCKET", f"tcp:{REMOTE}:{closed_port}")
    monkeypatch.setattr(AdbServer, "start", lambda *_: pytest.fail("a server was started"))
    assert f"the adb server at {REMOTE}:{closed_port} did not answer" in refusal(None)[1]


def test_a_refused_copy_gives_the_device_s_reason(head_unit, link_to, tmp_path):
    (tmp_path / "app.apk").write_bytes(b"PK")
    with pytest.raises(DeviceError, match="Read-only file system"):
        link_to(head_unit).push(tmp_path / "app.apk", "/system/app.apk", soon())


@pytest.mark.parametrize("reply", [b"", b"OKAY\0\0", b"FAIL\x09\0\0\0"])
def test_a_copy_whose_reply_is_cut_short_is_a_lost_link(head_unit, monkeypatch, tmp_path, reply):
    def answer_in_part(_, stream):
        stream.read(8)
        stream.write(reply)

    monkeypatch.setattr(sync, "serve", answer_in_part)
    (tmp_path / "app.apk").write_bytes(b"PK")
    with Link.open(None, soon()) as link, pytest.raises(ReplyLost):
        link.push(tmp_path / "app.apk", "/data/local/tmp/app.apk", soon())


def test_a_time_out_leaves_the_deadline_expired_on_a_coarse_clock(head_unit, link_to):
    class Lagging(SystemClock):
        """Behind the sockets' timers, as the clock on Windows is between two ticks."""

        def now(self):
            return 0.8 * super().now()

    link, head_unit.faults.hangs_on = link_to(head_unit), "sleep"
    deadline = Deadline.after(0.3, Lagging())
    with pytest.raises(LinkError, match="did not answer in time"):
        link.shell("sleep 9", deadline)
    assert deadline.expired
