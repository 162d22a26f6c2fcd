"""Reads every number on a screen, with its unit and its caption."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.dates import dates_in, weekdays_in
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.quantity import Quantity, plain_form, quantities_in, quantity_of
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.grades import GOOD, LEANING, POSSIBLE, STRONG, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import gap_y, underneath
from device_agent_sidecar.local.checks.basics.shown_values import Shown, shown_by, shown_in
from device_agent_sidecar.local.reading.flaws import Flaw
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.networks.namer import name_boxes
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Kind, Role, Tie

_TRACE_OF_A_DIGIT = 0.01
# The share of the height below which a head unit has its bottom bar.
_FOOT = 0.85
# Width over height.
_A_TIME = 2.2
_LOCAL_FLAWS = (Flaw.STRAY_MARK, Flaw.MORE_DIGITS, Flaw.LOOKALIKE, Flaw.ILLEGIBLE, Flaw.SEGMENTS)
_DATE_IN_FIGURES = re.compile(r"\d{4}-\d\d-\d\d")
# The recogniser gives "ETA9:06" and "8km/hWind", and an icon before a time as dashes.
_LOST_SPACE = re.compile(
    r"(?<=[A-Za-z]{3})(?=\d\d?:\d\d)|(?<=[\d%a-z])(?=[A-Z][a-z]{3})|^-{2,}(?=\d\d?:\d\d)"
)
_UNIT_OF_A_DIAL = re.compile("/min.*|rpm")
END_OF_A_RANGE = "the end of a range"
_WORD = re.compile(r"[^\W\d]{2}")


@dataclass(frozen=True)
class Number:
    """One number on the screen."""

    quantity: Quantity
    shown: Shown
    element: Element
    # The other words of its line, or its label's. They may make it a limit or an average.
    caption: str
    # The unit is in its own line.
    has_own_unit: bool
    # The words of its line that are about this number, and not about another there.
    own_words: str = ""


def texts_of(scene: Scene) -> list[Element]:
    """Return the texts, and the icons that may be one character, as a lone 0 or D may be."""
    icons = scene.page.of_kind(Kind.ICON, Kind.RADIO)
    named = name_boxes(scene, [icon.box for icon in icons])
    lone = [
        icon
        for icon, name in zip(icons, named, strict=True)
        if icon.chance(Kind.TEXT) + name.chance("digit", "letter") > LEANING
        or _is_a_zero(scene, icon)
    ]
    texts = (*scene.page.of_kind(Kind.TEXT), *lone)
    return [text for text in texts if scene.region.contains(*text.box.centre)]


def _is_a_zero(scene: Scene, icon: Element) -> bool:
    """Tell whether what was taken for an icon is the digit 0.

    A dial at rest shows a large 0 over its unit, which looks like a ring.
    """
    box = icon.box
    under = underneath(box, (one.box for one in scene.page.of_kind(Kind.TEXT)))[:1]
    near = (scene.text.read(one).text for one in under if gap_y(box, one) < box.height)
    return any(lexicon().has("UNIT", word) and scene.text.read(box).text == "0" for word in near)


def bare_units(scene: Scene) -> dict[str, Box]:
    """Return each unit that is written by itself, with its place."""
    texts = (one for one in passages_of(scene) if len(one.text) > 1)
    return {unit: one.box for one in texts if (unit := lexicon().meaning("UNIT", one.text))}


def numbers_of(scene: Scene) -> list[Number]:
    """Read every number that is not on a scale or a keyboard."""
    return scene.memo(("numbers", scene.region), lambda: _read_numbers(scene))


def _read_numbers(scene: Scene) -> list[Number]:
    texts = [
        text
        for text in texts_of(scene)
        if (text.has_digit > _TRACE_OF_A_DIGIT or text.box.width < 2 * text.box.height)
        # A playing time stands at the end of its bar, as the figures of a scale do.
        and (
            text.chance(Role.SCALE, Role.KEY) < STRONG or text.box.width > _A_TIME * text.box.height
        )
    ]
    read = scene.reader.workers.map(lambda text: list(_numbers_in(scene, text)), texts)
    found = [number for numbers in read for number in numbers]
    return [_unless_an_option(scene, number, found) for number in found]


def _unless_an_option(scene: Scene, number: Number, numbers: list[Number]) -> Number:
    """A clock in a bar looks like a tab, but an option has others of its sort beside it."""
    text, family = number.element, number.quantity.family
    others = (
        one.element for one in numbers if one.quantity.family == family and one.element is not text
    )
    has_fellows = any(scene.page.tie(text, Tie.SIBLING, other) > POSSIBLE for other in others)
    if not family or has_fellows or text.chance(Role.SCALE, Role.KEY, Role.HINT) > POSSIBLE:
        return number
    return replace(number, shown=replace(number.shown, belongs=max(number.shown.belongs, GOOD)))


def _numbers_in(scene: Scene, text: Element) -> Iterator[Number]:
    shown = shown_by(scene, text)
    # A player writes two times as a fraction.
    shown = replace(shown, text=re.sub(r"(?<=:\d\d)/(?=\d+:)|(?<=\d°)/(?=-?\d)", " / ", shown.text))
    rest = _LOST_SPACE.sub(" ", _DATE_IN_FIGURES.sub(" ", plain_form(shown.text)))
    quantities = list(quantities_in(rest))
    stretches = _between(rest, quantities)
    rest = " ".join(stretches)
    label, chance = scene.page.owner(text)
    if quantities and label and label.kind is Kind.TEXT and chance > 1 - LEANING:
        words = scene.text.read(label.box).text
        rest += "" if lexicon().has("UNIT", words) or re.search(r"\d", words) else f" {words}"
    under = (
        one for one, own in scene.page.belongings(text) if own > UNCLEAR and one.role is Role.DETAIL
    )
    for words in (scene.text.read(one.box).text for one in under if quantities and not label):
        rest += "" if lexicon().has("UNIT", words) or re.search(r"\d", words) else f" {words}"
    belongs = 1 - text.chance(Role.SCALE, Role.KEY, Role.HINT, Role.OPTION, Role.BUTTON)
    bound = "perhaps only a bound" if re.search("[<>≤≥~≈]", rest) else ""
    for quantity, own_words in zip(quantities, _shared_out(stretches), strict=False):
        own = replace(_by_itself(scene, text, shown, quantity), text=quantity.text, belongs=belongs)
        ranged = re.search(rf"\d[-~]{re.escape(quantity.text)}", plain_form(shown.text))
        own = replace(own, flaw=own.flaw or bound or (END_OF_A_RANGE if ranged else ""))
        if quantity.family and text.chance(Role.SCALE, Role.OPTION, Role.HINT) < UNCLEAR:
            own = replace(own, belongs=presumed(max(belongs, LEANING)))
        caption = rest.strip(" :：") if _is_a_caption(scene, text, rest, quantity) else ""
        has_own_unit = bool(_WORD.search(scene.text.read(text.box).text))
        yield Number(quantity, own, text, caption, has_own_unit, own_words)


def _between(text: str, quantities: list[Quantity]) -> list[str]:
    """Return what stands before each quantity of a text, and what follows the last."""
    stretches = []
    for quantity in quantities:
        before, _, text = text.partition(quantity.text)
        stretches.append(before)
    return [*stretches, text]


def _shared_out(stretches: list[str]) -> list[str]:
    """Give each number its words, as in "High 34° Low 27°" and in "5 km left, 3 km driven"."""
    *before, last = stretches
    if not before or (_WORD.search(last) and not _WORD.search(before[0])):
        return stretches[1:]
    return [*before[:-1], f"{before[-1]} {last}"]


def _is_a_caption(scene: Scene, text: Element, words: str, number: Quantity) -> bool:
    """Tell whether a text may name a number.

    A date in a bar names nothing. Nor do ticks or icons that were read as letters.
    """
    in_a_bar = is_at_an_edge(scene, text)
    rest = gist_of(words).without("WEEKDAY", "MONTH", "BESIDE_A_DAY").words
    is_a_day = (weekdays_in(words) or any(dates_in(words))) and not any(w.known for w in rest)
    if not _WORD.search(words) or (in_a_bar and is_a_day):
        return False
    may_be_noise = number.family == "revolutions" or (in_a_bar and number.family == "time")
    found = re.findall(r"\w{3,}|[^\0-\u2e7f]", _UNIT_OF_A_DIAL.sub("", words))
    return not may_be_noise or any(
        len(w) > 3 or not w.isupper() or lexicon().knows(w) for w in found
    )


def is_at_an_edge(scene: Scene, text: Element) -> bool:
    """Tell whether a text is in a bar, or where a head unit has one."""
    frame, box = scene.frame, text.box
    outer = box.top > _FOOT * frame.height or box.bottom < (1 - _FOOT) * frame.height
    return text.bar is not Bar.NONE or (outer and frame.width > frame.height)


def _by_itself(scene: Scene, text: Element, shown: Shown, quantity: Quantity) -> Shown:
    """Read a number again without the rest of its line, where the flaw may be."""
    line = scene.text.read(text.box)
    start = line.text.find(quantity.text)
    if (
        shown.flaw not in _LOCAL_FLAWS
        or not quantity.family
        or start < 0
        or line.text == quantity.text
    ):
        return shown
    box = line.span_box(start, start + len(quantity.text))
    again = shown_in(scene, box.grown(box.height // 4, 0).intersection(line.box))
    return again if not again.flaw and quantity_of(again.text) == quantity else shown
