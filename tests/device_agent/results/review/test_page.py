import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from playwright.sync_api import expect

from device_agent._checking.sentences.claims_file import ClaimsFile
from device_agent._core.errors import UsageError
from device_agent._results.review.server import ReviewServer
from tests.support.records import (
    MARKUP,
    attempt,
    by_model,
    command,
    doubt,
    drawn,
    look,
    record,
    result,
    trail,
)
from tests.support.sentences import entry, write_claims


def status_of(server, method, path, **headers):
    with closing(HTTPConnection("127.0.0.1", server.server_port, timeout=60)) as connection:
        connection.request(method, path, headers={"X-Page-Token": server.token, **headers})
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
    page.keyboard.press("j")
    expect(page.locator("#close")).to_be_enabled()
    page.keyboard.type("yx")
    expect(page.locator("#open-count")).to_have_text("3 open")
    assert tickets.get(4).status == "closed"


def test_nobody_decides_on_the_last_pass_by_mistake(page, server, tickets):
    record(result("pass", "third"), doubt("third"), seen=trail())
    page.goto(server.url)
    page.get_by_role("button", name="#3").click()
    press_when_shown(page, "third", "l")
    expect(page.locator("#picture")).to_be_visible()
    expect(page.locator("#confirm")).to_be_disabled()


def test_a_picture_that_fails_to_load_says_so_and_is_asked_for_again(page, server):
    page.clock.install()
    page.route("**/picture", lambda route: route.abort())
    page.goto(server.url)
    expect(page.get_by_text("The picture could not be loaded")).to_be_visible()
    expect(page.locator("#confirm")).to_be_disabled()
    page.unroute("**/picture")
    page.clock.fast_forward(3000)
    expect(page.locator("#picture")).to_be_visible()
    expect(page.locator("#no-picture")).to_be_hidden()


def test_a_note_stays_with_its_ticket(page, server):
    page.goto(server.url)
    expect(page.locator("#title")).to_have_text("first")
    page.keyboard.type("tonly at night\nj")
    expect(page.locator("#note")).to_have_value("")
    page.keyboard.press("k")
    expect(page.locator("#note")).to_have_value("only at night")


def test_an_expired_decision_does_not_look_confirmed(page, server, tickets):
    tickets.settle(1, "confirmed", by="qa", expire_days=0)
    page.goto(server.url)
    page.get_by_role("button", name="#1 · expired").click()
    expect(page.locator("#status")).to_have_text("#1 expired")


def test_the_page_can_be_served_again_on_its_port_at_once(server, tickets):
    # The side that closes a connection first is the one whose port lingers.
    with socket.create_connection(server.server_address, timeout=60) as connection:
        connection.sendall(b"GET / HTTP/1.0\r\n\r\n")
        while connection.recv(65536):
            pass
    settings = {"port": server.server_port, "reviewer": "qa", "expire_days": 30}
    with pytest.raises(UsageError, match="cannot listen"):
        ReviewServer(tickets, server.settings, **settings)
    server.shutdown()
    server.server_close()
    with ReviewServer(tickets, server.settings, **settings) as again:
        assert again.server_port == server.server_port


def test_without_the_token_the_page_says_so_and_does_not_claim_an_empty_queue(page, server):
    page.goto(server.url.partition("#")[0])
    expect(page.get_by_text("open the address that")).to_be_visible()
    expect(page.locator("#empty")).to_be_hidden()


@pytest.mark.parametrize(
    "headers",
    [
        pytest.param({"X-Page-Token": ""}, id="another user"),
        pytest.param({"X-Page-Token": "guéss"}, id="a wrong token"),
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


def test_a_proposal_stands_between_two_screens_and_is_approved(page, server):
    playing = "Das Radio spielt"
    for title, decision in (("Radio", "confirm"), ("Media", "reject")):
        command("review", decision, record(doubt(playing), seen=trail(look(drawn(title)))).ticket)
    path = write_claims(entry(playing, "Radio is on", False), entry(MARKUP, "Radio is off", False))
    page.goto(server.url)
    page.locator("#to-sentences").click()
    first, second = (page.locator("#proposals section").nth(n) for n in (0, 1))
    expect(first.locator("img")).to_have_count(2)
    expect(second.locator("h2")).to_have_text(MARKUP)
    second.get_by_role("button", name="Discard").click()
    first.get_by_role("button", name="Approve").click()
    expect(page.locator("#to-sentences")).to_have_text("Proposed sentences: 0")
    assert [(one.says, one.approved) for one in ClaimsFile.read(path).entries] == [(playing, True)]
