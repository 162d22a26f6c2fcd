"""Checks what is typed into a field that has no label, or none that the claim gives."""

from dataclasses import replace

from device_agent_protos.common.folding import fold
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, HasValue
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, LEANING, POSSIBLE
from device_agent_sidecar.local.checks.absence import absence_doubt
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.matching_values import compare
from device_agent_sidecar.local.checks.shown_values import Shown, entry_at, shown_by
from device_agent_sidecar.local.checks.target_search import SURE
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Role
from device_agent_sidecar.local.screen.text_fields import drawn_fields


def is_about_a_field(claim: HasValue) -> bool:
    """Tell whether a claim is about a field, by its noun or by a word such as "input"."""
    return claim.label.noun == Noun.FIELD or lexicon().has("ANY_FIELD", claim.label.name)


def in_the_only_field(finder: Finder, claim: HasValue) -> Finding | None:
    """What is false of the only field is false of the named one, be it that one or not."""
    scene, label = finder.scene, claim.label
    entry, *others = (is_about_a_field(claim) and _entries(scene)) or [None]
    if not entry or others or label.rank or absence_doubt(scene, scene.region):
        return None
    finding = compare(scene, claim, [entry])
    placed = all(finder.zone(place).admits(entry.box) >= SURE for place in label.places)
    named = label.form is not Form.TEXT or _may_be_called(scene, label.name, entry)
    # A field with no outline may have been missed.
    loose = (one for one in passages_of(scene) if not one.box.overlaps(entry.box))
    plain = (one.text for one in loose if one.first.role in (Role.BODY, Role.LABEL, Role.VALUE))
    if not named and any(fold(claim.value.name) in fold(text) for text in plain):
        return None
    return finding and replace(finding, fails_only=not (placed and named))


def _entries(scene: Scene) -> list[Shown | None]:
    """Return what each field shows, or None for one that was not made out."""
    boxes = [field.input.box for field in drawn_fields(scene) if field.chance >= LEANING]
    values: list[Shown | None] = [value for box in boxes for value in entry_at(scene, box)]
    unread = [box for box in boxes if not entry_at(scene, box)]
    for text in scene.page.of_kind(Kind.TEXT):
        typed = text.chance(Role.ENTRY, Role.HINT)
        known = any(text.box.overlaps(box) for box in boxes if box not in unread)
        if typed > POSSIBLE > text.chance(Flag.COVERED) and not known:
            entry = replace(shown_by(scene, text), role=text.role, belongs=presumed(typed))
            values.append(entry if text.chance(text.role) > FAIR else None)
    return values + [None for box in unread if not any(v and v.box.overlaps(box) for v in values)]


def _may_be_called(scene: Scene, name: str, entry: Shown) -> bool:
    """Any field is "the input". A search field has a magnifier, or a Search button in its bar."""
    if lexicon().meaning("PURPOSE", name) != "search":
        return lexicon().has("ANY_FIELD", name)
    fields = (one.input for one in drawn_fields(scene) if one.input.box.overlaps(entry.box))
    return any(one.has_magnifier for one in fields) or any(
        one.first.bar is Bar.APP and lexicon().meaning("COMMON_LABEL", one.text) == "search"
        for one in passages_of(scene)
        if one.box.top < entry.box.centre[1] < one.box.bottom
    )
