"""A place that a claim names, as found on this screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.model import Near
from device_agent_sidecar.claims.terminals import named
from device_agent_sidecar.claims.vocabulary import Relation
from device_agent_sidecar.local import neighbours
from device_agent_sidecar.local.areas import area_named
from device_agent_sidecar.local.finding import Finding
from device_agent_sidecar.local.relations import between, relates
from device_agent_sidecar.local.text_rules import CERTAIN, NEVER, UNCLEAR
from device_agent_sidecar.scene import Scene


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
        return Zone(area.extent(scene.frame), lambda box: area.admits(box, scene.frame))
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


def _relates(box: Box, place: Near, anchor: Box, lines: Sequence[Box]) -> float:
    answer = relates(box, place.relation, anchor, lines)
    in_line = neighbours.same_row(box, anchor) or neighbours.same_column(box, anchor)
    if place.closely and (not in_line or between(box, anchor, lines)):
        return min(answer, UNCLEAR)
    return answer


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
    """Pixels cannot tell a field's underline from a divider, so only the hierarchy can say."""
    return any(
        node.class_name.endswith(("EditText", "AutoCompleteTextView"))
        and Box.from_wire(node.bounds).contains(*box.centre)
        for node in scene.nodes
    )
