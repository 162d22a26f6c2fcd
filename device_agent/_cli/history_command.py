"""device_agent history"""

import time
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from device_agent._cli import options
from device_agent._cli.output import plain, print_json
from device_agent._cli.tables import print_table
from device_agent._core.settings import load_settings
from device_agent._results.store.amounts import parse_age_s
from device_agent._results.store.config import QuarantineConfig
from device_agent._results.store.database import Database
from device_agent._results.store.incidents import find_incidents
from device_agent._results.store.model_changes import find_model_changes
from device_agent._results.store.quarantine import Flakiness, quarantined
from device_agent._results.store.summary import HistorySummary, summarise
from device_agent._results.wording import count, latency, money, percent

app = options.new_app()
_MOST_LISTED = 10


@app.command()
def history(
    text: Annotated[str, Argument(help="Only assertions whose id or claim has this in it.")] = "",
    since: Annotated[str, Option(metavar="AGE", help="How far back, such as 12h or 7d.")] = "30d",
    limit: Annotated[int, Option(metavar="N", min=1, help="Most rows in the table.")] = 30,
    as_json: Annotated[bool, Option("--json", help="Print all of it as JSON Lines.")] = False,
) -> None:
    """Show each assertion's pass rate, flakiness, causes, share decided locally and cost."""
    settings = load_settings()
    start = max(0.0, time.time() - parse_age_s(since, flag="--since"))
    with Database(settings.home) as database:
        summaries = summarise(database, since=start, matching=text)
        incidents = find_incidents(database, since=start, among=summaries)
        changes = find_model_changes(database, since=start, among=summaries)
        tests = quarantined(database, settings.table("quarantine", QuarantineConfig))
    if as_json:
        for kind, records in (
            ("assertion", [summary.to_json() for summary in summaries.values()]),
            ("incident", [incident.to_json() for incident in incidents]),
            ("model_change", [asdict(change) for change in changes]),
            ("quarantined", [asdict(test) for test in tests]),
        ):
            for record in records:
                print_json({kind: record})
        return
    if summaries:
        _print_assertions(list(summaries.values()), limit)
    else:
        print(plain(f"No results{text and f' with {text!r}'} in the last {since}."))
    _print_section("Latency", _latencies(summaries.values()))
    _print_section("Causes", _causes(summaries.values()))
    _print_section("At the same time", [incident.describe() for incident in incidents])
    _print_section("The model changed", [change.describe() for change in changes])
    _print_section("In quarantine", [_describe_test(test) for test in tests])


def _print_assertions(summaries: Sequence[HistorySummary], limit: int) -> None:
    figures = ("results", "passed", "flaky", "local", "cost")
    rows = (
        (
            one.name,
            f"{one.results:,}",
            *map(percent, (one.pass_rate, one.flakiness, one.local_share)),
            money(one.cost),
            ", ".join(f"{cause} {times:,}" for cause, times in _causes_of(one).most_common(3)),
        )
        for one in summaries[:limit]
    )
    print_table(("assertion", *figures, "not passed"), rows, numeric=figures)
    results = sum(one.results for one in summaries)
    shown = f" (the {limit} lowest pass rates are shown)" if len(summaries) > limit else ""
    print(
        f"\n{count(results, 'result')} of {count(len(summaries), 'assertion')}{shown}: "
        f"{percent(sum(one.verdicts['pass'] for one in summaries) / results)} passed, "
        f"{percent(sum(one.local for one in summaries) / results)} decided locally, "
        f"{count(sum(one.cloud_calls for one in summaries), 'model call')} "
        f"costing {money(sum(one.cost for one in summaries))}"
    )


def _causes_of(summary: HistorySummary) -> Counter[str]:
    """A claim that was simply false has no cause, and is listed as `fail`."""
    without_cause = summary.results - summary.verdicts["pass"] - summary.causes.total()
    return summary.causes + Counter(fail=min(without_cause, summary.verdicts["fail"]))


def _causes(summaries: Collection[HistorySummary]) -> list[str]:
    results: Counter[str] = Counter()
    assertions: Counter[str] = Counter()
    for summary in summaries:
        results.update(summary.causes)
        assertions.update(summary.causes.keys())
    return [
        f"{cause}: {count(times, 'result')} of {count(assertions[cause], 'assertion')}"
        for cause, times in results.most_common()
    ]


def _latencies(summaries: Collection[HistorySummary]) -> list[str]:
    return [
        f"{one.name}: median {latency(one.median_latency_ms)}, "
        f"worst {latency(one.worst_latency_ms)}, of {count(len(one.latencies_ms), 'result')}"
        for one in summaries
        if one.latencies_ms
    ]


def _describe_test(test: Flakiness) -> str:
    where = f" ({test.file})" if test.file else ""
    failed = f"failed {test.failures} of its last {test.runs} runs"
    return f"{test.name}{where}: {failed}, flakiness {percent(test.flakiness)}"


def _print_section(title: str, lines: Sequence[str]) -> None:
    if lines:
        print(f"\n{title}")
    for line in lines[:_MOST_LISTED]:
        print(f"  {plain(line)}")
    if len(lines) > _MOST_LISTED:
        print(f"  and {len(lines) - _MOST_LISTED:,} more; --json lists all")
