"""Turns what was done on the picture into a step."""

from typing import Any, NamedTuple

from device_agent._core.errors import UsageError
from device_agent._core.observation import Observation
from device_agent._driving.actions import steps
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.text_fields import TextFields
from device_agent._driving.actions.touch import plain_swipe
from device_agent._driving.actions.validation import build
from device_agent._tools.studio.calls import Touch, Typing
from device_agent._tools.studio.screen import Screen
from device_agent._tools.studio.spot import Spot
from device_agent._tools.studio.targets import aim
from device_agent_protos.geometry import Box, map_point


class Recorded(NamedTuple):
    step: steps.Step
    weakness: str = ""
    """Why the step may break where another would not."""


def touched(context: StepContext, screen: Screen, touch: Touch) -> Recorded:
    """Return the step for a click, a long press, a swipe or a drag."""
    seen = context.look()
    elements = (screen.model_of(seen) or screen.inspect(seen)).elements
    start = Spot(seen, elements, _on_device(seen, touch.start))
    if touch.end is None:
        _require_unchanged(context, screen, start)
        return _pressed(context, screen, start, held=touch.held)
    end = Spot(seen, elements, _on_device(seen, touch.end))
    if touch.held or start.is_slider:
        source, goal = aim(context, start), aim(context, end)
        values = {"drag": source.target, "to": goal.target}
        return _recorded(steps.Drag, screen, values, source.weakness or goal.weakness)
    return _swiped(context, screen, start, end)


def typed(context: StepContext, screen: Screen, typing: Typing, *, is_known: bool) -> Recorded:
    """Return the step for a text. In a password field, or if `is_known`, it is a secret."""
    hierarchy = context.persist(lambda: context.display.whole_hierarchy(context.deadline))
    field = TextFields.of(hierarchy).focused
    secret = typing.secret or is_known or bool(field and field.password)
    return _recorded(steps.Type, screen, {"type": typing.text, "secret": secret})


def _pressed(context: StepContext, screen: Screen, spot: Spot, *, held: bool) -> Recorded:
    if not held and (is_on := spot.switch_is_on) is not None:
        # Unlike a tap, this step ends in the same state however the switch began.
        kind = steps.TurnOff if is_on else steps.TurnOn
        target, weakness = aim(context, spot, switch=True)
        if not target.point:
            return _recorded(kind, screen, {kind.verb: target}, weakness)
    press = steps.LongPress if held else steps.Tap
    target, weakness = aim(context, spot)
    return _recorded(press, screen, {press.verb: target}, weakness)


def _swiped(context: StepContext, screen: Screen, start: Spot, end: Spot) -> Recorded:
    (x, y), (to_x, to_y) = start.point, end.point
    is_sideways = abs(to_x - x) > abs(to_y - y)
    direction = ("left", "right")[to_x > x] if is_sideways else ("up", "down")[to_y > y]
    screen_box, scrolled = Box(0, 0, *start.seen.frame.size), start.list_around
    if scrolled and scrolled.contains(*plain_swipe(screen_box, direction)[0]) and not is_sideways:
        # With no start, it moves this list whatever the list shows.
        return _recorded(steps.Swipe, screen, {"swipe": direction})
    target, weakness = aim(context, start)
    return _recorded(steps.Swipe, screen, {"swipe": direction, "start": target}, weakness)


def _require_unchanged(context: StepContext, screen: Screen, spot: Spot) -> None:
    """Refuse a click that was meant for what was there a moment ago."""
    shown = screen.shown
    if not shown or not spot.area or spot.seen.unsettled:
        return
    if context.display.clearly_differs(spot.seen, shown.frame, spot.area):
        raise UsageError("the screen changed under the click, so nothing was touched")


def _on_device(seen: Observation, point: tuple[int, int]) -> tuple[int, int]:
    x, y = map(round, map_point(seen.view.to_device, *point))
    width, height = seen.frame.size
    return min(max(x, 0), width - 1), min(max(y, 0), height - 1)


def _recorded(
    kind: type[steps.Step], screen: Screen, values: dict[str, Any], weakness: str = ""
) -> Recorded:
    return Recorded(build(kind, {**values, "display": screen.display}), weakness)
