"""Reads a toggle by the others in its column: whose row it is in, and whose state it shares."""

from dataclasses import replace

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import CERTAIN, FAIR, GOOD, LEANING, UNCLEAR, graded
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.ink import ink_and_ground
from device_agent_sidecar.local.screen.merged_boxes import merged_checkbox
from device_agent_sidecar.local.screen.peers import runs_through
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.slots import text_height
from device_agent_sidecar.local.screen.surfaces import surfaces_under
from device_agent_sidecar.local.screen.terms import TOGGLES, Bar, Flag, Kind, Role
from device_agent_sidecar.local.screen.toggles import Toggle, as_toggle, toggles_at, toggles_of

# The share of a toggle's contrast by which two drawings of one state differ at most.
_SAME_DRAWING = 0.3
# Levels between the channels of a colour, and of a grey.
_VIVID, _GREY = 60, 20
# The share of the width beyond which a row's switch stands.
_ROW_END = 0.85
# The share of the width that a button in a row takes at most.
_BUTTON = 0.25


def toggles_for(scene: Scene, label: Element) -> list[tuple[Toggle, float]]:
    """Return the controls that may be a label's, each with the chance that it is."""
    found = [pair for pair in toggles_at(scene, label) if not _is_among_icons(scene, pair[0])]
    if not any(one.presence * own > GOOD for one, own in found) and (last := _ending(scene, label)):
        rest = [it for it in found if it[0].element is not last.element and it[0].presence > FAIR]
        found = [(last, GOOD), *rest]
    if not found and label.kind is Kind.TEXT and (merged := merged_checkbox(scene, label)):
        return [(merged, CERTAIN)]
    return [(_by_its_twin(scene, toggle), own) for toggle, own in found]


def _is_among_icons(scene: Scene, toggle: Toggle) -> bool:
    """In a column of icons that are no toggles, a shield with a tick is no checkbox."""
    runs = runs_through(toggle.element, scene.page.elements)
    rest = [[one for one in run if one is not toggle.element] for run in runs]
    columns = [run for run in rest if len(run) > 2 and run[0].box.bottom < run[1].box.top]
    icons = any(
        all(as_toggle(scene, one) is None and one.kind is Kind.ICON for one in run)
        for run in columns
    )
    return icons and toggle.kind is not Kind.SWITCH and toggle.element.chance(*TOGGLES) < GOOD


def _ending(scene: Scene, label: Element) -> Toggle | None:
    """Return the switch at the far end of the row that a label alone begins."""
    page, reach = scene.page, label.box.height
    below = reach + min(reach, text_height(scene))
    row = [one for one in page.elements if -reach / 2 < one.box.centre[1] - label.box.top < below]
    ends = [one for one in row if one.box.left > _ROW_END * scene.frame.width]
    alone = row in ([label, *ends], [*ends, label]) and all(it.kind is Kind.SWITCH for it in ends)
    alone = alone and label.chance(Flag.COVERED, Role.DETAIL, Role.BODY, Bar.APP) < UNCLEAR
    leads = alone or min(label.chance(Role.LABEL), label.chance(Flag.LEAD)) > UNCLEAR
    if len(ends) != 1 or not leads or page.mirrored > UNCLEAR:
        return None
    if any(_is_in_the_way(scene, one, label) for one in row if one not in (label, *ends)):
        return None
    toggle = as_toggle(scene, ends[0]) or _bare_knob(scene, ends[0])
    return toggle if toggle and toggle.kind is Kind.SWITCH else None


def _is_in_the_way(scene: Scene, one: Element, label: Element) -> bool:
    """Another switch or another label may begin a second column. A button does not."""
    if toggle := as_toggle(scene, one):
        worded = any(it.box.overlaps(one.box) for it in scene.page.of_kind(Kind.TEXT))
        return toggle.box.left > label.box.right and not worded
    if one.kind is not Kind.TEXT or one.role is not Role.LABEL or one in scene.page.lines_of(label):
        return False
    plates = (it.box for it in surfaces_under(scene, one.box))
    return not any(it.width < _BUTTON * scene.frame.width for it in plates)


def _bare_knob(scene: Scene, one: Element) -> Toggle | None:
    """On a dark theme, a switch that is off may show no more than its grey knob."""
    column = [
        it for it in toggles_of(scene) if it.box.left - one.box.width < one.box.left < it.box.right
    ]
    lit = [
        it
        for it in column
        if it.kind is Kind.SWITCH and it.on > GOOD and _tint(scene, it.box) > _VIVID
    ]
    to_the_left = lit and all(one.box.right < it.box.right for it in lit)
    is_round = abs(one.box.width - one.box.height) < one.box.height / 3
    if not (
        to_the_left and is_round and _tint(scene, one.box) < _GREY and _is_solid(scene, one.box)
    ):
        return None
    return Toggle(one, Kind.SWITCH, GOOD, 1 - GOOD)


def _by_its_twin(scene: Scene, toggle: Toggle) -> Toggle:
    """Give a doubtful toggle the state of the sure ones that are drawn just as it is."""
    if abs(toggle.on - UNCLEAR) > GOOD - UNCLEAR:
        return toggle
    others = [
        it
        for it in toggles_of(scene)
        if it.kind is toggle.kind and it.element is not toggle.element
    ]
    sure = [it for it in others if abs(it.on - UNCLEAR) > GOOD - UNCLEAR]
    states = {it.on > UNCLEAR for it in sure if _is_drawn_like(scene, toggle.box, it.box)}
    if len(states) == 1 and (toggle.on != UNCLEAR or toggle.kind is Kind.SWITCH):
        return replace(toggle, on=graded(states.pop(), 1 - (1 - GOOD) / 2))
    # One of a column's radio buttons is surely on, and this one leans to being off.
    lit = any(it.on > GOOD and abs(it.box.left - toggle.box.left) < it.box.width for it in sure)
    if toggle.kind is Kind.RADIO and lit and not states and toggle.on < 1 - LEANING:
        return replace(toggle, on=min(toggle.on, 1 - GOOD))
    return toggle


def _is_drawn_like(scene: Scene, box: Box, other: Box) -> bool:
    own = scene.pixels[box.slices]
    around = scene.pixels[other.grown(box.height // 2, box.height // 2).slices]
    if around.shape[0] < own.shape[0] or around.shape[1] < own.shape[1]:
        return False
    x, y = cv2.minMaxLoc(cv2.matchTemplate(around, own, cv2.TM_SQDIFF))[2]
    difference = cv2.absdiff(own, around[y : y + own.shape[0], x : x + own.shape[1]])
    return bool(cv2.blur(difference, (3, 3)).max() < _SAME_DRAWING * np.ptp(own, axis=(0, 1)).max())


def _is_solid(scene: Scene, box: Box) -> bool:
    core = scene.grey[box.grown(-box.width // 3, -box.height // 3).slices]
    ink = float(ink_and_ground(scene, box)[0].mean())
    return bool(core.size and abs(core.astype(float) - ink).max() < _VIVID)


def _tint(scene: Scene, box: Box) -> float:
    return float(np.ptp(ink_and_ground(scene, box)[0]))
