"""Reads a value so that every mark in and beside it is explained, or says why it cannot."""

import re
from dataclasses import dataclass, replace

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading import affixes
from device_agent_sidecar.local.reading.digits import Digits
from device_agent_sidecar.local.reading.flaws import Flaw, flaw_in, flaw_in_text, is_clipped
from device_agent_sidecar.local.reading.line import Line
from device_agent_sidecar.local.reading.reader import Reader
from device_agent_sidecar.local.reading.screen_text import ScreenText
from device_agent_sidecar.local.reading.segments import read_segments
from device_agent_sidecar.local.reading.signs import is_dash, is_plus, sign_of, without_signs
from device_agent_sidecar.local.reading.strip import Strip, body_of, gap, run_of
from device_agent_sidecar.local.snapshot import Snapshot

# In heights of the digits: the gap within a word, within a number, and before a unit.
_TOUCHING, _SPACE, _BESIDE = 0.22, 0.6, 1.0
# Width over height, which a capital O exceeds in any but a condensed font.
_ZERO_ASPECT = 0.68
# The share of a line's width and height below which its ink is only a scrap of it.
_SCRAP = 0.45
# A character that is less likely than this was guessed.
_LEGIBLE = 0.6
# The grade of digits that were read from their bars, each of which was plainly lit or not.
BY_SEGMENTS = 0.99
_BEFORE_A_UNIT = re.compile(r"(O|[Il]*\d[\dIl]*?) ?(L|%|°[CF]?|km|km/h|mph|mm|rpm|kW|V)")
_LEADING_WORD = re.compile(r"[^\W\d]{3}")


@dataclass(frozen=True)
class Reading:
    """With a flaw, `text` is empty, so that nothing can rest on it."""

    text: str
    box: Box
    """All the ink that was explained, which may reach beyond the box that was asked for."""
    confidence: float
    """The recogniser's probability of the least certain character that matters."""
    flaw: Flaw | None = None


def read_value(snapshot: Snapshot, reader: Reader, box: Box) -> Reading:
    """Read the line in `box`, with any sign, unit, smaller digits or AM/PM that the box missed."""
    box = box.intersection(snapshot.frame)
    if not box.area:
        return _flawed(box, Flaw.CLIPPED)
    return snapshot.memo(("value", box), lambda: _Value(snapshot, reader, box).read())


class _Value:
    def __init__(self, snapshot: Snapshot, reader: Reader, box: Box) -> None:
        self._text = ScreenText(snapshot, reader)
        self._strip = Strip(snapshot.pixels, box)

    def read(self) -> Reading:
        strip = self._strip
        segments = read_segments(strip)
        if segments and segments.plain and segments.text:
            self._strip = strip.without_unlit(segments.box.right + segments.box.height // 8)
            number = Reading(segments.text, segments.box, BY_SEGMENTS)
            return self._completed(number, number.box, spaced_out=True)
        if not (columns := strip.within(strip.line)):
            return _flawed(strip.line, flaw_in(strip, strip.line) or Flaw.ILLEGIBLE)
        ink, line = Box.around(columns), strip.line
        if ink.width < _SCRAP * line.width and ink.height < _SCRAP * line.height:
            return _flawed(line, Flaw.ILLEGIBLE)
        if flaw := flaw_in(strip, strip.line):
            return _flawed(strip.line, flaw)
        number, body = self._typeset(columns)
        if number.flaw or not (re.search("[0-9]", number.text) or len(number.text) == 1):
            return number
        if segments and segments.contradict(number.text):
            return _flawed(number.box, Flaw.SEGMENTS)
        return self._completed(number, body) if re.search("[0-9]", number.text) else number

    def _typeset(self, columns: list[Box]) -> tuple[Reading, Box]:
        """What the recogniser reads up to any smaller digits, and a digit's box for scale."""
        body = body_of(columns)
        columns = without_signs(self._strip, self._with_touching(columns, body), body)
        line = self._text.read(Box.around(columns))
        line = _with_digits_for_letters(line, columns[0])
        digits = Digits(self._strip, line)
        if smaller := digits.first_smaller():
            large = [c for c in columns if c.left < smaller.left and c.height > smaller.height]
            line = self._text.read(Box.around([columns[0], *large]))
            digits = Digits(self._strip, line)
        confidence = _confidence(line)
        flaw = flaw_in_text(line.text) or digits.flaw(line.box)
        if flaw or confidence < _LEGIBLE:
            return _flawed(line.box, flaw or Flaw.ILLEGIBLE), body
        return Reading(line.text, line.box, confidence), digits.body

    def _with_touching(self, columns: list[Box], body: Box) -> list[Box]:
        """The box may have missed a point, or a character that all but touches it."""
        for left in (True, False):
            run = run_of(self._strip.beside(Box.around(columns), left=left), 0.35 * body.height)
            if run and gap(run[0], Box.around(columns)) < _TOUCHING * body.height:
                is_point = run[0].height < 0.3 * body.height and run[0].bottom >= body.bottom - 1
                if is_point or abs(run[0].height - body.height) < 0.15 * body.height:
                    columns = sorted([*columns, *run])
        return columns

    def _completed(self, number: Reading, body: Box, *, spaced_out: bool = False) -> Reading:
        slack = max(1, round(0.15 * body.height))
        value = self._with_what_follows(number, body)
        # What stands before a line's first word is no sign, and no more of its number.
        labelled = bool(_LEADING_WORD.match(number.text))
        value = value if labelled else self._with_what_precedes(value, body)
        flaw = value.flaw or flaw_in(self._strip, value.box)
        if flaw or is_clipped(self._strip, value.box, slack):
            return _flawed(value.box, flaw or Flaw.CLIPPED)
        if labelled or (
            re.match(r"[0-2]?[0-9]:[0-5][0-9]", value.text)
            and sign_of(self._strip, value.box, body).unclear
        ):
            # A time has no sign, unless one is plainly drawn.
            return value
        sign = sign_of(self._strip, value.box, body, spaced_out=spaced_out)
        if sign.unclear or (sign.dash and not re.match(r"[$€£¥]? ?[.,]?[0-9]", value.text)):
            return _flawed(value.box, Flaw.UNCLEAR_SIGN)
        if sign.dash:
            return replace(value, text=f"-{value.text}", box=Box.around([sign.dash, value.box]))
        return value

    def _with_what_follows(self, value: Reading, body: Box) -> Reading:
        if value.flaw or not re.search("[0-9][.,°]?$", value.text):
            return value
        if not (run := self._neighbour(value.box, body, left=False)):
            return value
        box = Box.around(run)
        smaller = box.height < 0.8 * body.height
        high = box.bottom < body.bottom - 0.25 * body.height
        # The recogniser makes little of a text that begins with a point.
        pointed = len(run) > 1 and run[0].height < 0.3 * run[1].height and smaller
        letters = Box.around(run[pointed:])
        line = None if high and _is_a_ring(run, body) else self._text.read(letters)
        text, sure = (line.text, _confidence(line)) if line else ("°", value.confidence)
        joined = None if pointed else affixes.with_suffix(value.text, text)
        if smaller and not joined:
            joined = affixes.with_fraction(value.text, "." * pointed + text)
        if joined and sure >= _LEGIBLE:
            whole = Reading(joined, Box.around([value.box, box]), min(sure, value.confidence))
            return self._with_what_follows(whole, body)
        if value.text.endswith("°") and re.fullmatch(r"\d\d°", text):
            # A forecast sets the day's low in smaller type after its high.
            return value
        close = gap(value.box, box) < _SPACE * body.height
        if (
            line
            and re.match(r"\W*\d", text)
            and (smaller or (close and _may_be_digits(line, run, body)))
        ):
            return _flawed(box, Flaw.RAISED_DIGIT if smaller else Flaw.MORE_DIGITS)
        is_a_word = text[:1].isalpha() and sum(map(str.isalpha, text)) > (
            1 if sure >= _LEGIBLE else 2
        )
        if close and not is_a_word and not _is_an_icon(self._strip, run, body):
            return _flawed(box, Flaw.STRAY_MARK)
        return value

    def _with_what_precedes(self, value: Reading, body: Box) -> Reading:
        if value.flaw or not (run := self._neighbour(value.box, body, left=True)):
            return value
        box = Box.around(run)
        line = self._text.read(box)
        if (joined := affixes.with_prefix(line.text, value.text)) and line.confidence >= _LEGIBLE:
            return replace(value, text=joined, box=Box.around([box, value.box]))
        close = gap(value.box, box) < _SPACE * body.height
        if close and re.search(r"\d[.,:'’]?$", line.text) and _may_be_digits(line, run, body):
            return _flawed(box, Flaw.MORE_DIGITS)
        if close and box.height < 0.4 * body.height:
            return _flawed(box, Flaw.STRAY_MARK)
        return value

    def _neighbour(self, value: Box, body: Box, *, left: bool) -> list[Box]:
        """The word beside a value, as far as a sign or a stepper's button."""
        columns = self._strip.beside(value, left=left)
        if not columns or gap(columns[0], value) > _BESIDE * body.height:
            return []
        run = run_of(columns, _SPACE * body.height)
        stops = (
            at
            for at, column in enumerate(run)
            if is_dash(column, body)
            or (left and not at and _is_a_separator(run, value, body))
            or (not left and is_plus(self._strip, column, body))
        )
        return run[: next(stops, len(run))]


def _flawed(box: Box, flaw: Flaw) -> Reading:
    return Reading("", box, 0.0, flaw)


def _confidence(line: Line) -> float:
    """In a number, a shaky letter or space matters less than a digit or a point."""
    telling = [g.probability for g in line.glyphs if g.character in "0123456789.,:-"]
    if re.search("[0-9]", line.text):
        return min(telling)
    # Doubt between ℃ and °C is no doubt about the unit.
    return min(
        (g.probability for g in line.glyphs if g.character.isalpha()), default=line.confidence
    )


def _with_digits_for_letters(line: Line, first: Box) -> Line:
    """Mend the number before a unit, which the recogniser may give as "OL" or as "3l mph"."""
    number = _BEFORE_A_UNIT.fullmatch(line.text)
    if not number or (number[1] == "O" and first.width >= _ZERO_ASPECT * first.height):
        return line
    glyphs = list(line.glyphs)
    for at, glyph in enumerate(glyphs[: number.end(1)]):
        if shapes := next((one for one in ("0O", "1Il") if glyph.character in one), ""):
            steps = line.steps[glyph.first_step : glyph.last_step + 1]
            chance = max(sum(step.get(shape, 0.0) for shape in shapes) for step in steps)
            glyphs[at] = glyph._replace(character=shapes[0], probability=chance)
    return replace(line, text="".join(one.character for one in glyphs), glyphs=tuple(glyphs))


def _is_a_ring(run: list[Box], body: Box) -> bool:
    """A degree sign by itself, which the recogniser would enlarge and read as a zero."""
    mark = run[0]
    return len(run) == 1 and mark.height < 0.55 * body.height and mark.width > 0.85 * mark.height


def _may_be_digits(line: Line, run: list[Box], body: Box) -> bool:
    """Tell whether a doubtful line may be a number.

    An icon or the rim of a dial reads as a shaky digit, but has no piece of a digit's shape.
    """
    level = (c for c in run if abs(c.height - body.height) < 0.25 * body.height)
    return line.confidence >= _LEGIBLE or any(c.width < 0.85 * c.height for c in level)


def _is_a_separator(run: list[Box], value: Box, body: Box) -> bool:
    """Tell whether a mark only parts two values.

    A round dot at half the height of the digits is no sign, and with a space no point.
    """
    mark = run[0]
    centred = abs(mark.centre[1] - body.centre[1]) < 0.15 * body.height
    spaced = len(run) == 1 or gap(mark, value) > _TOUCHING * body.height
    return (
        centred
        and spaced
        and 1 < mark.height < 0.3 * body.height
        and mark.width < 1.3 * mark.height
    )


def _is_an_icon(strip: Strip, run: list[Box], body: Box) -> bool:
    """Centred on the line in one piece, as a chevron is, or taller than the digits."""
    first = run[0]
    centred = abs(first.centre[1] - body.centre[1]) < 0.15 * body.height
    return centred and (first in strip.blots or first.height > 1.1 * body.height)
