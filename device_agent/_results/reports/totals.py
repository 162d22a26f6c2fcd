"""What a run adds up to."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from device_agent._core.result import Verdict, overall
from device_agent._results.store.run_model import CaseRecord, StepRecord


@dataclass(frozen=True, kw_only=True)
class Totals:
    verdict: Verdict
    outcomes: Counter[str]
    causes: list[tuple[str, int]]
    started_unix_s: float
    elapsed_ms: float
    steps: int
    local_share: float | None
    cloud_calls: int
    cost: float

    @classmethod
    def of(cls, cases: Sequence[CaseRecord]) -> "Totals":
        counted = [case for case, _ in with_earlier_tries(cases)]
        blocking = [case for case in counted if case.verdict and outcome(case) != "quarantined"]
        results = [step.result for case in cases for step in case.steps if step.result is not None]
        claims = [result for result in results if result.kind != "action"]
        local = sum(
            claim.decided_by in ("local", "hierarchy") and claim.verdict in ("pass", "fail")
            for claim in claims
        )
        timed = [case for case in cases if case.started_unix_s]
        started = min((case.started_unix_s for case in timed), default=0.0)
        ends = ((case.started_unix_s - started) * 1000 + case.elapsed_ms for case in timed)
        stops = filter(None, map(deciding_step, counted))
        return cls(
            verdict=overall(case.verdict for case in blocking if case.verdict),
            outcomes=Counter(map(outcome, counted)),
            causes=Counter(str(step.cause) for step in stops if step.cause).most_common(),
            started_unix_s=started,
            elapsed_ms=max(ends, default=sum(case.elapsed_ms for case in cases)),
            steps=sum(len(case.steps) for case in cases),
            local_share=local / len(claims) if claims else None,
            cloud_calls=sum(result.cloud_calls for result in results),
            cost=sum(result.cost for result in results),
        )


def outcome(case: CaseRecord) -> str:
    """Its verdict, `skipped`, or `quarantined` for a failure that does not block."""
    if case.verdict is None:
        return "skipped"
    return "quarantined" if case.is_excused else case.verdict.value


def deciding_step(case: CaseRecord) -> StepRecord | None:
    """The step that gave a test its verdict, unless it passed."""
    if case.verdict in (None, Verdict.PASS):
        return None
    return next((step for step in case.steps if step.verdict is case.verdict), None)


def with_earlier_tries(
    cases: Sequence[CaseRecord],
) -> Iterator[tuple[CaseRecord, list[CaseRecord]]]:
    """Each record that counts, with the tries that it replaced, which a farm may have moved."""
    last_at = {(case.file, case.name, case.device): at for at, case in enumerate(cases)}
    tries: defaultdict[tuple[str, str, str | None], list[CaseRecord]] = defaultdict(list)
    for at, case in enumerate(cases):
        here, moved = (case.file, case.name, case.device), (case.file, case.name, None)
        if case.retried:
            so_far = [*tries.pop(here, []), case]
            tries[here if last_at[here] > at else moved] += so_far
        else:
            yield case, tries.pop(moved, []) + tries.pop(here, [])
    # A run that was killed before the next try ends with the last one.
    for *earlier, last in tries.values():
        yield last, earlier
