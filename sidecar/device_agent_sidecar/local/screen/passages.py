"""Reads all that a screen says, paragraph by paragraph, for claims that do not quote it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.gist import Gist, Word, gist_of
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.evidence.grades import LEANING, UNCLEAR
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Kind, Role

_SENTENCE = re.compile(r"(?:[^.!?。！？]|[.](?=\S))+[.!?。！？]*")
_VALUE = re.compile(r"[:：]|(?<![A-Za-z])(?=\d)")
# It stands for any word of the glossary.
ANY_KNOWN_WORD = Word("", "", known=True)
# The lexicon has this share of the words on a screen in English, and far fewer of another's.
_ENGLISH_SHARE = 0.35
_FEWEST_WORDS, _FEWEST_CHARACTERS = 2, 4
_MOST_PIECES = 3


@dataclass(frozen=True)
class Passage:
    """A label, or all the lines of a paragraph."""

    text: str
    box: Box
    first: Element

    @property
    def gist(self) -> Gist:
        """Its words."""
        return gist_of(self.text)

    @property
    def sentences(self) -> list[str]:
        """Its text, cut after each full stop."""
        return [sentence.strip() for sentence in _SENTENCE.findall(self.text)]


def passages_of(scene: Scene) -> list[Passage]:
    """Return the texts of the screen model that are in the scene's region, from top to bottom."""

    def read(first: Element) -> Passage:
        boxes = rows_of(scene.page, first)
        text = " ".join(scene.text.read(box).text for box in boxes)
        return Passage(re.sub("(?<=[^ -~]) (?=[^ -~])", "", text), Box.around(boxes), first)

    def read_all() -> list[Passage]:
        firsts = dict.fromkeys(scene.page.lines_of(t)[0] for t in scene.page.of_kind(Kind.TEXT))
        found = {one.box: one for one in reversed([*scene.reader.workers.map(read, firsts)])}
        return [passage for passage in reversed(found.values()) if passage.text]

    passages = scene.memo("passages", read_all)
    return [passage for passage in passages if scene.region.contains(*passage.box.centre)]


def rows_of(page: Page, text: Element) -> list[Box]:
    """Return the box of each row of a text. The detector may find a row as overlapping pieces."""
    rows: list[Box] = []
    for row in (line.box for line in page.lines_of(text)):
        if not any(_are_pieces(row, other) for other in rows):
            for _ in range(_MOST_PIECES):
                pieces = (one.box for one in page.of_kind(Kind.TEXT) if _are_pieces(one.box, row))
                row = Box.around([row, *pieces])
            rows.append(row)
    return rows


def _are_pieces(one: Box, other: Box) -> bool:
    shared, height = one.intersection(other), max(one.height, other.height)
    return shared.height > LEANING * height and shared.width > height / 2


def worded_texts(scene: Scene) -> list[Passage]:
    """Return the texts that have a word, without those of the status bar and the keyboard."""
    return [
        one
        for one in passages_of(scene)
        if sum(map(str.isalpha, one.text)) > 1 and one.first.chance(Bar.STATUS, Role.KEY) < UNCLEAR
    ]


def labels_like(scene: Scene, name: str) -> list[str]:
    """List the labels on a screen that are a name in other words, or in the other language."""
    texts = (t for one in passages_of(scene) for t in (one.text, _VALUE.split(one.text)[0].strip()))
    plain = (
        (text, lexicon().trimmed(text, before="SETTING_VERB", after=""))
        for text in dict.fromkeys(texts)
    )
    return [
        text
        for text, rest in plain
        if any(gist_of(t).says_the_same(gist_of(name)) for t in (text, rest))
    ]


def all_that_is_said(scene: Scene) -> Gist:
    """Join what either detector finds, since a word's absence must hold for both."""
    texts = [one.text for one in passages_of(scene)] + [line.text for line in scene.text.lines()]
    return gist_of(" . ".join(dict.fromkeys(texts)))


def can_spell(said: Gist, words: Iterable[Word]) -> bool:
    """Tell whether a screen is in a language in which some words could be recognised."""
    chinese = sum(len(w.written) for w in said.words if has_han(w.written)) >= _FEWEST_CHARACTERS
    latin = re.findall(r"[^\W\d]{3,}", re.sub("[^\0-\u024f]", " ", said.text))
    known = sum(
        lexicon().knows(word) or any(w.known for w in gist_of(word).words) for word in latin
    )
    english = known >= max(_FEWEST_WORDS, _ENGLISH_SHARE * len(latin))
    return all(
        (chinese or english) if word.known else chinese if has_han(word.written) else english
        for word in words
    )


def mentions(said: Gist, word: Word) -> bool:
    """Tell whether a text has a word, or any other that its topic may be spelt with."""
    others = (gist_of(other) for other in lexicon().phrases("SPELT_AS", word.sense))
    return said.hints_at(word) or any(other.words and not said.lacks(other) for other in others)
