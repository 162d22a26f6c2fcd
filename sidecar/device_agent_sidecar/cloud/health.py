"""Keeps a model's circuit breaker and its recent speed. Verdicts never enter here."""

import math
import threading

from device_agent_protos.causes import Cause
from device_agent_protos.clock import Clock
from device_agent_sidecar.cloud.providers.base import CallFailed

_FAILURES_TO_OPEN = 3
_FIRST_COOL_DOWN_S, _LONGEST_COOL_DOWN_S = 5.0, 30.0
_LONGEST_HINT_S = 300.0
_SHAKY_S = 10.0
_SHELVED_S = 60.0
# A slow model gets no calls and so no new measurement, unless the old one is forgotten.
_LATENCY_MEMORY_S = 600.0
_DOWN = (Cause.TIMEOUT, Cause.NETWORK, Cause.RATE_LIMITED, Cause.OUTAGE)
_NEEDS_A_PERSON = (Cause.QUOTA_SPENT, Cause.BAD_KEY)


class ModelHealth:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._failures = 0
        self._open_until = self._hinted_until = -math.inf
        self._shaky_until = self._shelved_until = -math.inf
        self._latency_s, self._measured_at = 0.0, -math.inf
        self.last_failure: CallFailed | None = None

    @property
    def shaky(self) -> bool:
        """Its last call failed, a moment ago."""
        return self._clock.now() < self._shaky_until

    @property
    def shelved(self) -> bool:
        """Its key or quota failed lately, so it is asked only when no other model is left."""
        return self._clock.now() < self._shelved_until

    @property
    def latency_s(self) -> float | None:
        """Its smoothed reply time, or None when it has not been measured lately."""
        fresh = self._clock.now() - self._measured_at < _LATENCY_MEMORY_S
        return self._latency_s if fresh else None

    def admit(self) -> float:
        """0 to call now, else the seconds to wait. An open breaker lets one probe through."""
        with self._lock:
            now = self._clock.now()
            wait_s = max(self._open_until, self._hinted_until) - now
            if wait_s <= 0 and self._failures >= _FAILURES_TO_OPEN:
                self._open_until = now + self._cool_down_s()
            return max(0.0, wait_s)

    def answered(self, latency_s: float) -> None:
        """Record a reply, which closes the breaker."""
        with self._lock:
            before = self.latency_s
            self._latency_s = latency_s if before is None else 0.8 * before + 0.2 * latency_s
            self._measured_at = self._clock.now()
            self._failures, self.last_failure = 0, None
            self._open_until = self._shaky_until = self._shelved_until = -math.inf

    def failed(self, failure: CallFailed) -> None:
        """Record a failure. Several in a row open the breaker."""
        with self._lock:
            now = self._clock.now()
            self.last_failure = failure
            self._shaky_until = now + _SHAKY_S
            if failure.cause in _NEEDS_A_PERSON:
                self._shelved_until = now + _SHELVED_S
            if failure.cause not in _DOWN:
                self._failures, self._open_until = 0, -math.inf
                return
            self._failures += 1
            if failure.retry_after_s is not None:
                self._hinted_until = now + min(failure.retry_after_s, _LONGEST_HINT_S)
            if self._failures >= _FAILURES_TO_OPEN:
                self._open_until = now + self._cool_down_s()

    def _cool_down_s(self) -> float:
        doublings = min(self._failures - _FAILURES_TO_OPEN, 8)
        return min(_LONGEST_COOL_DOWN_S, _FIRST_COOL_DOWN_S * 2.0**doublings)
