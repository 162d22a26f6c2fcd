"""Everything that the judge can see on a screen."""

from statistics import median

from device_agent_protos.geometry import Box
from device_agent_protos.v1.perception_pb2 import Element
from device_agent_sidecar.local.perception.elements import (
    control_element,
    element,
    in_reading_order,
)
from device_agent_sidecar.local.reading.line import Line
from device_agent_sidecar.local.screen.widgets.icon_names import MEANINGS
from device_agent_sidecar.local.screen.widgets.icons import icon_shapes, sureness
from device_agent_sidecar.local.screen.widgets.pairing import pairings
from device_agent_sidecar.local.screen.widgets.rows import level_with
from device_agent_sidecar.local.screen.widgets.survey import Survey, share_inside
from device_agent_sidecar.local.screen.widgets.toggles import Toggle, toggles_in

_WORTH_LISTING = 0.8
_USUAL_LINE_PX = 20
_MOST_SHAPES = 900


def inventory(survey: Survey) -> list[Element]:
    """Texts, controls with their labels and states, and icons, in reading order."""
    lines = survey.scene.text.lines()
    controls = _controls(survey, lines)
    taken = [Box.from_wire(control.box) for control in controls]
    icons = _icons(survey, taken)
    taken += [Box.from_wire(icon.box) for icon in icons]
    texts = [
        element("text", line.box, line.text, line.confidence)
        for line in lines
        if not any(share_inside(line.box, box.grown(3, 3)) > 0.8 for box in taken)
    ]
    return in_reading_order([*texts, *controls, *icons])


def _controls(survey: Survey, lines: list[Line]) -> list[Element]:
    line_px = median(line.box.height for line in lines) if lines else _USUAL_LINE_PX
    found = toggles_in(survey, survey.scene.region, max(8, line_px), [one.box for one in lines])
    return [
        control_element(toggle, _label_of(survey, toggle, lines))
        for toggle in found
        if toggle.presence >= _WORTH_LISTING
    ]


def _label_of(survey: Survey, toggle: Toggle, lines: list[Line]) -> str:
    for line in lines:
        beside = level_with(line.box, toggle.box, line.box.height)
        if beside and share_inside(line.box, toggle.box) < 0.5:
            own = (one.toggle.box for one in pairings(survey, line.box) if one.certain)
            if any(box.overlaps(toggle.box) for box in own):
                return line.text
    return ""


def _icons(survey: Survey, taken: list[Box]) -> list[Element]:
    shapes = sorted(icon_shapes(survey, survey.scene.region), key=lambda box: -box.area)
    glyphs = survey.classify(shapes[:_MOST_SHAPES])
    named = [
        (sureness(survey, glyph, meaning.classes, glyphs), name, glyph.box)
        for glyph in glyphs
        if glyph.chance("other", "text") < 1 - _WORTH_LISTING
        for name, meaning in MEANINGS.items()
    ]
    icons, boxes = [], list(taken)
    for chance, name, box in sorted(named, reverse=True):
        if chance >= _WORTH_LISTING and not any(box.overlaps(other) for other in boxes):
            boxes.append(box)
            icons.append(element("icon", box, name, chance))
    return icons
