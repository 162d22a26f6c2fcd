"""Putting claims about one observation to the sidecar."""

import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from device_agent._checking.budget import RunBudget
from device_agent._checking.client import SidecarClient
from device_agent._checking.options import CheckOptions
from device_agent._checking.region import find_region
from device_agent._checking.trail import Trail
from device_agent._checking.wire import fill_screen
from device_agent._core.observation import Observation
from device_agent._core.settings import Settings
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.cloud_pb2 import CloudOptions, RetryStrategy
from device_agent_protos.v1.judge_pb2 import ClaimResult, JudgeRequest
from device_agent_protos.v1.screen_pb2 import Reference


@dataclass(frozen=True, eq=False)
class Answer:
    """What was said of one claim, and of what."""

    result: ClaimResult
    observation: Observation | None = None
    request: JudgeRequest | None = None

    @property
    def passed(self) -> bool:
        return self.result.verdict == verdict_pb2.VERDICT_PASS

    @property
    def failed(self) -> bool:
        return self.result.verdict == verdict_pb2.VERDICT_FAIL

    @property
    def decided(self) -> bool:
        return self.passed or self.failed

    @property
    def by_model(self) -> bool:
        by = self.result.decided_by
        return bool(self.result.attempts) or by == verdict_pb2.DECIDER_CACHE

    def amended(self, **changes: object) -> "Answer":
        result = ClaimResult()
        result.CopyFrom(self.result)
        for name, value in changes.items():
            setattr(result, name, value)
        return replace(self, result=result)

    def withdrawn(self, cause: Cause, reason: str, *, error: bool = False) -> "Answer":
        """The same look, without a verdict."""
        return self.amended(
            verdict=verdict_pb2.VERDICT_ERROR if error else verdict_pb2.VERDICT_INCONCLUSIVE,
            decided_by=verdict_pb2.DECIDER_UNSPECIFIED,
            leaning=verdict_pb2.VERDICT_UNSPECIFIED,
            confidence=0.0,
            cause=cause.to_wire(),
            reason=reason,
            needs_fresh_frames=False,
        )


def cloud_options(settings: Settings, budget: RunBudget) -> CloudOptions:
    options = CloudOptions(
        models=settings.consented_models,
        context=settings.context,
        glossary=settings.glossary,
        bypass_cache=settings.no_cache,
    )
    budget.limit(options)
    return options


@dataclass(frozen=True, kw_only=True)
class Asker:
    """Holds what stays the same through one check."""

    sidecar: SidecarClient
    settings: Settings
    options: CheckOptions
    budget: RunBudget
    deadline: Deadline
    strategies: Mapping[str, RetryStrategy]
    references: Sequence[Reference]
    is_decided: Callable[[str, Trail], bool] | None = None
    """Whether a person's decision will answer the claim, so that no model need be paid."""

    @property
    def has_models(self) -> bool:
        return bool(self.settings.consented_models)

    def ask(
        self, observation: Observation, claims: Sequence[str], *, models: bool, fresh: bool = False
    ) -> list[Answer]:
        """With `fresh`, a model's answer does not come from the cache."""
        decided = self._decided(observation, claims) if models else []
        if not decided:
            return self._send(observation, claims, models=models, fresh=fresh)
        answers = dict(zip(decided, self._send(observation, decided, models=False), strict=True))
        if rest := [claim for claim in claims if claim not in answers]:
            answers |= zip(
                rest, self._send(observation, rest, models=True, fresh=fresh), strict=True
            )
        return [answers[claim] for claim in claims]

    def _decided(self, observation: Observation, claims: Sequence[str]) -> list[str]:
        if not self.is_decided or not self.has_models or self.options.holds_s:
            return []
        trail = Trail(observation=observation, request=self._question(observation, claims))
        return [claim for claim in claims if self.is_decided(claim, trail)]

    def _send(
        self, observation: Observation, claims: Sequence[str], *, models: bool, fresh: bool = False
    ) -> list[Answer]:
        request = self.request(observation, claims)
        if not models:
            request.cloud.ClearField("models")
        elif fresh or self.options.bypass_cache:
            request.cloud.bypass_cache = True
        # Only the view travels: the captured frame is not redacted.
        results = self.sidecar.judge(request, self.deadline, frame=observation.view.pixels).results
        for result in results:
            self.budget.charge(result.attempts)
        return [
            Answer(result, observation, request) for _, result in zip(claims, results, strict=True)
        ]

    def request(self, observation: Observation, claims: Sequence[str]) -> JudgeRequest:
        request = self._question(observation, claims)
        fill_screen(request.screen, observation, compress=self.sidecar.is_remote)
        return request

    def _question(self, observation: Observation, claims: Sequence[str]) -> JudgeRequest:
        options = self.options
        request = JudgeRequest(
            request_id=uuid.uuid4().hex,
            references=self.references,
            cloud=cloud_options(self.settings, self.budget),
            critical=options.critical,
            skip_precheck=options.skip_precheck,
            explain=options.explain,
        )
        for claim in claims:
            request.claims.add(text=claim, strategy=self.strategies.get(claim))
        if options.context:
            request.cloud.context = f"{request.cloud.context}\n{options.context}".strip()
        if options.region:
            request.region.CopyFrom(find_region(options.region, observation.view).to_wire())
        return request
