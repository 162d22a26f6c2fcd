"""Telling a live frame from a buffered one: only a live one has to be waited for."""

import sys
import time
from typing import NamedTuple

from device_agent._core.platform import thread_queued_s

_WAITED_S = 0.002
_WAITS_TO_BE_LIVE = 3
# Several ticks of the coarsest processor clock, which is Windows's.
_TOTAL_WAIT_S = 0.05


class Clocks(NamedTuple):
    wall_s: float
    thread_s: float
    process_s: float
    queued_s: float

    @classmethod
    def now(cls) -> "Clocks":
        return cls(time.perf_counter(), time.thread_time(), time.process_time(), thread_queued_s())

    def waited_until(self, end: "Clocks") -> float:
        """Time spent neither decoding nor queueing, for a processor or for the interpreter."""
        wall, thread, process, queued = (b - a for a, b in zip(self, end, strict=True))
        return wall - thread - queued - min(process - thread, sys.getswitchinterval())


class Pace:
    def __init__(self) -> None:
        self._waits = 0
        self._total_s = 0.0

    def note(self, waited_s: float) -> None:
        """How long the read of one frame waited."""
        if waited_s < _WAITED_S:
            self._waits, self._total_s = 0, 0.0
        else:
            self._waits, self._total_s = self._waits + 1, self._total_s + waited_s

    @property
    def is_live(self) -> bool:
        return self._waits >= _WAITS_TO_BE_LIVE and self._total_s >= _TOTAL_WAIT_S
