"""Chooses a pytest process's device, and keeps a session open on it."""

from typing import Any

import pytest

from device_agent._checking.budget import RunBudget
from device_agent._core.settings import Settings
from device_agent._devices.adb.server import AdbServer
from device_agent._devices.leases.serials import farm_serials
from device_agent._driving.api.session import Session
from device_agent._pytest_plugin.pool import DevicePool
from device_agent._results.store.run_log import RunLog


class WorkerDevice:
    """Gives each test its session.

    `assignment` is what pytest-xdist's controller told this worker; it is empty without one.
    """

    def __init__(self, settings: Settings, log: RunLog, assignment: dict[str, Any]) -> None:
        self._settings, self._log, self._assignment = settings, log, assignment
        self._budget = RunBudget(_share_of(settings, assignment.get("workers", 1)))
        self._serials: list[str] = assignment.get("serials", [])
        self._pool: DevicePool | None = None
        self._connection: Any = None
        self.session: Session | None = None

    def obtain(self, connection: Any) -> Session:
        """Return the session for the next test, and open one if the device has changed."""
        serial = None if connection is not None else self._serial()
        session = self.session
        if session is None or connection is not self._connection:
            self._close_session()
            settings = self._settings.with_(serial=serial) if serial else self._settings
            session = Session(settings, device=connection, log=self._log, budget=self._budget)
            self.session, self._connection = session, connection
        return session

    def take_notices(self) -> list[str]:
        """Return and forget the messages about devices that were set aside."""
        if self._pool is None:
            return []
        notices, self._pool.notices = self._pool.notices, []
        return notices

    def close(self) -> None:
        """Close the session and release the device."""
        self._close_session()
        if self._pool:
            self._pool.close()

    def _serial(self) -> str | None:
        if not self._assignment or self._settings.has_external_source:
            return None
        slot, server = int(self._assignment["slot"]), AdbServer.from_environment()
        self._serials = self._serials or farm_serials(self._settings, server)
        if self._assignment["each"]:
            if slot >= len(self._serials):
                pytest.skip("this host has more workers than devices")
            return self._serials[slot]
        if self._pool is None:
            self._pool = DevicePool(
                self._settings, self._serials, run_id=self._log.run_id, slot=slot
            )
        return self._pool.next_serial(self._close_session)

    def _close_session(self) -> None:
        session, self.session = self.session, None
        if session:
            session.close()


def _share_of(settings: Settings, workers: int) -> Settings:
    """A cap on spending is the whole run's."""
    cost, calls = settings.max_cost, settings.max_calls
    return settings.with_(max_cost=cost and cost / workers, max_calls=calls and calls // workers)
