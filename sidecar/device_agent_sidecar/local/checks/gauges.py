"""Finds readings that have no written label: a speed is known by its unit, a clock by its colon."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from device_agent_protos.common.folding import fold
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Readout
from device_agent_sidecar.claims.quantity import Quantity, plain_form, quantities_in
from device_agent_sidecar.claims.vocabulary import Gauge, Side
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.grades import LEANING, POSSIBLE, STRONG, UNCLEAR
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.gears import gears_among
from device_agent_sidecar.local.checks.neighbours import (
    gap_x,
    in_reading_order,
    like_sized,
    same_row,
)
from device_agent_sidecar.local.checks.shown_values import Shown, shown_by
from device_agent_sidecar.local.checks.target_search import SURE
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.networks.namer import name_boxes, name_carefully
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import TOGGLES, Bar, Kind, Role

# The family of each gauge's unit, and the icons that mark it where the unit is not enough.
_KNOWN_BY: dict[str, tuple[str, tuple[str, ...]]] = {
    Gauge.SPEED: ("speed", ()),
    Gauge.TIME: ("time", ()),
    Gauge.TEMPERATURE: ("temperature", ()),
    Gauge.REVOLUTIONS: ("revolutions", ()),
    Gauge.DISTANCE: ("distance", ()),
    Gauge.DURATION: ("duration", ()),
    Gauge.FREQUENCY: ("frequency", ()),
    Gauge.PRESSURE: ("pressure", ()),
    Gauge.POWER: ("power", ()),
    Gauge.VOLTAGE: ("voltage", ()),
    Gauge.CONSUMPTION: ("consumption", ()),
    Gauge.PRICE: ("money", ()),
    Gauge.BATTERY: ("share", ("battery",)),
    Gauge.FUEL: ("share", ("fuel",)),
    Gauge.RANGE: ("distance", ("fuel", "battery")),
    Gauge.VOLUME: ("", ("volume",)),
    Gauge.BRIGHTNESS: ("share", ("brightness",)),
    Gauge.FAN: ("", ("fan",)),
}
_ORDER = {
    2: (Side.LEFT, Side.RIGHT),
    4: (Side.FRONT_LEFT, Side.FRONT_RIGHT, Side.REAR_LEFT, Side.REAR_RIGHT),
}
_TRACE_OF_A_DIGIT = 0.03
# A share of the screen's height, and a ratio of two heights of type.
_TOP_BAND, _MUCH_LARGER = 0.15, 1.4
_WORD = re.compile(r"[^\W\d]{2}")


@dataclass(frozen=True)
class Number:
    """One number on the screen."""

    quantity: Quantity
    shown: Shown
    element: Element
    # The other words of its line, or its label's. They may make it a limit or an average.
    caption: str


def texts_of(scene: Scene) -> list[Element]:
    """Return the texts, and the icons that may be one character, as a lone 0 or D may be."""
    icons = scene.page.of_kind(Kind.ICON, Kind.RADIO)
    named = name_boxes(scene, [icon.box for icon in icons])
    lone = [
        icon
        for icon, name in zip(icons, named, strict=True)
        if icon.chance(Kind.TEXT) + name.chance("digit", "letter") > LEANING
    ]
    texts = (*scene.page.of_kind(Kind.TEXT), *lone)
    return [text for text in texts if scene.region.contains(*text.box.centre)]


def numbers_of(scene: Scene) -> list[Number]:
    """Read every number that is not on a scale or a keyboard."""
    texts = [
        text
        for text in texts_of(scene)
        if (text.has_digit > _TRACE_OF_A_DIGIT or text.box.width < 2 * text.box.height)
        and text.chance(Role.SCALE, Role.KEY) < STRONG
    ]
    read = scene.reader.workers.map(lambda text: list(_numbers_in(scene, text)), texts)
    return [number for numbers in read for number in numbers]


def family_of(gauge: str) -> str:
    """Return the family of a gauge's unit, or "" if it has none."""
    return _KNOWN_BY.get(gauge, ("", ()))[0]


def readings_of(finder: Finder, wanted: Readout) -> list[Shown]:
    """Return the readings that may be a gauge. All of them must agree for a verdict."""
    scene = finder.scene
    zones = [finder.zone(place) for place in wanted.label.places]
    if wanted.label.rank:
        return []
    if wanted.gauge == Gauge.GEAR:
        found = gears_among(scene, texts_of(scene))
    else:
        found = [number.shown for number in _candidates(scene, wanted)]
    found = [one for one in found if all(zone.admits(one.box) >= SURE for zone in zones)]
    return _on_side(found, wanted.side, scene.region) if wanted.side else found


def _numbers_in(scene: Scene, text: Element) -> Iterator[Number]:
    shown = shown_by(scene, text)
    rest, quantities = plain_form(shown.text), list(quantities_in(shown.text))
    for quantity in quantities:
        rest = rest.replace(quantity.text, " ")
    label, chance = scene.page.owner(text)
    if quantities and label and label.kind is Kind.TEXT and chance > 1 - LEANING:
        words = scene.text.read(label.box).text
        rest += "" if lexicon().has("UNIT", words) or re.search(r"\d", words) else f" {words}"
    belongs = 1 - text.chance(Role.SCALE, Role.KEY, Role.HINT, Role.OPTION, Role.BUTTON)
    if re.search("[<>≤≥~≈]", rest):
        shown = replace(shown, flaw=shown.flaw or "perhaps only a bound")
    for quantity in quantities:
        own = replace(shown, text=quantity.text, belongs=belongs)
        if quantity.family and text.chance(Role.SCALE, Role.OPTION, Role.HINT) < UNCLEAR:
            own = replace(own, belongs=presumed(max(belongs, LEANING)))
        yield Number(quantity, own, text, rest.strip(" :：") if _WORD.search(rest) else "")


def _candidates(scene: Scene, wanted: Readout) -> list[Number]:
    family, icons = _KNOWN_BY.get(
        wanted.gauge, ("distance" if wanted.gauge == Gauge.ODOMETER else None, ())
    )
    alike = [
        number
        for number in numbers_of(scene)
        if family is not None
        and (
            number.quantity.family == family or (icons and number.quantity.family in ("", "share"))
        )
        and number.shown.belongs > POSSIBLE
    ]
    if named := [number for number in alike if _names(number.caption, wanted)]:
        return named
    if wanted.qualifier or wanted.gauge not in _KNOWN_BY:
        return []
    bare = [number for number in alike if not number.caption]
    in_status_bar = [number for number in bare if number.element.bar is Bar.STATUS]
    if wanted.gauge in (Gauge.TIME, Gauge.BATTERY) and in_status_bar:
        return in_status_bar
    if wanted.gauge == Gauge.TIME:
        return bare if all(_may_be_the_clock(scene, number) for number in bare) else []
    if wanted.gauge == Gauge.SPEED and all(_is_outdone(scene, number) for number in bare):
        return []
    return [number for number in bare if not icons or _has_icon(scene, number.element, icons)]


def _may_be_the_clock(scene: Scene, time: Number) -> bool:
    """An alarm has a switch in its row, and an arrival a distance or a duration."""
    box, page = time.element.box, scene.page
    trip = (n.element for n in numbers_of(scene) if n.quantity.family in ("distance", "duration"))
    if any(same_row(one.box, box) for one in (*trip, *page.of_kind(*TOGGLES))):
        return box.bottom < _TOP_BAND * scene.frame.height
    in_a_bar = time.element.bar is not Bar.NONE or box.bottom < _TOP_BAND * scene.frame.height
    return in_a_bar or not _is_outdone(scene, time)


def _is_outdone(scene: Scene, number: Number) -> bool:
    """Beside a much larger number, a speed is a limit, a setting or the wind's."""
    others = (one.element for one in numbers_of(scene) if one.quantity.family != "time")
    tallest = max((one.box.height for one in others if one.role is not Role.SCALE), default=0)
    return tallest > _MUCH_LARGER * number.element.box.height


def _names(caption: str, wanted: Readout) -> bool:
    """Tell whether a caption is the gauge's name in other words, or the claim's qualifier."""
    if wanted.qualifier:
        return fold(caption) == fold(wanted.qualifier)
    return lexicon().meaning("GAUGE", caption) == wanted.gauge


def _has_icon(scene: Scene, text: Element, classes: tuple[str, ...]) -> bool:
    """Tell whether the nearest icon of a number's row, or its own, is one of some classes."""
    icons = [one for one in scene.page.of_kind(Kind.ICON) if same_row(one.box, text.box)]
    near = [one for one in icons if gap_x(one.box, text.box) < 2 * one.box.height]
    own = [min(near, key=lambda one: gap_x(one.box, text.box))] if near else []
    return any(name_carefully(scene, icon.box).chance(*classes) > LEANING for icon in own)


def _on_side(found: list[Shown], side: Side, region: Box) -> list[Shown]:
    """Pick one of two readings side by side, or of four in two rows."""
    by_box = {one.box: one for one in found}
    order = in_reading_order(by_box)
    in_pairs = all(map(same_row, order[::2], order[1::2]))
    if len(order) not in _ORDER or not in_pairs or (len(order) > 2 and same_row(*order[1:3])):
        return []
    straddle = order[0].centre[0] < region.centre[0] < order[1].centre[0]
    if not like_sized(*order[:2]) or (len(order) == 2 and not straddle):
        return []
    if side in _ORDER[len(order)]:
        return [by_box[order[_ORDER[len(order)].index(side)]]]
    # Which side the driver sits on depends on the market, so both must agree.
    return found if side in (Side.DRIVER, Side.PASSENGER) and len(order) == 2 else []
