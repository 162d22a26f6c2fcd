"""Knows some sorts of page by what is on them, since they often have no title."""

from collections.abc import Callable

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.checks.basics.absence import covering
from device_agent_sidecar.local.checks.pages.account_pages import account_page
from device_agent_sidecar.local.checks.pages.car_pages import (
    cluster_page,
    map_page,
    navigation_page,
    player_page,
    weather_page,
)
from device_agent_sidecar.local.checks.pages.opening_pages import (
    error_page,
    first_pages,
    onboarding_page,
    welcome_page,
)
from device_agent_sidecar.local.checks.pages.page_heads import page_holds
from device_agent_sidecar.local.checks.structure.field_search import find_fields
from device_agent_sidecar.local.checks.structure.launchers import app_list, home_screen
from device_agent_sidecar.local.checks.structure.lists import tab_bars_of
from device_agent_sidecar.local.checks.structure.page_signs import (
    UNKNOWN,
    Sign,
    has_few_texts,
    labels_of_class,
    lacking,
    says,
)
from device_agent_sidecar.local.screen.overlays import showing
from device_agent_sidecar.local.screen.panels import DIMMED_WHITE
from device_agent_sidecar.local.screen.passages import passages_of, worded_texts
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Flag, Layer

# The digits of a keypad, and the words of a text that is no label.
_FEWEST_KEYS, _SENTENCE = 4, 4


def sign_of(scene: Scene, sort: str) -> Sign:
    """Say whether a page is of a sort. One that something covers is never surely so."""
    truth, seen = _SIGNS[sort](scene)
    covered = any(showing(scene, kind).truth > LEANING for kind in (Overlay.POPUP, Overlay.DRAWER))
    covered = covered or _is_dimmed(scene) or bool(covering(scene, scene.region))
    return UNKNOWN if covered and truth > UNCLEAR else (truth, seen)


def _is_dimmed(scene: Scene) -> bool:
    """Tell whether things look covered and are dark. An illustration alone makes them look so."""
    behind = [one.box for one in scene.page.elements if one.chance(Flag.COVERED) > LEANING]
    return len(behind) > 2 and all(scene.grey[box.slices].max() < DIMMED_WHITE for box in behind)


def _keypad(scene: Scene) -> Sign:
    digits = {c for line in scene.text.lines() for c in line.text if c.isdigit()}
    keys = {one.text[0] for one in passages_of(scene) if one.text[0].isdigit()}
    if len(keys) < _FEWEST_KEYS and len(digits) < 2 * _FEWEST_KEYS:
        return 1 - FAIR, "it has no number keys"
    return UNKNOWN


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
    labels = (one.text for one in worded_texts(scene) if len(one.gist.words) < _SENTENCE)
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
    "player": player_page,
    "map": map_page,
    "navigation": navigation_page,
    "keypad": _keypad,
    "weather": weather_page,
    "cluster": cluster_page,
    "call": _incoming_call,
    "search": _search,
    "results": _results,
    "composer": _composer,
    "apps": app_list,
    "launcher": home_screen,
}
