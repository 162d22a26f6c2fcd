"""Animations whose ends are known, as functions from seconds to pixels."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from device_agent_protos.geometry import Box

WIDTH, HEIGHT = 960, 544
CORNER = Box(848, 16, 944, 96)
"""Where the endless animations are drawn."""

EASINGS = {
    "linear": lambda x: x,
    "ease-out": lambda x: 1 - (1 - x) ** 3,
    "ease-in-out": lambda x: x * x * (3 - 2 * x),
}
_WORDS = ["Radio", "Media", "Phone", "Sound", "Display", "Climate", "Seats", "Doors", "Lights"]


@dataclass(frozen=True)
class Sequence:
    name: str
    ends_s: float
    at: Callable[[float], np.ndarray]


def write(pixels, text, x, y, level=235):
    cv2.putText(pixels, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (level,) * 3, 2, cv2.LINE_AA)


def page(seed, height=HEIGHT):
    rng = random.Random(seed)
    pixels = np.full((height, WIDTH, 3), rng.randint(16, 48), np.uint8)
    for y in range(130, height, 64):
        cv2.circle(pixels, (56, y - 8), 14, [rng.randint(80, 255) for _ in range(3)], -1)
        write(pixels, " ".join(rng.sample(_WORDS, rng.randint(1, 4))), 96, y)
    return pixels


def _shifted(pixels, x, y, size=(WIDTH, HEIGHT)):
    return cv2.warpAffine(pixels, np.float32([[1, 0, -x], [0, 1, -y]]), size)


def _blend(before, after, share):
    return cv2.addWeighted(before, 1 - share, after, share, 0)


def _with_card(pixels, x, y, size=(200, 48)):
    pixels = pixels.copy()
    cv2.rectangle(pixels, (x, y), (x + size[0], y + size[1]), (90, 70, 60), -1)
    write(pixels, "Saved", x + 20, y + 32)
    return pixels


def slide(seed):
    both = np.hstack([page(seed), page(seed + 1)])
    return lambda share: _shifted(both, share * WIDTH, 0)


def fade(seed):
    before, after = page(seed), page(seed + 1)
    return lambda share: _blend(before, after, share)


def scroll(seed):
    rows, chrome = page(seed, 4 * HEIGHT), page(seed + 1)
    distance = random.Random(seed).randint(150, 1500)

    def draw(share):
        pixels = chrome.copy()
        pixels[104:] = _shifted(rows, 0, 104 + share * distance, (WIDTH, HEIGHT - 104))
        return pixels

    return draw


def dialog(seed):
    before = page(seed)
    after = _with_card(before // 2, 280, 170, (400, 200))
    return lambda share: _blend(before, after, share)


def toast_slide(seed):
    behind = page(seed)
    return lambda share: _with_card(behind, 560, round(HEIGHT - 4 - 150 * share))


def toast_fade(seed):
    before = page(seed)
    after = _with_card(before, 560, 440)
    return lambda share: _blend(before, after, share)


def stagger(seed):
    after = page(seed)

    def draw(share):
        pixels = np.full_like(after, after[0, 0])
        for index, top in enumerate(range(96, HEIGHT, 64)):
            row = slice(top, top + 64)
            pixels[row] = _blend(pixels[row], after[row], min(1, max(0, share * 7 - index)))
        return pixels

    return draw


TRANSITIONS = {
    f.__name__: f for f in (slide, fade, scroll, dialog, toast_slide, toast_fade, stagger)
}


def spinner(pixels, t):
    start = t * 280 % 360
    sweep = 140 + 100 * math.sin(t * 4.7)
    cv2.ellipse(pixels, CORNER.centre, (28, 28), 0, start, start + sweep, (250, 180, 90), 5)


def clock(pixels, t):
    write(pixels, f"9:{int(t) % 60:02}", CORNER.left + 8, CORNER.top + 48)


def speed(pixels, t):
    write(pixels, f"{40 + int(t * 12) % 60}", CORNER.left + 8, CORNER.top + 48)


def cursor(pixels, t):
    if t % 1 < 0.5:
        pixels[CORNER.top + 20 : CORNER.top + 52, CORNER.left + 8 : CORNER.left + 11] = 255


def progress_bar(pixels, t):
    pixels[CORNER.top + 40 : CORNER.top + 46, CORNER.left : CORNER.left + int(t * 20) % 96] = 255


ENDLESS = {f.__name__: f for f in (spinner, clock, speed, cursor, progress_bar)}


def transition(kind, seconds, easing="linear", endless=None, seed=0):
    """It is already under way at time 0."""
    draw, ease = TRANSITIONS[kind](seed), EASINGS[easing]

    def at(t):
        pixels = draw(ease(min(1.0, t / seconds)))
        if endless:
            pixels[CORNER.slices] = 24
            ENDLESS[endless](pixels, t)
        return pixels

    return Sequence(f"{kind} {seconds:g} s {easing} {endless or ''}".strip(), seconds, at)


def at_rest(endless, seed=0):
    behind = page(seed)

    def at(t):
        pixels = behind.copy()
        ENDLESS[endless](pixels, t)
        return pixels

    return Sequence(endless, 0.0, at)


def video(box, seed=0):
    behind = page(seed)

    def at(t):
        pixels = behind.copy()
        scene = np.random.default_rng(round(t * 30)).integers(0, 255, (9, 16, 3), np.uint8)
        pixels[box.slices] = cv2.resize(scene, (box.width, box.height))
        return pixels

    return Sequence("video", 0.0, at)


def moving_map(box, seed=0):
    """It drifts and turns, as a heading-up map does."""
    behind, rng = page(seed), random.Random(seed)
    streets = np.full((1200, 1200, 3), 40, np.uint8)
    for _ in range(120):
        ends = [(rng.randrange(1200), rng.randrange(1200)) for _ in range(2)]
        cv2.line(streets, *ends, (150, 150, 150), 3, cv2.LINE_AA)

    def at(t):
        pixels = behind.copy()
        turn = cv2.getRotationMatrix2D((600, 600), 4 * t, 1)
        turn[:, 2] -= (300 + 9 * t, 400 - 12 * t)
        pixels[box.slices] = cv2.warpAffine(streets, turn, (box.width, box.height))
        return pixels

    return Sequence("moving map", 0.0, at)
