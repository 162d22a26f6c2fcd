"""Runs expect and read steps on the checker, with an anchor, and through dropped links."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from device_agent._checking.checker import Checked, CheckOptions
from device_agent._checking.trail import Trail
from device_agent._core.result import Result, Verdict
from device_agent._driving.actions.recovery import MAX_RECONNECTIONS
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.steps import Expect, Read
from device_agent_protos.causes import Cause

_LINK_CAUSES = (Cause.LINK_LOST, Cause.DEVICE_OFFLINE, Cause.NO_DEVICE)


def expect(
    context: StepContext, step: Expect, conclude: Callable[[Result, Trail], Result]
) -> Result:
    """Judge the step's claim. `conclude` has the last word on a result, and records it."""

    def refusal_by(anchor: Checked) -> Result | None:
        if anchor.result:
            return None
        reason = f"this is the anchor of {step.expect!r}: {anchor.result.reason}"
        result = conclude(replace(anchor.result, reason=reason, assertion_id=None), anchor.trail)
        return None if result else result

    waiting = context.deadline.within(step.wait)
    if not step.anchor:
        return conclude(*_judge(context, step, [step.expect], step.wait, step.holds)[0])
    (anchor,) = _judge(context, step, [step.anchor], step.wait, 0)
    if (refusal := refusal_by(anchor)) is not None:
        return refusal
    both = [step.expect, step.anchor]
    claim, anchor = _judge(context, step, both, waiting.remaining_s, step.holds)
    if claim.result and anchor.result and not _same_look(claim.trail, anchor.trail):
        # The claim may have come true only because the anchor's screen went away.
        (anchor,) = _judge(context, step, [step.anchor], 0, 0)
    refusal = refusal_by(anchor) if claim.result.verdict is not Verdict.FAIL else None
    return conclude(*claim) if refusal is None else refusal


def read(context: StepContext, step: Read) -> Checked:
    """Read what the step names. The result is a Reading."""
    return _judge(context, step, [step.read], step.wait, step.holds)[0]


def is_judged_externally(context: StepContext, step: Expect | Read) -> bool:
    """Whether the step looks through an external source. One that names a display never does."""
    return context.device.settings.has_external_source and step.display is None


def _judge(
    context: StepContext, step: Expect | Read, claims: Sequence[str], wait_s: float, holds_s: float
) -> list[Checked]:
    waiting = context.deadline.within(wait_s)
    display = None if is_judged_externally(context, step) else context.use_display(step.display)
    checker = display.checker if display else context.device.external_checker(context.deadline)
    for _ in range(MAX_RECONNECTIONS):
        options = CheckOptions(
            wait_s=round(waiting.remaining_s, 1),
            holds_s=holds_s,
            critical=step.critical,
            region=step.region,
            context=step.context,
            assertion_id=step.id,
            bypass_cache=context.bypass_cache,
            reads=isinstance(step, Read),
        )
        with context.timed("judge"):
            judged = list(checker.check_with_trails(claims, options, context.deadline))
        dropped = any(r.verdict is Verdict.ERROR and r.cause in _LINK_CAUSES for r, _ in judged)
        # What happened on the screen during the gap is unknown, so a hold is not begun again.
        if not display or not dropped or holds_s or context.deadline.expired:
            break
        context.reconnect()
    result, trail = judged[0]
    context.seen = trail.observation or context.seen
    if trail.observation and result.verdict is not Verdict.ERROR:
        context.note_effect(checker, trail.observation)
    return judged


def _same_look(one: Trail, other: Trail) -> bool:
    return bool(one.observation and other.observation) and one.observation is other.observation
