"""Takes the lit ink of a line apart into the level and upright bars of a segment display."""

import cv2
import numpy as np

from device_agent_protos.geometry import Box
from device_agent_sidecar.local.reading.strip import Floats, Mask, Strip, pieces_of

# Digits are worked on at this height in pixels, and are too coarse below the second.
_HEIGHT_PX, _SMALLEST_PX = 64, 12
# Shares of the full contrast. Unlit segments and glow lie between the first two.
_UNLIT, _LIT, _FULLY_LIT = 0.07, 0.55, 0.75
# How far digits lean to the right, as a share of their height.
_LEANS = np.arange(0, 0.3, 0.025)
# Shares of the ink that lie in bars: in a line with a unit, and in the digits alone.
_IN_BARS, _ALL_IN_BARS = 0.75, 0.96


class Bars:
    """Boxes are in an upright copy of the strip, scaled so that the line has one height."""

    def __init__(self, strip: Strip) -> None:
        self._window, self._scale = strip.window, _HEIGHT_PX / strip.line.height
        light = cv2.resize(_light(strip), None, fx=self._scale, fy=self._scale)
        left, top = strip.window[:2]
        to_copy = (self._scale, 0, -left * self._scale, 0, self._scale, -top * self._scale, 0, 0, 1)
        self.line = strip.line.mapped(to_copy)
        self._lean = _lean_of(np.asarray(light[self.line.slices] > _LIT))
        self._light = _upright(np.asarray(light, np.float32), self._lean, self.line.centre[1])
        self._lit = self._light > _LIT
        own = self._lit[self.line.slices]
        rows = (np.flatnonzero(own.any(axis=1)) + self.line.top).tolist() or [0]
        self.top, self.bottom = rows[0], rows[-1] + 1
        self.height = self.bottom - self.top
        self.stroke = _stroke_of(own)
        self._lit[: max(0, self.top - 2)] = self._lit[self.bottom + self.stroke :] = False
        self._take_apart()

    def _take_apart(self) -> None:
        thin, long = max(1, self.stroke // 2), max(round(1.5 * self.stroke), self.height // 6)
        level = _opened(self._lit, thin, long)
        upright = _opened(self._lit, max(long, self.height // 5), thin)
        middle = (self.top + self.bottom) // 2
        halves = upright.copy()
        halves[middle - self.stroke : middle + self.stroke] = False
        halves[: self.top + self.stroke] = halves[self.bottom - self.stroke :] = False
        self.upright = [self._whole(b) for b in pieces_of(halves) if b.height > self.height // 10]
        self.level = pieces_of(level)
        self._in_bars = _grown(level | upright, max(1, self.stroke // 4))
        # A bar's pointed tip is left over too, but is thinner than a point.
        self.rest = pieces_of(_opened(self._lit & ~self._in_bars, max(2, thin), max(2, thin)))

    def _whole(self, bar: Box) -> Box:
        return bar.grown(0, self.stroke)

    def is_upper(self, bar: Box) -> bool:
        return 2 * bar.centre[1] < self.top + self.bottom

    def share_in_bars(self, span: Box) -> float:
        lit = self._lit[span.slices]
        return float((lit & self._in_bars[span.slices]).sum() / max(1, lit.sum()))

    def are_straight(self, span: Box) -> bool:
        """Whether each upright bar keeps to one line, which the side of a bowl does not."""
        for bar in (bar for bar in self.upright if bar.overlaps(span)):
            rows = self._lit[bar.grown(0, -self.stroke).slices]
            if rows.size and rows.mean(axis=0).max() < 0.95:
                return False
        return self.share_in_bars(span) >= _ALL_IN_BARS

    def are_evenly_lit(self, span: Box) -> bool:
        """A bright unlit segment would otherwise pass for a lit one."""
        own = (bar for bar in (*self.level, *self.upright) if bar.overlaps(span))
        peaks = [float(np.percentile(self._light[bar.slices], 80)) for bar in own]
        return min(peaks, default=0) >= _FULLY_LIT * max(peaks, default=0)

    def are_parted(self, span: Box) -> bool:
        """Whether no piece of ink runs the height of the digits, and most bars are a piece each."""
        count, _, stats, _ = cv2.connectedComponentsWithStats(
            (self._light[span.slices] > _FULLY_LIT).astype(np.uint8), connectivity=4
        )
        own = sum(bar.overlaps(span) for bar in (*self.level, *self.upright))
        large = stats[1:count][stats[1:count, cv2.CC_STAT_AREA] > self.stroke**2]
        short = bool((large[:, cv2.CC_STAT_HEIGHT] < 0.7 * self.height).all())
        return short and len(large) >= max(2, 0.6 * own)

    def show_unlit(self, span: Box) -> bool:
        """Whether faint bars show clear of the lit ones, on a ground that is otherwise bare."""
        blur = max(self.stroke // 2 + 2, round(1.5 * self._scale))
        clear = ~_grown(self._lit, blur)[span.slices]
        light = self._light[span.slices]
        faint, thin = clear & (light > _UNLIT), max(1, self.stroke // 2)
        bars = _opened(faint, thin, self.height // 6) | _opened(faint, self.height // 6, thin)
        least = max(0.75 * faint.sum(), self.stroke * self.height / 4)
        return bool(bars.sum() > least and faint.sum() < 0.5 * clear.sum())

    def on_frame(self, box: Box) -> Box:
        """Where a box of the upright copy is on the frame."""
        size, lean = 1 / self._scale, self._lean / self._scale
        left = self._window.left + lean * self.line.centre[1]
        return box.mapped((size, -lean, left, 0, size, self._window.top, 0, 0, 1))


def bars_of(strip: Strip) -> Bars | None:
    """None unless most of the line's ink lies in straight bars."""
    if strip.line.height < _SMALLEST_PX:
        return None
    bars = Bars(strip)
    slender = 2 <= bars.stroke < bars.height / 4 and bars.height > _HEIGHT_PX / 2
    return bars if slender and bars.share_in_bars(bars.line) >= _IN_BARS else None


def _light(strip: Strip) -> Floats:
    """How far each pixel has the ink's own colour: unlit segments are often grey."""
    hue = (strip.ink - strip.ground).astype(np.float32)
    share = (strip.colours - strip.ground) @ hue / max(1.0, float(hue @ hue))
    return np.asarray(np.minimum(share, 1.25 * strip.strength), np.float32)


def _lean_of(lit: Mask) -> float:
    """The lean at which the sides of the strokes gather in the fewest columns."""
    ys, xs = np.nonzero(np.diff(lit, axis=1, prepend=False, append=False))

    def sharpness(lean: float) -> int:
        return int(np.square(np.bincount(np.rint(xs + lean * ys).astype(int))).sum())

    return float(max(_LEANS, key=sharpness))


def _upright(light: Floats, lean: float, middle: int) -> Floats:
    shear = np.array([[1, lean, -lean * middle], [0, 1, 0]], np.float32)
    return np.asarray(cv2.warpAffine(light, shear, light.shape[::-1]), np.float32)


def _stroke_of(lit: Mask) -> int:
    """The usual length of a level run of ink, which is the width of an upright bar."""
    edges = np.flatnonzero(np.diff(lit, axis=1, prepend=False, append=False))
    return int(np.percentile(edges[1::2] - edges[::2], 55)) if len(edges) else 0


def _opened(mask: Mask, rows: int, columns: int) -> Mask:
    kernel = np.ones((rows | 1, columns | 1), np.uint8)
    return np.asarray(cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, kernel) > 0)


def _grown(mask: Mask, by: int) -> Mask:
    return np.asarray(cv2.dilate(mask.astype(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8)) > 0)
