"""Tells by their shape the letters that Tesseract takes for each other, however sure it is."""

import re
import unicodedata

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.accents import accents_on
from device_agent_sidecar.local.reading.strip import INKED, Mask, Strip, pieces_of

_GRAVE = "\u0300"
# The correlation of x and y in a stroke that slants, and in no other accent.
_SLANTED = 0.4
# A hamza and a madda count as dots.
_DOTS = {
    letter: count
    for count, letters in enumerate(("بجخذزضظغفنأإؤئء", "تقيةآ", "ثش"), 1)
    for letter in letters
}
# In heights of the line. Two dots that have run together are this much wider than tall.
_LARGEST_DOT, _PAIR = 0.3, 1.5
_LOOPS = dict.fromkeys("абдеёоръыьюяАБДОРЪЫЬЮЯ", 1) | dict.fromkeys("вфВФ", 2)


def has_lookalike(strip: Strip, text: str) -> bool:
    """Tell whether a line is drawn with ằ for the ắ that was read, є for е, or a dot less."""
    if re.fullmatch("[\u0621-\u064a ]+", text):
        # A kaf has a loose mark at the end of a word, and in some fonts not even there.
        return not 0 <= _dots_on(strip) - sum(_DOTS.get(c, 0) for c in text) <= text.count("ك")
    parts = unicodedata.normalize("NFD", text.casefold())
    if _GRAVE in parts or "\u0301" in parts:
        graves = sum(_falls(_mask(strip, mark)) for mark in accents_on(strip, strip.line))
        if graves != parts.count(_GRAVE):
            return True
    if re.fullmatch("[\u0400-\u04ff\\W]+", text) and _loops_on(strip) != _loops_in(text):
        return True
    if "ь" not in parts and "ъ" not in parts:
        return False
    letters = pieces_of(_mask(strip, strip.line), *strip.line[:2])
    return sum(_is_a_hard_sign(_mask(strip, letter)) for letter in letters) != parts.count("ъ")


def _mask(strip: Strip, box: Box) -> Mask:
    return strip.cut(strip.strength, box) > INKED


def _dots_on(strip: Strip) -> int:
    largest = _LARGEST_DOT * strip.line.height
    pieces = pieces_of(_mask(strip, strip.line))
    dots = [piece for piece in pieces if piece.height <= largest and piece.width <= 2 * largest]
    return sum(2 if dot.width > _PAIR * dot.height else 1 for dot in dots)


def _loops_in(text: str) -> int:
    return sum(_LOOPS.get(letter, 0) for letter in text)


def _loops_on(strip: Strip) -> int:
    ground = np.pad(~_mask(strip, strip.line), 1, constant_values=True).astype(np.uint8)
    # Neither the ink nor the ground round it is a loop.
    return int(cv2.connectedComponents(ground, connectivity=4)[0]) - 2


def _falls(mark: Mask) -> bool:
    moments = cv2.moments(mark.astype(np.uint8))
    return bool(moments["mu11"] > _SLANTED * (moments["mu20"] * moments["mu02"]) ** 0.5)


def _is_a_hard_sign(letter: Mask) -> bool:
    """A bowl at the foot, and at the left nothing but a flag. It may touch the letter before."""
    height = len(letter)
    contours, tree = cv2.findContours(
        letter.astype(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE
    )
    for contour, (*_, parent) in zip(contours, tree[0], strict=True):
        left, top, width, _ = cv2.boundingRect(contour)
        if parent >= 0 and top >= height / 4 and not letter[: height // 5, left + width - 2].any():
            stem = int(np.flatnonzero(~np.append(False, letter[2 * height // 3, :left]))[-1])
            if stem >= 2 and letter[: height // 4, stem - 2].any():
                return True
    return False
