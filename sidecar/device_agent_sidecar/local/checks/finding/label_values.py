"""Finds what the screen shows as a label's value: in its line, or as the screen model ties it."""

import re
from dataclasses import replace

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.glossary import synonyms_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, Subject, Wording
from device_agent_sidecar.claims.quantity import quantity_of
from device_agent_sidecar.claims.terminals import is_plural
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import (
    gap_x,
    like_sized,
    same_column,
    same_row,
)
from device_agent_sidecar.local.checks.basics.shown_values import (
    Shown,
    believed,
    shown_by,
    shown_in,
)
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.labels import labels_of
from device_agent_sidecar.local.checks.search.target_search import SURE, TargetCandidate
from device_agent_sidecar.local.checks.search.text_search import TextSighting, find_text
from device_agent_sidecar.local.checks.structure.columns import adjoins, is_out_of_step
from device_agent_sidecar.local.checks.structure.fields import field_named_by
from device_agent_sidecar.local.reading.flaws import flaw_of
from device_agent_sidecar.local.screen.element import Element, share_inside
from device_agent_sidecar.local.screen.hints import is_empty
from device_agent_sidecar.local.screen.passages import labels_like
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at, tick_at
from device_agent_sidecar.local.screen.states import kinds_of
from device_agent_sidecar.local.screen.terms import Kind, Role, Tie
from device_agent_sidecar.local.screen.toggles import toggles_at

_LINK = re.compile(r"\s*(?:(?P<mark>[:：=]|is\b|为|是)\s*)?")
_NEXT_LABEL = re.compile(r" \w+ ?[:：]")
# In heights of the type.
_WORD_GAP = 0.6
_SHOWS_A_VALUE = (Role.VALUE, Role.DETAIL, Role.ENTRY)
Labelled = list[tuple[TargetCandidate, list[Shown]]]


def values_of(finder: Finder, target: Subject) -> tuple[Finding | None, Labelled]:
    """Return what follows if a label is not there, and each occurrence with its values."""
    scene = finder.scene
    search, labels = labels_of(finder, target)
    missing, found = labels if isinstance(labels, Finding) else None, Labelled()
    for label in () if isinstance(labels, Finding) else labels:
        element = scene.page.at(label.box, *kinds_of(target))
        typed = entry_at(scene, label.box) if target.noun == Noun.FIELD else []
        found.append((label, typed or (values_at(scene, element) if element else [])))
    tied = any(value.belongs > LEANING for _, values in found for value in values)
    if target.form is Form.TEXT and not target.rank and not tied:
        # A heading "Speed" does not speak for a line "Speed: 50" elsewhere.
        others = [] if target.wording is Wording.QUOTED else synonyms_of(target.name)
        others += [] if target.wording is Wording.QUOTED else labels_like(scene, target.name)
        names = dict.fromkeys(filter(None, (target.name, target.literal, *others)))
        for sighting in (one for name in names for one in find_text(scene, name, search.area)):
            fits = all(zone.admits(sighting.box) >= SURE for zone in search.zones)
            if fits and (value := _after(scene, sighting) or _before(scene, sighting)):
                label = TargetCandidate(replace(sighting, probability=sighting.spelling))
                found.append((label, [value]))
    return missing, found


def entry_at(scene: Scene, box: Box) -> list[Shown]:
    """Return the entry of the drawn field that a box names, or its hint if it is empty."""
    if (field := field_named_by(scene, box)) is None:
        return []
    one, empty, belongs = field.input, is_empty(field.input), presumed(field.chance)
    if empty >= SURE:
        return [
            Shown(text=one.words, box=one.box, confidence=empty, belongs=belongs, role=Role.HINT)
        ]
    if one.text and empty < 1 - SURE and not one.strays:
        return [replace(shown_by(scene, one.text), role=Role.ENTRY, belongs=belongs)]
    return []


def values_at(scene: Scene, label: Element) -> list[Shown]:
    """Return the texts that belong to a label. Of options, only the chosen one does."""
    values = []
    for text, belongs in scene.page.belongings(label):
        if text.kind is Kind.TEXT and text is scene.page.lines_of(text)[0]:
            role, chance = _as_a_value(scene, text)
            if belongs > LEANING and role is not Role.OPTION and adjoins(scene.page, label, text):
                belongs = presumed(belongs)
            if belongs * chance > POSSIBLE:
                shown = replace(shown_by(scene, text), role=role, belongs=belongs * chance)
                values.append(_if_whole(scene, shown, text, label))
    if any(not value.flaw for value in values):
        # An icon beside a value may be taken for one illegible character.
        values = [value for value in values if not value.flaw or len(value.text) > 1]
    stacked = any(same_column(value.box, label.box) for value in values)
    if stacked and is_out_of_step(scene.page, label):
        values = [replace(value, belongs=min(value.belongs, UNCLEAR)) for value in values]
    return sorted(values, key=lambda value: -value.belongs)


def _if_whole(scene: Scene, shown: Shown, text: Element, label: Element) -> Shown:
    """The screen model may part one line at a wide space, and "CD" is not "CD Changer"."""
    goes_on = not quantity_of(shown.text) and any(
        same_row(one.box, text.box)
        and like_sized(one.box, text.box)
        and gap_x(one.box, text.box) < _WORD_GAP * text.box.height
        and not share_inside(one.box, shown.box) > LEANING
        and one.box.width > one.box.height
        for one in scene.page.of_kind(Kind.TEXT)
        if one not in (text, label)
    )
    return replace(shown, flaw=shown.flaw or "perhaps part of a longer text") if goes_on else shown


def _as_a_value(scene: Scene, text: Element) -> tuple[Role, float]:
    """Return a text's role, and the chance that it is a value and not a scale or a free option."""
    page = scene.page
    if text.role is Role.HINT:
        return Role.HINT, text.chance(Role.HINT)
    if text.role is Role.OPTION:
        return Role.OPTION, selection_at(scene, text)[0]
    if text.role is Role.LABEL:
        radios = [t.on * own for t, own in toggles_at(scene, text) if t.kind is Kind.RADIO]
        truth, tick = tick_at(page, text)
        if radios or tick:
            return Role.OPTION, max(radios, default=truth)
    role = text.role if text.role in _SHOWS_A_VALUE else Role.DETAIL
    other = text.chance(Role.OPTION, Role.SCALE, Role.BUTTON, Role.KEY)
    # With no sibling, it is no option.
    alone = text.role in _SHOWS_A_VALUE and len(page.tied(text, Tie.SIBLING, POSSIBLE)) == 1
    return role, (presumed(1 - other) if alone and other < UNCLEAR else 1 - other) - text.chance(
        Role.HINT
    )


def _before(scene: Scene, found: TextSighting) -> Shown | None:
    """Return the number that leads a label's line, as in "86% Humidity"."""
    match = found.match
    leads = not match.edits and found.spelling >= SURE and not match.after.strip()
    # Without a unit it may number a list's entry, unless it counts: "83 caches".
    number = quantity_of(match.before.strip())
    counts = is_plural(match.text.lower()) and match.before.strip().isdigit()
    if not leads or not match.before.endswith(" ") or not (number and (number.family or counts)):
        return None
    return shown_in(scene, match.line.span_box(0, len(match.before.rstrip())))


def _after(scene: Scene, found: TextSighting) -> Shown | None:
    """Return what follows a label in its own line, as in "Speed: 50"."""
    match = found.match
    link = _LINK.match(match.after)
    assert link is not None
    text = match.after[link.end() :].strip()
    if bracketed := re.fullmatch(r" ?[(（](\d+)[)）]", match.after):
        return Shown(
            text=bracketed[1], box=match.line.box, confidence=believed(match.line.confidence)
        )
    if match.edits or found.spelling < SURE or any(map(str.isalnum, match.before)) or not text:
        return None
    glued = not link[0] and match.text[-1].isascii() and text[0].isalpha()
    if glued or (match.text[-1].isdigit() and not link["mark"]):
        return None
    # Without a colon the rest may be more of a longer label: "Speed limit 50".
    is_a_state = lexicon().has("SPELT_STATE", text) or lexicon().has("OPPOSITES", text)
    # With a switch in its row, "Phone connected" is the name of a setting.
    line = scene.page.at(match.line.box, Kind.TEXT) if is_a_state else None
    is_a_state = is_a_state and not (line and toggles_at(scene, line))
    if not (link["mark"] or quantity_of(text) or is_a_state):
        return None
    start = match.end + link.end()
    # "Status: connected  Profile: 2" has two labels in its line.
    head = _NEXT_LABEL.split(text)[0]
    text = head if link["mark"] and lexicon().has("OPPOSITES", head) else text
    box = match.line.span_box(start, start + len(text))
    if quantity_of(re.sub("^O", "0", text)):
        # The recogniser places a character only roughly, so the box may begin inside the first.
        return shown_in(scene, box._replace(left=box.left - box.height // 4))
    least = min(glyph.probability for glyph in match.line.glyphs[start:] if glyph.character != " ")
    flaw = flaw_of(scene, match.line, box) or ""
    return Shown(text=text, box=box, confidence=believed(least), flaw=flaw)
