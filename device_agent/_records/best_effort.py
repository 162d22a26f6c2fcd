"""Keeping records must never cost a verdict."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

_log = logging.getLogger(__name__)


class BestEffort:
    """Turns a failure into a warning, given once until that job has worked again."""

    def __init__(self) -> None:
        self._failing: set[str] = set()

    @contextmanager
    def to(self, job: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if job not in self._failing:
                self._failing.add(job)
                _log.warning("could not %s: %s", job, error)
        else:
            self._failing.discard(job)
