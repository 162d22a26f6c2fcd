"""Finds a typed secret again by its looks, where no hierarchy says where it is."""

from dataclasses import dataclass

import numpy as np

from device_agent._core.source import Frame
from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels

# Correlations. Where it was typed, a faint likeness is enough: it may have been edited since.
_ALIKE_ANYWHERE, _ALIKE_IN_PLACE = 0.7, 0.3


@dataclass(frozen=True, eq=False)
class Imprint:
    """A place that changed when a secret was typed, and how it looked then."""

    box: Box
    grey: Pixels

    @classmethod
    def of(cls, frame: Frame, box: Box) -> "Imprint":
        return cls(box, _grey(frame.pixels[box.slices]))

    def rows_in(self, frame: Frame) -> list[Box]:
        """Where the frame may show it. Whole rows, since text moves sideways as more is typed."""
        import cv2

        screen = Box(0, 0, *frame.size)
        if self.box.intersection(screen) != self.box:  # The display has turned.
            return [screen]
        likeness = np.abs(cv2.matchTemplate(_grey(frame.pixels), self.grey, cv2.TM_CCOEFF_NORMED))
        by_row = likeness.max(axis=1)
        tops = {int(by_row.argmax())} if by_row.max() >= _ALIKE_ANYWHERE else set()
        if likeness[self.box.top, self.box.left] >= _ALIKE_IN_PLACE:
            tops.add(self.box.top)
        return [Box(0, top, screen.right, top + self.box.height) for top in tops]


def _grey(pixels: Pixels) -> Pixels:
    import cv2

    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), np.uint8)
