"""The steps that only Android Automotive has."""

import re
from functools import partial

from device_agent._driving.actions import steps
from device_agent._driving.actions.car_service import car_command
from device_agent._driving.actions.delivery import act
from device_agent._driving.actions.read_back import read_back
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import broken, gist
from device_agent_protos.causes import Cause
from device_agent_protos.retry import Effect

_GEAR, _PARKING_BRAKE, _SPEED = "0x11400400", "0x11200402", "0x11600207"
# Not `emulate-driving-state`: it dates a speed 2,000 s ahead, and all speeds are ignored till then.
_VEHICLE = {
    "park": ("parked", {_SPEED: "0", _GEAR: "4", _PARKING_BRAKE: "true"}),
    "neutral": ("idling", {_SPEED: "0", _GEAR: "1", _PARKING_BRAKE: "false"}),
    "drive": ("moving", {_GEAR: "8", _PARKING_BRAKE: "false", _SPEED: "30"}),
    "reverse": ("moving", {_GEAR: "2", _PARKING_BRAKE: "false", _SPEED: "5"}),
}
_DRIVING_STATES = {"0": "parked", "1": "idling", "2": "moving"}
_CENTRE_KEY = 23
_ANDROID_11 = 30


def rotary(context: StepContext, step: steps.Rotary) -> None:
    display = _display_type(context)
    before = context.look(hierarchy=False)
    if step.rotary == "press":
        commands = [f"inject-key -d {display} {_CENTRE_KEY}"]
    else:
        turn = f"inject-rotary -d {display} -c {str(step.rotary > 0).lower()}"
        commands = [turn] * abs(step.rotary)
    if len(commands) == 1:
        act(context, before, partial(car_command, context, commands[0], Effect.SIDE_EFFECT))
        return
    with context.sending():
        for command in commands:
            car_command(context, command, Effect.SIDE_EFFECT)


def day_night(context: StepContext, step: steps.DayNight) -> None:
    context.look(hierarchy=False)
    said = car_command(context, f"day-night-mode {step.day_night}", Effect.IDEMPOTENT)
    # The reply is the mode that Android then has. For the sensor, that is day or night.
    modes = "day|night|sensor" if step.day_night == "sensor" else step.day_night
    if not re.search(f"changed to: (?:{modes})", said):
        raise broken(f"the mode did not change to {step.day_night}; the car said: {gist(said)}")


def driving(context: StepContext, step: steps.Driving) -> None:
    context.look(hierarchy=False)
    wanted, signals = _VEHICLE[step.driving]
    with context.sending():
        for signal, value in signals.items():
            car_command(context, f"inject-vhal-event {signal} {value}", Effect.IDEMPOTENT)
    context.await_effect()
    # Read only now, since a vehicle bus that keeps sending its own speed undoes the step.
    state = read_back(context, partial(_driving_state, context), lambda now: now == wanted)
    if state != wanted:
        hint = "the vehicle bus, or an earlier emulate-driving-state, may override the signals"
        raise broken(f"the car is {state}, not {wanted}; {hint}")


def _driving_state(context: StepContext) -> str:
    only = " --services CarDrivingStateService" if context.sdk() >= _ANDROID_11 else ""
    dump = context.query(f"dumpsys car_service{only}").stdout
    found = re.search(r"Current Driving State: (-?\d+)", dump)
    return _DRIVING_STATES.get(found[1] if found else "", "in an unknown driving state")


def _display_type(context: StepContext) -> int:
    """The car service takes a kind of display, not an id: 0 is the main one, 1 the cluster."""
    if context.display_id() == 0:
        return 0
    if context.persist(lambda: context.display.source.is_called("cluster", context.deadline)):
        return 1
    raise broken(
        "only the main display and the cluster take rotary input; "
        "if this is the cluster, call it that in the profile's displays",
        Cause.UNSUPPORTED,
    )
