"""Finds the large texts that open a page which has no title bar, or stand under one."""

from statistics import median

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.checks.pages.title_places import is_flat, reads_as_an_action
from device_agent_sidecar.local.checks.structure.page_signs import has_few_texts
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.overlays import showing
from device_agent_sidecar.local.screen.passages import Passage, worded_texts
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import TOGGLES, Bar, Flag, Layer, Role

# Shares of the height: the first row, and the part in which a headline stands under a picture.
FIRST_ROW, _UPPER_PART = 0.1, 0.7
# How many times as tall as the usual text a headline is, and as any later heading.
_LARGER = 1.15
# Over switches, a heading of that size is as often that of one section.
_OVER_SWITCHES = 1.35
# A logo, a line over the headline, and the headline.
_OPENING = 3
_HEADS = (Role.HEADING, Role.TITLE)


def uncovered_texts(scene: Scene) -> list[Passage]:
    """Return the worded texts of the page itself."""
    texts = (one for one in worded_texts(scene) if is_on_the_page(scene, one.first))
    return [one for one in texts if one.first.chance(Flag.COVERED) < UNCLEAR]


def is_on_the_page(scene: Scene, text: Element) -> bool:
    """Tell whether a text is on the page, or on what only the network takes for a dialog."""
    if text.layer is not Layer.DIALOG:
        return text.layer is Layer.PAGE
    return is_flat(scene.page) and showing(scene, Overlay.POPUP).truth < UNCLEAR


def headlines_of(scene: Scene) -> list[Passage]:
    """Return the headings that open a page, where no later one makes them a section's."""
    texts = uncovered_texts(scene)
    headings = [one for one in texts if one.first.chance(*_HEADS) > UNCLEAR]
    # "Log in" heads its page as often as it leads there.
    headings = [one for one in headings if _names_a_form(one) or not reads_as_an_action(one.text)]
    usual = median([one.first.box.height for one in texts if one not in headings] or [0])
    # A search field under the title looks like a second one.
    opening = [
        t
        for t in _opening(scene, texts)
        if t in headings and (t.first.bar is Bar.NONE or t is headings[0])
    ]
    if not opening:
        return []
    later = [one.first.box.height for one in headings if one.box.top > opening[-1].box.top]
    least = (_OVER_SWITCHES if scene.page.of_kind(*TOGGLES) else _LARGER) * max([usual, *later])
    # On a slide, the one heading may stand out by its weight or its colour.
    bare = not later and has_few_texts(scene) and not scene.page.of_kind(*TOGGLES)
    tall = [one for one in opening if one.first.box.height > (usual if bare else least)]
    return [one for one in tall if not any(_outranks(it, one) for it in tall)]


def is_a_logo(text: Passage) -> bool:
    """Tell whether a text is a name, with no word that a title would have."""
    return not any(word.known for word in text.gist.words) and len(text.gist.words) <= 2


def _names_a_form(text: Passage) -> bool:
    return lexicon().meaning("LEADS_ON", text.text) in ("login", "register")


def _opening(scene: Scene, texts: list[Passage]) -> list[Passage]:
    """Return the first texts that each have a row to themselves, up to the page's content."""
    opening = list[Passage]()
    for one in texts:
        alone = not any(it is not one and same_row(it.box, one.box) for it in texts)
        heads = alone and (one.first.chance(*_HEADS) > UNCLEAR or is_a_logo(one))
        if heads and one.box.top < _UPPER_PART * scene.frame.height:
            opening.append(one)
        elif one.first.bar is Bar.NONE and one.box.bottom > FIRST_ROW * scene.frame.height:
            break
    return opening[:_OPENING]


def _outranks(one: Passage, other: Passage) -> bool:
    """Tell whether a heading makes a smaller one under it that of a section."""
    larger = one.first.box.height > _LARGER * other.first.box.height
    return larger and one.box.top < other.box.top and not is_a_logo(one)
