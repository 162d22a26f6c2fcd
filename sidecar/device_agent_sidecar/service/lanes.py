"""Bounds on the work in hand, so that overload is refused at once instead of piling up."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from device_agent_protos.clock import Deadline


class OverloadedError(Exception):
    def __init__(self, lane: str, retry_after_s: float) -> None:
        super().__init__(f"the {lane} queue is full; retry after {retry_after_s:g} s")
        self.retry_after_s = retry_after_s


class Lane:
    """`width` calls run at once, and `queue` more wait their turn in order of arrival."""

    def __init__(self, name: str, *, width: int, queue: int, retry_after_s: float) -> None:
        self.name = name
        self.capacity = width + queue
        self._width = width
        self._retry_after_s = retry_after_s
        self._lock = threading.Lock()
        self._calls: deque[threading.Event] = deque()

    def __len__(self) -> int:
        return len(self._calls)

    @contextmanager
    def turn(self, deadline: Deadline) -> Iterator[None]:
        """Raises OverloadedError when the queue is full, and TimeoutError at the deadline."""
        may_run = threading.Event()
        with self._lock:
            if len(self._calls) >= self.capacity:
                raise OverloadedError(self.name, self._retry_after_s)
            self._calls.append(may_run)
            if len(self._calls) <= self._width:
                may_run.set()
        try:
            if not may_run.wait(deadline.remaining_s):
                raise TimeoutError
            yield
        finally:
            with self._lock:
                self._calls.remove(may_run)
                if len(self._calls) >= self._width:
                    self._calls[self._width - 1].set()
