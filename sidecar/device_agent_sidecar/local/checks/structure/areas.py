"""Defines the named parts of a screen. Each has a core, and a fringe where people would differ."""

from typing import NamedTuple

from device_agent_protos.geometry import Box
from device_agent_sidecar.evidence.grades import CERTAIN, NEVER, UNCLEAR
from device_agent_sidecar.local.checks.basics.neighbours import same_row
from device_agent_sidecar.local.screen.scene import Scene
from device_agent_sidecar.local.screen.terms import Bar, Flag, Kind

# Left, top, right and bottom, as shares of the frame.
Share = tuple[float, float, float, float]


# As shares of the frame: how near the middle, and how far from an edge, its outermost thing is.
_OFF_THE_MIDDLE, _OUTER_THIRD = 0.07, 0.35


class ScreenArea(NamedTuple):
    core: tuple[Share, ...]
    fringe: tuple[Share, ...]

    def admits(self, box: Box, frame: Box) -> float:
        """Return the chance that a box counts as being in the area."""
        x, y = box.centre[0] / frame.width, box.centre[1] / frame.height
        for shares, answer in ((self.core, CERTAIN), (self.fringe, UNCLEAR)):
            if any(
                left <= x <= right and top <= y <= bottom for left, top, right, bottom in shares
            ):
                return answer
        return NEVER

    def extent(self, frame: Box) -> Box:
        """Return the box around the area and its fringe."""
        sizes = (frame.width, frame.height) * 2
        return Box.around(
            Box(*(round(share * size) for share, size in zip(shares, sizes, strict=True)))
            for shares in self.fringe
        )


def _area(core: Share, *fringe: Share) -> ScreenArea:
    return ScreenArea((core,), fringe)


_TOP_EDGE, _BOTTOM_EDGE = (0, 0, 1, 0.2), (0, 0.8, 1, 1)
_LEFT_EDGE, _RIGHT_EDGE = (0, 0, 0.15, 1), (0.85, 0, 1, 1)

_LANDSCAPE = {
    "screen": _area((0, 0, 1, 1), (0, 0, 1, 1)),
    "top": _area((0, 0, 1, 0.25), (0, 0, 1, 0.45)),
    "bottom": _area((0, 0.75, 1, 1), (0, 0.55, 1, 1)),
    "left": _area((0, 0, 0.36, 1), (0, 0, 0.52, 1)),
    "right": _area((0.64, 0, 1, 1), (0.48, 0, 1, 1)),
    "centre": _area((0.36, 0.33, 0.64, 0.67), (0.22, 0.15, 0.78, 0.85)),
    "top left": _area((0, 0, 0.25, 0.25), (0, 0, 0.5, 0.45)),
    "top right": _area((0.75, 0, 1, 0.25), (0.5, 0, 1, 0.45)),
    "bottom left": _area((0, 0.75, 0.25, 1), (0, 0.55, 0.5, 1)),
    "bottom right": _area((0.75, 0.75, 1, 1), (0.5, 0.55, 1, 1)),
    "top centre": _area((0.38, 0, 0.62, 0.25), (0.22, 0, 0.78, 0.45)),
    "bottom centre": _area((0.38, 0.75, 0.62, 1), (0.22, 0.55, 0.78, 1)),
    "top half": _area((0, 0, 1, 0.48), (0, 0, 1, 0.52)),
    "bottom half": _area((0, 0.52, 1, 1), (0, 0.48, 1, 1)),
    "left half": _area((0, 0, 0.48, 1), (0, 0, 0.52, 1)),
    "right half": _area((0.52, 0, 1, 1), (0.48, 0, 1, 1)),
    # A head unit may have any of its bars along another edge.
    "status bar": _area((0, 0, 1, 0.085), _TOP_EDGE, (0, 0.87, 1, 1), (0, 0, 0.08, 1)),
    "top bar": _area((0, 0, 1, 0.14), (0, 0, 1, 0.3)),
    "title bar": _area((0, 0, 1, 0.18), (0, 0, 1, 0.33), (0, 0.85, 1, 1)),
    "bottom bar": _area((0, 0.86, 1, 1), (0, 0.7, 1, 1)),
    "navigation bar": _area((0, 0.87, 1, 1), (0, 0, 1, 0.3), _BOTTOM_EDGE, _LEFT_EDGE, _RIGHT_EDGE),
    "sidebar": _area((0, 0.08, 0.22, 0.92), (0, 0, 0.42, 1), (0.7, 0, 1, 1)),
    "left sidebar": _area((0, 0.05, 0.3, 0.95), (0, 0, 0.5, 1)),
    "right sidebar": _area((0.72, 0.05, 1, 0.95), (0.5, 0, 1, 1)),
}
_PORTRAIT = _LANDSCAPE | {
    "centre": _area((0.36, 0.28, 0.64, 0.7), (0.22, 0.15, 0.78, 0.85)),
    "status bar": _area((0, 0, 1, 0.04), (0, 0, 1, 0.075)),
    "top bar": _area((0, 0, 1, 0.12), (0, 0, 1, 0.22)),
    "title bar": _area((0, 0.04, 1, 0.125), (0, 0, 1, 0.25), (0, 0.85, 1, 1)),
    "bottom bar": _area((0, 0.87, 1, 1), (0, 0.78, 1, 1)),
    "navigation bar": _area((0, 0.88, 1, 1), _TOP_EDGE, _BOTTOM_EDGE),
    # On a phone a narrow rail is rare, and the rest may or may not be a drawer.
    "sidebar": _area((0, 0.12, 0.1, 0.88), (0, 0, 1, 1)),
    "left sidebar": _area((0, 0.12, 0.1, 0.88), (0, 0, 0.8, 1)),
}


def is_outermost(scene: Scene, box: Box, name: str) -> bool:
    """Tell whether a thing on the fringe of an edge is at that edge as far as the page goes."""
    frame = scene.frame
    x, y = box.centre[0] / frame.width, box.centre[1] / frame.height
    if name in ("left", "right"):
        clear = box.right < frame.centre[0] if name == "left" else box.left > frame.centre[0]
        return clear and abs(x - 0.5) > _OFF_THE_MIDDLE
    texts = [it for it in scene.page.of_kind(Kind.TEXT) if it.chance(Flag.COVERED) < UNCLEAR]
    page = [it.box for it in texts if it.chance(Bar.STATUS, Bar.DOCK, Bar.APP) < UNCLEAR]
    in_a_row = sum(same_row(it, box) for it in page) > 2
    if name == "bottom" or (name == "bottom bar" and in_a_row):
        return y > 1 - _OUTER_THIRD and all(it.top < box.bottom + 2 * box.height for it in page)
    first = y < _OUTER_THIRD and all(it.bottom > box.top for it in page)
    return first and (name == "top" or (name == "top bar" and in_a_row))


def area_named(name: str, frame: Box) -> ScreenArea | None:
    """Look up an area, as it lies on a screen of this shape."""
    return (_PORTRAIT if frame.height > frame.width else _LANDSCAPE).get(name)
