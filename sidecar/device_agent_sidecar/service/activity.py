"""How long the sidecar has had nothing to do."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Activity:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._calls = 0
        self._last_s = time.monotonic()

    @property
    def idle_s(self) -> float:
        with self._lock:
            return 0.0 if self._calls else time.monotonic() - self._last_s

    def touch(self, calls: int = 0) -> None:
        with self._lock:
            self._calls += calls
            self._last_s = time.monotonic()

    @contextmanager
    def call(self) -> Iterator[None]:
        self.touch(+1)
        try:
            yield
        finally:
            self.touch(-1)
