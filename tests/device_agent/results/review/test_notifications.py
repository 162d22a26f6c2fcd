import base64
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from device_agent_protos.v1.judge_pb2 import JudgeRequest
from tests.support.records import command, configure, doubt, record, trail


class _Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def webhook(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), _Hook) as server:
        server.posts, server.status = [], 200
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        url = f"json://127.0.0.1:{server.server_port}/secret-token"
        monkeypatch.setenv("DEVICE_AGENT_REVIEW_NOTIFY", url)
        yield server
        server.shutdown()


def test_a_ticket_is_announced_once_and_without_its_picture(webhook):
    configure('[review]\nassignee = "bench"')
    record(doubt("导航 <b>is</b> open"), doubt("导航 <b>is</b> open"), seen=trail(), run_id="night")
    (post,) = webhook.posts
    assert (post["title"], post["attachments"]) == ("device_agent ticket 1 (normal priority)", [])
    for words in ("导航 <b>is</b> open", "Assignee: bench", "device_agent report night"):
        assert words in post["message"]


def test_the_picture_is_sent_only_when_asked_for(webhook):
    configure("[review]\nnotify_picture = true")
    record(doubt(), seen=trail())
    assert base64.b64decode(webhook.posts[0]["attachments"][0]["base64"]).startswith(b"\x89PNG")


def test_a_failed_notification_loses_no_ticket_and_can_be_sent_again(webhook, caplog):
    webhook.status = 500
    assert record(doubt(), seen=trail()).ticket == 1
    assert "ticket 1 is open, but was not announced" in caplog.text
    assert "secret-token" not in caplog.text
    assert command("review", "notify").code == 4
    webhook.status = 200
    said = [command("review", "notify").out for _ in range(2)]
    assert said == ["Announced 1 ticket.\n", "Announced 0 tickets.\n"]


def test_a_mistyped_url_is_not_shown_and_silences_no_other_service(webhook, monkeypatch, caplog):
    good = f"json://127.0.0.1:{webhook.server_port}"
    monkeypatch.setenv("DEVICE_AGENT_REVIEW_NOTIFY", f"slak://secret-token {good}")
    record(doubt(), seen=trail())
    assert "entry 1 is not an apprise URL" in caplog.text
    assert ("secret-token" in caplog.text, len(webhook.posts)) == (False, 1)


def test_an_outage_does_not_flood_the_channel_but_a_critical_doubt_gets_through(webhook):
    configure("[review]\nnotify_per_hour = 2")
    record(*(doubt(f"claim {n}") for n in range(5)), seen=trail())
    record(doubt("brake"), seen=trail(request=JudgeRequest(critical=True)))
    assert [post["title"].split()[2] for post in webhook.posts] == ["1", "2", "6"]


def test_low_priorities_can_be_left_unannounced(webhook):
    configure('[review]\nnotify_priority = "normal"')
    record(doubt("a", cause="unparsed_claim"), doubt("b"), seen=trail())
    assert [post["title"].split()[2] for post in webhook.posts] == ["2"]
