"""Checks how fast something blinks, from the times at which it came and went."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.evidence.grades import STRONG

_TOLERANCE = 0.2
# Evenly spaced frames make a fast blink look slow. A series this long has uneven ones.
_LEAST_SPAN_S = 5.0
# With fewer frames, a faster blink whose phases fall between them fits a slower rate by chance.
_LEAST_SAMPLES, _LEAST_SAMPLES_PER_PERIOD = 48, 4.5

_Edge = tuple[float, float]
"""The times between which it came, or went."""


def check_rate(
    shown: Sequence[bool | None],
    times_s: Sequence[float],
    hertz: float,
    called: str,
    boxes: tuple[Box, ...],
) -> Finding:
    """Pass if every rate that fits the frames is near `hertz`, and fail if none is."""
    span_s = times_s[-1] - times_s[0]
    if len(times_s) < _LEAST_SAMPLES_PER_PERIOD * hertz * span_s:
        seen = f"{len(times_s)} frames in {span_s:.1f} s are too few to measure {hertz:g} Hz"
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen, boxes)
    periods = [bounds for edges in _edges(shown, times_s) for bounds in _periods(edges)]
    shortest_s = max((least for least, _ in periods), default=0.0)
    if span_s < _LEAST_SPAN_S or len(times_s) < _LEAST_SAMPLES or shortest_s <= 0:
        return _watch_longer(f"{span_s:.1f} s is too short to tell how fast {called} blinks", boxes)
    longest_s = min(most for _, most in periods)
    if shortest_s > longest_s:
        seen = f"{called} blinks unevenly, or too fast for the frames"
        return Finding.doubt(Cause.LOW_CONFIDENCE, seen, boxes)
    slowest, fastest = 1 / longest_s, 1 / shortest_s
    seen = f"{called} blinks at {slowest:.2f} to {fastest:.2f} Hz"
    least, most = hertz * (1 - _TOLERANCE), hertz * (1 + _TOLERANCE)
    if least <= slowest and fastest <= most:
        return Finding(truth=STRONG, seen=seen, boxes=boxes)
    if fastest < least or slowest > most:
        return Finding(truth=1 - STRONG, seen=seen, boxes=boxes)
    return _watch_longer(f"{seen}, which may or may not be within {_TOLERANCE:.0%}", boxes)


def _watch_longer(seen: str, boxes: tuple[Box, ...]) -> Finding:
    return replace(Finding.doubt(Cause.LOW_CONFIDENCE, seen, boxes), needs_series=True)


def _edges(shown: Sequence[bool | None], times_s: Sequence[float]) -> list[list[_Edge]]:
    """Its goings, and its comings. A frame is of some moment before the next one began."""
    known = [at for at, state in enumerate(shown[:-1]) if state is not None]
    edges: list[list[_Edge]] = [[], []]
    for before, after in pairwise(known):
        if shown[before] != shown[after]:
            edges[bool(shown[after])].append((times_s[before], times_s[after + 1]))
    return edges


def _periods(edges: Sequence[_Edge]) -> list[tuple[float, float]]:
    """The bounds that each pair of like edges sets on the period."""
    return [
        ((late[0] - early[1]) / (last - first), (late[1] - early[0]) / (last - first))
        for (first, early), (last, late) in combinations(enumerate(edges), 2)
    ]
