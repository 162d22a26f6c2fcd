"""Simulated devices behind a real adb server of the tests' own."""

import os
import subprocess
from contextlib import ExitStack

import pytest

from device_agent._devices.adb import attach
from device_agent._devices.adb.link import Link
from device_agent._devices.adb.server import ISOLATED, adb_program, private_server
from device_agent._simulator.simulator import Simulator
from device_agent_protos.clock import Deadline


def soon(seconds=60):
    """A deadline that only a fault can reach."""
    return Deadline.after(seconds)


def adb(server, *arguments):
    """Runs the real adb command."""
    command = [adb_program(), *map(str, arguments)]
    environment = {**os.environ, **server.environment}
    return subprocess.run(command, env=environment, capture_output=True, timeout=120, check=False)


@pytest.fixture(scope="session")
def shared_adb_server():
    with private_server() as server:
        yield server


@pytest.fixture
def adb_server(shared_adb_server, monkeypatch):
    """The environment points at it, and it lists only this test's devices."""
    for name, value in {**shared_adb_server.environment, **ISOLATED}.items():
        monkeypatch.setenv(name, value)
    yield shared_adb_server
    attach.disconnect(shared_adb_server, "", soon())
    deadline = soon()
    while shared_adb_server.devices(deadline) and not deadline.expired:
        deadline.sleep(0.005)


@pytest.fixture
def simulate(adb_server):
    """Starts a `Simulator` with these arguments and, unless told not to, connects it."""
    with ExitStack() as stack:

        def start(*arguments, connect=True, **options):
            simulator = stack.enter_context(Simulator(*arguments, **options))
            # Disconnected first, or adb would keep calling a port that a later test may get.
            stack.callback(lambda: attach.disconnect(adb_server, simulator.serial, soon()))
            if connect:
                attach.bring_online(adb_server, simulator.serial, soon())
            return simulator

        yield start


@pytest.fixture
def head_unit(simulate):
    return simulate("head-unit")


@pytest.fixture
def phone(simulate):
    return simulate("phone")


@pytest.fixture
def link_to(adb_server, simulate):
    """Opens a `Link` to a simulator, and closes it after the test."""
    with ExitStack() as stack:
        yield lambda device: stack.enter_context(
            Link.open(device.serial, soon(), server=adb_server)
        )
