"""Switches, checkboxes and radio buttons, and the state that each is drawn in."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Control
from device_agent_sidecar.local.screen.widgets.classifier import ClassifiedBox
from device_agent_sidecar.local.screen.widgets.colours import Lab
from device_agent_sidecar.local.screen.widgets.survey import Survey, share_inside

# A control's classes: (on, off, neither).
_CLASSES = {
    Control.SWITCH: ("switch_on", "switch_off", ()),
    Control.CHECKBOX: ("checkbox_on", "checkbox_off", ("checkbox_mixed",)),
    Control.RADIO: ("radio_on", "radio_off", ()),
}
KINDS = frozenset(_CLASSES)
# Controls are searched with the text beside them scaled to this height.
_LINE_PX = 17
_UNBRIDGED = ((9, 0), (36, 0), (90, 0), (20, 3))
_LIT_TINT = 28


@dataclass(frozen=True)
class Toggle:
    box: Box
    kind: Control
    # That it is a control at all.
    presence: float
    # That it is on, given that it is a control. For a switch: that the knob is on the right.
    on: float


def toggles_in(survey: Survey, area: Box, line_px: float, text: Iterable[Box] = ()) -> list[Toggle]:
    """The controls in an area whose text is about `line_px` high."""
    shapes = survey.shapes(
        area,
        scale=min(1.0, _LINE_PX / line_px),
        min_px=0.6 * line_px,
        max_px=8 * line_px,
        passes=_UNBRIDGED,
    )
    # The detector often takes in a control at either end of a line, never one in the middle.
    middles = [box.grown(-round(1.6 * box.height), 3) for box in text]
    boxes = [
        box
        for box in shapes
        if 0.75 <= box.width / box.height <= 4
        and not any(share_inside(box, middle) > 0.7 for middle in middles)
    ]
    found = [toggle for glyph in survey.classify(boxes) if (toggle := _as_toggle(glyph))]
    return [_second_look(survey, toggle) for toggle in _without_parts(found)]


def is_lit(survey: Survey, toggle: Toggle) -> bool:
    """Whether a good part of the control has a colour that its surroundings lack."""
    pixels = survey.scene.pixels[toggle.box.grown(3, 3).slices]
    ground = Lab.of(np.concatenate([pixels[0], pixels[-1]]))
    small = cv2.resize(pixels, (24, 14)).astype(np.float32) / 255
    lab = cv2.cvtColor(small, cv2.COLOR_BGR2Lab)
    chroma = np.hypot(lab[..., 1], lab[..., 2])
    return float(np.mean(chroma > ground.chroma + _LIT_TINT)) > 0.12


def _as_toggle(glyph: ClassifiedBox) -> Toggle | None:
    chances = {kind: glyph.chance(on, off, *rest) for kind, (on, off, rest) in _CLASSES.items()}
    kind = max(chances, key=chances.__getitem__)
    presence = min(1.0, sum(chances.values()))
    if presence < 0.5:
        return None
    on = glyph.chance(*(classes[0] for classes in _CLASSES.values()))
    return Toggle(glyph.box, kind, presence, (on + glyph.chance("checkbox_mixed") / 2) / presence)


def _without_parts(found: list[Toggle]) -> list[Toggle]:
    """One toggle a place. A knob alone looks like a radio button, so the whole wins over a part."""
    kept: list[Toggle] = []
    for toggle in sorted(found, key=lambda t: -(t.presence**4) * t.box.area):
        if not any(toggle.box.overlaps(other.box) for other in kept):
            kept.append(toggle)
    return kept


def _second_look(survey: Survey, toggle: Toggle) -> Toggle:
    """Average over a tighter and a looser crop: a real control does not depend on the framing."""
    step = max(1, round(toggle.box.width * 0.06))
    views = survey.classify([toggle.box.grown(by, by) for by in (0, step, -step // 2)])
    ons = [classes[0] for classes in _CLASSES.values()]
    offs = [classes[1] for classes in _CLASSES.values()]
    on, off, mixed = (
        sum(view.chance(*names) for view in views) / len(views)
        for names in (ons, offs, ["checkbox_mixed"])
    )
    presence = on + off + mixed
    return Toggle(toggle.box, toggle.kind, min(1.0, presence), (on + mixed / 2) / presence)
