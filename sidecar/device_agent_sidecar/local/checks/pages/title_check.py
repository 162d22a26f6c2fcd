"""Claims about a page's title."""

from dataclasses import replace

from device_agent_sidecar.claims.model import InArea, InOverlay, Titled
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.claims.vocabulary import Role as Noun
from device_agent_sidecar.evidence.calibration import presumed
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.checks.finding.finder import Finder
from device_agent_sidecar.local.checks.finding.labels import resting_on
from device_agent_sidecar.local.checks.pages.headlines import (
    headlines_of,
    is_a_logo,
    is_on_the_page,
)
from device_agent_sidecar.local.checks.pages.title_places import (
    LESSER,
    is_alone_at_the_top,
    is_placed_as_a_title,
    other_texts,
)
from device_agent_sidecar.local.checks.search.target_search import TargetCandidate
from device_agent_sidecar.local.checks.structure.page_signs import has_few_texts
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.listing import Listing
from device_agent_sidecar.local.screen.overlays import panel_of
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.passages import worded_texts
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Role

_BARS = frozenset({InArea("title bar"), InArea("covered page")})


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
        truth = is_title(finder.scene, label, only_page=claim.of_the_page)
        truth = max(truth, UNCLEAR) if placed else truth
        if not target.places:
            truth = max(truth, GOOD * is_a_headline(finder.scene, label, alone=True))
        if target.places and not placed:
            truth = max(truth, GOOD * _opens_the_overlay(finder.scene, label))
        if claim.of_the_page or not _BARS.isdisjoint(target.places):
            truth = max(truth, GOOD * is_in_the_app_bar(finder.scene, label))
        manner = "" if truth > LEANING else "not " if truth < POSSIBLE else "perhaps "
        seen = f"{search.account(label)}, {manner}as the title"
        finding = Finding(truth=truth, seen=seen, by_hierarchy=label.sighting.by_hierarchy)
        findings.append(resting_on(finding, label))
    return max(findings, key=lambda finding: finding.truth)


def titles_of(page: Page) -> list[Element]:
    """Return the first line of each text that may be a title, likeliest first."""
    titles = [one for one in page.of_kind(Kind.TEXT) if one.chance(Role.TITLE) > POSSIBLE]
    firsts = dict.fromkeys(page.lines_of(title)[0] for title in titles)
    return sorted(firsts, key=lambda title: -title.chance(Role.TITLE))


def is_title(scene: Scene, label: TargetCandidate, *, only_page: bool = False) -> float:
    """Return the chance that a label is the title, by its look, its place or the hierarchy."""
    if (text := scene.page.at(label.box, Kind.TEXT)) is None:
        return UNCLEAR
    chance = title_chance(scene.page, text)
    if only_page and not is_on_the_page(scene, text):
        chance = min(chance, UNCLEAR)
    listed = Listing(scene.nodes, label.box, scene.text.read(text.box).text).is_title()
    uncovered = text.chance(Flag.COVERED) < UNCLEAR and scene.page.opened[Layer.PAGE] > UNCLEAR
    if chance < GOOD and ((listed and uncovered) or is_placed_as_a_title(scene, text)):
        return GOOD
    return max(chance, UNCLEAR * is_alone_at_the_top(scene, text))


def is_a_headline(scene: Scene, label: TargetCandidate, *, alone: bool = False) -> bool:
    """Tell whether a label opens the page in large type; if `alone`, with no title bar over it."""
    text, heads = scene.page.at(label.box, Kind.TEXT), headlines_of(scene)
    logos = [one.first for one in heads if is_a_logo(one) and one.first.bar is Bar.NONE]
    titled = any(
        one is not text and one.role is Role.TITLE and one not in logos
        for one in titles_of(scene.page)
    )
    # The one heading of a slide is called its title, whatever its picture says.
    others = (one for one in worded_texts(scene) if one.first is not text)
    sole = alone and text is not None and text.role is Role.HEADING and has_few_texts(scene)
    sole = sole and all(one.first.role is not Role.HEADING for one in others)
    large = any(one.first is text for one in heads) or (
        sole and is_prominent(scene, label, title=False)
    )
    return large and not (alone and titled)


def _opens_the_overlay(scene: Scene, label: TargetCandidate) -> bool:
    """Tell whether a label is a dialog's first line, and is set as a title or a heading."""
    text, panel = scene.page.at(label.box, Kind.TEXT), panel_of(scene, Overlay.POPUP)
    if text is None or panel is None or text.chance(Role.TITLE, Role.HEADING) < UNCLEAR:
        return False
    return text is next(
        (one for one in scene.page.of_kind(Kind.TEXT) if panel.contains(*one.box.centre)), None
    )


def is_in_the_app_bar(scene: Scene, label: TargetCandidate) -> bool:
    """The app bar keeps its title when a dialog dims it."""
    text = scene.page.at(label.box, Kind.TEXT)
    if text is None or text.role is not Role.TITLE or text.layer is not Layer.PAGE:
        return False
    return _is_alone_in_the_bar(scene.page, text) or _heads_the_page(scene.page, text)


def is_prominent(scene: Scene, label: TargetCandidate, *, title: bool) -> bool:
    """Tell whether a label is set larger than all other words, or if `title`, is any heading."""
    page = scene.page
    if (text := page.at(label.box, Kind.TEXT)) is None or text.chance(Flag.COVERED) > UNCLEAR:
        return False
    worded = (
        one
        for one in other_texts(page, text)
        if one.has_digit < UNCLEAR and one.box.width > 2 * one.box.height
    )
    largest = all(one.box.height < LESSER * text.box.height for one in worded)
    return largest or (title and text.chance(Role.TITLE, Role.HEADING) > FAIR)


def title_chance(page: Page, text: Element) -> float:
    """Return the chance that the screen model gives a text of being the title."""
    chance = text.chance(Role.TITLE)
    if text.chance(Flag.COVERED) > UNCLEAR:
        return UNCLEAR if chance > POSSIBLE else chance
    if _is_under_a_larger_title(page, text):
        return min(chance, UNCLEAR) if text.role is Role.TITLE else min(chance, 1 - FAIR)
    others = other_texts(page, text)
    rivals = [one.chance(Role.TITLE) for one in titles_of(page) if one in others]
    # Where nothing else is the title, the first heading serves as one.
    as_heading = text.chance(Role.HEADING) * (1 - max(rivals, default=0.0))
    is_first = not any(one.box.bottom <= text.box.top for one in others)
    chance = min(1.0, chance + as_heading * (1 if is_first else UNCLEAR))
    if _heads_the_page(page, text):
        return max(presumed(chance), GOOD * (not rivals or _is_alone_in_the_bar(page, text)))
    if not rivals and text.chance(Role.HEADING, Role.TITLE) > UNCLEAR:
        # The claim says that there is a title, and nothing else could be it.
        return presumed(chance)
    return max(chance, UNCLEAR * (1 - max(rivals, default=0.0)) * is_first)


def _is_under_a_larger_title(page: Page, text: Element) -> bool:
    """Tell whether a larger title stands over a text, which then heads a card at most."""
    over = (one for one in other_texts(page, text) if one.box.bottom <= text.box.top)
    return any(one.role is Role.TITLE and LESSER * one.box.height > text.box.height for one in over)


def _heads_the_page(page: Page, text: Element) -> bool:
    """Tell whether a title is in its layer's first row, with only smaller type beside it.

    The label of a back button names the page before, and may be as large as the title.
    """
    level = [one.box for one in other_texts(page, text) if one.box.top < text.box.bottom]
    lesser = all(same_row(box, text.box) and box.height < LESSER * text.box.height for box in level)
    return lesser and text.role is Role.TITLE


def _is_alone_in_the_bar(page: Page, text: Element) -> bool:
    in_bar = [one for one in page.of_kind(Kind.TEXT) if one.chance(Bar.APP) > POSSIBLE]
    return in_bar == [text] and text.chance(Bar.APP) > LEANING
