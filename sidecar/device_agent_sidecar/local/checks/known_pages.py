"""Knows some sorts of page by what is on them, since they often have no title."""

import re
from collections.abc import Callable

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.readouts import Part
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.absence import covering
from device_agent_sidecar.local.checks.account_pages import account_page
from device_agent_sidecar.local.checks.field_search import find_fields
from device_agent_sidecar.local.checks.launchers import app_list, home_screen
from device_agent_sidecar.local.checks.layouts import parts_of
from device_agent_sidecar.local.checks.lists import lists_of, tab_bars_of
from device_agent_sidecar.local.checks.numbers import numbers_of
from device_agent_sidecar.local.checks.opening_pages import (
    error_page,
    first_pages,
    onboarding_page,
    welcome_page,
)
from device_agent_sidecar.local.checks.page_heads import page_holds, worded_texts
from device_agent_sidecar.local.checks.page_signs import (
    UNKNOWN,
    Sign,
    has_few_texts,
    labels_of_class,
    lacking,
    says,
)
from device_agent_sidecar.local.screen.lamps import is_cluster
from device_agent_sidecar.local.screen.maps import maps_of
from device_agent_sidecar.local.screen.overlays import showing
from device_agent_sidecar.local.screen.passages import all_that_is_said, passages_of
from device_agent_sidecar.local.screen.player import may_have_a_player, players_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Layer

# The rows that make a list, and the digits of a keypad.
_MANY_ROWS, _FEWEST_KEYS = 4, 4
# The share of the width that the middle of a page takes.
_MIDDLE = 0.3
# The shares of a page that fill it, and that are too little for the map of a map page.
_MOST, _LITTLE = 0.6, 0.2


def sign_of(scene: Scene, sort: str) -> Sign:
    """Say whether a page is of a sort. One that something covers is never surely so."""
    truth, seen = _SIGNS[sort](scene)
    covered = any(showing(scene, kind).truth > LEANING for kind in (Overlay.POPUP, Overlay.DRAWER))
    covered = covered or any(one.chance(Flag.COVERED) > LEANING for one in scene.page.elements)
    covered = covered or bool(covering(scene, scene.region))
    return UNKNOWN if covered and truth > UNCLEAR else (truth, seen)


def _player(scene: Scene) -> Sign:
    """Know a player's page by its central buttons. A home screen may have a small player."""
    players, frame = players_of(scene), scene.frame
    timed = parts_of(scene, Part.ELAPSED)
    if not (timed or may_have_a_player(scene)):
        return 1 - FAIR, "it has no playback button"
    sure = [one.buttons for one in players if one.sureness >= LEANING]
    places = [*sure, *(one.box for one in timed)]
    central = any(
        abs(box.centre[0] - frame.centre[0]) < _MIDDLE * frame.width / 2 for box in places
    )
    spread = bool(places) and Box.around(places).width > frame.width / 2
    listed = any(
        len(rows) >= _MANY_ROWS and rows[0].kind is Kind.TEXT for rows in lists_of(scene.page)
    )
    listed = listed or any(lexicon().occurs("VIDEO", one.text) for one in passages_of(scene))
    alone = len(players) < 2 and has_few_texts(scene) and not listed and not is_cluster(scene)
    return (GOOD, "it is given over to a player") if alone and (central or spread) else UNKNOWN


def _map(scene: Scene) -> Sign:
    """Know a map page by a map that fills it. A home screen may have a small one."""
    maps, area = maps_of(scene), scene.frame.area
    if any(chance >= GOOD and box.area > _MOST * area for box, chance in maps):
        return GOOD, "a map fills it"
    scraps = all(chance < GOOD and box.area < _LITTLE * area for box, chance in maps)
    scaled = any(number.quantity.family == "distance" for number in numbers_of(scene))
    if not maps or (scraps and not scaled and not scene.page.of_kind(Kind.MAP)):
        return 1 - FAIR, "no map takes much of it"
    return UNKNOWN


def _navigation(scene: Scene) -> Sign:
    """Know guidance by a map with the figures of a trip."""
    mapped = sum(box.area for box, _ in maps_of(scene)) > _MOST * scene.frame.area
    if mapped and parts_of(scene, Part.DISTANCE_LEFT) and not may_have_a_player(scene):
        return GOOD, "it has a map, and the figures of a trip"
    if _map(scene)[0] < UNCLEAR and not says(scene, "NAVIGATION_WORD"):
        return lacking(scene, "it has no map, and does not speak of a route")
    return UNKNOWN


def _keypad(scene: Scene) -> Sign:
    digits = {c for line in scene.text.lines() for c in line.text if c.isdigit()}
    keys = {one.text[0] for one in passages_of(scene) if one.text[0].isdigit()}
    if len(keys) < _FEWEST_KEYS and len(digits) < 2 * _FEWEST_KEYS:
        return 1 - FAIR, "it has no number keys"
    return UNKNOWN


def _weather(scene: Scene) -> Sign:
    if any(one.quantity.family == "temperature" for one in numbers_of(scene)):
        return UNKNOWN
    if re.search("[°℃℉º]", all_that_is_said(scene).text):
        return UNKNOWN
    # A degree sign may go unread.
    figures = sum(one.element.bar is not Bar.STATUS for one in numbers_of(scene)) > _FEWEST_KEYS
    return (
        UNKNOWN
        if figures and says(scene, "WEATHER_WORD")
        else lacking(scene, "it gives no temperature")
    )


def _incoming_call(scene: Scene) -> Sign:
    if labels_of_class(scene, "ON_A_CALL") >= {"answer", "decline"} and has_few_texts(scene):
        return GOOD, "it offers to answer or to decline"
    return UNKNOWN


def _search(scene: Scene) -> Sign:
    """Know a search page by its field with a keyboard or past searches, as no home page has."""
    fields = find_fields(scene, "search").sightings
    typing = showing(scene, Overlay.KEYBOARD).truth >= GOOD
    past = labels_of_class(scene, "PAST_SEARCHES") and page_holds(scene, "entry")
    if past or (typing and any(one.probability >= GOOD for one in fields)):
        return GOOD, "its search field is in use"
    if fields or find_fields(scene, "").sightings or says(scene, "SEARCH_WORD"):
        return UNKNOWN
    return lacking(scene, "it has no field, and does not speak of a search")


def _results(scene: Scene) -> Sign:
    if labels_of_class(scene, "PAST_SEARCHES"):
        return 1 - FAIR, "it lists past searches"
    return UNKNOWN


def _composer(scene: Scene) -> Sign:
    typing = find_fields(scene, "").sightings or scene.page.opened[Layer.KEYBOARD] > POSSIBLE
    labels = (one.text for one in worded_texts(scene) if len(one.gist.words) < _MANY_ROWS)
    if typing or any(lexicon().occurs("COMPOSING", label) for label in labels):
        return UNKNOWN
    return lacking(scene, "it has nothing to write in")


def _splash(scene: Scene) -> Sign:
    busy = not has_few_texts(scene) and tab_bars_of(scene.page)
    return (1 - FAIR, "it has tabs and many texts") if busy else UNKNOWN


_SIGNS: dict[str, Callable[[Scene], Sign]] = {
    "login": lambda scene: account_page(scene, "login"),
    "register": lambda scene: account_page(scene, "register"),
    "welcome": welcome_page,
    "onboarding": onboarding_page,
    "opening": first_pages,
    "error": error_page,
    "splash": _splash,
    "player": _player,
    "map": _map,
    "navigation": _navigation,
    "keypad": _keypad,
    "weather": _weather,
    "call": _incoming_call,
    "search": _search,
    "results": _results,
    "composer": _composer,
    "apps": app_list,
    "launcher": home_screen,
}
