"""Claims about which page is open."""

import re
from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.common.folding import fold
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.glossary import synonyms_of, translations_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import OnPage, Subject, Wording
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, UNCLEAR
from device_agent_sidecar.local.checks.absence import absence_doubt
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.known_pages import sign_of
from device_agent_sidecar.local.checks.labels import resting_on
from device_agent_sidecar.local.checks.lists import lists_of, looks_like_a_list, tab_bars_of
from device_agent_sidecar.local.checks.target_search import SURE, TargetCandidate, TargetSearch
from device_agent_sidecar.local.checks.title_check import (
    is_title,
    leads_the_content,
    title_chance,
    titles_of,
)
from device_agent_sidecar.local.screen.passages import (
    all_that_is_said,
    can_spell,
    labels_like,
    mentions,
    passages_of,
)
from device_agent_sidecar.local.screen.player import may_have_a_player
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.terms import TOGGLES, Bar, Kind, Layer, Role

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
    return finding if decided else by_content or _never_named(finder.scene, claim.target) or finding


def _by_its_name(finder: Finder, claim: OnPage) -> Finding:
    scene = finder.scene
    search = finder.search_for(replace(claim.target, noun=Noun.PAGE))
    findings = [_at_label(scene, claim, search, label) for label in search.every()]
    settled = any(finding.truth >= SURE for finding in findings)
    for name, enough in () if settled else _other_names(scene, claim.target):
        other = finder.search_for(replace(search.target, name=name, wording=Wording.DESCRIPTION))
        found = (_at_label(scene, claim, other, label) for label in other.every())
        findings += (
            one if enough else replace(one, truth=min(one.truth, UNCLEAR)) for one in found
        )
    if not findings:
        return _not_named(finder, claim.target, search.not_found())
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


def _other_names(scene: Scene, target: Subject) -> list[tuple[str, bool]]:
    """List what else a page may be called, each with whether such a title is enough to pass."""
    if target.wording is Wording.QUOTED:
        return []
    name = lexicon().trimmed(target.name, before="", after="PAGE_NOUN")
    short, rest = (
        lexicon().trimmed(name, before="", after="PAGE_WITH"),
        lexicon().ending("PAGE_WITH", name),
    )
    names = (
        {name: True}
        # A field of that name says nothing against a page for entering it.
        if short == name or rest == "entry"
        else {name: True, short: _has(scene, rest) or _is_of_settings(short, rest)}
    )
    others = {
        other: enough
        for name, enough in reversed(names.items())
        for other in (name, *translations_of(name), *labels_like(scene, name))
    }
    if rest in ("choice", "entry"):
        # Its title is a request: "Choose your language", "Enter your phone number".
        verb = "ENTERING" if rest == "entry" else "CHOOSING"
        asks = (
            p.text
            for p in passages_of(scene)
            if lexicon().occurs(verb, p.text) and not p.gist.lacks(gist_of(short))
        )
        others |= dict.fromkeys(asks, True)
    return [pair for pair in others.items() if fold(pair[0]) != fold(target.name)]


def _is_of_settings(name: str, rest: str | None) -> bool:
    return rest == "controls" and lexicon().has("ALWAYS_SETTINGS", name)


def _has(scene: Scene, what: str | None) -> bool:
    """Tell whether a page has controls or a list. A player may be headed "Bluetooth" too."""
    page = scene.page
    if what == "controls":
        in_a_menu = any(bar[0].bar is Bar.SIDE for bar in tab_bars_of(page))
        settable = in_a_menu or page.of_kind(Kind.SLIDER) or page.of_kind(Kind.FIELD)
        return bool(page.of_kind(*TOGGLES) or (settable and not may_have_a_player(scene)))
    if what in ("list", "choice"):
        # The fields of a form stand in a column too.
        return any(map(looks_like_a_list, lists_of(page))) and page.opened[Layer.KEYBOARD] < UNCLEAR
    return what == "anything"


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
    names = _names_shown(scene)
    wanted = gist_of(target.name).without("PAGE_WORD", "TAB_WORD")
    shown = gist_of(" . ".join(name for name in names if not wanted.lacks(gist_of(name))))
    if len(names) < 2 or not shown.words or shown.lacks(wanted) or wanted.moods:
        return None
    return Finding(truth=GOOD, seen=f"the page is {' and '.join(f'{name!r}' for name in names)}")


def _never_named(scene: Scene, target: Subject) -> Finding | None:
    """Fail a page that always shows its name, as an inbox does, where the name is nowhere."""
    words = [
        word for word in gist_of(target.name).words if lexicon().has("NAMES_ITSELF", word.sense)
    ]
    if (
        not words
        and lexicon().ending("PAGE_WITH", target.name) == "list"
        and not lists_of(scene.page)
    ):
        words = list(gist_of(target.name).words[:-1])
    if not words or absence_doubt(scene, scene.region) or scene.photographed:
        return None
    said = all_that_is_said(scene)
    if not can_spell(said, words) or any(mentions(said, word) for word in words):
        return None
    seen = f'nothing on the screen says "{words[0].written}"'
    return Finding(truth=1 - FAIR, seen=seen, from_absence=True, fails_only=True)


def _may_name_the_page(scene: Scene, label: TargetCandidate) -> bool:
    """An entry of a list or a grid leads to the page that it names. Any other text may head it."""
    text = scene.page.at(label.box, Kind.TEXT)
    an_entry = text and any(text in rows and text.bar is Bar.NONE for rows in lists_of(scene.page))
    return not an_entry and not (text and text.role is not Role.HEADING and _names_shown(scene))


def _names_shown(scene: Scene) -> list[str]:
    """Read the sure title, and the selected tabs."""
    tabs = [tab for bar in tab_bars_of(scene.page) for tab in bar if tab.kind is Kind.TEXT]
    chosen = [tab for tab in tabs if selection_at(scene, tab)[0] > FAIR]
    titles = [one for one in titles_of(scene.page) if title_chance(scene.page, one) > FAIR]
    titles = [title for title in titles if title.has_digit < UNCLEAR]
    return [scene.text.read(name.box).text for name in titles + chosen]


def _is_open_tab(scene: Scene, label: TargetCandidate) -> float | None:
    text = scene.page.at(label.box, Kind.TEXT)
    if text is None or text.chance(Bar.TABS, Bar.SIDE) < UNCLEAR:
        return None
    return selection_at(scene, text)[0]


def _not_named(finder: Finder, target: Subject, absent: Finding) -> Finding:
    """A page need not show its name, so its absence counts only where another name is shown."""
    scene = finder.scene
    # "The Grid Template screen" names a page, where "the login screen" describes one.
    name = lexicon().trimmed(target.name, before="", after="SETTINGS_OF")
    describes = lexicon().occurs("PAGE_SORT", name) and not name.istitle()
    describes = describes or lexicon().ending("KNOWN_PAGE", name) is not None
    # "Cover art for the track" has a capital only because it begins the sentence.
    known = name.istitle() or name.isupper() or lexicon().has("COMMON_LABEL", name)
    known = known or (name[0].isupper() and name.isascii() and len(name.split()) <= 2)
    if target.wording is not Wording.QUOTED and known and not describes:
        search = finder.search_for(replace(target, name=name, noun="", wording=Wording.NAME))
        absent = absent if search.first() else search.not_found()
    if absent.cause or absent.truth > 1 - FAIR or target.wording is Wording.QUOTED:
        return replace(absent, fails_only=True)
    words, names = _names_shown(scene), [name, *synonyms_of(name)]
    names += [] if name.isascii() else re.findall("[A-Za-z][A-Za-z ]+", name)
    if not words or any(_may_mean(word, names) for word in words):
        return Finding.doubt(Cause.TARGET_NOT_FOUND, f"{absent.seen}, but it may be that page")
    return replace(absent, seen=f'{absent.seen}; the page is "{words[0]}"', fails_only=True)


def _may_mean(title: str, names: list[str]) -> bool:
    """Tell whether a title holds a name or is held by it, or is in a script that none is in."""
    comparable = [fold(name) for name in names if name.isascii() == title.isascii()]
    return not comparable or any(name in fold(title) or fold(title) in name for name in comparable)
