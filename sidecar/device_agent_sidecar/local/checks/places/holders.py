"""Knows the parts of a screen that have a common name and no label: "the card", "the player"."""

from collections.abc import Callable

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.structure.agreement import page_lists
from device_agent_sidecar.local.checks.structure.cards import card_of, on_one_card
from device_agent_sidecar.local.checks.structure.containers import in_a_list
from device_agent_sidecar.local.checks.structure.fields import in_a_field
from device_agent_sidecar.local.checks.structure.launchers import home_screen
from device_agent_sidecar.local.checks.structure.lists import open_tab_about
from device_agent_sidecar.local.checks.structure.round_buttons import floats, round_plate
from device_agent_sidecar.local.screen.element import Element, share_inside
from device_agent_sidecar.local.screen.overlays import showing
from device_agent_sidecar.local.screen.passages import passages_of
from device_agent_sidecar.local.screen.player import players_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.selection import selection_at
from device_agent_sidecar.local.screen.slots import text_height
from device_agent_sidecar.local.screen.surfaces import faint_surfaces_of, surfaces_of
from device_agent_sidecar.local.screen.terms import TOGGLES, Bar, Flag, Kind, Layer, Role, Tie
from device_agent_sidecar.local.screen.text_fields import drawn_fields
from device_agent_sidecar.local.screen.track_lines import track_of

# Shares of the screen: the largest card, and its least margin.
_LARGEST_CARD, _MARGIN = 0.6, 0.012
_NOT_ON_A_CARD = (Role.BUTTON, Role.HINT, Role.ENTRY)
# In heights of the usual text: how far from its fields the rest of a form stands.
_ROUND_A_FORM = 6
_FEWEST_TILES = 3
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
    if one and one.chance(Flag.COVERED) > UNCLEAR:
        return UNCLEAR
    if sort == "player":
        return _in_the_player(scene, box)
    if sort == "field":
        return max(UNCLEAR, in_a_field(scene, box))
    if sort == "form":
        return GOOD if _is_in_a_form(scene, box) and (not one or one.bar is Bar.NONE) else UNCLEAR
    return GOOD if one and sort in _HOLDS and _HOLDS[sort](scene, one) else UNCLEAR


def _in_the_player(scene: Scene, box: Box) -> float:
    players = players_of(scene)
    if len(players) != 1 or players[0].sureness < LEANING:
        return UNCLEAR
    own = (players[0].buttons, *(line.box for line in track_of(scene, players[0])))
    if any(it.contains(*box.centre) and box.height < 2 * it.height for it in own):
        return GOOD
    card = card_of(scene, players[0].buttons)
    if card and share_inside(box, card.box.grown(0, card.box.height)) < POSSIBLE:
        # A cover may stand over the card's flat part, but not beside it.
        return 1 - GOOD if card.box.height > 2 * players[0].buttons.height else UNCLEAR
    return on_one_card(scene, box, players[0].buttons, may_be_a_list=True)


def _is_in_a_form(scene: Scene, box: Box) -> bool:
    """Tell whether a thing is among a page's fields, or one of the few lines round them."""
    fields = [field.input.box for field in drawn_fields(scene) if field.chance >= GOOD]
    reach = _ROUND_A_FORM * text_height(scene)
    return bool(fields) and Box.around(fields).grown(0, reach).contains(*box.centre)


def _is_on_a_card(scene: Scene, one: Element) -> bool:
    cards = (it.box for it in (*surfaces_of(scene), *faint_surfaces_of(scene)) if it.holds(one.box))
    return one.bar is Bar.NONE and any(_is_a_card(scene, box) for box in cards)


def _is_a_card(scene: Scene, box: Box) -> bool:
    """A button and a field have grounds of their own too, and a row reaches the screen's edges."""
    page = scene.page
    parts = {page.lines_of(it)[0] for it in page.elements if box.contains(*it.box.centre)}
    labelled = any(it.kind is Kind.TEXT and it.chance(*_NOT_ON_A_CARD) < UNCLEAR for it in parts)
    sized = box.height > 3 * text_height(scene) and box.area < _LARGEST_CARD * scene.frame.area
    inset = min(box.left, scene.frame.right - box.right) > _MARGIN * scene.frame.width
    return len(parts) > 1 and labelled and sized and inset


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
    """A page of settings may be a grid too, but has a title, tabs or switches."""
    titles = [it for it in passages_of(scene) if it.first.role is Role.TITLE]
    named = [it for it in titles if lexicon().occurs("LAUNCHES", it.text)]
    tabs = any(it.first.chance(Bar.TABS) > LEANING for it in passages_of(scene) if len(it.text) > 1)
    plain = not (titles or tabs or scene.page.of_kind(*TOGGLES))
    named_tab = open_tab_about(scene, "apps") is not None
    return _is_a_tile(scene, one) and (bool(named) or plain or named_tab)


def _is_at_home(scene: Scene, one: Element) -> bool:
    tabs = (it.first for it in passages_of(scene) if it.gist.says_the_same(gist_of("Home")))
    chosen = any(selection_at(scene, tab)[0] >= GOOD for tab in tabs)
    return chosen or _is_in_a_launcher(scene, one) or _is_a_desktop(scene)


def _is_a_desktop(scene: Scene) -> bool:
    return home_screen(scene)[0] >= GOOD


def _is_on_the_page(scene: Scene, one: Element) -> bool:
    """Tell whether a thing is in no bar.

    The network takes a list for a side menu where the page has nothing else.
    """
    content = [it for it in scene.page.of_kind(Kind.TEXT) if it.bar is Bar.NONE]
    return one.bar is Bar.NONE or (one.bar is Bar.SIDE and not content)


_HOLDS: dict[str, Callable[[Scene, Element], bool]] = {
    "card": _is_on_a_card,
    "panel": _is_on_a_panel,
    "tiles": _is_a_tile,
    "launcher": lambda scene, one: _is_in_a_launcher(scene, one) or _is_a_desktop(scene),
    "home": _is_at_home,
    "tabs": lambda _, one: one.chance(Bar.TABS) > LEANING,
    "prose": lambda _, one: one.chance(Role.BODY) > LEANING,
    "toolbar": lambda _, one: one.chance(Bar.APP) > LEANING,
    "pop-up": lambda scene, one: (
        one.chance(*_OVER_THE_PAGE) > LEANING and showing(scene, Overlay.POPUP).truth >= GOOD
    ),
    "round button": lambda scene, one: round_plate(scene, one) is not None,
    "floating button": floats,
    "buttons": lambda _, one: one.chance(Role.BUTTON) > LEANING,
    "list": lambda scene, one: _is_on_the_page(scene, one) and in_a_list(scene, one.box) >= GOOD,
}
