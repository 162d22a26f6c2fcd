"""Describes what is in and round a slot that may be a text field."""

import re
from collections.abc import Callable
from functools import cached_property

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.evidence.grades import LEANING, UNCLEAR
from device_agent_sidecar.local.screen.element import Element, share_inside
from device_agent_sidecar.local.screen.field_words import is_a_fields_name
from device_agent_sidecar.local.screen.ink import ink_and_ground
from device_agent_sidecar.local.screen.networks.namer import name_boxes
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.slots import FIRM_LINE, Slot, text_height
from device_agent_sidecar.local.screen.terms import Kind

# In grey levels: a mark, the strongest hint, and the most colour that a grey has.
_MARK, _PALE, _GREY = 24, 165, 45
# A hint has at most this share of the contrast that its ground allows.
_PALE_SHARE = 0.7
# In heights of the usual text.
_INDENT = 2.5
# A caret is this many times as tall as it is wide.
_CARET_ASPECT = 6
# More icons than this make a toolbar.
_MOST_ICONS = 3
# In heights of the usual text. A longer text over a field is a sentence, and no label.
BRIEF = 10
DIALLING_CODE = re.compile(r"\+\d{1,4}\W*v?")


class Input:
    """One slot, and what it holds."""

    def __init__(self, scene: Scene, slot: Slot) -> None:
        self.scene, self.slot, self.box, self.underline = scene, slot, slot.box, slot.underline
        self.unit = text_height(scene)
        inside = [one for one in scene.page.elements if self.box.contains(*one.box.centre)]
        self.parts = sorted(inside, key=lambda one: one.box.left)
        self.icons = [one for one in self.parts if one.kind is Kind.ICON]
        texts = [one for one in self.parts if one.kind is Kind.TEXT]
        texts = [one for one in texts if one.box.top >= self.box.top - 1 or slot.underline]
        # A "Show" or a "Send code" at its end is neither hint nor entry.
        self.buttons = [one for one in texts[-1:] if self._is_a_button(one.box)]
        texts = texts[: len(texts) - len(self.buttons)]
        # Nor is a dialling code before them.
        self.prefixes = [one.box for one in texts[:-1][:1] if self._is_a_dialling_code(one)]
        self.texts = texts[len(self.prefixes) :]

    def _is_a_dialling_code(self, text: Element) -> bool:
        short = text.has_digit > UNCLEAR and text.box.width < 2 * _INDENT * self.unit
        return short and bool(DIALLING_CODE.fullmatch(self.scene.text.read(text.box).text))

    def _is_a_button(self, text: Box) -> bool:
        trails = (
            text.left > self.box.centre[0] and text.right > self.box.right - _INDENT * self.unit
        )
        return trails and lexicon().has("ENDS_A_FIELD", self.scene.text.read(text).text)

    @cached_property
    def text(self) -> Element | None:
        """The hint or the entry: the lowest of the texts that begin at the slot's start."""
        start = max([self.box.left, *(box.right for box in self.prefixes)])
        for icon in self.icons:
            centred = self.has_magnifier and icon is self.parts[0]
            if centred or icon.box.left < start + _INDENT * self.unit:
                start = icon.box.right
        leading = [one for one in self.texts if one.box.left < start + _INDENT * self.unit]
        leading = [one for one in leading if one.box.left > self.box.left - self.unit]
        return max(leading, key=lambda one: one.box.bottom, default=None)

    @cached_property
    def label(self) -> Element | None:
        """The text that stands over the slot's start, or else close before it."""
        box, unit = self.box, self.unit
        texts = [one for one in self.scene.page.of_kind(Kind.TEXT) if one is not self.text]
        top = self.text.box.top if self.text else box.top + unit // 2
        over = Box(box.left - unit, box.top - 2 * unit, box.left + 2 * unit, top + 2)
        before = Box(box.left - 3 * unit, box.top, box.left + 1, box.bottom)
        found = [one for one in texts if over.contains(one.box.left, one.box.bottom)]
        found = found or [one for one in texts if before.contains(one.box.right, one.box.centre[1])]
        return max(found, key=lambda one: one.box.bottom, default=None)

    @cached_property
    def marks(self) -> list[Box]:
        """The boxes of all the ink in the slot, but for its own outline."""
        return self._marks(lambda steps: abs(steps).max(axis=2) > _MARK)

    def _marks(self, is_ink: Callable[[np.ndarray], np.ndarray]) -> list[Box]:
        inner = self.box.grown(2 if self.underline else -2, -2).intersection(self.scene.frame)
        patch = self.scene.pixels[inner.slices].astype(np.int16)
        ink = is_ink(patch - np.median(patch[::2, ::4], axis=(0, 1)))
        stats = cv2.connectedComponentsWithStats(ink.view(np.uint8))[2][1:, :4].tolist()
        boxes = (Box(x, y, x + w, y + h) for x, y, w, h in stats if w * h > 4)
        marks = (Box(*np.add(box, inner[:2] * 2).tolist()) for box in boxes)
        return [one for one in marks if self.underline or not _is_of_the_outline(one, inner)]

    @cached_property
    def strays(self) -> list[Box]:
        """The marks that are no text, caret or button. A password's dots may be such."""
        known = [one.box for one in self.texts]
        known += [self.label.box] if self.label and not self.underline else []
        known += [icon.box for icon in self.icons if self._is_a_fitting(icon.box)]
        known = [box.grown(self.unit // 4, self.unit // 4) for box in known]
        known += [self.caret.grown(2, 2)] if self.caret else []
        known += [self.box._replace(right=box.right + 2 * self.unit) for box in self.prefixes]
        known += [self.box._replace(left=it.box.left - 2 * self.unit) for it in self.buttons]
        # A hairline sets off the button at the end of a search bar.
        marks = (it for it in self.marks if it.width > 2 or it.left < self.box.centre[0])
        return [mark for mark in marks if all(share_inside(mark, box) < UNCLEAR for box in known)]

    def _is_a_fitting(self, icon: Box) -> bool:
        """One typed letter may be taken for an icon, so a leading one must lead a text."""
        leads = self.text is not None and icon.right <= self.text.box.left
        trails = icon.left > max(self.box.centre[0], self.box.right - 6 * self.unit)
        return leads or trails or (self.has_magnifier and len(self.icons) == 1)

    @cached_property
    def has_free_ends(self) -> bool:
        """Whether an underline touches nothing, as a slider's track and a card's edge do."""
        box, reach = self.box, max(3, self.unit // 4)
        strip = box._replace(top=box.bottom - reach, bottom=box.bottom + 2 * reach)
        strip = strip.grown(max(5, self.unit // 6), 0)
        if share_inside(strip, self.scene.frame) < 1:
            return False
        grey = self.scene.grey[strip.slices]
        return all(np.ptp(part) < _MARK for part in (grey[:, :2], grey[:, -2:], grey[-1]))

    @cached_property
    def caret(self) -> Box | None:
        """The bar that stands at the start of an empty slot, or at an end of its text."""
        if self.underline and not self.has_free_ends:
            return None
        text = self.text.box if self.text else None
        ends = (text.left, text.right) if text else (self.box.left + self.unit // 2,)
        # One in colour can be told from a grey letter that it touches.
        coloured = self._marks(lambda steps: np.ptp(steps, axis=2) > _GREY)
        lone = coloured if len(coloured) == 1 else []
        for mark in (*self.marks, *lone):
            least = (0.9 if mark in lone else 1.15) * (text.height if text else self.unit)
            tall = least < mark.height < 2.6 * self.unit
            near = any(abs(mark.left - end) < 0.6 * self.unit for end in ends)
            # The side of a card rises from its faint lower edge.
            floats = text or self.underline >= FIRM_LINE or mark.bottom < self.box.bottom - 2
            lettered = any(it.box.overlaps(mark) for it in self.texts if it is not self.text)
            if (
                tall
                and near
                and floats
                and not lettered
                and mark.height >= _CARET_ASPECT * mark.width
            ):
                return mark
        return None

    @cached_property
    def has_magnifier(self) -> bool:
        """Whether a search icon is in the slot."""
        glyphs = name_boxes(self.scene, [icon.box for icon in self.icons])
        return len(glyphs) <= _MOST_ICONS and any(one.chance("search") > LEANING for one in glyphs)

    @cached_property
    def is_pale(self) -> bool:
        """Whether its text is a weak grey, as hints are."""
        return self.text is not None and is_pale(self.scene, self.text.box)

    @cached_property
    def words(self) -> str:
        """What its text says."""
        return self.scene.text.read(self.text.box).text if self.text else ""

    @cached_property
    def label_words(self) -> str:
        """What its label says."""
        return self.scene.text.read(self.label.box).text if self.label else ""

    @cached_property
    def names_itself(self) -> bool:
        """Whether its text is only the name of a field, which nobody would type into one."""
        labelled = self.label is not None and self.label.box.width < BRIEF * self.unit
        return not (labelled or self.has_magnifier) and is_a_fields_name(self.words)


def is_pale(scene: Scene, text: Box) -> bool:
    """Tell whether a text is a weak grey."""
    ink, ground = ink_and_ground(scene, text)
    most = max(ground.mean(), 255 - ground.mean())
    return bool(abs(ink - ground).max() < min(_PALE, _PALE_SHARE * most) and np.ptp(ink) < _GREY)


def _is_of_the_outline(mark: Box, inner: Box) -> bool:
    at_an_end = mark.left <= inner.left or mark.right >= inner.right
    corner = at_an_end and (mark.top <= inner.top or mark.bottom >= inner.bottom)
    return corner or mark.width > 0.8 * inner.width
