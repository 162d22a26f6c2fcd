"""Where the ink of a line really ends, whatever box a detector drew round it."""

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.reading.strip import INKED, Strip, gap, pieces_of

# In heights of the line: how far an accent stands off, and how large it is.
_ACCENT_GAP, _ACCENT_SIZE = 0.25, 0.45


def with_accents(pixels: Pixels, line: Box) -> Box:
    """Return the box that hugs a line's ink, with the accents and dots that stand off it."""
    strip = Strip(pixels, line)
    pieces = pieces_of(strip.strength > INKED, *strip.window[:2])
    own = [p for p in pieces if line.contains(*p.centre) and p.height < 1.6 * line.height]
    if not own:
        return line
    ink = Box.around(own)
    small = [p for p in pieces if p.height < _ACCENT_SIZE * ink.height > p.width / 2]
    # Twice, for a tone mark that stands on a vowel.
    for _ in range(2):
        reach = ink.grown(1, round(_ACCENT_GAP * line.height))
        inner = (p for p in small if strip.window.top < p.top and p.bottom < strip.window.bottom)
        ink = Box.around([ink, *(p for p in inner if p.overlaps(reach))])
    return ink


def ink_beside(strip: Strip, line: Box, widest_gap: float) -> list[Box]:
    """Return the marks that continue a line to either side, with gaps in heights of the line."""
    marks = []
    for left in (True, False):
        last = line
        for column in strip.beside(line, left=left):
            if gap(last, column) > widest_gap * line.height:
                break
            marks.append(last := column)
    return marks
