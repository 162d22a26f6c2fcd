"""The models and caches that every scene shares."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.reading.cache import Cache, content_key
from device_agent_sidecar.reading.decoding import decode
from device_agent_sidecar.reading.detector import Detector
from device_agent_sidecar.reading.line import Line, Step
from device_agent_sidecar.reading.recogniser import Recogniser


class Reader:
    """One for each process. Thread safe; the models load on first use."""

    def __init__(self) -> None:
        self._steps: Cache[tuple[Step, ...]] = Cache(2000)
        self.frames: Cache[dict[Hashable, Any]] = Cache(8)

    @cached_property
    def recogniser(self) -> Recogniser:
        return Recogniser()

    @cached_property
    def detector(self) -> Detector:
        return Detector()

    def warm_up(self) -> None:
        blank = np.zeros((64, 64, 3), np.uint8)
        self.recogniser.run(blank)
        self.detector.run(blank, 1.0)

    def read(self, pixels: Pixels, ink: Box) -> Line:
        margin = max(1, ink.height // 6)
        box = ink.grown(margin, margin).intersection(Box(0, 0, pixels.shape[1], pixels.shape[0]))
        crop = pixels[box.slices]
        return decode(
            self._steps.get(content_key(crop), lambda: self.recogniser.run(crop)), box, ink
        )
