"""The detector: which rows of a picture hold text."""

import threading
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.reading import sessions
from device_agent_sidecar.local.reading.slants import Slant, slants_from

_LEAST_HEAT = 0.3
# The model marks the core of a line. This grows the core back to about the ink.
_GROWTH = 0.9
# A run takes memory in proportion to its sheet, so a larger one is done in halves.
_MOST_PIXELS, _OVERLAP_PX = 350_000, 32


class Detector:
    def __init__(self) -> None:
        self._session = sessions.open_detector()
        # It uses every core by itself, and each run at once would add its own memory.
        self._one_at_a_time = threading.Lock()

    def run(self, sheet: Pixels) -> NDArray[np.bool_]:
        """The cores of the lines. The sheet's sides are multiples of 32."""
        axis = int(sheet.shape[1] > sheet.shape[0])
        length = sheet.shape[axis]
        if sheet.size // 3 > _MOST_PIXELS and length > 8 * _OVERLAP_PX:
            middle = length // 64 * 32
            first = self.run(sheet.take(range(middle + _OVERLAP_PX), axis))
            second = self.run(sheet.take(range(middle - _OVERLAP_PX, length), axis))
            halves = np.split(first, [middle], axis)[0], np.split(second, [_OVERLAP_PX], axis)[1]
            return np.concatenate(halves, axis)
        batch = cv2.dnn.blobFromImage(sheet, 1 / 127.5, mean=(127.5,) * 3)
        with self._one_at_a_time:
            return np.asarray(self._session.run(None, {"x": batch})[0][0, 0] > _LEAST_HEAT)


class Detected(NamedTuple):
    lines: list[Box]
    slants: list[Slant]

    @classmethod
    def of(cls, cores: NDArray[np.bool_]) -> "Detected":
        cores = np.ascontiguousarray(cores)
        return cls(_lines_from(cores), slants_from(cores))


def _lines_from(cores: NDArray[np.bool_]) -> list[Box]:
    stats = cv2.connectedComponentsWithStats(cores.astype(np.uint8))[2]
    return [
        Box(x, y, x + width, y + height).grown(grow, grow)
        for x, y, width, height, _ in stats[1:].tolist()
        if min(width, height) >= 2
        for grow in [round(_GROWTH * width * height / (2 * (width + height)))]
    ]
