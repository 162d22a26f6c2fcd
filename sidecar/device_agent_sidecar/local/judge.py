"""The pre-check as the service sees it: requests in, results out, and no model asked."""

from collections.abc import Callable
from functools import partial

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.judge_pb2 import ClaimResult, JudgeRequest, LintRequest, LintResponse
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.model import Blank, Claim, Joined, Not, Present, Showing, Unparsed
from device_agent_sidecar.claims.parser import parse
from device_agent_sidecar.claims.terminals import Names
from device_agent_sidecar.evidence.calibration import CRITICAL_PASS_THRESHOLD, PASS_THRESHOLD
from device_agent_sidecar.evidence.finding import NO_IDEA
from device_agent_sidecar.local.checks.advice import advise
from device_agent_sidecar.local.checks.basics.absence import frame_doubt
from device_agent_sidecar.local.checks.dispatch import examine, kind_of
from device_agent_sidecar.local.checks.explanation import explain
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.logic import Outcome, decide
from device_agent_sidecar.local.perception import Perception
from device_agent_sidecar.local.perception.reading_out import read_out
from device_agent_sidecar.local.reading.reader import Reader
from device_agent_sidecar.local.screen.networks.session import warm_up_networks
from device_agent_sidecar.local.screen.scene import Scene

_VERDICTS = {
    True: verdict_pb2.VERDICT_PASS,
    False: verdict_pb2.VERDICT_FAIL,
    None: verdict_pb2.VERDICT_INCONCLUSIVE,
}
_PASSING_TROUBLE = (Cause.UNSETTLED, Cause.BLANK_SCREEN, Cause.WITNESSES_DISAGREE)


class LocalJudge:
    """Judges claims from the pixels and the hierarchy. It is thread safe."""

    def __init__(self, reader: Reader | None = None) -> None:
        self._reader = reader or Reader()
        self.perception = Perception(self._reader)

    def warm_up(self) -> None:
        parse('"ready" is visible')
        gist_of("ready")
        self._reader.warm_up()
        warm_up_networks()

    def judge(self, request: JudgeRequest) -> list[ClaimResult]:
        return self._answer(request, _judge)

    def read(self, request: JudgeRequest) -> list[ClaimResult]:
        """Read the value that each claim's text names."""
        return self._answer(request, read_out)

    def lint(self, request: LintRequest) -> LintResponse:
        names = Names(tuple(request.reference_names), tuple(request.region_names))
        return LintResponse(advice=[advise(text, names) for text in request.claims])

    def _answer(
        self, request: JudgeRequest, answer: Callable[[Finder, str, Names, float], ClaimResult]
    ) -> list[ClaimResult]:
        region = Box.from_wire(request.region) if request.HasField("region") else None
        scene = Scene(request.screen, self._reader, region=region, references=request.references)
        names = Names(tuple(scene.references), tuple(sorted(scene.regions)))
        threshold = CRITICAL_PASS_THRESHOLD if request.critical else PASS_THRESHOLD
        texts = (claim.means or claim.text for claim in request.claims)
        results = [answer(Finder(scene), text, names, threshold) for text in texts]
        if not request.explain:
            for result in results:
                result.ClearField("explanation")
        return results


def _judge(finder: Finder, text: str, names: Names, threshold: float) -> ClaimResult:
    if isinstance(claim := parse(text, names), Unparsed):
        return _unparsed(finder.scene, claim)
    decision = decide(claim, partial(examine, finder), pass_threshold=threshold)
    result = _result(finder.scene, claim, decision)
    result.explanation[:] = explain(claim, finder.searches, decision.finding, threshold)
    return result


def _unparsed(scene: Scene, claim: Unparsed) -> ClaimResult:
    result = ClaimResult(
        verdict=verdict_pb2.VERDICT_INCONCLUSIVE,
        cause=Cause.UNPARSED_CLAIM.to_wire(),
        reason=f"the claim needs a model: {claim}",
        explanation=[f"not parsed: {claim}"],
        rests_on_absence=claim.negative,
    )
    # A model shown a blank frame would agree that anything is absent.
    if claim.negative and (doubt := frame_doubt(scene)) and doubt.cause:
        result.cause, result.reason = doubt.cause.to_wire(), doubt.seen
        result.new_frame_would_help = doubt.cause in _PASSING_TROUBLE
    return result


def _result(scene: Scene, claim: Claim, decision: Outcome) -> ClaimResult:
    finding = decision.finding
    result = ClaimResult(
        verdict=_VERDICTS[decision.holds],
        confidence=max(finding.truth, 1 - finding.truth),
        reason=finding.seen,
        relied_on=[box.to_wire() for box in dict.fromkeys(finding.boxes)],
        kind=kind_of(claim),
        expected=str(claim),
        seen=finding.seen,
        rests_on_absence=finding.from_absence if decision.holds else _denies_presence(claim),
        needs_series=finding.needs_series and decision.holds is None,
        difference_png=finding.difference_png,
    )
    if finding.by_pixels:
        result.witnesses.append(verdict_pb2.WITNESS_PIXELS)
    if finding.by_hierarchy:
        result.witnesses.append(verdict_pb2.WITNESS_HIERARCHY)
    if decision.holds is not None:
        listed = finding.by_hierarchy and not finding.from_absence
        result.decided_by = verdict_pb2.DECIDER_HIERARCHY if listed else verdict_pb2.DECIDER_LOCAL
        return result
    assert finding.cause is not None
    result.cause = finding.cause.to_wire()
    result.leaning = (
        _VERDICTS[finding.truth > NO_IDEA] if finding.truth != NO_IDEA else result.leaning
    )
    noisy = scene.photographed and finding.cause in (Cause.LOW_CONFIDENCE, Cause.UNREADABLE)
    result.new_frame_would_help = noisy or scene.unsettled or finding.cause in _PASSING_TROUBLE
    return result


def _denies_presence(claim: Claim) -> bool:
    if isinstance(claim, Joined):
        return any(map(_denies_presence, claim.parts))
    return isinstance(claim, Not) and isinstance(claim.statement, Present | Showing | Blank)
