"""Checks of adb and of a device as a whole."""

from collections.abc import Iterator

from device_agent._core.errors import DeviceAgentError
from device_agent._core.settings import Settings
from device_agent._core.source import FRAMEBUFFER
from device_agent._devices.adb.displays import find_display, list_displays
from device_agent._devices.adb.link import Link
from device_agent._devices.adb.server import AdbServer
from device_agent._profiles import choose_profile
from device_agent._tools.doctor.diagnosis import Diagnosis
from device_agent._tools.doctor.display_checks import DisplayCheck
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline

_PROTOCOL = 41
_REMEDIES = {
    Cause.DEADLINE: "restart the device, or allow more time with --timeout",
    Cause.LINK_LOST: "check the cable or the network, and that no other adb is replacing this one",
}


class DeviceCheck:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.link: Link | None = None
        """Set once the device has been reached."""
        self.may_show_screens = False
        """Set once no display's profile has turned out to redact anything."""
        self.no_hierarchy = settings.no_hierarchy

    def run(self) -> Iterator[Diagnosis]:
        server = AdbServer.from_environment()
        yield (adb := self._check_server(server))
        if adb.status == "problem":
            return
        try:
            self.link = Link.open(self._settings.serial, self._deadline(), server=server)
            yield self._check_device(self.link)
            yield from self._check_displays(self.link)
        except DeviceAgentError as error:
            yield Diagnosis("problem", "device", str(error), _REMEDIES.get(error.cause, ""))

    def close(self) -> None:
        if self.link:
            self.link.close()

    def _deadline(self) -> Deadline:
        return Deadline.after(self._settings.timeout)

    def _check_server(self, server: AdbServer) -> Diagnosis:
        try:
            version = int(server.ask("host:version", self._deadline()), 16)
        except (DeviceAgentError, ValueError) as error:
            remedy = "check ADB_SERVER_SOCKET and ANDROID_ADB_SERVER_HOST and _PORT"
            shared = "" if server.is_local else "; a remote server needs `adb -a start-server`"
            return Diagnosis("problem", "adb", str(error), remedy + shared)
        detail = f"server at {server}, protocol {version}"
        if version < _PROTOCOL:
            remedy = "use one adb for every tool: two versions keep replacing each other's server"
            return Diagnosis("warning", "adb", detail, remedy)
        return Diagnosis("ok", "adb", detail)

    def _check_device(self, link: Link) -> Diagnosis:
        properties = link.properties(self._deadline())
        model, release, sdk, build = (
            properties.get(f"ro.{name}", "unknown")
            for name in (
                "product.model",
                "build.version.release",
                "build.version.sdk",
                "build.type",
            )
        )
        detail = f"{link.serial}: {model}, Android {release} (API {sdk}), {build} build"
        if properties.get("sys.boot_completed") != "1":
            return Diagnosis("warning", "device", f"{detail}, still booting", "wait, and run again")
        return Diagnosis("ok", "device", detail)

    def _check_displays(self, link: Link) -> Iterator[Diagnosis]:
        settings, displays = self._settings, list_displays(link, self._deadline())
        properties = link.properties(self._deadline())
        profile = choose_profile(
            settings.profile,
            settings=settings,
            properties=properties,
            size=None,
            traits=FRAMEBUFFER,
        )
        self.no_hierarchy |= profile.no_hierarchy
        chosen = find_display(link.serial, displays, settings.display or "", profile.displays)
        checks: list[DisplayCheck] = []
        for display in [chosen] if settings.display else displays:
            check = DisplayCheck(link, display, settings, profile, is_chosen=display == chosen)
            yield from check.run(checks)
            checks.append(check)
        self.no_hierarchy |= any(check.no_hierarchy for check in checks)
        self.may_show_screens = len(checks) == len(displays) and not any(c.redacts for c in checks)
