"""Where a label, an icon or a reference picture is, for an action to aim at."""

from collections.abc import Iterator

from device_agent_protos.geometry import Box
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.perception_pb2 import Element, LocateResponse
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.finding import Search
from device_agent_sidecar.local.checks.search.text_search import find_text
from device_agent_sidecar.local.matching import find_reference
from device_agent_sidecar.local.perception.elements import (
    control_element,
    element,
    in_reading_order,
)
from device_agent_sidecar.local.perception.sign_buttons import find_sign, sign_named
from device_agent_sidecar.local.screen.icon_names import ICONS
from device_agent_sidecar.local.screen.icons import find_icons
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Flag
from device_agent_sidecar.local.screen.toggles import toggles_at

_SURE = 0.9
# A doubtful second place is no match by itself, but it makes a sure one ambiguous.
_RIVAL = 0.45
_PART_OF_A_LABEL = 0.4
_MOST_NEAR_MISSES = 5


def locate(scene: Scene, target: str, *, want_control: bool) -> LocateResponse:
    """Matches come in reading order. Only a whole label matches: "Start" is not "Start over"."""
    misses: list[Element] = []
    for found in _searches(scene, target):
        if any(one.confidence >= _SURE for one in found):
            matches = _in_front(scene, [one for one in found if one.confidence >= _RIVAL])
            return _controls(scene, matches) if want_control else _response(matches, [])
        misses += found
    return _response([], sorted(misses, key=lambda one: -one.confidence)[:_MOST_NEAR_MISSES])


def _in_front(scene: Scene, found: list[Element]) -> list[Element]:
    """What lies dimmed behind a dialog cannot be touched, so it is no rival of what is in it."""
    drawn = [scene.page.at(Box.from_wire(one.box), *SMALL_KINDS) for one in found] * (
        len(found) > 1
    )
    behind = [
        one
        for one, it in zip(found, drawn, strict=False)
        if it and it.chance(Flag.COVERED) >= _SURE
    ]
    front = [one for one in found if one not in behind]
    return in_reading_order(front if any(one.confidence >= _SURE for one in front) else found)


def _searches(scene: Scene, target: str) -> Iterator[list[Element]]:
    if reference := scene.references.get(target):
        yield _sighted("picture", target, find_reference(scene, reference, scene.region))
        return
    if sign := sign_named(target):
        yield [element("icon", one.box, sign, one.probability) for one in find_sign(scene, sign)]
    yield _labels(scene, target)
    name = lexicon().meaning("ICON", target.casefold().removesuffix(" icon").removesuffix("图标"))
    if name is not None and name in ICONS:
        yield _sighted("icon", name, find_icons(scene, name, scene.region))


def _labels(scene: Scene, wanted: str) -> list[Element]:
    found = sorted(find_text(scene, wanted, scene.region), key=lambda one: one.match.edits)
    best: dict[Box, Element] = {}
    for one in found:
        confidence = one.probability if one.whole else one.probability * _PART_OF_A_LABEL
        box = one.box if one.whole else one.match.line.box
        rivals = [other for other in best if other.contains(*box.centre)]
        if all(best[other].confidence < confidence for other in rivals):
            best = {other: kept for other, kept in best.items() if other not in rivals}
            best[box] = element("text", box, one.match.line.text, confidence)
    return list(best.values())


def _sighted(kind: str, label: str, search: Search) -> list[Element]:
    return [element(kind, one.box, label, one.probability) for one in search.sightings]


def _controls(scene: Scene, labels: list[Element]) -> LocateResponse:
    """A label with no control, such as the page's title, is no rival of one that has one."""
    controls = [
        control_element(toggle, label.label)
        for label in labels
        if (drawn := scene.page.at(Box.from_wire(label.box), *SMALL_KINDS))
        for toggle, belongs in toggles_at(scene, drawn)
        if belongs >= _SURE
    ]
    if controls:
        return _response(controls, [])
    response = _response([], labels)
    response.reason = f'"{labels[0].label}" has no switch, checkbox or radio button of its own'
    return response


def _response(matches: list[Element], near_misses: list[Element]) -> LocateResponse:
    return LocateResponse(
        matches=matches, near_misses=near_misses, decided_by=verdict_pb2.DECIDER_LOCAL
    )
