"""Keeps what the page shows of one display, camera or picture."""

from dataclasses import dataclass
from functools import cache
from itertools import count

import cv2

from device_agent._checking.checker import Checker
from device_agent._core.errors import UsageError
from device_agent._core.observation import Observation, View
from device_agent._frames.normalise.layout import size_of
from device_agent._frames.settle.tiles import Grid, is_small
from device_agent._profiles.library import BASE, Library
from device_agent_protos.clock import Deadline
from device_agent_protos.geometry import Box
from device_agent_protos.v1.perception_pb2 import Element, InspectRequest

# Short, so that the page soon says that a device is away.
_GLANCE_S = 8.0
# A text cursor is far taller than this for its width.
_CURSOR_ASPECT = 4
_numbers = count(1)


@dataclass(frozen=True)
class Model:
    """A settled screen, and what is on it. Boxes are in the view's pixels."""

    number: int
    seen: Observation
    elements: list[Element]


class Screen:
    """Holds the picture that the page has, and the screen model that lies over it."""

    def __init__(self, checker: Checker, *, display: str | None, drivable: bool) -> None:
        self.checker = checker
        self.display = display
        """What a step's `display` says to mean this screen."""
        self.drivable = drivable
        self.shown: Observation | None = None
        self.model: Model | None = None

    def deadline(self) -> Deadline:
        return Deadline.after(self.checker.settings.timeout)

    def glance(self) -> Observation:
        """Take the picture that the page is about to show."""
        self.shown = self.checker.glance(self.deadline().within(_GLANCE_S))
        return self.shown

    def look(self) -> Observation:
        """Observe the screen once it has settled."""
        return self.checker.observe(self.deadline())

    def inspect(self, seen: Observation) -> Model:
        """Make the screen model of an observation. It does not touch the device."""
        request = InspectRequest(screen=self.checker.screen(seen))
        elements = self.checker.sidecar.inspect(request, self.deadline()).elements
        self.model = Model(next(_numbers), seen, list(elements))
        return self.model

    def model_numbered(self, number: int) -> Model:
        """Return the model that the page means, unless a newer one has replaced it."""
        model = self.model
        if model is None or model.number != number:
            raise UsageError("the screen has changed; try again")
        return model

    def model_of(self, now: Observation, *, roughly: bool = False) -> Model | None:
        """Return the model if it still describes this picture, apart from what always moves.

        With `roughly`, a change as small as a clock's is passed over too.
        """
        model, view = self.model, now.view
        if model is None or _layout(model.seen.view) != _layout(view):
            return None
        then, settle = model.seen, self.checker.profile.settle
        grid = Grid(*size_of(view.pixels), settle.pixel_threshold, settle.min_changed_pixels)
        moving = grid.covering((*then.live, *view.masked))
        changed = grid.changed(then.view.pixels, view.pixels) & ~moving
        if roughly:
            return model if is_small(changed) else None
        return model if all(_is_cursor(then, now, box) for box in grid.boxes(changed)) else None


def own_regions(view: View) -> dict[str, Box]:
    """Return a view's regions, without the halves that every screen has."""
    return {name: box for name, box in view.regions.items() if name not in _common_regions()}


@cache
def _common_regions() -> frozenset[str]:
    return frozenset(Library().load(BASE).regions)


def _layout(view: View) -> tuple[object, ...]:
    return view.pixels.shape, view.regions, view.masked


def _is_cursor(then: Observation, now: Observation, box: Box) -> bool:
    changed = cv2.absdiff(then.view.pixels[box.slices], now.view.pixels[box.slices]).max(axis=2)
    *_, width, height = cv2.boundingRect(changed)
    return _CURSOR_ASPECT * width < height
