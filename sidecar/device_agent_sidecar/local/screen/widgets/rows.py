"""How lines of text group into the rows of a list."""

from collections.abc import Sequence

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.widgets.colours import Ink, ink_in
from device_agent_sidecar.local.screen.widgets.survey import share_inside

# A summary sits closer than this under its title, in line heights; the next row is further.
_SUMMARY_GAP = 1.4
_WRAP_GAP = 0.62


def lines_in(scene: Scene, area: Box) -> list[Ink]:
    """The text that touches an area, top to bottom, whatever the scene's own region."""
    boxes = (box for box in scene.text.boxes() if box.overlaps(area))
    return sorted((ink_in(scene, box) for box in boxes), key=lambda ink: ink.box.top)


def line_height(scene: Scene, label: Box) -> int:
    """The height of one line of a label, which may be wrapped."""
    rows = [ink.box for ink in lines_in(scene, label) if share_inside(ink.box, label) > 0.6]
    own = max(row.height for row in rows) if len(rows) > 1 else ink_in(scene, label).box.height
    return max(6, own)


def without_lead(scene: Scene, line: Ink) -> Ink | None:
    """The rest of a line that starts with a mark of about an icon's size, then a space."""
    box = line.box
    if box.width < 2.2 * box.height:
        return None
    head = scene.grey[box._replace(right=box.left + round(2.2 * box.height)).slices]
    spread = np.ptp(head, axis=0)
    inked = np.flatnonzero(spread > 0.35 * spread.max())
    spaces = np.flatnonzero(np.diff(inked) > 0.25 * box.height)
    starts = [int(inked[i + 1]) for i in spaces if inked[i] <= 1.7 * box.height]
    return ink_in(scene, box._replace(left=box.left + starts[-1])) if starts else None


def level_with(first: Box, second: Box, slack: float = 0) -> bool:
    """Whether two boxes share a row."""
    shared = min(first.bottom, second.bottom) - max(first.top, second.top)
    return shared + slack > 0.3 * min(first.height, second.height)


def continues(upper: Ink, lower: Ink, line_px: int, title: Ink | None = None) -> bool:
    """Whether `lower` is the next line of the same row: a wrapped title, or its summary."""
    gap = lower.box.top - upper.box.bottom
    aligned = min(abs(lower.box.left - upper.box.left), abs(lower.box.right - upper.box.right))
    if aligned > 0.6 * line_px or gap < -0.3 * line_px:
        return False
    if lower.ground.distance(upper.ground) > 12:
        return False
    title = title or upper
    lesser = lower.strength < title.strength - 8 or lower.box.height < 0.8 * title.box.height
    return gap < (_SUMMARY_GAP if lesser else _WRAP_GAP) * line_px


def block_under(label: Ink, lines: Sequence[Ink], line_px: int) -> list[Ink]:
    """The label, then the lines under it that belong to its row."""
    block = [label]
    for line in lines:
        if continues(block[-1], line, line_px, label):
            block.append(line)
    return block
