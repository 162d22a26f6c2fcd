"""Claims about the value that a label has."""

import re
from collections.abc import Iterator
from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, HasValue, Subject, Wording
from device_agent_sidecar.claims.quantity import quantities_in
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.local.checks.absence import covering
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.gauges import check_unlabelled
from device_agent_sidecar.local.checks.labels import agreed, resting_on
from device_agent_sidecar.local.checks.number_values import number_at
from device_agent_sidecar.local.checks.slots import Labelled, SlotSide, slots_around, slots_of
from device_agent_sidecar.local.checks.word_values import words_at

# How far a number may be from the icon that stands for its label, in heights of the icon.
_ICON_GAP = 1.8


def check_value(finder: Finder, claim: HasValue) -> Finding:
    no_label, labelled = slots_of(finder, claim.label)
    if finding := _read(finder, claim, labelled):
        return finding
    if no_label and claim.label.wording is Wording.QUOTED and no_label.target_missing:
        return no_label
    if no_label and claim.label.wording is not Wording.QUOTED:
        for label in _other_names(claim):
            labelled = _labelled(finder, label)
            if _in_another_measure(claim, labelled):
                break
            if finding := _read(finder, replace(claim, label=label), labelled):
                return finding
    fallback = check_unlabelled(finder, claim) if claim.amounts else _unlabelled(finder, claim)
    if fallback:
        return fallback
    if no_label:
        return Finding.doubt(no_label.cause or Cause.TARGET_NOT_FOUND, no_label.seen)
    return Finding.doubt(Cause.TARGET_NOT_FOUND, f"no value was made out at {claim.label.called}")


def _read(finder: Finder, claim: HasValue, labelled: Labelled) -> Finding | None:
    read = number_at if claim.amounts else words_at
    findings = []
    for label, slots in labelled:
        allowed = [slot for slot in slots if slot.side is SlotSide.BELOW or not claim.underneath]
        if finding := read(finder, claim, label, allowed):
            hidden = covering(finder.scene, finding.boxes[0].grown(label.box.height, 0))
            findings.append(hidden or resting_on(finding, label))
    return agreed(findings) if findings else None


def _other_names(claim: HasValue) -> Iterator[Subject]:
    """ "The current volume level" may be labelled "Volume", 音量 or with a loudspeaker."""
    label = replace(claim.label, wording=Wording.DESCRIPTION, literal="")
    name = lexicon().trimmed(label.name, before="NOW_ADJECTIVE", after="MEASURE_OF")
    sense = lexicon().meaning("COMMON_LABEL", name)
    names = [name, *(lexicon().phrases("COMMON_LABEL", sense) if sense else ())]
    for other in dict.fromkeys(map(str.casefold, names)):
        if other != label.name.casefold():
            yield replace(label, name=other)
    if claim.amounts and sense and lexicon().has("ICON", sense):
        yield replace(label, form=Form.ICON, name=sense)


def _in_another_measure(claim: HasValue, labelled: Labelled) -> bool:
    """ "Home 12 min" says nothing about whether "the Home distance is 12"."""
    families = lexicon().ending("MEASURED_IN", claim.label.name)
    if families is None or any(amount.family for amount in claim.amounts):
        return False
    shown = (q for _, slots in labelled for slot in slots for q in quantities_in(slot.text))
    return any(quantity.family not in ("", *families.split()) for quantity in shown)


def _labelled(finder: Finder, label: Subject) -> Labelled:
    if label.form is Form.TEXT:
        return slots_of(finder, label)[1]
    return [
        (icon, [s for s in slots if s.side is SlotSide.RIGHT and s.gap < _ICON_GAP])
        for icon in finder.search_for(label).every()
        for slots in [slots_around(finder.scene, icon.box)]
    ]


def _unlabelled(finder: Finder, claim: HasValue) -> Finding | None:
    """A value that is nowhere on the screen is not the label's either."""
    spelt = _must_be_spelt(claim)
    if spelt is None:
        return None
    search = finder.search_for(spelt)
    if search.first():
        return _as_the_date(finder, claim)
    absent = search.not_found()
    return replace(absent, fails_only=True) if absent.truth < NO_IDEA else None


def _must_be_spelt(claim: HasValue) -> Subject | None:
    """The text that has to be on the screen if the claim is true. "English" need not be."""
    value = claim.value
    label = f"{claim.label.literal or claim.label.name}"
    is_a_name = lexicon().ending("NAMING", label) is not None
    if value.wording is Wording.QUOTED or (is_a_name and value.wording is Wording.NAME):
        return value
    # A date or a code may be written in another order, but has the same digits.
    digits = re.search(r"[0-9A-Za-z]*[0-9][0-9A-Za-z.]*", value.name)
    if digits and (value.wording is Wording.NAME or claim.gauge == "date"):
        return Subject(name=digits[0])
    return None


def _as_the_date(finder: Finder, claim: HasValue) -> Finding | None:
    """A date is known by its form, so it needs no label while it is the only one."""
    if claim.gauge != "date" or not _is_a_date(claim.value.name):
        return None
    search = finder.search_for(replace(claim.value, places=claim.label.places))
    found = search.first()
    dates = sum(_is_a_date(line.text) for line in finder.scene.text.lines())
    return search.found(found) if found and dates == 1 else None


def _is_a_date(text: str) -> bool:
    numeric = re.search(r"\d月\d|\d{1,4}([-/.])\d{1,2}\1\d{2,4}", text)
    return bool(numeric or (re.search(r"\d", text) and lexicon().occurs("MONTH", text)))
