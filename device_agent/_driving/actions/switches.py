"""Setting a switch: read it, tap only if needed, and read it again."""

from device_agent._core.result import Verdict
from device_agent._driving.actions import steps
from device_agent._driving.actions.delivery import OutcomeUnknown, inject, outcome_unknown
from device_agent._driving.actions.locating import Located, await_change, locate
from device_agent._driving.actions.search import ScreenSearch
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import Stopped, broken
from device_agent._driving.actions.target import Target
from device_agent_protos.causes import Cause

_WORDS = {True: "on", False: "off"}
_MOST_TAPS = 3


def turn_on(context: StepContext, step: steps.TurnOn) -> None:
    _set(context, step.turn_on, True, step.wait)


def turn_off(context: StepContext, step: steps.TurnOff) -> None:
    _set(context, step.turn_off, False, step.wait)


def _set(context: StepContext, target: Target, wanted: bool, wait_s: float) -> None:
    if target.point:
        raise broken(
            "a switch is named by its label or id, so that it can be read", Cause.BAD_INPUT
        )
    for taps in range(_MOST_TAPS):
        found = locate(context, target, wait_s=wait_s, switch=True)
        if found.candidate.is_on is None:
            reason = f"cannot tell whether {target} is on or off, so it was not touched"
            raise Stopped(Verdict.INCONCLUSIVE, Cause.LOW_CONFIDENCE, reason)
        if found.candidate.is_on == wanted:
            context.note(f"it was {'' if taps else 'already '}{_WORDS[wanted]}")
            return
        if taps:
            context.note(f"it was still {_WORDS[not wanted]}, so it was tapped again")
        replied = _tap(context, found)
        state = _await_state(context, target, found, wanted, wait_s)
        if state == wanted:
            return
        if replied or state is None:
            raise _did_not_take(target, wanted, state)
    raise outcome_unknown("the link dropped at every tap")


def _tap(context: StepContext, found: Located) -> bool:
    try:
        inject(context, "tap {} {}".format(*found.candidate.box.centre))
    except OutcomeUnknown:
        context.note("the reply was lost, so the switch was read again")
        return False
    return True


def _await_state(
    context: StepContext, target: Target, found: Located, wanted: bool, wait_s: float
) -> bool | None:
    """A radio takes a while to start, and its switch may show that only then."""
    until = context.deadline.within(min(wait_s, context.deadline.remaining_s / 2))
    while True:
        seen = context.look()
        with context.timed("locate"):
            state = _read(ScreenSearch(context, seen, target, switch=True), found)
        if state == wanted or until.expired:
            return state
        await_change(context, seen, until)


def _read(search: ScreenSearch, earlier: Located) -> bool | None:
    """The switch that was tapped, under the name that found it."""
    if earlier.candidate.by == "cloud":
        return locate(search.context, search.target, wait_s=0, switch=True).candidate.is_on
    matches = search.exact()
    if not matches and earlier.candidate.label:
        matches = search.for_label(earlier.candidate.label).exact()
    in_place = [match for match in matches if match.box.overlaps(earlier.candidate.box)]
    match = in_place[0] if len(in_place) == 1 else search.only(matches)
    return match.is_on if match else None


def _did_not_take(target: Target, wanted: bool, state: bool | None) -> Stopped:
    if state is None:
        reason = f"{target} was tapped and then could not be read; if it opens a dialog, use tap"
        return Stopped(Verdict.INCONCLUSIVE, Cause.TARGET_NOT_FOUND, reason)
    reason = f"{target} is still {_WORDS[state]} after a tap"
    return Stopped(
        Verdict.FAIL, Cause.ACTION_FAILED, reason, expected=_WORDS[wanted], seen=_WORDS[state]
    )
