"""Waiting for a target, and making sure that it is still there when it is touched."""

from dataclasses import dataclass

from device_agent._core.observation import Observation
from device_agent._core.result import Verdict
from device_agent._driving.actions import pixel_search
from device_agent._driving.actions.absence import needs_hierarchy, not_found
from device_agent._driving.actions.candidates import Candidate
from device_agent._driving.actions.healing import HEALED, heal
from device_agent._driving.actions.search import ScreenSearch
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import Stopped, broken
from device_agent._driving.actions.target import Target
from device_agent._driving.actions.wording import opposes
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.geometry import Box

# A hierarchy can change while the pixels do not, as on a protected screen.
_LOOK_AGAIN_S = 1.0
_MOST_MOVES = 5
_MODEL_DOUBTS = (Cause.MODEL_UNSURE, Cause.BUDGET_SPENT)


@dataclass(frozen=True)
class Located:
    candidate: Candidate
    seen: Observation


def locate(context: StepContext, target: Target, *, wait_s: float, switch: bool = False) -> Located:
    """Raises Stopped for a target that is absent or ambiguous."""
    found = _locate_once(context, target, wait_s=wait_s, switch=switch)
    for _ in range(_MOST_MOVES):
        if target.point or _is_still_there(context, found):
            return _marked(context, found)
        earlier, found = found, _locate_once(context, target, wait_s=wait_s, switch=switch)
        if found.candidate.box == earlier.candidate.box:
            # It is animated, and stays where it is.
            return _marked(context, found)
        context.note(f"{HEALED}{target} moved after it was located; used {found.candidate}")
    raise Stopped(Verdict.INCONCLUSIVE, Cause.UNSETTLED, f"{target} keeps moving")


def wait_for(
    context: StepContext, target: Target, *, wait_s: float, switch: bool = False
) -> tuple[ScreenSearch, Located | None]:
    """An exact match only. The wait leaves part of the step's time for what must follow."""
    until = context.deadline.within(min(wait_s, 0.7 * context.deadline.remaining_s))
    while True:
        search = ScreenSearch(context, context.look(hierarchy=not target.point), target, switch)
        if match := _match(search):
            return search, Located(match, search.seen)
        if until.expired:
            return search, None
        await_change(context, search.seen, until)


def await_change(context: StepContext, seen: Observation, until: Deadline) -> None:
    """Wait until there is a reason to look again."""
    pause_s = min(_LOOK_AGAIN_S, until.remaining_s)
    with context.timed("wait"):
        context.persist(lambda: context.display.await_change(seen, pause_s, context.deadline))


def _locate_once(context: StepContext, target: Target, *, wait_s: float, switch: bool) -> Located:
    """Healing and models come after the wait, so that a target that is only late is not missed."""
    search, found = wait_for(context, target, wait_s=wait_s, switch=switch)
    if found:
        return found
    with context.timed("locate"):
        match = None if search.seen.frame.asleep else heal(search) or _ask_a_model(search)
        if match is None:
            raise not_found(search, f"within {wait_s:g} s" if wait_s else "on the screen")
    return Located(match, search.seen)


def _match(search: ScreenSearch) -> Candidate | None:
    target, size = search.target, search.seen.frame.size
    if target.point:
        x, y = target.point
        if not Box(0, 0, *size).contains(x, y):
            raise broken(f"{target} is outside the {size[0]}x{size[1]} display", Cause.BAD_INPUT)
        return Candidate(box=Box(x - 8, y - 8, x + 8, y + 8), by="")
    if not (target.label or target.picture) and search.context.display.pixels_only:
        raise needs_hierarchy(search)
    with search.context.timed("locate"):
        return search.only(search.exact())


def _ask_a_model(search: ScreenSearch) -> Candidate | None:
    context, label = search.context, search.target.label
    if (
        not label
        or not context.display.checker.settings.consented_models
        or search.seen.frame.protected
    ):
        return None
    response = pixel_search.ask(
        context, search.seen, search.target, switch=search.switch, models=True
    )
    if cause := Cause.from_wire(response.cause):
        verdict = Verdict.INCONCLUSIVE if cause in _MODEL_DOUBTS else Verdict.ERROR
        raise Stopped(verdict, cause, f"{search.target} was not found: {response.reason}")
    named = [m for m in pixel_search.matches_in(response, search.seen) if m.by == "cloud"]
    match = search.only([match for match in named if not opposes(label, match.label)])
    if match:
        context.note(f"{HEALED}only a model found {search.target}; used {match}")
    return match


def _is_still_there(context: StepContext, found: Located) -> bool:
    with context.timed("look"):
        frame = context.persist(lambda: context.display.frame(context.deadline))
    return not any(map(found.candidate.box.overlaps, context.display.changes(found.seen, frame)))


def _marked(context: StepContext, found: Located) -> Located:
    context.boxes = (found.candidate.box,)
    context.found_by = found.candidate.by or None
    if not found.candidate.enabled:
        context.note(f"{found.candidate} is disabled")
    return found
