import subprocess
import sys
import threading
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from playwright.sync_api import expect

from device_agent._results.review.server import ReviewServer
from device_agent._results.review.tickets import Tickets
from device_agent._results.store.database import Database
from tests.support.records import MARKUP, attempt, by_model, doubt, record, result, trail


@pytest.fixture
def tickets(home):
    record(doubt("first"), doubt("second"), seen=trail())
    with Database(home) as database:
        yield Tickets(database)


@pytest.fixture
def server(tickets):
    with ReviewServer(tickets, port=0, reviewer="qa", expire_days=30) as serving:
        threading.Thread(target=serving.serve_forever, args=(0.02,), daemon=True).start()
        yield serving
        serving.shutdown()


def status_of(server, method, path, **headers):
    with closing(HTTPConnection("127.0.0.1", server.server_port, timeout=60)) as connection:
        connection.request(method, path, headers={"X-Review-Token": server.token, **headers})
        return connection.getresponse().status


def press_when_shown(page, title, key):
    expect(page.locator("#title")).to_have_text(title)
    expect(page.locator("#confirm")).to_be_enabled()
    page.keyboard.press(key)


def test_the_queue_is_worked_from_the_keyboard(page, tickets):
    argv = [Path(sys.executable).with_name("device_agent"), "review", "serve", "--by", "qa"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as serving:
        try:
            assert serving.stdout.readline().startswith("2 open tickets")
            page.goto(serving.stdout.readline().strip())
            press_when_shown(page, "first", "j")
            press_when_shown(page, "second", "t")
            page.keyboard.type("yes, no: 导航\n")
            press_when_shown(page, "second", "n")
            press_when_shown(page, "first", "y")
            expect(page.locator("#empty")).to_be_visible()
            decided = [(one.status, one.decided_by, one.note) for one in tickets.settled()]
            assert decided == [("confirmed", "qa", ""), ("rejected", "qa", "yes, no: 导航")]
            page.keyboard.press("u")
            expect(page.locator("#open-count")).to_have_text("1 open")
            assert [one.title for one in tickets.open()] == ["first"]
        finally:
            serving.terminate()


def test_a_model_reply_stays_text_and_a_breakage_cannot_be_confirmed(page, server, tickets):
    record(by_model(attempt("inconclusive", reply=MARKUP), claim=MARKUP), seen=trail())
    record(result("error", cause="link_lost", reason="the link is lost"))
    page.goto(server.url)
    page.get_by_role("button", name="#3").click()
    expect(page.locator("#title")).to_have_text(MARKUP)
    expect(page.locator("#facts")).to_contain_text(MARKUP)
    assert page.locator("[onerror]").count() == 0
    page.keyboard.type("jyx")
    expect(page.locator("#open-count")).to_have_text("3 open")
    assert tickets.get(4).status == "closed"


def test_nobody_decides_on_the_last_pass_by_mistake(page, server, tickets):
    record(result("pass", "third"), doubt("third"), seen=trail())
    page.goto(server.url)
    page.get_by_role("button", name="#3").click()
    press_when_shown(page, "third", "l")
    expect(page.locator("#picture")).to_be_visible()
    expect(page.locator("#confirm")).to_be_disabled()


def test_without_the_token_the_page_says_so_and_does_not_claim_an_empty_queue(page, server):
    page.goto(server.url.partition("#")[0])
    expect(page.get_by_text("open the address that")).to_be_visible()
    expect(page.locator("#empty")).to_be_hidden()


@pytest.mark.parametrize(
    "headers",
    [
        pytest.param({"X-Review-Token": ""}, id="another user"),
        pytest.param({"X-Review-Token": "guéss"}, id="a wrong token"),
        pytest.param({"Origin": "https://site.example"}, id="another site"),
        pytest.param({"Host": "site.example"}, id="a name that resolves to loopback"),
    ],
)
def test_others_can_neither_read_nor_decide(server, tickets, headers):
    asked = (("POST", "/tickets/1/confirm"), ("GET", "/tickets"), ("GET", "/tickets/1/picture"))
    assert [status_of(server, *one, **headers) for one in asked] == [403] * 3
    assert tickets.get(1).status == "open"
    assert [status_of(server, *one) for one in asked] == [200] * 3


def test_following_a_link_decides_nothing(server, tickets):
    assert (status_of(server, "GET", "/tickets/1/confirm"), tickets.get(1).status) == (404, "open")
