"""When a text that Tesseract read counts as the wanted one."""

import re
import unicodedata

from device_agent_protos.common.folding import fold
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.local.reading.accents import accents_in, accents_on
from device_agent_sidecar.local.reading.extent import ink_beside
from device_agent_sidecar.local.reading.flaws import flaw_of
from device_agent_sidecar.local.reading.lookalikes import has_lookalike
from device_agent_sidecar.local.reading.match import TextMatch
from device_agent_sidecar.local.reading.script_text import ScriptText
from device_agent_sidecar.local.reading.strip import Strip
from device_agent_sidecar.local.screen.ink import differ_in_ink
from device_agent_sidecar.local.screen.scene import Scene

_NUMBER = re.compile(r"-?\d+(?:[.,:]\d+)*")
# Scripts whose letters are themselves made of several pieces.
_IN_PIECES = re.compile("[\u0590-\u06ff\uac00-\ud7a3]")
# These differ by a pixel or two, and Tesseract chooses the one that makes a word.
_THAI_VOWELS = re.compile("[\u0e34-\u0e37]")
# In heights of a line: ink this near belongs to it, and a line this near may continue it.
_SPACE, _NEXT_LINE = 0.5, 1.0


def objection_to(scene: Scene, text: ScriptText, match: TextMatch, *, listed: bool) -> str:
    """Say why a match may not be the wanted text, or return "". The hierarchy may list it."""
    line = match.line
    if match.edits:
        return "perhaps misread"
    # The words that would reverse it are known only in part, so none may stand beside it.
    if any(unicodedata.category(c)[0] in "LM" for c in match.before + match.after):
        return "part of a longer text"
    if not text.is_confirmed(line):
        return "not read the same way twice"
    if flaw := flaw_of(scene, line):
        return flaw
    rows = line.parts or (line.box,)
    inks = [text.ink_in(row) for row in rows]
    strips = [Strip(scene.pixels, ink) for ink in inks]
    beside = (mark for strip in strips for mark in ink_beside(strip, strip.line, _SPACE))
    if any(not line.box.contains(*mark.centre) for mark in beside):
        return "next to a mark that was not read"
    drawn = sum(len(accents_on(strip, strip.line)) for strip in strips)
    if not _IN_PIECES.search(line.text) and drawn != accents_in(line.text):
        return "perhaps drawn with other accents"
    if any(has_lookalike(s, text.readings_of(r)[0]) for s, r in zip(strips, rows, strict=True)):
        return "perhaps drawn with a letter that looks like another"
    if _THAI_VOWELS.search(line.text) and not listed:
        return "written with a vowel that Tesseract takes for another"
    if _NUMBER.search(match.text) and not _has_numbers_of(scene, match, rows):
        return "perhaps drawn with another number"
    return "perhaps reversed by the line beside it" if _is_reversed(scene, text, rows) else ""


def _has_numbers_of(scene: Scene, match: TextMatch, rows: tuple[Box, ...]) -> bool:
    """The first recogniser reads digits and signs better, in any script's company."""
    seen = fold(" ".join(scene.text.read(row).text for row in rows), exact=True)
    return set(_NUMBER.findall(fold(match.text, exact=True))) <= set(_NUMBER.findall(seen))


def _is_reversed(scene: Scene, text: ScriptText, rows: tuple[Box, ...]) -> bool:
    """A subtitle in another ink reverses nothing; the next row of a paragraph may."""
    own, reach = Box.around(rows), round(_NEXT_LINE * rows[0].height)
    near = [box for box in scene.text.boxes() if box.overlaps(own.grown(reach, reach))]
    lines = [row for box in near for row in scene.text.rows_of(box) or [box]]
    others = [box for box in lines if not own.contains(*box.centre)]
    return any(
        any(map(_reverses, text.readings_of(box)))
        for box in others
        if box.centre[1] < own.bottom or not differ_in_ink(scene, box, rows[-1])
    )


def _reverses(words: str) -> bool:
    parts = lexicon().phrases("REVERSES_IN_A_WORD", "")
    return lexicon().occurs("CASTS_DOUBT", words) or any(part in words for part in parts)
