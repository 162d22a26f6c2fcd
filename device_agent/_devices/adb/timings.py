"""How long each capture method takes on one display, remembered between runs."""

import hashlib
import json
import math
import statistics
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from device_agent._core.files import write_atomically

_SAMPLES_KEPT = 3
# A link's speed and a screen's content change, so a method that lost gets another try.
_STALE_S = 1800.0
_SAVE_EVERY_S = 60.0


class Timings:
    def __init__(
        self,
        methods: Sequence[str],
        *,
        home: Path | None,
        key: str,
        unix_time: Callable[[], float] = time.time,
    ) -> None:
        name = hashlib.sha256(key.encode()).hexdigest()[:16]
        self._path = home / "capture" / f"{name}.json" if home else None
        self._methods = methods
        self._unix_time = unix_time
        self._samples: dict[str, list[float]] = {}
        self._measured_at: dict[str, float] = {}
        self._saved_at = 0.0
        self._load()

    def seconds(self, method: str) -> float:
        """Infinite for a method that failed or was never tried."""
        return statistics.median_low(self._samples.get(method) or [math.inf])

    def ranked(self) -> list[str]:
        """Fastest first."""
        return sorted(self._methods, key=self.seconds)

    def due(self) -> str | None:
        """A method to probe with the next frame, so that probing wastes no capture."""
        return next((method for method in self.ranked() if self._is_stale(method)), None)

    def record(self, method: str, seconds: float) -> None:
        """Infinite seconds record a failure."""
        probed, fastest = self._is_stale(method), self.ranked()[0]
        earlier = [] if probed else self._samples[method]
        self._samples[method] = [*earlier, seconds][-_SAMPLES_KEPT:]
        now = self._measured_at[method] = self._unix_time()
        if probed or fastest != self.ranked()[0] or now - self._saved_at > _SAVE_EVERY_S:
            self._saved_at = now
            self._save()

    def _is_stale(self, method: str) -> bool:
        return abs(self._unix_time() - self._measured_at.get(method, -math.inf)) > _STALE_S

    def _load(self) -> None:
        if self._path is None:
            return
        # A missing or damaged file only means probing again.
        with suppress(OSError, ValueError, LookupError, TypeError):
            stored = json.loads(self._path.read_bytes())
            for method in set(self._methods) & set(stored):
                entry = stored[method]
                samples = [math.inf if s is None else float(s) for s in entry["seconds"]]
                self._samples[method], self._measured_at[method] = samples, float(entry["at"])

    def _save(self) -> None:
        if self._path is None:
            return
        stored = {
            method: {"at": at, "seconds": [s if s < math.inf else None for s in samples]}
            for method, at in self._measured_at.items()
            for samples in [self._samples[method]]
        }
        with suppress(OSError):
            write_atomically(self._path, json.dumps(stored).encode())
