import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.records import MARKUP, command

pytestmark = pytest.mark.usefixtures("steady")


def on_page(page, point, size=(1280, 720)):
    frame = page.locator("#screen").bounding_box()
    return (
        frame["x"] + point[0] * frame["width"] / size[0],
        frame["y"] + point[1] * frame["height"] / size[1],
    )


def await_steps(page, count):
    expect(page.locator("#steps li.pass")).to_have_count(count)
    expect(page.locator("body.busy")).to_have_count(0)


def record_a_flow(page, car):
    expect(page.locator("#elements div").first).to_be_attached()
    page.mouse.click(*on_page(page, car.box_of("Settings").centre))
    await_steps(page, 1)
    expect(page.locator("#elements .switch")).to_have_count(4)
    switch = on_page(page, (1214, car.box_of("Bluetooth").centre[1]))
    page.mouse.move(*switch)
    expect(page.locator("#tip dd")).to_have_text(["switch", "Bluetooth", "off", "bluetooth_switch"])
    page.mouse.click(*switch)
    await_steps(page, 2)
    expect(page.locator("#tip dd").nth(2)).to_have_text("on")
    page.mouse.click(*switch, button="right")
    page.get_by_role("button", name='the "Bluetooth" switch is on').click()
    expect(page.locator("#verdict")).to_have_text("pass")
    page.keyboard.press("Enter")
    await_steps(page, 3)


def name_a_region(page):
    page.get_by_role("button", name="Draw a box").click()
    page.mouse.move(*on_page(page, (20, 135)))
    page.mouse.down()
    page.mouse.move(*on_page(page, (600, 290)))
    page.mouse.up()
    page.keyboard.type("radios\n")
    expect(page.locator("#areas")).to_have_text("radios")


def add_a_claim_about_it(page):
    page.get_by_label("Claim", exact=True).fill('"Location" is in the radios')
    expect(page.locator("#answer.fail")).to_be_visible()
    page.get_by_label("Claim", exact=True).fill('"Wi-Fi" is in the radios')
    expect(page.locator("#answer.pass:not(.stale)")).to_contain_text("Read as:")
    expect(page.locator("#marks .pass").first).to_be_visible()
    page.get_by_role("button", name="Add to flow").click()
    await_steps(page, 4)


def test_a_recorded_flow_passes_with_and_without_a_hierarchy(page, car, monkeypatch):
    monkeypatch.setenv("DEVICE_AGENT_FARM_LEASE_WAIT", "0")
    argv = [Path(sys.executable).with_name("device_agent"), "studio", "radios.yaml"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as serving:
        try:
            serving.stdout.readline()
            page.goto(serving.stdout.readline().strip())
            assert "is using it" in command("act", "wake").err
            record_a_flow(page, car)
            name_a_region(page)
            add_a_claim_about_it(page)
            page.get_by_role("button", name="Save", exact=True).click()
            expect(page.locator("#flow-state")).to_have_text("saved")
            page.get_by_role("button", name="Move up").last.click()
            expect(page.locator("#flow-state")).to_have_text("not saved")
        finally:
            page.close()
            serving.terminate()
        assert serving.stdout.read().endswith(
            'radios\'\n  - expect: the "Bluetooth" switch is on\n'
        )
    assert list(tomllib.loads(Path("brisk.toml").read_text())["regions"]) == ["radios"]
    for flags in ((), ("--no-hierarchy",)):
        car.state.go_home()
        car.state.switches["Bluetooth"] = False
        ran = command("run", "radios.yaml", *flags)
        assert (ran.code, car.state.switches["Bluetooth"]) == (0, True), ran.out


def test_steps_are_typed_moved_removed_and_replayed_and_stay_text(page, car, studio):
    car.state.open("navigation")
    car.state.editing = True
    page.goto(studio.server.url)
    expect(page.locator("#notice")).to_be_hidden()
    page.locator("#screen").focus()
    page.keyboard.type("Quay\n")
    await_steps(page, 1)
    page.get_by_label("Claim", exact=True).fill(MARKUP)
    page.keyboard.press("Enter")
    rows = page.locator("#steps li")
    expect(rows.last).to_contain_text(MARKUP)
    assert page.locator("[onerror]").count() == 0
    rows.last.drag_to(rows.first)
    expect(rows.locator("b")).to_have_text(["expect", "type"])
    rows.first.get_by_role("button", name="Remove").click()
    expect(rows).to_have_count(1)
    page.get_by_role("button", name="Replay").click()
    expect(page.locator("#toast")).to_have_text("1 of 1 steps passed.")
    assert car.state.destination == "QuayQuay"
    page.get_by_role("button", name="Undo").click()
    expect(rows.locator("b")).to_have_text(["expect", "type"])
