"""Knows a login or a registration page, and a screen on which nobody is signed in."""

import re

from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.grades import FAIR, GOOD
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.checks.pages.headlines import is_a_logo
from device_agent_sidecar.local.checks.pages.page_heads import may_head, page_holds
from device_agent_sidecar.local.checks.structure.page_signs import (
    UNKNOWN,
    Sign,
    has_few_texts,
    lacking,
)
from device_agent_sidecar.local.screen.passages import Passage, worded_texts
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import TOGGLES, Kind, Role

_HEADS = (Role.TITLE, Role.HEADING)
_ACCOUNT_FIELDS = ("email", "phone_number", "phone", "username", "account")
# In words: the longest label of a button or a field.
_SHORT = 4


def account_page(scene: Scene, sort: str) -> Sign:
    """Know a login or registration page by its heading, or by the button under its last field.

    Each links to the other, so any further text says nothing.
    """
    texts = worded_texts(scene)
    password = next((one for one in texts if _is_only(one, "password")), None)
    has_a_field = bool(password) or page_holds(scene, "entry")
    named = _forms_named(scene, texts, password)
    if len(named) == 1 and sort not in named:
        return 1 - FAIR, f"it is a {named.pop()} form"
    if not named and any(_leads_back_to(one, sort) for one in texts):
        return 1 - FAIR, f"it leads back to the {sort} form"
    if not named and (other := _asks_after(texts)):
        if sort != other:
            return 1 - FAIR, f"it only links to the {sort} form"
        ways = [t for t in texts if _is_short(t) and _sorts_in(t) == {sort}]
        titled = any(t.first.role in _HEADS and not is_a_logo(t) for t in texts)
        if sort == "login" and any(t.first.role is not Role.BODY for t in ways) and not titled:
            return GOOD, "it offers to log in, and links to the registration"
    if len(named) == 1 and has_a_field:
        return GOOD, f"it is a {sort} form"
    if sort == "login" and not named and not has_a_field and _has_ways_in(scene, texts):
        return GOOD, "it offers several ways to log in"
    if sort == "register" and not has_a_field and _offers_an_account(texts):
        return GOOD, "it offers several ways to create an account"
    if takes_an_account(scene) or any(
        _sorts_in(t) for t in texts if _is_short(t) or may_head(scene, t)
    ):
        return UNKNOWN
    return lacking(scene, "it neither asks for an account nor offers one")


def takes_an_account(scene: Scene) -> bool:
    """Tell whether a screen has what may be a field of an account form."""
    labels = (one for one in worded_texts(scene) if _is_short(one) and not one.gist.moods)
    asks = any(lexicon().occurs("ACCOUNT_WORD", one.text) and not _sorts_in(one) for one in labels)
    return asks or page_holds(scene, "entry") or bool(scene.page.of_kind(Kind.FIELD))


def offer_to_log_in(scene: Scene) -> Passage | None:
    """Return a text that is only "Log in", on a screen that offers no way to log out."""
    texts = worded_texts(scene)
    senses = {
        one: {w.sense for w in gist_of(one.text.replace("/", " ")).without("TAPPING").words}
        for one in texts
    }
    if any("logout" in said for said in senses.values()):
        return None
    offers = (t for t, said in senses.items() if {"login"} <= said <= {"login", "register"})
    return next((one for one in offers if not (one.gist.moods or one.gist.tenses)), None)


def _forms_named(scene: Scene, texts: list[Passage], password: Passage | None) -> set[str]:
    field = password or next((one for one in texts if _names_an_account(one)), None)
    end = field.box.top if field else scene.frame.centre[1]
    heads = [one for one in texts if one.first.role in _HEADS and one.box.top < end]
    row = _next_row(texts, field) if field else []
    named = {sort for one in heads if (sort := _form_named_by(one))}
    buttons = {sort for one in row if (sort := _form_named_by(one))}
    # With a button for each form, the heading decides.
    named |= buttons if len(buttons) == 1 else set()
    if not named and field:
        named = {sort for one in heads if (sort := _form_headed_by(one))} or buttons
    # Nobody can have forgotten the password of a new account, but "Delete account" asks for it too.
    forgot = password and any(lexicon().occurs("FORGOT", one.text) for one in texts)
    titled = heads or any(one.first.role is Role.TITLE for one in texts)
    return named or ({"login"} if forgot and not titled else set())


def _asks_after(texts: list[Passage]) -> str | None:
    """Know a login page by "No account yet?", which leads away from it, and the reverse."""
    asked = {lexicon().meaning("LEAVES_A_FORM", re.split("[?？]", one.text)[0]) for one in texts}
    return next(iter(sorts)) if len(sorts := asked - {None}) == 1 else None


def _form_headed_by(head: Passage) -> str | None:
    """Know "Log in to see your orders" from "Login history"."""
    words = head.gist.words
    if not words or head.gist.moods or words[0].sense not in ("login", "register"):
        return None
    rest = head.text.lower().partition(words[0].written)[2].strip()
    goes_on = lexicon().trimmed(rest, before="FORM_GOES_ON", after="") != rest
    return words[0].sense if goes_on or len(words) == 1 else None


def _next_row(texts: list[Passage], field: Passage) -> list[Passage]:
    """Return the first row of texts under a field, passing over what goes with a password."""
    below = [one for one in texts if one.box.top > field.box.bottom]
    below = [one for one in below if not lexicon().occurs("WITH_A_PASSWORD", one.text)]
    return [one for one in below if same_row(one.box, below[0].box)]


def _has_ways_in(scene: Scene, texts: list[Passage]) -> bool:
    ways = [t for t in texts if _is_short(t) and _sorts_in(t) == {"login"} and not t.gist.moods]
    providers = [one for one in ways if lexicon().occurs("PROVIDER", one.text)]
    return len(providers) > 1 and has_few_texts(scene) and not scene.page.of_kind(*TOGGLES[:1])


def _offers_an_account(texts: list[Passage]) -> bool:
    """Tell whether a page opens with "Create an account", and links to the login at most."""
    heads = ({word.sense for word in t.gist.words} for t in texts[:2] if not t.gist.moods)
    opens = any("register" in said or {"create", "account"} <= said for said in heads)
    ways = [one for one in texts if lexicon().occurs("LINKS_ELSEWHERE", one.text)]
    return opens and len(ways) > 1 and not any("login" in _sorts_in(t) for t in texts[:2] + ways)


def _leads_back_to(link: Passage, sort: str) -> bool:
    return (
        _is_short(link) and _sorts_in(link) == {sort} and lexicon().occurs("GOES_BACK", link.text)
    )


def _is_short(text: Passage) -> bool:
    return len(text.gist.words) <= _SHORT


def _sorts_in(text: Passage) -> set[str]:
    senses = {word.sense for word in text.gist.words} & {"login", "register"}
    return senses or set(filter(None, [_form_named_by(text)]))


def _names_an_account(label: Passage) -> bool:
    words = label.gist.without("ENTERING", "JOIN").words
    return bool(words) and all(word.sense in _ACCOUNT_FIELDS for word in words)


def _is_only(label: Passage, sense: str) -> bool:
    words = label.gist.without("ENTERING").words
    return [word.sense for word in words] in ([sense], ["account", sense]) and not label.gist.moods


def _form_named_by(label: Passage) -> str | None:
    words = lexicon().trimmed(label.text.strip(" .!:"), before="", after="AFTER_FORM")
    sort = lexicon().meaning("KNOWN_PAGE", words)
    return sort if sort in ("login", "register") else None
