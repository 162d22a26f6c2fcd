"""The models and caches that every scene shares."""

from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

import numpy as np

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import Pixels
from device_agent_sidecar.local.reading.cache import Cache, FrameKey, content_key
from device_agent_sidecar.local.reading.decoding import decode
from device_agent_sidecar.local.reading.detector import Detected, Detector
from device_agent_sidecar.local.reading.layout import TextLayout
from device_agent_sidecar.local.reading.line import Line, Step
from device_agent_sidecar.local.reading.packing import pack
from device_agent_sidecar.local.reading.recogniser import CAREFUL_PX, QUICK_PX, Recogniser
from device_agent_sidecar.local.reading.sessions import THREADS

_KEPT_PATCHES = 4_000
_KEPT_STEPS = 30_000
_KEPT_FRAME_PIXELS = 10_000_000
# What is remembered of a frame does not shrink with it.
_LIGHTEST_FRAME = _KEPT_FRAME_PIXELS // 8


class Reader:
    """One for each process. Thread safe; the models load on first use."""

    def __init__(self) -> None:
        self._sheets: Cache[list[Detected]] = Cache(_KEPT_PATCHES)
        self._steps: Cache[tuple[Step, ...]] = Cache(_KEPT_STEPS)
        self._frames: Cache[dict[Hashable, Any]] = Cache(_KEPT_FRAME_PIXELS)
        self.workers = ThreadPoolExecutor(THREADS, thread_name_prefix="reader")

    @cached_property
    def recogniser(self) -> Recogniser:
        return Recogniser()

    @cached_property
    def detector(self) -> Detector:
        return Detector()

    def warm_up(self) -> None:
        blank = np.zeros((64, 64, 3), np.uint8)
        self.recogniser.run(blank, QUICK_PX)
        self.detector.run(blank)

    def memos_of(self, pixels: Pixels) -> dict[Hashable, Any]:
        """What has been worked out for exactly these pixels."""
        return self._frames.get(FrameKey(pixels), dict, max(_LIGHTEST_FRAME, pixels.size // 3))

    def layout_of(self, pixels: Pixels, *, photographed: bool) -> TextLayout:
        return TextLayout(pixels, self._lines_in, photographed=photographed)

    def read(self, pixels: Pixels, ink: Box, *, carefully: bool) -> Line:
        margin = max(1, ink.height // (6 if carefully else 8))
        box = ink.grown(margin, margin).intersection(Box(0, 0, pixels.shape[1], pixels.shape[0]))
        crop, height = pixels[box.slices], CAREFUL_PX if carefully else QUICK_PX
        key = content_key(crop), height
        if (steps := self._steps.peek(key)) is None:
            steps = self.recogniser.run(crop, height)
            self._steps.put(key, steps, len(steps) + sum(map(len, steps)) // 4)
        return decode(steps, box, ink)

    def _lines_in(self, patches: list[Pixels]) -> list[Detected]:
        """Detect the lines in each patch, all on one sheet."""

        def detect() -> list[Detected]:
            sheet, places = pack(patches)
            cores = self.detector.run(sheet)
            return [Detected.of(cores[place.slices]) for place in places]

        # A patch's neighbours sway the detector. Reusing one patch's lines would make a verdict
        # depend on the screens that came before.
        key = tuple(map(content_key, patches))
        return self._sheets.get(key, detect, len(patches)) if patches else []
