"""Reads seven-segment digits from their bars. The recogniser drops their points and signs."""

import re
from typing import NamedTuple

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.bars import Bars, bars_of
from device_agent_sidecar.local.reading.strip import Strip, gap

# The usual names: a is the top bar, b to f follow clockwise, and g is the middle.
_CHARACTERS = {
    "abcdef": "0",
    "bc": "1",
    "abdeg": "2",
    "abcdg": "3",
    "bcfg": "4",
    "acdfg": "5",
    "acdefg": "6",
    "cdefg": "6",
    "abc": "7",
    "abcf": "7",
    "abcdefg": "8",
    "abcdfg": "9",
    "abcfg": "9",
    "g": "-",
    "abfg": "°",
    "adef": "C",
    "aefg": "F",
}
_UNKNOWN = "?"
_NUMBER = re.compile(r"\.?[0-9]+([-.:][0-9]+)*(°?[CF])?")
_CLOCK = re.compile("(?<![0-9])[0-2][0-9]:[0-5][0-9]")
# The recogniser's usual mistake is to drop a point. Here it has not, or the type has words too.
_NO_LOST_POINT = re.compile("[0-9][.:][0-9]|[A-Za-z]{4}|[A-Z][a-z]{2}")
# Below this height in pixels a point may run into a bar.
SHARP_PX = 20
# In heights of the digits. A 1 stands at the far side of its cell, so the gap before it is wide.
_WIDEST_GAP = 1.0
# Anything squarer is an icon or a Chinese character.
_WIDEST_DIGIT = 0.85
# The share of a whole line that lies in bars. Its points do not.
_SQUARE_LINE = 0.93


class Segments(NamedTuple):
    """`text` has no leading sign, and is empty where the bars spell nothing."""

    text: str
    box: Box
    plain: bool
    """The bars stand apart, or unlit ones show among them, as in no ordinary font."""
    square: bool
    """The bars are straight and meet at corners, as in few ordinary fonts."""

    def contradict(self, read: str) -> bool:
        """Whether these may be segment digits, and not the number that the recogniser read."""
        if not self.text:
            small = self.square and self.box.height < SHARP_PX and not _NO_LOST_POINT.search(read)
            return small or (self.plain and bool(self.square or not _CLOCK.search(read)))
        numbers = [re.findall("[0-9.:]+", text.replace(" ", ""))[:1] for text in (self.text, read)]
        lost_point = re.fullmatch(r"\d+\.\d+", self.text) and numbers[1] == [
            self.text.replace(".", "")
        ]
        if not self.plain and not lost_point and numbers[1]:
            # In an ordinary font, the flag of a 1 makes a top bar, and a bowl no bar at all.
            return self.square and not numbers[1][0].replace("1", "7").startswith(
                numbers[0][0].replace("1", "7")
            )
        return bool(self.plain or self.square or lost_point) and numbers[0] != numbers[1]


class _Cell(NamedTuple):
    box: Box
    character: str


def read_segments(strip: Strip) -> Segments | None:
    """The digits that the strip's line is a part of; None if it is not made of bars."""
    if (bars := bars_of(strip)) is None or not (cells := _connected(_cells(bars), bars)):
        return None
    span = Box.around(cell.box for cell in cells)._replace(top=bars.top, bottom=bars.bottom)
    if all(cell.box.width > _WIDEST_DIGIT * bars.height for cell in cells):
        return None
    marks = _marks(bars, span)
    box = bars.on_frame(Box.around([span, *(mark.box for mark in marks or ())]))
    text = "".join(cell.character for cell in sorted([*cells, *(marks or ())]))
    if marks is None or not _NUMBER.fullmatch(text) or not bars.are_evenly_lit(span):
        text = ""
    sharp = box.height >= SHARP_PX
    # A lone stroke or corner is straight in any font, and so is a part of a line in small type.
    corners = sum(bar.overlaps(span) for bar in bars.level) > 1
    square = (
        corners
        and bars.are_straight(span)
        and bool(text or bars.share_in_bars(bars.line) > _SQUARE_LINE)
    )
    parted = bars.are_parted(span) and bool(square or (text and sharp))
    # The blur of small, thin type is like unlit bars.
    barred = sum(bar.overlaps(span) for bar in bars.upright) > 1 and bool(sharp or square or text)
    plain = parted or (barred and bars.show_unlit(span))
    return Segments("" if plain and not sharp and len(cells) > 1 else text, box, plain, square)


def _cells(bars: Bars) -> list[_Cell]:
    """Level bars that stand one above another make a character; upright ones left over, a 1."""
    free, cells = list(bars.upright), []
    for stack in _stacks(bars.level):
        middle = Box.around(stack)
        reach = max(0.7 * bars.stroke, 0.09 * bars.height)
        sides = [bar for bar in free if gap(bar, middle) < reach]
        free = [bar for bar in free if bar not in sides]
        cells.append(_Cell(Box.around([*stack, *sides]), _character(bars, stack, sides)))
    for stack in _stacks(free):
        whole = {bars.is_upper(bar) for bar in stack} == {True, False}
        cells.append(_Cell(Box.around(stack), "1" if whole else _UNKNOWN))
    return sorted(cells)


def _character(bars: Bars, stack: list[Box], sides: list[Box]) -> str:
    middle, whole = min(stack, key=lambda bar: bar.width), Box.around([*stack, *sides])
    lit = {"agd"[min(2, 3 * (bar.centre[1] - bars.top) // bars.height)] for bar in stack}
    for bar in sides:
        is_left = bar.centre[0] < middle.centre[0]
        lit.add(("cb", "ef")[is_left][bars.is_upper(bar)])
    # A point that has run into the bottom bar makes it stick out.
    inward = [min(bar.left - whole.left, whole.right - bar.right) for bar in sides]
    if max(inward, default=0) > max(3, 0.45 * bars.stroke):
        return _UNKNOWN
    # A 1 before a 3 would otherwise make an 8, a lopsided one.
    gaps = [gap(bar, middle) for bar in sides]
    if gaps and max(gaps) > 0 and max(gaps) - min(gaps) > bars.stroke:
        return _UNKNOWN
    return _CHARACTERS.get("".join(sorted(lit)), _UNKNOWN)


def _stacks(bars: list[Box]) -> list[list[Box]]:
    stacks: list[list[Box]] = []
    for bar in sorted(bars):
        if stacks and gap(Box.around(stacks[-1]), bar) < 0:
            stacks[-1].append(bar)
        else:
            stacks.append([bar])
    return stacks


def _connected(cells: list[_Cell], bars: Bars) -> list[_Cell]:
    """The run of characters at the line, from its first digit. Smaller type is left out."""
    runs: list[list[_Cell]] = []
    for cell in cells:
        if cell.box.height < 0.8 * bars.height and cell.character not in "-°":
            continue
        if runs and gap(runs[-1][-1].box, cell.box) < _WIDEST_GAP * bars.height:
            runs[-1].append(cell)
        elif cell.character != "-":
            runs.append([cell])
    own = [cell for run in runs if any(gap(c.box, bars.line) < 0 for c in run) for cell in run]
    while own and (own[-1].character in "-°" or _ends_in_a_unit(own, bars)):
        own.pop()
    start = min(own[0].box.left, bars.line.left) if own else 0
    left_out = [c for c in cells if own and start <= c.box.centre[0] < own[-1].box.right]
    return sorted({*own, *(c for c in left_out if c.character != "-")})


def _ends_in_a_unit(cells: list[_Cell], bars: Bars) -> bool:
    """A letter is left to the recogniser. The stem of a k stands closer than a 1 would."""
    last, crowded = cells[-1], False
    if len(cells) > 1 and last.character == "1":
        crowded = gap(cells[-2].box, last.box) < 0.4 * bars.height
    return (crowded or last.character == _UNKNOWN) and last.box.centre[0] >= bars.line.right


def _marks(bars: Bars, span: Box) -> list[_Cell] | None:
    """The points and colons in what is no bar; None if anything else is left."""
    reach = span._replace(left=span.left - 2 * bars.stroke)
    left_over = [piece for piece in bars.rest if reach.left <= piece.centre[0] < reach.right]
    marks = []
    for stack in _stacks(left_over):
        if any(max(dot.width, dot.height) > 2.2 * bars.stroke for dot in stack):
            return None
        heights = sorted((dot.centre[1] - bars.top) / bars.height for dot in stack)
        if len(stack) == 1 and heights[0] > 0.85:
            marks.append(_Cell(stack[0], "."))
        elif len(stack) == 2 and 0.15 < heights[0] < 0.5 < heights[1] < 0.85:
            marks.append(_Cell(Box.around(stack), ":"))
        else:
            return None
    return marks
