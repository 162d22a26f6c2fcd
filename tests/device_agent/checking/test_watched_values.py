"""A value that is held or confirmed must stay the same. The clock here is virtual."""

import pytest

from device_agent._checking import timeline
from device_agent._checking.checker import Checker, CheckOptions
from device_agent._core.settings import Settings
from device_agent._core.source import Frame, SourceTraits
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline, VirtualClock
from device_agent_protos.geometry import Box
from device_agent_protos.v1 import verdict_pb2
from device_agent_protos.v1.judge_pb2 import ClaimResult, JudgeResponse, Value
from tests.support import sequences

GAUGE = Box(640, 32, 688, 80)


class Gauge:
    """A source and a sidecar in one. Its value is a grey level, which changes once."""

    traits = SourceTraits(label="bench", live=True, photographed=False)
    name = "bench"
    is_remote = False

    def __init__(self, changes_at_s):
        self.clock = VirtualClock()
        self.changes_at_s = self.clock.now() + changes_at_s

    def grab(self, deadline):
        pixels = sequences.page(1).copy()
        pixels[GAUGE.slices] = 250 if self.clock.now() >= self.changes_at_s else 100
        frame = Frame(pixels, self.clock.now())
        self.clock.sleep(0.1)
        return frame

    def hierarchy(self, deadline):
        return None

    def properties(self, deadline):
        return {}

    def read(self, request, deadline, *, frame):
        value = Value(text=str(frame[GAUGE.slices].max()))
        result = ClaimResult(
            verdict=verdict_pb2.VERDICT_PASS, value=value, relied_on=[GAUGE.to_wire()]
        )
        return JudgeResponse(results=[result])


@pytest.mark.parametrize(
    ("changes_at_s", "wait_s", "text", "cause"),
    [(9, 0, "100", None), (2, 0, None, Cause.UNSETTLED), (2, 4, "250", None)],
)
def test_a_value_holds_only_while_it_is_the_same(monkeypatch, changes_at_s, wait_s, text, cause):
    monkeypatch.setattr(timeline, "_HEAD_START_S", 60)
    gauge = Gauge(changes_at_s)
    options = CheckOptions(reads=True, wait_s=wait_s, holds_s=3)
    checker = Checker(gauge, Settings(), sidecar=gauge)
    (reading,) = checker.check(["the level"], options, Deadline.after(60, gauge.clock))
    assert (reading.text, reading.cause) == (text, cause)
    assert text != "250" or gauge.clock.now() >= gauge.changes_at_s + 3
