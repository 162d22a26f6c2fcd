"""Android's users. A car's user 0 is headless, and a passenger's display may have its own."""

import math
from functools import partial

from device_agent._driving.actions import steps
from device_agent._driving.actions.delivery import run
from device_agent._driving.actions.read_back import read_back
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import broken, gist
from device_agent_protos.causes import Cause
from device_agent_protos.retry import Effect

_ANDROID_11, _ANDROID_14 = 30, 34
_STARTING = ("BOOTING", "RUNNING_UNLOCKING")
_LOCKED = "RUNNING_LOCKED"


def current_user(context: StepContext) -> int:
    """0 on builds that are too old to say."""
    said = context.query("am get-current-user").stdout.strip()
    return int(said) if said.isdecimal() else 0


def display_user(context: StepContext) -> int:
    """The user whose apps the step's display shows."""
    if (display := context.display_id()) and context.sdk() >= _ANDROID_14:
        said = context.query(f"cmd car_service get-user-by-display {display}").stdout.strip()
        if said.isdecimal():
            return int(said)
    return current_user(context)


def switch_user(context: StepContext, step: steps.SwitchUser) -> None:
    wanted = step.switch_user
    if current_user(context) == wanted:
        context.note("it was already the current user")
        return
    context.look(hierarchy=False)
    wait = " -w" if context.sdk() >= _ANDROID_11 else ""
    reply = run(context, f"am switch-user{wait} {wanted}", Effect.IDEMPOTENT)
    if reply.exit_code or "Error" in reply.output:
        raise broken(f"could not switch to user {wanted}: {gist(reply.output)}")
    read = partial(current_user, context)
    user = read_back(context, read, lambda now: now == wanted, patience_s=math.inf)
    if user != wanted:
        raise broken(f"the current user is still {user}", Cause.DEADLINE)
    await_unlocked(context)


def await_unlocked(context: StepContext) -> None:
    """Wait until the current user's apps can run. A user is current as soon as a switch begins."""

    def read() -> str:
        return context.query(f"am get-started-user-state {current_user(context)}").stdout.strip()

    def once_started() -> str:
        return read_back(context, read, lambda now: now not in _STARTING, patience_s=math.inf)

    # Every user is locked for a moment, and one with a PIN stays so.
    state = read_back(context, once_started, lambda now: now != _LOCKED)
    if state in _STARTING:
        raise broken(f"the current user did not finish starting: it is {state}", Cause.DEADLINE)
    if state == _LOCKED:
        context.note("the user is still locked")
