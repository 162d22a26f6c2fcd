"""Fails a value that is nowhere on the screen, whichever label it should have."""

import re
from dataclasses import replace

from device_agent_sidecar.claims.dates import dates_in
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.glossary import synonyms_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    HasValue,
    Subject,
    Wording,
)
from device_agent_sidecar.claims.quantity import Quantity, quantities_in
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.vocabulary import Comparison, Gauge
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.evidence.grades import FAIR, LEANING
from device_agent_sidecar.local.checks.absence import absence_doubt
from device_agent_sidecar.local.checks.comparing import satisfies
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.gauges import belongs_elsewhere, family_of
from device_agent_sidecar.local.checks.matching_values import plainly_differs
from device_agent_sidecar.local.checks.number_settings import is_a_forecast
from device_agent_sidecar.local.checks.numbers import Number, numbers_of
from device_agent_sidecar.local.checks.shown_values import Shown
from device_agent_sidecar.local.screen.passages import all_that_is_said, can_spell, passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Role

# In characters.
_LONGEST_ON_A_DIAL = 4
# A path, an address or a time zone is written in one way only.
_A_CODE = re.compile(r"^\S*[A-Za-z]{2}[/@.][A-Za-z]{2}\S*$")


def has_a_rival(finder: Finder, claim: HasValue, readings: list[Shown]) -> bool:
    """Tell whether a number that fits may be the gauge: it is as large, or has the unit."""
    least = LEANING * min(one.box.height for one in readings)
    # A misread unit may hide the number, as in "51.5t".
    decimal = re.search(r"\d+\.\d+", claim.amounts[-1].text)
    texts = [one.text for one in passages_of(finder.scene) if not any(quantities_in(one.text))]
    if decimal and any(decimal[0] in text for text in texts):
        return True
    return any(
        not (number.caption and number.has_own_unit)
        and (number.quantity.family or number.element.box.height > least)
        for number in _fitting(finder, claim)
        if not is_a_forecast(finder.scene, number, claim)
    )


def _fitting(finder: Finder, claim: HasValue) -> list[Number]:
    """List the numbers on the screen that could satisfy the claim."""
    family = claim.amounts[-1].family or family_of(claim.gauge)
    equal = claim.comparison is Comparison.EQUAL
    return [
        number
        for number in numbers_of(finder.scene)
        if satisfies(number.quantity, claim.comparison, claim.amounts) is not False
        if number.quantity.family == family or (equal and not (family and number.quantity.family))
        if number.quantity.family or number.element.chance(Role.SCALE) < LEANING
        if not belongs_elsewhere(finder.scene, number, claim)
    ]


def nowhere(finder: Finder, claim: HasValue, *, has_another: bool) -> Finding | None:
    """A value that is nowhere on the screen is not the label's either."""
    spelt, seen = _must_be_spelt(finder.scene, claim, has_another=has_another), ""
    if claim.tally:
        return None
    if claim.amounts:
        wanted = claim.amounts[-1]
        alike = [n for n in numbers_of(finder.scene) if n.quantity.family == wanted.family]
        equal = claim.comparison is Comparison.EQUAL
        # A needle or a bar may show the value, unless the screen writes such values out.
        # No needle shows a code.
        is_a_code = (
            equal and not (claim.gauge or wanted.family) and len(wanted.text) > _LONGEST_ON_A_DIAL
        )
        if (
            not (alike or is_a_code or _has_a_blank_readout(finder.scene, wanted))
            or not (equal or wanted.family)
            or _fitting(finder, claim)
        ):
            return None
        others = (f'"{n.quantity.text}" at {finder.scene.where(n.shown.box)}' for n in alike[:3])
        seen = f"no such value is on the screen; it has {', '.join(others) or 'none'}"
        if doubt := absence_doubt(finder.scene, finder.scene.region):
            return doubt
        if any(_may_be_misread(number, claim) for number in alike):
            return None
        if not equal or not _is_unread(finder, wanted.text):
            return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)
        return None
    if spelt is None or (search := finder.search_for(spelt)).first():
        return None
    absent = search.not_found()
    return replace(absent, fails_only=True) if absent.truth < NO_IDEA else None


def _may_be_misread(number: Number, claim: HasValue) -> bool:
    """Tell whether a doubtful number may be the wanted one, with a digit more, less or another."""
    shown = number.shown
    if (not shown.flaw and shown.confidence > FAIR) or plainly_differs(shown, claim):
        return False
    read, wanted = (re.sub(r"\D", "", one.text) for one in (number.quantity, claim.amounts[-1]))
    akin = wanted in read or _are_one_slip_apart(read, wanted)
    return akin or claim.comparison is not Comparison.EQUAL


def _are_one_slip_apart(one: str, other: str) -> bool:
    if len(one) == len(other):
        return sum(map(str.__ne__, one, other)) <= 1
    short, long = sorted((one, other), key=len)
    return any(long[:at] + long[at + 1 :] == short for at in range(len(long)))


def _has_a_blank_readout(scene: Scene, wanted: Quantity) -> bool:
    """Tell whether a unit is written by itself, on a screen with no dial for a needle."""
    units = (lexicon().meaning("UNIT", one.text) for one in passages_of(scene) if len(one.text) > 1)
    dial = any(one.role is Role.SCALE for one in scene.page.elements)
    return not dial and f"{wanted.family} {wanted.unit}" in units


def _is_unread(finder: Finder, number: str) -> bool:
    """Tell whether a number's digits stand somewhere that the screen model has no number."""
    digits = re.search(r"\d(?:[\d.,:]*\d)?", number)
    found = digits and finder.search_for(Subject(name=digits[0])).first()
    known = (number.shown.box for number in numbers_of(finder.scene))
    if (
        digits
        and len(digits[0]) > _LONGEST_ON_A_DIAL
        and digits[0] in all_that_is_said(finder.scene).text
    ):
        return not any(digits[0] in one.quantity.text for one in numbers_of(finder.scene))
    return bool(found and not any(box.overlaps(found.box) for box in known))


def _must_be_spelt(scene: Scene, claim: HasValue, *, has_another: bool) -> Subject | None:
    """The text that has to be on the screen if the claim is true. "English" need not be."""
    value = claim.value
    is_a_name = lexicon().ending("NAMING", claim.label.literal or claim.label.name) is not None
    if value.wording is Wording.QUOTED or (is_a_name and value.wording is Wording.NAME):
        return value
    # Chinese has no capitals to mark a name, which is no word of the glossary.
    unknown = has_han(value.name) and not any(word.known for word in gist_of(value.name).words)
    if is_a_name and unknown and can_spell(all_that_is_said(scene), gist_of(value.name).words):
        return replace(value, wording=Wording.NAME)
    if _A_CODE.search(value.name):
        return replace(value, wording=Wording.QUOTED)
    # The label has a value in words of the same script, and so would have this one.
    if has_another and value.wording is Wording.NAME and not synonyms_of(value.name):
        return value
    if re.fullmatch(r"\d+ ?[-–/] ?\d+", value.name) and claim.gauge != Gauge.DATE:
        return replace(value, wording=Wording.QUOTED)
    if any(dates_in(value.name)):
        return None
    # A date or a code may be written in another order, but has the same digits.
    digits = re.search(r"[0-9A-Za-z]*[0-9][0-9A-Za-z.]*", value.name)
    if digits and (value.wording is Wording.NAME or claim.gauge == Gauge.DATE):
        return Subject(name=digits[0])
    return None
