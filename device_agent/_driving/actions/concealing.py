"""Paints over typed secrets in each view, before it is judged or kept."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from device_agent._core.errors import DeviceError
from device_agent._core.observation import View
from device_agent._core.source import Frame, Hierarchy, Node
from device_agent._devices.adb.source import AdbSource
from device_agent._driving.actions.imprint import Imprint
from device_agent._frames.normalise.redaction import painted_over
from device_agent_protos.clock import Deadline
from device_agent_protos.geometry import Box

# A window leaves the hierarchy before it has slid off the screen.
_LEAVING_S = 1.0


class DisplayConcealer:
    """Finds secrets on one display: by the hierarchy, or else by how they looked when typed."""

    def __init__(self, source: AdbSource, dump: Callable[[Deadline], Hierarchy | None]) -> None:
        self._is_blind = False
        """A secret may be anywhere on the screen, until `learn` says how it looks."""
        self._source, self._dump = source, dump
        self._secrets = source.link.secrets
        self._imprints: list[Imprint] = []
        self._dumped_at = self._listed_until = -math.inf

    @property
    def is_needed(self) -> bool:
        return bool(self._secrets)

    def expect_secret_in(self, field: Node | None) -> None:
        """Assume that the field shows a secret, until a hierarchy says otherwise."""
        if field is None:
            self._is_blind = True
        elif not field.password:
            self._listed_until = math.inf

    def learn(self, frame: Frame, boxes: Sequence[Box]) -> None:
        """Remember these places, in which typing drew a secret."""
        self._imprints += [Imprint.of(frame, box) for box in boxes]
        self._is_blind = False

    def view(
        self, frame: Frame, view: View, hierarchy: Hierarchy | None, deadline: Deadline
    ) -> View:
        """Paint over each secret, or over everything if one is showing but cannot be placed."""
        if self._is_blind or (not hierarchy and self._may_be_listed(frame.captured_at, deadline)):
            return _all_painted(view)
        boxes = [
            *self._rows_alike(frame),
            *(self._listed(hierarchy, deadline) if hierarchy else ()),
        ]
        return _painted(view, [box.mapped(view.from_device) for box in boxes])

    def hierarchy(self, hierarchy: Hierarchy) -> Hierarchy:
        return self._secrets.without(hierarchy)

    def may_show(self, at_s: float, deadline: Deadline) -> bool:
        """Whether the display may have shown a secret at that time."""
        try:
            if self._is_blind or self._may_be_listed(at_s, deadline):
                return True
            return bool(self._imprints and self._rows_alike(self._source.grab(deadline)))
        except DeviceError:
            return bool(self._imprints) or self._listed_until > -math.inf

    def _may_be_listed(self, at_s: float, deadline: Deadline) -> bool:
        """Ask a hierarchy that is later than the frame, which cannot say where a view was."""
        if self._dumped_at < at_s:
            began_s = deadline.clock.now()
            if not (hierarchy := self._dump(deadline)):
                return self._listed_until > -math.inf
            self._listed(hierarchy, deadline)
            self._dumped_at = began_s
        return at_s < self._listed_until

    def _listed(self, hierarchy: Hierarchy, deadline: Deadline) -> list[Box]:
        """Where the hierarchy has a secret. Also note until when one was on the screen."""
        boxes = [n.bounds for n in hierarchy.nodes if n.visible and self._secrets.shown_by(n)]
        gone_by_s = min(self._listed_until, deadline.clock.now() + _LEAVING_S)
        self._listed_until = math.inf if boxes else gone_by_s
        return boxes

    def _rows_alike(self, frame: Frame) -> list[Box]:
        return [row for imprint in self._imprints for row in imprint.rows_in(frame)]


class CameraConcealer:
    """Hides all that a camera sees while one of the device's displays may show a secret."""

    def __init__(self, displays: Callable[[], Collection[DisplayConcealer]]) -> None:
        self._displays = displays

    @property
    def is_needed(self) -> bool:
        return any(display.is_needed for display in self._displays())

    def view(
        self, frame: Frame, view: View, hierarchy: Hierarchy | None, deadline: Deadline
    ) -> View:
        shows = any(display.may_show(frame.captured_at, deadline) for display in self._displays())
        return _all_painted(view) if shows else view

    def hierarchy(self, hierarchy: Hierarchy) -> Hierarchy:
        return hierarchy


def _whole(view: View) -> Box:
    return Box(0, 0, view.pixels.shape[1], view.pixels.shape[0])


def _all_painted(view: View) -> View:
    return _painted(view, [_whole(view)])


def _painted(view: View, boxes: Sequence[Box]) -> View:
    inside = [box.intersection(_whole(view)) for box in boxes if box.overlaps(_whole(view))]
    return replace(
        view, pixels=painted_over(view.pixels, inside), redacted=(*view.redacted, *inside)
    )
