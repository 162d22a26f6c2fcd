"""Keeping records must never cost a verdict."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

_log = logging.getLogger(__name__)
_REMIND_S = 600


class BestEffort:
    """Turns a failure into a warning, which a long run repeats now and then."""

    def __init__(self) -> None:
        self._quiet_until: dict[str, float] = {}

    @contextmanager
    def to(self, task: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if (now := time.monotonic()) >= self._quiet_until.get(task, now):
                self._quiet_until[task] = now + _REMIND_S
                _log.warning("could not %s: %s", task, error)
