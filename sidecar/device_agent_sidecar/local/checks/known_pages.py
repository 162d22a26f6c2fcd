"""Knows some sorts of page by what is on them, since they often have no title."""

from collections.abc import Callable

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.vocabulary import Overlay
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, UNCLEAR
from device_agent_sidecar.local.checks.lists import lists_of
from device_agent_sidecar.local.checks.numbers import numbers_of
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
from device_agent_sidecar.local.screen.terms import Flag, Kind, Role

Sign = tuple[float, str]
"""The chance that a page is of a sort, and what shows that."""

_UNKNOWN: Sign = (UNCLEAR, "")
# The most texts that a page has which is given over to one thing, and the rows that make a list.
_FEW_TEXTS, _MANY_ROWS = 14, 4
_LONGEST_LABEL = 4
# The share of the width that the middle of a page takes.
_MIDDLE = 0.3


def sign_of(scene: Scene, sort: str) -> Sign:
    """Say whether a page is of a sort. One that something covers is never surely so."""
    truth, seen = _SIGNS[sort](scene)
    covered = any(showing(scene, kind).truth > LEANING for kind in (Overlay.POPUP, Overlay.DRAWER))
    covered = covered or any(one.chance(Flag.COVERED) > LEANING for one in scene.page.elements)
    return _UNKNOWN if covered and truth > UNCLEAR else (truth, seen)


def _account_form(scene: Scene, sort: str) -> Sign:
    """Each form links to the other, so what counts is its heading, or else its first button."""
    labels = [one for one in passages_of(scene) if len(one.gist.words) <= _LONGEST_LABEL]
    password = next((one for one in labels if _is_only(one, "password")), None)
    named = [(one, its) for one in labels if (its := _form_named_by(one))]
    if password and named:
        heads = [
            its
            for one, its in named
            if one.first.role in (Role.TITLE, Role.HEADING) and one.box.top < password.box.top
        ]
        below = [its for one, its in named if one.box.top > password.box.bottom]
        if len(verdicts := {*heads, *below[:1]}) == 1 and below:
            return (
                GOOD if sort in verdicts else 1 - FAIR,
                f"it is a {below[0]} form with a password",
            )
    return _unless_said(scene, "ACCOUNT_WORD", "an account")


def _is_only(label: Passage, sense: str) -> bool:
    words = label.gist.without("ENTERING").words
    return [word.sense for word in words] in ([sense], ["account", sense]) and not label.gist.moods


def _form_named_by(label: Passage) -> str | None:
    sort = lexicon().meaning("KNOWN_PAGE", label.text.strip(" .!:"))
    return sort if sort in ("login", "register") else None


def _player(scene: Scene) -> Sign:
    """A home screen or a list may have a small player too."""
    players, frame = players_of(scene), scene.frame
    if not players:
        return _UNKNOWN if may_have_a_player(scene) else (1 - FAIR, "it has no playback button")
    central = abs(players[0].buttons.centre[0] - frame.centre[0]) < _MIDDLE * frame.width / 2
    listed = any(
        len(rows) >= _MANY_ROWS and rows[0].kind is Kind.TEXT for rows in lists_of(scene.page)
    )
    worded = [one for one in passages_of(scene) if len(one.text) > 2]
    alone = len(players) == 1 and len(worded) <= _FEW_TEXTS and not listed
    is_one = central and alone and players[0].sureness > LEANING
    return (GOOD, "it is given over to a player") if is_one else _UNKNOWN


def _welcome(scene: Scene) -> Sign:
    """A home page may greet its user too, but has much else on it."""
    passages = passages_of(scene)
    greetings = (
        p
        for p in passages
        if lexicon().occurs("GREETING", p.text) and len(p.gist.words) <= 2 * _LONGEST_LABEL
    )
    greeting = next((p for p in greetings if not lexicon().occurs("RETURNING", p.text)), None)
    if greeting and len(passages) <= _FEW_TEXTS:
        return GOOD, f'it says "{greeting.text}"'
    return _UNKNOWN


def _dialler(scene: Scene) -> Sign:
    texts = [one.text[0] for one in passages_of(scene)]
    few_keys = len({text for text in texts if text.isdigit()}) < _MANY_ROWS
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
    "dialler": _dialler,
    "weather": _weather,
}
