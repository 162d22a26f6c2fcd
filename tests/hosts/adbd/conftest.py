"""Here `head_unit` is reached through Android's adbd. Only its Android programs are simulated."""

import socket

import pytest

from device_agent._devices.adb import attach
from device_agent._simulator.simulator import Simulator
from tests.hosts.adbd.adbd import Adbd, link_programs
from tests.hosts.adbd.programs import STAND_INS, RealFiles, stand_ins
from tests.support.adb import soon


@pytest.fixture(scope="session")
def programs(tmp_path_factory):
    # adbd gives a shell to whoever connects.
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        pytest.exit("run these tests with `make test-adbd`, which cuts them off the network", 4)
    folder = tmp_path_factory.mktemp("bin")
    link_programs(folder, STAND_INS)
    return folder


@pytest.fixture
def root(tmp_path):
    """The device's /data is in it."""
    return tmp_path / "device"


@pytest.fixture
def adbd(programs, root):
    daemon = Adbd(programs, root)
    yield daemon
    daemon.stop()


@pytest.fixture
def head_unit(adbd, adb_server, root):
    with Simulator() as simulator, stand_ins(simulator.device):
        simulator.serial = adbd.serial
        simulator.device.files, simulator.device.drop_links = RealFiles(root), adbd.restart
        attach.bring_online(adb_server, adbd.serial, soon())
        yield simulator


@pytest.fixture
def link(head_unit, link_to):
    return link_to(head_unit)
