"""Taps, presses, swipes and scrolling."""

from device_agent._core.observation import Observation
from device_agent._core.result import Verdict
from device_agent._driving.actions import steps
from device_agent._driving.actions.absence import not_found
from device_agent._driving.actions.delivery import act, inject
from device_agent._driving.actions.hierarchy_search import HierarchySearch
from device_agent._driving.actions.locating import locate, wait_for
from device_agent._driving.actions.step_context import NO_EFFECT, StepContext
from device_agent._driving.actions.stopped import Stopped
from device_agent._driving.actions.target import Target
from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box

_Point = tuple[int, int]
_HEADINGS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_SWIPE_SHARE = 0.6
# Short and slow, so that a fling carries no row past unseen.
_SCROLL_SHARE, _SCROLL_S = 0.5, 0.6
# A look after the last scroll must still fit in the step's time.
_SCROLL_MARGIN_S = 3.0


def tap(context: StepContext, step: steps.Tap) -> None:
    if step.optional and not wait_for(context, step.tap, wait_s=step.wait)[1]:
        context.note(f"skipped: {step.tap} did not appear")
        return
    tap_target(context, step.tap, wait_s=step.wait)


def tap_target(context: StepContext, target: Target, *, wait_s: float) -> None:
    found = locate(context, target, wait_s=wait_s)
    box = found.candidate.box
    act(context, found.seen, lambda: inject(context, "tap {} {}".format(*box.centre)), at=box)


def long_press(context: StepContext, step: steps.LongPress) -> None:
    found = locate(context, step.long_press, wait_s=step.wait)
    _stroke(
        context, found.seen, found.candidate.box.centre, found.candidate.box.centre, step.seconds
    )


def drag(context: StepContext, step: steps.Drag) -> None:
    end = locate(context, step.to, wait_s=steps.DEFAULT_WAIT_S).candidate.box
    start = locate(context, step.drag, wait_s=steps.DEFAULT_WAIT_S)
    context.boxes = (start.candidate.box, end)
    _stroke(context, start.seen, start.candidate.box.centre, end.centre, step.seconds)


def swipe(context: StepContext, step: steps.Swipe) -> None:
    start = _centre_of(context, step.start)
    seen = context.look(hierarchy=False)
    screen = Box(0, 0, *seen.frame.size)
    begin, end = plain_swipe(screen, step.swipe)
    if start:
        x, y = (start[axis] + end[axis] - begin[axis] for axis in (0, 1))
        begin, end = start, (min(max(x, 0), screen.right - 1), min(max(y, 0), screen.bottom - 1))
    _stroke(context, seen, begin, end, step.seconds)


def plain_swipe(screen: Box, direction: str) -> tuple[_Point, _Point]:
    """Where a swipe that names no start begins and ends."""
    return _across(screen, _HEADINGS[direction], _SWIPE_SHARE)


def scroll_to(context: StepContext, step: steps.ScrollTo) -> None:
    within = _centre_of(context, step.start)
    at_end = False
    while True:
        search, found = wait_for(context, step.scroll_to, wait_s=0)
        if found:
            context.boxes, context.found_by = (found.candidate.box,), found.candidate.by or None
            return
        if at_end or search.seen.frame.asleep:
            raise not_found(search, f"after scrolling {step.direction} to the end")
        if context.deadline.remaining_s < _SCROLL_MARGIN_S:
            reason = f"time ran out while scrolling to {step.scroll_to}; raise the step's timeout"
            raise Stopped(Verdict.INCONCLUSIVE, Cause.DEADLINE, reason)
        at_end = not _scroll(context, search.seen, step.direction, within)


def _centre_of(context: StepContext, target: Target | None) -> _Point | None:
    return (
        locate(context, target, wait_s=steps.DEFAULT_WAIT_S).candidate.box.centre
        if target
        else None
    )


def _scroll(context: StepContext, seen: Observation, direction: str, within: _Point | None) -> bool:
    """Whether the list moved. At its end it only glows, and then looks as it did before."""
    area = HierarchySearch(seen).scroller(within) or Box(0, 0, *seen.frame.size)
    dx, dy = _HEADINGS[direction]
    if within:
        x, y = within
        area = Box(area.left, y, area.right, y) if dx else Box(x, area.top, x, area.bottom)
    _stroke(context, seen, *_across(area, (-dx, -dy), _SCROLL_SHARE), _SCROLL_S)
    after = context.look()
    context.notes[:] = [note for note in context.notes if note != NO_EFFECT]
    if seen.frame.protected:
        return after.hierarchy != seen.hierarchy
    return context.display.clearly_differs(seen, after.frame)


def _across(area: Box, heading: _Point, share: float) -> tuple[_Point, _Point]:
    x, y = area.centre
    dx, dy = round(heading[0] * area.width * share / 2), round(heading[1] * area.height * share / 2)
    return (x - dx, y - dy), (x + dx, y + dy)


def _stroke(
    context: StepContext, before: Observation, start: _Point, end: _Point, seconds: float
) -> None:
    arguments = "swipe {} {} {} {} {}".format(*start, *end, max(1, round(seconds * 1000)))
    path = Box.around([Box(x - 8, y - 8, x + 8, y + 8) for x, y in (start, end)])
    act(context, before, lambda: inject(context, arguments), at=path)
