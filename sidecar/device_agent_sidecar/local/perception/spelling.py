"""Says when the recogniser may be sure of words that are not the ones on the screen.

A claim names its text, so a misreading seldom matches it. A read has no such check.
"""

import re

from device_agent_protos.common.folding import is_wide
from device_agent_sidecar.claims.quantity import plain_form, quantities_in
from device_agent_sidecar.local.checks.basics.shown_values import Shown
from device_agent_sidecar.local.checks.search.target_search import SURE
from device_agent_sidecar.local.checks.search.text_search import find_text
from device_agent_sidecar.local.reading.line import Line
from device_agent_sidecar.local.reading.strip import Strip
from device_agent_sidecar.local.screen.scene import Scene

# The recogniser has no Cyrillic, and reads "Самара" as "Camapa" with full confidence.
_ALSO_CYRILLIC = re.compile("[ABCEHKMOPTXYacekmopxy]{2,}")
# It has some Greek letters, and fills in the rest of a Greek word with Latin ones.
_GREEK = re.compile("[\u0386-\u03ce]")
# Letters and digits in one word, with one that looks like the other kind.
_UNCLEAR_CODE = re.compile(r"\b(?=\w*[A-Za-z])(?=\w*\d)\w*[0O1Il]", re.ASCII)
# In heights of its line, the least width and height of a mark that may be a letter.
_LETTER_SIZE = 0.3


def spelling_flaw(scene: Scene, shown: Shown) -> str:
    """Return what completes "the text is …", or "" if its words can be relied on."""
    words = plain_form(shown.text)
    for quantity in quantities_in(shown.text):
        words = words.replace(quantity.text, " ")
    letters = "".join(filter(str.isalpha, words))
    if _ALSO_CYRILLIC.fullmatch(letters) or _GREEK.search(letters):
        return "perhaps in another script"
    if _UNCLEAR_CODE.search(words):
        return "a code in which O and 0, or I and 1, look alike"
    return "" if len(letters) < 2 or _is_found_again(scene, shown) else "not plainly spelt so"


def is_mostly_unread(scene: Scene, shown: Shown) -> bool:
    """Tell whether a line has many more marks than a doubtful reading of it has characters."""
    if shown.confidence >= SURE or any(map(is_wide, shown.text)):
        return False
    marks = Strip(scene.pixels, shown.box).within(shown.box)
    return len(marks) > 2 * len(shown.text) + 1


def _is_found_again(scene: Scene, shown: Shown) -> bool:
    """The search for a text also accounts for marks that were not read, such as accents."""
    row = shown.box.grown(scene.frame.width, 2).intersection(scene.frame)
    found = find_text(scene, shown.text, row)
    sure = (one for one in found if one.probability >= SURE and one.box.overlaps(shown.box))
    return any(not _skips_a_letter(scene, one.match.line) for one in sure)


def _skips_a_letter(scene: Scene, line: Line) -> bool:
    """The recogniser leaves out a letter that it does not know, and reads "Việt" as "Vit"."""
    # A Chinese character may be drawn in several pieces.
    if any(map(is_wide, line.text)):
        return False
    if line.parts:
        return any(_skips_a_letter(scene, scene.text.read(part)) for part in line.parts)
    if not (marks := Strip(scene.pixels, line.box).within(line.box)):
        return True
    glyphs = [glyph for glyph in line.glyphs if glyph.character != " "]
    read = {
        min(marks, key=lambda mark: max(mark.left - glyph.centre, glyph.centre - mark.right))
        for glyph in glyphs
    }
    least = _LETTER_SIZE * line.box.height
    unread = any(min(mark.width, mark.height) >= least for mark in marks if mark not in read)
    return unread or len(marks) > len(glyphs)
