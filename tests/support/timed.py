"""A display on a virtual clock, with a judge that reads one lamp. Nothing here takes real time."""

import math
import random
from dataclasses import dataclass, field
from functools import cached_property
from unittest.mock import patch

import numpy as np

from device_agent._checking import timeline
from device_agent._checking.checker import Checker, CheckOptions
from device_agent._checking.inputs import Inputs
from device_agent._core.settings import Settings
from device_agent._core.source import Frame, Hierarchy, Node, SourceTraits
from device_agent._core.video import Change
from device_agent_protos.clock import Deadline, VirtualClock
from device_agent_protos.geometry import Box
from device_agent_protos.v1 import cause_pb2, verdict_pb2
from device_agent_protos.v1.judge_pb2 import ClaimResult, JudgeResponse
from tests.support import sequences

LAMP = Box(640, 32, 688, 80)
PAGE = sequences.page(1)


def drawn(lit, behind=PAGE):
    """The page, with the lamp at this share of its brightness."""
    pixels = behind.copy()
    pixels[LAMP.slices] = round(255 * lit)
    return pixels


@dataclass
class Rig:
    """A source and a sidecar in one. `at` draws the screen so long after the input arrived."""

    at: object
    capture_s: float = 0.1
    input_s: float = 0.0
    rng: random.Random = field(default_factory=lambda: random.Random(0))
    clock: VirtualClock = field(default_factory=VirtualClock)
    arrived_s: float = 1e9
    captures: int = 0
    dumps: int = 0
    traits = SourceTraits(label="rig", live=True, photographed=False)
    name = "rig"
    is_remote = False

    @cached_property
    def checker(self):
        return Checker(self, Settings(), sidecar=self, inputs=Inputs(self.clock))

    def tap(self):
        """Look, and then send an input that arrives at a random moment of its call."""
        self.check("lamp or not")
        with self.checker.timeline.inputs.sending("the tap", effect_s=1.0):
            self.arrived_s = self.clock.now() + self.rng.uniform(0, self.input_s)
            self.clock.sleep(self.input_s)
        return self

    def check(self, claim="lamp", **options):
        deadline = Deadline.after(7200, self.clock)
        # No capture, and so no virtual time, may pass while the judge works.
        with patch.object(timeline, "_HEAD_START_S", 60):
            return self.checker.check([claim], CheckOptions(**options), deadline)[0]

    def grab(self, deadline):
        """The pixels are of a random moment of the capture."""
        began_s = self.clock.now()
        pixels = self.at(began_s + self.rng.uniform(0, self.capture_s) - self.arrived_s)
        self.clock.sleep(self.capture_s)
        self.captures += 1
        return Frame(pixels, began_s)

    def hierarchy(self, deadline):
        self.dumps += 1
        return Hierarchy((Node(bounds=LAMP),), "uiautomator2")

    def properties(self, deadline):
        return {}

    def judge(self, request, deadline, *, frame):
        level = frame[LAMP.slices].mean()
        return JudgeResponse(results=[_answer(claim.text, level) for claim in request.claims])


@dataclass
class Streamed:
    """The stream of a rig whose screen changes only at `changes_s` after the input arrived."""

    rig: Rig
    changes_s: list
    lag_s: float = 0.03
    frozen_s: float = math.inf
    told: int = 0
    borne_out_s: float = -math.inf

    def __post_init__(self):
        self.rig.checker.timeline.video = self

    @property
    def arrivals_s(self):
        all_s = (self.rig.arrived_s + s + self.lag_s for s in self.changes_s if s < self.frozen_s)
        return [0.0, *(at_s for at_s in all_s if at_s <= self.rig.clock.now())]

    def check(self, still, ended_s):
        if self._shows(still):
            self.borne_out_s, self.told = still.captured_at, len(self.arrivals_s)

    def changes(self):
        return [
            Change(at_s - 0.09 if at_s else -math.inf, at_s, (LAMP,), (LAMP,))
            for at_s in self.arrivals_s[: self.told]
        ]

    def shown_since_s(self, still):
        last_s = self.arrivals_s[-1]
        return last_s if self._shows(still) and last_s <= still.captured_at else None

    def is_silent_since(self, arrived_s):
        return self.arrivals_s[-1] == arrived_s

    def _shows(self, still):
        shown = self.rig.at(self.arrivals_s[-1] - self.lag_s - self.rig.arrived_s + 1e-6)
        return np.array_equal(shown, still.pixels)


def _answer(claim, level):
    doubt = verdict_pb2.VERDICT_INCONCLUSIVE
    if claim == "it looks right":
        return ClaimResult(verdict=doubt, cause=cause_pb2.CAUSE_UNPARSED_CLAIM)
    if 50 < level < 200:
        return ClaimResult(verdict=doubt, cause=cause_pb2.CAUSE_LOW_CONFIDENCE)
    lit = level >= 200
    true = {"lamp": lit, "no lamp": not lit, "lamp or not": True}[claim]
    return ClaimResult(
        verdict=verdict_pb2.VERDICT_PASS if true else verdict_pb2.VERDICT_FAIL,
        decided_by=verdict_pb2.DECIDER_LOCAL,
        relied_on=[LAMP.to_wire()] if lit else [],
        rests_on_absence=claim == "no lamp",
    )
