"""The cloud tier's front: claims, targets and goals go in, and provider trouble never raises."""

import random
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from device_agent_protos import channels
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Clock, Deadline
from device_agent_protos.cloud_config import CloudConfig
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.geometry import Box
from device_agent_protos.v1.action_pb2 import ChooseActionRequest, ChooseActionResponse
from device_agent_protos.v1.cloud_pb2 import Attempt, CloudOptions
from device_agent_protos.v1.judge_pb2 import Claim, ClaimResult, JudgeRequest
from device_agent_protos.v1.perception_pb2 import LocateRequest, LocateResponse
from device_agent_protos.v1.rewrite_pb2 import RewriteRequest, RewriteResponse
from device_agent_sidecar.cloud import (
    deciding,
    hidden_areas,
    pointing,
    rewriting,
    transcribing,
    witnesses,
)
from device_agent_sidecar.cloud.attempt_loop import AttemptLoop
from device_agent_sidecar.cloud.budget import RequestBudget
from device_agent_sidecar.cloud.cache import SqliteCache, VerdictCache, question_key
from device_agent_sidecar.cloud.claim_prompt import ClaimPrompt
from device_agent_sidecar.cloud.escalation import PromptEscalation
from device_agent_sidecar.cloud.forwarding import Upstreams
from device_agent_sidecar.cloud.health import ModelHealth
from device_agent_sidecar.cloud.likeness import CacheKeys
from device_agent_sidecar.cloud.memory import Memory
from device_agent_sidecar.cloud.model import Model
from device_agent_sidecar.cloud.model_images import ModelImages
from device_agent_sidecar.cloud.providers.base import Provider
from device_agent_sidecar.cloud.providers.endpoint import ProviderEndpoint
from device_agent_sidecar.cloud.providers.factory import open_provider
from device_agent_sidecar.cloud.rate_limits import LocalRateLimits, RateLimits

_ORDINARY_ATTEMPTS, _CRITICAL_ATTEMPTS, _MOST_ATTEMPTS = 3, 5, 10
# The result must reach the caller before the caller's own deadline ends the call.
_TIME_TO_REPLY_S = 0.25
# These compare pixels exactly or over time, which a model can only pretend to do.
_KINDS_BEYOND_A_MODEL = ("baseline", "blink")
_Response = TypeVar("_Response", ClaimResult, LocateResponse, ChooseActionResponse, RewriteResponse)


class CloudTier:
    """Asks vision models to judge a claim, read a value, locate a target or choose an action."""

    def __init__(
        self,
        config: CloudConfig,
        *,
        cache_dir: Path,
        clock: Clock,
        cache: VerdictCache | None = None,
        rate_limits: RateLimits | None = None,
        open_provider: Callable[[ProviderEndpoint], Provider] = open_provider,
        wall_clock: Callable[[], float] = time.time,
        rng: random.Random | None = None,
    ) -> None:
        self._config = config
        self._clock = clock
        own_cache = SqliteCache(cache_dir / "verdicts.sqlite", max_entries=config.cache_entries)
        self._memory = Memory(cache or own_cache, wall_clock)
        self._rate_limits = rate_limits or LocalRateLimits(clock)
        self._open_provider = open_provider
        self._rng = rng or random.Random()
        self._upstreams = Upstreams()
        self._lock = threading.Lock()
        self._models: dict[str, Model] = {}

    def check_models(self, names: Iterable[str]) -> None:
        """Raises InvalidInputError for a name that is no model."""
        for model in map(self._model, names):
            if model.forwards:
                channels.hosts_of(model.endpoint.url)

    def new_budget(self, options: CloudOptions) -> RequestBudget:
        return RequestBudget.of(options)

    def judge(
        self,
        request: JudgeRequest,
        index: int,
        local: ClaimResult | None,
        deadline: Deadline,
        budget: RequestBudget,
    ) -> ClaimResult:
        """`local` is the pre-check's doubt, or None where it was skipped."""
        if local is not None and local.kind in _KINDS_BEYOND_A_MODEL:
            return local
        claim = request.claims[index]
        region = Box.from_wire(request.region) if request.HasField("region") else None
        shown = ModelImages(request.screen, region)
        hopeless = hidden_areas.nothing_to_show(shown) or hidden_areas.needs_watching(
            claim.text, local
        )
        if hopeless:
            return hopeless
        looked_at = [Box.from_wire(box) for box in local.relied_on] if local else []
        prompt = ClaimPrompt(
            request,
            claim.text,
            shown,
            focus=Box.around(looked_at) if looked_at else None,
            means=claim.means,
            about_absence=hidden_areas.is_about_absence(claim, local),
        )
        first_witness = witnesses.first_witness(local) if request.critical else None
        vote = request.critical and first_witness is None

        def ask(loop: AttemptLoop) -> ClaimResult:
            loop.critical = request.critical
            loop.first_delay_s = claim.strategy.first_delay_s or loop.first_delay_s
            if not loop.models[0].forwards:
                return self._ask_models(prompt, claim, loop, vote=vote)
            forwarded = self._upstreams.judge(prompt, claim, loop, vote=vote)
            return forwarded or deciding.unanswered(loop)

        loops = self._loops(request.cloud, deadline, budget)
        result = _first_answer(ask, loops, _attempts(claim, critical=request.critical))
        if first_witness:
            result = witnesses.together(first_witness, result)
        return hidden_areas.checked(result, prompt, local)

    def read(
        self,
        request: JudgeRequest,
        index: int,
        local: ClaimResult | None,
        deadline: Deadline,
        budget: RequestBudget,
    ) -> ClaimResult:
        """Ask for the value that a claim's text names. Nothing is cached."""
        claim = request.claims[index]
        region = Box.from_wire(request.region) if request.HasField("region") else None
        shown = ModelImages(request.screen, region)
        if hopeless := hidden_areas.nothing_to_show(shown):
            return hopeless
        prompt = ClaimPrompt(request, claim.text, shown)
        first_witness = witnesses.first_witness(local) if request.critical else None
        vote = request.critical and first_witness is None

        def ask(loop: AttemptLoop) -> ClaimResult:
            loop.critical = request.critical
            if not loop.models[0].forwards:
                return transcribing.read(prompt, loop, self._config.votes if vote else 1)
            forwarded = self._upstreams.judge(prompt, claim, loop, vote=vote, method="Read")
            return forwarded or deciding.unanswered(loop)

        loops = self._loops(request.cloud, deadline, budget)
        result = _first_answer(ask, loops, _attempts(claim, critical=request.critical))
        if first_witness:
            result = transcribing.together(first_witness, result)
        return hidden_areas.checked_value(result, shown)

    def locate(self, request: LocateRequest, deadline: Deadline) -> LocateResponse:
        return self._point(
            request, deadline, LocateResponse, pointing.locate, self._upstreams.locate
        )

    def choose_action(
        self, request: ChooseActionRequest, deadline: Deadline
    ) -> ChooseActionResponse:
        ways = (pointing.choose_action, self._upstreams.choose_action)
        return self._point(request, deadline, ChooseActionResponse, *ways)

    def rewrite(self, request: RewriteRequest, deadline: Deadline) -> RewriteResponse:
        ways = (rewriting.rewrite, self._upstreams.rewrite)
        return self._point(request, deadline, RewriteResponse, *ways)

    def _ask_models(
        self, prompt: ClaimPrompt, claim: Claim, loop: AttemptLoop, *, vote: bool
    ) -> ClaimResult:
        escalation = PromptEscalation(prompt, loop, claim.strategy.vary_prompt)
        by_vote = partial(deciding.by_vote, escalation, self._config.votes)
        decide = by_vote if vote else partial(deciding.by_first_answer, escalation)
        keys = CacheKeys(question_key(prompt, loop.models, self._config), prompt)
        # One model's word as a second witness must not be shared with a caller who needs a vote.
        if prompt.request.cloud.bypass_cache or (loop.critical and not vote):
            return self._memory.afresh(decide, keys)
        return self._memory.recall_or(decide, keys, loop)

    def _point(
        self,
        request: LocateRequest | ChooseActionRequest | RewriteRequest,
        deadline: Deadline,
        response_type: type[_Response],
        directly: Callable[..., _Response | None],
        forwarded: Callable[..., _Response | None],
    ) -> _Response:
        wordy = isinstance(request, RewriteRequest) and not request.HasField("screen")
        shown = None if wordy else ModelImages(request.screen)
        if shown and (hopeless := hidden_areas.nothing_to_show(shown)):
            return response_type(cause=hopeless.cause, reason=hopeless.reason)

        def ask(loop: AttemptLoop) -> _Response:
            way = forwarded if loop.models[0].forwards else directly
            response = way(request, shown, loop)
            if response is None:
                return response_type(cause=loop.cause.to_wire(), reason=loop.reason)
            return response

        loops = self._loops(request.cloud, deadline, RequestBudget.of(request.cloud))
        return _first_answer(ask, loops, _ORDINARY_ATTEMPTS)

    def _loops(
        self, options: CloudOptions, deadline: Deadline, budget: RequestBudget
    ) -> Iterator[AttemptLoop]:
        """One for all the models called from here and one for each upstream, in listed order."""
        routes: dict[Model | None, list[Model]] = {}
        for model in map(self._model, dict.fromkeys(options.models)):
            routes.setdefault(model if model.forwards else None, []).append(model)
        if not routes:
            raise InvalidInputError("no model is named: add --model PROVIDER:NAME")
        for number, models in enumerate(routes.values(), start=1):
            yield AttemptLoop(
                models=models,
                config=self._config,
                deadline=Deadline(deadline.at - _TIME_TO_REPLY_S, deadline.clock),
                budget=budget,
                rng=self._rng,
                has_fallback=number < len(routes),
            )

    def _model(self, name: str) -> Model:
        with self._lock:
            if name not in self._models:
                endpoint = ProviderEndpoint.of(name, self._config.model(name))
                health = ModelHealth(self._clock)
                self._models[name] = Model(
                    name, endpoint, health, self._rate_limits, self._open_provider
                )
            return self._models[name]


def _attempts(claim: Claim, *, critical: bool) -> int:
    asked_for = min(claim.strategy.max_attempts, _MOST_ATTEMPTS)
    return max(asked_for, _CRITICAL_ATTEMPTS) if critical else asked_for or _ORDINARY_ATTEMPTS


def _first_answer(
    ask: Callable[[AttemptLoop], _Response], loops: Iterator[AttemptLoop], most_attempts: int
) -> _Response:
    """The next route is tried only when this one gave no model's answer at all."""
    attempts: list[Attempt] = []
    troubles: list[str] = []
    for loop in loops:
        loop.attempts_left = most_attempts - len(attempts)
        response = ask(loop)
        attempts += loop.attempts
        if loop.answered or Cause.from_wire(response.cause) in (None, Cause.BUDGET_SPENT):
            break
        troubles.append(response.reason)
        response.reason = "; ".join(troubles)
        if len(attempts) >= most_attempts:
            break
    response.attempts.extend(attempts)
    return response
