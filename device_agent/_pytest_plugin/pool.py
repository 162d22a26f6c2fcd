"""Chooses the device for a worker's next test. pytest-xdist chooses the test."""

from collections.abc import Callable, Sequence

from device_agent._core.errors import DeviceError
from device_agent._core.settings import Settings
from device_agent._devices.adb.link import Link
from device_agent._devices.adb.server import AdbServer
from device_agent._devices.leases.leasing import Lease, Leases
from device_agent._devices.leases.locks import host_lock, try_lock
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline

_PROBE_S = 5.0
_ASIDE_S = 60.0


class DevicePool:
    """Lets a worker keep its device from test to test, unless another worker has none.

    Whoever waits for a device holds the run's turnstile, and whoever finds the turnstile held
    gives up their device and queues. So a worker whose device died shares those that are left.
    """

    def __init__(
        self, settings: Settings, serials: Sequence[str], *, run_id: str, slot: int
    ) -> None:
        first = slot % len(serials)
        self._serials = [*serials[first:], *serials[:first]]
        self._server = AdbServer.from_environment()
        self._leases = Leases(settings)
        self._turnstile = host_lock(self._leases.config, f"turnstile {run_id}")
        self._lease: Lease | None = None
        self._aside: dict[str, tuple[Deadline, DeviceError]] = {}
        self._has_waited_in_vain = False
        self.notices: list[str] = []

    def next_serial(self, let_go: Callable[[], None]) -> str:
        """Return the serial of a working device that this worker has leased.

        `let_go` ends the worker's use of its last device, before another may have it.
        """
        if self._lease and not self._is_wanted() and self._is_usable(self._lease):
            return self._lease.serial
        let_go()
        self.close()
        with self._turnstile:
            lease = self._await_device()
        while not self._is_usable(lease):
            lease.release()
            with self._turnstile:
                lease = self._await_device()
        self._lease = lease
        return lease.serial

    def close(self) -> None:
        """Release the lease, if there is one."""
        if self._lease:
            self._lease.release()
        self._lease = None

    def _is_wanted(self) -> bool:
        if is_free := try_lock(self._turnstile):
            self._turnstile.release()
        return not is_free

    def _await_device(self) -> Lease:
        self._aside = {s: aside for s, aside in self._aside.items() if not aside[0].expired}
        serials = [serial for serial in self._serials if serial not in self._aside]
        if not serials:
            error = self._aside[self._serials[0]][1]
            raise DeviceError(f"no device is left to run on; {error}", cause=error.cause)
        wait_s = 0.0 if self._has_waited_in_vain else self._leases.config.lease_wait
        self._has_waited_in_vain = True
        lease = self._leases.first_free(self._server, serials, Deadline.after(wait_s))
        self._has_waited_in_vain = False
        return lease

    def _is_usable(self, lease: Lease) -> bool:
        try:
            lease.confirm()
            Link(self._server, lease.serial).reconnect(Deadline.after(_PROBE_S))
        except DeviceError as error:
            if error.cause is not Cause.DEVICE_BUSY:
                self._aside[lease.serial] = (Deadline.after(_ASIDE_S), error)
            self.notices.append(f"set aside {error}")
            return False
        return True
