"""Claims about the value that a label or a gauge has."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import HasValue, Readout, Wording
from device_agent_sidecar.claims.quantity import quantities_in
from device_agent_sidecar.claims.readouts import Part
from device_agent_sidecar.claims.vocabulary import Gauge, Role
from device_agent_sidecar.evidence.calibration import FAIL_THRESHOLD
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.local.checks.basics.absence import absence_doubt, covering
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.label_values import Labelled, values_of
from device_agent_sidecar.local.checks.finding.labels import agreed, resting_on
from device_agent_sidecar.local.checks.search.target_search import SURE
from device_agent_sidecar.local.checks.values.adjoining_values import at_what_adjoins
from device_agent_sidecar.local.checks.values.captioned_values import by_its_caption
from device_agent_sidecar.local.checks.values.extremes import as_an_extreme
from device_agent_sidecar.local.checks.values.formed_values import (
    as_the_version,
    by_its_form,
    may_be_the_update,
)
from device_agent_sidecar.local.checks.values.gauges import family_of, readings_of
from device_agent_sidecar.local.checks.values.levels import LEVEL, check_level
from device_agent_sidecar.local.checks.values.matching_values import compare
from device_agent_sidecar.local.checks.values.missing_values import has_a_rival, nowhere
from device_agent_sidecar.local.checks.values.near_labels import other_labels
from device_agent_sidecar.local.checks.values.typed_values import in_its_field
from device_agent_sidecar.local.checks.values.unlabelled_values import (
    as_an_option,
    as_the_date,
    as_the_heading,
    as_the_unit,
)


def check_value(finder: Finder, claim: HasValue) -> Finding:
    """Check a value. The version on a page that offers an update can only fail."""
    finding = _compared(finder, claim)
    return replace(finding, fails_only=True) if may_be_the_update(finder.scene, claim) else finding


def _compared(finder: Finder, claim: HasValue) -> Finding:
    """Check a value at its label, else by its caption, else by its unit or its form."""
    if claim.gauge == LEVEL:
        return check_level(finder, claim)
    if lexicon().occurs("SECOND_LINE", claim.label.literal or claim.label.name):
        claim = replace(claim, underneath=True)
    no_label, labelled = labelled_values(finder, claim)
    finding = _at_labels(finder, claim, labelled)
    quoted = claim.label.wording is Wording.QUOTED
    if finding is None and no_label and no_label.target_missing and quoted:
        return no_label
    if finding is None or (finding.fails_only and not _is_decided(finding)):
        finding = _without_its_label(finder, claim, missing=bool(no_label)) or finding
    elif finding.cause is Cause.UNREADABLE:
        # A line with several numbers may have its flaw in another.
        finding = by_its_caption(finder.scene, claim) or finding
    if finding and (finding.cause or _is_decided(finding)):
        return finding
    if labelled and claim.label.noun != Role.FIELD and (chosen := as_an_option(finder, claim)):
        return chosen
    other = at_what_adjoins(finder.scene, claim, labelled) or in_its_field(finder, claim)
    other = other or (None if quoted else by_its_caption(finder.scene, claim))
    opposed = finding and other and (finding.truth - NO_IDEA) * (other.truth - NO_IDEA) < 0
    if other and _is_decided(other) and not opposed:
        return other
    if not (finding and finding.truth > NO_IDEA):
        finding = nowhere(finder, claim, has_another=finding is not None) or finding
    if finding:
        return finding
    if no_label:
        return Finding.doubt(no_label.cause or Cause.TARGET_NOT_FOUND, no_label.seen)
    return Finding.doubt(Cause.TARGET_NOT_FOUND, f"no value was made out at {claim.label.called}")


def _is_decided(finding: Finding) -> bool:
    passes = finding.truth >= SURE and not finding.fails_only
    return not finding.cause and (passes or 1 - finding.truth >= FAIL_THRESHOLD)


def _without_its_label(finder: Finder, claim: HasValue, *, missing: bool) -> Finding | None:
    scene, quoted = finder.scene, claim.label.wording is Wording.QUOTED
    if (captioned := None if quoted else by_its_caption(scene, claim)) and _is_decided(captioned):
        return captioned
    finding = _at_gauge(finder, claim) or (as_the_heading(finder, claim) if missing else None)
    if finding or quoted:
        return finding
    formed = as_the_version(scene, claim) or by_its_form(finder, claim)
    return formed or as_an_extreme(scene, claim) or captioned


def labelled_values(finder: Finder, wanted: Readout) -> tuple[Finding | None, Labelled]:
    """Return what `values_of` does, for the label or for the first other name that is there."""
    no_label, labelled = values_of(finder, wanted.label)
    if no_label and not labelled and wanted.label.wording is not Wording.QUOTED:
        for label in other_labels(finder.scene, wanted):
            if (labelled := values_of(finder, label)[1]) and _is_in_its_measure(wanted, labelled):
                return None, labelled
        return no_label, []
    return no_label, labelled


def _at_labels(finder: Finder, claim: HasValue, labelled: Labelled) -> Finding | None:
    findings = []
    for label, values in labelled:
        under = [v for v in values if v.box.top > label.box.centre[1] or not claim.underneath]
        if finding := compare(finder.scene, claim, under):
            hidden = covering(finder.scene, finding.boxes[0].grown(label.box.height, 0))
            findings.append(hidden or resting_on(finding, label))
    return agreed(findings) if findings else None


def _is_in_its_measure(wanted: Readout, labelled: Labelled) -> bool:
    """Tell whether the values have the kind of unit that a name calls for.

    "Home 12 min" says nothing about whether "the Home distance is 12".
    """
    if wanted.gauge == Gauge.DATE:
        return all(any(map(str.isdigit, one.text)) for _, values in labelled for one in values)
    families = lexicon().ending("MEASURED_IN", wanted.label.name) or family_of(wanted.gauge)
    shown = (q for _, values in labelled for value in values for q in quantities_in(value.text))
    return not families or all(quantity.family in ("", *families.split()) for quantity in shown)


def _at_gauge(finder: Finder, claim: HasValue) -> Finding | None:
    scene = finder.scene
    if claim.gauge == Gauge.DATE:
        return as_the_date(finder, claim)
    if lexicon().ending("UNIT_WORD", claim.label.name) is not None:
        return as_the_unit(finder, claim)
    readings = readings_of(finder, claim) if claim.gauge else []
    # A clock is often there twice, and once is enough.
    plain = {one.text.lstrip("0") for one in readings if not one.flaw}
    readings = [one for one in readings if not (one.flaw and one.text.lstrip("0") in plain)]
    findings = [found for one in readings if (found := compare(scene, claim, [one]))]
    if not findings:
        return None
    finding = agreed(findings)
    if finding.cause:
        return finding
    # Another reading, hidden or passed over, might be the one that the claim means.
    placed = claim.side or claim.qualifier or claim.gauge in list(Part)
    differs = finding.truth < NO_IDEA and claim.amounts and not placed
    if differs and has_a_rival(finder, claim, readings):
        return Finding.doubt(Cause.AMBIGUOUS, f"{finding.seen}, but another number fits")
    doubt = None if scene.photographed else absence_doubt(scene, scene.region)
    return replace(doubt, seen=f"{finding.seen}, but {doubt.seen}") if doubt else finding
