"""Tuning glibc's allocator for a process that handles one large frame after another."""

import ctypes
import platform

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_MIB = 2**20


def reuse_frame_memory() -> None:
    """Fresh pages for each copy of a frame cost more than judging it. Call before any thread."""
    if platform.libc_ver()[0] != "glibc":
        return
    mallopt = ctypes.CDLL(None).mallopt
    mallopt(_MMAP_THRESHOLD, 32 * _MIB)
    mallopt(_TRIM_THRESHOLD, 64 * _MIB)
    # An arena for each thread would keep a frame's worth of memory in each.
    mallopt(_ARENA_MAX, 1)
