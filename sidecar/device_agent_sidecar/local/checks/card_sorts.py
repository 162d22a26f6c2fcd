"""Knows the cards that have no name on them: by what they show, and by how many they are."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.grades import GOOD, LEANING, UNCLEAR, graded
from device_agent_sidecar.local.checks.cards import card_of
from device_agent_sidecar.local.checks.neighbours import in_reading_order, same_row
from device_agent_sidecar.local.checks.zones import Zone
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.peers import is_a_symbol
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.slots import text_height
from device_agent_sidecar.local.screen.surfaces import Surface, surfaces_of
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Role
from device_agent_sidecar.local.screen.walls import walled_cards

# In heights of the usual text: the least card. And the share by which like cards differ in size.
_LEAST_SIDE, _TWIN = 3, 0.08
_NO_CONTENT = (Bar.STATUS, Bar.APP, Bar.TABS, Bar.SIDE, Bar.DOCK, Role.TITLE, Role.HEADING)


def on_a_card_of(scene: Scene, box: Box, sort: str) -> float:
    """Return the chance that a box is on a card of some sort, such as the weather's."""
    cards, own = cards_of_the_sort(scene, sort), card_of(scene, box)
    if any(share_inside(box, card) > LEANING for card in cards):
        return GOOD
    apart = own and cards and not any(card.overlaps(own.box) for card in cards)
    return 1 - GOOD if own and apart and sort not in _sorts_of(scene, own) else UNCLEAR


def _sorts_of(scene: Scene, card: Surface) -> set[str]:
    texts = [one.text for one in passages_of(scene) if card.holds(one.box)]
    sorts = lexicon().meanings("CARD_OF")
    found = {sort for sort in sorts if any(lexicon().occurs(sort, text) for text in texts)}
    # "Sunny" may be a song.
    return (
        found if any(unit in text for text in texts for unit in "°℃℉") else found - {"WEATHER_SIGN"}
    )


def card_zone(scene: Scene, position: str) -> Zone | None:
    """Return the zone of the card that a rank or a side picks out of a row of like ones."""
    cards = in_reading_order(like_cards(scene))
    abreast = all(same_row(card, cards[0]) for card in cards)
    sides = {"left": 0, "leftmost": 0, "right": len(cards) - 1, "rightmost": len(cards) - 1}
    sides |= {"centre": 1} if len(cards) == 3 else {}
    ranks = {str(at + 1): at for at in range(len(cards))} | {"last": len(cards) - 1}
    if not cards or (at := (ranks | (sides if abreast else {})).get(position)) is None:
        return None

    def admits(box: Box) -> float:
        holding = [card for card in cards if card.contains(*box.centre)]
        return graded(holding == [cards[at]], GOOD) if holding else UNCLEAR

    return Zone(scene.frame, admits, whole=cards[at])


def cards_of_the_sort(scene: Scene, sort: str) -> list[Box]:
    """Return the cards that show what a weather card, say, shows."""
    signs = (one.box for one in passages_of(scene) if lexicon().occurs(sort, one.text))
    cards = {card for sign in signs if (card := card_of(scene, sign))}
    return sorted(card.box for card in cards if _sorts_of(scene, card) == {sort})


def like_cards(scene: Scene) -> list[Box]:
    """Return a page's cards, if they are of one size and it has no text beside them."""
    texts = [one for one in scene.page.of_kind(Kind.TEXT) if not is_a_symbol(one)]
    if any(one.chance(Flag.COVERED) > UNCLEAR for one in texts):
        return []
    content = [one.box for one in texts if one.chance(*_NO_CONTENT) < UNCLEAR]
    outlines = [one.box for one in (*walled_cards(scene), *surfaces_of(scene))]
    outlines = [
        it for it in outlines if min(it.width, it.height) > _LEAST_SIDE * text_height(scene)
    ]
    for first in sorted(outlines, key=lambda it: -it.area):
        cards: list[Box] = []
        for box in (it for it in outlines if _are_twins(it, first)):
            cards += [box] * all(share_inside(box, it) < UNCLEAR for it in cards)
        # What introduces them stands above, and on no card of another size.
        top = min(card.top for card in cards)
        others = [it for it in outlines if not any(map(it.overlaps, cards))]
        held = all(
            any(it.contains(*text.centre) for it in cards)
            or (text.bottom < top and not any(map(text.overlaps, others)))
            or (text.width > first.width and not any(same_row(text, it) for it in cards + others))
            for text in content
        )
        filled = all(any(it.contains(*one.box.centre) for one in texts) for it in cards)
        if len(cards) > 1 and held and filled:
            return cards
    return []


def _are_twins(one: Box, other: Box) -> bool:
    return max(abs(one.width / other.width - 1), abs(one.height / other.height - 1)) < _TWIN
