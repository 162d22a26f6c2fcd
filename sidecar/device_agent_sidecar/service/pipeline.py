"""The path of a claim: the pre-check first, and the models only when that is unsure."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from device_agent_protos.clock import SYSTEM_CLOCK, Deadline
from device_agent_protos.service_config import ServiceConfig
from device_agent_protos.v1 import cause_pb2, verdict_pb2
from device_agent_protos.v1.action_pb2 import ChooseActionRequest, ChooseActionResponse
from device_agent_protos.v1.cloud_pb2 import Attempt
from device_agent_protos.v1.judge_pb2 import (
    ClaimResult,
    JudgeRequest,
    JudgeResponse,
    LintRequest,
    LintResponse,
)
from device_agent_protos.v1.perception_pb2 import (
    InspectRequest,
    InspectResponse,
    LocateRequest,
    LocateResponse,
)
from device_agent_protos.v1.rewrite_pb2 import RewriteRequest, RewriteResponse
from device_agent_protos.v1.screen_pb2 import Screen
from device_agent_sidecar.cloud.budget import RequestBudget
from device_agent_sidecar.cloud.cache import SqliteCache
from device_agent_sidecar.cloud.rate_limits import LocalRateLimits
from device_agent_sidecar.cloud.tier import CloudTier
from device_agent_sidecar.local.judge import LocalJudge
from device_agent_sidecar.local.perception.numbers import add_number
from device_agent_sidecar.service.lanes import Lane
from device_agent_sidecar.service.repeats import Repeats
from device_agent_sidecar.service.shared.rate_limits import SharedRateLimits
from device_agent_sidecar.service.shared.store import SharedStore
from device_agent_sidecar.service.shared.verdicts import SharedVerdicts

_PARALLEL_CLOUD_CLAIMS = 4
# A model sees the same pixels and reads the same claim, so here it could only guess.
_BEYOND_A_MODEL = (
    cause_pb2.CAUSE_AMBIGUOUS,
    cause_pb2.CAUSE_BLANK_SCREEN,
    cause_pb2.CAUSE_PROTECTED_SCREEN,
    cause_pb2.CAUSE_REDACTED,
    cause_pb2.CAUSE_UNSETTLED,
)
_BY_THE_PRECHECK = (verdict_pb2.DECIDER_LOCAL, verdict_pb2.DECIDER_HIERARCHY)
_Precheck = Callable[[JudgeRequest], list[ClaimResult]]
_AskModels = Callable[[JudgeRequest, int, ClaimResult | None, Deadline, RequestBudget], ClaimResult]


class Pipeline:
    """Gives each request to the pre-check, and what stays in doubt to the cloud tier."""

    def __init__(self, config: ServiceConfig) -> None:
        """Loads the local models, which takes a moment."""
        store = SharedStore(config.redis_url) if config.redis_url else None
        self.cloud = _cloud_tier(config, store)
        self.cloud.check_models(config.models)
        self._repeats = Repeats(store)
        self._local = LocalJudge()
        self._local.warm_up()
        # Apart, so that calls waiting on a slow model hold no place that a local verdict needs.
        self._local_lane = Lane(
            "local", width=config.workers, queue=config.queue, retry_after_s=0.25
        )
        self._cloud_lane = Lane("cloud", width=config.cloud_slots, queue=0, retry_after_s=1.0)
        self.lanes = (self._local_lane, self._cloud_lane)

    def judge(
        self, request: JudgeRequest, deadline: Deadline
    ) -> tuple[JudgeResponse, list[Attempt]]:
        """Also gives the calls to models that it made; a repeated request makes none."""
        response, paid = self._answer(request, deadline, self._judge_locally, self.cloud.judge)
        for claim, result in zip(request.claims, response.results, strict=True):
            result.means = claim.means
            if result.decided_by not in _BY_THE_PRECHECK:
                result.clock.extend(request.screen.clock)
        return response, paid

    def read(
        self, request: JudgeRequest, deadline: Deadline
    ) -> tuple[JudgeResponse, list[Attempt]]:
        """Read values by the path that claims take. Numbers are parsed here, never by a model."""
        if request.request_id:
            # The same request to Judge is no repeat of this one.
            request.request_id += ":read"
        response, paid = self._answer(request, deadline, self._local.read, self.cloud.read)
        for result in response.results:
            if result.HasField("value"):
                add_number(result.value)
        return response, paid

    def lint(self, request: LintRequest, deadline: Deadline) -> LintResponse:
        with self._local_lane.turn(deadline):
            return self._local.lint(request)

    def inspect(self, request: InspectRequest, deadline: Deadline) -> InspectResponse:
        with self._local_lane.turn(deadline):
            return self._local.perception.inspect(request)

    def locate(self, request: LocateRequest, deadline: Deadline) -> LocateResponse:
        with self._local_lane.turn(deadline):
            found = self._local.perception.locate(request)
        if found.matches or not request.cloud.models:
            return found
        with self._cloud_lane.turn(deadline):
            asked = self.cloud.locate(request, deadline)
        asked.near_misses.extend(found.near_misses)
        return asked

    def choose_action(
        self, request: ChooseActionRequest, deadline: Deadline
    ) -> ChooseActionResponse:
        with self._cloud_lane.turn(deadline):
            return self.cloud.choose_action(request, deadline)

    def rewrite(self, request: RewriteRequest, deadline: Deadline) -> RewriteResponse:
        with self._cloud_lane.turn(deadline):
            return self.cloud.rewrite(request, deadline)

    def _judge_locally(self, request: JudgeRequest) -> list[ClaimResult]:
        """Also note where the clock is, if a model or a person will have to decide."""
        results = self._local.judge(request)
        if not request.screen.clock and any(_worth_asking(r, request.screen) for r in results):
            request.screen.clock.extend(self._local.perception.clock(request.screen))
        return results

    def _answer(
        self, request: JudgeRequest, deadline: Deadline, precheck: _Precheck, models: _AskModels
    ) -> tuple[JudgeResponse, list[Attempt]]:
        results = self._precheck(request, deadline, precheck)
        doubtful = [i for i, result in enumerate(results) if _worth_asking(result, request.screen)]
        paid: list[Attempt] = []
        if not (request.cloud.models and doubtful):
            return JudgeResponse(results=results), paid

        def ask() -> JudgeResponse:
            self._ask_models(request, results, doubtful, deadline, models)
            paid.extend(attempt for result in results for attempt in result.attempts)
            return JudgeResponse(results=results)

        with self._cloud_lane.turn(deadline):
            return self._repeats.answer(request, ask, deadline), paid

    def _precheck(
        self, request: JudgeRequest, deadline: Deadline, precheck: _Precheck
    ) -> list[ClaimResult]:
        if request.skip_precheck:
            return [_unchecked() for _ in request.claims]
        with self._local_lane.turn(deadline):
            results = precheck(request)
        if request.critical:
            for result in results:
                _demand_second_witness(result)
        return results

    def _ask_models(
        self,
        request: JudgeRequest,
        results: list[ClaimResult],
        doubtful: list[int],
        deadline: Deadline,
        models: _AskModels,
    ) -> None:
        budget = self.cloud.new_budget(request.cloud)

        def ask(index: int) -> None:
            local = None if request.skip_precheck else results[index]
            answer = models(request, index, local, deadline, budget)
            results[index] = _with_local_knowledge(answer, results[index])

        with ThreadPoolExecutor(_PARALLEL_CLOUD_CLAIMS) as pool:
            list(pool.map(ask, doubtful))


def _cloud_tier(config: ServiceConfig, store: SharedStore | None) -> CloudTier:
    if store is None:
        return CloudTier(config.cloud, cache_dir=config.cache_dir, clock=SYSTEM_CLOCK)
    most = config.cloud.cache_entries
    own = SqliteCache(config.cache_dir / "verdicts.sqlite", max_entries=most)
    return CloudTier(
        config.cloud,
        cache_dir=config.cache_dir,
        clock=SYSTEM_CLOCK,
        cache=SharedVerdicts(store, own, max_entries=most),
        rate_limits=SharedRateLimits(store, LocalRateLimits(SYSTEM_CLOCK)),
    )


def _unchecked() -> ClaimResult:
    return ClaimResult(
        verdict=verdict_pb2.VERDICT_INCONCLUSIVE,
        cause=cause_pb2.CAUSE_UNPARSED_CLAIM,
        reason="the pre-check was skipped",
    )


def _demand_second_witness(result: ClaimResult) -> None:
    if result.verdict != verdict_pb2.VERDICT_PASS or len(set(result.witnesses)) >= 2:
        return
    result.verdict = verdict_pb2.VERDICT_INCONCLUSIVE
    result.leaning = verdict_pb2.VERDICT_PASS
    result.decided_by = verdict_pb2.DECIDER_UNSPECIFIED
    result.cause = cause_pb2.CAUSE_NEEDS_SECOND_WITNESS
    result.needs_fresh_frames = verdict_pb2.WITNESS_PIXELS in result.witnesses


def _worth_asking(result: ClaimResult, screen: Screen) -> bool:
    if result.verdict != verdict_pb2.VERDICT_INCONCLUSIVE or result.needs_series:
        return False
    if screen.unsettled or screen.protected or screen.series.samples:
        return False
    under_glare = result.cause == cause_pb2.CAUSE_UNREADABLE and bool(screen.unreadable)
    return not under_glare and result.cause not in _BEYOND_A_MODEL


def _with_local_knowledge(answer: ClaimResult, local: ClaimResult) -> ClaimResult:
    """Only the parser knows what kind of claim it is, and whether it is about absence."""
    merged = ClaimResult()
    merged.CopyFrom(answer)
    merged.kind = answer.kind or local.kind
    merged.rests_on_absence = answer.rests_on_absence or local.rests_on_absence
    merged.explanation[:] = dict.fromkeys([*local.explanation, *answer.explanation])
    return merged
