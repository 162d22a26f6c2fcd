"""Tells which words name an icon, a tell-tale or one of the user's pictures."""

import re
from dataclasses import replace

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import Form, Subject, Wording
from device_agent_sidecar.claims.terminals import NotUnderstoodError, Sentence, named
from device_agent_sidecar.claims.vocabulary import Lamp, Role

# "The battery icon" is mostly the one in the status bar.
_ICONS_FIRST = (Lamp.BATTERY, Lamp.FUEL)


def as_picture(sentence: Sentence, target: Subject, *, bare: bool) -> Subject:
    """Return the picture, lamp or icon that the words name, or else the text as it is."""
    drawn = target.noun in (Role.ICON, Role.LAMP)
    references = sentence.names.references
    if drawn and (reference := named(target.name, references) or named(target.literal, references)):
        return Subject(form=Form.PICTURE, name=reference, places=target.places)
    lamp = _lamp_named(target.name) if drawn else None
    if lamp and (target.noun == Role.LAMP or lamp not in _ICONS_FIRST or not _icon_named(target)):
        return _as_lamp(target, lamp)
    icon = _icon_named(target)
    pictorial = bare and lexicon().ending("PICTORIAL", target.name) is not None
    if icon and (drawn or pictorial):
        return Subject(form=Form.ICON, name=icon, places=target.places)
    if drawn:
        raise NotUnderstoodError(
            f'no built-in icon or reference picture is called "{target.name}"',
            "crop it with `device_agent reference crop`, and use that name",
        )
    if _describes_a_picture(target):
        picture = Subject(form=Form.ELEMENT, name=Role.PICTURE, noun=Role.PICTURE)
        return replace(picture, sort=target.name, places=target.places)
    if bare and not target.noun and (lamp := _warning_light(target.name)):
        return _as_lamp(target, lamp)
    if target.noun == Role.BUTTON or (bare and not target.noun):
        if (
            lexicon().has("WORDLESS", target.name)
            and bare
            and target.noun
            and not target.name.isupper()
        ):
            return replace(target, wording=Wording.DESCRIPTION)
        return replace(target, icon=icon or "")
    return target


def _describes_a_picture(target: Subject) -> bool:
    described = target.wording is Wording.DESCRIPTION and not target.noun
    return described and lexicon().ending("PICTURED", target.name) is not None


def lamp_if_named(target: Subject) -> Subject:
    """Take bare words such as "high beam" for a lamp, where they are said to shine or blink."""
    bare = target.form is Form.TEXT and target.wording is not Wording.QUOTED and not target.noun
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


def _icon_named(target: Subject) -> str | None:
    """In "close (X)" and "edit pencil" both names must mean the same icon."""
    if whole := lexicon().meaning("ICON", target.name):
        return whole
    cuts = "[()（）]" if re.search("[(（]", target.name) else "[ -]shaped|形状的|形的| "
    parts = filter(str.strip, re.split(cuts, target.name))
    names = {lexicon().meaning("ICON", part) for part in parts}
    return names.pop() if len(names) == 1 else None
