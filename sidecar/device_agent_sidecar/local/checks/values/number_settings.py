"""Says what stands round a number: an icon, a dial, a larger number or the figures of a trip."""

import re
from dataclasses import replace

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.dates import weekdays_in
from device_agent_sidecar.claims.glossary import rivals_in
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Readout
from device_agent_sidecar.claims.vocabulary import Gauge
from device_agent_sidecar.evidence.grades import LEANING, STRONG
from device_agent_sidecar.local.checks.basics.neighbours import (
    gap_x,
    gap_y,
    overhead,
    same_row,
    to_the_left,
)
from device_agent_sidecar.local.checks.basics.numbers import Number, is_at_an_edge, numbers_of
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.networks.namer import name_carefully
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import TOGGLES, Kind, Role
from device_agent_sidecar.local.screen.tracks import tracks_of

_FEWEST_ON_A_DIAL, _FEWEST_IN_A_FORECAST = 4, 6
_FRACTION = re.compile(r":\d\d ?/ ?\d+:")
_SKIES = ("cloud", "partly_cloudy", "rain", "thunder", "snow")
# A share of the screen's height, and ratios of two heights of type.
TOP_BAND, _LARGER, _MUCH_LARGER = 0.15, 1.3, 1.4
# A share of the width.
_OFF_CENTRE = 0.05
# What a climate control can be set to, in Celsius and in Fahrenheit.
_SETTABLE = ((16, 30), (60, 86))


def is_a_forecast(scene: Scene, number: Number, wanted: Readout) -> bool:
    """Tell whether a temperature is a small one or another day's, and the current is wanted."""
    if wanted.gauge != Gauge.TEMPERATURE:
        return False
    heights = sorted(
        n.element.box.height for n in numbers_of(scene) if n.quantity.family == "temperature"
    )
    if len(heights) < _FEWEST_IN_A_FORECAST and not lexicon().occurs(
        "NOW_ADJECTIVE", wanted.label.name
    ):
        return False
    stands_out = len(heights) > 1 and heights[-1] > _LARGER * heights[-2]
    smaller = stands_out and number.element.box.height < heights[-1]
    in_a_bar = is_at_an_edge(scene, number.element)
    return smaller or (not in_a_bar and is_of_another_day(scene, number.element.box))


def is_the_weather(scene: Scene, temperature: Number) -> bool:
    """Tell whether a temperature has a word for the sky with it, or a cloud."""
    caption, text = temperature.caption, temperature.element
    sky = lexicon().covers(caption, "SKY") if caption else has_icon(scene, text, _SKIES)
    return sky and not is_of_another_day(scene, text.box)


def is_of_another_day(scene: Scene, box: Box) -> bool:
    """Tell whether "tomorrow" or the like stands anywhere over a box, or a weekday by it."""
    over = [one for one in passages_of(scene) if one.box.top < box.bottom]
    before = [one for one in over if same_row(one.box, box) and one.box.left < box.centre[0]]
    # The columns of a forecast are headed by their days.
    days = [one for one in over if weekdays_in(one.text) and gap_y(one.box, box) < 4 * box.height]
    before += days if sum(same_row(one.box, days[0].box) for one in days) > 2 else []
    named = any(lexicon().occurs("OTHER_DAY", one.text) for one in over)
    return named or any(weekdays_in(one.text) for one in before)


def is_qualified(scene: Scene, box: Box, name: str) -> bool:
    """Tell whether the text just over or before a box says "next" or the like, and a name not."""
    texts = {one.box: one.text for one in passages_of(scene)}
    near = (*overhead(box, texts)[:1], *to_the_left(box, texts)[:1])
    close = (texts[one] for one in near if max(gap_x(one, box), gap_y(one, box)) < 3 * box.height)
    return any(rivals_in(text) - rivals_in(name) for text in close)


def ends_a_scale(number: Number, others: list[Number]) -> bool:
    """A dial's unit gets tied to the numbers of its scale, as well as to the large one in it."""
    height = number.element.box.height
    larger = any(one.element.box.height > 2 * height for one in others)
    return larger and not number.has_own_unit


def clocks_among(scene: Scene, times: list[Number]) -> list[Number]:
    """Return the times in a bar with any that is larger, or else all if each may be the clock."""
    times = [one for one in times if not is_a_playing_time(scene, one)]
    likely = [one for one in times if _may_be_the_clock(scene, one)]
    least = min(
        (n.element.box.height for n in likely if is_at_an_edge(scene, n.element)), default=0
    )
    if not least:
        return likely if likely == times else []
    return [n for n in likely if is_at_an_edge(scene, n.element) or n.element.box.height > least]


def is_a_playing_time(scene: Scene, time: Number) -> bool:
    """Tell whether a time stands at an end of a bar, or is written as a fraction."""
    box = time.element.box
    ends = [t.box for t in tracks_of(scene)] + [s.box for s in scene.page.of_kind(Kind.SLIDER)]
    beside = any(same_row(bar, box) and gap_x(bar, box) < 2 * box.height for bar in ends)
    return beside or bool(_FRACTION.search(scene.text.read(box).text))


def _may_be_the_clock(scene: Scene, time: Number) -> bool:
    """An alarm has a switch in its row, and an arrival a distance or a duration."""
    box, page = time.element.box, scene.page
    trip = (n.element for n in numbers_of(scene) if n.quantity.family in ("distance", "duration"))
    if any(same_row(one.box, box) for one in (*trip, *page.of_kind(*TOGGLES))):
        return box.bottom < TOP_BAND * scene.frame.height
    plain = not is_qualified(scene, box, "")
    return plain and (is_at_an_edge(scene, time.element) or not is_outdone(scene, time))


def is_outdone(scene: Scene, number: Number) -> bool:
    """Beside a much larger number, a speed is a limit, a setting or the wind's."""
    larger = [
        one
        for one in numbers_of(scene)
        # The ticks of a dial read as a 1, and a rev counter may be the larger dial.
        if one.quantity.family not in ("time", "revolutions") and one.quantity.text.strip("1")
        if one.element.role is not Role.SCALE
        and one.element.box.height > _MUCH_LARGER * number.element.box.height
    ]
    if not _has_a_dial(scene):
        return bool(larger)
    # The figures of a scale are many, and of one size.
    tallest = max((one.element.box.height for one in larger), default=0)
    few = sum(_MUCH_LARGER * one.element.box.height > tallest for one in larger) < _FEWEST_ON_A_DIAL
    return few and any(not (one.shown.flaw or is_on_a_dial(scene, one.element)) for one in larger)


def is_another_speed(scene: Scene, number: Number) -> bool:
    """Tell whether a line such as "Speed limit" stands over a number, or under its unit."""
    box = number.element.box
    stack = box.grown(0, box.height)
    return any(
        lexicon().occurs("OTHER_SPEED", one.text) and not any(map(str.isdigit, one.text))
        for one in passages_of(scene)
        if one.box.overlaps(stack) and one.box.left < box.centre[0] < one.box.right
    )


def is_on_a_dial(scene: Scene, text: Element) -> bool:
    """Tell whether a number is a round one among several, as those of a scale are."""
    return text in _round_numbers(scene) and _has_a_dial(scene)


def _has_a_dial(scene: Scene) -> bool:
    return len(_round_numbers(scene)) >= _FEWEST_ON_A_DIAL


def _round_numbers(scene: Scene) -> list[Element]:
    return [n.element for n in numbers_of(scene) if not n.quantity.family and _is_round(n)]


def _is_round(number: Number) -> bool:
    # A tick beside it reads as a minus.
    return number.quantity.amounts[0] != 0 and number.quantity.amounts[0] % 10 == 0


def has_icon(scene: Scene, text: Element, classes: tuple[str, ...]) -> bool:
    """Tell whether a number's icon is one of some classes."""
    icon = icon_of(scene, text)
    return icon is not None and name_carefully(scene, icon.box).chance(*classes) > LEANING


def icon_of(scene: Scene, text: Element) -> Element | None:
    """Return the nearest icon of a number's row if it is near, or else one right over it."""
    icons, box = scene.page.of_kind(Kind.ICON), text.box
    near = [
        one for one in icons if same_row(one.box, box) and gap_x(one.box, box) < 2 * one.box.height
    ]
    over = (
        one
        for one in icons
        if one.box.contains(box.centre[0], one.box.centre[1])
        and 0 <= box.top - one.box.bottom < 2 * box.height
    )
    return min(near, key=lambda one: gap_x(one.box, box), default=next(over, None))


def set_points(scene: Scene) -> list[Number]:
    """Return the climate control's two bare numbers, which mirror each other in the bottom bar."""
    frame = scene.frame
    low = [n for n in numbers_of(scene) if n.element.box.top > (1 - TOP_BAND) * frame.height]
    if len(low) != 2 or frame.width < frame.height or any(n.quantity.family for n in low):
        return []
    one, other = (number.element.box for number in low)
    mirrored = (
        abs(one.centre[0] + other.centre[0] - 2 * frame.centre[0]) < _OFF_CENTRE * frame.width
    )
    in_range = any(all(a <= n.quantity.amounts[0] <= b for n in low) for a, b in _SETTABLE)
    plain = all(not n.caption or lexicon().has("CLIMATE", n.caption) for n in low)
    fits = mirrored and in_range and plain and same_row(one, other)
    return [replace(n, shown=replace(n.shown, belongs=STRONG)) for n in low] if fits else []
