"""Finds a list whose entries number themselves: "1. Intro", "2. Amber Avenue"."""

import re
from itertools import pairwise

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import like_sized
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Flag, Kind, Role, Tie

_NUMBERED = re.compile(r"[\[(（]?(\d{1,2}) ?(?:[.、)）\]] ?|\s)(?=[^\d\s%°])")
_FEWEST = 3


def numbered_entries(scene: Scene, *, from_any: bool = False) -> list[Element]:
    """Return the entries from 1 to the last, if a screen has one such list and it surely ends.

    `from_any`: the list may be scrolled, and so begin with another number.
    """
    run = scene.memo("numbered entries", lambda: _entries(scene))
    return run if run and (from_any or _number_of(scene, run[0]) == 1) else []


def _entries(scene: Scene) -> list[Element]:
    texts = [one for one in scene.page.of_kind(Kind.TEXT) if one.chance(Flag.COVERED) < UNCLEAR]
    numbered = [(number, one) for one in texts if (number := _number_of(scene, one))]
    numbers = {number for number, _ in numbered}
    firsts = [(number, one) for number, one in numbered if number == 1 or number - 1 not in numbers]
    runs = [run for first in firsts if len(run := _run_from(*first, numbered)) >= _FEWEST]
    return runs[0] if len(runs) == 1 and not _may_go_on(scene, runs[0], texts) else []


def _number_of(scene: Scene, text: Element) -> int | None:
    found = _NUMBERED.match(scene.text.read(text.box).text)
    return int(found[1]) if found else None


def _run_from(start: int, first: Element, numbered: list[tuple[int, Element]]) -> list[Element]:
    """Return the entries in the first one's column, unless their numbers skip or start anew."""
    column = [
        (number, one)
        for number, one in numbered
        if abs(one.box.left - first.box.left) < first.box.height and one.index >= first.index
    ]
    beside = any(number == start + len(column) for number, _ in numbered)
    counts_up = [number for number, _ in column] == list(range(start, start + len(column)))
    return [one for _, one in column] if counts_up and not beside else []


def _may_go_on(scene: Scene, run: list[Element], texts: list[Element]) -> bool:
    """The number of a further entry may have been misread."""
    last = run[-1].box
    pitch = max(b.box.top - a.box.top for a, b in pairwise(run))
    top = (
        last.bottom
        if _number_of(scene, run[0]) == 1
        else run[0].box.top - pitch // 2 - last.height // 2
    )
    below = Box(last.left, top, last.left + 2 * last.height, last.bottom + pitch)
    own = {it for one in run for it in (*scene.page.lines_of(one), *scene.page.tied(one, Tie.ITEM))}
    return any(
        one not in own
        and one.bar is run[-1].bar
        and one.box.overlaps(below)
        and (one.box.top > last.top or abs(one.box.left - last.left) < last.height / 4)
        and like_sized(one.box, last)
        and not _goes_on_in_words(scene, one, last)
        for one in texts
    )


def _goes_on_in_words(scene: Scene, text: Element, entry: Box) -> bool:
    """Tell whether a line has a word where an entry has its number."""
    flush = abs(text.box.left - entry.left) < entry.height / 2
    return (flush or text.role is Role.BODY) and scene.text.read(text.box).text[:2].isalpha()
