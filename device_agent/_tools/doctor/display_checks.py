"""Checks of one display: its picture, each way to capture it, its profile and its hierarchy."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from device_agent._core.errors import DeviceAgentError, DeviceError
from device_agent._core.settings import Settings
from device_agent._core.source import FRAMEBUFFER, Frame
from device_agent._devices.adb.capture import METHODS
from device_agent._devices.adb.displays import matches
from device_agent._devices.adb.dumpsys import DisplayInfo
from device_agent._devices.adb.frames import BadFrame
from device_agent._devices.adb.link import Link
from device_agent._devices.adb.source import AdbSource
from device_agent._frames.normalise import Normaliser
from device_agent._profiles import Profile, choose_profile
from device_agent._tools.doctor.diagnosis import Diagnosis, Status
from device_agent._tools.doctor.stream_check import check_stream
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline

_SLOW_CAPTURE_S = 1.0
_TIMED_CAPTURES = 2


class DisplayCheck:
    def __init__(
        self,
        link: Link,
        display: DisplayInfo,
        settings: Settings,
        device: Profile,
        *,
        is_chosen: bool,
    ) -> None:
        self.display = display
        self.frame: Frame | None = None
        self.redacts = bool(device.redact)
        self.no_hierarchy = settings.no_hierarchy or device.no_hierarchy
        self._severity: Status = "problem" if is_chosen else "warning"
        self._settings = settings if is_chosen else settings.with_(display=_name(display, device))
        self._source = AdbSource(link, display=display.id, home=settings.home)

    def run(self, earlier: Sequence["DisplayCheck"]) -> Iterator[Diagnosis]:
        """Trouble with a display that the user did not choose is only a warning."""
        try:
            self.frame = self._source.grab(self._deadline())
        except DeviceError as error:
            remedy = "a camera can watch what ADB cannot capture: see --camera"
            remedy = "" if error.cause is Cause.UNSUPPORTED else remedy
            yield Diagnosis(self._severity, "display", str(error), remedy)
            return
        yield self._check_picture(self.frame, earlier)
        yield self._check_methods()
        yield check_stream(self._source, self._settings)
        yield self._check_profile(self.frame)
        yield self._check_hierarchy()

    def _deadline(self) -> Deadline:
        return Deadline.after(self._settings.timeout)

    def _check_picture(self, frame: Frame, earlier: Sequence["DisplayCheck"]) -> Diagnosis:
        twins = (
            c.display for c in earlier if c.frame and np.array_equal(c.frame.pixels, frame.pixels)
        )
        if frame.asleep:
            trouble, remedy = "is off", "`device_agent act wake` turns it on"
        elif frame.protected:
            trouble, remedy = "shows a protected window", "leave that app, or use --camera"
        elif not frame.pixels.any():
            trouble, remedy = "captures black", "if it is lit, it bypasses Android: use --camera"
        elif twin := next(twins, None):
            trouble = f"gives the same picture as display {twin.id}"
            remedy = "unless it mirrors that one, this build ignores `screencap -d`: use --camera"
        else:
            return Diagnosis("ok", "display", str(self.display))
        return Diagnosis("warning", "display", f"{self.display} {trouble}", remedy)

    def _check_methods(self) -> Diagnosis:
        timings = sorted((self._time(method), method) for method in METHODS)
        detail = ", ".join(
            f"{method} {1000 * seconds:.0f} ms" if seconds < math.inf else f"{method} fails"
            for seconds, method in timings
        )
        if timings[0][0] == math.inf:
            return Diagnosis("warning", "  capture", detail)
        if timings[0][0] > _SLOW_CAPTURE_S:
            remedy = "toasts and blinking can be missed at this pace; prefer USB to Wi-Fi"
            return Diagnosis("warning", "  capture", detail, remedy)
        return Diagnosis("ok", "  capture", detail)

    def _time(self, method: str) -> float:
        """The best of a few, which later commands remember. Infinite if the method fails."""
        deadline, best_s = self._deadline(), math.inf
        capturer = self._source.capturer(deadline)
        with suppress(BadFrame, DeviceError):
            for _ in range(_TIMED_CAPTURES):
                best_s = min(
                    best_s, capturer.capture_by(method, capturer.capture_id, deadline).seconds
                )
            capturer.timings.record(method, best_s)
        return best_s

    def _check_profile(self, frame: Frame) -> Diagnosis:
        settings, properties = self._settings, self._source.properties(self._deadline())
        try:
            profile = choose_profile(
                settings.profile,
                settings=settings,
                properties=properties,
                size=frame.size,
                traits=FRAMEBUFFER,
            )
            Normaliser(profile, FRAMEBUFFER).view(frame)
        except DeviceAgentError as error:
            self.redacts = True
            return Diagnosis(self._severity, "  profile", str(error))
        self.redacts |= bool(profile.redact)
        self.no_hierarchy |= profile.no_hierarchy
        return Diagnosis("ok", "  profile", f"{profile.name}: {profile.description}".rstrip(": "))

    def _check_hierarchy(self) -> Diagnosis:
        if self.no_hierarchy:
            return Diagnosis("ok", "  hierarchy", "not read, so nothing was written to the device")
        self._source.hierarchies.announces = False
        began = time.monotonic()
        hierarchy = self._source.hierarchy(self._deadline())
        elapsed_ms = 1000 * (time.monotonic() - began)
        problems = self._source.hierarchies.problems
        why = "; ".join(f"{way}: {problem}" for way, problem in problems.items())
        if hierarchy is None:
            remedy = "claims are judged on pixels alone; --no-hierarchy saves the attempts"
            return Diagnosis("warning", "  hierarchy", f"none ({why})", remedy)
        detail = f"{len(hierarchy.nodes)} views from {hierarchy.origin} in {elapsed_ms:.0f} ms"
        if problems:
            remedy = "this way is slow and fails on moving screens; --no-hierarchy does without"
            return Diagnosis("warning", "  hierarchy", f"{detail} ({why})", remedy)
        return Diagnosis("ok", "  hierarchy", detail)


def _name(display: DisplayInfo, device: Profile) -> str:
    """What a user would give --display for it, since profiles are matched on that."""
    named = (name for name, rule in device.displays.items() if matches(display, rule))
    return next(named, display.name or str(display.id))
