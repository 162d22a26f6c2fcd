"""Checks a day's high or low, which a forecast writes as two temperatures with no label."""

import re
from dataclasses import replace
from itertools import combinations

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.gist import Gist, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import HasValue
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import GOOD, LEANING
from device_agent_sidecar.local.checks.basics.neighbours import to_the_right
from device_agent_sidecar.local.checks.basics.numbers import END_OF_A_RANGE, Number, numbers_of
from device_agent_sidecar.local.checks.basics.shown_values import Shown
from device_agent_sidecar.local.checks.values.matching_values import compare
from device_agent_sidecar.local.checks.values.number_settings import is_of_another_day
from device_agent_sidecar.local.checks.values.value_names import tie_of, whole_name
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene

# In heights of the type: how far from its temperatures a forecast names the sky.
_REACH = 3
_RANGE = re.compile(r"(?<![-\d.])(\d+) ?[-~] ?(\d+(°[CF]?))")


def as_an_extreme(scene: Scene, claim: HasValue) -> Finding | None:
    """Check "the high" on the only pair of temperatures, and "Friday's low" on that day's."""
    name = " ".join(reversed(re.split(" for | on ", whole_name(claim))))
    if not (end := lexicon().ending("EXTREME", name)) or not claim.amounts or claim.label.rank:
        return None
    day = gist_of(lexicon().trimmed(f". {name}", before="", after="EXTREME"))
    day = day.without("BESIDE_A_DAY", "OUTDOORS", "OF_A_VALUE")
    numbers = [one for one in numbers_of(scene) if one.quantity.family == "temperature"]
    pairs = _of_the_day(scene, numbers, day) if day.words else _in_one_line(scene, numbers)
    if len(pairs) != 1:
        return None
    return compare(scene, claim, [replace(pairs[0][end == "highest"], belongs=GOOD)])


def _ordered(*pair: Number) -> list[Shown]:
    return [one.shown for one in sorted(pair, key=lambda one: one.quantity.amounts)]


def _in_one_line(scene: Scene, numbers: list[Number]) -> list[list[Shown]]:
    """Return today's "26-31°" and "31°/26°", the lower first. A climate control has such too."""
    numbers = [one for one in numbers if _is_todays_weather(scene, one.element.box)]
    lines = {n: scene.text.read(n.element.box).text.replace("℃", "°C") for n in numbers}
    return [
        [replace(one.shown, text=end, flaw="") for end in (span[1] + span[3], span[2])]
        for one in numbers
        if (span := _RANGE.search(lines[one])) and one.shown.flaw == END_OF_A_RANGE
    ] + [
        _ordered(one, other)
        for one, other in combinations(numbers, 2)
        if one.element is other.element and "/" in lines[one]
    ]


def _is_todays_weather(scene: Scene, box: Box) -> bool:
    near = box.grown(_REACH * box.height, _REACH * box.height)
    said = " . ".join(one.text for one in passages_of(scene) if one.box.overlaps(near))
    is_a_forecast = lexicon().occurs("SKY", said) or lexicon().occurs("EXTREME", said)
    return is_a_forecast and not is_of_another_day(scene, box)


def _of_the_day(scene: Scene, numbers: list[Number], day: Gist) -> list[list[Shown]]:
    """Return the temperature that belongs to a day's name, with the one that closely follows it."""
    names = [one for one in passages_of(scene) if not one.gist.lacks(day)]
    boxes = [one.element.box for one in numbers]
    return [
        _ordered(one, other)
        for one, other in combinations(sorted(numbers, key=lambda n: n.element.box.left), 2)
        if any(tie_of(scene, one.element, name) > LEANING for name in names)
        if other.element.box in (one.element.box, *to_the_right(one.element.box, boxes)[:1])
        and other.element.box.left - one.element.box.right < 2 * one.element.box.height
        # Two days' highs are set alike, and a low is smaller.
        and (one.element is other.element or other.element.box.height < one.element.box.height)
    ]
