"""Claims about a page's title, and about which page is open."""

import re
from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.common.folding import fold
from device_agent_sidecar.claims.glossary import synonyms_of, translations_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import InOverlay, OnPage, Subject, Titled, Wording
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.labels import resting_on
from device_agent_sidecar.local.checks.lists import lists_of, tab_bars_of
from device_agent_sidecar.local.checks.neighbours import same_row
from device_agent_sidecar.local.checks.target_search import TargetCandidate
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.listing import Listing
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.terms import TOGGLES, Bar, Flag, Kind, Layer, Role

# Type of less than this share of a title's height is not taken for it.
_LESSER = 0.85


def check_title(finder: Finder, claim: Titled) -> Finding:
    """Check that a text is the title of the page, or of what is open over it."""
    target = replace(claim.target, noun=Noun.TITLE)
    search = finder.search_for(target)
    if not (labels := search.every()):
        return search.not_found()
    # A card or a section has a title of its own.
    placed = any(not isinstance(place, InOverlay) for place in target.places)
    findings = []
    for label in labels:
        truth = _is_title(finder.scene, label)
        truth = max(truth, UNCLEAR) if placed else truth
        manner = "" if truth > LEANING else "not " if truth < POSSIBLE else "perhaps "
        seen = f"{search.account(label)}, {manner}as the title"
        finding = Finding(truth=truth, seen=seen, by_hierarchy=label.sighting.by_hierarchy)
        findings.append(resting_on(finding, label))
    return max(findings, key=lambda finding: finding.truth)


def check_page(finder: Finder, claim: OnPage) -> Finding:
    """Check that a text is the title, or the selected tab or entry of the side navigation."""
    scene = finder.scene
    search = finder.search_for(replace(claim.target, noun=Noun.PAGE))
    labels = search.every()
    for name in () if labels else _other_names(scene, claim.target):
        other = finder.search_for(replace(search.target, name=name, wording=Wording.DESCRIPTION))
        labels += other.every()
    if not labels:
        return _not_named(finder, claim.target, search.not_found())
    findings = []
    for label in labels:
        as_tab = _is_open_tab(scene, label)
        if claim.may_mean_present and as_tab is not None:
            as_tab = max(as_tab, UNCLEAR)
        truth = _is_title(scene, label, only_page=True) if as_tab is None else as_tab
        part = "title" if as_tab is None else "selected tab"
        seen = f"{search.account(label)}, {'as' if truth > UNCLEAR else 'but not as'} the {part}"
        if as_tab is None and truth < UNCLEAR and _may_name_the_page(scene, label):
            truth = UNCLEAR
        # A page is known by more than its title, so only another tab rules it out for good.
        finding = Finding(truth=truth, seen=seen, fails_only=as_tab is None and truth < UNCLEAR)
        findings.append(resting_on(finding, label))
    return max(findings, key=lambda finding: finding.truth)


def titles_of(page: Page) -> list[Element]:
    """Return the first line of each text that may be a title, likeliest first."""
    titles = [one for one in page.of_kind(Kind.TEXT) if one.chance(Role.TITLE) > POSSIBLE]
    firsts = dict.fromkeys(page.lines_of(title)[0] for title in titles)
    return sorted(firsts, key=lambda title: -title.chance(Role.TITLE))


def _is_title(scene: Scene, label: TargetCandidate, *, only_page: bool = False) -> float:
    if (text := scene.page.at(label.box, Kind.TEXT)) is None:
        return UNCLEAR
    chance = _title_chance(scene.page, text, only_page=only_page)
    listed = Listing(scene.nodes, label.box, scene.text.read(text.box).text).is_title()
    uncovered = text.chance(Flag.COVERED) < UNCLEAR and scene.page.opened[Layer.PAGE] > UNCLEAR
    return max(chance, GOOD) if listed and uncovered else chance


def _title_chance(page: Page, text: Element, *, only_page: bool = False) -> float:
    chance = text.chance(Role.TITLE)
    if text.chance(Flag.COVERED) > UNCLEAR or (only_page and text.layer is not Layer.PAGE):
        return UNCLEAR if chance > POSSIBLE else chance
    rivals = [
        t.chance(Role.TITLE) for t in titles_of(page) if t is not text and t.layer is text.layer
    ]
    # Where nothing else is the title, the first heading serves as one.
    as_heading = text.chance(Role.HEADING) * (1 - max(rivals, default=0.0))
    above = (one for one in page.of_kind(Kind.TEXT) if one.box.bottom <= text.box.top)
    is_first = all(one.bar is Bar.STATUS or one.layer is not text.layer for one in above)
    chance = min(1.0, chance + as_heading * (1 if is_first else UNCLEAR))
    if _heads_the_page(page, text):
        return max(presumed(chance), GOOD * _is_alone_in_the_bar(page, text))
    if not rivals and text.chance(Role.HEADING, Role.TITLE) > UNCLEAR:
        # The claim says that there is a title, and nothing else could be it.
        return presumed(chance)
    return max(chance, UNCLEAR * (1 - max(rivals, default=0.0)) * is_first)


def _heads_the_page(page: Page, text: Element) -> bool:
    """Tell whether a title is in its layer's first row, with only smaller type beside it.

    The label of a back button names the page before, and may be as large as the title.
    """
    others = [one for one in page.of_kind(Kind.TEXT) if one not in page.lines_of(text)]
    others = [one for one in others if one.layer is text.layer and one.bar is not Bar.STATUS]
    level = [one.box for one in others if one.box.top < text.box.bottom]
    lesser = all(
        same_row(box, text.box) and box.height < _LESSER * text.box.height for box in level
    )
    return lesser and text.role is Role.TITLE


def _is_alone_in_the_bar(page: Page, text: Element) -> bool:
    in_bar = [one for one in page.of_kind(Kind.TEXT) if one.chance(Bar.APP) > POSSIBLE]
    return in_bar == [text] and text.chance(Bar.APP) > LEANING


def _other_names(scene: Scene, target: Subject) -> list[str]:
    """List what else a page may be called: "Settings" for 设置, "Sound" for "Sound settings"."""
    if target.wording is Wording.QUOTED:
        return []
    short = lexicon().trimmed(target.name, before="", after="SETTINGS_OF")
    name = lexicon().trimmed(target.name, before="", after="PAGE_NOUN")
    # A player may be headed "Bluetooth" too, but has nothing to set.
    has_settings = short != target.name and bool(scene.page.of_kind(*TOGGLES))
    names = [name, short] if has_settings else [name]
    others = [other for name in names for other in (name, *translations_of(name))]
    return [other for other in dict.fromkeys(others) if other != target.name]


def _may_name_the_page(scene: Scene, label: TargetCandidate) -> bool:
    """An entry of a list or a grid leads to the page that it names. Any other text may head it."""
    text = scene.page.at(label.box, Kind.TEXT)
    an_entry = text and any(text in rows and text.bar is Bar.NONE for rows in lists_of(scene.page))
    return not an_entry and not (text and text.role is not Role.HEADING and _names_shown(scene))


def _names_shown(scene: Scene) -> list[str]:
    """Read the sure title, and the selected tabs."""
    tabs = [tab for bar in tab_bars_of(scene.page) for tab in bar if tab.kind is Kind.TEXT]
    chosen = [tab for tab in tabs if selection_at(scene, tab)[0] > FAIR]
    titles = [one for one in titles_of(scene.page) if _title_chance(scene.page, one) > FAIR]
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
    known = name[0].isupper() or lexicon().has("COMMON_LABEL", name)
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
