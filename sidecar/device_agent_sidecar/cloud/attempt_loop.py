"""Makes the attempts for one claim: which model next, how long to wait, and when to stop."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.cloud_config import CloudConfig
from device_agent_protos.retry import Effect, Instead, Situation, retry_or_not
from device_agent_protos.v1.cloud_pb2 import Attempt
from device_agent_protos.v1.verdict_pb2 import VERDICT_ERROR
from device_agent_sidecar.cloud.budget import RequestBudget
from device_agent_sidecar.cloud.model import Model, in_order
from device_agent_sidecar.cloud.providers.base import CallFailed

_Value = TypeVar("_Value")
Call = Callable[[Model, float, list[Attempt]], _Value]
"""Calls a model within so many seconds and adds its attempts to the list; raises CallFailed."""

_SHORTEST_CALL_S = 0.05
# Another claim's probe may close a breaker, so a wait is looked at again this often.
_LOOK_AGAIN_S = 1.0
_PLAIN_WORDS = {
    Cause.TIMEOUT: "timed out",
    Cause.NETWORK: "could not be reached",
    Cause.RATE_LIMITED: "is rate limited",
    Cause.OUTAGE: "is unavailable",
    Cause.QUOTA_SPENT: "has spent its quota or credit",
    Cause.BAD_KEY: "has no valid key",
    Cause.REFUSED: "refused to answer",
    Cause.REJECTED: "rejected the request",
    Cause.TOO_LARGE: "found the request too large",
    Cause.TRUNCATED: "gave a truncated reply",
    Cause.MALFORMED: "gave a malformed reply",
}


@dataclass(kw_only=True)
class AttemptLoop:
    """Calls models until one replies, and keeps the record of every attempt."""

    models: Sequence[Model]
    config: CloudConfig
    deadline: Deadline
    budget: RequestBudget
    rng: random.Random
    attempts_left: int = 3
    first_delay_s: float = 1.0
    critical: bool = False
    has_fallback: bool = False
    """Another route follows, so it does not wait for models that have yet to answer."""
    cache_expired_s_ago: float | None = None

    attempts: list[Attempt] = field(default_factory=list)
    wants_stale: bool = False
    """It stopped because an expired cached verdict will do."""
    _troubles: dict[Model, CallFailed] = field(default_factory=dict)
    _failures: Counter[Model] = field(default_factory=Counter)
    _time_outs: Counter[Model] = field(default_factory=Counter)
    _not_before: dict[Model, float] = field(default_factory=dict)
    _dropped: set[Model] = field(default_factory=set)

    def ask(self, call: Call[_Value], *, asked: Counter[str] | None = None) -> _Value | None:
        """Return one usable reply, or None when attempts, time, budget or models have run out.

        Models that `asked` counts less often go first, which spreads a vote.
        """
        while self.attempts_left > 0 and not self.wants_stale:
            model = self._next_model(asked or Counter())
            if model is None:
                break
            made: list[Attempt] = []
            try:
                return self._call(model, call, made)
            except CallFailed as failure:
                self._note(model, failure, called=bool(made))
        return None

    def rule_out(self, name: str) -> None:
        """Stop asking the model of this name."""
        self._dropped.update(model for model in self.models if model.name == name)

    @property
    def answered(self) -> bool:
        """Whether any model has replied."""
        return any(attempt.verdict != VERDICT_ERROR for attempt in self.attempts)

    @property
    def cause(self) -> Cause:
        """Why `ask` gave None."""
        causes = [failure.cause for failure in self._troubles.values()]
        if Cause.BUDGET_SPENT in causes:
            return Cause.BUDGET_SPENT
        return causes[-1] if causes else Cause.DEADLINE

    @property
    def reason(self) -> str:
        """What went wrong with each model, in words and without keys."""
        told = [
            f"{model.name} {_PLAIN_WORDS.get(failure.cause, 'was not asked')}: "
            + model.endpoint.scrub(failure.message)[:300]
            for model, failure in self._troubles.items()
        ]
        return "; ".join(told) or "no time was left to ask a model"

    def _call(self, model: Model, call: Call[_Value], made: list[Attempt]) -> _Value:
        try:
            with self.budget.spending(model, made):
                value = call(model, self._timeout_s(model), made)
        finally:
            self.attempts += made
            self.attempts_left -= len(made)
        if made:
            model.health.answered(sum(attempt.latency_ms for attempt in made) / 1000)
        return value

    def _timeout_s(self, model: Model) -> float:
        """Leaves time for another attempt, and is longer after a time-out."""
        left_s, time_outs = self.deadline.remaining_s, self._time_outs[model]
        if first_s := model.endpoint.config.call_timeout or self.config.call_timeout:
            return min(left_s, first_s * 2.0**time_outs)
        if time_outs or self.attempts_left == 1 or model.forwards:
            return left_s
        return min(left_s, max(left_s / 3, 2 * (model.health.latency_s or 0.0)))

    def _note(self, model: Model, failure: CallFailed, *, called: bool) -> None:
        self._troubles.pop(model, None)
        self._troubles[model] = failure
        if not called:
            self._dropped.add(model)
            return
        model.health.failed(failure)
        self._failures[model] += 1
        self._time_outs[model] += failure.cause is Cause.TIMEOUT
        decision = retry_or_not(self._situation(model, failure))
        self.wants_stale = decision.instead is Instead.USE_STALE
        self._not_before[model] = self.deadline.clock.now() + decision.delay_s
        if not decision.retry:
            self._dropped.add(model)

    def _situation(self, model: Model, failure: CallFailed) -> Situation:
        return Situation(
            effect=Effect.DEDUPLICATED if model.forwards else Effect.READ,
            trouble=failure.trouble,
            status=failure.status,
            retry_after_s=failure.retry_after_s,
            should_retry=failure.should_retry,
            cache_expired_s_ago=self.cache_expired_s_ago,
            critical=self.critical,
            failures=self._failures[model],
            first_delay_s=self.first_delay_s,
            jitter=self.rng.random(),
        )

    def _next_model(self, asked: Counter[str]) -> Model | None:
        """The best model that is ready; waits only when none is."""
        while self.deadline.remaining_s > _SHORTEST_CALL_S and (models := self._candidates(asked)):
            waits_s = []
            for model in models:
                backoff_s = self._not_before.get(model, 0.0) - self.deadline.clock.now()
                waits_s.append(backoff_s if backoff_s > 0 else model.admit())
                if not waits_s[-1]:
                    return model
            too_long = min(waits_s) + _SHORTEST_CALL_S >= self.deadline.remaining_s
            if too_long or (self.has_fallback and not self.answered):
                for model, wait_s in zip(models, waits_s, strict=True):
                    self._troubles.setdefault(model, _held_back(model, wait_s))
                break
            self.deadline.sleep(min(min(waits_s) + 0.001, _LOOK_AGAIN_S))
        return None

    def _candidates(self, asked: Counter[str]) -> list[Model]:
        left = [model for model in self.models if model not in self._dropped]
        left = [model for model in left if not model.health.shelved] or left
        ranked = in_order(left, adaptive=self.config.routing == "adaptive")
        return sorted(ranked, key=lambda model: asked[model.name])


def _held_back(model: Model, wait_s: float) -> CallFailed:
    message = f"its next call is not due for {wait_s:.0f} s"
    last = model.health.last_failure
    if last is None:
        return CallFailed(Cause.RATE_LIMITED, message)
    return CallFailed(last.cause, f"{message} (last: {last.message})")
