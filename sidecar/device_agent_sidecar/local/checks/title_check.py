"""Claims about a page's title, and about which page is open."""

from dataclasses import replace

from device_agent_protos.causes import Cause
from device_agent_protos.common.folding import fold
from device_agent_sidecar.claims.model import InOverlay, OnPage, Subject, Titled, Wording
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.finder import Finder
from device_agent_sidecar.local.checks.labels import resting_on
from device_agent_sidecar.local.checks.roles import tab_bars_of
from device_agent_sidecar.local.checks.target_search import TargetCandidate
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Role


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
    if not (labels := search.every()):
        return _not_named(finder, claim.target, search.not_found())
    findings = []
    for label in labels:
        as_tab = _is_open_tab(scene, label)
        if claim.may_mean_present and as_tab is not None:
            as_tab = max(as_tab, UNCLEAR)
        truth = _is_title(scene, label, only_page=True) if as_tab is None else as_tab
        part = "title" if as_tab is None else "selected tab"
        seen = f"{search.account(label)}, {'as' if truth > UNCLEAR else 'but not as'} the {part}"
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
    page = scene.page
    if (text := page.at(label.box, Kind.TEXT)) is None:
        return UNCLEAR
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
    if not rivals and text.chance(Role.HEADING, Role.TITLE) > UNCLEAR:
        # The claim says that there is a title, and nothing else could be it.
        return presumed(chance)
    return max(chance, UNCLEAR * (1 - max(rivals, default=0.0)) * is_first)


def _is_open_tab(scene: Scene, label: TargetCandidate) -> float | None:
    text = scene.page.at(label.box, Kind.TEXT)
    if text is None or text.chance(Bar.TABS, Bar.SIDE) < UNCLEAR:
        return None
    return selection_at(scene, text)[0]


def _not_named(finder: Finder, target: Subject, absent: Finding) -> Finding:
    """A page need not show its name, so its absence counts only where another name is shown."""
    scene = finder.scene
    # "The Grid Template screen" names a page, where "the login screen" describes one.
    if target.wording is not Wording.QUOTED and target.name.isascii() and target.name.istitle():
        search = finder.search_for(replace(target, noun="", wording=Wording.NAME))
        absent = absent if search.first() else search.not_found()
    if absent.cause or absent.truth > 1 - FAIR or target.wording is Wording.QUOTED:
        return replace(absent, fails_only=True)
    tabs = [tab for bar in tab_bars_of(scene.page) for tab in bar if tab.kind is Kind.TEXT]
    chosen = [tab for tab in tabs if selection_at(scene, tab)[0] > FAIR]
    names = [title for title in titles_of(scene.page) if title.chance(Role.TITLE) > FAIR] + chosen
    words = [scene.text.read(name.box).text for name in names]
    if not words or any(not word.isascii() or fold(word) in fold(target.name) for word in words):
        return Finding.doubt(Cause.TARGET_NOT_FOUND, f"{absent.seen}, but it may be that page")
    return replace(absent, seen=f'{absent.seen}; the page is "{words[0]}"', fails_only=True)
