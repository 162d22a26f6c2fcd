"""Accounts for the marks round a text that was found, and for those that could be one."""

import re
from collections.abc import Iterator
from itertools import pairwise

from device_agent_protos.common.folding import fold
from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import CERTAIN, NEVER, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.checks.search import text_rules
from device_agent_sidecar.local.reading.accents import has_more_accents
from device_agent_sidecar.local.reading.digits import Digits
from device_agent_sidecar.local.reading.displays import displays_in
from device_agent_sidecar.local.reading.extent import with_accents
from device_agent_sidecar.local.reading.flaws import BOXES, Flaw, flaw_of, is_missing_glyph
from device_agent_sidecar.local.reading.line import Line
from device_agent_sidecar.local.reading.match import TextMatch, matches_in
from device_agent_sidecar.local.reading.segments import SHARP_PX, Segments
from device_agent_sidecar.local.reading.strip import Strip
from device_agent_sidecar.local.reading.value_reading import BY_SEGMENTS, read_value
from device_agent_sidecar.local.screen.scene import Scene

# A number with at most a sign, a currency and a unit.
_VALUE = re.compile(r"\W{0,3}\d[\d\W]*[^\W\d]{0,4}(/\w{1,2})?\W{0,2}")
_LATIN_WORDS = re.compile("[A-Za-zÀ-ž ]+")


def standing_by_ink(scene: Scene, match: TextMatch, *, exact: bool) -> tuple[float, str]:
    """How far the way that a match is drawn lets it stand, and why if it does not."""
    if not match.line.recognised:
        return CERTAIN, ""
    flaw = flaw_of(scene, match.line, match.box)
    if flaw is Flaw.INVISIBLE:
        return NEVER, flaw
    if flaw and not _is_harmless(flaw, match, exact=exact):
        return UNCLEAR, flaw
    wrapped = any(not same_row(*pair) for pair in pairwise(match.line.parts))
    if not match.line.parts and _has_unread_accents(scene, match):
        return UNCLEAR, "perhaps drawn with an accent that was not read"
    if wrapped or not re.search("[0-9]", match.text):
        return CERTAIN, ""
    if _VALUE.fullmatch(match.line.text):
        return _standing_in_a_value(scene, match)
    flaw = Digits(Strip(scene.pixels, match.line.box), match.line).flaw(match.box)
    return (UNCLEAR, flaw) if flaw else (CERTAIN, "")


def matches_by_ink(scene: Scene, wanted: str, area: Box) -> Iterator[TextMatch]:
    """What the recogniser cannot give: segment digits, a sign set apart, a missing glyph."""
    if BOXES.issuperset(wanted):
        for box in scene.text.boxes(area):
            strip = Strip(scene.pixels, box)
            boxes = (c for c in strip.columns if is_missing_glyph(strip, c))
            yield from (_whole(wanted, box, BY_SEGMENTS) for box in boxes)
    if not re.search("[0-9]", wanted):
        return
    displays = _displays(scene, area)
    for box in [*(display.box for display in displays), *_numbers_like(scene, wanted, area)]:
        value = read_value(scene, scene.reader, box)
        line = Line.spelling(value.text, value.box, value.confidence)
        yield from (match for match in matches_in(line, wanted) if not match.edits)


def unread_displays(scene: Scene, wanted: str, area: Box) -> Iterator[TextMatch]:
    """Segment digits that could not be read, and so could be a wanted number."""
    for display in _displays(scene, area) if _VALUE.fullmatch(wanted) else ():
        if read_value(scene, scene.reader, display.box).flaw:
            yield _whole("?", display.box, UNCLEAR)


def _is_harmless(flaw: Flaw, match: TextMatch, *, exact: bool) -> bool:
    """Tell whether a flaw leaves a match standing.

    "Loading…" shows "Loading", but "125…" does not show 125.
    """
    if flaw is Flaw.ELLIPSIS:
        return match.text.endswith((".", "…")) or not (exact or match.text[-1].isdigit())
    return flaw is Flaw.MISSING_GLYPH and not BOXES.isdisjoint(match.text)


def _has_unread_accents(scene: Scene, match: TextMatch) -> bool:
    """The recogniser lacks most Vietnamese letters, and reads "Mạng" as "Mang"."""
    # Noise in a photograph passes for accents.
    if scene.photographed or not _LATIN_WORDS.fullmatch(match.text):
        return False
    ink = with_accents(scene.pixels, match.line.box)
    return has_more_accents(Strip(scene.pixels, ink), match.text, match.box)


def _standing_in_a_value(scene: Scene, match: TextMatch) -> tuple[float, str]:
    value = read_value(scene, scene.reader, match.line.box)
    if value.flaw:
        return (CERTAIN, "") if value.flaw is Flaw.ELLIPSIS else (UNCLEAR, value.flaw)
    if fold(value.text) == fold(match.line.text):
        return CERTAIN, ""
    again = matches_in(Line.spelling(value.text, value.box, value.confidence), match.text)
    standings = [text_rules.standing(m.before, m.text, m.after)[0] for m in again if not m.edits]
    return max(standings, default=UNCLEAR), f'part of "{value.text}"'


def _numbers_like(scene: Scene, wanted: str, area: Box) -> Iterator[Box]:
    """Values whose digits are a part of the wanted ones."""
    digits = re.sub(r"\D", "", wanted)
    for box in scene.text.boxes(area) if _VALUE.search(wanted) else ():
        if box.width < (len(wanted) + 3) * box.height:
            text = scene.text.read(box).text
            if _VALUE.fullmatch(text) and re.sub(r"\D", "", text) in digits:
                yield box


def _displays(scene: Scene, area: Box) -> list[Segments]:
    def search() -> list[Segments]:
        large = (box for box in scene.text.boxes() if SHARP_PX <= box.height > box.width / 6)
        numbers = [box for box in large if _VALUE.fullmatch(scene.text.read(box).text)]
        return displays_in(scene.pixels, numbers)

    found = scene.memo(("displays", scene.region, scene.photographed), search)
    return [display for display in found if area.contains(*display.box.centre)]


def _whole(text: str, box: Box, probability: float) -> TextMatch:
    return TextMatch(Line.spelling(text, box, probability), 0, len(text), 0, probability)
