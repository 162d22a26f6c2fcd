"""The review page's server. It listens on loopback, and answers only the holder of its token."""

import json
import os
import re
import secrets
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from typing import Any

from device_agent._core.errors import DeviceAgentError, UsageError
from device_agent._results.reports.html import asset
from device_agent._results.review.page_data import comparison_picture, ticket_list
from device_agent._results.review.ticket import Status
from device_agent._results.review.tickets import Tickets
from device_agent._results.review.undo import undo

_MAX_BODY_BYTES = 64 * 1024
_STATUSES: dict[str, Status] = {"confirm": "confirmed", "reject": "rejected", "close": "closed"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src blob: data:; frame-ancestors 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_PAGE_FILES = {
    "/": ("review.html", "text/html"),
    "/review.css": ("review.css", "text/css"),
    "/review.js": ("review.js", "text/javascript"),
}


class ReviewServer(ThreadingHTTPServer):
    # Without reuse, the port stays taken for a minute after the page stops. Windows frees it at
    # once, and there reuse would let another user's process take the port over.
    allow_reuse_address = os.name != "nt"

    def __init__(self, tickets: Tickets, *, port: int, reviewer: str, expire_days: float) -> None:
        self.tickets = tickets
        self.reviewer = reviewer
        self.expire_days = expire_days
        self.token = secrets.token_urlsafe(24)
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise UsageError(f"cannot listen on port {port}: {error.strerror}") from error

    @property
    def url(self) -> str:
        """The token follows the #, so the browser sends it to no server by itself."""
        return f"http://127.0.0.1:{self.server_port}/#{self.token}"


class _Handler(BaseHTTPRequestHandler):
    server: ReviewServer
    timeout = 10

    def do_GET(self) -> None:
        if self.path in _PAGE_FILES:
            name, kind = _PAGE_FILES[self.path]
            text = (files(__package__) / "page" / name).read_text(encoding="utf-8")
            shared = asset("base.css") if kind == "text/css" else ""
            self._send((shared + text).encode(), f"{kind}; charset=utf-8")
        else:
            self._answer()

    def do_POST(self) -> None:
        self._answer()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth a line each in the reviewer's terminal."""

    def _answer(self) -> None:
        if not self._is_trusted():
            self._refuse(HTTPStatus.FORBIDDEN, "open the address that `review serve` printed")
            return
        try:
            self._route()
        except UsageError as error:
            self._refuse(HTTPStatus.BAD_REQUEST, str(error))
        except DeviceAgentError as error:
            self._refuse(HTTPStatus.SERVICE_UNAVAILABLE, str(error))

    def _is_trusted(self) -> bool:
        """The token keeps out other users; the host and origin keep out other sites as well."""
        host, token = self.headers.get("Host", ""), self.headers.get("X-Review-Token", "")
        return (
            # Any port, since an ssh tunnel may give it another.
            re.fullmatch(r"(127\.0\.0\.1|localhost)(:\d+)?", host) is not None
            and self.headers.get("Origin") in (None, f"http://{host}")
            and secrets.compare_digest(token.encode(), self.server.token.encode())
        )

    def _route(self) -> None:
        tickets = self.server.tickets
        found = re.fullmatch(r"/tickets/(\d{1,18})/([a-z-]+)", self.path)
        number, action = (int(found[1]), found[2]) if found else (0, self.path)
        match self.command, action:
            case "GET", "/tickets":
                self._send_json(ticket_list(tickets))
            case "GET", "picture" if screen := tickets.screen(number):
                self._send(screen.png, "image/png")
            case "GET", "last-pass" if path := comparison_picture(tickets.get(number)):
                self._send(path.read_bytes(), "image/jpeg")
            case "POST", "undo":
                reopened = undo(tickets, number, decided_at=self._decided_at())
                self._send_json(ticket_list(tickets) | {"reopened": [one.id for one in reopened]})
            case "POST", "confirm" | "reject" | "close":
                by, days = self.server.reviewer, self.server.expire_days
                tickets.settle(
                    number, _STATUSES[action], by=by, note=self._body(), expire_days=days
                )
                self._send_json(ticket_list(tickets))
            case _:
                self._refuse(HTTPStatus.NOT_FOUND, "there is no such thing")

    def _decided_at(self) -> float:
        try:
            return float(self._body())
        except ValueError:
            raise UsageError("the page is out of date; reload it") from None

    def _body(self) -> str:
        length = self.headers.get("Content-Length", "0")
        if not re.fullmatch(r"[0-9]{1,9}", length) or int(length) > _MAX_BODY_BYTES:
            raise UsageError("the note is too long")
        return self.rfile.read(int(length)).decode(errors="replace").strip()

    def _refuse(self, status: HTTPStatus, message: str) -> None:
        self._send_json({"error": message}, status)

    def _send_json(self, value: Any, status: HTTPStatus = HTTPStatus.OK) -> None:
        self._send(json.dumps(value).encode(), "application/json", status)

    def _send(self, body: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        for name, value in {**_HEADERS, "Content-Type": kind, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        try:
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:
            self.close_connection = True  # the reviewer moved on
