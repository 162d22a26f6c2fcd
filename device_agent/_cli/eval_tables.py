"""Lays out an evaluation as tables for a terminal."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table

from device_agent._cli.eval_charts import accuracy_against_cost
from device_agent._cli.output import plain
from device_agent._core.result import Verdict
from device_agent._tools.evaluation.runner import Trial
from device_agent._tools.evaluation.scores import CurvePoint, ModelScore, Score, is_wrong
from device_agent._tools.evaluation.summary import EvaluationSummary

_MAX_LISTED = 20


def sections(
    summary: EvaluationSummary, trials: Sequence[Trial], *, name_cases: bool
) -> Iterable[RenderableType]:
    """Yield the tables and charts. They name single cases only if `name_cases`."""
    if name_cases:
        yield from _mistakes(trials)
    yield from _errors(trials)
    for name, curve in summary.named_curves.items():
        yield _curve_table(name, curve)
    yield _score_table(summary.by_tag.items(), summary.overall)
    if summary.models:
        yield _model_table(summary.models)
    if len(summary.models) > 1 and (chart := accuracy_against_cost(summary)):
        yield chart.to_text()
    if summary.overall.cloud_calls and not summary.overall.cost:
        yield 'Cost shows as 0 until input_price and output_price are in [cloud.models."NAME"].'
    yield _in_one_line(summary.overall)


def _mistakes(trials: Sequence[Trial]) -> Iterable[str]:
    """False passes first."""
    wrong = sorted(filter(is_wrong, trials), key=lambda t: t.result.verdict is not Verdict.PASS)
    lines = [
        f"FALSE {trial.result.verdict.upper()}  {trial.case.id}  {trial.case.claim}\n"
        f"  {trial.result.reason}"
        for trial in wrong
    ]
    yield from _listed(list(dict.fromkeys(lines)))


def _errors(trials: Sequence[Trial]) -> Iterable[str]:
    reasons = Counter(t.result.reason for t in trials if t.result.verdict is Verdict.ERROR)
    yield from _listed([f"ERROR x{count}  {reason}" for reason, count in reasons.most_common()])


def _listed(lines: list[str]) -> Iterable[str]:
    if len(lines) > _MAX_LISTED:
        lines = [*lines[:_MAX_LISTED], f"and {len(lines) - _MAX_LISTED} more; --json has them all"]
    if lines:
        yield plain("\n".join(lines))


def _score_table(by_tag: Iterable[tuple[str, Score]], overall: Score) -> Table:
    rows = [
        (
            tag,
            str(score.cases),
            _percent(score.share_decided),
            _percent(score.share_decided_locally),
            str(score.false_passes) if score.labelled else "-",
            str(score.false_fails) if score.labelled else "-",
            f"{score.median_ms:.0f}",
            f"{score.p95_ms:.0f}",
        )
        for tag, score in (("overall", overall), *by_tag)
    ]
    headings = "Tag|Cases|Decided|Decided\nlocally|False\npasses|False\nfails|Median\nms|p95\nms"
    return _table("Overall and by tag", headings.split("|"), rows)


def _curve_table(name: str, curve: Sequence[CurvePoint]) -> Table:
    rows = [
        (
            f"{point.confidence:.4f}",
            _percent(point.coverage),
            str(point.wrong),
            str(point.false_passes),
            _percent(point.risk),
            _interval(point.risk_interval),
        )
        for point in curve
    ]
    headings = ("Confidence from", "Coverage", "Wrong", "False passes", "Risk", "95% interval")
    return _table(f"Risk against coverage, leanings included: {name}", headings, rows)


def _model_table(models: Sequence[ModelScore]) -> Table:
    """A column for each model, since their names are long and the figures many."""
    figures = [_model_figures(model) for model in models]
    rows = [(name, *(own[name] for own in figures)) for name in figures[0]]
    return _table("Models", ("", *(model.model for model in models)), rows)


def _model_figures(model: ModelScore) -> dict[str, str]:
    score, called = model.score, model.median_call_ms is not None
    return {
        "Accuracy": _percent(score.accuracy),
        "  95% interval": _interval(model.accuracy_interval),
        "False passes": str(score.false_passes),
        "False fails": str(score.false_fails),
        "Inconclusive": str(score.inconclusive),
        "Errors": str(score.errors),
        "Stability across runs": _percent(model.stability),
        "Format violations": str(model.format_violations),
        "Calls": str(score.cloud_calls),
        "Latency, median ms": f"{model.median_call_ms:.0f}" if called else "-",
        "Latency, p95 ms": f"{model.p95_call_ms:.0f}" if called else "-",
        "Cost": f"{score.cost:.4f}",
        "Cost of 1,000 cases": f"{model.cost_per_1000:.2f}",
    }


def _in_one_line(score: Score) -> str:
    decided = f"Decided {score.decided} of {score.cases} ({_percent(score.share_decided)})"
    if not score.labelled:
        return f'{decided}. No case has "expected", so right and wrong are unknown.'
    return (
        f"{decided}. False passes: {score.false_passes}. False fails: {score.false_fails}. "
        f"Errors: {score.errors}."
    )


def _table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(
        title=plain(title),
        title_justify="left",
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
    )
    for number, heading in enumerate(headings):
        table.add_column(plain(heading), justify="right" if number else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(plain, row))
    return table


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _interval(ends: tuple[float, float] | None) -> str:
    return f"{ends[0]:.1%} to {ends[1]:.1%}" if ends else "-"
