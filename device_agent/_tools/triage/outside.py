"""What the history knows that two columns of exit codes cannot show."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from device_agent._results.store.database import Database
from device_agent._results.store.history import DAY_S
from device_agent._results.store.incidents import find_incidents
from device_agent._results.store.model_changes import find_model_changes
from device_agent._results.store.summary import summarise
from device_agent._results.wording import count, moment, percent

_RECORD_DAYS = 30
_MOST_OF_A_KIND = 3

_Results = Sequence[sqlite3.Row]


def outside_evidence(database: Database, run_ids: Mapping[str, str], *, now: float) -> list[str]:
    """`run_ids` gives each side's run by the side's name."""
    query = (
        "SELECT assertion, name, verdict, cause, build, trim(served_model || ' ' || fingerprint) "
        "AS model FROM results JOIN assertions ON assertions.id = assertion WHERE run = ?"
    )
    sides = {side: database.rows(query, (run_id,)) for side, run_id in run_ids.items()}
    reds = [row for results in sides.values() for row in results if row["verdict"] != "pass"]
    troubled = {row["assertion"] for row in reds}
    since = now - _RECORD_DAYS * DAY_S
    kinds = (
        [line for side, results in sides.items() for line in _causes(side, results)],
        list(_differences(sides)),
        list(dict.fromkeys(_changes_since_green(database, reds))),
        [one.describe() for one in find_model_changes(database, since=since, among=troubled)],
        [one.describe() for one in find_incidents(database, since=now - DAY_S)],
        list(_records(database, reds, since)),
    )
    return [line for lines in kinds for line in lines[:_MOST_OF_A_KIND]]


def _causes(side: str, results: _Results) -> Iterator[str]:
    causes = Counter(row["cause"] for row in results if row["cause"] and row["verdict"] != "pass")
    if causes:
        listed = ", ".join(f"{cause} {times}" for cause, times in causes.most_common())
        yield f"causes on the {side} side: {listed}"


def _differences(sides: Mapping[str, _Results]) -> Iterator[str]:
    for column, what in (("model", "served model"), ("build", "device's build")):
        seen = {side: sorted({row[column] for row in rows} - {""}) for side, rows in sides.items()}
        if len({value for values in seen.values() for value in values}) > 1:
            each = (f"{side} had {', '.join(values)}" for side, values in seen.items() if values)
            yield f"the {what} varied: {'; '.join(each)}"


def _changes_since_green(database: Database, reds: _Results) -> Iterator[str]:
    for red in {(row["assertion"], row["build"], row["model"]): row for row in reds}.values():
        green = database.row(
            "SELECT at, build FROM last_passes WHERE name = ? ORDER BY build = ? DESC, at DESC",
            (red["name"], red["build"]),
        )
        if green and "" != green["build"] != red["build"] != "":
            yield (
                f"the device's build is {red['build']}; "
                f"at the last pass, {moment(green['at'])}, it was {green['build']}"
            )
        green = database.row(
            "SELECT at, trim(served_model || ' ' || fingerprint) AS model FROM results "
            "WHERE served_model != '' AND NOT trial AND assertion = ? AND verdict = 'pass' "
            "ORDER BY id DESC LIMIT 1",
            (red["assertion"],),
        )
        if green and green["model"] != red["model"] != "":
            yield (
                f"the served model is {red['model']}; "
                f"at the last pass, {moment(green['at'])}, it was {green['model']}"
            )


def _records(database: Database, reds: _Results, since: float) -> Iterator[str]:
    summaries = summarise(database, since=since) if reds else {}
    for row, _ in Counter(red["assertion"] for red in reds).most_common():
        if one := summaries.get(row):
            yield (
                f"in the last {_RECORD_DAYS} days, {one.name} passed {percent(one.pass_rate)} of "
                f"{count(one.results, 'time')}, with flakiness {percent(one.flakiness or 0)}"
            )
