"""Knows the cards that have no name on them: by what they show, and by how many they are."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.grades import GOOD, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.checks.structure.cards import card_of
from device_agent_sidecar.local.screen.arrays import are_twins
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.slots import text_height
from device_agent_sidecar.local.screen.surfaces import Surface, surfaces_of
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Role
from device_agent_sidecar.local.screen.walls import walled_cards

# In heights of the usual text.
_LEAST_SIDE = 3
_NO_CONTENT = (Bar.STATUS, Bar.APP, Bar.TABS, Bar.SIDE, Bar.DOCK, Role.TITLE, Role.HEADING)


def on_a_card_of(scene: Scene, box: Box, sort: str) -> float:
    """Return the chance that a box is on a card of some sort, such as the weather's."""
    if (own := card_of(scene, box)) is None or sort in (sorts := _sorts_of(scene, own)):
        return GOOD if own and sorts == {sort} else UNCLEAR
    signs = (one.box for one in passages_of(scene) if lexicon().occurs(sort, one.text))
    cards = [it for sign in signs if (it := card_of(scene, sign)) and sort in _sorts_of(scene, it)]
    return 1 - GOOD if cards and not any(it.box.overlaps(own.box) for it in cards) else UNCLEAR


def _sorts_of(scene: Scene, card: Surface) -> set[str]:
    words = " . ".join(one.text for one in passages_of(scene) if card.holds(one.box))
    found = {sort for sort in lexicon().meanings("CARD_OF") if lexicon().occurs(sort, words)}
    # With no degrees, "Sunny" may be a song.
    return found if set(words) & set("°℃℉") else found - {"WEATHER_SIGN"}


def like_cards(scene: Scene) -> list[Box]:
    """Return a page's row or grid of like cards, if it has no text beside them."""
    texts = [one for one in scene.page.of_kind(Kind.TEXT) if not is_a_symbol(one)]
    if scene.region != scene.frame or any(one.chance(Flag.COVERED) > UNCLEAR for one in texts):
        return []
    # Buttons and dials have like outlines too.
    named = [one for one in texts if one.chance(Role.BUTTON, Role.SCALE, Role.UNIT) < UNCLEAR]
    content = [one.box for one in texts if one.chance(*_NO_CONTENT) < UNCLEAR]
    least, found = _LEAST_SIDE * text_height(scene), (*walled_cards(scene), *surfaces_of(scene))
    outlines = [it.box for it in found if min(it.box.width, it.box.height) > least]
    for first in sorted(outlines, key=lambda it: -it.area):
        cards: list[Box] = []
        for box in (it for it in outlines if are_twins(it, first)):
            cards += [box] * all(share_inside(box, it) < UNCLEAR for it in cards)
        filled = all(any(it.contains(*one.box.centre) for one in named) for it in cards)
        abreast = any(same_row(it, cards[0]) for it in cards[1:])
        if abreast and filled and all(_goes_with(it, cards, outlines) for it in content):
            return cards
    return []


def _goes_with(text: Box, cards: list[Box], outlines: list[Box]) -> bool:
    """Tell whether a text is on one of some cards, or is a line over or under them all."""
    others = (it for it in outlines if not any(map(it.overlaps, cards)))
    apart = text.bottom < Box.around(cards).top or text.width > cards[0].width
    bare = not any(map(text.overlaps, others)) and not any(same_row(text, it) for it in cards)
    return (apart and bare) or any(it.contains(*text.centre) for it in cards)
