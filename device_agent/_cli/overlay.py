"""Drawing numbered boxes on a screen."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

_FONT = cv2.FONT_HERSHEY_SIMPLEX
_BGR = {
    "text": (255, 190, 80),
    "icon": (240, 130, 220),
    "region": (190, 190, 190),
    **dict.fromkeys(("field", "slider"), (210, 220, 70)),
    **dict.fromkeys(("picture", "map"), (140, 150, 255)),
}
_CONTROL_BGR, _AREA_BGR = (110, 220, 90), (0, 190, 255)
_CONTROLS = ("switch", "checkbox", "radio")


class Mark(NamedTuple):
    kind: str
    box: Box
    label: str = ""
    state: str = ""
    confidence: float | None = None
    role: str = ""
    containers: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    belongs_to: str = ""
    resource_id: str = ""
    description: str = ""


def draw_marks(pixels: Pixels, marks: Sequence[Mark]) -> Pixels:
    """Texts get their number and role but not their words, as the font here lacks most scripts."""
    sheet = pixels.copy()
    scale = max(0.4, max(sheet.shape[:2]) / 3600)
    stroke = max(1, round(3 * scale))
    for number, mark in enumerate(marks, 1):
        colour = _BGR.get(mark.kind, _CONTROL_BGR if mark.kind in _CONTROLS else _AREA_BGR)
        box = mark.box.grown(2, 2)
        cv2.rectangle(sheet, box[:2], box[2:], colour, stroke)
        caption = " ".join(filter(None, [str(number), _caption(mark), *mark.flags]))
        (width, height), _ = cv2.getTextSize(caption, _FONT, scale, 1)
        left = max(0, min(box.left, sheet.shape[1] - width - 4))
        top = box.top - height - 5 if box.top >= height + 5 else min(box.bottom, 4 * height)
        cv2.rectangle(sheet, (left, top), (left + width + 4, top + height + 5), colour, cv2.FILLED)
        cv2.putText(sheet, caption, (left + 2, top + height + 1), _FONT, scale, (0, 0, 0), 1)
    return sheet


def _caption(mark: Mark) -> str:
    if mark.kind in _CONTROLS:
        return f"{mark.kind} {mark.state or '?'}"
    if mark.kind in ("icon", "region"):
        return mark.label if mark.label.isascii() else ""
    return mark.role if mark.kind == "text" else mark.kind
