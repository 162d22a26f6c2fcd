"""Keeping under a provider's requests a minute, so that it need not say 429."""

import threading
from collections import defaultdict, deque
from typing import Protocol

from device_agent_protos.clock import Clock

_MINUTE_S = 60.0


class RateLimits(Protocol):
    def take(self, model: str, per_minute: int) -> float:
        """0 when a call may go now, which counts it; else the seconds until one may."""


class LocalRateLimits:
    """A sliding window, for one sidecar."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._calls: defaultdict[str, deque[float]] = defaultdict(deque)

    def take(self, model: str, per_minute: int) -> float:
        with self._lock:
            now, calls = self._clock.now(), self._calls[model]
            while calls and calls[0] + _MINUTE_S <= now:
                calls.popleft()
            if len(calls) >= per_minute:
                return calls[0] + _MINUTE_S - now
            calls.append(now)
            return 0.0
