"""Checks a value that its form gives away, as that of a path, a web address or a time zone does."""

import re
from dataclasses import replace

from device_agent_sidecar.claims.dates import weekdays_in
from device_agent_sidecar.claims.gist import Gist, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import HasValue, Wording
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, POSSIBLE, STRONG, UNCLEAR, graded
from device_agent_sidecar.local.checks.absence import absence_doubt, covering
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.matching_values import compare
from device_agent_sidecar.local.checks.numbers import numbers_of
from device_agent_sidecar.local.checks.page_heads import heads_of
from device_agent_sidecar.local.checks.shown_values import Shown, shown_by
from device_agent_sidecar.local.checks.target_search import SURE
from device_agent_sidecar.local.reading.flaws import flaw_of
from device_agent_sidecar.local.screen.boxed_numbers import boxed_numbers
from device_agent_sidecar.local.screen.passages import Passage, passages_of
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
    "stopwatch": re.compile(r"\d\d:\d\d(:\d\d)?"),
    "percentage": re.compile(r"\d{1,3}(\.\d+)? ?%"),
}
# No label makes one of these anything else.
_SPEAK_FOR_THEMSELVES = ("path", "zone", "sky")
# How many times as tall as any other text the figure is that a page is given over to.
_DOMINANT = 1.5
_LONE_NUMBER = re.compile(r"-?\d[\d.,]*")


def by_its_form(finder: Finder, claim: HasValue) -> Finding | None:
    """Check "the current path" against the one path on the screen, if nothing else labels that."""
    scene, label = finder.scene, claim.label
    name = lexicon().trimmed(label.name, before="NOW_ADJECTIVE", after="")
    form = lexicon().ending("FORMED", name)
    # The words before the form's own, as in "target language", must stand with the value.
    owner = gist_of(lexicon().trimmed(f". {name}", before="", after="FORMED")).without("OF_A_VALUE")
    if form is None or label.rank or (owner.words and form in ("tabs", "weekday", "figure")):
        return None
    if lexicon().phrases("OF_A_SORT", form):
        return _of_a_sort(finder, claim, form, owner)
    if form == "tabs":
        return _tab_count(finder, claim)
    if form == "weekday":
        return _weekday(finder, claim)
    if form == "sky" and not lexicon().occurs("SKY", claim.value.name):
        return None
    if form in _FORMS and not _FORMS[form].fullmatch(claim.value.name):
        return None
    found = _dominant(scene) if form == "figure" else _of_the_form(scene, form)
    zones = [finder.zone(place) for place in label.places]
    found = [one for one in found if all(zone.admits(one.box) > POSSIBLE for zone in zones)]
    if len(found) != 1 or absence_doubt(scene, scene.region):
        return None
    if _is_anothers(scene, found[0], name) and form not in _SPEAK_FOR_THEMSELVES:
        return None
    placed = all(zone.admits(found[0].box) >= SURE for zone in zones)
    finding = compare(scene, claim, [replace(shown_by(scene, found[0].first), belongs=STRONG)])
    sure = placed and _is_in_its_setting(scene, form, found[0]) and _owns(scene, owner, found[0])
    return finding and replace(finding, fails_only=finding.fails_only or not sure)


def _of_a_sort(finder: Finder, claim: HasValue, sort: str, owner: Gist) -> Finding | None:
    """Check "the language" on the one text of the screen that is the name of a language."""
    scene, wanted = finder.scene, claim.value
    found = [one for one in passages_of(scene) if lexicon().meaning("OF_A_SORT", one.text) == sort]
    if len(found) != 1 or lexicon().meaning("OF_A_SORT", wanted.name) != sort:
        return None
    [text] = found
    if text.first.chance(Role.OPTION, Role.HINT) > UNCLEAR or toggles_at(scene, text.first):
        return None
    shown = replace(shown_by(scene, text.first), belongs=STRONG)
    finding = None if absence_doubt(scene, scene.region) else compare(scene, claim, [shown])
    if finding and finding.truth < UNCLEAR and finder.search_for(wanted).first():
        return None
    placed = all(finder.zone(place).admits(text.box) >= SURE for place in claim.label.places)
    sure = placed and _owns(scene, owner, text) and not text.first.chance(Role.BUTTON) > UNCLEAR
    sure = sure and (owner.words or not _is_anothers(scene, text, claim.label.name))
    return finding and replace(finding, fails_only=not sure)


def _owns(scene: Scene, owner: Gist, text: Passage) -> bool:
    label, chance = scene.page.owner(text.first)
    words = scene.text.read(label.box).text if label and chance > FAIR else ""
    return not gist_of(words).lacks(owner)


def _weekday(finder: Finder, claim: HasValue) -> Finding | None:
    """Check the one day of the week that a screen names, in any spelling."""
    scene = finder.scene
    days = {day: text for text in passages_of(scene) for day in weekdays_in(text.text)}
    if (
        len(days) != 1
        or not lexicon().has("WEEKDAY", claim.value.name)
        or covering(scene, scene.region)
    ):
        return None
    [(day, text)] = days.items()
    if not _is_only_a_date(text) or _is_anothers(scene, text, claim.label.name):
        return None
    quoted = claim.value.wording is Wording.QUOTED and claim.value.name not in text.text
    return Finding(
        truth=graded(day in weekdays_in(claim.value.name), GOOD),
        seen=f'the day reads "{text.text}" at {scene.where(text.box)}',
        boxes=(text.box,),
        fails_only=bool(
            quoted or claim.label.places or flaw_of(scene, scene.text.read(text.first.box))
        ),
    )


def _is_only_a_date(text: Passage) -> bool:
    """Tell whether a text has nothing but a date.

    "Closed until Monday" does not say what day it is.
    """
    words = re.sub(r"\d+ ?°[CF]?|[\W\d]+", " ", text.text)
    return lexicon().covers(words, "WEEKDAY", "MONTH", "BESIDE_A_DAY")


def _tab_count(finder: Finder, claim: HasValue) -> Finding | None:
    if len(lines := boxed_numbers(finder.scene)) != 1:
        return None
    shown = Shown(text=lines[0].text, box=lines[0].box, confidence=lines[0].confidence)
    placed = all(finder.zone(place).admits(shown.box) >= SURE for place in claim.label.places)
    finding = compare(finder.scene, claim, [shown])
    return finding and replace(finding, fails_only=not placed)


def _of_the_form(scene: Scene, form: str) -> list[Passage]:
    """Return the texts that are of a form, unless a longer text has one in it too."""
    texts = [one for one in passages_of(scene) if one.first.chance(Role.HINT) < UNCLEAR]
    if form == "sky":
        found = [one for one in texts if lexicon().occurs("SKY", one.text)]
        return [one for one in found if lexicon().covers(one.text, "SKY")] or found
    texts = [one for one in texts if form == "percentage" or one.first.bar is not Bar.STATUS]
    found = [one for one in texts if _FORMS[form].search(one.text)]
    return found if all(_FORMS[form].fullmatch(one.text) for one in found) else []


def _dominant(scene: Scene) -> list[Passage]:
    texts = [one for one in passages_of(scene) if one.first.role is not Role.KEY]
    texts.sort(key=lambda one: -one.first.box.height)
    return [
        first
        for first in texts[:1]
        if _LONE_NUMBER.fullmatch(first.text)
        if all(_DOMINANT * one.first.box.height < first.box.height for one in texts[1:])
    ]


def _is_anothers(scene: Scene, text: Passage, name: str) -> bool:
    label, chance = scene.page.owner(text.first)
    if not label or label.kind is not Kind.TEXT or chance < UNCLEAR or label.role is Role.TITLE:
        return False
    return bool(gist_of(scene.text.read(label.box).text).lacks(gist_of(name)))


def _is_in_its_setting(scene: Scene, form: str, text: Passage) -> bool:
    """A clock looks like a stopwatch, a tone control like a dialling code, "Clear" like a sky."""
    if form == "address":
        return text.first.chance(Role.ENTRY, Role.TITLE) > UNCLEAR
    if form == "sky":
        return any(one.quantity.family == "temperature" for one in numbers_of(scene))
    texts = passages_of(scene) if form == "dialling code" else heads_of(scene)
    needs = [gist_of(word) for word in lexicon().phrases("FORMED_AMONG", form)]
    return not needs or any(not one.gist.lacks(need) for one in texts for need in needs)
