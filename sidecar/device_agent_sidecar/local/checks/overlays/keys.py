"""Tells a keyboard of letters from a pad of digits, by what its keys say."""

import re
from itertools import combinations

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind

_LETTER_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
# Of the ten digits, and of the 26 letters. The detector misses some single characters.
_FEWEST_DIGITS, _FEWEST_LETTERS = 7, 15
# In characters: a digit with its letters, as in "7 PQRS".
_LONGEST_KEY = 6
_PAD_COLUMNS = 3
# The share of an upright screen's width that the keys take.
_LETTERS_SPAN, _DIGITS_SPAN = 0.8, 0.45


def letter_keys(scene: Scene) -> Box | None:
    """Return the box round the keys of a keyboard that shows its letters."""
    keys = {text.casefold(): box for text, box in _keys(scene) if len(text) == 1}
    rows = [[keys[key] for key in row if key in keys] for row in _LETTER_ROWS]
    level = [box for row in rows for box in row if sum(same_row(box, it) for it in row) > 2]
    return _full_size(scene, level, _LETTERS_SPAN) if len(level) >= _FEWEST_LETTERS else None


def digit_keys(scene: Scene) -> Box | None:
    """Return the box round a pad whose digits stand three to a row, from 1 at the top."""
    keys = [(int(text[0]), box) for text, box in _keys(scene) if re.fullmatch(r"[1-9]\D*", text)]
    tallest = dict(sorted(keys, key=lambda key: key[1].height))
    in_place = all(
        (same_row(tallest[a], tallest[b]) == ((a - 1) // _PAD_COLUMNS == (b - 1) // _PAD_COLUMNS))
        and (tallest[a].left < tallest[b].left or tallest[a].bottom < tallest[b].top)
        for a, b in combinations(sorted(tallest), 2)
    )
    enough = in_place and len(tallest) >= _FEWEST_DIGITS
    return _full_size(scene, list(tallest.values()), _DIGITS_SPAN) if enough else None


def _full_size(scene: Scene, keys: list[Box], least: float) -> Box | None:
    """Return the keys' box if it spans the screen, as a picture of a keyboard does not."""
    box, frame = Box.around(keys), scene.frame
    return box if frame.width > frame.height or box.width > least * frame.width else None


def _keys(scene: Scene) -> list[tuple[str, Box]]:
    texts = scene.page.of_kind(Kind.TEXT, Kind.ICON)
    shown = [one.box for one in texts if one.chance(Flag.COVERED, Bar.STATUS) < UNCLEAR]
    short = [box for box in shown if box.width < _LONGEST_KEY * box.height]
    return [(scene.text.read(box).text.strip(), box) for box in short]
