"""Ties a label to its own switch, checkbox or radio button, and not to its neighbour's."""

import math
import re
from dataclasses import dataclass, replace

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Control
from device_agent_sidecar.local.screen.widgets.colours import Ink, ink_in
from device_agent_sidecar.local.screen.widgets.rows import (
    block_under,
    level_with,
    line_height,
    lines_in,
)
from device_agent_sidecar.local.screen.widgets.survey import Survey, share_inside
from device_agent_sidecar.local.screen.widgets.toggles import Toggle, toggles_in

# In line heights: a control in front of its label is this close, at most.
_ADJACENT = 4.2
_LONGEST_SUMMARY = 9
# Text that may stand between a label and its control, or after the control, without owning it.
_VALUE = re.compile(
    r"\W*(on|off|ein|aus|已?[开关][启闭]?|[\d.,:]+ ?[a-z%°]{0,4})\W*", re.IGNORECASE
)


@dataclass(frozen=True)
class Pairing:
    toggle: Toggle
    # "left of" or "right of" the label.
    side: str
    # False where the control is as close to another label.
    certain: bool


def pairings(survey: Survey, label: Box, *, right_to_left: bool = False) -> list[Pairing]:
    """The controls that belong to a label, nearest first: at most one on each side."""
    row = _Row(survey, label)
    found = [row.before(far=right_to_left), row.after()]
    return sorted((p for p in found if p), key=lambda p: _gap(p.toggle.box, label))


class _Row:
    def __init__(self, survey: Survey, label: Box) -> None:
        self._scene = scene = survey.scene
        self._line_px = size = line_height(scene, label)
        self._label = ink_in(scene, label)
        reach = Box(
            0, label.top - 3 * size, scene.frame.right, label.bottom + _LONGEST_SUMMARY * size
        )
        lines = lines_in(scene, reach)
        block = block_under(self._label, lines, size)
        margin = round(2.2 * size)
        middle = (label.top + block[-1].box.bottom) // 2
        band = Box(0, label.top - margin, scene.frame.right, max(label.bottom, middle) + margin)
        found = toggles_in(survey, band, size, [ink.box for ink in lines])
        self._all = [t for t in found if share_inside(t.box, label) < 0.5 or self._at_end(t.box)]
        self._label = self._trimmed(self._label) or self._label
        self._block = [self._label, *block[1:]]
        others = (ink for ink in lines if ink not in block and share_inside(ink.box, label) < 0.5)
        self._others = [text for ink in others if (text := self._trimmed(ink))]

    def before(self, *, far: bool) -> Pairing | None:
        label = self._label.box
        toggle = self._nearest([t for t in self._all if t.box.centre[0] < label.left])
        if toggle is None or self._text_between(toggle.box.right, label.left, toggle):
            return None
        gap = _gap(toggle.box, label)
        if gap > _ADJACENT * self._line_px and not far:
            return None
        rival = self._gap_to_text(toggle, side=-1)
        if math.isfinite(rival) and self._controls_trail(toggle):
            return None
        if rival * 1.5 < gap:
            return None
        # A switch nearly always follows its label, however far away that is.
        certain = rival > gap * 1.5 and (toggle.kind != Control.SWITCH or math.isinf(rival))
        return Pairing(toggle, "left of", certain)

    def after(self) -> Pairing | None:
        label = self._label.box
        toggle = self._nearest([t for t in self._all if t.box.centre[0] > label.right])
        if toggle is None or self._text_between(label.right, toggle.box.left, toggle):
            return None
        if ink_in(self._scene, toggle.box.grown(2, 2)).ground.distance(self._label.ground) > 30:
            return None  # in another pane, or behind the dialog that holds the label
        gap, rival = _gap(toggle.box, label), self._gap_to_text(toggle, side=1)
        if rival > _ADJACENT * self._line_px or self._controls_trail(toggle):
            return Pairing(toggle, "right of", True)
        if rival * 1.5 < gap:
            return None
        return Pairing(toggle, "right of", gap * 1.5 < rival)

    def _nearest(self, toggles: list[Toggle]) -> Toggle | None:
        label = self._label.box
        level = [t for t in toggles if self._is_level(t)]
        return min(level, key=lambda t: _gap(t.box, label), default=None)

    def _is_level(self, toggle: Toggle) -> bool:
        """Centred on the label, or alone in its column and centred on label and summary."""
        label, y = self._label.box, toggle.box.centre[1]
        slack = max(0.55 * self._line_px, 0.3 * toggle.box.height)
        if abs(y - label.centre[1]) <= slack or label.top <= y < label.bottom:
            return True
        block = Box.around(ink.box for ink in self._block)
        column = Box(toggle.box.left, block.top, toggle.box.right, block.bottom)
        alone = sum(column.contains(*other.box.centre) for other in self._all) == 1
        return alone and abs(y - block.centre[1]) <= 1.3 * slack

    def _beside(self, toggle: Toggle) -> list[Box]:
        slack = 0.5 * self._line_px
        return [ink.box for ink in self._others if level_with(ink.box, toggle.box, slack)]

    def _text_between(self, left: int, right: int, toggle: Toggle) -> bool:
        between = [box for box in self._beside(toggle) if left < box.centre[0] < right]
        # A lone square is an icon that the detector took for a character.
        return any(
            box.width > 1.7 * box.height and not self._is_value(box, toggle) for box in between
        )

    def _gap_to_text(self, toggle: Toggle, *, side: int) -> float:
        """To the nearest text on the left (-1) or right (1) that could be the control's label."""
        x = toggle.box.centre[0]
        # Words in another pane, or behind a drawer, label nothing here; nor does an icon.
        near = (ink.box for ink in self._others if ink.ground.distance(self._label.ground) < 30)
        words = {box for box in near if box.width > 1.7 * box.height or self._is_a_word(box)}
        boxes = [b for b in self._beside(toggle) if b in words and (b.centre[0] - x) * side > 0]
        nearest = min(boxes, key=lambda box: _gap(box, toggle.box), default=None)
        if nearest is None:
            return math.inf
        if toggle.kind == Control.SWITCH and self._is_value(nearest, toggle):
            return math.inf
        return _gap(nearest, toggle.box)

    def _is_a_word(self, box: Box) -> bool:
        if not level_with(box, self._label.box, self._line_px):
            return False
        line = self._scene.text.read(box.grown(2, 2))
        return line.text.isalnum() and line.confidence > 0.9

    def _is_value(self, box: Box, toggle: Toggle) -> bool:
        if _gap(box, toggle.box) > _ADJACENT * self._line_px or toggle.kind == Control.RADIO:
            return False
        return bool(_VALUE.fullmatch(self._scene.text.read(box.grown(2, 2)).text))

    def _controls_trail(self, toggle: Toggle) -> bool:
        """Whether the row reads label, control, label, control."""
        row = [t.box for t in self._all if t.kind == toggle.kind and level_with(t.box, toggle.box)]
        text = [self._label.box, *self._beside(toggle)]
        starts, ends = min(box.left for box in text), max(box.left for box in text)
        return (
            len(row) > 1 and starts < min(b.left for b in row) and ends < max(b.left for b in row)
        )

    def _at_end(self, box: Box) -> bool:
        """Whether a shape inside the label's box is a control that the reader took in with it."""
        label = self._label.box
        rest = [
            Box(box.right + 1, label.top, label.right, label.bottom),
            Box(label.left, label.top, box.left - 1, label.bottom),
        ]
        wide, narrow = sorted(rest, key=lambda part: -part.width)
        if narrow.width > 0.2 * box.width or wide.width < box.width:
            return False
        return _gap(ink_in(self._scene, wide.grown(-3, 0)).box, box) >= 0.18 * box.height

    def _trimmed(self, ink: Ink) -> Ink | None:
        """A line without the controls that its box takes in."""
        box = ink.box
        for toggle in self._all:
            if (
                share_inside(toggle.box, box.grown(2, 4)) > 0.4
                or share_inside(box, toggle.box) > 0.5
            ):
                if toggle.box.centre[0] < box.centre[0]:
                    box = box._replace(left=toggle.box.right + 4)
                else:
                    box = box._replace(right=toggle.box.left - 4)
        if box == ink.box:
            return ink
        if box.width < 0.5 * self._line_px:
            return None
        return replace(ink, box=ink_in(self._scene, box).box)


def _gap(first: Box, second: Box) -> int:
    """The horizontal space between two boxes."""
    return max(first.left - second.right, second.left - first.right, 0)
