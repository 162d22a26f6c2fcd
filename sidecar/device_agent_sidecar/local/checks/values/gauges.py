"""Finds readings that have no written label: a speed is known by its unit, a clock by its colon."""

from dataclasses import replace

from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.glossary import rivals_in
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import HasValue, Readout
from device_agent_sidecar.claims.readouts import Part
from device_agent_sidecar.claims.vocabulary import Gauge
from device_agent_sidecar.evidence.grades import POSSIBLE, STRONG, UNCLEAR
from device_agent_sidecar.local.checks.basics.layouts import parts_of
from device_agent_sidecar.local.checks.basics.numbers import (
    END_OF_A_RANGE,
    Number,
    numbers_of,
    texts_of,
)
from device_agent_sidecar.local.checks.basics.shown_values import Shown
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.search.target_search import SURE
from device_agent_sidecar.local.checks.values.gears import gears_among
from device_agent_sidecar.local.checks.values.number_settings import (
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
from device_agent_sidecar.local.checks.values.sided_readings import on_side, temperatures
from device_agent_sidecar.local.screen.networks.namer import name_carefully
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Flag, Role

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
    return on_side(found, wanted.side, scene.region) if wanted.side else found


def belongs_elsewhere(scene: Scene, number: Number, wanted: Readout) -> bool:
    """Tell whether a number is not a gauge's: it has another's icon, or is one of a scale."""
    if wanted.gauge == Gauge.TIME and is_a_playing_time(scene, number):
        return True
    if number.quantity.family == "time" and number.element.bar is Bar.STATUS:
        return wanted.gauge in list(Part) or bool(rivals_in(wanted.label.name))
    theirs, ours = rivals_in(number.caption), rivals_in(wanted.label.name)
    if theirs and ours and not theirs & ours:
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
    # A panel may repeat the readings that it dims.
    alike = [n for n in alike if n.element.chance(Flag.COVERED) < UNCLEAR] or alike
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
        return temperatures(scene, bare, wanted.qualifier)
    if wanted.qualifier or wanted.gauge not in _KNOWN_BY:
        return []
    bare = [number for number in bare if not is_a_forecast(scene, number, wanted)]
    # With no unit, a number there may be the volume or the day of the month.
    in_status_bar = [n for n in bare if n.element.bar is Bar.STATUS and n.quantity.family]
    with_seconds = isinstance(wanted, HasValue) and wanted.value.name.count(":") > 1
    if wanted.gauge in (Gauge.TIME, Gauge.BATTERY) and in_status_bar and not with_seconds:
        # Another clock with the same time may say which half of the day it is.
        amounts = in_status_bar[0].quantity.amounts
        fuller = [n for n in alike if n.quantity.unit and n.quantity.amounts == amounts]
        return fuller[:1] if fuller and len(in_status_bar) == 1 else in_status_bar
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


def _names(caption: str, wanted: Readout) -> bool:
    """Tell whether a caption is the gauge's name in other words, or the claim's qualifier."""
    if wanted.qualifier:
        names = (wanted.qualifier, wanted.label.name)
        return any(gist_of(caption).says_the_same(gist_of(name)) for name in names)
    return lexicon().meaning("GAUGE", caption) == wanted.gauge
