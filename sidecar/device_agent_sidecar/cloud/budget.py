"""Tracks what one request may still spend on models. Its claims share it across threads."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field

from device_agent_protos.causes import Cause
from device_agent_protos.v1.cloud_pb2 import Attempt, CloudOptions
from device_agent_sidecar.cloud.model import Model
from device_agent_sidecar.cloud.providers.base import CallFailed


@dataclass
class RequestBudget:
    """The calls and the cost that are left; None means no limit."""

    calls_left: int | None = None
    cost_left: float | None = None
    _lock: threading.RLock = field(default_factory=threading.RLock, repr=False)

    @classmethod
    def of(cls, options: CloudOptions) -> "RequestBudget":
        """Make the budget that a request's options allow."""
        return cls(
            options.max_calls if options.HasField("max_calls") else None,
            options.max_cost if options.HasField("max_cost") else None,
        )

    @contextmanager
    def spending(self, model: Model, made: list[Attempt]) -> Iterator[None]:
        """Raises CallFailed unless one more call fits; then charges for the attempts in `made`."""
        unknown_price = self.cost_left is not None and not model.last_cost
        limited = self.calls_left is not None or self.cost_left is not None
        # What cannot be set aside beforehand is spent one call at a time.
        with self._lock if unknown_price or (limited and model.forwards) else nullcontext():
            calls, cost = (0, 0.0) if model.forwards else (1, model.last_cost)
            with self._lock:
                self._check(model)
                self._take(calls, cost)
            try:
                yield
            finally:
                with self._lock:
                    self._take(len(made) - calls, sum(attempt.cost for attempt in made) - cost)

    def _take(self, calls: int, cost: float) -> None:
        if self.calls_left is not None:
            self.calls_left -= calls
        if self.cost_left is not None:
            self.cost_left -= cost

    def _check(self, model: Model) -> None:
        if self.calls_left is not None and self.calls_left <= 0:
            raise CallFailed(Cause.BUDGET_SPENT, "--max-calls allows no further call")
        if self.cost_left is None:
            return
        if self.cost_left <= 0 or self.cost_left < model.last_cost:
            raise CallFailed(Cause.BUDGET_SPENT, "--max-cost allows no further call")
        if not (model.priced or model.forwards):
            table = f'[cloud.models."{model.name}"]'
            raise CallFailed(
                Cause.BAD_INPUT, f"--max-cost needs input_price and output_price in {table}"
            )
