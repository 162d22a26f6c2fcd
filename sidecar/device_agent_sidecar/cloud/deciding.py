"""From models' opinions to a result: one definite answer, or a vote of fixed size."""

from collections import Counter

from device_agent_protos.causes import Cause
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.judge_pb2 import ClaimResult
from device_agent_sidecar.cloud.attempt_loop import AttemptLoop
from device_agent_sidecar.cloud.escalation import WIRE_VERDICTS, Opinion, PromptEscalation, boxes_of

_MAX_OBSERVATION_CHARS = 400


def by_first_answer(escalation: PromptEscalation) -> ClaimResult:
    opinion = escalation.next_opinion()
    if opinion is None:
        return _undecided(escalation)
    return _decided(escalation, [opinion], opinion.model)


def by_vote(escalation: PromptEscalation, size: int) -> ClaimResult:
    ballots: list[Opinion] = []
    while len(ballots) < size:
        if len(ballots) == size - 1:
            _keep_last_vote_for_another_model(ballots, escalation.loop)
        ballot = escalation.next_opinion(Counter(cast.model for cast in ballots))
        if ballot is None:
            break
        ballots.append(ballot)
        escalation.change_prompt()
    verdicts = {ballot.verdict for ballot in ballots}
    if len(verdicts) > 1:
        tally = ", ".join(f"{ballot.model} said {ballot.verdict}" for ballot in ballots)
        return inconclusive(Cause.SPLIT_VOTE, f"the vote was split: {tally}")
    # A pass needs every vote. A fail that nobody disputed stands on fewer.
    if len(ballots) < size and verdicts != {"fail"}:
        result = _undecided(escalation)
        if ballots:
            result.reason = f"only {len(ballots)} of {size} votes were cast: {result.reason}"
        return result
    voters = " and ".join(dict.fromkeys(ballot.model for ballot in ballots))
    return _decided(escalation, ballots, f"{len(ballots)} of {size} votes, by {voters}")


def inconclusive(cause: Cause, reason: str) -> ClaimResult:
    verdict = verdict_pb2.VERDICT_INCONCLUSIVE
    return ClaimResult(verdict=verdict, cause=cause.to_wire(), reason=reason)


def error(cause: Cause, reason: str) -> ClaimResult:
    return ClaimResult(verdict=verdict_pb2.VERDICT_ERROR, cause=cause.to_wire(), reason=reason)


def unanswered(loop: AttemptLoop) -> ClaimResult:
    return error(loop.cause, loop.reason)


def _keep_last_vote_for_another_model(ballots: list[Opinion], loop: AttemptLoop) -> None:
    """A model repeats its own mistakes, so it does not pass a claim alone while another is down."""
    voters = {ballot.model for ballot in ballots}
    passing = all(ballot.verdict == "pass" for ballot in ballots)
    if passing and len(voters) == 1 and len(loop.models) > 1:
        loop.rule_out(voters.pop())


def _decided(escalation: PromptEscalation, agreeing: list[Opinion], who: str) -> ClaimResult:
    opinion = min(agreeing, key=lambda one: one.said.confidence)
    boxes = dict.fromkeys(map(escalation.prompt.shown.box_at, boxes_of(agreeing)))
    return ClaimResult(
        verdict=WIRE_VERDICTS[opinion.verdict],
        confidence=opinion.said.confidence,
        decided_by=verdict_pb2.DECIDER_CLOUD,
        reason=f"{who}: {_observation(opinion)}",
        relied_on=[box.to_wire() for box in boxes],
        seen=_observation(opinion),
        witnesses=[verdict_pb2.WITNESS_MODEL],
    )


def _undecided(escalation: PromptEscalation) -> ClaimResult:
    if not escalation.doubts or escalation.loop.cause is Cause.BUDGET_SPENT:
        return unanswered(escalation.loop)
    doubt = escalation.doubts[-1]
    result = inconclusive(Cause.MODEL_UNSURE, f"{doubt.model} is unsure: {_observation(doubt)}")
    if doubt.said.verdict != "unsure":
        result.leaning = WIRE_VERDICTS[doubt.said.verdict]
        result.confidence = doubt.said.confidence
    return result


def _observation(opinion: Opinion) -> str:
    return " ".join(opinion.said.observation.split())[:_MAX_OBSERVATION_CHARS]
