"""Checks a day's high or low, which a forecast writes as two temperatures with no label."""

import re
from dataclasses import replace
from itertools import combinations

from device_agent_sidecar.claims.dates import weekdays_in
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import HasValue
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import GOOD, LEANING
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.item_values import whole_name
from device_agent_sidecar.local.checks.matching_values import compare
from device_agent_sidecar.local.checks.neighbours import gap_x, same_row
from device_agent_sidecar.local.checks.numbers import Number, numbers_of
from device_agent_sidecar.local.checks.shown_values import Shown
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Tie

_RANGE = re.compile(r"(?<![-\d.])(\d+)°? ?[-~] ?(\d+°[CF]?)")
# In heights of the type: how far apart the two temperatures of a day stand.
_ONE_DAY = 2


def as_an_extreme(finder: Finder, claim: HasValue) -> Finding | None:
    """Check "the high" on the only pair of temperatures, and "Friday's low" on that day's."""
    scene, name = finder.scene, whole_name(claim)
    end = lexicon().ending("EXTREME", name)
    owner = gist_of(lexicon().trimmed(f". {name}", before="", after="EXTREME"))
    days = weekdays_in(owner.text)
    rest = owner.without("WEEKDAY", "BESIDE_A_DAY", "OUTDOORS", "OF_A_VALUE").words
    if (
        not (end and claim.amounts)
        or claim.label.rank
        or not all(w.written.isdigit() for w in rest)
    ):
        return None
    pairs = _of_the_day(scene, owner.text) if days else [] if rest else _pairs(scene)
    if len(pairs) != 1:
        return None
    return compare(scene, claim, [replace(pairs[0][end == "highest"], belongs=GOOD)])


def _temperatures(scene: Scene) -> list[Number]:
    return [one for one in numbers_of(scene) if one.quantity.family == "temperature"]


def _ordered(pair: tuple[Number, ...]) -> list[Shown]:
    return [one.shown for one in sorted(pair, key=lambda one: one.quantity.amounts)]


def _pairs(scene: Scene) -> list[list[Shown]]:
    """Return each "26-31°" and "31°/26°", the lower first. Two apart may be a climate control's."""
    pairs = []
    for number in _temperatures(scene):
        line = scene.text.read(number.element.box).text.replace("℃", "°C")
        if (span := _RANGE.search(line)) and span[2] == number.quantity.text:
            low = span[1] + span[2].lstrip("0123456789")
            pairs.append([replace(number.shown, text=low), number.shown])
    together = (p for p in combinations(_temperatures(scene), 2) if p[0].element is p[1].element)
    return pairs + [_ordered(p) for p in together if "/" in scene.text.read(p[0].element.box).text]


def _of_the_day(scene: Scene, day: str) -> list[list[Shown]]:
    """Return the two temperatures in the row or the tile of each text that names a day."""
    pairs = []
    for text in passages_of(scene):
        if weekdays_in(text.text) != weekdays_in(day) or text.gist.lacks(
            gist_of(day).without("WEEKDAY")
        ):
            continue
        tied = [
            n
            for n in _temperatures(scene)
            if scene.page.tie(n.element, Tie.ITEM, text.first) > LEANING
        ]
        close = [
            other for other in _temperatures(scene) if any(_are_close(one, other) for one in tied)
        ]
        pairs += [_ordered(tuple(close))] if len(close) == 2 else []
    return pairs


def _are_close(one: Number, other: Number) -> bool:
    box, its = one.element.box, other.element.box
    return one is other or (
        same_row(box, its) and gap_x(box, its) < _ONE_DAY * box.height and box.left <= its.left
    )
