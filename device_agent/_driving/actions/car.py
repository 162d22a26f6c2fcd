"""What only Android Automotive has, through its car service."""

from device_agent._core.result import Verdict
from device_agent._driving.actions import steps
from device_agent._driving.actions.delivery import act, await_effect, run
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import Stopped, broken, gist
from device_agent_protos.causes import Cause
from device_agent_protos.retry import Effect

_GEAR, _PARKING_BRAKE, _SPEED = "0x11400400", "0x11200402", "0x11600207"
_VEHICLE = {
    "park": {_SPEED: "0", _GEAR: "4", _PARKING_BRAKE: "true"},
    "neutral": {_SPEED: "0", _GEAR: "1", _PARKING_BRAKE: "false"},
    "drive": {_GEAR: "8", _PARKING_BRAKE: "false", _SPEED: "30"},
    "reverse": {_GEAR: "2", _PARKING_BRAKE: "false", _SPEED: "5"},
}
_CENTRE_KEY = 23
_NOT_UNDERSTOOD = ("unknown command", "car service commands", "incorrect number", "invalid")


class _NotOffered(Stopped):
    """This release of Android lacks the command."""


def rotary(context: StepContext, step: steps.Rotary) -> None:
    before = context.look(hierarchy=False)
    # The car service takes a kind of display, not an id: 0 is the main one, 1 the cluster.
    display = 1 if context.display_id() else 0
    if step.rotary == "press":
        commands = [f"inject-key -d {display} {_CENTRE_KEY}"]
    else:
        turn = f"inject-rotary -d {display} -c {str(step.rotary > 0).lower()}"
        commands = [turn] * abs(step.rotary)
    if len(commands) == 1:
        act(context, before, lambda: _car_service(context, commands[0], Effect.SIDE_EFFECT))
        return
    for command in commands:
        _car_service(context, command, Effect.SIDE_EFFECT)
    await_effect(context, before)


def day_night(context: StepContext, step: steps.DayNight) -> None:
    before = context.look(hierarchy=False)
    _car_service(context, f"day-night-mode {step.day_night}", Effect.IDEMPOTENT)
    await_effect(context, before)


def driving(context: StepContext, step: steps.Driving) -> None:
    before = context.look(hierarchy=False)
    try:
        _car_service(context, f"emulate-driving-state {step.driving}", Effect.IDEMPOTENT)
    except _NotOffered:
        for signal, value in _VEHICLE[step.driving].items():
            _car_service(context, f"inject-vhal-event {signal} {value}", Effect.IDEMPOTENT)
    await_effect(context, before)


def _car_service(context: StepContext, arguments: str, effect: Effect) -> None:
    reply = run(context, f"cmd car_service {arguments}", effect)
    serial, name, said = context.link.serial, arguments.split()[0], reply.output.casefold()
    if "can't find service" in said or "not found" in said:
        raise broken(
            f"{serial} is not Android Automotive: it has no car service", Cause.UNSUPPORTED
        )
    if "non-user build" in said:
        reason = f"{serial} has a production build; {name} needs a userdebug or eng one"
        raise broken(reason, Cause.UNSUPPORTED)
    if any(sign in said for sign in _NOT_UNDERSTOOD):
        reason = f"{serial}: this Android release has no {name}"
        raise _NotOffered(Verdict.ERROR, Cause.UNSUPPORTED, reason)
    if reply.exit_code or "exception" in said or "failed" in said:
        raise broken(f"{serial}: {name} failed: {gist(reply.output)}")
