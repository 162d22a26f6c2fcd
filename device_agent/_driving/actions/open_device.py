"""One device and all that is kept open for it: the link, its displays and the judge."""

from contextlib import ExitStack, suppress

from device_agent._checking.budget import RunBudget
from device_agent._checking.checker import Checker
from device_agent._checking.client import SidecarClient
from device_agent._checking.options import check_models
from device_agent._checking.sources import open_source
from device_agent._core.settings import Settings
from device_agent._core.source import Source
from device_agent._devices.adb import attach
from device_agent._devices.adb.errors import NotSent
from device_agent._devices.adb.link import Link
from device_agent._devices.adb.server import AdbServer
from device_agent._devices.adb.source import AdbSource
from device_agent._devices.leases.leasing import Lease, Leases
from device_agent._driving.actions.display import Display
from device_agent._driving.actions.health import DeviceHealth
from device_agent._driving.actions.held_recorder import HeldRecorder
from device_agent._driving.actions.progress import Progress
from device_agent._driving.actions.recovery import Recovery
from device_agent._driving.actions.step_context import StepContext
from device_agent._profiles import choose_profile
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline

_POLL_S = 0.25


class OpenDevice:
    """Nothing is opened until a step needs it, since a flow may begin by switching power on."""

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
        self.budget = budget or RunBudget(settings)
        self._leases = Leases(settings)
        self._lease: Lease | None = None
        self._lease_wait_s = self._leases.config.lease_wait
        self._closing = ExitStack()
        self.sidecar = self._closing.enter_context(SidecarClient(settings))
        self.recorder = self._closing.enter_context(HeldRecorder(settings, run_id=run_id))
        self._stages: dict[str | None, Display] = {}
        self._camera: Checker | None = None

    @property
    def serial(self) -> str | None:
        holder = self.link or self._lease
        return holder.serial if holder else self.settings.serial

    def reserve(self) -> None:
        """Waits for the device's lease, outside any step's deadline. Raises DeviceError."""
        if self._lease:
            self._lease.confirm()
        elif self.link:
            self._take_lease(self.link.server, self.link.serial, self._lease_wait_s)
        elif self.settings.serial or not self.settings.camera:
            server, deadline = AdbServer.from_environment(), Deadline.after(self.settings.timeout)
            # A device that is not there yet is leased when a step attaches it.
            with suppress(NotSent):
                serial = attach.choose_serial(server, self.settings.serial, deadline)
                self._take_lease(server, serial, self._lease_wait_s)

    def confirm_lease(self) -> None:
        if self._lease:
            self._lease.confirm()

    def attach(self, progress: Progress, *, patient: bool = False) -> Link:
        """With `patient`, a device that is not there yet is waited for."""
        if self.link is None:
            server = AdbServer.from_environment()
            link = Link(server, self._choose_serial(server, progress.deadline, patient=patient))
            if self._lease is None:
                self._take_lease(server, link.serial, progress.deadline.remaining_s / 2)
            try:
                attach.bring_online(server, link.serial, progress.deadline)
            except NotSent:
                if not patient and not self.recovery.hook:
                    raise
                if not patient:
                    self.recovery.reconnect(link, progress)
            self.link = link
        return self.link

    def job(self, display: str | None, progress: Progress) -> StepContext:
        link, display = self.attach(progress), display or self.settings.display
        if display not in self._stages:
            self._stages[display] = self.recovery.persist(
                link, lambda: self._open_stage(link, display, progress.deadline), progress
            )
        progress.source = self._stages[display].source
        return StepContext(self._stages[display], self.recovery, progress)

    def camera(self, deadline: Deadline) -> Checker:
        if self._camera is None:
            source = open_source(self.settings, deadline)
            self._closing.callback(source.close)
            self._camera = self._checker(source, self.settings)
        return self._camera

    def close(self) -> None:
        with self._closing:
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

    def _open_stage(self, link: Link, display: str | None, deadline: Deadline) -> Display:
        settings = self.settings.with_(display=display, camera=None)
        properties = link.properties(deadline)
        profile = choose_profile(
            settings.profile, settings=settings, properties=properties, size=None, kind="adb"
        )
        no_hierarchy = settings.no_hierarchy or profile.no_hierarchy
        source = AdbSource(
            link,
            display=display,
            no_hierarchy=no_hierarchy,
            home=settings.home,
            profile_displays=profile.displays,
        )
        return Display(source, self._checker(source, settings), pixels_only=no_hierarchy)

    def _checker(self, source: Source, settings: Settings) -> Checker:
        return Checker(
            source, settings, sidecar=self.sidecar, recorder=self.recorder, budget=self.budget
        )
