"""Tells by their shape the letters that Tesseract takes for each other, however sure it is."""

import unicodedata

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.accents import accents_on
from device_agent_sidecar.local.reading.strip import INKED, Mask, Strip, pieces_of

_GRAVE = "\u0300"
# The correlation of x and y in a stroke that slants, and in no other accent.
_SLANTED = 0.4


def has_lookalike(strip: Strip, text: str) -> bool:
    """Tell whether a line that was read as a text is drawn with ằ for ắ, or with ъ for ь."""
    parts = unicodedata.normalize("NFD", text.casefold())
    if _GRAVE in parts or "\u0301" in parts:
        graves = sum(_falls(_mask(strip, mark)) for mark in accents_on(strip, strip.line))
        if graves != parts.count(_GRAVE):
            return True
    if "ь" not in parts and "ъ" not in parts:
        return False
    letters = pieces_of(_mask(strip, strip.line), *strip.line[:2])
    return sum(_is_a_hard_sign(_mask(strip, letter)) for letter in letters) != parts.count("ъ")


def _mask(strip: Strip, box: Box) -> Mask:
    return strip.cut(strip.strength, box) > INKED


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
