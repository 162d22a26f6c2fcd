"""`device_agent eval`: measure the judge on labelled cases, and compare models."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from rich.progress import MofNCompleteColumn, Progress
from typer import Argument, Option

from device_agent._checking.client import SidecarClient
from device_agent._checking.options import check_models
from device_agent._cli import eval_charts, eval_tables, options
from device_agent._cli.output import console, plain, print_json
from device_agent._cli.setting_flags import CLAIMS, SettingFlags, with_flags
from device_agent._core.errors import UsageError
from device_agent._core.files import write_atomically
from device_agent._core.settings import Settings, load_settings
from device_agent._tools.evaluation.cases import read_cases
from device_agent._tools.evaluation.runner import Plan, Trial, run_trials
from device_agent._tools.evaluation.selection import Part, select
from device_agent._tools.evaluation.summary import EvaluationSummary
from device_agent_protos.clock import Deadline
from device_agent_protos.v1.sidecar_pb2 import DescribeRequest

app = options.new_app()
_START_UP_S = 60.0


@app.command()
@with_flags(
    "local_only", "no_hierarchy", "profile", *CLAIMS, "attempts", "max_cost", "max_calls", "sidecar"
)
def evaluate(
    cases: Annotated[Path, Argument(metavar="CASES.jsonl", help="One case a line.")],
    models: Annotated[
        list[str] | None,
        Option("--model", metavar="PROVIDER:NAME", help="A model to measure; repeat to compare."),
    ] = None,
    together: Annotated[
        bool, Option("--together", help="Measure the models as one team, as assert uses them.")
    ] = False,
    skip_precheck: Annotated[
        bool, Option("--skip-precheck", help="Send every case to the models.")
    ] = False,
    repeat: Annotated[
        int, Option("--repeat", metavar="N", help="Judge each case N times, without the cache.")
    ] = 1,
    tags: Annotated[
        list[str] | None,
        Option("--tag", metavar="TAG", help="Only cases with this tag. Repeat to narrow."),
    ] = None,
    part: Annotated[
        Part | None,
        Option("--part", help="Two thirds of the pictures, or the other third as totals only."),
    ] = None,
    out: Annotated[
        Path | None, Option("--out", metavar="DIR", help="Where to draw the charts, as SVG.")
    ] = None,
    *,
    flags: SettingFlags,
    as_json: options.Json = False,
) -> None:
    """Measure the judge on labelled cases. Exits 0 when it ran, and records nothing."""
    settings = load_settings(**{**flags, "models": models})
    if repeat < 1:
        raise UsageError(f"--repeat must be 1 or more, not {repeat}")
    plan = Plan(
        cases=select(read_cases(cases, hierarchies=not settings.no_hierarchy), tags or [], part),
        lineups=_lineups(settings, together=together, required=skip_precheck),
        repeat=repeat,
        skip_precheck=skip_precheck,
    )
    # Whoever reads about single held-out cases will tune on them.
    name_cases = part is not Part.HELD_OUT
    trials = list(_run(plan, settings, as_json=as_json and name_cases))
    summary = EvaluationSummary.of(trials)
    if as_json:
        print_json({"summary": summary.to_json()})
    else:
        for section in eval_tables.sections(summary, trials, name_cases=name_cases):
            console().print(section, "", sep="\n")
    if out:
        _draw(summary, out)


def _lineups(settings: Settings, *, together: bool, required: bool) -> list[tuple[str, ...]]:
    check_models(settings)
    models = tuple(dict.fromkeys(settings.consented_models))
    if required and not models:
        raise UsageError("--skip-precheck needs a --model, and cannot go with --local-only")
    return [models] if together or not models else [(model,) for model in models]


def _run(plan: Plan, settings: Settings, *, as_json: bool) -> Iterator[Trial]:
    with SidecarClient(settings) as sidecar:
        # Starting the sidecar is not the first case's time.
        sidecar.describe(DescribeRequest(), Deadline.after(_START_UP_S))
        for trial in _with_progress(run_trials(plan, settings, sidecar), plan.size, as_json):
            if as_json:
                print_json(trial.to_json())
            yield trial


def _with_progress(trials: Iterable[Trial], total: int, as_json: bool) -> Iterator[Trial]:
    # JSON on the same terminal shows the progress itself, and would tear the bar.
    hidden = as_json and console().is_terminal
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console(stderr=True),
        redirect_stdout=False,
        disable=hidden,
    ) as progress:
        yield from progress.track(trials, total, description="Judging")


def _draw(summary: EvaluationSummary, folder: Path) -> None:
    drawn = {
        "risk_coverage.svg": eval_charts.risk_against_coverage(summary),
        "accuracy_cost.svg": eval_charts.accuracy_against_cost(summary),
    }
    for name, chart in drawn.items():
        if chart is None:
            continue
        try:
            write_atomically(folder / name, chart.to_svg().encode())
        except OSError as error:
            raise UsageError(f"--out {folder}: {error.strerror}") from error
        console(stderr=True).print(plain(f"Drew {folder / name}"), soft_wrap=True)
