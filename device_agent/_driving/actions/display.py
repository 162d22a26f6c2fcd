"""Looks at one display for actions, and tells whether it has changed."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from device_agent._checking.checker import Checker
from device_agent._core.observation import Observation
from device_agent._core.source import Frame, Hierarchy, Node
from device_agent._devices.adb.source import AdbSource
from device_agent._driving.actions.concealing import DisplayConcealer
from device_agent_protos.clock import Deadline
from device_agent_protos.geometry import Box

# A cursor is far taller than this for its width, and a letter with a cursor beside it is not.
_CURSOR_ASPECT = 4


class Display:
    """A display's source, and the checker that holds its timeline."""

    def __init__(self, source: AdbSource, checker: Checker) -> None:
        self.source = source
        self.checker = checker
        self.pixels_only = source.no_hierarchy
        self.concealer = DisplayConcealer(source, self.whole_hierarchy)
        checker.concealer = self.concealer

    def frame(self, deadline: Deadline) -> Frame:
        """The screen as it is now, at rest or not."""
        return self.checker.timeline.current(deadline).frame

    def whole_hierarchy(self, deadline: Deadline) -> Hierarchy | None:
        """A fresh hierarchy with nothing redacted, so not for any record or request."""
        return None if self.checker.profile.no_hierarchy else self.source.hierarchy(deadline)

    @contextmanager
    def typing_secret(
        self, text: str, field: Node | None, before: Observation, deadline: Deadline
    ) -> Iterator[None]:
        """Hide the text from now on. If no hierarchy lists its field, hide what the block draws."""
        self.source.link.secrets.add(text)
        self.concealer.expect_secret_in(field)
        try:
            yield
        finally:
            if field is None:
                frame = self.frame(deadline)
                self.concealer.learn(frame, self.changes(before, frame))

    def await_change(self, before: Observation, seconds: float, deadline: Deadline) -> None:
        """Wait up to `seconds` for the screen to differ from `before`."""
        until = deadline.within(min(seconds, deadline.remaining_s / 2))
        look = self.checker.timeline.current(deadline)
        while not self.changes(before, look.frame) and not until.expired:
            look = self.checker.timeline.after(look, deadline)[-1]

    def changes(self, before: Observation, frame: Frame) -> tuple[Box, ...]:
        """Where the frame differs, in device pixels, apart from what always moves."""
        from device_agent._frames.settle.tiles import Grid

        if frame.size != before.frame.size:
            return (Box(0, 0, *frame.size),)
        settle = self.checker.profile.settle
        grid = Grid(*frame.size, settle.pixel_threshold, settle.min_changed_pixels)
        moving = (box.mapped(before.view.to_device) for box in (*before.live, *before.view.masked))
        return grid.boxes(grid.changed(before.frame.pixels, frame.pixels) & ~grid.covering(moving))

    def clearly_differs(self, before: Observation, frame: Frame, at: Box | None = None) -> bool:
        """Whether the frame differs by more than a text cursor, which blinks by itself."""
        from device_agent._frames.settle.tiles import TILE_PX

        changes = (box for box in self.changes(before, frame) if at is None or box.overlaps(at))
        return any(box.width > 2 * TILE_PX for box in changes)

    def differs_beyond_a_cursor(self, before: Observation, deadline: Deadline) -> bool:
        """Whether the screen now differs by as much as one letter, and not just by a cursor."""
        frame = self.frame(deadline)
        if frame.size != before.frame.size:
            return True
        for box in self.changes(before, frame):
            changed = (frame.pixels[box.slices] != before.frame.pixels[box.slices]).any(axis=2)
            rows, columns = np.nonzero(changed)
            if _CURSOR_ASPECT * np.ptp(columns) > np.ptp(rows):
                return True
        return False
