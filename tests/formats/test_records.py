"""What earlier releases stored still opens. The samples came from simulated screens."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from device_agent._checking.sources import StillSource
from tests.support.records import command, doubt, look, record, result, trail

V1 = Path(__file__).parent / "v1"
WRITTEN_AT = 1_798_185_800
EVER = ("--since", "9999w")


@pytest.fixture
def old_home(home):
    """A copy, since opening a history may migrate it."""
    shutil.copytree(V1 / "home", home, dirs_exist_ok=True)


def rows_of_history():
    lines = command("history", *EVER, "--json").objects
    return {line["assertion"]["name"]: line["assertion"] for line in lines if "assertion" in line}


def test_a_history_gives_its_figures_and_takes_new_results(old_home):
    rows = rows_of_history()
    assert rows["two-taps-warmer"]["verdicts"] == {"pass": 1, "fail": 1}
    asked = rows["the tiles look evenly spaced"]
    assert (asked["causes"], asked["cloud_calls"], asked["cost"]) == ({"model_unsure": 1}, 3, 0.004)

    failed = result("fail", assertion_id="two-taps-warmer", profile="aaos-landscape")
    evidence = Path(record(failed, seen=trail()).evidence)
    assert rows_of_history()["two-taps-warmer"]["verdicts"] == {"pass": 1, "fail": 2}
    assert (evidence / "last-pass.jpg").is_file()


def test_a_stored_run_gives_both_reports(old_home, caplog):
    assert command("report", "tuesday", "--html", "r.html", "--junit", "r.xml").code == 0
    page = Path("r.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("21.5°C", "stand-in-2026", 'class="mark"', "<img"))
    assert "pruned" not in caplog.text
    counts = ElementTree.parse("r.xml").getroot().attrib
    assert (counts["tests"], counts["failures"], counts["errors"]) == ("2", "1", "1")


def test_tickets_open_and_their_decisions_still_answer(old_home):
    tickets = command("review", "list", "--all", "--json").objects
    statuses = {ticket["id"]: ticket["status"] for ticket in tickets}
    assert statuses == {1: "open", 2: "confirmed", 3: "rejected"}
    assert command("review", "show", 2, "--picture", "shown.png").code == 0
    seen = trail(look(StillSource.read(Path("shown.png")).pixels))
    for claim, verdict in (("calm", "pass"), ("crowded", "fail")):
        answered = record(doubt(f"the launcher looks {claim}"), seen=seen, at=WRITTEN_AT)
        assert (answered.verdict, answered.decided_by) == (verdict, "human")
    assert record(doubt("the tiles look evenly spaced"), seen=seen, at=WRITTEN_AT).ticket == 1


def test_tickets_that_share_a_picture_open(home):
    shutil.copytree(V1.with_name("v2") / "home", home, dirs_exist_ok=True)
    for number in (1, 2):
        assert command("review", "show", number, "--picture", f"{number}.png").code == 0
    assert Path("1.png").read_bytes() == Path("2.png").read_bytes()
    seen = trail(look(StillSource.read(Path("1.png")).pixels))
    assert record(doubt("the radio looks calm"), seen=seen, at=WRITTEN_AT).verdict == "pass"
    assert record(doubt("the radio looks crowded"), seen=seen, at=WRITTEN_AT).ticket == 2


def test_evidence_is_judged_again(sidecar_address):
    (again,) = command("evidence", "judge", V1 / "evidence", "--json").objects
    assert (again["verdict"], again["saved_verdict"]) == ("fail", "fail")
    assert "21.5" in again["seen"]


def test_a_case_file_is_evaluated(sidecar_address):
    *cases, last = command("eval", V1 / "cases" / "cases.jsonl", "--local-only", "--json").objects
    verdicts = {case["id"]: case["verdict"] for case in cases}
    assert verdicts == {"line-1": "pass", "every-key": "fail", 3: "pass"}
    assert (last["summary"]["labelled"], list(last["summary"]["by_tag"])) == (2, ["car", "text"])
