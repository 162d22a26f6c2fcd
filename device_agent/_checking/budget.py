"""What a run may still spend on models."""

import threading
from collections.abc import Iterable

from device_agent._core.settings import Settings
from device_agent_protos.v1.cloud_pb2 import Attempt, CloudOptions


class RunBudget:
    """Share one among the checkers of a run. The sidecar is told what is left, and enforces it."""

    def __init__(self, settings: Settings) -> None:
        self._max_cost = settings.max_cost
        self._max_calls = settings.max_calls
        self._lock = threading.Lock()
        self.cost = 0.0
        self.calls = 0

    def charge(self, attempts: Iterable[Attempt]) -> None:
        with self._lock:
            for attempt in attempts:
                self.cost += attempt.cost
                self.calls += 1

    def limit(self, options: CloudOptions) -> None:
        if self._max_cost is not None:
            options.max_cost = max(0.0, self._max_cost - self.cost)
        if self._max_calls is not None:
            options.max_calls = max(0, self._max_calls - self.calls)
