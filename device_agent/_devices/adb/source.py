"""One display of one device, as a source of frames and hierarchies."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from device_agent._core.errors import DeviceError
from device_agent._core.source import FRAMEBUFFER, Frame, Hierarchy
from device_agent._devices.adb.capture import Capturer
from device_agent._devices.adb.darkness import Darkness, black_cells
from device_agent._devices.adb.displays import capture_ids, find_display, list_displays, matches
from device_agent._devices.adb.dumpsys import DisplayInfo
from device_agent._devices.adb.frames import BadFrame, EmptyFrame
from device_agent._devices.adb.geometry import hides_rotation, size_of, to_logical
from device_agent._devices.adb.hierarchies import HierarchyReader
from device_agent._devices.adb.link import Link
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.limits import MAX_PICTURE_PIXELS

if TYPE_CHECKING:
    from device_agent._profiles.schema import DisplayMatch

_LOG_LINES = 200
# uiautomator2 logs each request, typed text included, and a line for every invisible view.
# Lines are counted before they are filtered, so far more are asked for than are kept.
_LOG = "logcat -d -v threadtime -t 10000 UIAutomatorStub:S AccessibilityNodeInfoDumper:S"


@dataclass
class _Target:
    """What was learnt of the display. A fold, a rotation or a reconnection outdates it."""

    display: DisplayInfo
    default: DisplayInfo
    generation: int
    capturer: Capturer | None = None
    frame_size: tuple[int, int] | None = None


class AdbSource:
    traits = FRAMEBUFFER

    def __init__(
        self,
        link: Link,
        *,
        display: str | int | None = None,
        no_hierarchy: bool = False,
        home: Path | None = None,
        profile_displays: Mapping[str, "DisplayMatch"] | None = None,
        owns_link: bool = False,
    ) -> None:
        self.link = link
        self.hierarchies = HierarchyReader(link)
        self._wanted = "" if display is None else str(display)
        self.no_hierarchy = no_hierarchy
        self._home = home
        self._profile_displays = profile_displays or {}
        self._owns_link = owns_link
        self._darkness = Darkness(link)
        self._lock = threading.Lock()
        self._known: _Target | None = None

    @property
    def name(self) -> str:
        is_default = self._wanted in ("", "0")
        return self.link.serial if is_default else f"{self.link.serial} display {self._wanted}"

    def display(self, deadline: Deadline) -> DisplayInfo:
        return self._target(deadline).display

    def is_called(self, name: str, deadline: Deadline) -> bool:
        """Whether the profile, or else the device, has this name for the display."""
        display, rule = self.display(deadline), self._profile_displays.get(name)
        return matches(display, rule) if rule else name in display.name.casefold()

    def capturer(self, deadline: Deadline) -> Capturer:
        target = self._target(deadline)
        if target.capturer is None:
            build = self.link.properties(deadline).get("ro.build.fingerprint")
            key = f"{self.link.server} {self.link.serial} {build} {sorted(target.display.size)}"
            ids = capture_ids(self.link, target.display, deadline)
            target.capturer = Capturer(self.link, ids, home=self._home, key=key)
        return target.capturer

    def grab(self, deadline: Deadline) -> Frame:
        return self.link.repeating(lambda: self._grab(deadline), deadline)

    def hierarchy(self, deadline: Deadline) -> Hierarchy | None:
        if self.no_hierarchy:
            return None
        target = self._target(deadline)
        return self.hierarchies.read(target.display, target.default, deadline)

    def properties(self, deadline: Deadline) -> Mapping[str, str]:
        return self.link.properties(deadline)

    def log_tail(self, deadline: Deadline) -> str:
        lines = self.link.shell(_LOG, deadline).stdout.splitlines(keepends=True)
        return self.link.secrets.out_of_log("".join(lines[-_LOG_LINES:]))

    def crash_log(self, deadline: Deadline) -> str:
        return self.link.shell("logcat -d -b crash -v threadtime", deadline).stdout

    def close(self) -> None:
        if self._owns_link:
            self.link.close()

    def _target(self, deadline: Deadline) -> _Target:
        with self._lock:
            if self._known is None or self._known.generation != self.link.generation:
                self._known = self._look_up(deadline)
            return self._known

    def _look_up(self, deadline: Deadline) -> _Target:
        displays = list_displays(self.link, deadline)
        display = find_display(self.link.serial, displays, self._wanted, self._profile_displays)
        return _Target(display, displays[0], self.link.generation)

    def _has_changed(self, target: _Target, deadline: Deadline) -> bool:
        current = self._look_up(deadline)
        if current.display != target.display:
            self._known = current
        return current.display != target.display

    def _grab(self, deadline: Deadline, *, may_repeat: bool = True) -> Frame:
        target = self._target(deadline)
        try:
            capture = self.capturer(deadline).capture(deadline)
        except BadFrame as error:
            if isinstance(error, EmptyFrame) and (withheld := self._withheld(target, deadline)):
                return withheld
            if not may_repeat:
                raise self._failure(error, deadline) from error
            self._known = None  # A virtual display's id may have expired.
            return self._grab(deadline, may_repeat=False)
        sdk = self.link.sdk(deadline)
        pixels = to_logical(capture.pixels, target.display, sdk=sdk)
        cells = black_cells(pixels)
        black = bool(cells.all()) and not pixels.any()
        # A folded-away panel captures black, and a rotation changes the size.
        surprising = black or size_of(pixels) != (target.frame_size or target.display.size)
        in_doubt = surprising or hides_rotation(sdk)
        if in_doubt and may_repeat and self._has_changed(target, deadline):
            return self._grab(deadline, may_repeat=False)
        self._check_is_the_display(target, size_of(pixels))
        target.frame_size = size_of(pixels)
        if self._darkness.is_asleep(target.display, deadline, black=black):
            return Frame(np.zeros_like(pixels), capture.started_at, asleep=True)
        protected = self._darkness.is_protected(target.display, cells, deadline)
        return Frame(pixels, capture.started_at, protected=protected)

    def _withheld(self, target: _Target, deadline: Deadline) -> Frame | None:
        """A flagged black frame, when the device has a reason to give no picture."""
        started_at = deadline.clock.now()
        width, height = target.frame_size or target.display.size
        if not 0 < width * height <= MAX_PICTURE_PIXELS:
            return None
        asleep = self._darkness.is_asleep(target.display, deadline, black=True)
        if not asleep and not self._darkness.withholds_capture(target.display, deadline):
            return None
        black = np.zeros((height, width, 3), np.uint8)
        return Frame(black, started_at, asleep=asleep, protected=not asleep)

    def _check_is_the_display(self, target: _Target, size: tuple[int, int]) -> None:
        """Some builds ignore `-d`, and a claim must not pass on the wrong display."""
        default_size = sorted(target.default.size)
        if sorted(size) == default_size != sorted(target.display.size):
            raise DeviceError(
                f"{self.name}: screencap gave display 0 instead of display {target.display}",
                cause=Cause.CAPTURE_FAILED,
            )

    def _failure(self, error: BadFrame, deadline: Deadline) -> DeviceError:
        """Captures discard the command's own complaint, so it is asked for here."""
        capture_id = self.capturer(deadline).capture_id
        command = f"screencap -p{f' -d {capture_id}' if capture_id else ''} >/dev/null"
        said = " ".join(self.link.shell(command, deadline).output.split())[:200]
        problem = f"it said {said!r}" if said else error
        return DeviceError(f"{self.name}: screencap failed: {problem}", cause=Cause.CAPTURE_FAILED)
