"""Claims about which page is open."""

from dataclasses import replace

from device_agent_sidecar.claims.gist import Gist, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import InArea, OnPage, Subject, Wording
from device_agent_sidecar.claims.states import signed_in
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import absence_doubt
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.labels import resting_on
from device_agent_sidecar.local.checks.pages.account_pages import offer_to_log_in, takes_an_account
from device_agent_sidecar.local.checks.pages.known_pages import sign_of
from device_agent_sidecar.local.checks.pages.opening_pages import is_a_step
from device_agent_sidecar.local.checks.pages.other_pages import another_page
from device_agent_sidecar.local.checks.pages.page_heads import by_its_heads, heads_of, page_holds
from device_agent_sidecar.local.checks.pages.page_names import (
    names_shown,
    not_named,
    other_names,
)
from device_agent_sidecar.local.checks.pages.page_topics import PageName, page_name, part_and_whole
from device_agent_sidecar.local.checks.pages.title_check import (
    is_a_headline,
    is_in_the_app_bar,
    is_prominent,
    is_title,
)
from device_agent_sidecar.local.checks.search.target_search import (
    SURE,
    TargetCandidate,
    TargetSearch,
)
from device_agent_sidecar.local.checks.structure.lists import lists_of
from device_agent_sidecar.local.screen.passages import worded_texts
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.terms import Bar, Kind, Layer, Role

# An app's name stands among the first texts of its page. Later it may be a way to log in.
_HEAD = 3
# After so many texts, a heading is that of a section.
_LATE = 4


def check_page(finder: Finder, claim: OnPage) -> Finding:
    """Check a page by its title or its selected tab, or else by what is on it."""
    scene, target = finder.scene, claim.target
    if offer := _signed_out(scene, target):
        return offer
    finding = _by_its_name(finder, claim)
    if target.wording is Wording.QUOTED or (not finding.cause and finding.truth >= SURE):
        return finding
    name = page_name(target.name)
    by_content = by_its_heads(scene, name) or _as_a_step(scene, name) or _by_its_sort(scene, name)
    if by_content and (target.places or target.rank):
        by_content = replace(by_content, fails_only=True)
    if not finding.cause and finding.truth <= 1 - FAIR:
        # A login form has a button of that name, which is no title. Another tab outranks it.
        outranked = by_content and by_content.truth > UNCLEAR and finding.fails_only
        return by_content if by_content and outranked else finding
    if by_content or finding.truth > LEANING:
        return by_content or finding
    return _as_a_part(finder, claim) or another_page(scene, name) or finding


def _as_a_part(finder: Finder, claim: OnPage) -> Finding | None:
    """Check "the Bluetooth tab of the settings" as the Bluetooth page, on a screen of settings."""
    if not (parts := part_and_whole(claim.target.name)):
        return None
    scene, whole = finder.scene, page_name(parts[1])
    finding = check_page(finder, replace(claim, target=replace(claim.target, name=parts[0])))
    named = any(not one.gist.lacks(whole.spelt) for one in heads_of(scene))
    named = named or any(one.gist.says_the_same(whole.spelt) for one in worded_texts(scene)[:2])
    named = named or (whole.sort == "onboarding" and not whole.topic.words and is_a_step(scene))
    return replace(finding, fails_only=finding.fails_only or not named)


def _as_a_step(scene: Scene, name: PageName) -> Finding | None:
    """Check "the Bluetooth permission onboarding page" by its heading."""
    if name.sort != "onboarding" or not is_a_step(scene):
        return None
    return by_its_heads(scene, name._replace(spelt=name.topic))


def _signed_out(scene: Scene, target: Subject) -> Finding | None:
    """Any screen that offers to log in shows that nobody is signed in."""
    if target != signed_in().target or not (offer := offer_to_log_in(scene)):
        return None
    seen = f'it offers "{offer.text}" at {scene.where(offer.box)}'
    return Finding(truth=GOOD, seen=seen, boxes=(offer.box,), fails_only=True)


def _by_its_name(finder: Finder, claim: OnPage) -> Finding:
    scene = finder.scene
    search = finder.search_for(replace(claim.target, noun=Noun.PAGE))
    findings = [_at_label(scene, claim, search, label) for label in search.every()]
    settled = any(finding.truth >= SURE for finding in findings)
    for name, enough in () if settled else other_names(scene, claim.target):
        other = finder.search_for(replace(search.target, name=name, wording=Wording.DESCRIPTION))
        found = (_at_label(scene, claim, other, label) for label in other.every())
        findings += (
            one if enough else replace(one, truth=min(one.truth, UNCLEAR)) for one in found
        )
    if not findings:
        return not_named(finder, claim.target, search.not_found())
    return max(findings, key=lambda finding: finding.truth)


def _at_label(scene: Scene, claim: OnPage, search: TargetSearch, label: TargetCandidate) -> Finding:
    as_tab, as_title = _is_open_tab(scene, label), is_title(scene, label, only_page=True)
    if InArea("covered page") in claim.target.places:
        as_title = max(as_title, GOOD * is_in_the_app_bar(scene, label))
    if claim.may_mean_present and as_tab is not None:
        as_tab = max(as_tab, UNCLEAR)
    if as_tab is None or as_title >= SURE:
        as_tab, as_title = None, max(as_title, GOOD * is_a_headline(scene, label))
    truth, part = (as_title, "title") if as_tab is None else (as_tab, "selected tab")
    seen = f"{search.account(label)}, {'as' if truth > UNCLEAR else 'but not as'} the {part}"
    if as_tab is None and truth < UNCLEAR and _may_name_the_page(scene, label):
        truth = UNCLEAR
    # A page is known by more than its title, so only another tab rules it out for good.
    finding = Finding(truth=truth, seen=seen, fails_only=as_tab is None and truth < UNCLEAR)
    return resting_on(finding, label)


def _by_its_sort(scene: Scene, name: PageName) -> Finding | None:
    """Check "the Spotify player": a page of that sort, with the other words on it."""
    if lexicon().has("FIRST_PAGE", name.spelt.text) and not name.holds:
        # An app has a home page too, so only a pass follows.
        truth, seen = sign_of(scene, "launcher")
        return Finding(truth=truth, seen=seen) if truth > UNCLEAR else None
    if not name.sort or (name.sort in ("launcher", "apps") and name.topic.words):
        return None
    truth, seen = sign_of(scene, name.sort)
    # A radio plays with no playback button.
    if truth < UNCLEAR and name.sort == "player" and name.topic.has(*gist_of("radio").words):
        return None
    if truth < UNCLEAR and not absence_doubt(scene, scene.region) and not scene.photographed:
        return Finding(truth=truth, seen=seen, from_absence=True, fails_only=True)
    holds = all(page_holds(scene, what) for what in name.holds - {"entry"})
    holds = holds and ("entry" not in name.holds or takes_an_account(scene))
    fits = truth > UNCLEAR and holds and _is_of(scene, name.topic)
    return Finding(truth=truth, seen=seen) if fits else None


def _is_of(scene: Scene, owner: Gist) -> bool:
    """Tell whether a page has the name of its app, and not only in a link to another page."""
    texts = worded_texts(scene)
    named = texts[:_HEAD]
    if not (lexicon().occurs("PROVIDER", owner.text) or any(word.known for word in owner.words)):
        named = [one for one in texts if not lexicon().occurs("LINKS_ELSEWHERE", one.text)]
    if lexicon().has("LOGS_IN_BY", owner.text):
        labels = (one for one in texts if one.first.role is not Role.BUTTON)
        named = [one for one in labels if one.gist.says_the_same(owner) or one is texts[0]]
    return not owner.moods and (not owner.words or any(not t.gist.lacks(owner) for t in named))


def _may_name_the_page(scene: Scene, label: TargetCandidate) -> bool:
    """An entry of a list or a grid leads to the page that it names. An early text may head it."""
    if (text := scene.page.at(label.box, Kind.TEXT)) is None:
        return True
    if lexicon().occurs("ENTERING", scene.text.read(text.box).text):
        return True
    if any(text in rows and text.bar is Bar.NONE for rows in lists_of(scene.page)):
        return False
    content = [one.first for one in worded_texts(scene) if one.first.bar is Bar.NONE]
    before = sum(one.box.bottom < text.box.top and one.layer is text.layer for one in content)
    if before > _LATE and not is_prominent(scene, label, title=False):
        return False
    early = text.role is Role.LABEL and text.layer is Layer.PAGE and before <= _HEAD
    return early or text.role is Role.HEADING or not names_shown(scene)


def _is_open_tab(scene: Scene, label: TargetCandidate) -> float | None:
    text = scene.page.at(label.box, Kind.TEXT)
    if text is None or text.chance(Bar.TABS, Bar.SIDE) < UNCLEAR:
        return None
    return selection_at(scene, text)[0]
