"""The devices that a suite may use."""

from device_agent._core.settings import Settings
from device_agent._devices.adb.attach import choose_serial
from device_agent._devices.adb.server import AdbServer
from device_agent._devices.leases.config import FarmConfig
from device_agent_protos.clock import Deadline


def farm_serials(settings: Settings, server: AdbServer) -> list[str]:
    """Offline ones too: one that is silently left out would pass for tested. Never empty."""
    deadline = Deadline.after(settings.timeout)
    named = (settings.serial,) if settings.serial else settings.table("farm", FarmConfig).devices
    serials = named or sorted(device.serial for device in server.devices(deadline))
    if not serials:
        return [choose_serial(server, None, deadline)]  # which says why there is none
    return list(dict.fromkeys(choose_serial(server, serial, deadline) for serial in serials))
