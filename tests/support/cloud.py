"""Asking the real cloud tier about a small screen."""

import random

import cv2
import numpy as np

from device_agent_protos import pictures
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline, VirtualClock
from device_agent_protos.cloud_config import CloudConfig
from device_agent_protos.v1.cloud_pb2 import CloudOptions
from device_agent_protos.v1.judge_pb2 import Claim, JudgeRequest
from device_agent_protos.v1.screen_pb2 import Screen
from device_agent_protos.v1.verdict_pb2 import Verdict
from device_agent_sidecar.cloud.tier import CloudTier

CLAIM = "the map looks calm"


def drawn(text="Map", size=(320, 200)):
    pixels = np.full((size[1], size[0], 3), 40, np.uint8)
    return cv2.putText(pixels, text, (20, 60), cv2.FONT_HERSHEY_SIMPLEX, 1, (255, 255, 255), 2)


def screen_of(pixels=None, **fields):
    return Screen(frame=pictures.to_wire(drawn() if pixels is None else pixels), **fields)


def outcome(result):
    """The verdict and the cause, in words."""
    verdict = Verdict.Name(result.verdict).removeprefix("VERDICT_").lower()
    return verdict, Cause.from_wire(result.cause)


class Bench:
    """A cloud tier whose waits take no real time, unless it is given a real clock."""

    def __init__(self, cache_dir, *models, clock=None, config=None, **parts):
        self.models = models or ("openai:a",)
        self.clock = clock or VirtualClock()
        config = CloudConfig(**config or {})
        self.tier = CloudTier(
            config, cache_dir=cache_dir, clock=self.clock, rng=random.Random(1), **parts
        )

    def options(self, **fields):
        return CloudOptions(models=self.models, **fields)

    def deadline(self, timeout_s=60):
        return Deadline.after(timeout_s, self.clock)

    def judge(self, claim=CLAIM, *, screen=None, local=None, timeout_s=60, cloud=None, **fields):
        request = JudgeRequest(
            claims=[Claim(text=claim, strategy=fields.pop("strategy", None))],
            screen=screen or screen_of(),
            cloud=self.options(**cloud or {}),
            **{name: value for name, value in fields.items() if name != "budget"},
        )
        budget = fields.get("budget") or self.tier.new_budget(request.cloud)
        return self.tier.judge(request, 0, local, self.deadline(timeout_s), budget)
