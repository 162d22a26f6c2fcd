"""Putting claims about one observation to the sidecar."""

import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

from device_agent._checking.budget import RunBudget
from device_agent._checking.client import SidecarClient
from device_agent._checking.options import CheckOptions
from device_agent._checking.region import find_region
from device_agent._checking.sentences.claims_file import ClaimsFile
from device_agent._checking.sentences.vetting import vet
from device_agent._checking.trail import Trail
from device_agent._checking.turns import in_turns
from device_agent._checking.wire import fill_screen
from device_agent._core.observation import Observation
from device_agent._core.settings import Settings
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.v1 import cause_pb2, verdict_pb2
from device_agent_protos.v1.cloud_pb2 import Attempt, CloudOptions, RetryStrategy
from device_agent_protos.v1.judge_pb2 import ClaimResult, JudgeRequest
from device_agent_protos.v1.screen_pb2 import Reference


@dataclass(frozen=True, eq=False)
class Answer:
    """What was said of one claim, and of what."""

    result: ClaimResult
    observation: Observation | None = None
    request: JudgeRequest | None = None
    latency_ms: tuple[int, int] | None = None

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

    def with_reason(self, reason: str) -> "Answer":
        """The same verdict, in other words."""
        result = deepcopy(self.result)
        result.reason = reason
        return replace(self, result=result)

    def as_verdict(self, verdict: verdict_pb2.Verdict, reason: str) -> "Answer":
        """The verdict that follows from this answer and from when it was true."""
        answer = self.with_reason(reason)
        answer.result.verdict = verdict
        return answer

    def denying(self) -> "Answer":
        """The same verdict, as one on a claim that must never be true."""
        answer = self.with_reason(self.result.reason)
        answer.result.expected = answer.result.expected and f"never: {self.result.expected}"
        return answer

    def with_attempts(self, attempts: Iterable[Attempt]) -> "Answer":
        """The same verdict, with these calls to models in place of its own."""
        result = deepcopy(self.result)
        del result.attempts[:]
        result.attempts.extend(attempts)
        return replace(self, result=result)

    def as_local_pass(self, reason: str) -> "Answer":
        """The pass that a critical claim earns on enough fresh frames."""
        result = self._undecided(reason)
        result.verdict, result.decided_by = verdict_pb2.VERDICT_PASS, verdict_pb2.DECIDER_LOCAL
        return replace(self, result=result)

    def withdrawn(
        self, cause: Cause, reason: str, *, error: bool = False, may_recapture: bool = True
    ) -> "Answer":
        """The same look, as inconclusive or as an error."""
        result = self._undecided(reason)
        result.cause, result.confidence = cause.to_wire(), 0.0
        result.new_frame_would_help &= may_recapture
        if error:
            result.verdict = verdict_pb2.VERDICT_ERROR
        return replace(self, result=result)

    def _undecided(self, reason: str) -> ClaimResult:
        result = deepcopy(self.result)
        result.verdict = verdict_pb2.VERDICT_INCONCLUSIVE
        result.decided_by = verdict_pb2.DECIDER_UNSPECIFIED
        result.leaning = verdict_pb2.VERDICT_UNSPECIFIED
        result.cause = cause_pb2.CAUSE_UNSPECIFIED
        result.needs_fresh_frames = False
        result.reason = reason
        return result


@dataclass(frozen=True)
class Outcome:
    """A claim's final answer, and the last few observations before it."""

    answer: Answer
    earlier: tuple[Observation, ...] = ()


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
    """Builds the requests of one check, and sends them to the sidecar."""

    sidecar: SidecarClient
    settings: Settings
    options: CheckOptions
    budget: RunBudget
    deadline: Deadline
    strategies: Mapping[str, RetryStrategy]
    references: Sequence[Reference]
    sentences: ClaimsFile | None = None
    is_decided: Callable[[str, Trail], bool] | None = None
    """Whether a person's decision will answer the claim, so that no model need be paid."""

    @property
    def has_models(self) -> bool:
        return bool(self.settings.consented_models)

    def ask(
        self, observation: Observation, claims: Sequence[str], *, models: bool, fresh: bool = False
    ) -> list[Answer]:
        """With `fresh`, a model's answer does not come from the cache."""
        return [
            answer
            for turn in in_turns(claims, self.deadline)
            for answer in self._ask_together(observation, turn, models=models, fresh=fresh)
        ]

    def _ask_together(
        self, observation: Observation, claims: Sequence[str], *, models: bool, fresh: bool
    ) -> list[Answer]:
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
        if not self.is_decided or not self.has_models or self.options.is_over_time:
            return []
        trail = Trail(observation=observation, request=self._question(observation, claims))
        return [claim for claim in claims if self.is_decided(claim, trail)]

    def _send(
        self, observation: Observation, claims: Sequence[str], *, models: bool, fresh: bool = False
    ) -> list[Answer]:
        if self.sentences:
            vet(self.sentences, self.settings, self.sidecar, self.deadline)
        request = self.request(observation, claims)
        if not models:
            request.cloud.ClearField("models")
        elif fresh or self.options.bypass_cache:
            request.cloud.bypass_cache = True
        send = self.sidecar.read if self.options.reads else self.sidecar.judge
        # Only the view travels: the captured frame is not redacted.
        results = send(request, self.deadline, frame=observation.view.pixels).results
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
        meanings = self.sentences.meanings_of(claims) if self.sentences else {}
        for claim in claims:
            means = meanings.get(claim)
            request.claims.add(text=claim, means=means, strategy=self.strategies.get(claim))
        if options.context:
            request.cloud.context = f"{request.cloud.context}\n{options.context}".strip()
        if options.region:
            request.region.CopyFrom(find_region(options.region, observation.view).to_wire())
        return request
