"""Says whether two things are in one row, tile or card."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import FAIR, GOOD, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import (
    aligned,
    gap_x,
    gap_y,
    like_sized,
    same_row,
)
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.surfaces import (
    Surface,
    faint_surfaces_of,
    surfaces_of,
    surfaces_under,
)
from device_agent_sidecar.local.screen.terms import SMALL_KINDS, Kind, Role, Tie
from device_agent_sidecar.local.screen.walls import walled_cards

# Shares of the frame: the largest card, and what a hairline between two parts of one takes.
_LARGEST, _HAIRLINE = 0.35, 0.006
# In heights of a text: a card so tall has more on it, though nothing was made out.
_ROOMY = 6


def in_one_item(page: Page, one: Element, other: Element) -> float:
    """Return the chance that the network has two elements in one row, tile or card."""
    return max(page.tie(one, Tie.ITEM, other), page.belongs(one, other), page.belongs(other, one))


def on_one_card(scene: Scene, box: Box, name: Box, *, may_be_a_list: bool = False) -> float:
    """Answer from the outlines whether a box is on the card that has its name in another."""
    if (card := card_of(scene, name)) is None:
        return UNCLEAR
    if card.holds(box):
        return GOOD if may_be_a_list or not _has_rows(scene, card, name) else UNCLEAR
    other = card_of(scene, box)
    if other is None or other.box.overlaps(card.box):
        return UNCLEAR
    hairline = _HAIRLINE * max(scene.frame.width, scene.frame.height)
    abreast = same_row(card.box, other.box) and like_sized(card.box, other.box)
    # A hairline may part a card's header from its body, or a row from its trailing button.
    apart = max(gap_x(card.box, other.box), gap_y(card.box, other.box)) > hairline
    twins = abreast and abs(card.box.width - other.box.width) < hairline
    in_one = surfaces_under(scene, card.box, other.box)[:1]
    nested = any(one.box.area < _LARGEST * scene.frame.area for one in in_one)
    return 1 - GOOD if twins or (apart and not nested) else UNCLEAR


def heads_its_card(scene: Scene, name: Box, box: Box) -> bool:
    """Tell whether a name is the first text on a card that holds a box, and so the card's own."""
    if (card := card_of(scene, name)) is None or not card.holds(box):
        return False
    texts = (one.box for one in scene.page.of_kind(Kind.TEXT) if card.holds(one.box))
    return all(text.bottom > name.top for text in texts)


def card_of(scene: Scene, box: Box) -> Surface | None:
    """Return the smallest surface under a box that has something else on it too."""
    others = [one.box for one in scene.page.of_kind(*SMALL_KINDS) if not one.box.overlaps(box)]
    for surfaces in (surfaces_of, walled_cards, faint_surfaces_of):
        roomy = _ROOMY * box.height if surfaces is walled_cards else scene.frame.height
        under = (one for one in surfaces(scene) if one.holds(box))
        cards = (one for one in under if one.box.height > roomy or any(map(one.holds, others)))
        if (card := next(cards, None)) and card.box.area < _LARGEST * scene.frame.area:
            return _out_to_its_walls(scene, card)
    return None


def _out_to_its_walls(scene: Scene, card: Surface) -> Surface:
    """Widen a card to its two sides.

    A drawing on a card may leave only a piece of its ground even.
    """
    texts = [one.box for one in scene.page.of_kind(Kind.TEXT) if not card.holds(one.box)]
    around = (one for one in walled_cards(scene) if one.holds(card.box))
    return next((one for one in around if not any(map(one.holds, texts))), card)


def is_in_another_row(scene: Scene, one: Element, name: Element) -> bool:
    """Tell whether another label of a name's list is level with a thing, or between the two."""
    page, (upper, lower) = scene.page, sorted((one.box, name.box), key=lambda it: it.top)
    labels = (it for it in _other_labels(page, one.box, name) if aligned(it.box, name.box))
    rows = [it for it in labels if like_sized(it.box, name.box)]
    far = gap_y(upper, lower) > name.box.height and in_one_item(page, one, name) < POSSIBLE
    return far and any(
        (same_row(it.box, one.box) and (one.kind is not Kind.TEXT or sibling))
        or (sibling and upper.bottom < it.box.top < it.box.bottom < lower.top)
        for it in rows
        for sibling in [page.tie(it, Tie.SIBLING, name) > FAIR]
    )


def _other_labels(page: Page, box: Box, but: Element) -> list[Element]:
    texts = (it for it in page.of_kind(Kind.TEXT) if it is not but and not it.box.overlaps(box))
    return [it for it in texts if it.chance(Role.LABEL, Role.HEADING, Role.OPTION) > UNCLEAR]


def _has_rows(scene: Scene, card: Surface, name: Box) -> bool:
    """Tell whether a name is one of several like it on a card, which is then a list."""
    page = scene.page
    if (text := page.at(name, *SMALL_KINDS)) is None:
        return True
    others = [
        it for it in page.of_kind(text.kind) if card.holds(it.box) and it not in page.lines_of(text)
    ]
    if text.chance(Role.HEADING, Role.TITLE) > UNCLEAR:
        return any(it.role is text.role for it in others)
    return any(
        page.tie(it, Tie.SIBLING, text) > POSSIBLE
        or (it.role is text.role and like_sized(it.box, text.box))
        for it in others
    )
