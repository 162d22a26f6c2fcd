"""Showing flows as they run: a line for each step, and on a terminal a bar for the one in hand."""

import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

import typer

from device_agent._cli.output import VERDICT_COLOURS, console, plain, print_json
from device_agent._driving.flows.watcher import Watcher
from device_agent._results.reports.totals import Totals, outcome
from device_agent._results.store.run_model import CaseRecord, StepRecord
from device_agent._results.wording import count, duration, latency

if TYPE_CHECKING:
    from rich.progress import Progress

    from device_agent._driving.flows.flow import Flow

_MARKS = {"pass": "ok", "fail": "FAIL", "inconclusive": "DOUBT", "error": "ERROR"}
_INDENT = " " * 8


class TextProgress(Watcher):
    def __init__(self, total_steps: int) -> None:
        self._bar = _bar(total_steps) if sys.stdout.isatty() else None

    def __enter__(self) -> Self:
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def flow_began(self, flow: "Flow") -> None:
        self._print(f"{typer.style(plain(flow.name), bold=True)}  {plain(str(flow.path))}")

    def step_began(self, title: str, allowed_s: float) -> None:
        if self._bar:
            task = self._bar.tasks[0]
            self._bar.reset(
                task.id,
                completed=int(task.completed),
                description=plain(title)[:60],
                budget=f"of {allowed_s:g} s",
            )

    def step_ended(self, record: StepRecord) -> None:
        self._print("\n".join(step_lines(record)))
        if self._bar:
            self._bar.advance(self._bar.tasks[0].id)

    def flow_ended(self, case: CaseRecord) -> None:
        self._print(f"{case_line(case)}\n")

    def show_whole(self, case: CaseRecord) -> None:
        """A flow that another process ran."""
        where = f"  on {case.device}" if case.device else ""
        self._print(f"{typer.style(plain(case.name), bold=True)}  {plain(case.file + where)}")
        for record in case.steps:
            self.step_ended(record)
        self.flow_ended(case)

    def _print(self, text: str) -> None:
        if self._bar:
            from rich.text import Text

            self._bar.console.print(Text.from_ansi(text), soft_wrap=True)
        else:
            echo(text)


class JsonProgress(Watcher):
    """One object for each step, then one for its flow."""

    _flow = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def flow_began(self, flow: "Flow") -> None:
        self._flow = flow.name

    def step_ended(self, record: StepRecord) -> None:
        print_json({"flow": self._flow, **step_json(record)})

    def flow_ended(self, case: CaseRecord) -> None:
        keys = ("verdict", "file", "device", "quarantined", "elapsed_ms", "message")
        print_json({"flow": case.name, **{key: getattr(case, key) for key in keys}})

    def show_whole(self, case: CaseRecord) -> None:
        self._flow = case.name
        for record in case.steps:
            self.step_ended(record)
        self.flow_ended(case)


def step_json(record: StepRecord) -> dict[str, Any]:
    keys = ("phase", "location", "verdict", "cause", "reason", "elapsed_ms", "notes", "timings_ms")
    return {
        **(record.result.to_json() if record.result is not None else {}),
        "step": record.title,
        **{key: getattr(record, key) for key in keys},
    }


def step_lines(record: StepRecord) -> list[str]:
    title = plain(record.title).replace("\n", "\\n")
    if record.verdict is None:
        return [typer.style(f"  -     {title}", dim=True)]
    mark = typer.style(f"{_MARKS[record.verdict]:<6}", fg=VERDICT_COLOURS[record.verdict])
    means = record.result is not None and record.result.means
    details = [f"means: {means}" if means else "", *record.notes]
    if record.verdict != "pass":
        details += [record.reason, record.location and f"at {record.location}"]
    if (result := record.result) is not None:
        details.append(
            f"true after {latency(result.latency_ms)}" if result and result.latency_ms else ""
        )
        details.append(f"evidence: {result.evidence}" if result.evidence else "")
        details.append(
            f"review:   device_agent review show {result.ticket}" if result.ticket else ""
        )
    first = f"  {mark}{title}  {typer.style(duration(record.elapsed_ms), dim=True)}"
    return [first, *(_INDENT + plain(detail) for detail in details if detail)]


def case_line(case: CaseRecord) -> str:
    verdict = str(case.verdict)
    label = typer.style(verdict.upper(), fg=VERDICT_COLOURS.get(verdict), bold=True)
    remarks = [duration(case.elapsed_ms), case.message]
    remarks.append("quarantined, so it does not block" if outcome(case) == "quarantined" else "")
    return f"{label}  {plain(case.name)} ({plain('; '.join(filter(None, remarks)))})"


def summary_line(cases: Sequence[CaseRecord]) -> str:
    totals = Totals.of(cases)
    outcomes = ", ".join(f"{times} {name}" for name, times in totals.outcomes.most_common())
    calls = count(totals.cloud_calls, "cloud call")
    return f"{count(len(cases), 'flow')}: {outcomes}; {duration(totals.elapsed_ms)}; {calls}"


def echo(text: str) -> None:
    typer.echo(text, color=False if os.environ.get("NO_COLOR") else None)


def _bar(total_steps: int) -> "Progress":
    from rich import progress

    bar = progress.Progress(
        progress.BarColumn(20),
        progress.MofNCompleteColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.fields[budget]}"),
        console=console(),
        transient=True,
    )
    bar.add_task("", total=total_steps, budget="")
    return bar
