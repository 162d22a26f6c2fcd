import pytest

from device_agent import Verdict
from device_agent._core.settings import load_settings
from device_agent._results.reports.totals import Totals
from device_agent._results.store.run_log import RunLog
from device_agent._results.store.run_model import StepRecord
from device_agent_protos.causes import Cause
from tests.support.records import case, command, configure

VERDICTS = {".": "pass", "F": "fail", "E": "error"}
FLAKY = "..F...F..F."


def quarantined_after(story, threshold=0.2):
    if threshold:
        configure(f"[quarantine]\nthreshold = {threshold}")
    with RunLog(load_settings()) as log:
        for letter in story:
            log.add(case("tunes", VERDICTS[letter]))
        return log.is_quarantined("tunes", "flows/radio.yaml")


@pytest.mark.parametrize(
    "story",
    [
        pytest.param(".....F....", id="one failure"),
        pytest.param("...FFF....", id="one breakage and its fix"),
        pytest.param(".F.F.F.", id="too few runs"),
        pytest.param(".E.E.E.E.E." * 2, id="infrastructure"),
        pytest.param(FLAKY + "FFFFF", id="flaky, and now broken"),
        pytest.param(FLAKY + "." * 50, id="flaky, and since mended"),
    ],
)
def test_these_stories_earn_no_quarantine(story):
    assert not quarantined_after(story)


def test_a_flaky_record_earns_quarantine_and_history_lists_it():
    assert quarantined_after(FLAKY)
    (test,) = command("history", "--json").objects
    assert (test["quarantined"]["name"], test["quarantined"]["failures"]) == ("tunes", 3)
    assert "failed 3 of its last 11 runs" in command("history").out


@pytest.mark.parametrize("threshold", [None, 0.7])
def test_quarantine_follows_the_configured_threshold(threshold):
    assert not quarantined_after(FLAKY, threshold)


def test_triage_sees_through_quarantine(monkeypatch):
    assert quarantined_after(FLAKY)
    monkeypatch.setenv("DEVICE_AGENT_RECORDS_TRIAL", "1")
    assert not quarantined_after("")


def test_a_quarantined_failure_does_not_block_but_passes_nothing():
    excused = case("tunes", "fail", quarantined=True)
    assert Totals.of([excused, case("plays", "pass")]).verdict == "pass"
    assert Totals.of([excused]).verdict == "inconclusive"


@pytest.mark.parametrize(
    ("verdict", "cause"), [("error", "link_lost"), ("inconclusive", None), ("fail", "app_crashed")]
)
def test_quarantine_excuses_no_outage_doubt_or_crash(verdict, cause):
    ending = StepRecord(title="tap", verdict=Verdict(verdict), cause=cause and Cause(cause))
    cases = [case("tunes", verdict, ending, quarantined=True), case("plays", "pass")]
    assert Totals.of(cases).verdict == verdict
