"""Everything that one simulated device remembers."""

import itertools
import re
import threading
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from device_agent._simulator.faults import Costs, Faults
from device_agent._simulator.log import Log
from device_agent._simulator.models import CLUSTER_SIZE, DeviceModel
from device_agent._simulator.ui.apps import app_windows
from device_agent._simulator.ui.cluster import cluster_windows
from device_agent._simulator.ui.display import SimulatedDisplay
from device_agent._simulator.ui.state import APPS, LAUNCHER, Dialog, UiState

When = Literal["before", "after"]
BOOT_ID = "/proc/sys/kernel/random/boot_id"
FIRST_PANEL_ID = 4619827259835644672
_WRITABLE = ("/data/local/tmp", "/sdcard", "/storage/emulated")


@dataclass(frozen=True)
class Input:
    """One input that reached the device, by any route."""

    kind: Literal["tap", "long_press", "swipe", "key", "text", "rotary"]
    value: tuple[int, ...] | str
    display: int = 0
    target: str = ""
    """The label of the control that a touch landed on."""


@dataclass
class Cut:
    remaining: int
    when: When
    matching: str


class SimulatedDevice:
    def __init__(self, model: DeviceModel, sdk: int, size: tuple[int, int]) -> None:
        self.model, self.sdk = model, sdk
        self.properties = model.properties(sdk)
        self.faults, self.costs, self.log = Faults(), Costs(), Log()
        self.state = UiState(self.costs, is_car=model.is_car, night=model.is_car)
        self.lock = threading.RLock()
        self.files = {BOOT_ID: f"{uuid.uuid4()}\n".encode()}
        self.settings: dict[str, str] = {}
        self.user = 10 if model.is_car else 0
        self.user_started_at = 0.0
        self.passengers: dict[int, int] = {}
        """The user of each display that has its own."""
        self.in_front: dict[int, str] = {}
        """The app that was launched on each display but the main one."""
        self.launchers: dict[str, list[str]] = {}
        """The launcher activities of each package that has not just one."""
        self.speed_is_postdated = False
        """After `emulate-driving-state drive`, which makes later speeds count as older."""
        self.packages = {LAUNCHER, "com.android.systemui", *APPS}
        self.touched_display = 0
        """Where a key goes that names no display."""
        self.inputs: list[Input] = []
        self.commands: list[str] = []
        self.cut: Cut | None = None
        self.automation_port: str | None = None
        self.automation_flags = 0
        self.suppresses_accessibility = False
        """While UiAutomation is connected without flag 1. The rotary service is then off."""
        self.clipboard = ""
        self.compressed = (b"", b"")
        """The last input and output of gzip."""
        self.booted_at = time.monotonic() - 600
        self.drop_links: Callable[[], None] = lambda: None
        self._pids: dict[str, int] = {}
        self._new_pids = itertools.count(2301, 37)
        self.displays = {
            0: SimulatedDisplay(
                0, "Built-in Screen", size, FIRST_PANEL_ID, app_windows, model.short_side_dp
            )
        }
        if model.is_car:
            self.displays[2] = SimulatedDisplay(
                2, "Instrument Cluster", CLUSTER_SIZE, FIRST_PANEL_ID + 257, cluster_windows, 360
            )
        self.idle_panel: tuple[int, tuple[int, int]] | None = None
        """The id and size of the panel that is folded away."""
        if model.inner_size:
            self.idle_panel = (FIRST_PANEL_ID - 255, model.inner_size)
        self.log.add("I", "ActivityManager", f"Start proc {self.pid(LAUNCHER)}:{LAUNCHER}")

    @property
    def uptime_s(self) -> float:
        return time.monotonic() - self.booted_at

    @property
    def pasted(self) -> str:
        """What a paste gives. Each user has a clipboard, and uiautomator2 sets that of user 0."""
        return "" if self.user else self.clipboard

    def count_command(self, service: str) -> When | None:
        """Whether the link is cut at this command."""
        with self.lock:
            self.commands.append(service)
            if service.startswith("shell") and self.faults.logs_commands:
                self.log.add("I", "adbd", f"adbd service requested '{service}'")
            if self.cut is None or not re.search(self.cut.matching, service):
                return None
            self.cut.remaining -= 1
            if self.cut.remaining > 0:
                return None
            when, self.cut = self.cut.when, None
            return when

    def reboot(self) -> None:
        with self.lock:
            self.booted_at = time.monotonic()
            self.files[BOOT_ID] = f"{uuid.uuid4()}\n".encode()
            self.user_started_at = self.booted_at + self.costs.boot_s
            self.automation_port, self.suppresses_accessibility = None, False
            self.log.entries.clear()
            self.restart_framework()
        self.drop_links()

    def restart_framework(self) -> None:
        """As when the watchdog kills system_server: the kernel, adbd and the log all stay."""
        with self.lock:
            self.faults.automation_disconnects += self.automation_port is not None
            self.touched_display = 0
            self._pids.clear()
            self.state.restart()

    def pid(self, package: str) -> int:
        return self._pids.setdefault(package, next(self._new_pids))

    def is_running(self, package: str) -> bool:
        return package in (*self._pids, self.state.package, "system_server")

    def stop_app(self, package: str) -> None:
        self._pids.pop(package, None)
        self.in_front = {display: app for display, app in self.in_front.items() if app != package}
        if APPS.get(package) == "navigation":
            self.state.route = self.state.destination = ""
        if self.state.package == package:
            self.state.go_home()

    def crash(self, package: str) -> None:
        self.log.add_crash(package, self.pid(package), self.user)
        self.stop_app(package)

    def anr(self, package: str) -> None:
        self.log.add_anr(package, self.pid(package), self.user)
        title = f"{APPS.get(package, package).title()} isn't responding"
        self.state.dialog = Dialog(title, "", "Wait", "Close app", lambda: self.stop_app(package))

    def write_file(self, path: str, data: bytes) -> bool:
        allowed = path.startswith(_WRITABLE) and not self.faults.read_only
        if allowed:
            self.files[path] = data
        return allowed

    def is_folder(self, path: str) -> bool:
        return path.rstrip("/") in _WRITABLE or bool(self.list_folder(path))

    def list_folder(self, folder: str) -> list[str]:
        prefix = folder.rstrip("/") + "/"
        inside = [path.removeprefix(prefix) for path in list(self.files) if path.startswith(prefix)]
        return sorted({path.partition("/")[0] for path in inside})
