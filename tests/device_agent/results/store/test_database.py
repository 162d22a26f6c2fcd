import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import pytest

from device_agent._core.settings import load_settings
from device_agent._results.recorder import Recorder
from device_agent._results.store import database as database_module
from device_agent._results.store.database import FILE_NAME, Database, RecordsError
from device_agent._results.store.history import results_of_run
from device_agent._results.store.run_log import RunLog
from device_agent._results.store.runs import load_runs
from device_agent._results.store.schema import MIGRATIONS
from tests.support.records import attempt, by_model, case, command, record, result, trail

WRITER = """
import sys, time
from pathlib import Path
from device_agent._core.result import Attempt, Result, Verdict
from device_agent._results.store.database import Database
from device_agent._results.store.history import RunKey, add_result

attempt = Attempt(started_unix_s=1, latency_ms=1, model="m", verdict=Verdict.PASS)
result = Result(claim="shared", verdict=Verdict.PASS, attempts=(attempt,) * 3)
print("ready", flush=True)
input()
with Database(Path(sys.argv[1])) as database:
    for _ in range(int(sys.argv[2])):
        add_result(database, RunKey("run"), result, at=time.time())
        print("written", flush=True)
    if sys.argv[3:]:
        with database.transaction():
            add_result(database, RunKey("run"), result, at=time.time())
            print("halfway", flush=True)
            input()
"""
NEXT = "ALTER TABLE results ADD COLUMN bench TEXT;\nUPDATE results SET bench = 'a;b';"


@pytest.fixture
def writers(home):
    """Starts processes that all begin at the same moment."""

    def start(how_many, *arguments):
        argv = [sys.executable, "-c", WRITER, home, *map(str, arguments)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        started = [stack.enter_context(subprocess.Popen(argv, **pipes)) for _ in range(how_many)]
        for process in started:
            stack.callback(process.kill)
            assert process.stdout.readline() == "ready\n"
        for process in started:
            process.stdin.write("\n")
        return started

    with ExitStack() as stack:
        yield start


def totals(home):
    with Database(home) as database:
        assert database.row("PRAGMA integrity_check")[0] == "ok"
        return tuple(
            database.row(f"SELECT {what}")[0]
            for what in (
                "count(*) FROM results",
                "count(*) FROM attempts",
                "sum(results) FROM tallies",
            )
        )


def test_processes_that_race_to_create_the_history_lose_nothing(home, writers):
    assert [process.wait(120) for process in writers(8, 100)] == [0] * 8
    assert totals(home) == (800, 2400, 800)


def test_killed_writers_leave_only_whole_results_and_all_that_they_confirmed(home, writers):
    started, confirmed = writers(3, 10**6), 0
    for process in started:
        confirmed += sum(process.stdout.readline() == "written\n" for _ in range(20))
        process.kill()
        confirmed += process.stdout.read().count("written")
    results, attempts, tallied = totals(home)
    assert 60 <= confirmed <= results <= confirmed + 3
    assert (attempts, tallied) == (3 * results, results)


def test_a_writer_killed_inside_a_transaction_leaves_no_half_and_no_lock(home, writers):
    (process,) = writers(1, 1, "and stop halfway")
    assert [process.stdout.readline() for _ in range(2)] == ["written\n", "halfway\n"]
    process.kill()
    record(result("pass"))
    assert totals(home) == (2, 3, 2)


@pytest.fixture
def holder(home, monkeypatch):
    """Another connection, which holds the history's write lock."""
    monkeypatch.setattr(database_module, "_HURRIED_S", 0.2)
    record(result("pass"))
    with closing(sqlite3.connect(home / FILE_NAME, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield connection


def test_a_locked_history_is_waited_for_once_until_a_write_succeeds(home, holder):
    with Database(home, hurried=True) as database:
        waits_ms = [database.row("PRAGMA busy_timeout")[0]]
        with pytest.raises(RecordsError, match="locked by another"), database.transaction():
            pass
        waits_ms.append(database.row("PRAGMA busy_timeout")[0])
        holder.rollback()
        with database.transaction():
            pass
        waits_ms.append(database.row("PRAGMA busy_timeout")[0])
    assert waits_ms == [200, 20, 200]


def test_results_that_met_a_lock_are_written_once_it_is_gone(home, holder):
    with Recorder(load_settings(), run_id="run") as recorder:
        assert all(recorder.finish(result("pass", claim), trail()) for claim in "ab")
        holder.rollback()
    with Database(home) as database:
        assert [one.claim for _, one in results_of_run(database, "run")] == ["a", "b"]


def test_tests_that_met_a_lock_are_written_once_it_is_gone(home, holder):
    with RunLog(load_settings(), "run") as log:
        log.begin(case("killed", None))
        log.add(case("red", "fail"))
        holder.rollback()
    with Database(home) as database:
        stored = load_runs(database, home, ["run"]).cases
    assert [(one.name, one.verdict) for one in stored] == [("red", "fail"), ("killed", "error")]


def test_a_lock_that_outlasts_the_run_costs_a_warning_and_no_verdict(holder, caplog):
    assert record(result("fail"), result("pass")).verdict == "pass"
    assert "the history lacks 2 records" in caplog.text


def test_a_result_comes_back_as_it_went_in_but_for_its_prompts(home):
    first = attempt("error", "network", detail="reset")
    kept = by_model(first, attempt("pass", reply="导航"), boxes=((1, 2, 3, 4),), device="unit")
    record(kept, run_id="run", at=(now := time.time()))
    with Database(home) as database:
        assert results_of_run(database, "run") == [(now, kept)]


def test_a_migration_keeps_the_rows_and_runs_once(home):
    record(result("pass"))
    for _ in range(2):
        with Database(home, migrations=(*MIGRATIONS, NEXT)) as database:
            assert tuple(database.row("SELECT verdict, bench FROM results")) == ("pass", "a;b")


def test_a_migration_that_fails_changes_nothing(home):
    record(result("pass"))
    broken = Database(home, migrations=(*MIGRATIONS, f"{NEXT}\nDROP TABLE absent;"))
    with pytest.raises(RecordsError, match="absent"):
        broken.row("SELECT 1")
    with Database(home) as database:
        assert "bench" not in dict(database.row("SELECT * FROM results"))


def test_a_newer_history_is_left_alone_and_costs_no_verdict(home, caplog):
    with closing(sqlite3.connect(home / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = (home / FILE_NAME).read_bytes()
    assert record(result("pass")).verdict == "pass"
    assert "newer device_agent" in caplog.text
    assert "newer device_agent" in command("history").err
    assert (home / FILE_NAME).read_bytes() == before


def test_a_damaged_history_gives_one_warning_and_one_line_that_says_what_to_do(home, caplog):
    (home / FILE_NAME).write_bytes(b"not a database" * 100)
    assert record(result("fail"), result("fail")).evidence
    assert len(caplog.records) == 1
    ended = command("history")
    (line,) = ended.err.splitlines()
    assert (ended.code, FILE_NAME in line, "move it away" in line) == (4, True, True)
