"""A slip of the hand decides nothing. The page's clock moves only when a test moves it."""

import pytest
from playwright.sync_api import expect

from device_agent._results.review.undo import undo

A_GLANCE_MS = 1000
A_BOUNCE_MS = 300
A_REFRESH_MS = 3000


@pytest.fixture
def page(page, server):
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.goto(server.url)
    look_at(page, "#1 normal priority", A_GLANCE_MS)
    return page


def look_at(page, status, milliseconds):
    expect(page.locator("#status")).to_have_text(status)
    expect(page.locator("#picture")).to_be_visible()
    page.clock.run_for(milliseconds)


def click_at(page, box, count=1):
    page.mouse.move(box["x"] + 20, box["y"] + 10)
    page.mouse.down(click_count=count)
    page.mouse.up(click_count=count)


def statuses(page, tickets):
    """After the page has finished whatever it had begun."""
    page.evaluate("async () => { while (busy) await fetch('tickets'); }")
    return [tickets.get(number).status for number in (1, 2)]


@pytest.mark.parametrize(("key", "status"), [("y", "confirmed"), ("x", "closed")])
def test_a_doubled_key_decides_one_ticket(page, tickets, key, status):
    page.keyboard.press(key)
    look_at(page, "#2 normal priority", A_BOUNCE_MS)
    page.keyboard.press(key)
    assert statuses(page, tickets) == [status, "open"]
    page.clock.run_for(A_GLANCE_MS)
    page.keyboard.press(key)
    assert statuses(page, tickets) == [status, status]


@pytest.mark.parametrize(("button", "status"), [("#confirm", "confirmed"), ("#close", "closed")])
def test_a_double_click_decides_one_ticket_however_slow_it_is(page, tickets, button, status):
    box = page.locator(button).bounding_box()
    click_at(page, box)
    look_at(page, "#2 normal priority", A_BOUNCE_MS)
    click_at(page, box)
    page.clock.run_for(A_GLANCE_MS)
    click_at(page, box, count=2)
    page.keyboard.press("Enter")
    assert statuses(page, tickets) == [status, "open"]


def test_a_double_click_on_undo_confirms_nothing(page, tickets):
    tickets.settle(1, "rejected", by="design", expire_days=30)
    page.clock.run_for(A_REFRESH_MS)
    look_at(page, "#1 rejected", A_GLANCE_MS)
    box = page.locator("#reopen").bounding_box()
    click_at(page, box)
    look_at(page, "#1 normal priority", A_BOUNCE_MS)
    click_at(page, box)
    assert statuses(page, tickets) == ["open", "open"]


def test_the_undo_key_leaves_a_later_decision_of_a_colleague_alone(page, tickets):
    page.keyboard.press("y")
    look_at(page, "#2 normal priority", 0)
    undo(tickets, 1)
    tickets.settle(1, "rejected", by="design", expire_days=30)
    page.keyboard.press("u")
    expect(page.locator("#toast")).to_contain_text("has since been rejected by design")
    assert statuses(page, tickets) == ["rejected", "open"]


def test_the_undo_key_takes_back_my_decision_when_a_colleague_decides_the_one_in_view(
    page, tickets
):
    page.keyboard.press("y")
    look_at(page, "#2 normal priority", 0)
    tickets.settle(2, "rejected", by="design", expire_days=30)
    page.clock.run_for(A_REFRESH_MS)
    look_at(page, "#2 rejected", A_GLANCE_MS)
    page.keyboard.press("u")
    assert statuses(page, tickets) == ["open", "rejected"]
