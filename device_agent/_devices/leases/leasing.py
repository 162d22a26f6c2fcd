"""Leases devices, so that two jobs never use one at the same time."""

import logging
import re
import socket
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field

from device_agent._core.errors import DeviceError
from device_agent._core.settings import Settings
from device_agent._devices.adb.attach import is_network
from device_agent._devices.adb.server import AdbServer
from device_agent._devices.leases.config import FarmConfig
from device_agent._devices.leases.locks import host_lock, try_lock
from device_agent._devices.leases.redis_lease import RedisLease
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline

_log = logging.getLogger(__name__)
_POLL_S = 0.1
# These mean a different device on each host.
_HOST_RELATIVE = re.compile(r"emulator-\d+|(?:127[\d.]+|localhost|\[::1\]):\d+")


@dataclass
class _Hold:
    """What this process holds of one device, however many sessions it has on it."""

    undo: ExitStack = field(default_factory=ExitStack)
    shared: RedisLease | None = None
    users: int = 0


_holds: dict[str, _Hold] = {}
_holds_lock = threading.Lock()


class Lease:
    """The right to use one device, until it is released."""

    def __init__(self, serial: str, name: str, hold: _Hold) -> None:
        self.serial = serial
        self._name = name
        self._hold: _Hold | None = hold

    def confirm(self) -> None:
        """Raises if another job got the device, as it can while Redis restarts."""
        shared = self._hold.shared if self._hold else None
        if shared and not shared.trouble and not shared.rival:
            shared.claim()
        if shared and shared.rival:
            raise _busy(f"{self.serial}: its lease was lost to {shared.rival}")

    def release(self) -> None:
        """Give the device up."""
        with _holds_lock:
            hold, self._hold = self._hold, None
            if hold:
                hold.users -= 1
                if not hold.users:
                    del _holds[self._name]
                    hold.undo.close()


class Leases:
    """Hands out leases, through the locks that the settings name."""

    def __init__(self, settings: Settings) -> None:
        self.config = settings.table("farm", FarmConfig)
        self._redis_url = settings.redis_url and settings.redis_url.get_secret_value()

    def first_free(self, server: AdbServer, serials: Sequence[str], patience: Deadline) -> Lease:
        """Waits for any of the devices. Raises DeviceError when patience runs out."""
        has_told = False
        while True:
            refusals = []
            for serial in serials:
                try:
                    return self._take(server, serial)
                except DeviceError as refusal:
                    refusals.append(str(refusal))
            why = refusals[0] + (f" ({len(serials) - 1} more are busy)" if serials[1:] else "")
            if patience.expired:
                raise _busy(f"{why}; [farm] lease_wait sets how long to wait")
            if not has_told:
                _log.warning("%s; waiting up to %.0f s", why, patience.remaining_s)
                has_told = True
            patience.sleep(_POLL_S)

    def _take(self, server: AdbServer, serial: str) -> Lease:
        name = _device_name(server, serial)
        with _holds_lock:
            if name not in _holds:
                is_exempt = not self.config.leases or serial in self.config.inherited
                _holds[name] = _Hold() if is_exempt else self._new_hold(server, serial, name)
            _holds[name].users += 1
            return Lease(serial, name, _holds[name])

    def _new_hold(self, server: AdbServer, serial: str, name: str) -> _Hold:
        with ExitStack() as undo:
            lock = host_lock(self.config, name)
            if not try_lock(lock):
                raise _busy(f"{serial}: another job on this host is using it")
            undo.callback(lock.release)
            if not self._redis_url:
                return _Hold(undo.pop_all())
            is_per_host = self._is_per_host(serial)
            name = _on_its_host(server, serial) if is_per_host else name
            shared = RedisLease(self._redis_url, name, self.config.lease_expiry)
            undo.callback(shared.release)
            shared.claim()
            if shared.rival:
                hint = " (if that host has its own device of this name, set [farm] per_host)"
                raise _busy(f"{serial}: {shared.rival} is using it{'' if is_per_host else hint}")
            if shared.trouble and _other_hosts_reach(server, serial, is_per_host=is_per_host):
                raise _busy(f"{serial}: cannot ask Redis whether it is free: {shared.trouble}")
            if shared.trouble:
                _log.warning("leasing %s without Redis: %s", serial, shared.trouble)
            shared.keep()
            return _Hold(undo.pop_all(), shared)

    def _is_per_host(self, serial: str) -> bool:
        listed = map(str.casefold, self.config.per_host)
        return serial.casefold() in listed or bool(_HOST_RELATIVE.fullmatch(serial))


def _device_name(server: AdbServer, serial: str) -> str:
    """The same for every job that means the same device."""
    return _on_its_host(server, serial) if _HOST_RELATIVE.fullmatch(serial) else serial.casefold()


def _on_its_host(server: AdbServer, serial: str) -> str:
    host = socket.gethostname() if server.is_local else server.host
    return f"{host}/{serial.replace('localhost', '127.0.0.1')}".casefold()


def _other_hosts_reach(server: AdbServer, serial: str, *, is_per_host: bool) -> bool:
    return not server.is_local or (is_network(serial) and not is_per_host)


def _busy(message: str) -> DeviceError:
    return DeviceError(message, cause=Cause.DEVICE_BUSY)
