"""The time of whole commands, and of what each assertion adds, on a history of a million attempts.

python -m benchmarks.history_queries [--quick] [--home DIR]
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from device_agent._core.result import Attempt, Result, Verdict
from device_agent._results.store.database import Database, insert
from device_agent._results.store.history import DAY_S, RunKey, add_result
from device_agent._results.store.run_model import CaseRecord, StepRecord
from device_agent._results.store.stored import dumps
from device_agent._results.store.strategy import strategy_for
from device_agent._tools.triage.outside import outside_evidence
from device_agent_protos.causes import Cause

# All of it lies inside the 30 days that `history` shows by default, and all went to a model.
DAYS, ASSERTIONS, DEVICES, STEPS_A_TEST, CALLS_A_RESULT = 28, 2_000, 8, 10, 1.3
REPEATS = 5
_CAUSES = {Verdict.INCONCLUSIVE: Cause.MODEL_UNSURE, Verdict.ERROR: Cause.OUTAGE}


def made_up_result(rng: random.Random, number: int, run: int, at: float) -> Result:
    (verdict,) = rng.choices(list(Verdict), weights=(90, 5, 3, 2))
    attempt = partial(
        Attempt,
        started_unix_s=at,
        latency_ms=2500,
        model="openai:stand-in",
        frame_hash=f"{rng.getrandbits(256):064x}",
    )
    failed = [attempt(verdict=Verdict.ERROR, cause=Cause.TIMEOUT)] * (
        rng.random() < CALLS_A_RESULT - 1
    )
    last = attempt(
        verdict=verdict,
        cause=_CAUSES.get(verdict),
        reply='{"observation": "the row is there", "verdict": "pass", "confidence": 0.95}',
        served_model="stand-in-2026",
        fingerprint=f"fp-{int(at // DAY_S)}",
        cost=0.002,
    )
    return Result(
        claim=f"row {number} of the settings looks right",
        verdict=verdict,
        cause=last.cause,
        decided_by="cloud",
        reason="openai:stand-in: the row is there",
        device=f"192.0.2.{run % DEVICES}:5555",
        attempts=(*failed, last),
        cloud_calls=len(failed) + 1,
        cost=last.cost,
    )


def fill(database: Database, attempts: int) -> None:
    """Whole runs of a suite, through the code that records a real result."""
    rng, now = random.Random(1), time.time()
    runs = int(attempts / CALLS_A_RESULT / ASSERTIONS) + 1
    for run in range(runs):
        key, began = RunKey(f"run-{run}"), now - (runs - run) / runs * DAYS * DAY_S
        results = [made_up_result(rng, n, run, began + n) for n in range(ASSERTIONS)]
        with database.transaction() as connection:
            for number, result in enumerate(results):
                add_result(database, key, result, at=began + number)
            for case in as_tests(results, began):
                names = {"name": case.name, "file": "", "device": case.device}
                row = {"run": key.id, "trial": False, "verdict": case.verdict, **names}
                insert(connection, "cases", **row, json=dumps(case))


def as_tests(results: list[Result], began: float) -> Iterator[CaseRecord]:
    for first in range(0, len(results), STEPS_A_TEST):
        own = results[first : first + STEPS_A_TEST]
        yield CaseRecord(
            name=f"test {first}",
            verdict=Verdict.FAIL if any(r.verdict == "fail" for r in own) else Verdict.PASS,
            device=own[0].device or "",
            started_unix_s=began + first,
            steps=tuple(StepRecord(title=r.claim, verdict=r.verdict, result=r) for r in own),
        )


def command(home: Path, *arguments: str) -> None:
    variables = {"DEVICE_AGENT_HOME": str(home), "DEVICE_AGENT_QUARANTINE_THRESHOLD": "0.3"}
    subprocess.run(
        [Path(sys.executable).with_name("device_agent"), *arguments],
        env={**os.environ, **variables},
        cwd=home,
        stdout=subprocess.DEVNULL,
        check=True,
    )


def median_ms(job: Callable[[], object]) -> float:
    def once() -> float:
        began = time.perf_counter()
        job()
        return (time.perf_counter() - began) * 1000

    return median(once() for _ in range(REPEATS))


def jobs(database: Database, home: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    for arguments in (
        ("history", "--help"),
        ("history",),
        ("history", "--json"),
        ("history", "--since", "12h"),
        ("history", "row 77 "),
        ("report", "--list"),
    ):
        words = " ".join(f'"{word}"' if " " in word else word for word in arguments)
        yield f"`device_agent {words}`", partial(command, home, *arguments)
    sides = {"head": "run-1", "good": "run-0"}
    yield "Triage's outside evidence", lambda: outside_evidence(database, sides, now=time.time())
    result = made_up_result(random.Random(2), 77, 0, time.time())
    yield "Choosing a retry strategy", lambda: strategy_for(database, result.claim)
    trial = RunKey("benchmark", trial=True)
    yield "Recording a result", lambda: add_result(database, trial, result, at=time.time())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--home", type=Path, help="Keep the history here, or use the one there.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = (arguments.home or Path(scratch)).absolute()
        with Database(home) as database:
            if not database.row("SELECT 1 FROM attempts LIMIT 1"):
                fill(database, 20_000 if arguments.quick else 1_000_000)
            sizes = (
                f"{database.rows(f'SELECT count(*) FROM {table}')[0][0]:,} {table}"
                for table in ("attempts", "results", "assertions", "cases")
            )
            print(f"{', '.join(sizes)}; {database.path.stat().st_size / 1e6:,.0f} MB.\n")
            print(f"| What | Median of {REPEATS}, ms |\n|---|---|")
            for name, job in jobs(database, home):
                print(f"| {name} | {median_ms(job):.1f} |", flush=True)


if __name__ == "__main__":
    main()
