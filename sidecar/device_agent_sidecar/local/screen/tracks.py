"""Finds sliders and progress bars."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.evidence.grades import POSSIBLE
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.networks.proposals import edge_strength
from device_agent_sidecar.local.screen.outlines import outlines
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.slots import text_height
from device_agent_sidecar.local.screen.terms import Kind

# Steps in grey levels. The first finds a pale track, the second survives compression.
_EDGES = (7, 24)
# In heights of the screen's usual text.
_SHORTEST, _THICKEST, _BAR = 4, 3.5, 1.4
# In pixels, with its edges.
_RULE = 7
_LEAST_ASPECT = 4
# In grey levels, between the filled and the empty part.
_ANOTHER_TONE = 30


# In heights of a bar: how long a thumb between its two tones may be.
_MIDDLE = 2


class Track(NamedTuple):
    box: Box
    has_thumb: bool
    # How far along its thumb or the end of its fill is, from 0 at the left to 1.
    level: float


def tracks_of(scene: Scene) -> list[Track]:
    """Return the level bars that have a thumb, or two tones."""
    return scene.memo("tracks", lambda: _tracks(scene))


def other_bars(scene: Scene) -> list[Box]:
    """Return every level bar that is thicker than a rule, and the upright ones with a thumb."""
    unit = text_height(scene)
    level = (box for box, _ in _clear_of_text(scene) if _RULE < box.height < _BAR * unit)
    turned = _long_shapes(np.ascontiguousarray(scene.pixels.transpose(1, 0, 2)), unit)
    upright = [
        Box(b.top, b.left, b.bottom, b.right) for b, mask in turned if _with_a_thumb(b, mask)
    ]
    # The handle for gestures lies along the bottom.
    return [box for box in level if box.bottom < scene.frame.bottom - unit] + upright


def _tracks(scene: Scene) -> list[Track]:
    shapes = _clear_of_text(scene)
    found = (_with_a_thumb(*shape) or _in_two_tones(scene.pixels, *shape) for shape in shapes)
    kept: list[Track] = []
    for track in sorted(filter(None, found), key=lambda one: (not one.has_thumb, -one.box.width)):
        if not any(track.box.overlaps(other.box) for other in kept):
            kept.append(track)
    return kept


def _clear_of_text(scene: Scene) -> Iterator[tuple[Box, Pixels]]:
    texts = [text.box for text in scene.page.of_kind(Kind.TEXT)]
    for box, mask in _long_shapes(scene.pixels, text_height(scene)):
        if sum(share_inside(box, text) for text in texts) < POSSIBLE:
            yield box, mask


def _long_shapes(pixels: Pixels, unit: int) -> Iterator[tuple[Box, Pixels]]:
    """Yield each long, low outline that touches nothing else, with its filled mask."""
    edges = edge_strength(pixels)
    for one in (one for least in _EDGES for one in outlines(edges, least)):
        long = one.box.width >= max(_SHORTEST * unit, _LEAST_ASPECT * one.box.height)
        if long and one.box.height <= _THICKEST * unit:
            yield one.box, one.mask


def _with_a_thumb(box: Box, mask: Pixels) -> Track | None:
    """A thumb is the one short stretch that is thicker than the rest, on both sides."""
    heights = mask.sum(axis=0)
    usual = np.median(heights)
    thick = np.flatnonzero(heights > (usual + box.height) / 2)
    if box.height < max(1.3 * usual, usual + 5) or not len(thick):
        return None
    first, last = int(thick[0]), int(thick[-1]) + 1
    rest = np.delete(mask, np.s_[max(0, first - box.height // 2) : last + box.height // 2], axis=1)
    rows: list[int] = np.flatnonzero(rest.mean(axis=1) > 0.9).tolist() if rest.size else []
    if last - first > 1.5 * box.height or not rows or len(rows) < 0.6 * usual:
        return None
    centred = abs(np.mean(rows) + 0.5 - box.height / 2) < 0.15 * box.height
    solid = heights.max() > 0.9 * box.height and last - first > box.height / 5
    level = first / max(1, box.width - (last - first))
    return Track(box, True, level) if centred and solid else None


def _in_two_tones(pixels: Pixels, box: Box, mask: Pixels) -> Track | None:
    """A bar of one thickness whose colour changes once."""
    if mask.mean() < 0.7 or box.height < 4:
        return None
    end = box.height // 2 + 1
    row = pixels[box.centre[1], box.left + end : box.right - end].astype(int)
    filled, empty = (abs(row - row[at]).max(axis=1) < _ANOTHER_TONE / 2 for at in (0, -1))
    if (
        abs(row[0] - row[-1]).max() < _ANOTHER_TONE
        or np.count_nonzero(~filled & ~empty) > _MIDDLE * box.height + 2
    ):
        return None
    in_order = np.flatnonzero(filled)[-1] < np.flatnonzero(empty)[0]
    return (
        Track(box, False, (1 + (int(filled.sum()) - int(empty.sum())) / box.width) / 2)
        if in_order
        else None
    )
