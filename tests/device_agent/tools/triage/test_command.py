import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from device_agent._results.store.database import Database
from device_agent._tools.triage.outside import outside_evidence
from tests.support.records import attempt, by_model, command, record, result, trail
from tests.support.screens import Canvas

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the commands are written for sh")
DEVICE_AGENT = Path(sys.executable).with_name("device_agent")
HANGS = "sleep 600 & echo $! > pid.partial; mv pid.partial pid; wait"


def triage(head, good, *arguments):
    ended = command("triage", "--head", head, "--good", good, "--json", *arguments)
    (account,) = ended.objects
    return ended.code, account


def assert_ends(pid):
    for _ in range(600):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        time.sleep(0.1)
    pytest.fail(f"process {pid} was left running")


@pytest.mark.parametrize(
    ("head", "good", "expected"),
    [
        ("exit 1", "true", (1, "regression")),
        ("false", "kill -9 $$", (4, "external")),
        ("true", "false", (0, "not_reproduced")),
        ("rm a || ! touch a", "true", (1, "intermittent_regression")),
        ("rm a || ! touch a", "rm b || ! touch b", (3, "flaky")),
        ("exit 4", "true", (4, "no_result")),
    ],
)
def test_real_commands_give_the_verdict_and_the_exit_code(head, good, expected):
    code, account = triage(head, good, "--runs", 4)
    assert (code, account["verdict"]) == expected


def test_runs_are_interleaved_uncached_and_keep_off_stdout():
    noting = 'echo noise; printf "{}$DEVICE_AGENT_NO_CACHE " >> order'
    _, account = triage(noting.format("h"), noting.format("g"), "--runs", 4)
    assert Path("order").read_text() == "h1 g1 g1 h1 h1 g1 g1 h1 "
    assert Path(account["logs"], "good-004.log").read_text() == "noise\n"


def test_the_account_has_rates_intervals_a_test_and_what_is_not_ruled_out():
    out = command("triage", "--head", "rm a || ! touch a", "--good", "true").out
    assert "head: 10 of 20 failed, 50% (95% interval 27% to 73%)" in out
    assert "good: 0 of 20 failed, 0% (95% interval 0% to 17%)" in out
    assert "p = 0.00022" in out
    assert "1 run in 30 hides in 51% of samples of 20 runs" in out
    assert "head-001.log" in out
    assert out.splitlines()[-1].startswith("verdict: intermittent_regression")


def test_a_mistyped_command_is_pointed_out():
    _, account = triage("no-such-program", "true", "--runs", 1)
    assert "cannot find the command" in account["cannot_rule_out"][0]


def test_a_run_that_hangs_fails():
    _, account = triage("sleep 600", "exit 125", "--runs", 1, "--timeout", 0.1)
    assert (account["head"]["failures"], account["head"]["exit_codes"]) == (1, {"124": 1})


def test_being_terminated_stops_the_command_and_still_gives_an_account():
    argv = [DEVICE_AGENT, "triage", "--head", "false", "--good", HANGS, "--json"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE) as process:
        while not Path("pid").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
        account = json.loads(process.stdout.read())
    assert (process.returncode, account["head"]["runs"], account["good"]["runs"]) == (130, 1, 0)
    assert_ends(int(Path("pid").read_text()))


def test_the_history_explains_runs_without_a_result_and_is_not_swayed_by_them():
    record(result("pass", "x"), result("fail", "x"))
    Canvas().image.save("screen.png")
    asking = f"{DEVICE_AGENT} assert x --image screen.png --sidecar unix:absent.sock"
    _, account = triage(asking, "true", "--runs", 1)
    assert account["outside_evidence"] == [
        "causes on the head side: sidecar_unavailable 1",
        "in the last 30 days, x passed 50% of 2 times, with flakiness 100%",
    ]
    assert command("review", "--json").objects == []


class Built:
    def __init__(self, fingerprint):
        self.properties = lambda _: {"ro.build.fingerprint": fingerprint}
        self.log_tail = lambda _: ""


def test_a_new_model_or_device_build_since_the_last_pass_is_outside_evidence(home, monkeypatch):
    record(by_model(attempt("pass", served_model="m-1")), seen=trail(source=Built("b-1")))
    monkeypatch.setenv("DEVICE_AGENT_RECORDS_TRIAL", "1")
    red = by_model(attempt("fail", served_model="m-2"))
    for side in "hg":
        record(red, seen=trail(source=Built("b-2")), run_id=side)
    with Database(home) as database:
        build, model, _ = outside_evidence(database, {"head": "h", "good": "g"}, now=time.time())
    assert (build.split(";")[0], build[-3:]) == ("the device's build is b-2", "b-1")
    assert (model.split(";")[0], model[-3:]) == ("the served model is m-2", "m-1")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--head", "true"], "give --head and --good"),
        (["--head", " ", "--good", "true"], "a command is empty"),
        (["--command", "true"], "--good-rev"),
        (["--command", "true", "--head", "true"], "or one --command"),
        (["--head", "true", "--good", "true", "--timeout", "nan"], "--timeout"),
    ],
)
def test_bad_usage_gets_one_line(arguments, message):
    ended = command("triage", *arguments)
    assert (ended.code, ended.err.count("\n"), message in ended.err) == (2, 1, True)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["--head", "true"], 0),
        (["--head", "rm a && exit 1; touch a"], 1),
        (["--head", "rm a && exit 4; touch a"], 0),
        (["--head", "exit 4"], 125),
        (["--head", "true", "--setup", "false"], 125),
        (["--head", "false", "--good", "false"], 125),
        (["--head", "true", "--runs", "many"], 128),
        ([], 128),
    ],
)
def test_bisect_mode_never_blames_a_commit_for_infrastructure_or_usage(arguments, code):
    assert command("triage", "--bisect", "--runs", 4, *arguments).code == code
