"""Tells a screen that is off or protected from one that is merely dark. It never sends input."""

import math

import numpy as np

from device_agent._devices.adb.dumpsys import DisplayInfo, parse_wakefulness, shows_secure_window
from device_agent._devices.adb.link import Link
from device_agent_protos.clock import Deadline
from device_agent_protos.pictures import Pixels

_GRID = 8
_SAMPLES_PER_CELL = 16
# How long a reassuring answer is trusted, to keep these questions off most frames.
_TRUST_S = 2.0


def black_cells(pixels: Pixels) -> Pixels:
    """A coarse grid that is 1 where a sample of the cell is pure black."""
    count = _GRID * _SAMPLES_PER_CELL
    rows, columns = (np.arange(count) * length // count for length in pixels.shape[:2])
    cells = pixels[np.ix_(rows, columns)].reshape(_GRID, _SAMPLES_PER_CELL, _GRID, -1)
    return np.asarray(~cells.any(axis=(1, 3)), np.uint8)


class Darkness:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._awake_at = -math.inf
        self._unprotected: tuple[bytes, float] = (b"", -math.inf)

    def is_asleep(self, display: DisplayInfo, deadline: Deadline, *, black: bool) -> bool:
        """Asked of lit frames too: a sleeping device may repeat its last one."""
        if black and not display.on:
            return True
        now = deadline.clock.now()
        if not black and (display.id != 0 or now - self._awake_at < _TRUST_S):
            return False
        state = parse_wakefulness(self._link.query("dumpsys power", deadline).stdout)
        asleep = state == "Asleep" or (black and state == "Dozing")
        self._awake_at = -math.inf if asleep else now
        return asleep

    def is_protected(self, display: DisplayInfo, cells: Pixels, deadline: Deadline) -> bool:
        """Only the secure window is blacked out; the system's bars are still drawn."""
        if not (cells[:-1, :-1] & cells[1:, :-1] & cells[:-1, 1:] & cells[1:, 1:]).any():
            return False
        pattern, now = cells.tobytes(), deadline.clock.now()
        if pattern == self._unprotected[0] and now - self._unprotected[1] < _TRUST_S:
            return False
        if self._has_secure_window(display, deadline):
            return True
        self._unprotected = (pattern, now)
        return False

    def withholds_capture(self, display: DisplayInfo, deadline: Deadline) -> bool:
        """Why `screencap` wrote nothing, on builds that refuse instead of blacking out."""
        return (
            self._has_secure_window(display, deadline)
            or "FB is protected" in self._link.query("logcat -d -t 20", deadline).stdout
        )

    def _has_secure_window(self, display: DisplayInfo, deadline: Deadline) -> bool:
        windows = self._link.query("dumpsys window windows", deadline).stdout
        return shows_secure_window(windows, display.id)
