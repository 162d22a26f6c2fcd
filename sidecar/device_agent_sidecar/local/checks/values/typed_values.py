"""Checks what is typed into a field that has no label, or none that the claim gives."""

from dataclasses import replace

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, HasValue
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, POSSIBLE
from device_agent_sidecar.local.checks.basics.shown_values import shown_by
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.label_values import entry_at
from device_agent_sidecar.local.checks.search.target_search import SURE
from device_agent_sidecar.local.checks.structure.field_search import find_fields
from device_agent_sidecar.local.checks.values.matching_values import compare
from device_agent_sidecar.local.screen.terms import Bar, Kind, Role


def in_its_field(finder: Finder, claim: HasValue) -> Finding | None:
    """Check the one field that a name may mean. If its purpose is in doubt, it can only fail."""
    scene, label = finder.scene, claim.label
    any_field = label.form is not Form.TEXT or lexicon().has("ANY_FIELD", label.name)
    if label.rank or not (any_field or label.noun == Noun.FIELD):
        return None
    found = find_fields(scene, "" if any_field else label.name).sightings
    if len(found := tuple(one for one in found if one.probability > POSSIBLE)) != 1:
        return None
    box = found[0].box
    typed = [t for t in scene.page.of_kind(Kind.TEXT) if t.chance(Role.ENTRY) > FAIR]
    values = entry_at(scene, box) or [
        replace(shown_by(scene, one), belongs=GOOD) for one in typed if one.box.overlaps(box)
    ]
    # The field that takes the place of a title is for searching.
    in_the_bar = any(one.bar is Bar.APP and one.box.overlaps(box) for one in typed)
    searches = in_the_bar and lexicon().meaning("PURPOSE", label.name) == "search"
    fits = (
        max(found[0].probability, GOOD * searches),
        *(finder.zone(place).admits(box) for place in label.places),
    )
    finding = compare(scene, claim, values)
    return finding and replace(finding, fails_only=min(fits) < SURE)
