"""What spoils a line of text whatever it says: faintness, a stroke through it, a cut, a box."""

from enum import StrEnum

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence import legibility
from device_agent_sidecar.local.reading.line import Line
from device_agent_sidecar.local.reading.strip import INKED, Floats, Mask, Strip, body_of, gap
from device_agent_sidecar.local.snapshot import Snapshot


class Flaw(StrEnum):
    """Why a reading does not stand. Each value completes "the text is …"."""

    INVISIBLE = "too faint to see"
    FAINT = "too faint to read with certainty"
    STRUCK_OUT = "struck out"
    CLIPPED = "cut off"
    ELLIPSIS = "cut short by an ellipsis"
    MISSING_GLYPH = "drawn with a missing-glyph box"
    STRAY_MARK = "drawn with a mark that was not read"
    UNCLEAR_SIGN = "next to a dash that may be a sign"
    RAISED_DIGIT = "followed by a smaller digit"
    MORE_DIGITS = "next to more digits"
    LOOKALIKE = "perhaps written with a letter for a digit"
    SEGMENTS = "in segment digits that could not be read"
    ILLEGIBLE = "not legible"


# Levels between two grounds that make an edge.
_ANOTHER_GROUND = 7
# Below this height in pixels, letters run together and lose their corners.
_SHARP_PX = 9
BOXES = frozenset("□▯☐☒⊠\ufffd")


def flaw_of(snapshot: Snapshot, line: Line, span: Box | None = None) -> Flaw | None:
    """Say what is wrong with how a line is drawn, or only with the part of it in `span`."""
    for row in line.parts or (line.box,):
        part = row.intersection(span or row)
        if part.area and (flaw := flaw_in(Strip(snapshot.pixels, row), part)):
            return flaw
    goes_on = span and any(g.character.isalnum() and g.centre > span.right for g in line.glyphs)
    return None if goes_on else flaw_in_text(line.text)


def flaw_in_text(text: str) -> Flaw | None:
    """The flaws that the recogniser spells out."""
    if BOXES.intersection(text):
        return Flaw.MISSING_GLYPH
    return Flaw.ELLIPSIS if text.rstrip().endswith(("..", "…", "⋯")) else None


def flaw_in(strip: Strip, span: Box) -> Flaw | None:
    """The flaws that the pixels show, for the characters between the sides of `span`."""
    if legibility.is_faint(strip.ink, strip.ground):
        return Flaw.INVISIBLE if legibility.is_invisible(strip.ink, strip.ground) else Flaw.FAINT
    if _is_struck_out(strip, span):
        return Flaw.STRUCK_OUT
    if not (columns := strip.within(span)):
        return None
    ink = Box.around(columns)
    touching = [c for c in strip.columns if gap(c, ink) < 0.25 * ink.height]
    if any(is_missing_glyph(strip, column) for column in touching):
        return Flaw.MISSING_GLYPH
    if is_clipped(strip, ink):
        return Flaw.CLIPPED
    return Flaw.ELLIPSIS if _trails_off(strip, columns) else None


def is_missing_glyph(strip: Strip, column: Box) -> bool:
    """An upright frame with square corners, empty or crossed. 口 is wider, and 日 has a bar."""
    if column.height < _SHARP_PX or not 0.35 < column.width / column.height < 0.8:
        return False
    ink = _trimmed(_trimmed(strip.cut(strip.strength, column)).T).T
    sides = ink[0], ink[-1], ink[:, 0], ink[:, -1]
    if any(side.min() < 0.6 * side.max() for side in sides):
        return False
    inside = ink[column.height // 4 : -column.height // 4] > INKED
    return not inside.all(axis=1).any() and inside.mean() < 0.7


def _trimmed(ink: Floats) -> Floats:
    """Without a first or last row that is only the blurred edge of the next."""
    means = ink.mean(axis=1)
    return ink[int(means[0] < 0.6 * means[1]) : len(ink) - int(means[-1] < 0.6 * means[-2])]


def is_clipped(strip: Strip, ink: Box, slack: int = 1) -> bool:
    """Whether the frame ends, or another ground begins, within `slack` pixels of the ink."""
    if ink.grown(1, 1).intersection(strip.frame) != ink.grown(1, 1):
        return True
    left, top = strip.window[:2]
    across, down = (ink.left - left, ink.right - left), (ink.top - top, ink.bottom - top)
    return _meets_an_edge(strip.colours, across, down, slack) or _meets_an_edge(
        strip.colours.transpose(1, 0, 2), down, across, 0
    )


def _meets_an_edge(
    colours: Floats, ends: tuple[int, int], sides: tuple[int, int], slack: int
) -> bool:
    """A straight edge across either end of the ink, which runs on past both of its sides."""
    # Clear of the ink's blur, and of unlit segments, which reach further than a lit 1 or 7.
    clear = min(12, max(3, (sides[1] - sides[0]) // 8))
    first_row, last_row = sides[0] - clear - 1, sides[1] + clear
    if first_row < 0 or last_row >= len(colours):
        return False
    rows = colours[[first_row, first_row + 1, last_row - 1, last_row]]
    for end, outward in ((ends[0], -1), (ends[1] - 1, 1)):
        at = end + outward * np.array([-3, -1, slack + 1, slack + 4])
        if at.min() >= 0 and at.max() < rows.shape[1]:
            inner, last, first, outer = rows[:, at].transpose(1, 0, 2)
            step = np.abs(first - last).max(axis=1).min()
            drift = max(np.abs(inner - last).max(), np.abs(outer - first).max())
            if step >= _ANOTHER_GROUND and drift < step / 2:
                return True
    return False


def _is_struck_out(strip: Strip, span: Box) -> bool:
    """A thin, unbroken stroke through the middle, longer than any one character has."""
    ink = strip.cut(strip.strength, span)
    inked = ink > INKED
    rows, columns = (np.flatnonzero(inked.any(axis=axis)) for axis in (1, 0))
    if not len(rows) or (height := int(np.ptp(rows)) + 1) < _SHARP_PX - 1:
        return False
    least = max(1.15 * height, min(2.5 * height, 0.9 * (int(np.ptp(columns)) + 1)))
    for row in range(rows[0] + round(0.28 * height), rows[0] + round(0.72 * height)):
        start, stop = _longest_run(ink[row] > 0.7 * INKED)
        clear = max(2, height // 5)
        if stop - start >= least and row >= clear and row + clear < len(ink):
            above, below = inked[row - clear, start:stop], inked[row + clear, start:stop]
            # In the gaps between characters the stroke is alone, and keeps one strength.
            alone = ink[row, start:stop][~(above | below)]
            even = len(alone) > 2 and np.percentile(alone, 10) > 0.8 * np.percentile(alone, 50)
            if even and above.any() and below.any():
                return True
    return False


def _longest_run(row: Mask) -> tuple[int, int]:
    runs = np.flatnonzero(np.diff(row, prepend=False, append=False)).reshape(-1, 2).tolist()
    start, stop = max(runs, key=lambda run: run[1] - run[0], default=(0, 0))
    return start, stop


def _trails_off(strip: Strip, columns: list[Box]) -> bool:
    """Three dots at the end of the columns or just after them, which the recogniser may drop."""
    body = body_of(columns)
    row = [*columns, *strip.beside(body, left=False)[:3]]
    for at in range(max(1, len(columns) - 3), len(columns) + 1):
        dots = row[at : at + 3]
        small = len(dots) == 3 and all(max(d.width, d.height) <= 0.3 * body.height for d in dots)
        solid = small and all((strip.cut(strip.strength, d) > INKED).mean() > 0.65 for d in dots)
        level = solid and Box.around(dots).height <= 0.3 * body.height
        if level and all(gap(*row[i - 1 : i + 1]) < 0.5 * body.height for i in range(at, at + 3)):
            return True
    return False
