"""Checks the digits that the recogniser read against the ink that they stand for."""

from statistics import median

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.flaws import Flaw
from device_agent_sidecar.local.reading.line import Glyph, Line
from device_agent_sidecar.local.reading.strip import INKED, Strip, gap

# In heights of the digits: the most for a point or a comma, and for a digit in smaller type.
_POINT, _SMALLER = 0.42, 0.8
# In heights of the digits: no character is this wide and this tall.
_ICON = 1.4
# The letter O against the other digits' width, and against its own height.
_O_WIDER, _O_ASPECT = 1.14, 0.72
# Two digits of one width may measure this far apart.
_BLUR_PX = 1.5
# What is left of a digit that is cut off, against the other digits' width.
_CUT = 0.72
# Below this height in pixels, digits touch and thin strokes break.
_SHARP_PX = 13


class Digits:
    """A line's characters, each paired with the column of ink that is nearest to it."""

    def __init__(self, strip: Strip, line: Line) -> None:
        self._strip = strip
        self._columns = columns = strip.within(line.box)
        tallest = max((column.height for column in columns), default=0)
        letters = [c for c in columns if c.height > _POINT * tallest]
        self._glyphs = [glyph for glyph in line.glyphs if glyph.character != " "]
        self._pairs = [
            (glyph, _nearest(letters, glyph))
            for glyph in self._glyphs
            if letters and "0" <= glyph.character <= "9"
        ]
        self.body = max((c for _, c in self._pairs), key=lambda c: c.height, default=line.box)

    def first_smaller(self) -> Box | None:
        """The first column in smaller type that follows a full digit and is a digit, or unread."""
        body = self.body
        full = {column for _, column in self._pairs if column.height >= _SMALLER * body.height}
        digits = {column for _, column in self._pairs}
        previous = None
        for column in self._columns:
            if column.height <= 0.36 * body.height:
                continue
            follows = previous and previous in full and gap(previous, column) < 0.6 * body.height
            if follows and column.height < _SMALLER * body.height:
                is_digit = column in digits and column.height > _POINT * body.height
                raised = column.bottom < body.bottom - 0.25 * body.height
                if is_digit or (raised and column.height > 1.25 * column.width > 0.2 * body.height):
                    return column
            previous = column
        return None

    def flaw(self, span: Box) -> Flaw | None:
        """Say which ink among the digits in `span` the reading does not explain."""
        pairs = [(g, column) for g, column in self._pairs if span.left <= g.centre < span.right]
        if not pairs:
            return None
        number = Box.around(column for _, column in pairs)
        near = [c for c in self._columns if gap(c, number) < 0.3 * self.body.height]
        if not all(map(self._is_explained, near)):
            return Flaw.STRAY_MARK
        if self.body.height < _SHARP_PX:
            return None
        joined = len(pairs) > 1 and number in self._strip.blots
        if joined and number.width > 1.6 * number.height and self._is_crossed(number):
            return Flaw.STRUCK_OUT
        return self._odd_width(pairs)

    def _is_crossed(self, number: Box) -> bool:
        """Bold digits that touch, or an underline, make one blot too, with gaps higher up."""
        middle = self._strip.cut(self._strip.strength, number.grown(0, -number.height // 4))
        return bool((middle > INKED).any(axis=0).all())

    def _is_explained(self, column: Box) -> bool:
        height = self.body.height
        is_an_icon = min(column.width, column.height) > _ICON * height
        # Compression breaks a sliver off a thin stroke. A point or a sign stands lower.
        is_a_sliver = (
            min(column.width, column.height) == 1
            and column.bottom < self.body.top + _POINT * height
        )
        if (
            is_an_icon
            or (is_a_sliver and height >= _SHARP_PX)
            or any(column == own for _, own in self._pairs)
        ):
            return True
        near = [g.character for g in self._glyphs if _distance(column, g) <= 0.5 * height]
        if self._is_in_the_unit(column) or (
            column.height > _POINT * height and self._is_misplaced(column)
        ):
            return True
        if column.height > _POINT * height or not any(map(str.isalnum, near)):
            return not all(map(str.isdecimal, near))
        # Only a mark, or a character of several parts, accounts for a speck.
        inner = self._pairs[0][1].left < column.left < self._pairs[-1][1].left
        return any(not (c.isascii() and (c.isalnum() if inner else c.isdigit())) for c in near)

    def _is_in_the_unit(self, column: Box) -> bool:
        """Tell whether a column is the letter after the last digit, or a piece of ℃ or 米."""
        last, end = self._pairs[-1]
        unit = "".join(g.character for g in self._glyphs[self._glyphs.index(last) + 1 :][:1])
        if column.height <= _POINT * self.body.height:
            high = column.bottom < self.body.centre[1]
            fits = unit in ("℃", "℉") if high else unit.isalpha() and not unit.isascii()
        else:
            fits = unit.isalpha() or unit in ("℃", "℉")
        return fits and column.left >= end.right

    def _is_misplaced(self, column: Box) -> bool:
        """Tell whether a column was read, though the recogniser put its character to one side."""
        owned = {own for _, own in self._pairs}
        end = self._pairs[-1][1]
        free = [
            c for c in self._columns if c not in owned and c.height >= _SMALLER * self.body.height
        ]
        start = min(self._pairs[0][1].left, column.left)
        free = [c for c in free if start <= c.left <= max(end.left, column.left)]
        return column in free and len(owned) + len(free) <= len(self._pairs)

    def _odd_width(self, pairs: list[tuple[Glyph, Box]]) -> Flaw | None:
        owners = [column for _, column in self._pairs]
        alone = [
            (glyph.character, column)
            for glyph, column in self._pairs
            if owners.count(column) == 1 and column.height >= _SMALLER * self.body.height
        ]
        usual = [column.width for digit, column in alone if digit in "235689"] or [
            column.width for digit, column in alone if digit in "47"
        ]
        for digit, column in alone:
            if not any(column == own for _, own in pairs):
                continue
            if digit == "1":
                # A small l rises above the digits.
                tops = [c.top for d, c in alone if d != "1"]
                if tops and min(tops) - column.top >= max(2, 0.06 * column.height):
                    return Flaw.LOOKALIKE
                continue
            others = [c.width for d, c in alone if d != "1" and c != column]
            if column.width < (_CUT * min(others) if others else 0.3 * column.height):
                return Flaw.CLIPPED
            wider = usual and column.width > max(_O_WIDER * median(usual), median(usual) + _BLUR_PX)
            if digit == "0" and wider and column.width > _O_ASPECT * column.height:
                return Flaw.LOOKALIKE
        return None


def _nearest(columns: list[Box], glyph: Glyph) -> Box:
    return min(columns, key=lambda column: _distance(column, glyph))


def _distance(column: Box, glyph: Glyph) -> int:
    return max(0, column.left - glyph.centre, glyph.centre - column.right)
