"""Flows that read values, branch and loop, and the same in Python."""

import sqlite3
from contextlib import closing
from xml.etree import ElementTree

import pytest

from device_agent import ClaimFailed, ClaimInconclusive
from device_agent._core.settings import load_settings
from device_agent._driving.api.session import Session
from device_agent._driving.flows.loader import load_flow
from device_agent._driving.flows.runner import run_flow
from device_agent._driving.flows.watcher import Watcher
from device_agent._results.store.run_log import RunLog
from tests.support.driving import EXAMPLES, delivered, write

pytestmark = pytest.mark.usefixtures("steady")

DOUBTFUL = "the map looks lovely"


def play(text):
    settings = load_settings()
    with RunLog(settings) as log, Session(settings, log=log) as session:
        return run_flow(load_flow(write("flow.yaml", text)), session, log, Watcher())


def traces(home):
    """How many evidence folders, tickets and results in the history there are."""
    with closing(sqlite3.connect(home / "history.sqlite3")) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        rows = [
            database.execute(f"SELECT count(*) FROM {name}").fetchone()[0] if tables else 0
            for name in ("tickets", "results")
        ]
    return len(list(home.glob("evidence/**/result.json"))), *rows


def test_the_nightly_suite_passes_and_names_each_example(car, cli, tmp_path):
    done = cli("run", EXAMPLES / "nightly", "--junit", "junit.xml")
    assert done.returncode == 0, done.stdout
    assert [case.get("name") for case in ElementTree.parse("junit.xml").iter("testcase")] == [
        "the temperature follows its buttons",
        *(f"settings are translated [{tag}]" for tag in ("en-US", "de-DE", "zh-CN")),
        *(f"a reset restores {radio}" for radio in ("Wi-Fi", "Bluetooth")),
    ]
    assert "ok    expect the temperature is 23.0" in done.stdout
    assert delivered(car)[:6] == [("tap", "Warmer")] * 3 + [("tap", "Cooler")] * 3
    assert len({file.read_bytes() for file in tmp_path.glob("screenshots/settings-*.png")}) == 3


def test_a_false_condition_is_no_failure_and_a_skipped_claim_is_no_pass(car, home):
    case = play("""
    steps:
      - if: '"Jazz" is visible'
        then: [{expect: '"Jazz" is visible'}]
        else: [{tap: Media}]
    """)
    assert [(step.verdict, step.notes) for step in case.steps] == [
        ("pass", ("false",)),
        ("pass", ()),
    ]
    assert (case.verdict, case.message) == (
        "inconclusive",
        "nothing was judged: no expect in 'steps' was reached",
    )
    assert (car.state.screen, traces(home)) == ("media", (0, 0, 0))


def test_a_claim_in_the_setup_earns_no_pass_for_a_skipped_one(car):
    case = play("""
    setup: [{expect: '"Media" is visible'}]
    steps: [{if: '"Media" is visible', else: [{expect: '"Jazz" is visible'}]}]
    """)
    assert ([step.verdict for step in case.steps], case.verdict) == (["pass"] * 2, "inconclusive")


@pytest.mark.parametrize(
    "block",
    [
        "{if: %s, then: [tap: Media], else: [tap: Climate]}",
        "{repeat: 3, until: %s, steps: [tap: Media]}",
    ],
)
def test_a_doubtful_condition_ends_the_flow_and_takes_no_branch(car, home, block):
    case = play(f"steps:\n- {block % DOUBTFUL}\n- tap: Settings")
    assert (case.verdict, [step.verdict for step in case.steps]) == (
        "inconclusive",
        ["inconclusive", None],
    )
    assert (delivered(car), traces(home)) == ([], (0, 0, 0))


def test_a_loop_that_uses_all_its_rounds_fails_with_evidence(car, home):
    car.state.open("climate")
    case = play("steps:\n- {repeat: 2, until: the temperature is 25, steps: [tap: Warmer]}")
    assert (case.verdict, car.state.temperature) == ("fail", 22.5)
    assert case.steps[-1].reason.startswith("still false after 2 rounds")
    assert traces(home)[::2] == (1, 1)


def test_a_red_step_ends_its_loop(car):
    case = play("steps:\n- {repeat: 9, steps: [key: home, shell: 'false', key: back]}")
    assert [step.verdict for step in case.steps] == ["pass", "pass", "error", None]


def test_a_text_that_is_no_number_is_doubt_and_a_teardown_needs_its_value(car):
    case = play("""
    steps:
      - {read: the time, into: clock}
      - expect: the time is ${clock.number + 1}
      - {read: the time, into: later}
    teardown:
      - type: ${later}
    """)
    assert [step.verdict for step in case.steps] == ["pass", "inconclusive", None, None]
    assert case.steps[1].reason == "clock was read as '10:30', which is not one clear number"


def test_a_part_in_a_branch_that_was_not_taken_is_not_torn_down(car):
    write("part.yaml", "steps: [wake]\nteardown: [key: '${key}']")
    play("""
    steps:
      - if: '"Media" is visible'
        then: [{include: part.yaml, vars: {key: home}}]
        else: [{include: part.yaml, vars: {key: back}}]
    """)
    assert delivered(car) == [("key", "HOME")]


def test_python_conditions_answer_and_leave_no_trace(unit, car, home):
    car.state.open("climate")
    assert unit.is_true("a dialog is showing") is False
    with pytest.raises(ClaimInconclusive):
        unit.is_true(DOUBTFUL)
    for _ in unit.until("the temperature is 22", at_most=1):
        unit.tap("Warmer")
    assert (car.state.temperature, traces(home)) == (22, (0, 0, 0))
    with pytest.raises(ClaimFailed, match="still false after 1 round"):
        list(unit.until("the temperature is 30", at_most=1))


def test_a_crash_is_not_taken_for_a_false_condition(unit, car):
    car.crash("com.example.media")
    with pytest.raises(ClaimFailed) as caught:
        unit.is_true('"Jazz" is visible')
    assert (caught.value.cause, bool(caught.value.result.evidence)) == ("app_crashed", True)
