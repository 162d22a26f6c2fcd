"""Finds the places that a claim describes by their look: "on the red button", "a large"."""

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, Near, Place, Subject, Unchecked, Within, Wording
from device_agent_sidecar.claims.vocabulary import Relation, Role
from device_agent_sidecar.evidence.grades import GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.checks.basics.colour_names import HUES, is_called
from device_agent_sidecar.local.checks.basics.colours import border_of, colours_in, hsv_of
from device_agent_sidecar.local.checks.search.pictured import is_large
from device_agent_sidecar.local.checks.structure.zones import Zone
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.slots import text_height
from device_agent_sidecar.local.screen.surfaces import surfaces_of
from device_agent_sidecar.local.screen.terms import Flag, Kind, Tie

# Shares of the screen, and the least height of a card in heights of the usual text.
_LARGEST_BUTTON, _LARGEST_CARD, _LOWEST_CARD = 0.08, 0.6, 4
# An icon's box may hold its plate, and so be this much larger than the plate's inside.
_WITH_ITS_RIM = 1.5


def described_zone(scene: Scene, place: Place) -> Zone | None:
    """Return the zone of a place that has a colour, a size or a side for its name, or else None."""
    words = place.words.strip("()") if isinstance(place, Unchecked) else ""
    if lexicon().has("LARGE", words):
        return Zone(scene.frame, lambda box: GOOD if is_large(scene, box) else UNCLEAR)
    if end := lexicon().meaning("END_OF_ROW", words):
        return Zone(scene.frame, lambda box: _at_the_end(scene, box, end))
    holder = _holder_of(place)
    if holder is None or holder.form is not Form.TEXT or holder.wording is not Wording.DESCRIPTION:
        return None
    word = lexicon().trimmed(holder.name, before="PLATE_SIZE", after="PLATE")
    colour = lexicon().meaning("COLOUR", word)
    # A list of colours has a row of that name.
    if not colour or any(word in line.text.casefold() for line in scene.text.lines()):
        return None
    card = holder.sort == "card" or holder.noun == Role.SECTION
    # Nothing here checks that it is large or round.
    most = UNCLEAR if lexicon().occurs("PLATE_SIZE", holder.name) else GOOD
    return Zone(scene.frame, lambda box: min(most, _on_a_plate(scene, box, colour, card=card)))


def _at_the_end(scene: Scene, box: Box, end: str) -> float:
    """Return the chance that an icon is to one side of all the words of its row."""
    icon = scene.page.at(box, Kind.ICON)
    row = scene.page.tied(icon, Tie.ITEM, LEANING) if icon else []
    texts = [one.box for one in row if one.kind is Kind.TEXT]
    sides = {"left" if box.right <= it.left else "right" * (it.right <= box.left) for it in texts}
    return GOOD if sides == {end} else UNCLEAR


def _holder_of(place: Place) -> Subject | None:
    match place:
        case Within(holder) | Near(Relation.WITH, holder) if not (holder.places or holder.rank):
            return holder
    return None


def _on_a_plate(scene: Scene, box: Box, colour: str, *, card: bool) -> float:
    element = scene.page.at(box, *Kind)
    if scene.photographed or element is None or element.chance(Flag.COVERED) > UNCLEAR:
        return UNCLEAR
    under = [one for one in surfaces_of(scene) if one.box.contains(*box.centre)]
    under = [one for one in under if box.area < _WITH_ITS_RIM * one.box.area]
    tall = [one for one in under if one.box.height > _LOWEST_CARD * text_height(scene)]
    plate = next(iter(tall if card else under), None)
    largest = (_LARGEST_CARD if card else _LARGEST_BUTTON) * scene.frame.area
    fits = plate is not None and plate.box.area < largest and colour in HUES
    if plate and fits and is_called(hsv_of(*plate.colour), colour) > UNCLEAR:
        return GOOD
    seen = [*colours_in(scene, box), border_of(scene, box), *(hsv_of(*it.colour) for it in under)]
    return min(UNCLEAR, max(is_called(one, colour) for one in seen if one))
