"""Asks the sidecar where things are in the pixels."""

from collections.abc import Iterable

from device_agent._checking.references import reference_named
from device_agent._core.observation import Observation
from device_agent._driving.actions.candidates import Candidate
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.target import Target
from device_agent_protos.geometry import Box
from device_agent_protos.v1.judge_pb2 import Claim, JudgeRequest
from device_agent_protos.v1.perception_pb2 import (
    Element,
    InspectRequest,
    LocateRequest,
    LocateResponse,
)
from device_agent_protos.v1.verdict_pb2 import DECIDER_CLOUD, VERDICT_FAIL, VERDICT_PASS

_STATES = {"on": True, "off": False}


def ask(
    context: StepContext, seen: Observation, target: Target, *, switch: bool, models: bool = False
) -> LocateResponse:
    """Have the sidecar locate a target, and charge the step for any model that it asks."""
    checker = context.display.checker
    request = LocateRequest(
        screen=checker.screen(seen), target=target.picture or target.label, want_control=switch
    )
    if target.picture:
        request.references.append(reference_named(target.picture, checker.settings))
    if models:
        request.cloud.CopyFrom(checker.cloud_options())
    response = checker.sidecar.locate(request, context.deadline)
    checker.budget.charge(response.attempts)
    context.attempts += response.attempts
    return response


def matches_in(response: LocateResponse, seen: Observation) -> list[Candidate]:
    """The places that the sidecar found, in device pixels."""
    by = "cloud" if response.decided_by == DECIDER_CLOUD else "local"
    return _matches(response.matches, seen, by)


def everything(context: StepContext, seen: Observation) -> list[Candidate]:
    """Every text that the sidecar reads on the screen."""
    checker = context.display.checker
    response = checker.sidecar.inspect(
        InspectRequest(screen=checker.screen(seen)), context.deadline
    )
    return _matches((e for e in response.elements if e.kind == "text"), seen, "local")


def can_be_read(context: StepContext, seen: Observation, label: str) -> bool:
    """Whether the judge could tell this text's absence: it knows which scripts it can read."""
    checker = context.display.checker
    claim = Claim(text=f'"{label}" is not visible')
    request = JudgeRequest(claims=[claim], screen=checker.screen(seen))
    verdict = checker.sidecar.judge(request, context.deadline).results[0].verdict
    return verdict in (VERDICT_PASS, VERDICT_FAIL)


def _matches(elements: Iterable[Element], seen: Observation, by: str) -> list[Candidate]:
    return [
        Candidate(
            box=Box.from_wire(element.box).mapped(seen.view.to_device),
            by=by,
            label=element.label,
            is_on=_STATES.get(element.state),
        )
        for element in elements
    ]
