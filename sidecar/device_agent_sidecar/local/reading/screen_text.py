"""The text of one snapshot, read lazily."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from device_agent_protos.common.folding import fold
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.reading import traces
from device_agent_sidecar.local.reading.dots import is_row_of_dots
from device_agent_sidecar.local.reading.layout import TextLayout
from device_agent_sidecar.local.reading.line import Line
from device_agent_sidecar.local.reading.match import TextMatch, matches_in
from device_agent_sidecar.local.reading.proportions import proportions_of
from device_agent_sidecar.local.reading.reader import Reader
from device_agent_sidecar.local.reading.rows import rows_in, words_in
from device_agent_sidecar.local.reading.scripts import script_of
from device_agent_sidecar.local.reading.sessions import THREADS
from device_agent_sidecar.local.reading.slants import Slant, slant_of
from device_agent_sidecar.local.reading.wrapping import paragraphs_in, wrapped_matches
from device_agent_sidecar.local.snapshot import Snapshot

# A quick reading stands if every character is this sure.
_PLAIN = 0.95
# Mean probabilities of a line's characters: fit to rule a text out, and to be a reading at all.
_LEGIBLE, _GUESSWORK = 0.9, 0.7
# The share of its characters that even a bad reading of a text keeps.
_TRACE = 0.3
_SHARP_PX = 12
_SMALLEST_TYPE_PX = 8
# Width over height. A squarer box holds an icon or one character.
_FLATTEST_ICON = 1.5
_LONGEST_IN_AN_ICON = 5


class ScreenText:
    """Reading a line costs about 10 ms, so take from the iterators only what is needed.

    `within` narrows the snapshot's region. A line is within a box when its centre is.
    """

    def __init__(self, snapshot: Snapshot, reader: Reader) -> None:
        self._snapshot = snapshot
        self._reader = reader

    def find(self, wanted: str, within: Box | None = None) -> Iterator[TextMatch]:
        """Occurrences and near misses, likely places first. Running out is a thorough look."""
        shape = proportions_of(wanted)
        boxes = self._by_likelihood(wanted, self.boxes(within))
        roomy = [box for box in boxes if shape.could_be_in(_aspect([box]))]
        yield from self._in_lines(wanted, roomy)
        yield from self._wrapped(wanted, paragraphs_in(self.boxes(within)))
        yield from self._in_blocks(wanted, [box for box in boxes if box not in roomy], within)
        yield from self._overlooked(wanted, within)

    def find_likely(self, wanted: str, within: Box | None = None) -> Iterator[TextMatch]:
        """Like `find`, but only where the string could be a whole label. Proves no absence."""
        found = False
        for match in self._in_lines(wanted, self.likeliest(wanted, self.boxes(within))):
            found = found or not match.edits
            yield match
        if not found:
            yield from self._wrapped(wanted, paragraphs_in(self.boxes(within)))

    def boxes(self, within: Box | None = None) -> list[Box]:
        """Where the text detector sees lines, in reading order. It is slow, and reads none."""
        return self._within(self._layout.lines, within)

    def likeliest(self, wanted: str, boxes: list[Box]) -> list[Box]:
        """The boxes of which a text could be the whole, the likeliest first."""
        shape = proportions_of(wanted)
        fitting = (b for b in self._by_likelihood(wanted, boxes) if shape.could_be(_aspect([b])))
        return [box for box in fitting if self._listing(box, wanted) >= 0]

    def read(self, box: Box) -> Line:
        """Read a box that holds one line, such as one from `boxes`. The text may be empty."""
        quick = self._read(box, carefully=False)
        is_plain = quick.confidence >= _PLAIN and not _leaves_ink_over(quick)
        return quick if is_plain else self._read(box, carefully=True)

    def lines(self, within: Box | None = None) -> list[Line]:
        """Every line, in reading order."""
        return [ln for ln in self._reader.workers.map(self.read, self.boxes(within)) if ln.text]

    def unread(self, wanted: str, within: Box | None = None) -> list[Box]:
        """Places that look like text, could hold `wanted`, and could not be read."""
        shape = proportions_of(wanted)
        detected = self._within(self._layout.detected, within)
        boxes = [
            b
            for b in detected
            if _aspect([b]) >= _FLATTEST_ICON and shape.could_be_in(_aspect([b]))
        ]
        shaky = (self.read(ln.box) for ln in self._skim(boxes) if _may_hide(ln, wanted, _LEGIBLE))
        misread = [line.box for line in shaky if self._could_be_misread(line, wanted)]
        searches = self._slanted, self._bent, self._stacked, self._in_icons
        return misread or next(filter(None, (search(wanted, within) for search in searches)), [])

    def can_read(self, text: str) -> bool:
        """Whether the first recogniser knows the script and every character."""
        alphabet = self._reader.recogniser.alphabet
        return not script_of(text) and all(character in alphabet for character in fold(text))

    def glance(self, wanted: str, boxes: Sequence[Box]) -> Iterator[TextMatch]:
        """Matches in some lines. Only a line with a trace of the text is read with care."""
        for line in self._skim(boxes):
            shaky = _may_hide(line, wanted, _LEGIBLE) or _leaves_ink_over(line)
            if any(matches_in(line, wanted)) or (shaky and traces.trace_of(wanted, line) > _TRACE):
                yield from matches_in(self.read(line.box), wanted)

    def rows_of(self, box: Box) -> list[Box]:
        """The rows of a line that turns out to have several; else none."""
        return self._snapshot.memo(("rows", box), partial(rows_in, self._snapshot.grey, box))

    def leftovers(self, within: Box | None = None) -> list[Box]:
        """What looks like a word and lies in no line."""
        return self._within(self._layout.leftovers, within)

    def slants(self, within: Box | None = None) -> tuple[list[Slant], list[Slant]]:
        """The lines that are turned, and the curves along which marks stand."""
        turned, curved = (
            [slant for slant in slants if self._within([slant.box], within)]
            for slants in (self._layout.slants, self._layout.arcs)
        )
        return turned, curved

    @property
    def _layout(self) -> TextLayout:
        snapshot = self._snapshot
        return snapshot.memo(
            ("layout", snapshot.photographed),
            lambda: self._reader.layout_of(snapshot.pixels, photographed=snapshot.photographed),
        )

    def _slanted(self, wanted: str, within: Box | None) -> list[Box]:
        """Read too roughly to be a sighting, but well enough to stand in the way of an absence."""
        shape = proportions_of(wanted)
        for slant in (*self._layout.slants, *self._layout.arcs):
            roomy = shape.could_be_in(slant.length / slant.thickness)
            if (roomy or len(wanted) > traces.PIECE) and self._within([slant.box], within):
                lines = self._levelled(slant)
                if any(
                    traces.has_most_of(ln, wanted) or traces.is_a_piece(ln, wanted) for ln in lines
                ):
                    return [slant.box]
        return []

    def _bent(self, wanted: str, within: Box | None) -> list[Box]:
        """An arc that was detected as one box, too tall for its width, or upside down."""
        shape = proportions_of(wanted)
        for box in self.boxes(within) if len(fold(wanted)) > traces.PIECE else ():
            if _is_a_block(box, wanted) and _aspect([box]) > _FLATTEST_ICON:
                line = self.read(box)
                if not shape.could_be_in(_aspect([box])) and traces.has_most_of(line, wanted):
                    return [box]
                turned = Slant(*box.centre, box.width, box.height, 180)
                if not _is_legible(line) and traces.has_most_of(self._levelled(turned)[0], wanted):
                    return [box]
        return []

    def _stacked(self, wanted: str, within: Box | None) -> list[Box]:
        """Characters in a column, each of which was detected by itself."""
        single = [box for box in self.boxes(within) if _aspect([box]) < _FLATTEST_ICON]
        for column in paragraphs_in(single):
            if 1 < len(fold(wanted)) <= len(column) and traces.spell([*self._skim(column)], wanted):
                return [Box.around(column)]
        return []

    def _in_icons(self, wanted: str, within: Box | None) -> list[Box]:
        """A word so short that it fits in a lamp, or looks like an icon when it is turned."""
        if not 1 < len(fold(wanted)) <= _LONGEST_IN_AN_ICON:
            return []
        snapshot, shape = self._snapshot, proportions_of(wanted)
        for icon in self._within(self._layout.icons, within):
            words = snapshot.memo(("words", icon), partial(words_in, snapshot.grey, icon))
            for word in (word for word in words if shape.could_be(_aspect([word]))):
                if traces.has_most_of(self._read(word, carefully=True), wanted):
                    return [icon]
            slant = snapshot.memo(("slant of", icon), partial(slant_of, snapshot.grey, icon))
            turned = self._levelled(slant) if slant else []
            if any(traces.has_most_of(line, wanted) for line in turned):
                return [icon]
        squat = (box for box in self.boxes(within) if _aspect([box]) < _FLATTEST_ICON)
        blocks = (self.read(box) for box in squat if _is_a_block(box, wanted))
        return [line.box for line in blocks if traces.spell([line], wanted, whole=True)]

    def _levelled(self, slant: Slant) -> list[Line]:
        def read(crop: Pixels) -> Line:
            return self._reader.read(crop, Box(0, 0, *crop.shape[1::-1]), carefully=False)

        crops = slant.levelled(self._snapshot.pixels)
        return self._snapshot.memo(("slant", slant), lambda: [*map(read, crops)])

    def _could_be_misread(self, line: Line, wanted: str) -> bool:
        """Icons read as nonsense too, but blurred words keep a trace of their characters."""
        if is_row_of_dots(self._snapshot.grey[line.box.grown(2, 2).slices]):
            return False
        trace = traces.trace_of(wanted, line)
        if self._snapshot.photographed and trace > 0.6 and len(wanted) > 3:
            return True
        blurred = self._snapshot.photographed or line.box.height < _SHARP_PX
        least_px = max(0.8 * line.box.height, _SMALLEST_TYPE_PX + 1)
        roomy = line.box.width > least_px * min(proportions_of(wanted).aspects)
        return (trace > _TRACE or (blurred and roomy)) and _may_hide(line, wanted, _GUESSWORK)

    def _within(self, boxes: list[Box], within: Box | None) -> list[Box]:
        area = self._snapshot.region.intersection(within or self._snapshot.frame)
        if area == self._snapshot.frame:
            return list(boxes)
        return [box for box in boxes if area.contains(*box.centre)]

    def _in_lines(self, wanted: str, boxes: Sequence[Box]) -> Iterator[TextMatch]:
        for line in self._skim(boxes):
            matches = list(matches_in(line, wanted))
            if any(match.edits and len(match.text) < len(wanted) for match in matches):
                # A quick reading can drop a letter and still be sure of itself.
                yield from matches_in(self._read(line.box, carefully=True), wanted)
            elif matches or _may_hide(line, wanted, _LEGIBLE) or _leaves_ink_over(line):
                yield from matches_in(self.read(line.box), wanted)

    def _in_blocks(self, wanted: str, squat: list[Box], within: Box | None) -> Iterator[TextMatch]:
        """In boxes that are taller than their type: round an arc, or round several rows."""
        shape = proportions_of(wanted)
        blocks = self._in_lines(wanted, [box for box in squat if _is_a_block(box, wanted)])
        yield from (match for match in blocks if not match.edits)
        boxes = self.boxes(within)
        split = {box: self.rows_of(box) for box in boxes}
        rows = [row for own in split.values() for row in own]
        roomy = [row for row in rows if shape.could_be_in(_aspect([row]))]
        paragraphs = paragraphs_in([row for box in boxes for row in split[box] or [box]])
        stacked = [run for run in paragraphs if not set(run).isdisjoint(rows)]
        for match in chain(self._in_lines(wanted, roomy), self._wrapped(wanted, stacked)):
            # An icon splits into rows too, so only a close reading means anything.
            if match.edits <= len(wanted) // 5:
                yield match

    def _overlooked(self, wanted: str, within: Box | None) -> Iterator[TextMatch]:
        """A second look at all that the first left unexplained."""
        layout, shape = self._layout, proportions_of(wanted)
        missed = self._within(layout.leftovers if len(fold(wanted)) > 1 else layout.loners, within)
        listed = [box for box, text in self._snapshot.listed if fold(wanted) in text]

        has_room = partial(_is_a_block, wanted=wanted)
        # A label under its icon, or two rows, may have been detected as one block.
        blocks = self._skim([*filter(has_room, self.boxes(within))])
        shaky = [line.box for line in blocks if not _is_legible(line)]
        places = [*filter(has_room, (*missed, *shaky, *listed))]
        closer = self._snapshot.memo(("closer", *places), lambda: layout.closer(places))
        whole = [box for box in closer if not self._is_cut_from_a_line(box)]
        boxes = self._within([*missed, *whole], within)
        for line in self._skim([box for box in boxes if shape.could_be_in(_aspect([box]))]):
            # Icons and artwork read as all sorts of things, so a near miss means nothing here.
            if any(not match.edits for match in matches_in(line, wanted)):
                yield from matches_in(self.read(line.box), wanted)

    def _is_cut_from_a_line(self, box: Box) -> bool:
        """A node's bounds may hold only the "connected" of a "Not connected" that was read."""
        return any(
            line.contains(*box.centre)
            and line.height < 1.5 * box.height
            and line.width > box.width + box.height / 2
            and _is_legible(self.read(line))
            for line in self.boxes()
        )

    def _wrapped(self, wanted: str, paragraphs: Iterable[list[Box]]) -> Iterator[TextMatch]:
        shape = proportions_of(wanted)
        for boxes in paragraphs if len(fold(wanted)) > 1 else ():
            roomy = shape.could_be_in(_aspect(boxes))
            if roomy and any(wrapped_matches(list(self._skim(boxes)), wanted)):
                yield from wrapped_matches([self.read(box) for box in boxes], wanted)

    def _by_likelihood(self, wanted: str, boxes: list[Box]) -> list[Box]:
        shape = proportions_of(wanted)
        return sorted(
            boxes,
            key=lambda box: (-self._listing(box, wanted), shape.misfit(_aspect([box]))),
        )

    def _listing(self, box: Box, wanted: str) -> int:
        """1 where the hierarchy has the text, -1 where it has only others, and else 0."""
        texts = [text for bounds, text in self._snapshot.listed if bounds.contains(*box.centre)]
        folded = fold(wanted)
        return 0 if not texts else 1 if any(folded in text for text in texts) else -1

    def _skim(self, boxes: Sequence[Box]) -> Iterator[Line]:
        """A few at a time, in parallel, and more at a time the longer the search lasts."""
        done = 0
        while done < len(boxes):
            wave = boxes[done : done + THREADS * min(4, 1 + done // (2 * THREADS))]
            done += len(wave)
            new = [box for box in wave if not self._snapshot.knows(("line", box, False))]
            if len(new) > 1:
                list(self._reader.workers.map(lambda box: self._read(box, carefully=False), new))
            yield from (self._read(box, carefully=False) for box in wave)

    def _read(self, box: Box, *, carefully: bool) -> Line:
        snapshot = self._snapshot
        return snapshot.memo(
            ("line", box, carefully),
            lambda: self._reader.read(snapshot.pixels, box, carefully=carefully),
        )


def _aspect(boxes: Iterable[Box]) -> float:
    """Of the boxes laid end to end."""
    return sum(box.width / box.height for box in boxes)


def _is_a_block(box: Box, wanted: str) -> bool:
    """Wide enough for the text in the smallest type, and tall enough for two rows of that."""
    wide = box.width >= _SMALLEST_TYPE_PX * min(proportions_of(wanted).aspects)
    return wide and box.height >= 2 * _SMALLEST_TYPE_PX


def _leaves_ink_over(line: Line) -> bool:
    """A quick reading can skip a run of letters, and is then too short for its box."""
    return _aspect([line.box]) > 1.3 * max(proportions_of(line.text).aspects) + 0.8


def _is_legible(line: Line) -> bool:
    sureness = sum(glyph.probability for glyph in line.glyphs)
    return len(line.glyphs) > 1 and sureness >= _LEGIBLE * len(line.glyphs)


def _may_hide(line: Line, wanted: str, least_sureness: float) -> bool:
    shaky = sum(g.probability for g in line.glyphs) < least_sureness * len(line.glyphs)
    return shaky and len(line.text) >= len(fold(wanted)) / 2
