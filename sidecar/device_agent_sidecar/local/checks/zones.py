"""A place that a claim names, as found on this screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import Form, Near
from device_agent_sidecar.claims.terminals import named
from device_agent_sidecar.claims.vocabulary import Overlay, Relation, Role
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import (
    CERTAIN,
    GOOD,
    LEANING,
    NEVER,
    POSSIBLE,
    STRONG,
    UNCLEAR,
)
from device_agent_sidecar.local.checks import neighbours
from device_agent_sidecar.local.checks.areas import area_named, is_outermost
from device_agent_sidecar.local.checks.containers import in_a_list
from device_agent_sidecar.local.checks.fields import in_a_field
from device_agent_sidecar.local.checks.neighbours import apart_from
from device_agent_sidecar.local.checks.relations import between, relates
from device_agent_sidecar.local.checks.sections import under_heading
from device_agent_sidecar.local.screen.element import Element, Term, share_inside
from device_agent_sidecar.local.screen.ink import have_one_ground
from device_agent_sidecar.local.screen.lamps import is_cluster
from device_agent_sidecar.local.screen.overlays import AKIN, LAYERS, panel_of, showing
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Bar, Flag, Kind, Layer

# What the screen model calls the places that may lie outside their usual area.
BARS: dict[str, tuple[Term, ...]] = {
    "status bar": (Bar.STATUS,),
    "title bar": (Bar.APP,),
    "top bar": (Bar.STATUS, Bar.APP, Bar.TABS),
    "bottom bar": (Bar.TABS, Bar.DOCK),
    "navigation bar": (Bar.TABS, Bar.DOCK, Bar.SIDE),
    "tab bar": (Bar.TABS,),
    **dict.fromkeys(("sidebar", "left sidebar", "right sidebar"), (Bar.SIDE, Layer.DRAWER)),
}
# Each is a screen of its own that shows a speed, unless the profile has such a region.
_WHOLE_SCREENS = ("cluster", "hud")


@dataclass(frozen=True)
class Zone:
    # Nothing outside this box is in the place.
    extent: Box
    # The probability that a box is in the place.
    admits: Callable[[Box], float]
    # What the place is known by, which the answer therefore depends on.
    landmarks: tuple[Box, ...] = ()
    # Set when the place's own landmark is not on the screen.
    missing: Finding | None = None
    # The box round an overlay or an element, of which a claim may name a corner.
    whole: Box | None = None
    # Its landmark is only a guess, so being outside it proves no absence.
    guessed: bool = False


def unchecked_zone(scene: Scene) -> Zone:
    return Zone(scene.frame, lambda _: UNCLEAR)


def guessed(zone: Zone) -> Zone:
    """Weaken a zone so that it can rule a thing out, and no more."""
    return replace(zone, admits=lambda box: min(zone.admits(box), UNCLEAR), guessed=True)


def area_zone(scene: Scene, name: str) -> Zone:
    """A region of the profile outranks the built-in guess of the same name."""
    if region := named(name, tuple(scene.regions)):
        box = scene.regions[region]
        return Zone(box, lambda other: _is_inside(other, box))
    if name == "grid":
        # An open menu has entries too, but is no grid.
        return Zone(
            scene.frame, lambda box: UNCLEAR if _is_on_a_menu(scene, box) else in_a_list(scene, box)
        )
    if name in ("list", "input field"):
        test = in_a_list if name == "list" else in_a_field
        return Zone(scene.frame, lambda box: test(scene, box))
    if name == "covered page":
        return Zone(scene.frame, lambda box: _is_covered(scene, box))
    if name in _WHOLE_SCREENS:
        return Zone(scene.frame, lambda _: CERTAIN if is_cluster(scene) else UNCLEAR)
    if not (area := area_named(name, scene.frame)):
        return Zone(scene.frame, lambda box: _in_bar(scene, box, name))
    frame, used = scene.frame, _above_black_margin(scene)

    def admits(box: Box) -> float:
        answer = max(area.admits(box, frame), min(UNCLEAR, area.admits(box, used)))
        if name.endswith(" bar") and answer and _is_on_a_menu(scene, box):
            return 1 - GOOD if name == "title bar" else UNCLEAR
        if name.endswith("sidebar") and answer and _is_outside_the_rail(scene, box):
            answer = UNCLEAR
        if answer == UNCLEAR and is_outermost(scene, box, name):
            return GOOD
        return _in_bar(scene, box, name) if answer == UNCLEAR else answer

    return Zone(Box.around([area.extent(frame), area.extent(used)]), admits)


def overlay_zone(scene: Scene, kind: Overlay, showing: Finding) -> Zone:
    """The screen model says of each element whether it is on the overlay or behind it."""
    if showing.cause or kind not in LAYERS:
        return unchecked_zone(scene)
    if showing.truth < UNCLEAR or not showing.boxes:
        # An overlay that was missed would make its text absent, so this is enough only to fail.
        return Zone(scene.frame, partial(_on_a_missed_one, scene, showing), missing=showing)
    panel = panel_of(scene, kind)

    def admits(box: Box) -> float:
        element = scene.page.at(box, *Kind)
        dimmed = element is not None and element.chance(Flag.COVERED) > POSSIBLE
        if panel and share_inside(box, panel) > LEANING and not dimmed:
            return showing.truth
        if element:
            # The kind of overlay is settled, so what counts is being on it and not behind it.
            on_it = element.chance(*LAYERS[kind], *AKIN.get(kind, ()))
            if on_it > LEANING and _shares_a_ground(scene, element):
                on_it = max(on_it, GOOD)
            return max(min(showing.truth, on_it), 1 - showing.truth)
        reach = showing.boxes[0].grown(4 * box.height, 4 * box.height)
        return UNCLEAR if box.overlaps(reach) else 1 - showing.truth

    return Zone(scene.frame, admits, whole=Box.around(filter(None, [panel, showing.boxes[0]])))


def part_zone(scene: Scene, zone: Zone, name: str) -> Zone:
    """Narrow a zone to one of its sides or corners."""
    whole, area = zone.whole, None if "bar" in name else area_named(name, scene.frame)

    def admits(box: Box) -> float:
        if whole is None or area is None:
            return min(zone.admits(box), UNCLEAR)
        moved = Box(*(edge - whole[at % 2] for at, edge in enumerate(box)))
        # The outline is known only by what is in it, so another place in it is never ruled out.
        return min(zone.admits(box), max(UNCLEAR, area.admits(moved, whole)))

    return replace(zone, admits=admits)


def near_zone(scene: Scene, place: Near, anchors: Sequence[Box], *, heading_only: bool) -> Zone:
    """`heading_only`: the anchor names a card or a list, and may stand anywhere in it."""

    def admits(box: Box) -> float:
        if place.relation is Relation.WITH:
            return max(under_heading(scene, box, it, anywhere=heading_only) for it in anchors)
        others = apart_from(box, anchors) or anchors
        answers = [_relates(scene, box, place, anchor) for anchor in others]
        return min(answers) if min(answers) > UNCLEAR else min(max(answers), UNCLEAR)

    return Zone(scene.frame, admits, tuple(anchors))


def between_zone(scene: Scene, one: Box, other: Box) -> Zone:
    def admits(box: Box) -> float:
        for axis, in_line in enumerate((neighbours.same_row, neighbours.same_column)):
            if in_line(one, other) and in_line(box, one):
                first, last = sorted(end.centre[axis] for end in (one, other))
                return CERTAIN if first < box.centre[axis] < last else NEVER
        return UNCLEAR

    return Zone(scene.frame, admits, (one, other))


def _on_a_missed_one(scene: Scene, showing: Finding, box: Box) -> float:
    """A drawer or a sheet is easily missed when a dialog dims it."""
    element = scene.page.at(box, *Kind)
    dimmed = element is not None and element.chance(Flag.COVERED) > UNCLEAR
    return UNCLEAR if dimmed else min(showing.truth, UNCLEAR)


def _shares_a_ground(scene: Scene, element: Element) -> bool:
    """Tell whether an element has the ground of its overlay, and nothing behind that has."""
    alike = [one for one in scene.page.of_kind(Kind.TEXT) if one is not element]
    alike = [one for one in alike if have_one_ground(scene, one.box, element.box)]
    behind = any(one.chance(Flag.COVERED) > UNCLEAR for one in alike)
    return not behind and any(one.chance(element.layer) > GOOD for one in alike)


def _relates(scene: Scene, box: Box, place: Near, anchor: Box) -> float:
    if place.anchor.noun == Role.FIELD and box.overlaps(anchor):
        leads = box.right < anchor.left + 2 * anchor.height and scene.page.at(box, Kind.ICON)
        return (
            CERTAIN if leads and place.relation in (Relation.BEFORE, Relation.LEFT_OF) else UNCLEAR
        )
    # What was taken for "the title" may be the very thing that is said to be beside it.
    if place.anchor.form is Form.ELEMENT and box.overlaps(anchor):
        return UNCLEAR
    answer = relates(scene, box, place.relation, anchor)
    in_line = neighbours.same_row(box, anchor) or neighbours.same_column(box, anchor)
    if place.closely and (not in_line or between(scene, box, anchor)):
        return min(answer, UNCLEAR)
    return answer


def _is_covered(scene: Scene, box: Box) -> float:
    element = scene.page.at(box, *Kind)
    is_open = showing(scene, Overlay.POPUP).truth > GOOD
    return element.chance(Flag.COVERED) if element and is_open else UNCLEAR


def _is_on_a_menu(scene: Scene, box: Box) -> bool:
    """An open menu covers the bar that it drops from, and is no part of it."""
    text = scene.page.at(box, Kind.TEXT)
    return text is not None and text.chance(Layer.MENU) > LEANING


def _in_bar(scene: Scene, box: Box, name: str) -> float:
    page = scene.page
    if name not in BARS or (element := page.at(box, *SMALL_KINDS)) is None:
        return UNCLEAR
    # A column of entries with one selected serves as a side menu, whatever it stands on.
    chosen = selection_at(scene, element)[1] if Bar.SIDE in BARS[name] else None
    in_a_menu = chosen is not None and neighbours.aligned(chosen.box, page.lead_of(element).box)
    return presumed(max(element.chance(*BARS[name]), STRONG * (in_a_menu and name != "sidebar")))


def _is_outside_the_rail(scene: Scene, box: Box) -> bool:
    """Tell whether a box is in another bar, or in a column beside the side navigation."""
    rail = [one.box for one in scene.page.elements if one.chance(Bar.SIDE) > LEANING]
    element = scene.page.at(box, *SMALL_KINDS)
    elsewhere = element is not None and element.chance(Bar.DOCK, Bar.APP, Bar.STATUS) > LEANING
    return elsewhere or (bool(rail) and not any(neighbours.same_column(box, it) for it in rail))


def _above_black_margin(scene: Scene) -> Box:
    """Where a picture is letterboxed, "the bottom" may mean the bottom of what it shows."""
    lit = np.flatnonzero(scene.grey[:, ::4].any(axis=1))
    return scene.frame._replace(bottom=int(lit[-1]) + 1) if len(lit) else scene.frame


def _is_inside(box: Box, outer: Box) -> float:
    share = share_inside(box, outer)
    return CERTAIN if share > LEANING else UNCLEAR if share > 1 - LEANING else NEVER
