"""What a check reports. The judge, not the check, turns it into a verdict."""

from dataclasses import dataclass, replace

from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box

NO_IDEA = 0.5


@dataclass(frozen=True, kw_only=True)
class Finding:
    """The evidence on one statement."""

    # The probability that the statement is true: near 1 passes, near 0 fails.
    truth: float
    # What is on the screen, worded so that it also explains the negated statement.
    seen: str
    # The pixels that the answer depends on; empty means all that was looked at.
    boxes: tuple[Box, ...] = ()
    by_pixels: bool = True
    by_hierarchy: bool = False
    # Why there is doubt, where that is more than weak evidence. It bars a verdict.
    cause: Cause | None = None
    # The answer, true or false, follows from something not being found.
    from_absence: bool = False
    # Good enough to fail the statement or its negation, but to pass neither.
    fails_only: bool = False
    # What the statement is about is not there, which fails its negation too.
    target_missing: bool = False
    needs_series: bool = False
    difference_png: bytes = b""
    # Lines for --explain.
    steps: tuple[str, ...] = ()

    @classmethod
    def doubt(cls, cause: Cause, seen: str, boxes: tuple[Box, ...] = ()) -> "Finding":
        return cls(truth=NO_IDEA, seen=seen, cause=cause, boxes=boxes, by_pixels=False)

    def negated(self) -> "Finding":
        return self if self.target_missing else replace(self, truth=1 - self.truth)


@dataclass(frozen=True, kw_only=True)
class Sighting:
    """One place where a text, an icon or a reference picture may be."""

    box: Box
    # That the thing is really there.
    probability: float
    # How a reason names it, such as `a search icon` or `"Navigation"`.
    name: str
    by_hierarchy: bool = False


@dataclass(frozen=True, kw_only=True)
class Search:
    """The outcome of looking for something."""

    # Best first, doubtful ones included: they bar both a pass and a claim of absence.
    sightings: tuple[Sighting, ...]
    # That the thing would be among the sightings if it were on the screen.
    thoroughness: float
    # What came closest or hindered the search, for the reason; may be empty.
    note: str = ""
