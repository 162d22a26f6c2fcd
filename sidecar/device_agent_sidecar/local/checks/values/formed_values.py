"""Checks a value that its form gives away, as that of a path, a web address or a time zone does."""

import re
from dataclasses import replace

from device_agent_protos.common.folding import fold
from device_agent_sidecar.claims.dates import is_only_a_date, weekdays_in
from device_agent_sidecar.claims.gist import Gist, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import HasValue
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import GOOD, POSSIBLE, STRONG, UNCLEAR, graded
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.basics.numbers import numbers_of
from device_agent_sidecar.local.checks.basics.shown_values import shown_by
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.pages.page_heads import heads_of
from device_agent_sidecar.local.checks.search.target_search import SURE
from device_agent_sidecar.local.checks.values.matching_values import compare
from device_agent_sidecar.local.checks.values.number_settings import is_of_another_day, is_qualified
from device_agent_sidecar.local.screen.passages import Passage, all_that_is_said, passages_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Kind, Role
from device_agent_sidecar.local.screen.toggles import toggles_at

_FORMS = {
    "path": re.compile(r"(/[\w.-]+){2,}/?"),
    "address": re.compile(r"(https?://)?([a-z0-9-]+\.)+(com|org|net|gov|edu|io|cn|de|uk)(/\S*)?"),
    "email": re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+"),
    "zone": re.compile(r"(Africa|America|Asia|Atlantic|Australia|Europe|Pacific)/[A-Za-z_]+"),
    "dialling code": re.compile(r"\+\d{1,3}"),
    "ip": re.compile(r"\d{1,3}(\.\d{1,3}){3}"),
    "phone number": re.compile(r"\+?(\(?\d\)?[- ]?){8,15}"),
    "stopwatch": re.compile(r"\d\d:\d\d(:\d\d)?"),
    "percentage": re.compile(r"\d{1,3}(\.\d+)? ?%"),
}
# No label makes one of these anything else.
_SPEAK_FOR_THEMSELVES = ("path", "sky", "dialling code")
# The arrow of a drop-down list reads as one of these.
_ARROWS = " <>v∨"
# How many times as tall as any other text the figure is that a page is given over to.
_DOMINANT = 1.5
_VERSION = re.compile(r"(?<![\w.])([vV]?)(\d+(?:\.\d+)+)(?![\w-])", re.ASCII)
_LONE_NUMBER = re.compile(r"-?\d[\d.,]*")


def by_its_form(finder: Finder, claim: HasValue) -> Finding | None:
    """Check "the current path" against the one path on the screen, if nothing else labels that."""
    scene, label = finder.scene, claim.label
    name = lexicon().trimmed(label.name, before="NOW_ADJECTIVE", after="")
    form = lexicon().ending("FORMED", name)
    # The words before the form's own, as in "target language", must stand with the value.
    owner = gist_of(lexicon().trimmed(f". {name}", before="", after="FORMED")).without("OF_A_VALUE")
    if form is None or label.rank or (owner.words and form in ("weekday", "figure")):
        return None
    if not _has_the_form(claim.value.name, form) or absence_doubt(scene, scene.region):
        return None
    found = _dominant(scene) if form == "figure" else _of_the_form(scene, form)
    zones = [finder.zone(place) for place in label.places]
    found = [one for one in found if all(zone.admits(one.box) > POSSIBLE for zone in zones)]
    its_label = _label_of(scene, found[0]) if len(found) == 1 else None
    if its_label is None:
        return None
    anothers = its_label.words and (
        its_label.lacks(owner) or (not owner.words and its_label.lacks(gist_of(name)))
    )
    if anothers and form not in _SPEAK_FOR_THEMSELVES:
        return None
    finding = compare(scene, claim, [replace(shown_by(scene, found[0].first), belongs=STRONG)])
    placed = all(zone.admits(found[0].box) >= SURE for zone in zones)
    sure = placed and _is_in_its_setting(scene, form, found[0]) and not its_label.lacks(owner)
    sure = sure and not is_qualified(scene, found[0].box, name)
    return finding and replace(finding, fails_only=finding.fails_only or not sure)


def may_be_the_update(scene: Scene, claim: HasValue) -> bool:
    """Tell whether a claim names the installed version, on a page that offers another."""
    name = claim.label.literal or claim.label.name
    if not gist_of(name).has(gist_of("version").words[0]):
        return False
    said = all_that_is_said(scene).text
    return lexicon().occurs("OFFERS_AN_UPDATE", said) and fold(name) not in fold(said)


def as_the_version(scene: Scene, claim: HasValue) -> Finding | None:
    """Check "the version" against the one version number on the screen."""
    name = gist_of(claim.label.literal or claim.label.name).without("NOW_ADJECTIVE", "OF_A_VALUE")
    wanted, word = _VERSION.fullmatch(claim.value.name), gist_of("version").words[0]
    if not (wanted and name.has(word)) or claim.label.places or absence_doubt(scene, scene.region):
        return None
    found = [
        (one, number, about)
        for one in passages_of(scene)
        for number in _VERSION.finditer(one.text)
        if (about := gist_of(f"{_label_of(scene, one).text} . {one.text}")).has(word) or number[1]
    ]
    if len(found) != 1 or (shown := shown_by(scene, found[0][0].first)).flaw:
        return None
    _, number, about = found[0]
    seen = f'the version at {scene.where(shown.box)} is "{number[0]}"'
    # "New version 2.0" and "Android version 12.1" are not the app's own.
    before = gist_of(about.text.partition(number[0])[0])
    apart = (*name.lacks(before), *about.lacks(name))
    sure = all(one.sense == word.sense or lexicon().has("OWN_APP", one.written) for one in apart)
    truth = graded(number[2] == wanted[2], min(shown.confidence, GOOD))
    return Finding(truth=truth, seen=seen, boxes=(shown.box,), fails_only=not sure)


def _has_the_form(text: str, form: str) -> bool:
    if form == "sky":
        return lexicon().occurs("SKY", text)
    if form == "weekday":
        return bool(weekdays_in(text))
    if form in _FORMS:
        return bool(_FORMS[form].fullmatch(text.rstrip(_ARROWS)))
    return form == "figure" or lexicon().meaning("OF_A_SORT", text) == form


def _of_the_form(scene: Scene, form: str) -> list[Passage]:
    """Return the texts that are of a form, unless a longer text has one in it too."""
    texts = [one for one in passages_of(scene) if one.first.chance(Role.HINT) < UNCLEAR]
    in_any_bar = form in ("percentage", "weekday", "sky")
    texts = [one for one in texts if in_any_bar or one.first.bar is not Bar.STATUS]
    found = [one for one in texts if _has_the_form(one.text, form)]
    if form == "sky":
        return [one for one in found if lexicon().covers(one.text, "SKY")] or found
    if form == "weekday":
        return [one for one in found if len(found) == 1 and is_only_a_date(one.text)]
    if form in _FORMS:
        return found if len(found) == sum(bool(_FORMS[form].search(t.text)) for t in texts) else []
    # An option or a button offers a language or a state, which need not be the present one.
    offers = (
        one.first.chance(Role.OPTION, Role.BUTTON) > UNCLEAR or toggles_at(scene, one.first)
        for one in found
    )
    return [] if any(offers) else found


def _dominant(scene: Scene) -> list[Passage]:
    texts = [one for one in passages_of(scene) if one.first.role is not Role.KEY]
    texts.sort(key=lambda one: -one.first.box.height)
    return [
        first
        for first in texts[:1]
        if _LONE_NUMBER.fullmatch(first.text)
        if all(_DOMINANT * one.first.box.height < first.box.height for one in texts[1:])
    ]


def _label_of(scene: Scene, text: Passage) -> Gist:
    label, chance = scene.page.owner(text.first)
    if not label or label.kind is not Kind.TEXT or chance < UNCLEAR or label.role is Role.TITLE:
        return gist_of("")
    return gist_of(scene.text.read(label.box).text)


def _is_in_its_setting(scene: Scene, form: str, text: Passage) -> bool:
    """A clock looks like a stopwatch, a tone control like a dialling code, "Clear" like a sky."""
    if form == "address":
        return text.first.chance(Role.ENTRY, Role.TITLE) > UNCLEAR
    if form == "sky":
        warm = any(one.quantity.family == "temperature" for one in numbers_of(scene))
        return warm and not is_of_another_day(scene, text.box)
    if lexicon().phrases("OF_A_SORT", form):
        # "Spanish" may be a pack to download, and "Germany" a headline.
        return bool(_label_of(scene, text).words)
    texts = passages_of(scene) if form == "dialling code" else heads_of(scene)
    needs = [gist_of(word) for word in lexicon().phrases("FORMED_AMONG", form)]
    return not needs or any(not one.gist.lacks(need) for one in texts for need in needs)
