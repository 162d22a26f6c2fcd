"""Claims about which page is open."""

from dataclasses import replace

from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import OnPage, Subject, Wording
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, UNCLEAR
from device_agent_sidecar.local.checks.absence import absence_doubt
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.known_pages import sign_of
from device_agent_sidecar.local.checks.labels import resting_on
from device_agent_sidecar.local.checks.lists import lists_of
from device_agent_sidecar.local.checks.page_names import (
    names_shown,
    never_named,
    not_named,
    other_names,
)
from device_agent_sidecar.local.checks.target_search import SURE, TargetCandidate, TargetSearch
from device_agent_sidecar.local.checks.title_check import (
    is_title,
    leads_the_content,
)
from device_agent_sidecar.local.screen.passages import (
    passages_of,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.terms import Bar, Kind, Role

# The name of an app stands among the first texts of its page.
_HEAD = 5


def check_page(finder: Finder, claim: OnPage) -> Finding:
    """Check a page by its title or its selected tab, or else by what is on it."""
    finding = _by_its_name(finder, claim)
    if claim.target.wording is Wording.QUOTED or (not finding.cause and finding.truth >= SURE):
        return finding
    by_content = _by_its_sort(finder.scene, claim.target) or _by_its_path(
        finder.scene, claim.target
    )
    if by_content and claim.target.places:
        by_content = replace(by_content, fails_only=True)
    decided = not finding.cause and finding.truth <= 1 - FAIR
    if decided and by_content and by_content.truth > UNCLEAR:
        # A login form has a button of that name, which is no title. Another tab outranks it.
        return by_content if finding.fails_only else finding
    return finding if decided else by_content or never_named(finder.scene, claim.target) or finding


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
    if claim.may_mean_present and as_tab is not None:
        as_tab = max(as_tab, UNCLEAR)
    if as_tab is None or as_title >= SURE:
        as_tab, as_title = None, max(as_title, GOOD * leads_the_content(scene, label))
    truth, part = (as_title, "title") if as_tab is None else (as_tab, "selected tab")
    seen = f"{search.account(label)}, {'as' if truth > UNCLEAR else 'but not as'} the {part}"
    if as_tab is None and truth < UNCLEAR and _may_name_the_page(scene, label):
        truth = UNCLEAR
    # A page is known by more than its title, so only another tab rules it out for good.
    finding = Finding(truth=truth, seen=seen, fails_only=as_tab is None and truth < UNCLEAR)
    return resting_on(finding, label)


def _by_its_sort(scene: Scene, target: Subject) -> Finding | None:
    """Check "the Spotify player": a page of that sort, with the other words on it."""
    name = lexicon().trimmed(target.name, before="", after="PAGE_NOUN")
    if (sort := lexicon().ending("KNOWN_PAGE", name)) is None:
        return None
    truth, seen = sign_of(scene, sort)
    if truth < UNCLEAR and not absence_doubt(scene, scene.region) and not scene.photographed:
        return Finding(truth=truth, seen=seen, from_absence=True, fails_only=True)
    whose = (
        ""
        if lexicon().has("KNOWN_PAGE", name)
        else lexicon().trimmed(name, before="", after="KNOWN_PAGE")
    )
    named = not whose or any(not p.gist.lacks(gist_of(whose)) for p in passages_of(scene)[:_HEAD])
    plain = not gist_of(whose).moods
    return Finding(truth=truth, seen=seen) if truth > UNCLEAR and named and plain else None


def _by_its_path(scene: Scene, target: Subject) -> Finding | None:
    """Check "the About page of Settings", where one is the title and the other a selected entry."""
    names = names_shown(scene)
    wanted = gist_of(target.name).without("PAGE_WORD", "TAB_WORD")
    shown = gist_of(" . ".join(name for name in names if not wanted.lacks(gist_of(name))))
    if len(names) < 2 or not shown.words or shown.lacks(wanted) or wanted.moods:
        return None
    return Finding(truth=GOOD, seen=f"the page is {' and '.join(f'{name!r}' for name in names)}")


def _may_name_the_page(scene: Scene, label: TargetCandidate) -> bool:
    """An entry of a list or a grid leads to the page that it names. Any other text may head it."""
    text = scene.page.at(label.box, Kind.TEXT)
    an_entry = text and any(text in rows and text.bar is Bar.NONE for rows in lists_of(scene.page))
    return not an_entry and not (text and text.role is not Role.HEADING and names_shown(scene))


def _is_open_tab(scene: Scene, label: TargetCandidate) -> float | None:
    text = scene.page.at(label.box, Kind.TEXT)
    if text is None or text.chance(Bar.TABS, Bar.SIDE) < UNCLEAR:
        return None
    return selection_at(scene, text)[0]
