"""Keeps open what the steps on one device share: its lease, link, displays and the judge."""

from collections.abc import Callable
from contextlib import ExitStack, suppress

from device_agent._checking.budget import RunBudget
from device_agent._checking.checker import Checker
from device_agent._checking.client import SidecarClient
from device_agent._checking.options import check_models
from device_agent._checking.sources import open_display, open_source
from device_agent._core.settings import Settings
from device_agent._core.source import Source
from device_agent._devices.adb import attach
from device_agent._devices.adb.errors import NotSent
from device_agent._devices.adb.link import Link
from device_agent._devices.adb.server import AdbServer
from device_agent._devices.leases.leasing import Lease, Leases
from device_agent._driving.actions.concealing import CameraConcealer
from device_agent._driving.actions.display import Display
from device_agent._driving.actions.effects import Effects
from device_agent._driving.actions.health import DeviceHealth
from device_agent._driving.actions.recovery import Recovery
from device_agent._results.recorder import Recorder
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline

_POLL_S = 0.25


class OpenDevice:
    """Holds what lasts from step to step: the lease, link, displays and recorder.

    Nothing is opened until a step needs it, since a flow may begin by switching power on.
    """

    def __init__(
        self,
        settings: Settings,
        *,
        link: Link | None = None,
        run_id: str | None = None,
        budget: RunBudget | None = None,
    ) -> None:
        check_models(settings)
        self.settings = settings
        self.link = link
        self.health = DeviceHealth()
        self.recovery = Recovery()
        self.effects = Effects()
        self.budget = budget or RunBudget(settings)
        self._leases = Leases(settings)
        self._lease: Lease | None = None
        self._lease_wait_s = self._leases.config.lease_wait
        self._closing = ExitStack()
        self.sidecar = self._closing.enter_context(SidecarClient(settings))
        self.recorder = self._closing.enter_context(Recorder(settings, run_id=run_id))
        self._displays: dict[str | None, Display] = {}
        self._external: Checker | None = None

    @property
    def serial(self) -> str | None:
        """The serial of the device in use, or else the one in the settings."""
        holder = self.link or self._lease
        return holder.serial if holder else self.settings.serial

    @property
    def needs_adb(self) -> bool:
        """Whether there is a device to reach. A run may have nothing but an external source."""
        return bool(self.settings.serial) or not self.settings.has_external_source

    @property
    def any_source(self) -> Source | None:
        """A display that is already open, through which evidence can ask for the device's log."""
        return next((display.source for display in self._displays.values()), None)

    def reserve(self) -> None:
        """Wait for the device's lease, outside any step's deadline. Raises DeviceError."""
        if self._lease:
            self._lease.confirm()
        elif self.link:
            self._take_lease(self.link.server, self.link.serial, self._lease_wait_s)
        elif self.needs_adb:
            server, deadline = AdbServer.from_environment(), Deadline.after(self.settings.timeout)
            # A device that is not there yet is leased when a step attaches it.
            with suppress(NotSent):
                serial = attach.choose_serial(server, self.settings.serial, deadline)
                self._take_lease(server, serial, self._lease_wait_s)

    def confirm_lease(self) -> None:
        """Raise DeviceError if the lease was lost."""
        if self._lease:
            self._lease.confirm()

    def attach(self, deadline: Deadline, recover: Callable[[Link], None], *, patient: bool) -> Link:
        """Reach the device. If it is away, wait when `patient`; else `recover`, given a hook."""
        if self.link is None:
            server = AdbServer.from_environment()
            link = Link(server, self._choose_serial(server, deadline, patient=patient))
            if self._lease is None:
                self._take_lease(server, link.serial, deadline.remaining_s / 2)
            try:
                attach.bring_online(server, link.serial, deadline)
            except NotSent:
                if not patient and not self.recovery.hook:
                    raise
                if not patient:
                    recover(link)
            self.link = link
        return self.link

    def display(self, link: Link, name: str | None, deadline: Deadline) -> Display:
        """A display of the device, opened on first use. None means the one in the settings."""
        name = name or self.settings.display
        if name not in self._displays:
            settings = self.settings.without_external_source().with_(display=name)
            source = open_display(link, settings, deadline)
            self._displays[name] = Display(source, self._checker(source, settings))
        return self._displays[name]

    def external_checker(self, deadline: Deadline) -> Checker:
        """The checker of the external source, such as a camera, which is opened on first use."""
        if self._external is None:
            source = open_source(self.settings, deadline)
            self._closing.callback(source.close)
            self._external = self._checker(source, self.settings)
            self._external.concealer = CameraConcealer(
                lambda: [display.concealer for display in self._displays.values()]
            )
        return self._external

    def close(self) -> None:
        """Close all that was opened, and release the lease."""
        with self._closing:
            self.effects.stop_watching()
            if self.link:
                self.link.close()

    def _take_lease(self, server: AdbServer, serial: str, wait_s: float) -> None:
        # One wait in vain is enough: the steps that follow it end at once.
        self._lease_wait_s = 0.0
        self._lease = self._leases.first_free(server, [serial], Deadline.after(wait_s))
        self._closing.callback(self._lease.release)

    def _choose_serial(self, server: AdbServer, deadline: Deadline, *, patient: bool) -> str:
        while True:
            try:
                return attach.choose_serial(server, self.serial, deadline)
            except NotSent as error:
                if not patient or error.cause is not Cause.NO_DEVICE or deadline.remaining_s < 1:
                    raise
            deadline.sleep(_POLL_S)

    def _checker(self, source: Source, settings: Settings) -> Checker:
        checker = Checker(
            source,
            settings,
            sidecar=self.sidecar,
            history=self.recorder,
            budget=self.budget,
            inputs=self.effects.inputs,
        )
        self.effects.checkers.append(checker)
        return checker
