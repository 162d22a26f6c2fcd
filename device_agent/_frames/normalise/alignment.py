"""The perspective of a picture, from the way its text and rules line up.

A black interface in a black bezel shows no corners, but its rows still point at one
vanishing point and its columns at another.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from device_agent._frames.normalise.layout import Matrix, Size
from device_agent_protos.pictures import Pixels

_SAMPLED_COLUMNS = 320
_MIN_EDGE = 14
_MIN_POINTS = 60
_MAX_SLOPE = 0.36
_MAX_SHEAR = 0.3
# More would shrink one end of a wide scene until its text was lost.
_MAX_CONVERGENCE = 0.24
_COARSE_BINS = 130
_COARSE_POINTS = 1000
_BEAM = 48
# How much better than leaving the picture alone a correction must line things up.
_MIN_ROW_GAIN = 1.2
# Columns are fewer, and designers like a slanted line.
_MIN_COLUMN_GAIN = 1.6
# What the strongest convergence costs a score, so that a tie goes to the mildest.
_CONVERGENCE_COST = 0.3
_TEXT_SHARE_OF_BUSIEST = 0.25
_AGREEMENT = 0.75

_Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Edges:
    """Points on edges that run roughly along x, from the centre of the picture."""

    x: _Floats
    y: _Floats
    rising: NDArray[np.bool_]

    @classmethod
    def strongest(cls, grey: Pixels, count: int, *, within: Mask | None = None) -> "Edges":
        height, width = grey.shape
        stride = max(1, width // _SAMPLED_COLUMNS) if within is None else 1
        columns = grey[:, ::stride].astype(np.int16)
        step = columns[2:] - columns[:-2]
        size = np.abs(step)
        above, here, below = size[:-2], size[1:-1], size[2:]
        peaks = (here >= _MIN_EDGE) & (here >= above) & (here > below)
        rows, across = np.nonzero(peaks if within is None else peaks & within[2:-2])
        # Every so-manyth of more than are wanted: the very strongest crowd into one corner.
        by_strength = np.argsort(-here[rows, across], kind="stable")[: 3 * count]
        keep = by_strength[:: max(1, len(by_strength) // count)]
        rows, across = rows[keep], across[keep]
        up, peak, down = (part[rows, across].astype(np.float32) for part in (above, here, below))
        y = rows + 2.5 + (down - up) / (2 * (2 * peak - up - down)) - height / 2
        x = across * stride + 0.5 - width / 2
        return cls(x.astype(np.float32), y.astype(np.float32), step[rows + 1, across] > 0)


@dataclass(frozen=True)
class Fan:
    """The lines on which (y - slope * x) / (1 + convergence * x) is constant."""

    slope: float = 0.0
    convergence: float = 0.0
    gain: float = 1.0
    """How much better the edges line up along them than along the pixel rows."""


def best_fan(edges: Edges, size: Size, *, max_slope: float = _MAX_SLOPE) -> Fan:
    """Searches coarse to fine for the lines that the most edge points share."""
    if len(edges.x) < _MIN_POINTS:
        return Fan()
    bin_px = max(1.0, max(size) / _COARSE_BINS)
    # These steps move the farthest point by about one pixel.
    per_px = np.array([2 / size[0], 4 / (size[0] * size[1])])
    limits = np.array([max_slope, 2 * _MAX_CONVERGENCE / size[0]])
    coarse = _grid(np.ceil(limits / per_px / bin_px)) * per_px * bin_px
    every = max(1, len(edges.x) // _COARSE_POINTS)
    thinned = Edges(edges.x[::every], edges.y[::every], edges.rising[::every])
    fans = coarse[np.argsort(-_sharpness(thinned, coarse, bin_px))[:_BEAM]]
    finest_px = _finest_px(size)
    while bin_px > finest_px / 2:
        bin_px /= 2
        nearby = (fans[:, None] + _grid(np.array([1, 1])) * per_px * bin_px).reshape(-1, 2)
        nearby = np.unique(nearby.clip(-limits, limits).round(10), axis=0)
        scores = _sharpness(edges, nearby, max(finest_px, bin_px))
        scores *= 1 - _CONVERGENCE_COST * (nearby[:, 1] / limits[1]) ** 2
        fans = nearby[np.argsort(-scores)[: max(4, len(fans) // 2)]]
    *scores_of_fans, level = _sharpness(edges, np.vstack([fans, [0, 0]]), finest_px)
    slope, convergence = fans[np.argmax(scores_of_fans)]
    return Fan(float(slope), float(convergence), float(max(scores_of_fans) / level))


def levelling(grey: Pixels) -> Matrix | None:
    """The transform that makes rows level and columns upright; None with too little to go by."""
    height, width = grey.shape
    written = _written_on(grey)
    along = Edges.strongest(grey, 2000), Edges.strongest(grey, 2000, within=written)
    if len(along[0].x) < _MIN_POINTS:
        return None
    rows = _agreed_fan(*along, (width, height), _MAX_SLOPE)
    level = _levelled(rows) if rows.gain >= _MIN_ROW_GAIN else np.eye(3)
    # Columns are found as rows are, with x and y changed over.
    across = Edges.strongest(grey.T, 2000), Edges.strongest(grey.T, 2000, within=written.T)
    every, text = (_turned(edges, level) for edges in across)
    columns = _agreed_fan(every, text, (height, width), _MAX_SHEAR)
    if columns.gain >= _MIN_COLUMN_GAIN:
        level = np.array([[1, -columns.slope, 0], [0, 1, 0], [0, columns.convergence, 1]]) @ level
    centre = np.array([[1, 0, width / 2], [0, 1, height / 2], [0, 0, 1]])
    return np.asarray(centre @ level @ np.linalg.inv(centre))


def _written_on(grey: Pixels) -> Mask:
    """Where strong edges run both ways close together, as they do in text and icons."""
    import cv2  # Recognising a screenshot uses this module too, and must not wait for OpenCV.

    busy = cv2.cornerMinEigenVal(grey, max(7, max(grey.shape) // 100))
    return np.asarray(busy > _TEXT_SHARE_OF_BUSIEST * np.percentile(busy[::4, ::4], 99.9))


def _agreed_fan(every: Edges, text: Edges, size: Size, max_slope: float) -> Fan:
    """Long edges give the finest measure, but may be a dashboard's or a desk's: text decides."""
    by_all = best_fan(every, size, max_slope=max_slope)
    if len(text.x) < _MIN_POINTS:
        return by_all
    by_text = best_fan(text, size, max_slope=max_slope)
    agrees = _gain(text, by_all.slope, by_all.convergence, size) >= _AGREEMENT * by_text.gain
    return by_all if agrees else by_text


def _gain(edges: Edges, slope: float, convergence: float, size: Size) -> float:
    along, level = _sharpness(edges, np.array([[slope, convergence], [0, 0]]), _finest_px(size))
    return float(along / level)


def _finest_px(size: Size) -> float:
    return max(1.0, max(size) / 2000)


def _turned(across: Edges, level: Matrix) -> Edges:
    x, y, depth = level @ np.stack([across.y, across.x, np.ones_like(across.x)])
    return Edges((y / depth).astype(np.float32), (x / depth).astype(np.float32), across.rising)


def _levelled(rows: Fan) -> Matrix:
    """A turn rather than a shear, which is right if nothing is known of the columns."""
    cosine = 1 / np.hypot(1, rows.slope)
    sine = rows.slope * cosine
    return np.array([[cosine, sine, 0], [-sine, cosine, 0], [rows.convergence, 0, 1]])


def _grid(reach: NDArray[np.float64]) -> NDArray[np.float64]:
    axes = (np.arange(-steps, steps + 1.0) for steps in reach)
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)


def _sharpness(edges: Edges, fans: NDArray[np.float64], bin_px: float) -> NDArray[np.float64]:
    """For each fan, how spiky the count of points by line is."""
    slope, convergence = fans.astype(np.float32).T[:, :, None]
    place = (edges.y - slope * edges.x) / ((1 + convergence * edges.x) * np.float32(bin_px / 2))
    index = (place - place.min(axis=1, keepdims=True)).astype(np.int64) + 4
    span = int(index.max()) + 5
    index += (2 * np.arange(len(fans))[:, None] + edges.rising) * span
    halves = np.bincount(index.ravel(), minlength=2 * len(fans) * span).reshape(len(fans), -1)
    # Overlapping bins, so that the score does not depend on where their borders fall.
    counts = halves[:, 1:] + halves[:, :-1]
    spikes = (counts[:, 2:] - counts[:, :-2]).astype(np.float64)
    return np.asarray(np.einsum("ij,ij->i", spikes, spikes))
