"""Sums up each assertion's results over a period."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import median_high, median_low
from typing import Any

from device_agent._results.store.database import Database
from device_agent._results.store.history import DAY_S

# Whole days come from the tallies, and the part of a day before them from the results.
_FROM_TALLIES = """
    SELECT assertion, verdict, cause,
        sum(results), sum(local), sum(pairs), sum(flips), sum(calls), sum(cost)
    FROM tallies WHERE day >= ? GROUP BY assertion, verdict, cause
"""
_FROM_RESULTS = """
    SELECT assertion, verdict, cause,
        count(*), sum(local), count(flipped), sum(flipped IS 1), sum(calls), sum(cost)
    FROM results WHERE at >= ? AND at < ? AND NOT trial GROUP BY assertion, verdict, cause
"""
_LATENCIES = """
    SELECT assertion, earliest_ms, latest_ms
    FROM results WHERE at >= ? AND latest_ms IS NOT NULL AND NOT trial
"""


@dataclass
class HistorySummary:
    """One assertion's verdicts, causes and cost over a period."""

    name: str
    claim: str
    verdicts: Counter[str] = field(default_factory=Counter)
    causes: Counter[str] = field(default_factory=Counter)
    local: int = 0
    pairs: int = 0
    flips: int = 0
    cloud_calls: int = 0
    cost: float = 0.0
    latencies_ms: list[tuple[int, int]] = field(default_factory=list)

    @property
    def results(self) -> int:
        """How many results there were."""
        return self.verdicts.total()

    @property
    def pass_rate(self) -> float:
        """The share of results that passed."""
        return self.verdicts["pass"] / self.results

    @property
    def flakiness(self) -> float | None:
        """How often a pass or fail differed from the one before it on the same device."""
        return self.flips / self.pairs if self.pairs else None

    @property
    def local_share(self) -> float:
        """The share of results that were decided without a model."""
        return self.local / self.results

    @property
    def median_latency_ms(self) -> tuple[int, int] | None:
        """The bounds of the median of the timed results."""
        earliest, latest = zip(*self.latencies_ms, strict=True) if self.latencies_ms else ((), ())
        return (median_low(earliest), median_high(latest)) if latest else None

    @property
    def worst_latency_ms(self) -> tuple[int, int] | None:
        """The bounds of the longest latency."""
        earliest, latest = zip(*self.latencies_ms, strict=True) if self.latencies_ms else ((), ())
        return (max(earliest), max(latest)) if latest else None

    def to_json(self) -> dict[str, Any]:
        """Return the object that `history --json` prints."""
        names = ("name", "claim", "results", "verdicts", "pass_rate", "flakiness", "causes")
        more = ("local_share", "cloud_calls", "cost", "median_latency_ms", "worst_latency_ms")
        return {key: getattr(self, key) for key in (*names, *more)}


def summarise(database: Database, *, since: float, matching: str = "") -> dict[int, HistorySummary]:
    """By the assertion's row, the lowest pass rate first."""
    wanted = matching.casefold()
    known = {
        row: HistorySummary(name, claim)
        for row, name, claim in database.rows("SELECT id, name, claim FROM assertions")
        if wanted in name.casefold() or wanted in claim.casefold()
    }
    first_day = -int(-since // DAY_S)
    sums = database.rows(_FROM_TALLIES, (first_day,))
    sums += database.rows(_FROM_RESULTS, (since, first_day * DAY_S))
    for row, verdict, cause, results, local, pairs, flips, calls, cost in sums:
        if summary := known.get(row):
            summary.verdicts[verdict] += results
            if cause and verdict != "pass":
                summary.causes[cause] += results
            summary.local += local
            summary.pairs += pairs
            summary.flips += flips
            summary.cloud_calls += calls
            summary.cost += cost
    for row, earliest_ms, latest_ms in database.rows(_LATENCIES, (since,)):
        if summary := known.get(row):
            summary.latencies_ms.append((earliest_ms, latest_ms))
    seen = [(row, summary) for row, summary in known.items() if summary.verdicts]
    return dict(sorted(seen, key=lambda one: (one[1].pass_rate, -one[1].results, one[1].name)))
