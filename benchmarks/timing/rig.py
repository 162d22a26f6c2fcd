"""A simulated head unit with one button, whose effect comes at a time that is known exactly."""

import math
import time
from contextlib import contextmanager

from benchmarks.timing.checkouts import LINK_COSTS
from device_agent import connect
from device_agent._simulator.simulator import Simulator
from device_agent._simulator.ui import parts
from device_agent_protos.geometry import Box

CLAIM = '"Ready" is visible'


class Rig:
    def __init__(self, unit):
        self.unit = unit
        self._tapped_s, self._shows = math.inf, (0.0, 0.0)

    def tap(self, delay_s, lasts_s=math.inf):
        """Clear the screen, and tap. The message shows so long after the tap reaches the app."""
        self._tapped_s, self._shows = math.inf, (delay_s, delay_s + lasts_s)
        self.unit.check('"Start" is visible', wait=5)
        self.unit.tap("Start")

    def views(self, state, area):
        yield parts.button("Start", Box(40, 40, 240, 100), self._on_tap)
        if self._shows[0] <= time.monotonic() - self._tapped_s < self._shows[1]:
            yield parts.centred("Ready", area.centre[0], area.bottom - 60)

    def _on_tap(self):
        self._tapped_s = time.monotonic()


@contextmanager
def rig(*, stream, **costs):
    with Simulator() as device:
        for name, value in {**LINK_COSTS, **costs}.items():
            setattr(device.costs, name, value)
        with connect(device.serial, no_stream=not stream, evidence="none") as unit:
            device.show((made := Rig(unit)).views)
            unit.check('"Start" is visible', holds=3)  # So that the capture method is chosen.
            yield made
