"""Sends an action at most once. It does not wait: whoever next needs the screen does."""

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


class OutcomeUnknown(Stopped):
    """The link is back, but the action may or may not have run."""


def send(context: StepContext, call: Callable[[], _T], effect: Effect) -> _T:
    """Make the call, as an input. Repeat it only where the retry policy allows it."""
    with context.sending():
        return _send(context, call, effect)


def _send(context: StepContext, call: Callable[[], _T], effect: Effect) -> _T:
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
) -> None:
    """Deliver an action. After a lost reply, the screen says whether it ran.

    Where the action has a place, `at`, only a change there says so: others have other causes.
    """
    try:
        with context.sending() as given:
            given.targets = {context.display.source.name: [at] if at else []}
            deliver()
    except OutcomeUnknown:
        given.effect_s *= 2
        after = context.look(hierarchy=False)
        context.seen = before
        if after.unsettled or not context.display.clearly_differs(before, after.frame, at):
            raise
        context.note("the reply was lost, but the screen shows an effect; not repeated")
