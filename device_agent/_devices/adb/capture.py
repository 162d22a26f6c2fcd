"""Captures one display by whichever method is fastest on this device and link."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from device_agent._devices.adb.errors import LinkError
from device_agent._devices.adb.frames import (
    BadFrame,
    EmptyFrame,
    decode_gzip,
    decode_png,
    decode_raw,
)
from device_agent._devices.adb.link import Link
from device_agent._devices.adb.timings import Timings
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.pictures import Pixels


@dataclass(frozen=True)
class Method:
    template: str
    decode: Callable[[bytes], Pixels]

    def command(self, capture_id: str | None) -> str:
        return self.template.format(display=f" -d {capture_id}" if capture_id else "")


# In the order of probing. Raw is last, when there is a time to beat: on a slow link it crawls.
METHODS = {
    # adbd's `exec:` writes to a terminal, which some builds of gzip refuse without -f.
    "gzip": Method("screencap{display} 2>/dev/null | gzip -1 -f 2>/dev/null", decode_gzip),
    "png": Method("screencap -p{display} 2>/dev/null", decode_png),
    "raw": Method("screencap{display} 2>/dev/null", decode_raw),
}
# A probe is abandoned once it has clearly lost.
_PROBE_FACTOR, _PROBE_SLACK_S = 1.5, 0.05


@dataclass(frozen=True, eq=False)
class Capture:
    pixels: Pixels
    started_at: float
    seconds: float


class Capturer:
    def __init__(
        self, link: Link, capture_ids: Sequence[str | None], *, home: Path | None, key: str
    ) -> None:
        self._link = link
        self._ids = list(capture_ids)
        self.timings = Timings(list(METHODS), home=home, key=key)

    @property
    def capture_id(self) -> str | None:
        return self._ids[0]

    def capture(self, deadline: Deadline) -> Capture:
        """Raises BadFrame, or LinkError."""
        for capture_id in self._ids:
            try:
                capture = self._by_any_method(capture_id, deadline)
            except EmptyFrame as error:
                empty = error
            else:
                self._ids.sort(key=lambda other: other != capture_id)
                return capture
        raise empty

    def capture_by(self, method: str, capture_id: str | None, deadline: Deadline) -> Capture:
        import cv2  # noqa: F401  Loading it must not count against the first method timed.

        started_at = deadline.clock.now()
        data = self._link.exec_out(METHODS[method].command(capture_id), deadline)
        pixels = METHODS[method].decode(data)
        return Capture(pixels, started_at, deadline.clock.now() - started_at)

    def _by_any_method(self, capture_id: str | None, deadline: Deadline) -> Capture:
        ranked = self.timings.ranked()
        failures: dict[str, BadFrame] = {}
        for method in dict.fromkeys([self.timings.due() or ranked[0], *ranked]):
            rivals = [other for other in ranked if other != method and other not in failures]
            is_probe = bool(rivals) and ranked.index(rivals[0]) < ranked.index(method)
            to_beat_s = self.timings.seconds(rivals[0]) if is_probe else math.inf
            try:
                capture = self._race(method, capture_id, to_beat_s, deadline)
            except BadFrame as error:
                failures[method] = error
                self._link.shell("true", deadline)  # Raises if a dropped link cut the reply short.
                continue
            if capture is not None:
                # Only now is it known that the methods, not the screen, were at fault.
                for failed in failures:
                    self.timings.record(failed, math.inf)
                return capture
        raise failures.get("png") or next(iter(failures.values()))

    def _race(
        self, method: str, capture_id: str | None, to_beat_s: float, deadline: Deadline
    ) -> Capture | None:
        """None when the method took much longer than the time to beat."""
        limit_s = to_beat_s * _PROBE_FACTOR + _PROBE_SLACK_S
        limit = deadline.within(limit_s)
        try:
            capture = self.capture_by(method, capture_id, limit)
        except LinkError as error:
            if error.cause is not Cause.DEADLINE or not limit.expired or deadline.expired:
                raise
            self.timings.record(method, 2 * limit_s)
            return None
        self.timings.record(method, capture.seconds)
        return capture
