"""Lets the server's threads take turns on the one thread that may use the device."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

_T = TypeVar("_T")
# On Windows, Ctrl-C does not end a wait that has no timeout.
_POLL_S = 0.1


class Turns:
    """Runs work on the thread that calls `serve`. On the main one, Ctrl-C ends a step at once."""

    def __init__(self) -> None:
        self._waiting: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._is_stopped = False

    def take(self, work: Callable[[], _T]) -> _T:
        """Wait for the work to be done, and return or raise as it did."""
        outcome: Future[_T] = Future()
        self._waiting.put((work, outcome))
        return outcome.result()

    def serve(self) -> None:
        """Do the work in order of arrival, until `stop`."""
        while not self._is_stopped:
            with suppress(Empty):
                work, outcome = self._waiting.get(timeout=_POLL_S)
                try:
                    outcome.set_result(work())
                except Exception as error:
                    outcome.set_exception(error)

    def stop(self) -> None:
        self._is_stopped = True
