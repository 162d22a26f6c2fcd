import time

import pytest

from device_agent._core.settings import load_settings
from device_agent._results.recorder import Recorder
from device_agent._results.store.amounts import parse_age_s, parse_size_bytes
from tests.support.records import CONTROLS, attempt, by_model, command, doubt, record, result

HOUR_S = 3600


def shown(kind, *arguments):
    return [line[kind] for line in command("history", "--json", *arguments).objects if kind in line]


def strategy_after(*attempts):
    record(*map(by_model, attempts), evidence="none")
    with Recorder(load_settings(models=["openai:stand-in"])) as recorder:
        found = recorder.strategy("the  radio plays")
    return found.max_attempts, found.first_delay_s, found.vary_prompt


def test_an_assertion_has_its_rates_causes_and_cost():
    paid = by_model(attempt("error", "network", cost=0.25), attempt("pass", cost=0.5))
    record(result("pass"), result("fail"), doubt(), paid, result("pass"))
    (summary,) = shown("assertion")
    assert summary == {
        "name": "the radio plays",
        "claim": "the radio plays",
        "results": 5,
        "verdicts": {"pass": 3, "fail": 1, "inconclusive": 1},
        "pass_rate": 0.6,
        "flakiness": pytest.approx(2 / 3),
        "causes": {"low_confidence": 1},
        "local_share": 0.6,
        "cloud_calls": 2,
        "cost": 0.75,
        "median_latency_ms": None,
        "worst_latency_ms": None,
    }
    row = command("history").out.splitlines()[2]
    assert row.split()[3:8] == ["5", "60%", "67%", "60%", "0.7500"]


def test_always_failing_on_one_device_is_not_flaky():
    record(*[result("pass", device="a"), result("fail", device="b")] * 3, evidence="none")
    assert shown("assertion")[0]["flakiness"] == 0


def test_an_id_survives_rewording():
    record(result("pass", "old", assertion_id="bt"), result("pass", "new", assertion_id="bt"))
    assert [(one["name"], one["claim"], one["results"]) for one in shown("assertion")] == [
        ("bt", "new", 2)
    ]


def test_since_cuts_within_a_day_and_counts_nothing_twice():
    for hours in range(0, 96, 4):
        record(result("pass"), at=time.time() - hours * HOUR_S)
    counts = [shown("assertion", "--since", f"{h}h")[0]["results"] for h in (1, 30, 50, 99)]
    assert counts == [1, 8, 13, 24]


def test_the_worst_come_first_and_text_filters():
    record(result("pass", "Radio 100%"), result("fail", "radio_b"), result("fail", "map"))
    assert [one["name"] for one in shown("assertion", "RADIO")] == ["radio_b", "Radio 100%"]
    assert [one["name"] for one in shown("assertion", "%")] == ["Radio 100%"]
    assert "No results with 'tuner'" in command("history", "tuner").out


def test_eleven_errors_at_once_read_as_one_problem():
    lost = [result("error", f"claim {n}", "link_lost", device="bench-2") for n in range(11)]
    record(*lost, evidence="none")
    record(lost[0], at=time.time() - HOUR_S)
    record(*(result("fail", f"claim {n}") for n in range(11)), evidence="none")
    (incident,) = shown("incident")
    assert (incident["cause"], incident["results"]) == ("link_lost", 11)
    assert "on bench-2; probably one infrastructure problem" in command("history").out


@pytest.mark.parametrize(
    ("red", "pointed_out"),
    [
        (("m-2", "fp-1"), True),
        (("m-1", "fp-2"), True),
        (("m-1", "fp-1"), False),
        (("m-1", ""), False),
    ],
)
def test_a_change_of_model_between_green_and_red_is_pointed_out(red, pointed_out):
    green = by_model(attempt("pass", served_model="m-1", fingerprint="fp-1"))
    record(green, by_model(attempt("fail", served_model=red[0], fingerprint=red[1])))
    said = f"was green with m-1 fp-1 and turned red with {' '.join(red)}".strip()
    assert (said in command("history").out) is pointed_out


def test_trials_count_toward_no_rate(monkeypatch):
    record(result("pass"))
    monkeypatch.setenv("DEVICE_AGENT_RECORDS_TRIAL", "1")
    assert record(result("fail"), doubt()).ticket is None
    assert shown("assertion")[0]["verdicts"] == {"pass": 1}


def test_a_claim_cannot_drive_the_terminal():
    record(result("pass", f"[red]x'); DROP TABLE results;--{CONTROLS}"))
    assert r"[red]x'); DROP TABLE results;--\x1b[2J\x00\u202e" in command("history").out


@pytest.mark.parametrize(("errors", "expected"), [(3, (0, 0, False)), (4, (5, 2, False))])
def test_network_errors_above_30_percent_earn_five_slow_attempts(errors, expected):
    lost, fine = attempt("error", "network"), attempt("pass")
    assert strategy_after(*[lost] * errors, *[fine] * (10 - errors)) == expected


@pytest.mark.parametrize(("fails", "expected"), [(2, (0, 0, False)), (3, (4, 0, True))])
def test_disagreement_on_identical_pixels_above_20_percent_varies_the_prompt(fails, expected):
    no, yes = attempt("fail", frame_hash="a"), attempt("pass", frame_hash="a")
    assert strategy_after(*[no] * fails, *[yes] * (10 - fails)) == expected


def test_different_answers_on_different_pixels_are_no_disagreement():
    no, yes = attempt("fail", frame_hash="a"), attempt("pass", frame_hash="b")
    assert strategy_after(*[no, yes] * 5) == (0, 0, False)


def test_one_bad_call_is_not_a_rate():
    assert strategy_after(attempt("error", "network")) == (0, 0, False)


def test_ages_and_sizes_are_read_as_people_type_them():
    ages = [parse_age_s(text, flag="") for text in ("90s", "5m", "1.5H", " 30 days", "2w")]
    sizes = [parse_size_bytes(text, flag="") for text in ("500MB", "2 g", "1GiB")]
    assert (ages, sizes) == ([90, 300, 5400, 2_592_000, 1_209_600], [5e8, 2e9, 2**30])


@pytest.mark.parametrize("age", ["30", "-1d", "5ms", "yesterday", ""])
def test_an_age_that_would_be_a_guess_is_refused(age):
    ended = command("history", f"--since={age}")
    assert (ended.code, "is not an age such as" in ended.err) == (2, True)
