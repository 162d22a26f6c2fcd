"""Claims about the value that a label or a gauge has."""

import re
from collections.abc import Iterator
from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.dates import date_of, dates_in
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    Form,
    HasValue,
    InState,
    Near,
    Readout,
    Subject,
    Wording,
)
from device_agent_sidecar.claims.quantity import quantities_in
from device_agent_sidecar.claims.readouts import Part
from device_agent_sidecar.claims.vocabulary import Comparison, Control, Gauge, Relation, State
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, graded
from device_agent_sidecar.local.checks.absence import absence_doubt, covering
from device_agent_sidecar.local.checks.comparing import satisfies
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.gauges import family_of, readings_of
from device_agent_sidecar.local.checks.labels import agreed, resting_on
from device_agent_sidecar.local.checks.matching_values import compare, plainly_differs
from device_agent_sidecar.local.checks.numbers import Number, numbers_of
from device_agent_sidecar.local.checks.shown_values import Labelled, Shown, values_of
from device_agent_sidecar.local.checks.state_check import check_state
from device_agent_sidecar.local.checks.title_check import is_prominent
from device_agent_sidecar.local.screen.terms import Role


def check_value(finder: Finder, claim: HasValue) -> Finding:
    """Check a value at its label, else under another name, else by its unit."""
    no_label, labelled = labelled_values(finder, claim)
    finding = _at_labels(finder, claim, labelled)
    if finding is None and no_label and no_label.target_missing and _is_quoted(claim.label):
        return no_label
    finding = finding or _at_gauge(finder, claim) or (no_label and _as_the_heading(finder, claim))
    if finding and (finding.cause or abs(finding.truth - NO_IDEA) > FAIR - NO_IDEA):
        return finding
    if labelled and (chosen := _as_an_option(finder, claim)):
        return chosen
    if (nowhere := _nowhere(finder, claim)) and not (finding and finding.truth > NO_IDEA):
        return nowhere
    if finding:
        return finding
    if no_label:
        return Finding.doubt(no_label.cause or Cause.TARGET_NOT_FOUND, no_label.seen)
    return Finding.doubt(Cause.TARGET_NOT_FOUND, f"no value was made out at {claim.label.called}")


def labelled_values(finder: Finder, wanted: Readout) -> tuple[Finding | None, Labelled]:
    """Return what `values_of` does, for the label or for the first other name that is there."""
    no_label, labelled = values_of(finder, wanted.label)
    if no_label and not labelled and not _is_quoted(wanted.label):
        for label in _other_names(wanted):
            if (labelled := values_of(finder, label)[1]) and _is_in_its_measure(wanted, labelled):
                return None, labelled
        return no_label, []
    return no_label, labelled


def _is_quoted(label: Subject) -> bool:
    return label.wording is Wording.QUOTED


def _at_labels(finder: Finder, claim: HasValue, labelled: Labelled) -> Finding | None:
    findings = []
    for label, values in labelled:
        under = [v for v in values if v.box.top > label.box.centre[1] or not claim.underneath]
        if finding := compare(finder.scene, claim, under):
            hidden = covering(finder.scene, finding.boxes[0].grown(label.box.height, 0))
            findings.append(hidden or resting_on(finding, label))
    return agreed(findings) if findings else None


def _other_names(wanted: Readout) -> Iterator[Subject]:
    """Yield shorter labels: "Volume" for "the volume level", "Cabin" for its temperature."""
    label = replace(wanted.label, wording=Wording.DESCRIPTION, literal="")
    name = lexicon().trimmed(label.name, before="NOW_ADJECTIVE", after="MEASURE_OF")
    names = [name] if wanted.side or wanted.qualifier else [name, wanted.gauge or name]
    names += [str(wanted.side or wanted.qualifier)] * (bool(wanted.side) != bool(wanted.qualifier))
    for other in dict.fromkeys(map(str.casefold, names)):
        if other != label.name.casefold():
            yield replace(label, name=other)


def _is_in_its_measure(wanted: Readout, labelled: Labelled) -> bool:
    """ "Home 12 min" says nothing about whether "the Home distance is 12"."""
    families = lexicon().ending("MEASURED_IN", wanted.label.name) or family_of(wanted.gauge)
    shown = (q for _, values in labelled for value in values for q in quantities_in(value.text))
    return not families or all(quantity.family in ("", *families.split()) for quantity in shown)


def _at_gauge(finder: Finder, claim: HasValue) -> Finding | None:
    scene = finder.scene
    if claim.gauge == Gauge.DATE:
        return _as_the_date(finder, claim)
    if lexicon().ending("UNIT_WORD", claim.label.name) is not None:
        return _as_the_unit(finder, claim)
    readings = readings_of(finder, claim) if claim.gauge else []
    findings = [found for one in readings if (found := compare(scene, claim, [one]))]
    if not findings:
        return None
    finding = agreed(findings)
    if finding.cause:
        return finding
    # Another reading, hidden or passed over, might be the one that the claim means.
    placed = claim.side or claim.qualifier or claim.gauge in list(Part)
    if (
        finding.truth < NO_IDEA
        and claim.amounts
        and not placed
        and _has_a_rival(finder, claim, readings)
    ):
        return Finding.doubt(Cause.AMBIGUOUS, f"{finding.seen}, but another number fits")
    doubt = None if scene.photographed else absence_doubt(scene, scene.region)
    return replace(doubt, seen=f"{finding.seen}, but {doubt.seen}") if doubt else finding


def _has_a_rival(finder: Finder, claim: HasValue, readings: list[Shown]) -> bool:
    """Tell whether a number that fits may be the gauge: it is as large, or has the unit."""
    least = LEANING * min(one.box.height for one in readings)
    return any(
        not (number.caption and number.has_own_unit)
        and (number.quantity.family or number.element.box.height > least)
        for number in _fitting(finder, claim)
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
    ]


def _nowhere(finder: Finder, claim: HasValue) -> Finding | None:
    """A value that is nowhere on the screen is not the label's either."""
    spelt, seen = _must_be_spelt(claim), ""
    if claim.tally:
        return None
    if claim.amounts:
        wanted = claim.amounts[-1]
        alike = [n for n in numbers_of(finder.scene) if n.quantity.family == wanted.family]
        equal = claim.comparison is Comparison.EQUAL
        # A needle or a bar may show the value, unless the screen writes such values out.
        if not alike or not (equal or wanted.family) or _fitting(finder, claim):
            return None
        others = (f'"{n.quantity.text}" at {finder.scene.where(n.shown.box)}' for n in alike[:3])
        seen = f"no such value is on the screen; it has {', '.join(others)}"
        if doubt := absence_doubt(finder.scene, finder.scene.region):
            return doubt
        if any(number.shown.flaw and not plainly_differs(number.shown, claim) for number in alike):
            return None
        if not equal or not _is_unread(finder, wanted.text):
            return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)
        return None
    if spelt is None or (search := finder.search_for(spelt)).first():
        return None
    absent = search.not_found()
    return replace(absent, fails_only=True) if absent.truth < NO_IDEA else None


def _is_unread(finder: Finder, number: str) -> bool:
    """Tell whether a number's digits stand somewhere that the screen model has no number."""
    digits = re.search(r"\d(?:[\d.,:]*\d)?", number)
    found = digits and finder.search_for(Subject(name=digits[0])).first()
    known = (number.shown.box for number in numbers_of(finder.scene))
    return bool(found and not any(box.overlaps(found.box) for box in known))


def _must_be_spelt(claim: HasValue) -> Subject | None:
    """The text that has to be on the screen if the claim is true. "English" need not be."""
    value = claim.value
    is_a_name = lexicon().ending("NAMING", claim.label.literal or claim.label.name) is not None
    if value.wording is Wording.QUOTED or (is_a_name and value.wording is Wording.NAME):
        return value
    # A date or a code may be written in another order, but has the same digits.
    digits = re.search(r"[0-9A-Za-z]*[0-9][0-9A-Za-z.]*", value.name)
    if digits and (value.wording is Wording.NAME or claim.gauge == Gauge.DATE):
        return Subject(name=digits[0])
    return None


def _as_an_option(finder: Finder, claim: HasValue) -> Finding | None:
    """Check "Dome Lights is set to Auto" as the state of the option "Auto" under that label."""
    if (
        claim.comparison is not Comparison.EQUAL
        or claim.value.partial
        or claim.label.form is not Form.TEXT
    ):
        return None
    option = replace(claim.value, noun="", places=(Near(Relation.WITH, claim.label),))
    finding = check_state(finder, InState(option, Control.UNNAMED, State.SELECTED))
    decided = (
        not (finding.cause or finding.from_absence)
        and abs(finding.truth - NO_IDEA) > FAIR - NO_IDEA
    )
    return finding if decided else None


def _as_the_heading(finder: Finder, claim: HasValue) -> Finding | None:
    """A page heads itself with the name of its product, place or station, and writes no label."""
    label, value = claim.label, claim.value
    heads = label.noun == Noun.TITLE or lexicon().has("HEADS_ITS_PAGE", label.literal or label.name)
    if not heads or claim.gauge or label.rank or claim.amounts or value.partial:
        return None
    search = finder.search_for(replace(value, places=label.places, noun=Noun.TITLE))
    found = [
        one
        for one in search.every()
        if is_prominent(finder.scene, one, title=label.noun == Noun.TITLE)
    ]
    return search.found(found[0]) if found else None


def _as_the_unit(finder: Finder, claim: HasValue) -> Finding | None:
    """Check "the speed unit" on the readings themselves, which must all have one unit."""
    name = lexicon().trimmed(claim.label.name, before="", after="UNIT_WORD")
    family, wanted = (
        family_of(lexicon().meaning("GAUGE", name) or ""),
        lexicon().meaning("UNIT", claim.value.name),
    )
    readings = [n for n in numbers_of(finder.scene) if family and n.quantity.family == family]
    units = {f"{family} {number.quantity.unit}" for number in readings}
    if len(units) != 1 or not wanted or "temperature °" in (wanted, *units) or claim.label.places:
        return None
    seen = f'the {name} reads "{readings[0].quantity.text}" at {finder.scene.where(readings[0].shown.box)}'
    return Finding(truth=graded(wanted in units, GOOD), seen=seen, boxes=(readings[0].shown.box,))


def _as_the_date(finder: Finder, claim: HasValue) -> Finding | None:
    """A date is known by its form, so it needs no label while all dates on the screen agree."""
    scene = finder.scene
    if (wanted := next(dates_in(claim.value.name), None)) is None or absence_doubt(
        scene, scene.region
    ):
        return None
    dates = [date for line in scene.text.lines() for date in dates_in(line.text)]
    answers = {date.is_on(wanted) for date in dates}
    if answers == {False}:
        seen = f'no such date is on the screen; it has "{dates[0].text}"'
        return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)
    if answers != {True} or claim.qualifier:
        return None
    written = (
        dates[0].text
        if date_of(claim.value.name) and not _is_quoted(claim.value)
        else claim.value.name
    )
    search = finder.search_for(Subject(name=written, places=claim.label.places))
    return search.found(found) if (found := search.first()) else None
