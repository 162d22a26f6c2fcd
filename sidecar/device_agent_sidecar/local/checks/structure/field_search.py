"""Finds the text fields of a screen: all of them, or those that are for one thing."""

import re
from collections.abc import Iterator

from device_agent_protos.common.folding import fold
from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.gist import gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, NEVER, STRONG, UNCLEAR
from device_agent_sidecar.local.checks.structure.fields import is_in_an_address_bar, listed_fields
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.field_words import asks_for_text, purposes_in
from device_agent_sidecar.local.screen.hints import shows_a_hint
from device_agent_sidecar.local.screen.inputs import Input, is_pale
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.slots import slots_of
from device_agent_sidecar.local.screen.terms import Flag, Kind, Layer, Role
from device_agent_sidecar.local.screen.text_fields import drawn_fields, may_be_a_field

# People call a field for one of these by the name of another.
_AKIN = ({"email", "phone", "account", "name"}, {"search", "link"})
_LONGEST_LABEL = 30
# What begins a remark after a field's name, or marks it as required.
_REMARK = re.compile(r"(?<=.)[(（,，:：*]")


def find_fields(scene: Scene, name: str) -> Search:
    """Find the fields that a name may mean. With no name, find all."""
    drawn = [field for field in drawn_fields(scene) if field.chance >= UNCLEAR]
    faint = [one.box for one, _ in drawn_fields(scene) if may_be_a_field(one)]
    found = [(one.box, min(chance, _is_for(one, name))) for one, chance in drawn]
    if lexicon().meaning("PURPOSE", name) == "link":
        texts = (one.box for one in scene.page.of_kind(Kind.TEXT))
        found = [(box, GOOD) for box in texts if is_in_an_address_bar(scene, box)] or found
    if not name and (listed := listed_fields(scene)):
        found = [(box, STRONG) for box in listed]
    else:
        known = [box for box, _ in found]
        suspects = dict.fromkeys([*listed_fields(scene), *faint, *_without_an_outline(scene, name)])
        found += [(box, UNCLEAR) for box in suspects if not any(map(box.overlaps, known))]
    called = f'the "{name}" field' if name else "a field"
    sightings = (Sighting(box=box, probability=p, name=called) for box, p in found if p)
    typing = scene.page.opened[Layer.KEYBOARD] > UNCLEAR
    return Search(
        sightings=tuple(sorted(sightings, key=lambda one: -one.probability)),
        thoroughness=LEANING if scene.photographed or typing else FAIR,
    )


def _is_for(one: Input, name: str) -> float:
    """Return the chance that a field is what a name means."""
    if not name:
        return GOOD
    hint = one.words if shows_a_hint(one) > UNCLEAR else ""
    # A logo or the clock may stand over a search bar.
    label = "" if one.has_magnifier else one.label_words
    purposes = purposes_in(hint) or purposes_in(label)
    purposes = purposes | {"search"} if one.has_magnifier else purposes
    wanted = lexicon().meaning("PURPOSE", name)
    if (
        wanted == "password"
        and wanted in purposes
        and not any(map(_takes_a_password, (hint, label)))
    ):
        return UNCLEAR
    if _is_asked_for(name, hint) or (wanted and _is_only_for(wanted, purposes)):
        return GOOD
    if not wanted and any(_ends_in(words, name) for words in (hint, label)):
        return GOOD
    return NEVER if _rule_out(purposes, wanted) else UNCLEAR


def _ends_in(words: str, name: str) -> bool:
    """Tell whether a hint or a label ends in a name, as "Add recipients" does in "recipient"."""
    shown, wanted = (
        [word.sense for word in gist_of(_REMARK.split(it)[0]).words] for it in (words, name)
    )
    return bool(wanted) and shown[-len(wanted) :] == wanted


def _takes_a_password(words: str) -> bool:
    """Tell whether words end in a password, as "Password hint" and "Forgot password?" do not."""
    main = _REMARK.split(words)[0].strip()
    asked = lexicon().ending("PURPOSE", main)
    return not main.endswith(("?", "？")) and asked in ("password", "repeat")


def _is_only_for(wanted: str, purposes: set[str]) -> bool:
    """Tell whether a field has no purpose but the wanted one.

    "The account password" is no account, but "phone or email" is one.
    """
    if wanted not in purposes:
        return wanted == "account" and purposes == {"email", "phone"}
    return (
        wanted in ("password", "repeat", "code", "search", "link")
        or purposes <= _AKIN[0]
        or len(purposes) == 1
    )


def _is_asked_for(name: str, hint: str) -> bool:
    """Tell whether a hint is "Enter your" and the name."""
    return fold(lexicon().trimmed(hint, before="ASKS_FOR_TEXT", after="")).removeprefix(
        "your"
    ) == fold(name)


def _without_an_outline(scene: Scene, name: str) -> Iterator[Box]:
    """Yield what may be a field, though it has no box or line that was made out."""
    page, wanted = scene.page, lexicon().meaning("PURPOSE", name)
    yield from (one.box for one in page.of_kind(Kind.FIELD))
    if wanted in (None, "search"):
        boxed = (Input(scene, slot) for slot in slots_of(scene) if not slot.underline)
        yield from (one.box for one in boxed if one.has_magnifier)
    in_front = page.of_kind(Kind.FIELD) or any(it.chance >= UNCLEAR for it in drawn_fields(scene))
    for text in page.of_kind(Kind.TEXT):
        # A field behind a scrim is there, but one in front of it is the one that is meant.
        shown = text.chance(Flag.COVERED) < UNCLEAR
        behind = not (shown or in_front) and asks_for_text(scene.text.read(text.box).text)
        if behind or (shown and _may_be_in_one(scene, text, name)):
            yield text.box


def _may_be_in_one(scene: Scene, text: Element, name: str) -> bool:
    """Tell whether a text may be the label, the hint or the entry of the named field."""
    words, wanted = scene.text.read(text.box).text, lexicon().meaning("PURPOSE", name)
    purposes = purposes_in(words) | ({"email"} if "@" in words else set())
    if _rule_out(purposes, wanted):
        return False
    hints = is_pale(scene, text.box) and (asks_for_text(words) or purposes)
    names_it = fold(name) == fold(words) or (wanted in purposes and len(words) < _LONGEST_LABEL)
    return bool(hints or names_it or "@" in words or text.chance(Role.HINT, Role.ENTRY) > UNCLEAR)


def _rule_out(purposes: set[str], wanted: str | None) -> bool:
    akin = {wanted}.union(*(group for group in _AKIN if wanted in group))
    return bool(wanted and purposes and not akin & purposes)
