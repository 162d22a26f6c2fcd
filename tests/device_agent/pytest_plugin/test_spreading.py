"""Suites on several devices, through pytest-xdist."""

import json
import os
import subprocess
import sys
import threading
from collections import Counter
from xml.etree import ElementTree

import pytest

from tests.support.driving import still, write
from tests.support.services import eventually, free_port

FLOW = "steps:\n- key: home\n- tap: Media\n- expect: '\"Amber Avenue\" is visible'"
SUITE = """
import pytest

@pytest.mark.parametrize("n", range(6))
def test_media(device, n):
    device.key("home")
    device.tap("Media")
    device.expect('"Amber Avenue" is visible')
"""


@pytest.fixture
def devices(simulate, brisk):
    return [still(simulate("head-unit", size=(800, 480))) for _ in range(2)]


def taps(device):
    return sum(event.kind == "tap" for event in device.inputs)


def run_flows(cli, count, *flags):
    for number in range(count):
        write(f"suite/{number}.yaml", FLOW)
    done = cli("run", "suite", "--json", "--junit", "junit.xml", *flags)
    return done, json.loads(done.stdout.splitlines()[-1])["summary"]["flows"]


def cases_in(path):
    return ElementTree.parse(path).findall(".//testcase")


def test_flows_are_spread_with_one_merged_report(devices, cli):
    done, outcomes = run_flows(cli, 6, "--all-devices")
    assert (done.returncode, outcomes, len(cases_in("junit.xml"))) == (0, {"pass": 6}, 6)
    assert sum(map(taps, devices)) == 6
    assert all(map(taps, devices))


def test_every_flow_can_run_on_each_device_whatever_the_default_serial(devices, cli, monkeypatch):
    monkeypatch.setenv("ANDROID_SERIAL", devices[0].serial)
    done, outcomes = run_flows(cli, 2, "--each")
    assert (done.returncode, outcomes, list(map(taps, devices))) == (0, {"pass": 4}, [2, 2])


def test_a_device_that_drops_out_is_set_aside_and_the_rest_go_on(devices, cli):
    dying = devices[0]
    killer = threading.Thread(target=lambda: eventually(lambda: dying.inputs) and dying.close())
    killer.start()
    done, outcomes = run_flows(cli, 6, "--all-devices", "--timeout", "8")
    killer.join()
    assert (done.returncode, outcomes) == (4, {"pass": 5, "error": 1})
    assert len(cases_in("junit.xml")) == 6


def test_pytest_starts_a_worker_for_each_device(pytester, devices):
    pytester.makepyfile(SUITE)
    run = pytester.runpytest_subprocess("-n", "auto", "--device-junit=junit.xml")
    run.assert_outcomes(passed=6)
    assert all(map(taps, devices))
    assert len(cases_in(pytester.path / "junit.xml")) == 6


def test_a_worker_behind_a_socket_gateway_adds_to_the_same_report(pytester, devices, tmp_path):
    pytester.makepyfile(SUITE)
    port = free_port()
    server = [sys.executable, "-u", "-m", "execnet.script.socketserver", f"127.0.0.1:{port}"]
    own_home = os.environ | {"DEVICE_AGENT_HOME": str(tmp_path / "other host")}
    with subprocess.Popen(server, env=own_home, cwd=pytester.path, stdout=subprocess.PIPE) as host:
        try:
            host.stdout.readline()
            gateways = ("--tx", "popen", "--tx", f"socket=127.0.0.1:{port}//chdir={pytester.path}")
            run = pytester.runpytest_subprocess(
                "--dist=each", *gateways, "--device-junit=junit.xml"
            )
        finally:
            host.kill()
    run.assert_outcomes(passed=12)
    assert Counter(map(taps, devices)) == {6: 2}
    assert len(cases_in(pytester.path / "junit.xml")) == 12
