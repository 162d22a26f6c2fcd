"""A run's tests and their steps, as flows and pytest record them and reports show them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from device_agent._core.result import Result, Verdict
from device_agent_protos.causes import FINDINGS, Cause


@dataclass(frozen=True, kw_only=True)
class StepPicture:
    """A redacted view in the picture store. `RunLog.keep_picture` makes one."""

    name: str
    width: int
    height: int
    marks: tuple[tuple[int, int, int, int], ...] = ()
    """What was touched or relied on, in the same pixels as `width` and `height`."""
    region: tuple[int, int, int, int] | None = None
    """The only part that was judged, in those pixels too."""


@dataclass(frozen=True, kw_only=True)
class StepRecord:
    title: str
    verdict: Verdict | None
    """None for a step that never ran."""
    phase: Literal["setup", "steps", "teardown"] = "steps"
    location: str = ""
    """`file:line`."""
    started_unix_s: float = 0.0
    elapsed_ms: int = 0
    cause: Cause | None = None
    reason: str = ""
    result: Result | None = None
    """Of an assertion, or of an action that failed or asked a model."""
    picture: StepPicture | None = None
    notes: tuple[str, ...] = ()
    """Such as how the step healed, or that it had no visible effect."""
    timings_ms: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class CaseRecord:
    """One flow or pytest test, on one device."""

    name: str
    verdict: Verdict | None
    """None for a skipped test."""
    file: str = ""
    device: str = ""
    tags: tuple[str, ...] = ()
    quarantined: bool = False
    retried: bool = False
    """The test was run again, and the next record of its name has the verdict that counts."""
    interrupted: bool = False
    """It did not reach its end."""
    started_unix_s: float = 0.0
    elapsed_ms: int = 0
    message: str = ""
    """Why it did not pass or was skipped, where no step says so."""
    steps: tuple[StepRecord, ...] = ()

    @property
    def is_excused(self) -> bool:
        """Quarantine excuses a plain failure, and never a doubt, a breakage or a crash."""
        crashed = any(step.cause in FINDINGS for step in self.steps)
        is_plain = self.verdict is Verdict.FAIL and not crashed and not self.interrupted
        return self.quarantined and is_plain


WHOLE_RUN = CaseRecord(name="the whole run", verdict=None)
"""Stands for the tests that an unfinished run never began."""
