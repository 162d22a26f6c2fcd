"""Adding results to the history, and reading a run's results back."""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass, replace

from device_agent._core.result import Attempt, Result, Verdict
from device_agent._results.store import stored
from device_agent._results.store.database import Database, insert, storable

DAY_S = 86_400
_DEFINITE = (Verdict.PASS, Verdict.FAIL)
_TALLY = """
    INSERT INTO tallies
    SELECT assertion, verdict, cause, ?, 1, local, flipped IS NOT NULL, flipped IS 1, calls, cost
    FROM results WHERE id = ?
    ON CONFLICT (assertion, verdict, cause, day) DO UPDATE SET
        results = results + 1, local = local + excluded.local, pairs = pairs + excluded.pairs,
        flips = flips + excluded.flips, calls = calls + excluded.calls, cost = cost + excluded.cost
"""


@dataclass(frozen=True)
class RunKey:
    id: str
    trial: bool = False

    def register(self, connection: sqlite3.Connection, at: float) -> None:
        connection.execute("INSERT OR IGNORE INTO runs VALUES (?, ?, ?)", (self.id, at, self.trial))


def assertion_name(claim: str, assertion_id: str | None) -> str:
    name: str = storable(assertion_id or " ".join(claim.split()))
    return name


def add_result(
    database: Database, run: RunKey, result: Result, *, at: float, build: str = ""
) -> None:
    answer = _deciding_attempt(result)
    earliest_ms, latest_ms = result.latency_ms or (None, None)
    with database.transaction() as connection:
        run.register(connection, at)
        assertion = _assertion_row(connection, result)
        row = insert(
            connection,
            "results",
            run=run.id,
            trial=run.trial,
            assertion=assertion,
            at=at,
            verdict=result.verdict,
            cause=result.cause or "",
            device=result.device or "",
            build=build,
            served_model=(answer.served_model or answer.model) if answer else "",
            fingerprint=answer.fingerprint if answer else "",
            local=result.verdict in _DEFINITE and result.decided_by in ("local", "hierarchy"),
            flipped=None if run.trial else _note_verdict(connection, assertion, result),
            calls=result.cloud_calls,
            cost=result.cost,
            earliest_ms=earliest_ms,
            latest_ms=latest_ms,
            json=stored.dumps(replace(result, attempts=())),
        )
        for attempt in result.attempts:
            _add_attempt(connection, row, assertion, attempt)
        if not run.trial:
            connection.execute(_TALLY, (int(at // DAY_S), row))


def results_of_run(database: Database, run_id: str) -> list[tuple[float, Result]]:
    """Each with the time at which it ended, oldest first."""
    attempts = defaultdict(list)
    query = "SELECT result, a.json FROM results r JOIN attempts a ON result = r.id WHERE run = ?"
    for result, text in database.rows(f"{query} ORDER BY a.id", (run_id,)):
        attempts[result].append(stored.build(Attempt, stored.loads(text)))
    rows = database.rows("SELECT id, at, json FROM results WHERE run = ? ORDER BY id", (run_id,))
    return [
        (at, replace(stored.build(Result, stored.loads(text)), attempts=tuple(attempts[row])))
        for row, at, text in rows
    ]


def _assertion_row(connection: sqlite3.Connection, result: Result) -> int:
    name, claim = assertion_name(result.claim, result.assertion_id), storable(result.claim)
    known = connection.execute("SELECT * FROM assertions WHERE name = ?", (name,)).fetchone()
    if not known:
        return insert(connection, "assertions", name=name, claim=claim)
    if known["claim"] != claim:
        connection.execute("UPDATE assertions SET claim = ? WHERE id = ?", (claim, known["id"]))
    return int(known["id"])


def _note_verdict(connection: sqlite3.Connection, assertion: int, result: Result) -> bool | None:
    """Whether this pass or fail differs from the one before it on the same device."""
    if result.verdict not in _DEFINITE:
        return None
    key = (assertion, storable(result.device or ""))
    query = "SELECT verdict FROM last_verdicts WHERE assertion = ? AND device = ?"
    last = connection.execute(query, key).fetchone()
    if not last or last[0] != result.verdict:
        connection.execute("REPLACE INTO last_verdicts VALUES (?, ?, ?)", (*key, result.verdict))
    return last[0] != result.verdict if last else None


def _add_attempt(connection: sqlite3.Connection, row: int, assertion: int, one: Attempt) -> None:
    insert(
        connection,
        "attempts",
        result=row,
        assertion=assertion,
        verdict=one.verdict,
        cause=one.cause or "",
        frame_hash=one.frame_hash,
        json=stored.dumps(replace(one, prompt="")),
    )


def _deciding_attempt(result: Result) -> Attempt | None:
    """The last one in which a model answered."""
    return next((a for a in reversed(result.attempts) if a.verdict is not Verdict.ERROR), None)
