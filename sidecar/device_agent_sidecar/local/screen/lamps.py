"""Finds one tell-tale on a cluster, lit or dark, and says whether a lit one could be missed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.vocabulary import Lamp
from device_agent_sidecar.evidence.calibration import PASS_THRESHOLD
from device_agent_sidecar.evidence.finding import Search, Sighting
from device_agent_sidecar.evidence.grades import FAIR, GOOD, LEANING, POSSIBLE, UNCLEAR
from device_agent_sidecar.local.screen.element import share_inside
from device_agent_sidecar.local.screen.glows import Band, glows_of
from device_agent_sidecar.local.screen.lamp_names import LOOKS, OTHER_SIGNS, TWINS
from device_agent_sidecar.local.screen.lamp_symbols import (
    lamp_shapes,
    lamp_symbols,
    looks_like_another,
    sure_name,
)
from device_agent_sidecar.local.screen.lamp_words import Words, words_of
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.shapes import MOST_SHAPES
from device_agent_sidecar.local.screen.terms import Kind

# A dark lamp fails "it is visible", and does not pass "it is not visible".
_DARK_BUT_DRAWN = 1 - FAIR
_TURNS = (Lamp.TURN_LEFT, Lamp.TURN_RIGHT)
# How far a caption, and a row's label or distance, may stand from a symbol, in its own size.
_CAPTION_REACH, _ROW_REACH = 0.7, 3


@dataclass(frozen=True)
class LampSearch(Search):
    """Its sure sightings are lit."""

    # Where the lamp is surely drawn, and dark.
    dark: tuple[Box, ...] = ()


def find_lamps(scene: Scene, lamp: str, area: Box) -> LampSearch:
    """Look for a lamp's symbol and for its name in words."""
    panel = _Panel(scene)
    found = [*panel.drawn(lamp), *panel.spelt(lamp)]
    found = [one for one in found if area.contains(*one.box.centre)]
    kept: list[Sighting] = []
    # A symbol and its parts are one sighting, and the surest view of it counts.
    for one in sorted(
        found, key=lambda one: (one.probability != _DARK_BUT_DRAWN, -one.probability)
    ):
        if not any(share_inside(one.box, other.box) > UNCLEAR for other in kept):
            kept.append(one)
    lit = any(one.probability >= GOOD for one in kept)
    thoroughness, hindrance = (GOOD, "") if lit else panel.hindrance(lamp, area)
    return LampSearch(
        sightings=tuple(sorted(kept, key=lambda one: -one.probability)),
        thoroughness=thoroughness,
        note=hindrance,
        dark=tuple(one.box for one in kept if one.probability == _DARK_BUT_DRAWN),
    )


def is_cluster(scene: Scene) -> bool:
    """Tell whether a screen is an instrument cluster or a head-up display."""
    return _Panel(scene).is_cluster


def has_lit_lamps(scene: Scene) -> bool:
    """Tell whether any tell-tale shines in its own colour."""
    return bool(_Panel(scene).lit)


class _Panel:
    """The symbols, words and coloured light of one screen."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.glows = scene, glows_of(scene)
        self.words = words_of(scene)
        self.shapes = scene.memo("lamp shapes", lambda: lamp_shapes(scene))
        self.symbols = scene.memo("lamp symbols", lambda: lamp_symbols(scene, self.shapes))
        names = {one.box: sure_name(scene, one) for one in self.symbols}
        self.named = {box: name for box, name in names.items() if name}

    def drawn(self, lamp: str) -> Iterator[Sighting]:
        """Yield each shape that is the lamp's symbol, or may stand for it."""
        look, called = LOOKS[lamp], f"{lamp.replace('_', ' ')} lamp"
        for symbol in self.symbols:
            box, rival = symbol.box, self._sure_name_at(symbol.box)
            if rival == lamp and self.named.get(box) == lamp:
                yield self._sighting(lamp, box, f"the {called}", self._has_other_use(lamp, box))
            elif self.glows.is_dark(box) or (self.lit and self.glows.is_greyed(box)):
                continue
            elif rival == TWINS.get(lamp, "") and self.glows.is_tinted(box, look.band):
                yield Sighting(box=box, probability=UNCLEAR, name=f"what may be the {called}")
            elif rival not in (None, lamp, *look.akin):
                continue
            elif symbol.chance(lamp) > POSSIBLE or (
                symbol.chance(lamp, *look.akin) > POSSIBLE and self.glows.is_tinted(box, look.band)
            ):
                yield Sighting(box=box, probability=UNCLEAR, name=f"what may be the {called}")

    def spelt(self, lamp: str) -> Iterator[Sighting]:
        """Yield each text that names the lamp. A label or a message leaves its state open."""
        for words in self.words:
            name = f'"{words.text}"'
            if words.text in LOOKS[lamp].spelt and words.confidence >= PASS_THRESHOLD:
                yield self._sighting(lamp, words.box, name, doubtful=False)
            elif lamp in words.lamps and not self.glows.is_dark(words.box):
                yield Sighting(box=words.box, probability=UNCLEAR, name=name)

    def hindrance(self, lamp: str, area: Box) -> tuple[float, str]:
        """Grade the search, and say why the lamp may be lit though it was not found."""
        if self.scene.photographed:
            return LEANING, "a camera changes the colour of a lamp"
        if len(self.shapes) > MOST_SHAPES:
            return LEANING, "the screen is too busy to search in full"
        if not self.is_cluster:
            return LEANING, "the screen may be no cluster"
        others = [box for box, name in self.named.items() if name not in (lamp, *LOOKS[lamp].akin)]
        others += [words.box for words in self.words if self._are_other_words(words, lamp)]
        explained = [self._with_plate(box) for box in others]
        unknown = [box for box in self.glows.left_over(explained) if box.overlaps(area)]
        if not unknown:
            return GOOD, ""
        # Needles, arcs and other colours are no such lamp, surely enough to fail a claim.
        band, lettered = (
            LOOKS[lamp].band,
            [w.box for w in self.words if w.text.isalpha() and not self._are_other_words(w, lamp)],
        )
        like_it = [box for box in unknown if self.glows.is_a_drawing(box, band)]
        like_it = [box for box in like_it if not looks_like_another(self.scene, box, lamp)]
        like_it += [box for box in lettered if self.glows.lit_extent(box, band)]
        where = self.scene.where((like_it or unknown)[0])
        return LEANING if like_it else FAIR, f"the coloured shape at {where} may be it"

    @cached_property
    def is_cluster(self) -> bool:
        """Whether the screen shows a speed, or two lit lamps of which one is no button's."""
        if any(words.units & {"speed", "revolutions"} for words in self.words):
            return True
        return len(self.lit) >= 2 and not all(LOOKS[lamp].shared for lamp in self.lit)

    @cached_property
    def lit(self) -> set[str]:
        """The lamps that shine in their own colour."""
        lamps = ((box, name) for box, name in self.named.items() if name in LOOKS)
        return {name for box, name in lamps if self.glows.lit_extent(box, LOOKS[name].band)}

    def _sure_name_at(self, box: Box) -> str | None:
        """Name the symbol that a box is, or is a part of. Two sure names there give None."""
        names = {name for whole, name in self.named.items() if share_inside(box, whole) > LEANING}
        return names.pop() if len(names) == 1 else None

    def _sighting(self, lamp: str, box: Box, name: str, doubtful: bool) -> Sighting:
        """Tell whether a lamp that is surely there is lit, dark, or neither for sure."""
        greyed = bool(self.lit) and self.glows.is_greyed(box)
        if self.is_cluster and (greyed or self.glows.is_dark(box)):
            return Sighting(box=box, probability=_DARK_BUT_DRAWN, name=f"{name}, dark,")
        extent = self.glows.lit_extent(box, LOOKS[lamp].band)
        if extent is None or doubtful or not self.is_cluster:
            return Sighting(box=box, probability=UNCLEAR, name=f"{name}, which may not be lit,")
        # The lamp's colour is read in this box, where white strokes would outshine their plate.
        return Sighting(
            box=box if self.glows.has_white(box) else extent, probability=GOOD, name=name
        )

    def _has_other_use(self, lamp: str, box: Box) -> bool:
        """Tell whether a symbol may be a menu's entry, a button, a legend or a turn in a route."""
        captions = self._words_near(box, _CAPTION_REACH) if LOOKS[lamp].shared else []
        further = self._words_near(box, _ROW_REACH)
        labels = [words for words in further if lamp in words.lamps]
        if not all(map(_is_a_sign, (*captions, *labels))):
            return True
        if lamp not in _TURNS:
            return False
        on_a_map = any(one.box.overlaps(box) for one in self.scene.page.of_kind(Kind.MAP))
        distance = any("distance" in w.units and "speed" not in w.units for w in further)
        return on_a_map or distance or self.glows.has_white(box)

    def _words_near(self, box: Box, reach: float) -> Sequence[Words]:
        """Return the words round a symbol, without the reader's guesses at symbols."""
        gap = round(reach * max(box.width, box.height))
        return [
            words
            for words in self.words
            if words.box.overlaps(box.grown(gap, gap))
            and words.confidence > LEANING
            and sum(map(str.isalnum, words.text)) > 1
            and share_inside(words.box, box.grown(4, 4)) < UNCLEAR
        ]

    def _are_other_words(self, words: Words, lamp: str) -> bool:
        """Tell whether words are no such lamp. One in its colour may be it, in another language."""
        if words.confidence < PASS_THRESHOLD or lamp in words.lamps:
            return False
        if _is_a_sign(words) or re.fullmatch(r"\d[\d .,:/]+", words.text):
            return True
        reading = bool(words.units) and any(map(str.isdigit, words.text))
        other_colour = not self.glows.is_tinted(words.box, LOOKS[lamp].band)
        return reading or (len(words.text) > 2 and other_colour)

    def _with_plate(self, box: Box) -> Box:
        extents = (self.glows.lit_extent(box, band) for band in Band)
        return Box.around([box, *filter(None, extents)])


def _is_a_sign(words: Words) -> bool:
    """Tell whether words are themselves a tell-tale."""
    return words.text in OTHER_SIGNS or any(words.text in look.spelt for look in LOOKS.values())
