"""The report of a flow on the simulator, opened where there is no evidence and no history."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from device_agent import ClaimFailed, connect
from tests.support.driving import write
from tests.support.records import command

pytestmark = pytest.mark.usefixtures("car")


@pytest.fixture
def run(page, home, head_unit):
    def run_and_open(flow):
        path = write("flow.yaml", flow)
        ended = command("run", path, "--serial", head_unit.serial, "--report", "out/report.html")
        assert ended.code == 1, ended
        shutil.rmtree(home / "evidence")
        page.goto((Path("out").rename("unzipped").absolute() / "report.html").as_uri())

    return run_and_open


def test_a_crash_shows_its_trace_and_leads_to_the_log(page, run, head_unit):
    head_unit.state.crash_on = "Amber Avenue"
    run("steps: [tap: Media, tap: Amber Avenue]")
    expect(page.locator(".trace")).to_contain_text("FATAL EXCEPTION: main\nProcess: com.")
    expect(page.locator(".trace")).to_contain_text("MainActivity.java:87")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Device log").click()
    expect(opened.value.locator("body")).to_contain_text("AndroidRuntime")


def test_a_crash_after_the_last_step_keeps_its_trace_too(head_unit):
    unit = connect(head_unit.serial)
    unit.key("home")
    with pytest.raises(ClaimFailed) as raised, unit:
        head_unit.crash("com.example.media")
    assert "FATAL EXCEPTION" in (Path(raised.value.result.evidence) / "crash.txt").read_text()


def test_a_region_is_drawn_and_named_and_a_tap_has_no_confidence(page, run):
    run("""
        steps:
          - tap: Media
          - {expect: '"Error" is not visible', region: "0,0,400,240"}
          - {expect: '"Amber Avenue" is visible', region: "0,0,100,60", wait: 0}
    """)
    tap, passed, failed = page.locator(".step").all()
    expect(tap).to_contain_text("Found by")
    expect(tap).not_to_contain_text("confidence")
    expect(passed.locator(".region")).to_have_count(1)
    expect(failed).to_contain_text("only 0,0,100,60 was judged")
    picture = failed.get_by_alt_text("Judged")
    scale = int(picture.get_attribute("width")) / picture.bounding_box()["width"]
    drawn = failed.locator(".region").bounding_box()
    assert (drawn["width"] * scale, drawn["height"] * scale) == pytest.approx((100, 60), abs=2)
