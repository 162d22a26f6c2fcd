"""Runs expect, never and read steps on the checker, with an anchor, and through dropped links."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from device_agent._checking.checker import Checked, Checker, CheckOptions
from device_agent._checking.trail import Trail
from device_agent._core.result import Result, Verdict
from device_agent._driving.actions.recovery import MAX_RECONNECTIONS
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.steps import Expect, Looking, Never, Read
from device_agent_protos.causes import Cause

_LINK_CAUSES = (Cause.LINK_LOST, Cause.DEVICE_OFFLINE, Cause.NO_DEVICE)
_LATE_S = 1.0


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


def never(context: StepContext, step: Never) -> Checked:
    """Judge that the step's claim does not come true in its time."""
    return _judge(context, step, [step.never], 0, 0)[0]


def read(context: StepContext, step: Read) -> Checked:
    """Read what the step names. The result is a Reading."""
    return _judge(context, step, [step.read], step.wait, step.holds)[0]


def is_judged_externally(context: StepContext, step: Looking) -> bool:
    """Whether the step looks through an external source. One that names a display never does."""
    return context.device.settings.has_external_source and step.display is None


def checker_for(context: StepContext, step: Looking) -> Checker:
    """Open the screen that a step looks at. One with `within` is then watched after each input."""
    if is_judged_externally(context, step):
        checker = context.device.external_checker(context.deadline)
    else:
        checker = context.use_display(step.display).checker
    if getattr(step, "within", None):
        context.device.effects.timed.add(checker)
    return checker


def _judge(
    context: StepContext, step: Looking, claims: Sequence[str], wait_s: float, holds_s: float
) -> list[Checked]:
    waiting, checker = context.deadline.within(wait_s), checker_for(context, step)
    is_never, began_s = isinstance(step, Never), context.deadline.clock.now()
    for _ in range(MAX_RECONNECTIONS):
        options = CheckOptions(
            wait_s=round(waiting.remaining_s, 1),
            holds_s=holds_s,
            within_s=getattr(step, "within", None),
            never=is_never,
            critical=getattr(step, "critical", False),
            region=step.region,
            context=step.context,
            # The history must not mix a `never` with the claim that it denies.
            assertion_id=step.id or (f"never {claims[0]}" if is_never else None),
            bypass_cache=context.bypass_cache,
            reads=isinstance(step, Read),
        )
        with context.timed("judge"):
            judged = list(checker.check_with_trails(claims, options, context.deadline))
        dropped = any(r.verdict is Verdict.ERROR and r.cause in _LINK_CAUSES for r, _ in judged)
        # What happened on the screen during the gap is unknown, so a hold is not begun again.
        is_final = holds_s or context.deadline.expired or is_judged_externally(context, step)
        if is_final or not dropped:
            break
        context.reconnect()
    result, trail = judged[0]
    context.seen = trail.observation or context.seen
    if trail.observation and result.verdict is not Verdict.ERROR:
        context.note_effect(checker, trail.observation)
    if result and trail.observation and wait_s and not options.is_over_time:
        _note_if_late(context, trail.observation.frame.captured_at - began_s, wait_s)
    return judged


def _note_if_late(context: StepContext, judged_s: float, wait_s: float) -> None:
    """A `wait` is easily taken for a time limit, but the screen always gets time to settle."""
    if judged_s > wait_s + _LATE_S:
        context.note(f"judged only after {judged_s:.1f} s; wait is no time limit, but within is")


def _same_look(one: Trail, other: Trail) -> bool:
    return bool(one.observation and other.observation) and one.observation is other.observation
