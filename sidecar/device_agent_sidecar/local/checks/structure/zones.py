"""A place that a claim names, as found on this screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import Form, Near
from device_agent_sidecar.claims.targets import DIAL
from device_agent_sidecar.claims.vocabulary import Overlay, Relation, Role
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import CERTAIN, GOOD, LEANING, NEVER, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics import neighbours
from device_agent_sidecar.local.checks.basics.neighbours import apart_from
from device_agent_sidecar.local.checks.structure.areas import area_named
from device_agent_sidecar.local.checks.structure.relations import between, relates
from device_agent_sidecar.local.checks.structure.sections import under_heading
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.overlays import AKIN, LAYERS, panel_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Flag, Kind, Layer

# The share of a panel's width by which a thing at its side is off the middle.
_OFF_CENTRE = 0.12
# The axis of each side, and the direction that leads away from it.
_SIDES = {"left": (0, 1), "right": (0, -1), "top": (1, 1), "bottom": (1, -1)}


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


def both(zone: Zone, other: Zone) -> Zone:
    """Narrow a zone to what is in another too."""
    return replace(zone, admits=lambda box: min(zone.admits(box), other.admits(box)))


def overlay_zone(scene: Scene, kind: Overlay, showing: Finding) -> Zone:
    """The screen model says of each element whether it is on the overlay or behind it."""
    if showing.cause or kind not in LAYERS:
        return unchecked_zone(scene)
    if showing.truth < UNCLEAR or not showing.boxes:
        # An overlay that was missed would make its text absent, so this is enough only to fail.
        return Zone(scene.frame, partial(_on_a_missed_one, scene, showing), missing=showing)
    panel, parts = panel_of(scene, kind), showing.boxes[0]

    def admits(box: Box) -> float:
        element = scene.page.at(box, *Kind)
        dimmed = element is not None and element.chance(Flag.COVERED) > POSSIBLE
        if panel and share_inside(box, panel) > LEANING and not dimmed:
            return showing.truth
        if panel and kind is Overlay.TOAST and box.overlaps(panel):
            return UNCLEAR
        # The head of a drawer is often a picture, which the network takes for the page.
        if kind is Overlay.DRAWER and element and parts.left < box.centre[0] < parts.right:
            return showing.truth if element.layer is Layer.DRAWER and not dimmed else UNCLEAR
        if panel and not box.overlaps(panel.grown(0, box.height)) and dimmed:
            return 1 - showing.truth
        if element:
            # The kind of overlay is settled, so what counts is being on it and not behind it.
            on_it = element.chance(*LAYERS[kind], *AKIN.get(kind, ()))
            return max(min(showing.truth, on_it), 1 - showing.truth)
        reach = parts.grown(4 * box.height, 4 * box.height)
        return UNCLEAR if box.overlaps(reach) else 1 - showing.truth

    return Zone(scene.frame, admits, whole=Box.around(filter(None, [panel, parts])))


def part_zone(scene: Scene, zone: Zone, name: str) -> Zone:
    """Narrow a zone to one of its sides or corners."""
    whole, area = zone.whole, None if "bar" in name else area_named(name, scene.frame)

    def admits(box: Box) -> float:
        if whole is None or area is None:
            return min(zone.admits(box), UNCLEAR)
        moved = Box(*(edge - whole[at % 2] for at, edge in enumerate(box)))
        if _is_at_the_far_side(scene, box, whole, name):
            return min(zone.admits(box), 1 - GOOD)
        moved = _near_end(moved, whole.width, name)
        # The outline may be known only by what is in it, so a place in between is not ruled out.
        return min(zone.admits(box), max(UNCLEAR, area.admits(moved, whole)))

    return replace(zone, admits=admits)


def _is_at_the_far_side(scene: Scene, box: Box, whole: Box, name: str) -> bool:
    """Tell whether a box is opposite a side, with nothing beyond it.

    Of two buttons at the right, the first is still "the left one".
    """
    texts = (it for it in scene.page.of_kind(Kind.TEXT) if it.chance(Flag.COVERED) < UNCLEAR)
    others = apart_from(box, (it.box for it in texts if whole.contains(*it.box.centre)))
    level = [it for it in others if neighbours.same_row(it, box)]
    for side, (axis, sign) in _SIDES.items():
        off = sign * (box.centre[axis] - whole.centre[axis]) / (whole.width, whole.height)[axis]
        peers = [it for it in others if it not in level] if axis else level
        beyond = any(sign * (it.centre[axis] - box.centre[axis]) > 0 for it in peers)
        if side in name and off > _OFF_CENTRE and not beyond:
            return True
    return False


def _near_end(box: Box, width: int, name: str) -> Box:
    """Reduce a box to the end that is nearer to a side.

    A long label is at the side where it begins, unless it is centred.
    """
    off_centre = box.centre[0] / width - 0.5
    if "left" in name and off_centre < -_OFF_CENTRE:
        return box._replace(right=box.left + 1)
    return box._replace(left=box.right - 1) if "right" in name and off_centre > _OFF_CENTRE else box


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


def _relates(scene: Scene, box: Box, place: Near, anchor: Box) -> float:
    if place.anchor.noun == Role.FIELD and box.overlaps(anchor):
        leads = box.right < anchor.left + 2 * anchor.height
        trails = box.left > anchor.right - anchor.width / 4
        sides = (Relation.BEFORE, Relation.LEFT_OF) * leads + (Relation.RIGHT_OF,) * trails
        return CERTAIN if place.relation in sides and scene.page.at(box, Kind.ICON) else UNCLEAR
    # What was taken for "the title" may be the very thing that is said to be beside it.
    if place.anchor.form is Form.ELEMENT and box.overlaps(anchor):
        return UNCLEAR
    if place.anchor.name == DIAL and place.relation in (Relation.LEFT_OF, Relation.RIGHT_OF):
        # A dial is found by its unit, which may stand at any height in it.
        anchor = anchor.grown(0, scene.frame.height // 3)
    upright = scene.frame.height > scene.frame.width
    if place.anchor.noun == Role.FIELD and place.relation is Relation.BELOW and upright:
        # On a phone a field spans the page, though only its label was found.
        anchor = anchor._replace(right=max(anchor.right, scene.frame.right - anchor.left))
    answer = relates(scene, box, place.relation, anchor)
    in_line = neighbours.same_row(box, anchor) or neighbours.same_column(box, anchor)
    if place.closely and (not in_line or between(scene, box, anchor)):
        return min(answer, UNCLEAR)
    return answer
