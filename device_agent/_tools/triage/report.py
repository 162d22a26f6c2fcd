"""Presents the outcome of a triage, as text and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from device_agent._results.wording import percent
from device_agent._tools.triage.caveats import caveats
from device_agent._tools.triage.conclusion import Conclusion, p_value
from device_agent._tools.triage.side import Side

_MEANINGS = {
    Conclusion.REGRESSION: "head failed every time; look for the cause in its changes",
    Conclusion.INTERMITTENT_REGRESSION: "head fails more often; look for the cause in its changes",
    Conclusion.FLAKY: "both sides fail, and head is not clearly worse",
    Conclusion.EXTERNAL: "both sides always fail; look at the device, the network and the models",
    Conclusion.NOT_REPRODUCED: "head never failed",
    Conclusion.NO_RESULT: "too few runs passed or failed; see their output",
}


@dataclass(frozen=True)
class TriageReport:
    """A triage's conclusion, its two sides, and what the history adds."""

    conclusion: Conclusion
    sides: Sequence[Side]
    outside: Sequence[str]

    @property
    def p_value(self) -> float | None:
        """Fisher's p-value, or None unless both sides gave results."""
        tallies = [side.tally for side in self.sides if side.tally.results]
        return p_value(*tallies) if len(tallies) == 2 else None

    def to_json(self) -> dict[str, Any]:
        """Return the object that `--json` prints."""
        return {
            "verdict": self.conclusion,
            **{side.name: _side_json(side) for side in self.sides},
            "p_value": self.p_value,
            "cannot_rule_out": caveats(self.conclusion, self.sides),
            "outside_evidence": self.outside,
            "logs": str(self.sides[0].logs),
        }

    def lines(self) -> Iterator[str]:
        """Yield the lines for a terminal."""
        yield from map(_rate_line, self.sides)
        if (p := self.p_value) is not None:
            yield f"Fisher's exact test that head fails more often: p = {p:.2g}"
        logs = [f"{side.name}: {side.telling_log}" for side in self.sides if side.telling_log]
        yield from _section("Not ruled out", caveats(self.conclusion, self.sides))
        yield from _section("From the history", self.outside or ["nothing that bears on this"])
        yield from _section("Output of a run that did not pass", logs)
        yield ""
        yield f"verdict: {self.conclusion} ({_MEANINGS[self.conclusion]})"


def _side_json(side: Side) -> dict[str, Any]:
    about = {"command": side.command, "revision": side.revision, "run": side.run_id}
    return {**about, **side.tally.to_json()}


def _rate_line(side: Side) -> str:
    tally, (low, high) = side.tally, side.tally.interval
    name = f"{side.name} ({side.revision[:12]})" if side.revision else side.name
    if not tally.results:
        return f"{name}: none of {tally.no_result} gave a result"
    apart = f"; {tally.no_result} more gave no result" if tally.no_result else ""
    return (
        f"{name}: {tally.failures} of {tally.results} failed, {percent(tally.failure_rate)} "
        f"(95% interval {percent(low)} to {percent(high)}){apart}"
    )


def _section(title: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield from ("", title, *(f"  {line}" for line in lines))
