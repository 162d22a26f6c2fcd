"""The text of one snapshot in a script that only Tesseract reads."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from difflib import SequenceMatcher
from functools import partial

from device_agent_protos.common.folding import fold, is_wide
from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.extent import with_accents
from device_agent_sidecar.local.reading.line import Line
from device_agent_sidecar.local.reading.match import TextMatch, matches_in
from device_agent_sidecar.local.reading.screen_text import ScreenText
from device_agent_sidecar.local.reading.scripts import Script
from device_agent_sidecar.local.reading.tesseract import (
    Reading,
    View,
    ink_of,
    installed_packs,
    lack_of,
    read_lines,
    views_for,
)
from device_agent_sidecar.local.reading.wrapping import paragraphs_in, wrapped_matches
from device_agent_sidecar.local.snapshot import Snapshot

# Tesseract's confidence in a reading that can be relied on, and in one that can object.
_LEGIBLE, _HEARD = 0.8, 0.3
# The first recogniser's, in a line of its own scripts.
_PLAIN = 0.95
# A reading that keeps this share of the wanted letters may be a misreading of them.
_RESEMBLING = 0.6
# The least width of a letter, in heights of its line. Accents make a line tall.
_NARROWEST_LETTER, _NARROWEST_SYLLABLE = 0.25, 0.6


class ScriptText:
    """Searches for one text. The lines are the first recogniser's; Tesseract reads them.

    Tesseract leans to the words that it knows, and is as sure when it is wrong. So a reading
    stands only if other views of the line agree, and a near miss proves nothing.
    """

    def __init__(
        self, snapshot: Snapshot, text: ScreenText, workers: Executor, script: Script, wanted: str
    ) -> None:
        self._snapshot, self._script, self._wanted = snapshot, script, wanted
        self._text = text
        self._views = views_for(script)
        self._workers = workers
        packs = script.packs_for(wanted)
        # What must be installed first; empty if the text can be read.
        self.lack = lack_of(script, packs)
        latin = "+eng" if _mixes_in_latin(wanted, script) and "eng" in installed_packs() else ""
        self._languages = [pack + latin for pack in packs]

    def find(self, within: Box | None = None) -> Iterator[TextMatch]:
        """Yield occurrences and near misses."""
        boxes = self._places(within)
        self._read(boxes, self._first_look)
        self._read([box for box in boxes if self._needs_more_views(box)], *self._looks)
        for box in boxes:
            yield from matches_in(self._best(box), self._wanted)
        for paragraph in self._paragraphs(within):
            yield from wrapped_matches([self._best(box) for box in paragraph], self._wanted)

    def is_confirmed(self, line: Line) -> bool:
        """Tell whether most views give each row the same letters, and none gives others."""
        rows = line.parts or (line.box,)
        self._read(rows, *self._looks)
        return all(self._is_agreed(row) for row in rows)

    def readings_of(self, box: Box) -> list[str]:
        """Return what each view makes of a line."""
        self._read([box], *self._looks)
        return [reading.text for reading in self._readings(box)]

    def ink_in(self, box: Box) -> Box:
        """Return the box round all of a line's ink."""
        return self._snapshot.memo(("ink", box), partial(with_accents, self._snapshot.pixels, box))

    def unread(self, within: Box | None = None) -> list[Box]:
        """Return places that could hold the text, though it was not found there."""
        list(self.find(within))
        like = [box for box in self._places(within) if self._resembles(self._readings(box))]
        runs = [[box] for box in self._text.boxes(within)] + self._paragraphs(within)
        roomy = (box for run in runs if self._has_room(run) for box in run)
        illegible = [box for box in roomy if not self._is_read(box)]
        return like or illegible or self._in_pieces(within) or self._turned(within)

    @property
    def _first_look(self) -> tuple[str, View]:
        return self._languages[0], self._views[0]

    @property
    def _looks(self) -> list[tuple[str, View]]:
        """Every view, and one with each other pack, which knows letters that the first lacks."""
        usual, *others = self._languages
        return [
            *((usual, view) for view in self._views),
            *((other, self._views[0]) for other in others),
        ]

    def _places(self, within: Box | None) -> list[Box]:
        lines = self._text.boxes(within)
        rows = [row for box in lines for row in self._text.rows_of(box)]
        return list(dict.fromkeys([*lines, *rows, *self._text.leftovers(within)]))

    def _paragraphs(self, within: Box | None) -> list[list[Box]]:
        lines = self._text.boxes(within)
        blocks = [box for box in lines if self._best(box).confidence < _LEGIBLE]
        turn = _mirrored if _runs_leftwards(self._wanted) else Box._make
        runs = paragraphs_in([*map(turn, lines)])
        return [[*map(turn, run)] for run in runs] + [
            *filter(None, map(self._text.rows_of, blocks))
        ]

    def _read(self, boxes: Sequence[Box], *looks: tuple[str, View]) -> None:
        snapshot = self._snapshot

        def read(look: tuple[str, View]) -> None:
            new = [box for box in boxes if not snapshot.knows((look, box))]
            pictures = [ink_of(snapshot.pixels, self.ink_in(box)) for box in new]
            for box, reading in zip(new, read_lines(pictures, *look), strict=True):
                snapshot.memo((look, box), partial(Reading, *reading))

        list(self._workers.map(read, looks))

    def _readings(self, box: Box) -> list[Reading]:
        """Of the first view, or of all where that one leaves a question."""
        first = self._reading(box, self._first_look)
        if not self._needs_more_views(box):
            return [first]
        return [self._reading(box, look) for look in self._looks]

    def _reading(self, box: Box, look: tuple[str, View]) -> Reading:
        if not self._snapshot.knows((look, box)):
            self._read([box], look)
        return self._snapshot.memo((look, box), partial(Reading, "", 0.0))

    def _needs_more_views(self, box: Box) -> bool:
        first = self._reading(box, self._first_look)
        is_a_piece = _bare(first.text) in _bare(self._wanted)
        return first.confidence < _LEGIBLE or is_a_piece or self._resembles([first])

    def _best(self, box: Box) -> Line:
        best = max(self._readings(box), key=lambda reading: reading.confidence)
        return Line.spelling(best.text, box, best.confidence)

    def _is_agreed(self, box: Box) -> bool:
        best = self._best(box)
        readings = [self._reading(box, look) for look in self._looks]
        same = [one for one in readings if _letters(one.text) == _letters(best.text)]
        objections = [one for one in readings if one not in same and one.confidence >= _HEARD]
        # The packs of other languages read the words, but do not know them.
        own = [one.confidence for one in readings[: len(self._views)] if one in same]
        is_sure = len(own) > 1 and min(own) >= self._script.sure
        return is_sure and not objections and not self._has_foreign_letters(box)

    def _has_foreign_letters(self, box: Box) -> bool:
        """The Russian pack is sure of an е where there is a Ukrainian є."""
        if not self._languages[0].startswith("rus"):
            return False
        return bool(re.search("(?i)[єґ]", self._reading(box, ("ukr", self._views[0])).text))

    def _resembles(self, readings: Sequence[Reading]) -> bool:
        wanted = _bare(self._wanted)
        return any(_share_kept(wanted, _bare(one.text)) >= _RESEMBLING for one in readings)

    def _has_room(self, boxes: Sequence[Box]) -> bool:
        letters = [c for c in fold(self._wanted) if c.isalnum()]
        least = sum(_NARROWEST_SYLLABLE if is_wide(c) else _NARROWEST_LETTER for c in letters)
        return sum(box.width / box.height for box in boxes) >= least

    def _is_read(self, box: Box) -> bool:
        readings = self._readings(box)
        alike = len({_letters(one.text) for one in readings[: len(self._views)]}) == 1
        if max(one.confidence for one in readings) >= (_HEARD if alike else _LEGIBLE):
            return True
        rows = self._text.rows_of(box)
        if rows and all(self._best(row).confidence >= _LEGIBLE for row in rows):
            return True
        # The first recogniser is sure of "HeT" where it sees "Нет".
        line = self._text.read(box)
        return line.confidence >= _PLAIN and any(one.text for one in readings)

    def _in_pieces(self, within: Box | None) -> list[Box]:
        """Lines that together have most of the text, though they do not run on."""
        wanted = _bare(self._wanted)
        texts = {box: _bare(self._best(box).text) for box in self._text.boxes(within)}
        pieces = {box: text for box, text in texts.items() if len(text) > 1 and text in wanted}
        return (
            list(pieces) if sum(map(len, {*pieces.values()})) >= _RESEMBLING * len(wanted) else []
        )

    def _turned(self, within: Box | None) -> list[Box]:
        """Slanted and curved lines, which are never read well enough to rule a text out."""
        straight, curved = self._text.slants(within)
        if straight:
            return [straight[0].box]
        crops = [(arc, crop) for arc in curved for crop in arc.levelled(self._snapshot.pixels)]
        pictures = [ink_of(crop, Box(0, 0, *crop.shape[1::-1])) for _, crop in crops]
        readings = zip(crops, read_lines(pictures, *self._first_look), strict=True)
        return [arc.box for (arc, _), reading in readings if self._resembles([reading])]


def _mixes_in_latin(text: str, script: Script) -> bool:
    return "vie" not in dict(script.packs) and bool(re.search("[A-Za-z]", text))


def _runs_leftwards(text: str) -> bool:
    return any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)


def _mirrored(box: Box) -> Box:
    return box._replace(left=-box.right, right=-box.left)


def _letters(text: str) -> str:
    return "".join(c for c in fold(text) if unicodedata.category(c)[0] in "LMN")


def _bare(text: str) -> str:
    """Without accents, and with each Korean syllable as its letters."""
    return "".join(c for c in unicodedata.normalize("NFD", fold(text)) if c.isalnum())


def _share_kept(wanted: str, seen: str) -> float:
    """The most of the wanted letters that any stretch of about their length has, in order."""
    starts = range(max(1, len(seen) - len(wanted) + 1))
    stretches = (seen[start : start + len(wanted) + 1] for start in starts)
    blocks = (SequenceMatcher(None, wanted, one).get_matching_blocks() for one in stretches)
    return max(sum(block.size for block in own) for own in blocks) / max(1, len(wanted))
