"""An injectable clock, and the one deadline that runs down through a claim or a step."""

import time
from dataclasses import dataclass
from typing import Protocol


class Clock(Protocol):
    def now(self) -> float:
        """Monotonic seconds."""

    def sleep(self, seconds: float) -> None: ...


class SystemClock:
    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(max(0.0, seconds))


@dataclass
class VirtualClock:
    """Time that passes only when something sleeps, for simulations."""

    seconds: float = 0.0

    def now(self) -> float:
        return self.seconds

    def sleep(self, seconds: float) -> None:
        self.seconds += max(0.0, seconds)


SYSTEM_CLOCK: Clock = SystemClock()


@dataclass
class Deadline:
    at: float
    """It is put off only for a claim that waits while others are judged."""
    clock: Clock = SYSTEM_CLOCK

    @classmethod
    def after(cls, seconds: float, clock: Clock = SYSTEM_CLOCK) -> "Deadline":
        return cls(clock.now() + seconds, clock)

    @property
    def remaining_s(self) -> float:
        return max(0.0, self.at - self.clock.now())

    @property
    def expired(self) -> bool:
        return self.clock.now() >= self.at

    def within(self, seconds: float) -> "Deadline":
        """A shorter deadline for one part of the work."""
        return Deadline(min(self.at, self.clock.now() + seconds), self.clock)

    def sleep(self, seconds: float) -> None:
        """Sleep, but not past the deadline."""
        self.clock.sleep(min(seconds, self.remaining_s))
