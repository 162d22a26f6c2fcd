import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from device_agent._core.settings import load_settings
from device_agent._results.store.database import FILE_NAME
from device_agent._results.store.run_log import RunLog
from tests.support.records import case, command, look, record, result, step


def reported(*arguments):
    assert command("report", "--junit", "out.xml", *arguments).code == 0
    return [test.get("name") for test in ElementTree.parse("out.xml").iter("testcase")]


def test_the_latest_run_is_the_default_and_others_can_be_named_or_merged():
    for name, hours in (("old", 30), ("night", 5), ("now", 0)):
        record(result("pass", name), run_id=name, at=time.time() - hours * 3600)
    assert reported() == ["now"]
    assert reported("old", "now") == ["old", "now"]
    assert reported("--since", "12h") == ["night", "now"]
    listed = command("report", "--list").out.splitlines()[2:]
    assert [line.split()[0] for line in listed] == ["old", "night", "now"]


def test_a_run_that_was_killed_in_its_first_test_still_reports_its_assertions():
    record(result("pass", "first"), result("fail", "second"))
    assert reported() == ["first", "second"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nightly"], "there is no run 'nightly'"),
        (["--html", "."], "is a folder"),
        (["--junit", "file/out.xml"], "cannot write the report"),
        (["x", "--since", "1h"], "not both"),
    ],
)
def test_bad_input_gets_one_line(arguments, message):
    record(result("pass"))
    Path("file").touch()
    ended = command("report", *arguments)
    assert (ended.code, ended.err.count("\n"), message in ended.err) == (2, 1, True)


def test_without_a_run_there_is_no_empty_green_report():
    assert (command("report").code, Path("report.html").exists()) == (2, False)


def test_a_test_travels_to_another_host_with_its_picture(log, tmp_path):
    picture = log.keep_picture(look().view, [(1, 2, 30, 40)])
    sent = case("tunes", "pass", step(result("pass"), picture=picture, timings_ms={"adb": 3}))
    with RunLog(load_settings(home=tmp_path / "elsewhere")) as far:
        far.add_packed(log.pack(sent))
        run = far.load()
    assert run.cases == (sent,)
    assert run.pictures.path(picture.name).is_file()


def test_a_run_is_whole_even_when_the_history_is_broken(home, log):
    (home / FILE_NAME).mkdir()
    log.add(failed := case("tunes", "fail"))
    assert log.load().cases == (failed,)
