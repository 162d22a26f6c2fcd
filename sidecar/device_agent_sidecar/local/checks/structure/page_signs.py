"""Defines the answer to whether a page is of a sort, and what the sorts share."""

from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.grades import FAIR, UNCLEAR
from device_agent_sidecar.local.screen.passages import (
    ANY_KNOWN_WORD,
    all_that_is_said,
    can_spell,
    passages_of,
)
from device_agent_sidecar.local.screen.scene import Scene

Sign = tuple[float, str]
"""The chance that a page is of a sort, and what shows that."""
UNKNOWN: Sign = (UNCLEAR, "")
# The most texts that a page has which is given over to one thing.
_FEW_TEXTS = 14


def has_few_texts(scene: Scene) -> bool:
    """Tell whether a page has so few texts that it may be given over to one thing."""
    return sum(len(one.text) > 2 for one in passages_of(scene)) <= _FEW_TEXTS


def lacking(scene: Scene, seen: str) -> Sign:
    """Rule a sort out by words that are missing, if the screen is in a language that is known."""
    return (1 - FAIR, seen) if can_spell(all_that_is_said(scene), [ANY_KNOWN_WORD]) else UNKNOWN


def says(scene: Scene, word_class: str) -> bool:
    """Tell whether a phrase of a class is anywhere on the screen."""
    return lexicon().occurs(word_class, all_that_is_said(scene).text)


def labels_of_class(scene: Scene, word_class: str) -> set[str]:
    """Return the meanings of the texts that are wholly a phrase of a class."""
    labels = (one.text.strip(" .!>›0123456789") for one in passages_of(scene))
    meanings = (lexicon().meaning(word_class, label) for label in labels if label)
    return {meaning for meaning in meanings if meaning is not None}
