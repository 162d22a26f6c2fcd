"""Knows the parts of a screen that have a common name and no label: "the card", "the player"."""

import re
from collections.abc import Callable

import cv2

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.checks.agreement import page_lists
from device_agent_sidecar.local.checks.cards import card_of, on_one_card
from device_agent_sidecar.local.checks.containers import in_a_list
from device_agent_sidecar.local.checks.neighbours import same_row
from device_agent_sidecar.local.screen.arrays import Array
from device_agent_sidecar.local.screen.element import Element, share_inside
from device_agent_sidecar.local.screen.overlays import showing
from device_agent_sidecar.local.screen.passages import Passage, passages_of
from device_agent_sidecar.local.screen.peers import runs_through
from device_agent_sidecar.local.screen.player import players_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.slots import text_height
from device_agent_sidecar.local.screen.surfaces import (
    faint_surfaces_of,
    surfaces_of,
    surfaces_under,
)
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer, Role, Tie
from device_agent_sidecar.local.screen.text_fields import drawn_fields

# The share of the screen that a floating button takes at most, and of the height above it.
_LARGEST_BUTTON, _FLOATS_BELOW = 0.03, 0.5
# In heights of the usual text: how far from its fields the rest of a form stands.
_ROUND_A_FORM = 6
_SQUARE = 1.15
_FEWEST_TILES = 3
# The distance between the colours of a disc and of what is round it, in levels.
_ANOTHER_GROUND = 20
_OVER_THE_PAGE = (Layer.DIALOG, Layer.SHEET, Layer.DRAWER, Layer.MENU)


def holder_named(words: str) -> str:
    """Return the sort of holder that some words are a name for, or ""."""
    return lexicon().meaning("HOLDER", words.removeprefix("in the ")) or ""


def names_any_list(words: str) -> bool:
    """Tell "the song list", which says what it holds, from "the Favourites list"."""
    words = lexicon().trimmed(words, before="LIST_OF", after="LIST_NOUN")
    holds = lexicon().has("ENTRY", words) or lexicon().has("ANY_SUCH", words)
    return holds and not lexicon().occurs("SINGLES_OUT", words)


def in_a_holder(scene: Scene, box: Box, sort: str) -> float:
    """Return the chance that a box is in a holder of some sort. Only a player rules it out."""
    one = scene.page.at(box, *Kind)
    if one is None or one.chance(Flag.COVERED) > UNCLEAR:
        return UNCLEAR
    if sort == "player":
        return _in_the_player(scene, box)
    return GOOD if sort in _HOLDS and _HOLDS[sort](scene, one) else UNCLEAR


def outlines_of(scene: Scene, sort: str) -> list[Box]:
    """Return the box round each list, player, paragraph or the like."""
    if sort == "list":
        return [_extent(scene, one) for one in page_lists(scene)]
    if sort == "player":
        players = (one.buttons for one in players_of(scene) if one.sureness >= LEANING)
        return [card.box if (card := card_of(scene, box)) else box for box in players]
    if sort == "floating button":
        icons = (one for one in scene.page.of_kind(Kind.ICON) if _floats(scene, one))
        return [one.box for one in icons if one.chance(Flag.COVERED, Layer.KEYBOARD) < UNCLEAR]
    if sort in _TEXTS:
        texts = (one for one in passages_of(scene) if one.first.chance(Flag.COVERED) < UNCLEAR)
        return [one.box for one in texts if _TEXTS[sort](one)]
    buttons = [one for one in scene.page.elements if one.chance(Role.BUTTON) > LEANING]
    boxes = [one.box for one in buttons if one.kind is Kind.TEXT and one.bar is Bar.NONE]
    return [Box.around(boxes)] if boxes and sort == "buttons" else []


def _extent(scene: Scene, array: Array) -> Box:
    parts = (it.box for one in array.members for it in scene.page.tied(one, Tie.ITEM))
    return Box.around([array.box, *parts])


def _in_the_player(scene: Scene, box: Box) -> float:
    players = players_of(scene)
    if len(players) != 1 or players[0].sureness < LEANING:
        return UNCLEAR
    if share_inside(box, players[0].buttons) > LEANING:
        return GOOD
    return on_one_card(scene, box, players[0].buttons, may_be_a_list=True)


def _is_in_a_form(scene: Scene, one: Element) -> bool:
    """Tell whether a thing is among a page's fields, or one of the few lines round them."""
    fields = [field.input.box for field in drawn_fields(scene) if field.chance >= GOOD]
    reach = _ROUND_A_FORM * text_height(scene)
    among = bool(fields) and Box.around(fields).grown(0, reach).contains(*one.box.centre)
    return among and one.bar is Bar.NONE


def _is_on_a_card(scene: Scene, one: Element) -> bool:
    """A bar and a button have grounds of their own too, but room for one line only."""
    cards = (it.box for it in (*surfaces_of(scene), *faint_surfaces_of(scene)) if it.holds(one.box))
    return one.bar is Bar.NONE and any(
        card.height > 3 * text_height(scene)
        and card.area < LEANING * scene.frame.area
        and card.width < scene.frame.width
        and sum(card.contains(*it.box.centre) for it in scene.page.elements) > 1
        for card in cards
    )


def _is_on_a_panel(scene: Scene, one: Element) -> bool:
    return one.chance(*_OVER_THE_PAGE) > FAIR or _is_on_a_card(scene, one) or _is_a_tile(scene, one)


def _is_a_tile(scene: Scene, one: Element) -> bool:
    """Tell whether a thing is in a grid of captions, each with an icon or a plate."""
    lead = scene.page.lead_of(one)
    return any(
        len(grid.cells) >= _FEWEST_TILES
        and not grid.is_a_column
        and (lead in grid.members or any(cell.contains(*one.box.centre) for cell in grid.cells))
        and all(len(scene.page.tied(it, Tie.ITEM)) > 1 for it in grid.members[:_FEWEST_TILES])
        for grid in page_lists(scene)
    )


def _is_in_a_launcher(scene: Scene, one: Element) -> bool:
    """A page of settings may be a grid too, but has a title or a way back."""
    titles = [it for it in passages_of(scene) if it.first.role is Role.TITLE]
    named = [it for it in titles if lexicon().occurs("LAUNCHES", it.text)]
    return _is_a_tile(scene, one) and (bool(named) or not titles)


def _is_at_home(scene: Scene, one: Element) -> bool:
    tabs = (it.first for it in passages_of(scene) if it.gist.says_the_same(gist_of("Home")))
    chosen = any(selection_at(scene, tab)[0] >= GOOD for tab in tabs)
    return chosen or _is_in_a_launcher(scene, one)


def _is_a_tab(scene: Scene, one: Element) -> bool:
    row = max(runs_through(one, scene.page.elements), key=len, default=[])
    abreast = len(row) > 2 and same_row(row[0].box, row[1].box)
    return one.chance(Bar.TABS) > LEANING or (abreast and selection_at(scene, one)[1] is not None)


def _round_plate(scene: Scene, one: Element) -> Box | None:
    """Return the disc that an icon is alone on."""
    for plate in (it.box for it in surfaces_under(scene, one.box)):
        square = max(plate.width, plate.height) < _SQUARE * min(plate.width, plate.height)
        corner = scene.pixels[plate.top + plate.height // 12, plate.left + plate.width // 12]
        beside = scene.pixels[plate.centre[1], plate.left + plate.width // 12]
        if square and plate.area < _LARGEST_BUTTON * scene.frame.area:
            return plate if cv2.norm(corner, beside) > _ANOTHER_GROUND else None
    return None


def _floats(scene: Scene, one: Element) -> bool:
    low = one.box.top > _FLOATS_BELOW * scene.frame.height
    level = [it for it in scene.page.of_kind(Kind.ICON) if same_row(it.box, one.box)]
    return low and len(level) < _FEWEST_TILES and _round_plate(scene, one) is not None


_TEXTS: dict[str, Callable[[Passage], bool]] = {
    "prose": lambda text: text.first.role is Role.BODY and len(text.gist.words) > 2,
    "question": lambda text: text.text.endswith(("?", "？")) and text.first.role is not Role.BUTTON,
    "clock": lambda text: re.fullmatch(r"\d\d?:\d\d( ?[AP]M)?", text.text) is not None,
}
_HOLDS: dict[str, Callable[[Scene, Element], bool]] = {
    "card": _is_on_a_card,
    "panel": _is_on_a_panel,
    "tiles": _is_a_tile,
    "launcher": _is_in_a_launcher,
    "home": _is_at_home,
    "form": _is_in_a_form,
    "tabs": _is_a_tab,
    "toolbar": lambda _, one: one.chance(Bar.APP) > LEANING,
    "pop-up": lambda scene, one: (
        one.chance(*_OVER_THE_PAGE) > LEANING and showing(scene, Overlay.POPUP).truth >= GOOD
    ),
    "round button": lambda scene, one: _round_plate(scene, one) is not None,
    "floating button": _floats,
    "buttons": lambda _, one: one.chance(Role.BUTTON) > LEANING,
    "list": lambda scene, one: one.bar is Bar.NONE and in_a_list(scene, one.box) >= GOOD,
}
