"""Finds the open tab by its indicator: a bar under its text, or a pill behind its icon.

It goes by the reader's lines, and so serves where the screen model has merged or missed the tabs.
"""

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.legibility import spread_of
from device_agent_sidecar.local.reading.underlines import underline_of
from device_agent_sidecar.local.screen.ink import have_one_ground
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import plate_of, surfaces_of
from device_agent_sidecar.local.screen.terms import Kind

# What ascenders and descenders make of one font's height.
_LIKE_SIZE = 1.55
# The width of the shortest word over its height. Anything narrower may be an icon.
_WORD = 1.5
# The same of a sentence, which is no tab.
_SENTENCE = 8
# In levels: the strongest mark in the ground over a tab, and the most colour that a rule has.
_CALM = 40
# In heights of a caption: the tallest pill, and how far over the caption it ends.
_TALLEST_PILL, _PILL_GAP = 5, 1.2
# A pill's width over its height. A disc is a button.
_PILL_SHAPE = (1.4, 2.6)
# A longer bar, as a share of the screen's width, is a divider. A lower one is the gesture handle.
_LONGEST_BAR, _HANDLE = 0.55, 0.95


def open_tab_beside(scene: Scene, text: Box) -> Box | None:
    """Return the one text that has an indicator, of those in a text's row or column."""
    row, down = row_of(scene, text), text._replace(top=0, bottom=scene.frame.bottom)
    column = [
        it for it in _like(scene, text, down) if abs(it.centre[0] - text.centre[0]) < it.height / 2
    ]
    marked = [it for it in row if not scene.photographed and _has_a_bar(scene, it, row)]
    for line in (row, column):
        pills = [it for it in line if len(line) > 2 and _has_a_pill(scene, it)]
        # The middle of a bottom bar may be a button, always on a plate.
        if line is row and [2 * sorted(row).index(it) + 1 for it in pills] == [len(row)]:
            return None
        marked += pills
    return marked[0] if len(marked) == 1 else None


def row_of(scene: Scene, text: Box) -> list[Box]:
    """Return the texts of a like size that are level with one, itself among them."""
    across = text._replace(left=0, right=scene.frame.right)
    return [it for it in _like(scene, text, across) if it.top < text.centre[1] < it.bottom]


def _like(scene: Scene, text: Box, band: Box) -> list[Box]:
    boxes = scene.text.boxes(band.grown(text.height, text.height).intersection(scene.frame))
    return [it for it in boxes if 1 / _LIKE_SIZE < it.height / text.height < _LIKE_SIZE]


def _has_a_bar(scene: Scene, text: Box, row: list[Box]) -> bool:
    """Tell whether a text has the bar of a selected tab.

    The bar of a tab is in colour, overhangs its text and stands off it, unlike a link's.
    """
    bar = underline_of(scene.pixels, text)
    if bar is None or bar.width > _LONGEST_BAR * scene.frame.width:
        return False
    others = [it for it in row if it != text and it.width > _WORD * it.height]
    above = bar._replace(top=text.top - text.height, bottom=text.top - 1).intersection(scene.frame)
    framed = plate_of(scene, text, others) or spread_of(scene.grey[above.slices]) > _CALM
    if framed or any(bar.left < it.centre[0] < bar.right for it in others):
        # It is the edge of a button, or a divider.
        return False
    next_tabs = (it for it in others if it.overlaps(bar.grown(bar.width, 3 * text.height)))
    beside = any(
        have_one_ground(scene, text, it) and it.width < _SENTENCE * it.height for it in next_tabs
    )
    apart = text.bottom + text.height / 3 < bar.top < _HANDLE * scene.frame.height
    vivid = bool(np.ptp(scene.pixels[bar.centre[::-1]]) > _CALM)
    return beside and apart and vivid and bar.width > text.width > _WORD * text.height


def _has_a_pill(scene: Scene, caption: Box) -> bool:
    return caption.width > _WORD * caption.height and any(
        abs(box.centre[0] - caption.centre[0]) < caption.height / 2
        and -caption.height / 2 < caption.top - box.bottom < _PILL_GAP * caption.height
        and caption.height < box.height < _TALLEST_PILL * caption.height
        and _PILL_SHAPE[0] < box.width / box.height < _PILL_SHAPE[1]
        and scene.page.at(box, Kind.ICON, Kind.TEXT) is not None
        for box in (one.box for one in surfaces_of(scene))
    )
