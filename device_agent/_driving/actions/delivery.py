"""Sending an action at most once, and watching what it does."""

from collections.abc import Callable
from typing import TypeVar

from device_agent._core.observation import Observation
from device_agent._core.result import Verdict
from device_agent._devices.adb.errors import LinkError, NotSent
from device_agent._devices.adb.shell_protocol import ShellReply
from device_agent._driving.actions.recovery import MAX_RECONNECTIONS
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import Stopped, broken, gist
from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_protos.retry import Effect, Situation, Trouble, retry_or_not

_T = TypeVar("_T")
_ANDROID_10 = 29
EFFECT_S = 1.0
NO_EFFECT = "no visible effect"


class OutcomeUnknown(Stopped):
    """The link is back, but the action may or may not have run."""


def send(context: StepContext, call: Callable[[], _T], effect: Effect) -> _T:
    """Repeats the call only where the retry policy allows it."""
    for failures in range(1, MAX_RECONNECTIONS + 1):
        try:
            with context.timed("send"):
                return call()
        except LinkError as error:
            trouble = Trouble.NOT_SENT if isinstance(error, NotSent) else Trouble.REPLY_LOST
            situation = Situation(
                effect=effect, trouble=trouble, failures=failures, first_delay_s=0.05
            )
            decision = retry_or_not(situation)
            context.reconnect()
            if not decision.retry:
                raise outcome_unknown(str(error)) from error
            context.deadline.sleep(decision.delay_s)
    return call()


def outcome_unknown(what: str) -> OutcomeUnknown:
    reason = f"{what}; the action may or may not have happened, so it was not repeated"
    return OutcomeUnknown(Verdict.ERROR, Cause.OUTCOME_UNKNOWN, reason)


def run(context: StepContext, command: str, effect: Effect) -> ShellReply:
    return send(context, lambda: context.link.shell(command, context.deadline), effect)


def input_command(context: StepContext, arguments: str) -> str:
    """Name the display where Android can: a key that names none goes to the last touched one."""
    display = context.display_id()
    if display or context.sdk() >= _ANDROID_10:
        return f"input -d {display} {arguments}"
    return f"input {arguments}"


def inject(context: StepContext, arguments: str, effect: Effect = Effect.SIDE_EFFECT) -> None:
    reply = run(context, input_command(context, arguments), effect)
    if "INJECT_EVENTS" in reply.output:
        hint = "allow it under Developer options, 'USB debugging (Security settings)'"
        raise broken(f"{context.link.serial} refuses injected input; {hint}", Cause.UNSUPPORTED)
    # Old builds exit 0 whatever happened.
    if reply.exit_code or any(word in reply.output for word in ("Exception", "Error", "Killed")):
        raise broken(f"{context.link.serial}: input failed: {gist(reply.output)}")


def act(
    context: StepContext,
    before: Observation,
    deliver: Callable[[], object],
    *,
    at: Box | None = None,
    effect_s: float = EFFECT_S,
) -> bool:
    """Whether the screen changed. After a lost reply, the screen says whether the action ran.

    Where the action has a place, `at`, only a change there says so: others have other causes.
    """
    try:
        deliver()
    except OutcomeUnknown:
        after = watch(context, before, effect_s=2 * effect_s)
        if (
            not after
            or after.unsettled
            or not context.display.clearly_differs(before, after.frame, at)
        ):
            raise
        context.note("the reply was lost, but the screen shows an effect; not repeated")
        return True
    return await_effect(context, before, effect_s=effect_s)


def await_effect(context: StepContext, before: Observation, *, effect_s: float = EFFECT_S) -> bool:
    after = watch(context, before, effect_s=effect_s)
    if after is None:
        hidden = before.frame.protected
        context.note("the screen is protected, so no effect shows" if hidden else NO_EFFECT)
    elif after.unsettled:
        context.note("the screen did not settle")
    return after is not None


def watch(
    context: StepContext, before: Observation, *, effect_s: float = EFFECT_S
) -> Observation | None:
    """The screen once it has changed and settled; None if it did not change."""
    with context.timed("effect"):
        if not context.persist(
            lambda: context.display.await_change(before, effect_s, context.deadline)
        ):
            return None
    with context.timed("settle"):
        return context.persist(lambda: context.display.settle(before, context.deadline))
