"""Tuning glibc's allocator for a process that handles one large frame after another."""

import ctypes
import mmap
import platform
from pathlib import Path

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_MIB = 2**20
_SLACK_BYTES = 64 * _MIB
_IS_GLIBC = platform.libc_ver()[0] == "glibc"


def reuse_frame_memory() -> None:
    """Fresh pages for each copy of a frame cost more than judging it. Call before any thread."""
    if not _IS_GLIBC:
        return
    mallopt = ctypes.CDLL(None).mallopt
    mallopt(_MMAP_THRESHOLD, 32 * _MIB)
    mallopt(_TRIM_THRESHOLD, 64 * _MIB)
    # An arena for each thread would keep a frame's worth of memory in each.
    mallopt(_ARENA_MAX, 1)


class Trimmer:
    """Frames of many sizes leave holes in the heap, which glibc keeps until it is told not to."""

    def __init__(self) -> None:
        self._least_bytes = 0

    def __call__(self, _: object) -> None:
        resident = _resident_bytes() if _IS_GLIBC else 0
        if resident > self._least_bytes + _SLACK_BYTES:
            ctypes.CDLL(None).malloc_trim(0)
            self._least_bytes = _resident_bytes()
        self._least_bytes = min(self._least_bytes, resident)


def _resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_bytes().split()[1]) * mmap.PAGESIZE
