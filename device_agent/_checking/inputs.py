"""What was done to a device, and when. The timelines of all its displays share this record."""

import math
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from device_agent_protos.clock import SYSTEM_CLOCK, Clock
from device_agent_protos.geometry import Box

_KEPT = 64


@dataclass(eq=False, kw_only=True)
class Input:
    """A touch, a key or a command. It took effect between `sent_s` and `delivered_s`."""

    what: str
    """The step's title, such as `tap "Reset"`. It holds no secret."""
    sent_s: float
    delivered_s: float = math.inf
    effect_s: float = 0.0
    """How long after delivery an unchanged screen may still be about to change."""
    targets: Mapping[str, Sequence[Box]] = field(default_factory=dict)
    """What it was aimed at, by the name of the source and in its pixels."""

    @property
    def is_on_its_way(self) -> bool:
        """Whether it has been sent, and not yet delivered."""
        return self.delivered_s == math.inf


class Inputs:
    """The latest inputs, oldest first. One thread adds to it, and any thread may read it."""

    def __init__(self, clock: Clock = SYSTEM_CLOCK) -> None:
        self._clock = clock
        self._inputs: deque[Input] = deque(maxlen=_KEPT)
        self.undisturbed_since_s = -math.inf
        """A frame from before this moment says nothing of the screen as it is now."""

    @property
    def last(self) -> Input | None:
        """The latest input, if there was one."""
        return self._inputs[-1] if self._inputs else None

    def since(self, at_s: float) -> list[Input]:
        """The inputs that had not been delivered by that time."""
        return [given for given in self._inputs.copy() if given.delivered_s >= at_s]

    @contextmanager
    def sending(self, what: str, *, effect_s: float = 0.0) -> Iterator[Input]:
        """Record the block as an input, even if it raises: the input may still have arrived."""
        given = Input(what=what, sent_s=self._clock.now(), effect_s=effect_s)
        self._inputs.append(given)
        try:
            yield given
        finally:
            given.delivered_s = self.undisturbed_since_s = self._clock.now()

    def forget(self) -> None:
        """Drop the inputs so far, so that no time is counted from them."""
        self._inputs.clear()

    def doubt_until(self, now_s: float) -> None:
        """Note that other code has run until now, and may have acted on the device."""
        self.undisturbed_since_s = now_s
