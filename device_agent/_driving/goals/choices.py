"""Turning a model's choice into a step. Nothing outside this closed set can come of it."""

from dataclasses import replace

from device_agent._core.observation import Observation
from device_agent._driving.actions import steps
from device_agent._driving.actions.candidates import in_reading_order
from device_agent._driving.actions.search import ScreenSearch
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.target import Target
from device_agent._driving.actions.validation import build
from device_agent_protos.geometry import Box
from device_agent_protos.v1.action_pb2 import Action

_FINGER = {"down": "up", "up": "down", "left": "right", "right": "left"}
_WAIT_S = 2.0


def step_for(action: Action, context: StepContext, seen: Observation) -> steps.Step | None:
    """None for giving up."""
    match action.kind:
        case Action.KIND_TAP:
            return build(steps.Tap, {"tap": _target(action, context, seen)})
        case Action.KIND_LONG_PRESS:
            return build(steps.LongPress, {"long_press": _target(action, context, seen)})
        case Action.KIND_SCROLL:
            return build(steps.Swipe, {"swipe": _FINGER.get(action.argument), "seconds": 0.6})
        case Action.KIND_TYPE:
            return build(steps.Type, {"type": action.argument})
        case Action.KIND_BACK | Action.KIND_HOME:
            return build(
                steps.PressKey, {"key": "back" if action.kind == Action.KIND_BACK else "home"}
            )
        case Action.KIND_WAIT:
            return build(steps.Sleep, {"sleep": _WAIT_S})
    return None


def _target(action: Action, context: StepContext, seen: Observation) -> Target:
    """By label wherever that finds it without a model, since a label outlasts a new layout."""
    box = Box.from_wire(action.box).mapped(seen.view.to_device) if action.HasField("box") else None
    if not action.argument.strip() and box:
        return Target(point=box.centre)
    named = Target(label=action.argument)
    matches = in_reading_order(ScreenSearch(context, seen, named).exact())
    if len(matches) == 1 or box is None:
        return named
    pointed_at = [at for at, match in enumerate(matches) if match.box.overlaps(box)]
    return replace(named, index=pointed_at[0]) if len(pointed_at) == 1 else Target(point=box.centre)
