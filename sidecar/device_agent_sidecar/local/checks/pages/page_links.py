"""Tells a link that leads to a page from the head of that page."""

from device_agent_sidecar.claims.gist import Gist
from device_agent_sidecar.evidence.grades import POSSIBLE
from device_agent_sidecar.local.checks.basics.neighbours import same_column, same_row
from device_agent_sidecar.local.checks.pages.headlines import headlines_of
from device_agent_sidecar.local.checks.pages.page_heads import heads_of, may_head
from device_agent_sidecar.local.checks.pages.page_topics import PageName
from device_agent_sidecar.local.checks.structure.lists import lists_of, looks_like_a_list
from device_agent_sidecar.local.screen.passages import (
    Passage,
    worded_texts,
)
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Kind, Role

# The share of the frame along each edge where unrecognised tabs may stand.
EDGE = 0.22
_SPEAKING = (Role.TITLE, Role.HEADING, Role.BODY, Role.HINT, Role.OPTION)


def only_linked(scene: Scene, name: PageName) -> str:
    """Name the link that only leads to a page.

    A button or an entry that names a page leads to it, if no other text speaks of that page.
    """
    wanted = name.spelt.without("VAGUE_TOPIC", "OF_ANY_PAGE").loosely()
    if name.sort or not wanted.words or may_be_headed(scene, name):
        return ""
    texts = worded_texts(scene)
    links = [one for one in texts if _leads_to(scene, one, name, wanted)]
    # Under a window's frame, a title stands lower than a page's head is looked for.
    doubtful = (
        _may_be_a_tab(scene, link, texts)
        or (link.box.bottom < EDGE * scene.frame.height and not _is_under_a_title(scene, link))
        for link in links
    )
    if not links or any(doubtful):
        return ""
    return f'"{links[0].text}" at {scene.where(links[0].box)} only leads to it'


def _leads_to(scene: Scene, text: Passage, name: PageName, wanted: Gist) -> bool:
    """Tell whether a text has no word but those of a name, and has them all or is a sure link."""
    said = text.gist.without(
        "LINK_VERB", "OF_ANY_PAGE", *["PAGE_WITH", "PAGE_FOR"] * bool(name.holds)
    ).loosely()
    if name.spelt.loosely().lacks(said) or said.moods or text in headlines_of(scene):
        return False
    # A page about one product may have a link "Products".
    vague = name.holds & {"anything", "words"} or (
        "more" in name.holds and name.spelt.text.islower()
    )
    if not text.gist.loosely().lacks(wanted):
        return not vague
    listed = any(text.first in rows and looks_like_a_list(rows) for rows in lists_of(scene.page))
    others = (one for one in worded_texts(scene) if one.first.role in _SPEAKING)
    spoken_of = any(one.gist.hints_at(word) for one in others for word in said.words)
    # A page of pressures has a row "Pressure", but no button of that name.
    is_a_link = text.first.role is Role.BUTTON or (listed and _is_a_tile(scene, text))
    return is_a_link and not vague and not spoken_of and said.has(wanted.words[0])


def _is_a_tile(scene: Scene, text: Passage) -> bool:
    """Tell whether an entry has no value and no control, so that it can only lead somewhere."""
    own = (one for one, _ in scene.page.belongings(text.first))
    return all(one.kind is Kind.ICON or one.role is Role.DETAIL for one in own)


def _is_under_a_title(scene: Scene, text: Passage) -> bool:
    titles = [one for one in heads_of(scene) if one.first.role is Role.TITLE]
    return bool(titles) and text not in titles and text.first.role in (Role.BUTTON, Role.LABEL)


def _may_be_a_tab(scene: Scene, link: Passage, texts: list[Passage]) -> bool:
    inner = scene.frame.grown(-round(EDGE * scene.frame.width), -round(EDGE * scene.frame.height))
    x, y = link.box.centre
    in_a_row = sum(same_row(one.box, link.box) for one in texts) > 2
    in_a_column = sum(same_column(one.box, link.box) for one in texts) > 2
    rail = (
        in_a_column and scene.frame.width > scene.frame.height and not inner.left < x < inner.right
    )
    bar = in_a_row and not inner.top < y < inner.bottom
    return rail or bar or link.first.chance(Role.OPTION, Role.HINT, Role.ENTRY) > POSSIBLE


def may_be_headed(scene: Scene, name: PageName) -> bool:
    """Tell whether what may be the head of the page has all the words of a name."""
    heads = (one for one in worded_texts(scene) if may_head(scene, one))
    return any(
        not one.gist.lacks(name.spelt) and len(name.spelt.lacks(one.gist)) < 2 for one in heads
    )
