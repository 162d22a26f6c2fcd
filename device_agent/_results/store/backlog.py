"""Holds writes back while the history is locked, and makes them once it is free."""

import contextlib
import logging
import threading
from collections import deque
from collections.abc import Callable

from device_agent._results.store.database import Database, HistoryLocked, RecordsError
from device_agent._results.wording import count

_log = logging.getLogger(__name__)


class Backlog:
    """Makes writes in the order in which they were added. Thread safe."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._writes: deque[Callable[[], object]] = deque()

    def add(self, write: Callable[[], object]) -> None:
        """Write now, or else later. Raises what a write raises, unless that is a lock."""
        self._writes.append(write)
        with contextlib.suppress(HistoryLocked):
            self._drain()

    def close(self) -> None:
        """Wait for the lock once more, and say what is lost."""
        if not self._writes:
            return
        self._database.close()  # which ends its hurry
        try:
            self._drain()
        except RecordsError as error:
            _log.warning("the history lacks %s: %s", count(len(self._writes), "record"), error)

    def _drain(self) -> None:
        with self._lock:
            while self._writes:
                write = self._writes.popleft()
                try:
                    write()
                except HistoryLocked:
                    self._writes.appendleft(write)
                    raise
