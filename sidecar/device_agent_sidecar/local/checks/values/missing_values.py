"""Fails a value that is nowhere on the screen, whichever label it should have."""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import HasValue, Near, Subject
from device_agent_sidecar.claims.quantity import Quantity, quantities_in
from device_agent_sidecar.claims.vocabulary import Comparison
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding, Sighting
from device_agent_sidecar.evidence.grades import FAIR, LEANING
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.comparing import satisfies
from device_agent_sidecar.local.checks.basics.numbers import Number, bare_units, numbers_of
from device_agent_sidecar.local.checks.basics.shown_values import Shown
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.search.target_search import NEGLIGIBLE
from device_agent_sidecar.local.checks.search.text_search import TextSighting
from device_agent_sidecar.local.checks.values.gauges import belongs_elsewhere, family_of
from device_agent_sidecar.local.checks.values.matching_values import plainly_differs
from device_agent_sidecar.local.checks.values.number_settings import is_a_forecast
from device_agent_sidecar.local.checks.values.spelt_values import must_be_spelt
from device_agent_sidecar.local.screen.lamps import is_cluster
from device_agent_sidecar.local.screen.passages import all_that_is_said, passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Role
from device_agent_sidecar.local.screen.tracks import tracks_of

# In characters.
_LONGEST_ON_A_DIAL = 4
# In per cent: the steps in which an icon fills.
_QUARTER = 25
_COUNTABLE = 12
_DIGITS = re.compile(r"\d(?:[\d.,:]*\d)?")


def has_a_rival(finder: Finder, claim: HasValue, readings: list[Shown]) -> bool:
    """Tell whether a number that fits may be the gauge: it is as large, or has the unit."""
    least = LEANING * min(one.box.height for one in readings)
    # A dial's unit may stand far from its number, but a per cent sign never does.
    on_a_dial = claim.amounts[-1].family != "share"
    # A misread unit may hide the number, as in "51.5t".
    decimal = re.search(r"\d+\.\d+", claim.amounts[-1].text)
    texts = [one.text for one in passages_of(finder.scene) if not any(quantities_in(one.text))]
    if decimal and any(decimal[0] in text for text in texts):
        return True
    return any(
        not (number.caption and number.has_own_unit)
        and (number.quantity.family or (on_a_dial and number.element.box.height > least))
        for number in _fitting(finder, claim)
        if not is_a_forecast(finder.scene, number, claim)
    )


def _fitting(finder: Finder, claim: HasValue) -> list[Number]:
    """List the numbers on the screen that could satisfy the claim."""
    family = claim.amounts[-1].family or family_of(claim.gauge)
    equal = claim.comparison is Comparison.EQUAL
    places = (place for place in claim.label.places if not isinstance(place, Near))
    zones = [zone for zone in map(finder.zone, places) if not (zone.missing or zone.guessed)]
    return [
        number
        for number in numbers_of(finder.scene)
        if all(zone.admits(number.shown.box) > NEGLIGIBLE for zone in zones)
        if satisfies(number.quantity, claim.comparison, claim.amounts) is not False
        if number.quantity.family == family or (equal and not (family and number.quantity.family))
        if number.quantity.family or number.element.chance(Role.SCALE) < LEANING
        if not belongs_elsewhere(finder.scene, number, claim)
    ]


def nowhere(finder: Finder, claim: HasValue, *, has_another: bool) -> Finding | None:
    """A value that is nowhere on the screen is not the label's either."""
    # A few things may be there to be counted, with no number written.
    few = bool(claim.amounts) and claim.amounts[-1].amounts[0] <= _COUNTABLE and not has_another
    if few and (claim.tally or lexicon().ending("COUNT_OF", claim.label.name) is not None):
        return None
    if claim.amounts:
        return None if _fitting(finder, claim) else _no_such_number(finder, claim)
    spelt = must_be_spelt(finder.scene, claim, has_another=has_another)
    return _absent(finder, spelt) if spelt else None


def _absent(finder: Finder, text: Subject) -> Finding | None:
    if (search := finder.search_for(text)).first():
        return None
    # The minutes of a clock are no other reading.
    search.seen = [one for one in search.seen if not _is_in_a_time(one.sighting)]
    absent = search.not_found()
    return replace(absent, fails_only=True) if absent.truth < NO_IDEA else None


def _is_in_a_time(found: Sighting) -> bool:
    if not isinstance(found, TextSighting) or not found.match.text.isdigit():
        return False
    return bool(re.search(r"\d:$", found.match.before) or re.match(r":\d\d", found.match.after))


def _no_such_number(finder: Finder, claim: HasValue) -> Finding | None:
    scene, wanted, equal = finder.scene, claim.amounts[-1], claim.comparison is Comparison.EQUAL
    alike = [n for n in numbers_of(scene) if n.quantity.family == wanted.family]
    # A needle or a bar may show the value, unless the screen writes such values out.
    if not (alike or _has_a_blank_readout(scene, wanted)) or not (equal or wanted.family):
        digits = _DIGITS.search(wanted.text)
        written = equal and digits and _can_only_be_written(scene, claim, digits[0])
        return _absent(finder, Subject(name=digits[0])) if digits and written else None
    if doubt := absence_doubt(scene, scene.region):
        return doubt
    misread = any(_may_be_misread(scene, number, claim) for number in alike)
    if misread or (equal and _is_unread(finder, wanted.text)):
        return None
    others = dict.fromkeys(f'"{n.quantity.text}" at {scene.where(n.shown.box)}' for n in alike)
    rivals = any(satisfies(n.quantity, claim.comparison, claim.amounts) for n in alike)
    seen = f"no such value is on the screen{' as that reading' * rivals}"
    seen += f"; it has {', '.join([*others][:3]) or 'none'}"
    return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)


def _can_only_be_written(scene: Scene, claim: HasValue, digits: str) -> bool:
    """Tell whether no needle, bar, clock face or half-full icon could stand for a number."""
    wanted = claim.amounts[-1]
    if not (claim.gauge or wanted.family) and len(digits) > _LONGEST_ON_A_DIAL:
        return True
    drawn = tracks_of(scene) or any(one.role is Role.SCALE for one in scene.page.elements)
    pictured = wanted.family == "time" or wanted.amounts[0] % _QUARTER == 0
    # "21.50" may be written "21.5".
    padded = "." in digits and digits.endswith("0")
    needle = is_cluster(scene) and "." not in digits
    return len(digits) > 1 and not (drawn or pictured or padded or needle)


def _may_be_misread(scene: Scene, number: Number, claim: HasValue) -> bool:
    """Tell whether a doubtful number may be the wanted one, with a digit more, less or another."""
    shown = number.shown
    same = number.quantity.amounts == claim.amounts[-1].amounts
    # A faint "km" may lose its k.
    if same and scene.text.read(shown.box).confidence < FAIR:
        return True
    if (not shown.flaw and shown.confidence > FAIR) or plainly_differs(shown, claim):
        return False
    read, wanted = (re.sub(r"\D", "", one.text) for one in (number.quantity, claim.amounts[-1]))
    shared = sum(block.size for block in SequenceMatcher(None, read, wanted).get_matching_blocks())
    akin = wanted in read or shared >= max(len(read), len(wanted)) - 1
    return akin or claim.comparison is not Comparison.EQUAL


def _has_a_blank_readout(scene: Scene, wanted: Quantity) -> bool:
    """Tell whether a unit is written by itself, on a screen with no dial for a needle."""
    dial = any(one.role is Role.SCALE for one in scene.page.elements)
    return not dial and f"{wanted.family} {wanted.unit}" in bare_units(scene)


def _is_unread(finder: Finder, number: str) -> bool:
    """Tell whether a number's digits stand somewhere that the screen model has no number."""
    if not (digits := _DIGITS.search(number)):
        return False
    said = all_that_is_said(finder.scene).text
    # Alone, a 0 reads as an O.
    if digits[0] == "0" and re.search(r"\bO\b", said):
        return True
    found = finder.search_for(Subject(name=digits[0])).first()
    known = (number.shown.box for number in numbers_of(finder.scene))
    if len(digits[0]) > _LONGEST_ON_A_DIAL and digits[0] in said:
        return not any(digits[0] in one.quantity.text for one in numbers_of(finder.scene))
    return bool(found and not any(box.overlaps(found.box) for box in known))
