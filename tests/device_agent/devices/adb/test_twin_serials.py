"""Engineering units often share a USB serial. Simulators cannot, so the listing is doubled."""

import pytest

from device_agent import DeviceError
from device_agent._devices.adb.link import Link
from device_agent._devices.adb.server import AdbServer
from tests.support.adb import soon


@pytest.mark.parametrize("named", [True, False])
def test_two_devices_with_one_serial_are_named_as_the_cause(
    head_unit, adb_server, monkeypatch, named
):
    listed = adb_server.devices(soon())
    # The simulator's tear-down waits for the device to leave the true listing.
    with monkeypatch.context() as patch:
        patch.setattr(AdbServer, "devices", lambda *_: listed * 2)
        with pytest.raises(DeviceError, match="several devices have this serial"):
            Link.open(head_unit.serial if named else None, soon(), server=adb_server)
