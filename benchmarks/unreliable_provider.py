"""A simulated model provider on a virtual clock, of whose calls 78% are right."""

import json
import random
from dataclasses import dataclass

from device_agent_protos.clock import VirtualClock
from device_agent_sidecar.cloud.providers.base import CallFailed, PictureLimits, Prompt, Reply
from device_agent_sidecar.cloud.providers.failures import (
    connection_failed,
    failure_of_status,
    timed_out,
)

# Shares of all calls.
TRANSPORT, UNSURE, WRONG = 0.13, 0.07, 0.02
IN_OUTAGES, UNSURE_OF_PROMPT, ALWAYS_WRONG = TRANSPORT / 3, UNSURE / 3, WRONG / 2
WRONG_PER_DEFINITE_ANSWER = WRONG / (1 - TRANSPORT - UNSURE)
OUTAGE_S = 60.0
_ANSWER_S, _REFUSAL_S = (2.0, 4.0), 0.3


@dataclass
class World:
    """What is on the screen now. One seed gives every strategy the same claims and outages."""

    seed: int
    clock: VirtualClock
    picture: int = 0

    @property
    def truth(self) -> str:
        return "pass" if self.picture % 2 else "fail"

    def fixed_draw(self, *about: object) -> float:
        """A random number that is the same whenever it is drawn for the same thing."""
        return random.Random(repr((self.seed, *about))).random()


class UnreliableProvider:
    """Each has outages and blind spots of its own."""

    limits = PictureLimits()

    def __init__(self, world: World, name: str) -> None:
        self._world, self._name = world, name
        self._chance = random.Random(f"{world.seed} {name}")

    def complete(self, prompt: Prompt, timeout_s: float) -> Reply:
        clock = self._world.clock
        if self._world.fixed_draw(self._name, "outage", clock.now() // OUTAGE_S) < IN_OUTAGES:
            clock.sleep(_REFUSAL_S)
            raise failure_of_status(503, "unavailable", {})
        if self._chance.random() < (TRANSPORT - IN_OUTAGES) / (1 - IN_OUTAGES):
            raise self._passing_fault(timeout_s)
        takes_s = self._chance.uniform(*_ANSWER_S)
        clock.sleep(min(takes_s, timeout_s))
        if takes_s > timeout_s:
            raise timed_out(timeout_s)
        answer = {"observation": "simulated", "verdict": self._verdict(prompt), "confidence": 0.95}
        return Reply(text=json.dumps(answer))

    def _passing_fault(self, timeout_s: float) -> CallFailed:
        takes_s, fault = self._chance.choice(
            [
                (timeout_s, timed_out(timeout_s)),
                (_REFUSAL_S, connection_failed(ConnectionResetError("reset"))),
                (_REFUSAL_S, failure_of_status(429, "slow down", {})),
                (_REFUSAL_S, failure_of_status(500, "internal error", {})),
            ]
        )
        self._world.clock.sleep(takes_s)
        return fault

    def _verdict(self, prompt: Prompt) -> str:
        """Each share is divided by that of the calls which get as far as its line."""
        world, reach = self._world, 1 - TRANSPORT
        wrong = "fail" if world.truth == "pass" else "pass"
        for share, verdict, draw in (
            (ALWAYS_WRONG, wrong, world.fixed_draw(self._name, world.picture)),
            (UNSURE_OF_PROMPT, "unsure", world.fixed_draw(self._name, world.picture, prompt.text)),
            (UNSURE - UNSURE_OF_PROMPT, "unsure", self._chance.random()),
            (WRONG - ALWAYS_WRONG, wrong, self._chance.random()),
        ):
            if draw < share / reach:
                return verdict
            reach -= share
        return world.truth
