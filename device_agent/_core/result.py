"""What became of one claim."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from device_agent._core.errors import ClaimError, ClaimFailed, ClaimInconclusive, UsageError
from device_agent_protos.causes import Cause


class Verdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    INCONCLUSIVE = "inconclusive"
    ERROR = "error"

    @property
    def exit_code(self) -> int:
        return {"pass": 0, "fail": 1, "inconclusive": 3, "error": 4}[self.value]


def exit_code_of(verdict: Verdict, causes_of_errors: set[Cause | None]) -> int:
    """A mistake in the input is bad usage, even where it came to light only in the run."""
    is_mistake = verdict is Verdict.ERROR and causes_of_errors == {Cause.BAD_INPUT}
    return UsageError.exit_code if is_mistake else verdict.exit_code


def overall(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict of a whole run. One that judged nothing is inconclusive."""
    seen = set(verdicts)
    by_rank = (Verdict.FAIL, Verdict.ERROR, Verdict.INCONCLUSIVE, Verdict.PASS)
    return next((verdict for verdict in by_rank if verdict in seen), Verdict.INCONCLUSIVE)


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """One call to one cloud model."""

    started_unix_s: float
    latency_ms: int
    model: str
    verdict: Verdict
    confidence: float = 0.0
    cause: Cause | None = None
    detail: str = ""
    prompt: str = ""
    reply: str = ""
    served_model: str = ""
    fingerprint: str = ""
    request_id: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0.0
    frame_hash: str = ""


@dataclass(frozen=True, kw_only=True)
class Result:
    """True only for a pass, so that `assert unit.check(...)` cannot pass by accident."""

    claim: str
    verdict: Verdict
    confidence: float = 0.0
    decided_by: str | None = None
    """`local`, `hierarchy`, `cloud`, `cache`, `human` or None."""
    reason: str = ""
    cause: Cause | None = None
    cloud_calls: int = 0
    elapsed_ms: int = 0
    evidence: str | None = None
    """The folder that holds the evidence, when some was written."""
    ticket: int | None = None
    """The review ticket that it opened or joined."""
    assertion_id: str | None = None
    """The name that history knows this assertion by, where it is not the claim's text."""
    leaning: Verdict | None = None
    """For an inconclusive result: the side that the pre-check leans to, with `confidence`."""
    kind: str | None = None
    expected: str | None = None
    seen: str | None = None
    boxes: tuple[tuple[int, int, int, int], ...] = ()
    """Left, top, right and bottom of what the verdict relied on, in device pixels."""
    witnesses: tuple[str, ...] = ()
    source: str | None = None
    """`adb` (the framebuffer), `camera` (the panel), `image` or `photo`."""
    device: str | None = None
    profile: str | None = None
    hierarchy: str | None = None
    """`uiautomator2`, `uiautomator dump`, `file`, or None for pixels alone."""
    cost: float = 0.0
    stale: bool = False
    attempts: tuple[Attempt, ...] = ()
    explanation: tuple[str, ...] = ()
    region: str | None = None
    """The only part of the screen that was judged, as the user named it."""
    latency_ms: tuple[int, int] | None = None
    """With `within`: the earliest and latest time after the input at which the claim came true."""
    means: str | None = None
    """What `claims.toml` says that the claim means, if an approved entry was used."""

    def __bool__(self) -> bool:
        return self.verdict is Verdict.PASS

    def to_json(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return asdict(self)

    def describe(self) -> str:
        """The claim, what was expected and what was seen, on several lines."""
        details = {
            "Means": self.means,
            "Expected": self.expected,
            "Seen": self.seen,
            "Region": self.region,
            "Reason": self.reason != self.seen and self.reason,
            "Cause": self.cause,
            "Device": self.device,
            "Evidence": self.evidence,
        }
        lines = [f"  {name + ':':<10}{value}" for name, value in details.items() if value]
        return "\n".join([f"{self.verdict}: {self.claim}", *lines])

    def raise_unless_passed(self) -> None:
        __tracebackhide__ = True
        if self.verdict is Verdict.FAIL:
            raise ClaimFailed(self)
        if self.verdict is Verdict.INCONCLUSIVE:
            raise ClaimInconclusive(self)
        if self.verdict is Verdict.ERROR:
            raise ClaimError(self)
