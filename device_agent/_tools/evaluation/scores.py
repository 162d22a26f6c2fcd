"""The figures of an evaluation. A share of nothing is None, never 0."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import TypeVar

from device_agent._core.result import Verdict
from device_agent._tools.evaluation.runner import Trial
from device_agent_protos.causes import Cause

_Key = TypeVar("_Key", bound=Hashable)
_DEFINITE = (Verdict.PASS, Verdict.FAIL)
_Z_95 = 1.959964
_CURVE_STEPS = 20


@dataclass(frozen=True, kw_only=True)
class Score:
    cases: int
    labelled: int
    decided: int
    decided_locally: int
    share_decided: float | None
    share_decided_locally: float | None
    right: int
    accuracy: float | None
    """Right among the labelled, so doubt and errors count against it."""
    false_passes: int
    false_fails: int
    wrong_among_decided: float | None
    inconclusive: int
    errors: int
    median_ms: float
    p95_ms: float
    cloud_calls: int
    cost: float


@dataclass(frozen=True, kw_only=True)
class CurvePoint:
    """What believing every answer and leaning of at least this confidence would give."""

    confidence: float
    coverage: float
    answered: int
    wrong: int
    false_passes: int
    risk: float
    risk_interval: tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class ModelScore:
    model: str
    score: Score
    accuracy_interval: tuple[float, float] | None
    stability: float | None
    """The share of cases with one verdict in every run; None for a single run."""
    format_violations: int
    median_call_ms: float | None
    p95_call_ms: float | None
    cost_per_1000: float


def is_wrong(trial: Trial) -> bool:
    verdict, label = trial.result.verdict, trial.case.expected
    return label is not None and verdict in _DEFINITE and verdict != label


def score(trials: Sequence[Trial]) -> Score:
    results = [trial.result for trial in trials]
    labelled = [trial for trial in trials if trial.case.expected]
    decided = [result for result in results if result.verdict in _DEFINITE]
    locally = sum(result.decided_by in ("local", "hierarchy") for result in decided)
    right = sum(trial.result.verdict == trial.case.expected for trial in labelled)
    wrong = [trial.result.verdict for trial in labelled if is_wrong(trial)]
    times_ms = [result.elapsed_ms for result in results]
    return Score(
        cases=len(trials),
        labelled=len(labelled),
        decided=len(decided),
        decided_locally=locally,
        share_decided=_share(len(decided), len(trials)),
        share_decided_locally=_share(locally, len(trials)),
        right=right,
        accuracy=_share(right, len(labelled)),
        false_passes=wrong.count(Verdict.PASS),
        false_fails=wrong.count(Verdict.FAIL),
        wrong_among_decided=_share(len(wrong), right + len(wrong)),
        inconclusive=sum(result.verdict is Verdict.INCONCLUSIVE for result in results),
        errors=sum(result.verdict is Verdict.ERROR for result in results),
        median_ms=median(times_ms),
        p95_ms=_p95(times_ms),
        cloud_calls=sum(result.cloud_calls for result in results),
        cost=sum(result.cost for result in results),
    )


def score_by_tag(trials: Sequence[Trial]) -> dict[str, Score]:
    tagged = grouped(trials, lambda trial: trial.case.tags)
    return {tag: score(tagged[tag]) for tag in sorted(tagged)}


def score_model(model: str, trials: Sequence[Trial]) -> ModelScore:
    overall, runs = score(trials), max(trial.run for trial in trials)
    # Runs come in order, so each case's are next to each other.
    by_case = [trials[first : first + runs] for first in range(0, len(trials), runs)]
    steady = sum(len({trial.result.verdict for trial in case}) == 1 for case in by_case)
    attempts = [attempt for trial in trials for attempt in trial.result.attempts]
    latencies_ms = [attempt.latency_ms for attempt in attempts]
    return ModelScore(
        model=model,
        score=overall,
        # Repeats of a case are not new evidence, so they do not narrow the interval.
        accuracy_interval=(
            wilson(overall.right / runs, overall.labelled / runs) if overall.labelled else None
        ),
        stability=steady / len(by_case) if runs > 1 else None,
        format_violations=sum(a.cause in (Cause.MALFORMED, Cause.TRUNCATED) for a in attempts),
        median_call_ms=median(latencies_ms) if attempts else None,
        p95_call_ms=_p95(latencies_ms) if attempts else None,
        cost_per_1000=overall.cost / overall.cases * 1000,
    )


def risk_coverage(trials: Sequence[Trial]) -> list[CurvePoint]:
    """From the surest answer down, with a point for about every 5% of the labelled cases."""
    labelled = [trial for trial in trials if trial.case.expected and trial.run == 1]
    leaning = [trial for trial in labelled if _side(trial)]
    tied = grouped(leaning, lambda trial: [trial.result.confidence])
    points: list[CurvePoint] = []
    answered, wrong, false_passes, last_step = 0, 0, 0, -1
    for confidence in sorted(tied, reverse=True):
        mistakes = [_side(t) for t in tied[confidence] if _side(t) != t.case.expected]
        answered += len(tied[confidence])
        wrong += len(mistakes)
        false_passes += mistakes.count(Verdict.PASS)
        step = answered * _CURVE_STEPS // len(labelled)
        if step > max(last_step, 0) or answered == len(leaning):
            last_step = step
            point = CurvePoint(
                confidence=confidence,
                coverage=answered / len(labelled),
                answered=answered,
                wrong=wrong,
                false_passes=false_passes,
                risk=wrong / answered,
                risk_interval=wilson(wrong, answered),
            )
            points.append(point)
    return points


def wilson(hits: float, count: float) -> tuple[float, float]:
    """The 95% interval of a share, which stays honest at 0 hits."""
    centre = (hits + _Z_95**2 / 2) / (count + _Z_95**2)
    spread = _Z_95 * math.sqrt(hits * (count - hits) / count + _Z_95**2 / 4) / (count + _Z_95**2)
    return max(0.0, centre - spread), min(1.0, centre + spread)


def grouped(
    trials: Iterable[Trial], keys_of: Callable[[Trial], Iterable[_Key]]
) -> dict[_Key, list[Trial]]:
    groups = defaultdict(list)
    for trial in trials:
        for key in keys_of(trial):
            groups[key].append(trial)
    return groups


def _side(trial: Trial) -> Verdict | None:
    return trial.result.verdict if trial.result.verdict in _DEFINITE else trial.result.leaning


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _p95(values: Sequence[int]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]
