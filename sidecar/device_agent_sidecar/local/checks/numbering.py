"""Finds a list whose entries number themselves: "1. Intro", "2. Amber Avenue"."""

import re
from itertools import pairwise

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.checks.neighbours import like_sized
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Flag, Kind, Tie

_NUMBERED = re.compile(r"[\[(（]?(\d{1,2}) ?(?:[.、)）\]] ?|\s)(?=[^\d\s%°])")
_FEWEST = 3


def numbered_entries(scene: Scene) -> list[Element]:
    """Return the entries from 1 to the last, if a screen has one such list and it surely ends."""
    return scene.memo("numbered entries", lambda: _entries(scene))


def _entries(scene: Scene) -> list[Element]:
    texts = [one for one in scene.page.of_kind(Kind.TEXT) if one.chance(Flag.COVERED) < UNCLEAR]
    numbered = [(number, one) for one in texts if (number := _number_of(scene, one))]
    firsts = [one for number, one in numbered if number == 1]
    runs = [run for first in firsts if len(run := _run_from(first, numbered)) >= _FEWEST]
    return runs[0] if len(runs) == 1 and not _may_go_on(scene, runs[0], texts) else []


def _number_of(scene: Scene, text: Element) -> int | None:
    found = _NUMBERED.match(scene.text.read(text.box).text)
    return int(found[1]) if found else None


def _run_from(first: Element, numbered: list[tuple[int, Element]]) -> list[Element]:
    """Return the entries in the first one's column, unless their numbers skip or start anew."""
    column = [
        (number, one)
        for number, one in numbered
        if abs(one.box.left - first.box.left) < first.box.height and one.index >= first.index
    ]
    beside = any(number == len(column) + 1 for number, _ in numbered)
    counts_up = [number for number, _ in column] == list(range(1, len(column) + 1))
    return [one for _, one in column] if counts_up and not beside else []


def _may_go_on(scene: Scene, run: list[Element], texts: list[Element]) -> bool:
    """The number of a further entry may have been misread."""
    last = run[-1].box
    pitch = max(b.box.top - a.box.top for a, b in pairwise(run))
    below = Box(last.left, last.bottom, last.left + 2 * last.height, last.bottom + pitch)
    own = {*scene.page.lines_of(run[-1]), *scene.page.tied(run[-1], Tie.ITEM)}
    return any(
        one not in own
        and one.bar is run[-1].bar
        and one.box.overlaps(below)
        and like_sized(one.box, last)
        for one in texts
    )
