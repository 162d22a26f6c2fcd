"""Reading runs back from the history, for reports."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from device_agent._core.result import Result
from device_agent._results.store.database import Database, storable
from device_agent._results.store.history import results_of_run
from device_agent._results.store.picture_store import PictureStore
from device_agent._results.store.run_model import WHOLE_RUN, CaseRecord, StepRecord
from device_agent._results.store.stored import build, loads

PICTURES_FOLDER = "pictures"
TRIAGE_FOLDER = "triage"


@dataclass(frozen=True, kw_only=True)
class Run:
    ids: tuple[str, ...]
    cases: tuple[CaseRecord, ...]
    """In the order in which they ended."""
    pictures: PictureStore


def load_runs(database: Database, home: Path, ids: Sequence[str]) -> Run:
    cases = tuple(case for run_id in ids for case in _cases_of(database, run_id))
    return Run(ids=tuple(ids), cases=cases, pictures=PictureStore(home / PICTURES_FOLDER))


def run_ids(database: Database, *, since: float = 0.0, limit: int = -1) -> list[str]:
    """Newest first, without triage's."""
    query = "SELECT id FROM runs WHERE started_at >= ? AND NOT trial ORDER BY started_at DESC"
    return [row[0] for row in database.rows(f"{query} LIMIT ?", (since, limit))]


def outline_of(database: Database, run_id: str) -> tuple[float, Counter[str], str]:
    """Its start, its tests' verdicts and the first test's name, without reading their steps."""
    started = database.rows("SELECT started_at FROM runs WHERE id = ?", (run_id,))[0][0]
    tests = database.rows("SELECT verdict, name FROM cases WHERE run = ? ORDER BY id", (run_id,))
    own = [test for test in tests if test[1] != WHOLE_RUN.name]
    tests = own if any(verdict == "error" for verdict, _ in own) else tests
    tests = tests or database.rows(
        "SELECT verdict, name FROM results JOIN assertions ON assertions.id = assertion "
        "WHERE run = ? ORDER BY results.id",
        (run_id,),
    )
    verdicts = Counter(verdict or "skipped" for verdict, _ in tests)
    return started, verdicts, tests[0][1] if tests else ""


def is_run(database: Database, run_id: str) -> bool:
    return database.row("SELECT 1 FROM runs WHERE id = ?", (storable(run_id),)) is not None


def _case_of_result(result: Result, *, ended_at: float) -> CaseRecord:
    """A lone assertion as a test of one step."""
    started_at = ended_at - result.elapsed_ms / 1000
    step = StepRecord(
        title=result.claim,
        verdict=result.verdict,
        started_unix_s=started_at,
        elapsed_ms=result.elapsed_ms,
        cause=result.cause,
        reason=result.reason,
        result=result,
    )
    return CaseRecord(
        name=result.assertion_id or result.claim,
        verdict=result.verdict,
        file="assert",
        device=result.device or "",
        started_unix_s=started_at,
        elapsed_ms=result.elapsed_ms,
        steps=(step,),
    )


def _cases_of(database: Database, run_id: str) -> Iterator[CaseRecord]:
    rows = database.rows("SELECT json FROM cases WHERE run = ? ORDER BY id", (run_id,))
    if rows:
        yield from without_needless_marks([build(CaseRecord, loads(text)) for (text,) in rows])
        return
    for at, result in results_of_run(database, run_id):
        yield _case_of_result(result, ended_at=at)


def without_needless_marks(cases: Sequence[CaseRecord]) -> list[CaseRecord]:
    """Keep one record of each interruption. The whole run's is needed only if no test has one."""
    unfinished = {(c.file, c.name, c.device): c for c in cases if c.interrupted}
    whole = unfinished.pop((WHOLE_RUN.file, WHOLE_RUN.name, WHOLE_RUN.device), None)
    tests = [
        c for c in cases if not c.interrupted or c is unfinished.get((c.file, c.name, c.device))
    ]
    return [*tests, whole] if whole and not unfinished else tests
