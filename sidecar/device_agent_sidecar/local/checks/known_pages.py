"""Knows some sorts of page by what is on them, since they often have no title."""

from collections.abc import Callable

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.readouts import Part
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.checks.absence import covering
from device_agent_sidecar.local.checks.field_search import find_fields
from device_agent_sidecar.local.checks.layouts import parts_of
from device_agent_sidecar.local.checks.lists import lists_of, tab_bars_of
from device_agent_sidecar.local.checks.neighbours import same_row
from device_agent_sidecar.local.checks.numbers import numbers_of
from device_agent_sidecar.local.screen.lamps import is_cluster
from device_agent_sidecar.local.screen.maps import maps_of
from device_agent_sidecar.local.screen.overlays import showing
from device_agent_sidecar.local.screen.passages import (
    ANY_KNOWN_WORD,
    Passage,
    all_that_is_said,
    can_spell,
    passages_of,
)
from device_agent_sidecar.local.screen.player import may_have_a_player, players_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind, Role

Sign = tuple[float, str]
"""The chance that a page is of a sort, and what shows that."""

_UNKNOWN: Sign = (UNCLEAR, "")
# The most texts that a page has which is given over to one thing, and the rows that make a list.
_FEW_TEXTS, _MANY_ROWS = 14, 4
_FEWEST_KEYS = 4
_HEADS = (Role.TITLE, Role.HEADING)
# The share of the width that the middle of a page takes.
_MIDDLE = 0.3
# The share of a page that fills it.
_MOST = 0.6


def sign_of(scene: Scene, sort: str) -> Sign:
    """Say whether a page is of a sort. One that something covers is never surely so."""
    truth, seen = _SIGNS[sort](scene)
    covered = any(showing(scene, kind).truth > LEANING for kind in (Overlay.POPUP, Overlay.DRAWER))
    covered = covered or any(one.chance(Flag.COVERED) > LEANING for one in scene.page.elements)
    covered = covered or bool(covering(scene, scene.region))
    return _UNKNOWN if covered and truth > UNCLEAR else (truth, seen)


def _account_form(scene: Scene, sort: str) -> Sign:
    """Know a login or registration form by its heading, or by the button under its password.

    Each form links to the other, so any further text says nothing.
    """
    texts = passages_of(scene)
    password = next((one for one in texts if _is_only(one, "password")), None)
    end = password.box.top if password else scene.frame.centre[1]
    heads = {_form_named_by(one) for one in texts if one.first.role in _HEADS and one.box.top < end}
    buttons = {_form_named_by(one) for one in _next_row(texts, password)} if password else set()
    named = {*heads, *buttons} - {None}
    if len(named) == 1 and sort not in named:
        return 1 - FAIR, f"it is a {named.pop()} form"
    if len(named) == 1 and (password or find_fields(scene, "").sightings):
        return GOOD, f"it is a {sort} form"
    return _unless_said(scene, "ACCOUNT_WORD", "an account")


def _next_row(texts: list[Passage], password: Passage) -> list[Passage]:
    """Return the first row of texts under a password, passing over what goes with one."""
    below = [one for one in texts if one.box.top > password.box.bottom and len(one.text) > 1]
    below = [one for one in below if not lexicon().occurs("WITH_A_PASSWORD", one.text)]
    return [one for one in below if same_row(one.box, below[0].box)]


def _is_only(label: Passage, sense: str) -> bool:
    words = label.gist.without("ENTERING").words
    return [word.sense for word in words] in ([sense], ["account", sense]) and not label.gist.moods


def _form_named_by(label: Passage) -> str | None:
    words = lexicon().trimmed(label.text.strip(" .!:"), before="", after="AFTER_FORM")
    sort = lexicon().meaning("KNOWN_PAGE", words)
    return sort if sort in ("login", "register") else None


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
    alone = len(players) < 2 and _has_few_texts(scene) and not listed and not is_cluster(scene)
    return (GOOD, "it is given over to a player") if alone and (central or spread) else _UNKNOWN


def _has_few_texts(scene: Scene) -> bool:
    return sum(len(one.text) > 2 for one in passages_of(scene)) <= _FEW_TEXTS


def _welcome(scene: Scene) -> Sign:
    """Know a welcome page by "Welcome to" at its head, with no question and no tabs."""
    texts = [
        one for one in passages_of(scene) if len(one.text) > 1 and one.first.bar is not Bar.STATUS
    ]
    greeting = next((one for one in texts[:2] if lexicon().occurs("GREETING", one.text)), None)
    asks = any("question" in one.gist.moods for one in texts[:2])
    if not greeting or asks or tab_bars_of(scene.page) or not _has_few_texts(scene):
        return _UNKNOWN
    return GOOD, f'it says "{greeting.sentences[0]}"'


def _onboarding(scene: Scene) -> Sign:
    """Know an onboarding page by few words, and "Get started" or both "Next" and "Skip"."""
    words = {lexicon().meaning("LEADS_ON", one.text.strip(" .!>›")) for one in passages_of(scene)}
    leads_on = "start" in words or words >= {"next", "skip"}
    is_one = leads_on and _has_few_texts(scene) and not tab_bars_of(scene.page)
    asks = scene.page.of_kind(Kind.FIELD) or any(
        one.role is Role.HINT for one in scene.page.elements
    )
    return (
        (GOOD, "it has few words, and a button that leads on") if is_one and not asks else _UNKNOWN
    )


def _map(scene: Scene) -> Sign:
    """Know a map page by a map that fills it. A home screen may have a small one."""
    maps = maps_of(scene)
    if not maps:
        return 1 - FAIR, "it has no map"
    fills = any(chance >= GOOD and box.area > _MOST * scene.frame.area for box, chance in maps)
    return (GOOD, "a map fills it") if fills else _UNKNOWN


def _dialler(scene: Scene) -> Sign:
    texts = [one.text[0] for one in passages_of(scene)]
    few_keys = len({text for text in texts if text.isdigit()}) < _FEWEST_KEYS
    return (1 - FAIR, "it has no number keys") if few_keys else _UNKNOWN


def _weather(scene: Scene) -> Sign:
    degrees = any(number.quantity.family == "temperature" for number in numbers_of(scene))
    return _UNKNOWN if degrees else _unless_said(scene, "WEATHER_WORD", "the weather")


def _unless_said(scene: Scene, word_class: str, topic: str) -> Sign:
    said = all_that_is_said(scene)
    silent = can_spell(said, [ANY_KNOWN_WORD]) and not lexicon().occurs(
        word_class, said.text.replace("°", " ° ")
    )
    return (1 - FAIR, f"nothing on it speaks of {topic}") if silent else _UNKNOWN


_SIGNS: dict[str, Callable[[Scene], Sign]] = {
    "login": lambda scene: _account_form(scene, "login"),
    "register": lambda scene: _account_form(scene, "register"),
    "player": _player,
    "welcome": _welcome,
    "onboarding": _onboarding,
    "map": _map,
    "dialler": _dialler,
    "weather": _weather,
}
