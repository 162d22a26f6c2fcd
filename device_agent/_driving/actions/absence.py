"""Decides what a missing target means: a fail only if the screen could be seen well."""

import difflib

from device_agent._core.result import Verdict
from device_agent._driving.actions import pixel_search
from device_agent._driving.actions.candidates import Candidate
from device_agent._driving.actions.search import ScreenSearch
from device_agent._driving.actions.stopped import Stopped, broken
from device_agent._driving.actions.wording import same_text
from device_agent_protos.causes import Cause

_LEAST_LIKENESS = 0.5


def not_found(search: ScreenSearch, how: str) -> Stopped:
    target, seen = search.target, search.seen
    wanted = f"switch for {target}" if search.switch else str(target)
    if not (target.label or target.picture or seen.hierarchy or seen.frame.asleep):
        return needs_hierarchy(search)
    if doubt := _doubt(search):
        return Stopped(Verdict.INCONCLUSIVE, doubt[0], f"found no {wanted} {how}, but {doubt[1]}")
    nearest = _nearest(search)
    search.context.boxes = (nearest.box,) if nearest else ()
    return Stopped(
        Verdict.FAIL,
        Cause.TARGET_NOT_FOUND,
        f"no {wanted} {how}" + (f"; closest is {nearest}" if nearest else ""),
        expected=wanted,
        seen=str(nearest) if nearest else "nothing like it",
    )


def needs_hierarchy(search: ScreenSearch) -> Stopped:
    reason = f"{search.target} can be found only in a hierarchy, and there is none; add its label"
    return broken(reason, Cause.UNSUPPORTED)


def _doubt(search: ScreenSearch) -> tuple[Cause, str] | None:
    seen, label = search.seen, search.target.label
    if seen.frame.asleep:
        return Cause.BLANK_SCREEN, "the screen is off; wake it first"
    if seen.frame.protected:
        return Cause.PROTECTED_SCREEN, "the screen is protected from capture"
    if (seen.frame.pixels == seen.frame.pixels[0, 0]).all():
        return Cause.BLANK_SCREEN, "the screen is blank"
    if seen.unsettled:
        return Cause.UNSETTLED, "the screen never settled"
    if seen.view.redacted:
        return Cause.REDACTED, "part of the screen is redacted"
    if label and not seen.hierarchy:
        if not pixel_search.can_be_read(search.context, seen, label):
            return Cause.UNREADABLE, "the pixels alone cannot show that it is absent"
        if search.switch and any(same_text(text.label, label) for text in search.texts):
            return Cause.LOW_CONFIDENCE, "its label is there; the pixels may hide the switch"
    return None


def _nearest(search: ScreenSearch) -> Candidate | None:
    label, resource_id, hierarchy = search.target.label, search.target.resource_id, search.hierarchy
    if resource_id and (views := hierarchy.with_id(resource_id)):
        return hierarchy.candidate(views[0])
    if label:
        known = {text.label.casefold(): text for text in search.texts}
    else:
        views = [at for at, node in enumerate(hierarchy.nodes) if resource_id and node.resource_id]
        known = {
            hierarchy.nodes[at].resource_id.rpartition("/")[2]: hierarchy.candidate(at)
            for at in views
        }
    wanted = label.casefold() if label else (resource_id or "").rpartition("/")[2]
    best = difflib.get_close_matches(wanted, known, n=1, cutoff=_LEAST_LIKENESS)
    return known[best[0]] if best else None
