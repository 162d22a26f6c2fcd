"""Not paying twice: the verdict cache, and merging identical questions that are in flight."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from device_agent_protos.causes import Cause
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.judge_pb2 import ClaimResult
from device_agent_sidecar.cloud.attempt_loop import AttemptLoop
from device_agent_sidecar.cloud.cache import FRESH_S, CachedVerdict, VerdictCache
from device_agent_sidecar.cloud.deciding import error
from device_agent_sidecar.cloud.likeness import CacheKeys

Decide = Callable[[], ClaimResult]
"""Asks the models. The result holds no attempts: those stay with the attempt loop that paid."""


class Memory:
    def __init__(self, cache: VerdictCache, wall_clock: Callable[[], float]) -> None:
        self._cache = cache
        self._wall_clock = wall_clock
        self._lock = threading.Lock()
        self._in_flight: dict[str, Future[bytes | None]] = {}

    def recall_or(self, decide: Decide, keys: CacheKeys, loop: AttemptLoop) -> ClaimResult:
        while True:
            mine: Future[bytes | None] = Future()
            with self._lock:
                first = self._in_flight.setdefault(keys.exact, mine)
            if first is mine:
                return self._lead(mine, decide, keys, loop)
            try:
                shared = first.result(loop.deadline.remaining_s)
            except TimeoutError:
                return error(Cause.DEADLINE, "the same question was with a model at the deadline")
            if shared is not None:
                return _recalled(shared)

    def afresh(self, decide: Decide, keys: CacheKeys) -> ClaimResult:
        """Reads and stores nothing, but a cached pass does not outlive a fresh fail."""
        result = decide()
        if result.verdict == verdict_pb2.VERDICT_FAIL:
            for key in (keys.exact, *keys.alike(self._cache)):
                entry = self._cache.get(key)
                if entry and _recalled(entry.result).verdict == verdict_pb2.VERDICT_PASS:
                    self._cache.forget(key)
        return result

    def _lead(
        self, flight: Future[bytes | None], decide: Decide, keys: CacheKeys, loop: AttemptLoop
    ) -> ClaimResult:
        shared = None
        try:
            result = self._cached_or(decide, keys, loop)
            # An error may be this caller's own: its budget or its deadline.
            if result.verdict != verdict_pb2.VERDICT_ERROR:
                shared = result.SerializeToString()
            return result
        finally:
            with self._lock:
                del self._in_flight[keys.exact]
            flight.set_result(shared)

    def _cached_or(self, decide: Decide, keys: CacheKeys, loop: AttemptLoop) -> ClaimResult:
        if entry := self._cache.get(keys.exact):
            expired_s_ago = self._wall_clock() - entry.stored_unix_s - FRESH_S
            if expired_s_ago < 0:
                return _recalled(entry.result)
            loop.cache_expired_s_ago = expired_s_ago
        if (alike := self._of_an_alike_screen(keys)) is not None:
            return alike
        result = decide()
        if entry and loop.wants_stale and result.verdict == verdict_pb2.VERDICT_ERROR:
            result = _recalled(entry.result)
            result.stale = True
            result.reason += " (stale: an expired verdict, used because the provider timed out)"
        elif _worth_keeping(result, critical=loop.critical):
            kept = CachedVerdict(result.SerializeToString(), self._wall_clock())
            self._cache.put(keys.exact, kept)
            keys.keep_for_alike(self._cache, result, kept)
        return result

    def _of_an_alike_screen(self, keys: CacheKeys) -> ClaimResult | None:
        entries = filter(None, map(self._cache.get, keys.alike(self._cache)))
        since_s = self._wall_clock() - FRESH_S
        results = [_recalled(entry.result) for entry in entries if entry.stored_unix_s > since_s]
        # Where two verdicts cover this screen and differ, the fail stands.
        result = min(results, key=lambda r: r.verdict == verdict_pb2.VERDICT_PASS, default=None)
        if result is not None:
            result.reason += " (reused: only the clock, masked or live regions have changed)"
        return result


def _worth_keeping(result: ClaimResult, *, critical: bool) -> bool:
    """A critical pass is voted on every time; a fail on the same pixels is final."""
    passed = result.verdict == verdict_pb2.VERDICT_PASS
    return result.verdict == verdict_pb2.VERDICT_FAIL or (passed and not critical)


def _recalled(data: bytes) -> ClaimResult:
    result = ClaimResult.FromString(data)
    if result.decided_by:
        result.decided_by = verdict_pb2.DECIDER_CACHE
    return result
