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
from device_agent_sidecar.local.checks.pages.title_places import (
    LESSER,
    UPPER_PART,
    is_alone_at_the_top,
    is_placed_as_a_title,
    other_texts,
)
from device_agent_sidecar.local.checks.search.target_search import TargetCandidate
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.listing import Listing
from device_agent_sidecar.local.screen.overlays import panel_of
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.scene import Scene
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
        truth = is_title(finder.scene, label)
        truth = max(truth, UNCLEAR) if placed else truth
        if not target.places and not claim.of_the_page:
            truth = max(truth, GOOD * _is_the_one_heading(finder.scene, label))
        if target.places and not placed:
            truth = max(truth, GOOD * _opens_the_overlay(finder.scene, label))
        if claim.of_the_page or InArea("title bar") in target.places:
            truth = max(truth, GOOD * _is_in_the_app_bar(finder.scene, label))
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
    chance = title_chance(scene.page, text, only_page=only_page)
    listed = Listing(scene.nodes, label.box, scene.text.read(text.box).text).is_title()
    uncovered = text.chance(Flag.COVERED) < UNCLEAR and scene.page.opened[Layer.PAGE] > UNCLEAR
    if chance < GOOD and ((listed and uncovered) or is_placed_as_a_title(scene, text)):
        return GOOD
    return max(chance, UNCLEAR * is_alone_at_the_top(scene, text))


def _is_the_one_heading(scene: Scene, label: TargetCandidate) -> bool:
    """Tell whether a label is a page's only heading and its largest text.

    On a slide with no title bar, the large heading under the picture is called its title.
    """
    heads = [one for one in scene.page.of_kind(Kind.TEXT) if one.role in (Role.TITLE, Role.HEADING)]
    only = len({scene.page.lines_of(one)[0] for one in heads}) == 1
    return (
        only
        and heads[0] is scene.page.at(label.box, Kind.TEXT)
        and is_prominent(scene, label, title=False)
    )


def _opens_the_overlay(scene: Scene, label: TargetCandidate) -> bool:
    """Tell whether a label is a dialog's first line, and is set as a title or a heading."""
    text, panel = scene.page.at(label.box, Kind.TEXT), panel_of(scene, Overlay.POPUP)
    if text is None or panel is None or text.chance(Role.TITLE, Role.HEADING) < UNCLEAR:
        return False
    return text is next(
        (one for one in scene.page.of_kind(Kind.TEXT) if panel.contains(*one.box.centre)), None
    )


def _is_in_the_app_bar(scene: Scene, label: TargetCandidate) -> bool:
    """The app bar keeps its title when a dialog dims it."""
    text = scene.page.at(label.box, Kind.TEXT)
    return text is not None and text.role is Role.TITLE and _is_alone_in_the_bar(scene.page, text)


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


def leads_the_content(scene: Scene, label: TargetCandidate) -> bool:
    """Tell whether a label is the page's one heading, with at most the app's name above it."""
    page = scene.page
    if (text := page.at(label.box, Kind.TEXT)) is None or text.chance(Flag.COVERED) > UNCLEAR:
        return False
    others = other_texts(page, text)
    above = [one for one in others if one.box.top < text.box.bottom]
    below = [one for one in others if one not in above]
    lesser = all(one.box.height < text.box.height and one.role is not Role.HEADING for one in below)
    first = all(one.role is Role.TITLE and not same_row(one.box, text.box) for one in above)
    heading = text.layer is Layer.PAGE and text.chance(Role.HEADING, Role.TITLE) > LEANING
    return heading and first and lesser and text.box.top < UPPER_PART * scene.frame.height


def title_chance(page: Page, text: Element, *, only_page: bool = False) -> float:
    """Return the chance that the screen model gives a text of being the title."""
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
        return max(presumed(chance), GOOD * (not rivals or _is_alone_in_the_bar(page, text)))
    if not rivals and text.chance(Role.HEADING, Role.TITLE) > UNCLEAR:
        # The claim says that there is a title, and nothing else could be it.
        return presumed(chance)
    return max(chance, UNCLEAR * (1 - max(rivals, default=0.0)) * is_first)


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
