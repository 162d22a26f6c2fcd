from pathlib import Path
from xml.etree import ElementTree

import pytest

from device_agent._cli import eval_charts
from device_agent._core.result import Result, Verdict
from device_agent._tools.evaluation import scores
from device_agent._tools.evaluation.cases import Case
from device_agent._tools.evaluation.runner import Trial
from device_agent._tools.evaluation.summary import EvaluationSummary


def trial(label, verdict, *, model=None, run=1, **fields):
    case = Case(place="", id=1, image=Path(), claim="x", expected=label or "pass")
    case = case.model_copy(update={"expected": label})
    result = Result(claim="x", verdict=Verdict(verdict), reason="", **fields)
    return Trial(case=case, model=model, run=run, result=result)


def test_doubt_and_errors_count_against_accuracy_but_are_no_false_verdicts():
    score = scores.score(
        [
            trial("pass", "pass", decided_by="local", elapsed_ms=10),
            trial("fail", "pass", decided_by="cloud", elapsed_ms=20),
            trial("pass", "fail", decided_by="hierarchy", elapsed_ms=30),
            trial("pass", "inconclusive", elapsed_ms=40),
            trial("fail", "error", elapsed_ms=50),
            trial(None, "pass", decided_by="cache", elapsed_ms=900),
        ]
    )
    assert (score.false_passes, score.false_fails, score.accuracy) == (1, 1, 1 / 5)
    assert (score.share_decided, score.share_decided_locally) == (4 / 6, 2 / 6)
    assert (score.median_ms, score.p95_ms) == (35, 900)


def test_without_labels_there_is_no_accuracy_and_no_curve():
    summary = EvaluationSummary.of([trial(None, "pass", confidence=0.99)])
    assert (summary.overall.accuracy, eval_charts.risk_against_coverage(summary)) == (None, None)


def test_the_curve_runs_from_the_surest_answer_down_to_mere_leanings():
    curve = scores.risk_coverage(
        [
            trial("fail", "inconclusive", leaning=Verdict.PASS, confidence=0.6),
            trial("pass", "pass", confidence=0.99),
            trial("fail", "fail", confidence=0.99),
            trial("pass", "inconclusive"),
        ]
    )
    points = [(p.confidence, p.coverage, p.risk, p.false_passes) for p in curve]
    assert points == [(0.99, 0.5, 0, 0), (0.6, 0.75, 1 / 3, 1)]


@pytest.mark.parametrize(
    ("hits", "count", "ends"), [(0, 100, (0, 0.0370)), (81, 263, (0.2553, 0.3662))]
)
def test_intervals_are_wilsons(hits, count, ends):
    assert scores.wilson(hits, count) == pytest.approx(ends, abs=1e-4)


def test_repeats_do_not_narrow_an_interval():
    once, thrice = (
        scores.score_model("m", [trial("pass", "pass", run=n + 1) for n in range(runs)])
        for runs in (1, 3)
    )
    assert once.accuracy_interval == thrice.accuracy_interval


def test_a_models_name_stays_text_in_a_chart():
    name = "openai:<script>&"
    chart = eval_charts.accuracy_against_cost(
        EvaluationSummary.of([trial("pass", "pass", model=name)])
    )
    assert name in "".join(ElementTree.fromstring(chart.to_svg()).itertext())
