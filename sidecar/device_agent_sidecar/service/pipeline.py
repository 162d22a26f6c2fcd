"""The path of a claim: the pre-check first, and the models only when that is unsure."""

from concurrent.futures import ThreadPoolExecutor

from device_agent_protos.clock import SYSTEM_CLOCK, Deadline
from device_agent_protos.service_config import ServiceConfig
from device_agent_protos.v1 import cause_pb2, verdict_pb2
from device_agent_protos.v1.action_pb2 import ChooseActionRequest, ChooseActionResponse
from device_agent_protos.v1.judge_pb2 import ClaimResult, JudgeRequest, JudgeResponse
from device_agent_protos.v1.perception_pb2 import LocateRequest, LocateResponse
from device_agent_protos.v1.screen_pb2 import Screen
from device_agent_sidecar.cloud.tier import CloudTier
from device_agent_sidecar.local.judge import LocalJudge

_PARALLEL_CLOUD_CLAIMS = 4
# A model sees the same pixels and reads the same claim, so here it could only guess.
_BEYOND_A_MODEL = (
    cause_pb2.CAUSE_AMBIGUOUS,
    cause_pb2.CAUSE_BLANK_SCREEN,
    cause_pb2.CAUSE_PROTECTED_SCREEN,
    cause_pb2.CAUSE_REDACTED,
    cause_pb2.CAUSE_UNSETTLED,
)


class Pipeline:
    def __init__(self, local: LocalJudge, cloud: CloudTier) -> None:
        self.local = local
        self.cloud = cloud

    @classmethod
    def warmed_up(cls, config: ServiceConfig) -> "Pipeline":
        cloud = CloudTier(config.cloud, cache_dir=config.cache_dir, clock=SYSTEM_CLOCK)
        cloud.check_models(config.models)
        local = LocalJudge()
        local.warm_up()
        return cls(local, cloud)

    def judge(self, request: JudgeRequest, deadline: Deadline) -> JudgeResponse:
        if request.skip_precheck:
            results = [_unchecked() for _ in request.claims]
        else:
            results = self.local.judge(request)
        if request.critical:
            for result in results:
                _demand_second_witness(result)
        if request.cloud.models:
            self._ask_models(request, results, deadline)
        return JudgeResponse(results=results)

    def locate(self, request: LocateRequest, deadline: Deadline) -> LocateResponse:
        found = self.local.perception.locate(request)
        if found.matches or not request.cloud.models:
            return found
        asked = self.cloud.locate(request, deadline)
        asked.near_misses.extend(found.near_misses)
        return asked

    def choose_action(
        self, request: ChooseActionRequest, deadline: Deadline
    ) -> ChooseActionResponse:
        return self.cloud.choose_action(request, deadline)

    def _ask_models(
        self, request: JudgeRequest, results: list[ClaimResult], deadline: Deadline
    ) -> None:
        doubtful = [i for i, result in enumerate(results) if _worth_asking(result, request.screen)]
        budget = self.cloud.new_budget(request.cloud)

        def ask(index: int) -> None:
            local = None if request.skip_precheck else results[index]
            answer = self.cloud.judge(request, index, local, deadline, budget)
            results[index] = _with_local_knowledge(answer, results[index])

        with ThreadPoolExecutor(_PARALLEL_CLOUD_CLAIMS) as pool:
            list(pool.map(ask, doubtful))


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
