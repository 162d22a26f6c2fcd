"""Finds readings that have no written label: a speed is known by its unit, a clock by its colon."""

from dataclasses import replace

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.glossary import is_a_rival
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import HasValue, Readout
from device_agent_sidecar.claims.readouts import Part
from device_agent_sidecar.claims.vocabulary import Gauge, Side
from device_agent_sidecar.evidence.grades import POSSIBLE, STRONG, UNCLEAR
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.gears import gears_among
from device_agent_sidecar.local.checks.layouts import parts_of
from device_agent_sidecar.local.checks.neighbours import in_reading_order, like_sized, same_row
from device_agent_sidecar.local.checks.number_settings import (
    TOP_BAND,
    clocks_among,
    ends_a_scale,
    has_icon,
    icon_of,
    is_a_forecast,
    is_a_playing_time,
    is_another_speed,
    is_on_a_dial,
    is_outdone,
    is_the_weather,
    set_points,
)
from device_agent_sidecar.local.checks.numbers import END_OF_A_RANGE, Number, numbers_of, texts_of
from device_agent_sidecar.local.checks.shown_values import ONLY_FAILS, Shown
from device_agent_sidecar.local.checks.target_search import SURE
from device_agent_sidecar.local.screen.networks.namer import name_carefully
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Role

# These gauges are named as the family of their unit is.
_BY_UNIT = """speed time temperature revolutions distance duration frequency pressure power torque
voltage consumption"""
# The family of each gauge's unit, and the icons that mark it where the unit is not enough.
_KNOWN_BY: dict[str, tuple[str, tuple[str, ...]]] = {
    **{gauge: (gauge, ()) for gauge in _BY_UNIT.split()},
    Gauge.PRICE: ("money", ()),
    Gauge.BATTERY: ("share", ("battery",)),
    Gauge.FUEL: ("share", ("fuel",)),
    Gauge.RANGE: ("distance", ("fuel", "battery")),
    Gauge.VOLUME: ("", ("volume",)),
    Gauge.BRIGHTNESS: ("share", ("brightness",)),
    Gauge.FAN: ("", ("fan",)),
    Gauge.HUMIDITY: ("share", ("drop",)),
}
_ORDER = {
    2: (Side.LEFT, Side.RIGHT),
    4: (Side.FRONT_LEFT, Side.FRONT_RIGHT, Side.REAR_LEFT, Side.REAR_RIGHT),
}
_LOWEST_SETTING = {"°C": 14, "°F": 57}


def family_of(gauge: str) -> str:
    """Return the family of a gauge's unit, or "" if it has none."""
    return _KNOWN_BY.get(gauge, ("", ()))[0]


def readings_of(finder: Finder, wanted: Readout) -> list[Shown]:
    """Return the readings that may be a gauge. All of them must agree for a verdict."""
    scene = finder.scene
    zones = [finder.zone(place) for place in wanted.label.places]
    if wanted.label.rank:
        return []
    if wanted.gauge in list(Part):
        found = parts_of(scene, Part(wanted.gauge))
    elif wanted.gauge == Gauge.GEAR:
        found = gears_among(scene, texts_of(scene))
    else:
        found = [number.shown for number in _candidates(scene, wanted)]
    found = [one for one in found if all(zone.admits(one.box) >= SURE for zone in zones)]
    return _on_side(found, wanted.side, scene.region) if wanted.side else found


def belongs_elsewhere(scene: Scene, number: Number, wanted: Readout) -> bool:
    """Tell whether a number is not a gauge's: it has another's icon, or is one of a scale."""
    if wanted.gauge == Gauge.TIME and is_a_playing_time(scene, number):
        return True
    if number.quantity.family == "time" and number.element.bar is Bar.STATUS:
        return wanted.gauge in list(Part) or lexicon().occurs("RIVAL", wanted.label.name)
    if is_a_rival(number.caption, wanted.label.name):
        return True
    if wanted.gauge not in _KNOWN_BY:
        return False
    if number.quantity.family:
        alike = [one for one in numbers_of(scene) if one.quantity.family == number.quantity.family]
        return wanted.gauge in (Gauge.SPEED, Gauge.REVOLUTIONS) and ends_a_scale(number, alike)
    family, own = _KNOWN_BY[wanted.gauge]
    others = tuple({name for _, icons in _KNOWN_BY.values() for name in icons} - {*own})
    if own and any(has_icon(scene, one.element, own) for one in numbers_of(scene)):
        icon = icon_of(scene, number.element)
        return icon is not None and name_carefully(scene, icon.box).chance(*own) < POSSIBLE
    spelt_out = any(n.quantity.family == family and n.has_own_unit for n in numbers_of(scene))
    on_a_dial = bool(family) and spelt_out and is_on_a_dial(scene, number.element)
    return on_a_dial or has_icon(scene, number.element, others)


def _candidates(scene: Scene, wanted: Readout) -> list[Number]:
    family, icons = _KNOWN_BY.get(
        wanted.gauge, ("distance" if wanted.gauge == Gauge.ODOMETER else None, ())
    )
    by_icon = ("", "share", *["volume"] * (wanted.gauge == Gauge.FUEL))
    alike = [
        number
        for number in numbers_of(scene)
        if family is not None
        and (number.quantity.family == family or (icons and number.quantity.family in by_icon))
    ]
    # A reading in a bar looks like a tab, but a tab has no such icon.
    marked = [_taken_for_a_reading(n) for n in alike if icons and has_icon(scene, n.element, icons)]
    alike = [number for number in alike if number.shown.belongs > POSSIBLE]
    if named := [number for number in alike if _names(number.caption, wanted)]:
        return [number for number in named if number.quantity.family] or named
    alike = [number for number in alike if number.shown.flaw != END_OF_A_RANGE]
    weather = [n for n in alike if family == "temperature" and is_the_weather(scene, n)]
    if len(weather) == 1 and lexicon().has("OUTDOORS", wanted.qualifier):
        return weather
    bare = [n for n in alike if not n.caption or (n in weather and not wanted.side)]
    if wanted.gauge == Gauge.TEMPERATURE and (wanted.qualifier or wanted.side):
        bare += set_points(scene)
    if wanted.gauge == Gauge.TEMPERATURE and wanted.side and not wanted.qualifier and len(bare) % 2:
        bare = [number for number in bare if number.element.box.top > TOP_BAND * scene.frame.height]
    if wanted.gauge == Gauge.TEMPERATURE and wanted.qualifier:
        return _temperatures(scene, bare, wanted.qualifier)
    if wanted.qualifier or wanted.gauge not in _KNOWN_BY:
        return []
    bare = [number for number in bare if not is_a_forecast(scene, number, wanted)]
    # With no unit, a number there may be the volume or the day of the month.
    in_status_bar = [n for n in bare if n.element.bar is Bar.STATUS and n.quantity.family]
    with_seconds = isinstance(wanted, HasValue) and wanted.value.name.count(":") > 1
    if wanted.gauge in (Gauge.TIME, Gauge.BATTERY) and in_status_bar and not with_seconds:
        return in_status_bar
    if wanted.gauge == Gauge.BATTERY and not marked:
        return _only_share_at_the_top(scene, alike)
    if wanted.gauge == Gauge.TIME:
        bare = [n for n in bare if n.quantity.text.count(":") > 1 or not with_seconds]
        return clocks_among(scene, bare)
    if wanted.gauge == Gauge.SPEED:
        bare = [number for number in bare if not is_outdone(scene, number)]
        bare = [] if any(is_another_speed(scene, number) for number in bare) else bare
    if wanted.gauge in (Gauge.SPEED, Gauge.REVOLUTIONS):
        return [number for number in bare if not ends_a_scale(number, bare)]
    return [number for number in marked if not number.caption] if icons else bare


def _only_share_at_the_top(scene: Scene, numbers: list[Number]) -> list[Number]:
    """A head unit's top row may look like no status bar, and its battery like no icon."""
    shares = [number for number in numbers if number.quantity.family == "share"]
    others = tuple(name for _, icons in _KNOWN_BY.values() for name in icons if name != "battery")
    return [
        share
        for share in shares
        if len(shares) == 1
        and not share.caption
        and share.element.box.bottom < TOP_BAND * scene.frame.height
        if scene.frame.width > scene.frame.height and not has_icon(scene, share.element, others)
    ]


def _taken_for_a_reading(number: Number) -> Number:
    in_a_scale = number.element.chance(Role.SCALE, Role.KEY, Role.HINT) > UNCLEAR
    return number if in_a_scale else replace(number, shown=replace(number.shown, belongs=STRONG))


def _temperatures(scene: Scene, bare: list[Number], qualifier: str) -> list[Number]:
    """The weather is one reading along the top. The climate control's are two in one row."""
    high = [number for number in bare if number.element.box.top < TOP_BAND * scene.frame.height]
    low = [number for number in bare if number not in high]
    paired = _on_side([number.shown for number in low], Side.DRIVER, scene.region)
    if lexicon().has("OUTDOORS", qualifier):
        # It may also be what the climate control is set to.
        sure = len(bare) == 1 + len(paired) and (paired or all(map(_is_no_setting, high)))
        top = (t.text for t in passages_of(scene) if t.box.top < TOP_BAND * scene.frame.height)
        sure = sure and not any(lexicon().meaning("RIVAL", text) == "inside" for text in top)
        grade = STRONG if sure else ONLY_FAILS
        weather = [replace(one, shown=replace(one.shown, belongs=grade)) for one in high]
        return weather if len(high) == 1 else []
    return low if paired and lexicon().has("CLIMATE", qualifier) else []


def _is_no_setting(temperature: Number) -> bool:
    """Tell whether a temperature is lower than any that a climate control can be set to."""
    lowest = _LOWEST_SETTING.get(temperature.quantity.unit)
    return lowest is not None and temperature.quantity.amounts[0] < lowest


def _names(caption: str, wanted: Readout) -> bool:
    """Tell whether a caption is the gauge's name in other words, or the claim's qualifier."""
    if wanted.qualifier:
        names = (wanted.qualifier, wanted.label.name)
        return any(gist_of(caption).says_the_same(gist_of(name)) for name in names)
    return lexicon().meaning("GAUGE", caption) == wanted.gauge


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
