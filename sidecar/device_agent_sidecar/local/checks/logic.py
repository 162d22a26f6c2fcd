"""Turns findings into verdicts: thresholds for one statement, three-valued logic for several."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from device_agent_protos.causes import Cause
from device_agent_sidecar.claims.model import Claim, HasValue, InState, Joined, Not, Statement
from device_agent_sidecar.evidence.calibration import FAIL_THRESHOLD, calibrated
from device_agent_sidecar.evidence.finding import NO_IDEA, Finding
from device_agent_sidecar.local.checks.dispatch import kind_of

# Calibration moves a chance of one half a little.
_ABOUT_EVEN = 0.45


@dataclass(frozen=True)
class Outcome:
    # None is "could not tell".
    holds: bool | None
    # With its truth calibrated.
    finding: Finding


def decide(
    claim: Claim, examine: Callable[[Statement], Finding], *, pass_threshold: float
) -> Outcome:
    """Examine a claim's statements and give its verdict."""
    if isinstance(claim, Joined) and claim.as_readings:
        return _decide_readings(claim, examine, pass_threshold)
    if isinstance(claim, Joined):
        return _decide_joined(claim, examine, pass_threshold)
    raw = examine(claim.statement).negated() if isinstance(claim, Not) else examine(claim)
    if raw.fails_only and raw.truth > NO_IDEA:
        raw = replace(raw, cause=raw.cause or Cause.TARGET_NOT_FOUND)
    truth = calibrated(kind_of(claim), raw.truth)
    holds = None
    if not raw.cause and not raw.needs_series:
        holds = True if truth >= pass_threshold else False if 1 - truth >= FAIL_THRESHOLD else None
    outcome = {True: "true", False: "false", None: "undecided"}[holds]
    step = f"{claim}: {outcome}, probability {truth:.3f} ({raw.seen})"
    cause = raw.cause or (Cause.LOW_CONFIDENCE if holds is None else None)
    return Outcome(holds, replace(raw, truth=truth, cause=cause, steps=(*raw.steps, step)))


def _decide_readings(
    claim: Joined, examine: Callable[[Statement], Finding], pass_threshold: float
) -> Outcome:
    """Decide a claim that has several readings.

    The likelier reading decides, unless the other passes, or is alone in being on the screen.
    """
    likelier, second = claim.parts
    first = decide(likelier, examine, pass_threshold=pass_threshold)
    if first.holds:
        return first
    other = decide(second, examine, pass_threshold=pass_threshold)
    if not other.holds:
        seen_to_fail = other.holds is False and not other.finding.from_absence
        unfound = first.finding.cause is Cause.TARGET_NOT_FOUND
        return (
            other if seen_to_fail and unfound and isinstance(second, InState | HasValue) else first
        )
    if first.finding.truth >= _ABOUT_EVEN:
        return other
    seen = f"{first.finding.seen}, but {other.finding.seen}"
    return Outcome(None, Finding.doubt(Cause.AMBIGUOUS, seen))


def _decide_joined(
    claim: Joined, examine: Callable[[Statement], Finding], pass_threshold: float
) -> Outcome:
    """One false part settles an "and", and one true part an "or"; the rest is then not read."""
    parts: list[Outcome] = []
    for part in claim.parts:
        parts.append(decide(part, examine, pass_threshold=pass_threshold))
        if parts[-1].holds is (not claim.needs_all):
            return Outcome(parts[-1].holds, replace(parts[-1].finding, steps=_steps(parts)))
    findings = [part.finding for part in parts]
    undecided = [part.finding for part in parts if part.holds is None]
    sureness = math.prod(f.truth if claim.needs_all else 1 - f.truth for f in findings)
    whole_frame = any(not finding.boxes for finding in findings)
    merged = Finding(
        truth=sureness if claim.needs_all else 1 - sureness,
        seen="; ".join(finding.seen for finding in undecided or findings),
        boxes=() if whole_frame else tuple(box for f in findings for box in f.boxes),
        by_pixels=all(finding.by_pixels for finding in findings),
        by_hierarchy=all(finding.by_hierarchy for finding in findings),
        cause=undecided[0].cause if undecided else None,
        from_absence=any(finding.from_absence for finding in findings),
        needs_series=any(finding.needs_series for finding in findings),
        difference_png=next((f.difference_png for f in findings if f.difference_png), b""),
        steps=_steps(parts),
    )
    return Outcome(None if undecided else claim.needs_all, merged)


def _steps(parts: list[Outcome]) -> tuple[str, ...]:
    return tuple(step for part in parts for step in part.finding.steps)
