"""A place that a claim names, as found on this screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import Near
from device_agent_sidecar.claims.terminals import named
from device_agent_sidecar.claims.vocabulary import Relation
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.local.checks import neighbours
from device_agent_sidecar.local.checks.areas import area_named
from device_agent_sidecar.local.checks.relations import between, relates
from device_agent_sidecar.local.checks.text_rules import CERTAIN, NEVER, UNCLEAR
from device_agent_sidecar.local.screen.scene import Scene

_FIELD_LINE_LEVELS = 70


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


def unchecked_zone(scene: Scene) -> Zone:
    return Zone(scene.frame, lambda _: UNCLEAR)


def area_zone(scene: Scene, name: str) -> Zone:
    """A region of the profile outranks the built-in guess of the same name."""
    if region := named(name, tuple(scene.regions)):
        box = scene.regions[region]
        return Zone(box, lambda other: _share_inside(other, box))
    if area := area_named(name, scene.frame):
        frame, used = scene.frame, _above_black_margin(scene)
        return Zone(
            Box.around([area.extent(frame), area.extent(used)]),
            lambda box: max(area.admits(box, frame), min(UNCLEAR, area.admits(box, used))),
        )
    test = _is_in_a_list if name == "list" else _is_in_a_field
    return Zone(scene.frame, lambda box: CERTAIN if test(scene, box) else UNCLEAR)


def overlay_zone(scene: Scene, showing: Finding) -> Zone:
    if showing.cause:
        return unchecked_zone(scene)
    if showing.truth < UNCLEAR or not showing.boxes:
        return Zone(scene.frame, lambda _: min(showing.truth, UNCLEAR))
    panel = showing.boxes[0]
    # While the overlay itself is in doubt, the text may be anywhere.
    extent = panel if showing.truth > 0.9 else scene.frame
    outside = min(UNCLEAR, 1 - showing.truth)
    return Zone(extent, lambda box: max(outside, showing.truth * _share_inside(box, panel)))


def near_zone(scene: Scene, place: Near, anchors: Sequence[Box], *, heading_only: bool) -> Zone:
    """`heading_only`: the anchor names a card or a list, and may stand anywhere in it."""

    def admits(box: Box) -> float:
        lines = scene.text.boxes()
        answers = {_relates(box, place, anchor, lines) for anchor in anchors}
        if place.relation is Relation.WITH:
            return max(*answers, UNCLEAR if heading_only else NEVER)
        return answers.pop() if len(answers) == 1 else UNCLEAR

    return Zone(scene.frame, admits, tuple(anchors))


def between_zone(scene: Scene, one: Box, other: Box) -> Zone:
    def admits(box: Box) -> float:
        for axis, in_line in enumerate((neighbours.same_row, neighbours.same_column)):
            if in_line(one, other) and in_line(box, one):
                first, last = sorted(end.centre[axis] for end in (one, other))
                return CERTAIN if first < box.centre[axis] < last else NEVER
        return UNCLEAR

    return Zone(scene.frame, admits, (one, other))


def _relates(box: Box, place: Near, anchor: Box, lines: Sequence[Box]) -> float:
    answer = relates(box, place.relation, anchor, lines)
    in_line = neighbours.same_row(box, anchor) or neighbours.same_column(box, anchor)
    if place.closely and (not in_line or between(box, anchor, lines)):
        return min(answer, UNCLEAR)
    return answer


def _above_black_margin(scene: Scene) -> Box:
    """Where a picture is letterboxed, "the bottom" may mean the bottom of what it shows."""
    lit = np.flatnonzero(scene.grey[:, ::4].any(axis=1))
    return scene.frame._replace(bottom=int(lit[-1]) + 1) if len(lit) else scene.frame


def _share_inside(box: Box, outer: Box) -> float:
    share = box.intersection(outer).area / max(1, box.area)
    return CERTAIN if share > 0.8 else UNCLEAR if share > 0.2 else NEVER


def _is_in_a_list(scene: Scene, box: Box) -> bool:
    """One of three or more texts of one size, stacked or in a row, and not the page's title."""
    if box.centre[1] < 0.11 * scene.frame.height:
        return False
    peers = [
        b for b in neighbours.apart_from(box, scene.text.boxes()) if neighbours.like_sized(b, box)
    ]
    stacked = sum(neighbours.aligned(peer, box) for peer in peers)
    return stacked >= 2 or sum(neighbours.same_row(peer, box) for peer in peers) >= 2


def _is_in_a_field(scene: Scene, box: Box) -> bool:
    if not scene.nodes:
        return _is_underlined(scene, box)
    return any(
        node.class_name.endswith(("EditText", "AutoCompleteTextView"))
        and Box.from_wire(node.bounds).contains(*box.centre)
        for node in scene.nodes
    )


def _is_underlined(scene: Scene, box: Box) -> bool:
    """A field's line is strong, close, and starts where its text does. A divider's is not."""
    size = box.height
    strip = Box(box.left - 2 * size, box.bottom, box.right + 3 * size, box.bottom + size)
    if (
        strip.top >= scene.frame.bottom - 2
        or strip.right > scene.frame.right
        or box.left < size / 2
    ):
        return False
    rows = scene.pixels[strip.slices].astype(np.int16)
    marked = np.abs(rows - np.median(rows, axis=(0, 1))).max(axis=2) > _FIELD_LINE_LEVELS
    start = box.left - max(0, strip.left)
    lines = marked[:, start + size // 4 :].all(axis=1) & ~marked[:, : max(1, start - size)].any(
        axis=1
    )
    return 0 < int(lines.sum()) < size / 4
