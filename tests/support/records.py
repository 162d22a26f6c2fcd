"""Results, looks and commands for the tests of records, reports, review and triage."""

import io
import json
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from device_agent._checking.trail import Trail
from device_agent._cli.main import main
from device_agent._core.observation import Observation, View
from device_agent._core.result import Attempt, Result, Verdict
from device_agent._core.settings import load_settings
from device_agent._core.source import Frame
from device_agent._results.recorder import Recorder
from device_agent._results.store.run_model import CaseRecord, StepRecord
from device_agent_protos.causes import Cause
from device_agent_protos.v1.judge_pb2 import JudgeRequest
from tests.support.screens import Canvas

MARKUP = "<img src=x onerror=\"document.title='ran'\"></script>]]>&amp;{{ 7*7 }}[bold]导航"
CONTROLS = "\x1b[2J\x00\u202e"


@dataclass(frozen=True)
class Ended:
    code: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


def command(*arguments):
    """Runs `device_agent` through its real entry point, in this process."""
    out, err = io.StringIO(), io.StringIO()
    argv = mock.patch.object(sys, "argv", ["device_agent", *map(str, arguments)])
    with argv, redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as ending:
            return Ended(ending.code or 0, out.getvalue(), err.getvalue())


def configure(text):
    Path("device_agent.toml").write_text(text, encoding="utf-8")


def drawn(title="Radio", clock="10:00"):
    canvas = Canvas(400, 240)
    canvas.text(title, 30, 90, size=32)
    canvas.text(clock, 330, 8, size=18)
    return canvas.pixels


def look(pixels=None, *, at_s=0.0, live=(), hierarchy=None, protected=False, **view):
    pixels = drawn() if pixels is None else pixels
    frame = Frame(pixels, at_s, protected=protected)
    return Observation(
        frame=frame, view=View(pixels=pixels, **view), live=live, hierarchy=hierarchy
    )


def trail(observation=None, *, request=None, **fields):
    return Trail(observation=observation or look(), request=request or JudgeRequest(), **fields)


def result(verdict, claim="the radio plays", cause=None, **fields):
    local = {"decided_by": "local"} if verdict in ("pass", "fail") else {}
    return Result(
        claim=claim, verdict=Verdict(verdict), cause=cause and Cause(cause), **local | fields
    )


def doubt(claim="the radio plays", **fields):
    return result("inconclusive", claim, **{"cause": "low_confidence"} | fields)


def attempt(verdict, cause=None, **fields):
    usual = {"started_unix_s": time.time(), "latency_ms": 900, "model": "openai:stand-in"}
    return Attempt(verdict=Verdict(verdict), cause=cause and Cause(cause), **usual | fields)


def by_model(*attempts, **fields):
    last = attempts[-1]
    return result(
        last.verdict,
        cause=last.cause,
        decided_by="cloud",
        attempts=attempts,
        cloud_calls=len(attempts),
        cost=sum(one.cost for one in attempts),
        **fields,
    )


def record(*results, seen=None, at=None, run_id=None, **settings):
    """Takes results through a recorder, and gives the last one as the user gets it."""
    now = time.time if at is None else lambda: at
    with Recorder(load_settings(**settings), run_id=run_id, now=now) as recorder:
        return [recorder.finish(one, seen or Trail()) for one in results][-1]


def step(of, **fields):
    shared = {"verdict": of.verdict, "cause": of.cause, "reason": of.reason, "result": of}
    return StepRecord(**{"title": f"expect {of.claim}", "elapsed_ms": 120} | shared | fields)


def case(name, verdict, *steps, **fields):
    usual = {"file": "flows/radio.yaml", "started_unix_s": time.time(), "elapsed_ms": 1500}
    return CaseRecord(
        name=name, verdict=verdict and Verdict(verdict), steps=steps, **usual | fields
    )
