from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.records import (
    CONTROLS,
    MARKUP,
    attempt,
    by_model,
    case,
    doubt,
    record,
    result,
    step,
    trail,
)


@pytest.fixture
def junit(report):
    return lambda *cases: ElementTree.parse(report("junit", *cases)).getroot()


def outcomes(root):
    return {
        test.get("name"): [(one.tag, one.get("type")) for one in test if one.tag != "properties"]
        for test in root.iter("testcase")
    }


def test_failures_errors_doubts_and_skips_are_kept_apart(junit):
    root = junit(
        case("passes", "pass", step(result("pass"))),
        case("fails", "fail", step(result("fail", expected="on", seen="off"))),
        case("breaks", "error", step(result("error", cause="link_lost"))),
        case("doubts", "inconclusive", step(doubt())),
        case("raises", "error", message="KeyError: 'x'\nin setup"),
        case("skips", None, message="no cluster"),
        case("flakes", "fail", step(result("fail")), quarantined=True),
    )
    assert outcomes(root) == {
        "passes": [],
        "fails": [("failure", "fail")],
        "breaks": [("error", "link_lost")],
        "doubts": [("error", "inconclusive")],
        "raises": [("error", "error")],
        "skips": [("skipped", None)],
        "flakes": [("skipped", None)],
    }
    for element in (root, root.find("testsuite")):
        counts = [element.get(key) for key in ("tests", "failures", "errors", "skipped")]
        assert counts == ["7", "1", "3", "2"]
    assert "Expected: on\n  Seen:     off" in root.find(".//failure").text


def test_retried_attempts_are_neither_failures_nor_tests_of_their_own(junit):
    retried = by_model(attempt("error", "rate_limited"), attempt("pass"))
    root = junit(
        case("recovers", "fail", step(result("fail")), retried=True),
        case("recovers", "pass", step(retried)),
        case("stays red", "error", step(result("error", cause="link_lost")), retried=True),
        case("stays red", "fail", step(result("fail"))),
    )
    assert outcomes(root) == {
        "recovers": [("flakyFailure", "fail"), ("flakyError", "rate_limited")],
        "stays red": [("failure", "fail"), ("rerunError", "link_lost")],
    }
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["2", "1", "0"]


def test_a_run_killed_before_the_retry_still_shows_the_failure(junit):
    assert junit(case("tunes", "fail", retried=True)).get("failures") == "1"


def test_a_retry_on_one_device_is_not_credited_to_another(junit):
    root = junit(
        case("tunes", "fail", device="a", retried=True),
        case("tunes", "pass", device="b"),
        case("tunes", "fail", device="a"),
    )
    found = {one.get("classname"): [c.tag for c in one][1:] for one in root.iter("testcase")}
    assert found == {
        "flows/radio.yaml [a]": ["failure", "rerunFailure"],
        "flows/radio.yaml [b]": [],
    }


def test_a_test_that_moved_to_another_device_is_one_test(junit):
    root = junit(
        case("tunes", "error", device="a", retried=True), case("tunes", "pass", device="b")
    )
    assert outcomes(root) == {"tunes": [("flakyError", "error")]}


def test_screen_text_stays_text_and_attaches_no_file(junit):
    failed = result("fail", MARKUP, reason=CONTROLS, seen="[[ATTACHMENT|secret.txt]]")
    failed = record(failed, seen=trail(), run_id="another")
    root = junit(case(MARKUP, "fail", step(failed), started_unix_s=4e9))
    assert root.find(".//testcase").get("name") == MARKUP
    assert root.find(".//failure").get("message") == rf"expect {MARKUP}: \x1b[2J\x00\u202e"
    attached = [line for line in "".join(root.itertext()).split() if "[[ATTACHMENT|" in line]
    assert attached == [f"[[ATTACHMENT|{Path(failed.evidence) / 'annotated.png'}]]"]


@pytest.mark.parametrize("evidence_is_inside", [False, True])
def test_gitlab_gets_pictures_inside_the_project(junit, home, monkeypatch, evidence_is_inside):
    project = home if evidence_is_inside else Path.cwd()
    monkeypatch.setenv("CI_PROJECT_DIR", str(project))
    failed = record(result("fail"), seen=trail(), run_id="another")
    root = junit(case("tunes", "fail", step(failed), started_unix_s=4e9))
    named = Path(root.findtext(".//system-out").removeprefix("[[ATTACHMENT|").removesuffix("]]"))
    assert named.is_relative_to("evidence" if evidence_is_inside else "报告 #1/night 50%-pictures")
    assert (project / named).read_bytes() == Path(failed.evidence, "annotated.png").read_bytes()


def test_jenkins_gets_the_folder_as_package_and_the_file_as_class(junit, monkeypatch):
    monkeypatch.setenv("JENKINS_URL", "https://ci.example.com")
    root = junit(case("tunes", "pass", device="192.0.2.7:5555"), case("tunes", "pass", device="b"))
    assert [one.get("classname") for one in root.iter("testcase")] == [
        "flows.radio [192_0_2_7:5555]",
        "flows.radio [b]",
    ]
