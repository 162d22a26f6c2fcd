"""The lines of `assert --explain`: how a claim was read, what was looked at, and the odds."""

from collections.abc import Iterator, Sequence

from device_agent_sidecar.claims.model import Claim
from device_agent_sidecar.evidence.calibration import FAIL_THRESHOLD
from device_agent_sidecar.evidence.finding import Finding
from device_agent_sidecar.local.checks.dispatch import kind_of
from device_agent_sidecar.local.checks.search.target_search import TargetCandidate, TargetSearch

_CANDIDATES_SHOWN = 3


def explain(
    claim: Claim, searches: Sequence[TargetSearch], finding: Finding, pass_threshold: float
) -> Iterator[str]:
    yield f"read as: {claim} [{kind_of(claim)}]"
    yield from dict.fromkeys(map(_account, searches))
    yield from finding.steps
    yield f"a pass needs {pass_threshold:g} or more, a fail {1 - FAIL_THRESHOLD:g} or less"
    who = {"the pixels": finding.by_pixels, "the hierarchy": finding.by_hierarchy}
    if witnesses := [name for name, spoke in who.items() if spoke]:
        yield f"witnesses: {' and '.join(witnesses)}"


def _account(search: TargetSearch) -> str:
    best = sorted(search.seen, key=lambda candidate: -candidate.strength)[:_CANDIDATES_SHOWN]
    found = "; ".join(_weighed(search, candidate) for candidate in best)
    return f"looked for {search.target}: {found or 'nothing like it'}"


def _weighed(search: TargetSearch, candidate: TargetCandidate) -> str:
    remark = f", {candidate.remark}" if candidate.remark else ""
    return f"{search.account(candidate)}{remark} ({candidate.strength:.3f})"
