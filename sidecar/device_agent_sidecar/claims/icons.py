"""Tells which words name an icon, a tell-tale or one of the user's pictures."""

from dataclasses import replace

from device_agent_sidecar.claims.icon_words import icon_named, icon_pictured
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, Near, Subject, Wording
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence, named
from device_agent_sidecar.claims.vocabulary import Lamp, Relation, Role

# On a cluster these icons are tell-tales.
ALSO_LAMPS = {
    "left_turn": Lamp.TURN_LEFT,
    "right_turn": Lamp.TURN_RIGHT,
    "seatbelt": Lamp.SEAT_BELT,
}
# "The GPS indicator" is a symbol, but "the MUTE indicator" is those letters.
_DRAWN_FOR_CAPITALS = ("wifi", "bluetooth", "location", "usb", "vpn", "sd_card")
# "The battery icon" is mostly the one in the status bar.
_ICONS_FIRST = (Lamp.BATTERY, Lamp.FUEL, *ALSO_LAMPS.values())


def as_picture(sentence: Sentence, target: Subject, *, bare: bool) -> Subject:
    """Return the picture, lamp or icon that the words name, or else the text as it is."""
    if target.noun in (Role.ICON, Role.LAMP):
        references = sentence.names.references
        if reference := named(target.name, references) or named(target.literal, references):
            return Subject(form=Form.PICTURE, name=reference, places=target.places)
        return _drawn(target)
    if bare and lexicon().ending("PICTORIAL", target.name) is not None:
        if icon := icon_named(target.name):
            return Subject(form=Form.ICON, name=icon, places=target.places)
        if lamp := _lamp_named(target.name):
            return _as_lamp(target, lamp)
    if _describes_a_picture(target):
        return _as_artwork(target, target.name)
    if bare and not target.noun and (lamp := _warning_light(target.name)):
        return _as_lamp(target, lamp)
    if target.noun == Role.BUTTON or (bare and not target.noun):
        wordless = bare and target.noun and lexicon().has("WORDLESS", target.name)
        if wordless and not target.name.isupper():
            target = replace(target, wording=Wording.DESCRIPTION)
        return replace(target, icon=icon_named(target.name) or "")
    return target


def rejoined(target: Subject) -> Subject:
    """Take 向右的箭头 for one name, and not for an arrow under the heading 向右."""
    headings = (p for p in target.places if isinstance(p, Near) and p.relation is Relation.WITH)
    for heading in headings if target.form is Form.ICON else ():
        for words in lexicon().phrases("ICON", target.name):
            if name := lexicon().meaning("ICON", f"{heading.anchor.name}的{words}"):
                others = tuple(place for place in target.places if place is not heading)
                return replace(target, name=name, places=others)
    return target


def _drawn(target: Subject) -> Subject:
    """Find what words with "icon" or "indicator" after them name."""
    if lexicon().has("SORT_OF_ICONS", target.literal):
        return Subject(form=Form.ELEMENT, name=Role.ICON, noun=Role.ICON, places=target.places)
    lamp, icon = _lamp_named(target.name), icon_named(target.name)
    if lamp and (target.noun == Role.LAMP or lamp not in _ICONS_FIRST or not icon):
        return _as_lamp(target, lamp)
    spelt = target.name.isupper() or lexicon().has("READ_OUT", target.name)
    if not icon or (target.noun == Role.LAMP and spelt and icon not in _DRAWN_FOR_CAPITALS):
        return _known_by_its_letters(target)
    if lexicon().occurs("ARTWORK", target.literal) and icon_pictured(target.literal):
        return _as_artwork(target, target.literal)
    return Subject(form=Form.ICON, name=icon, places=target.places)


def _as_artwork(target: Subject, description: str) -> Subject:
    picture = Subject(form=Form.ELEMENT, name=Role.PICTURE, noun=Role.PICTURE)
    return replace(picture, sort=description, places=target.places)


def _known_by_its_letters(target: Subject) -> Subject:
    """Take "the RDS indicator" for its letters, and "the Outlook icon" for the one so captioned."""
    if target.wording is Wording.DESCRIPTION or (
        target.noun == Role.LAMP and not target.name.isupper()
    ):
        raise NotUnderstoodError(
            f'no built-in icon or reference picture is called "{target.name}"',
            "crop it with `device_agent reference crop`, and use that name",
        )
    noun = Role.LAMP if target.noun == Role.LAMP else ""
    return Subject(form=Form.ICON, name=f'"{target.name}"', noun=noun, places=target.places)


def _describes_a_picture(target: Subject) -> bool:
    if target.wording is Wording.QUOTED or target.noun:
        return False
    first, of, _ = target.name.partition(" of ")
    described = target.wording is Wording.DESCRIPTION
    head = first if of else target.name
    named = head != "" and lexicon().ending("ARTWORK", head) is not None
    return (described and lexicon().ending("PICTURED", head) is not None) or (
        named and icon_pictured(target.name) is not None
    )


def lamp_if_named(target: Subject) -> Subject:
    """Take bare words such as "high beam" for a lamp, where they are said to shine or blink."""
    if target.form is Form.ICON and target.name in ALSO_LAMPS:
        return _as_lamp(target, ALSO_LAMPS[target.name])
    bare = target.form is Form.TEXT and target.wording is not Wording.QUOTED and not target.noun
    # At the start of a sentence, a colour has a capital and so is taken for a part of the name.
    first, _, rest = target.name.partition(" ")
    if bare and (colour := lexicon().meaning("COLOUR", first)) and _lamp_named(rest):
        target = replace(target, name=rest, colour=colour)
    return _as_lamp(target, lamp) if bare and (lamp := _lamp_named(target.name)) else target


def _lamp_named(words: str) -> str | None:
    """Find the lamp that words name, with or without "light" or "warning" after them."""
    trimmed = lexicon().trimmed(words, before="", after="LAMP_WORD")
    return lexicon().meaning("LAMP", words) or lexicon().meaning("LAMP", trimmed)


def _as_lamp(target: Subject, lamp: str) -> Subject:
    """Turn a subject into a tell-tale in the same places."""
    return Subject(
        form=Form.ICON, name=lamp, noun=Role.LAMP, places=target.places, colour=target.colour
    )


def _warning_light(words: str) -> str | None:
    """Take "the oil light" for a lamp. "The fog light" and "seat belt warning" may be settings."""
    lamp = _lamp_named(words) if lexicon().ending("LIGHT", words) is not None else None
    return None if lamp is None or lexicon().has("SWITCHED_LAMP", lamp.replace("_", " ")) else lamp
