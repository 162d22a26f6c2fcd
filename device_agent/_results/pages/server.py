"""Serves one page on loopback, and answers only the holder of its token."""

import json
import os
import re
import secrets
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath
from typing import Any, NamedTuple

from device_agent._core.errors import DeviceAgentError, UsageError
from device_agent._results.reports.html import asset

_MAX_BODY_BYTES = 64 * 1024
_KINDS = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src blob: data:; frame-ancestors 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Reply(NamedTuple):
    body: bytes
    kind: str
    status: HTTPStatus = HTTPStatus.OK

    @classmethod
    def json(cls, value: Any, status: HTTPStatus = HTTPStatus.OK) -> "Reply":
        return cls(json.dumps(value).encode(), "application/json", status)

    @classmethod
    def refusal(cls, status: HTTPStatus, message: str) -> "Reply":
        return cls.json({"error": message}, status)


class PageServer(ThreadingHTTPServer):
    """Serves the files of `folder` to anyone, and passes the token holder's calls to `answer`."""

    # Without reuse, the port stays taken for a minute after the page stops. Windows frees it at
    # once, and there reuse would let another user's process take the port over.
    allow_reuse_address = os.name != "nt"

    def __init__(self, folder: Traversable, *, port: int, command: str) -> None:
        self.command = command
        self.token = secrets.token_urlsafe(24)
        self.files = _page_files(folder)
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise UsageError(f"cannot listen on port {port}: {error.strerror}") from error

    @property
    def url(self) -> str:
        """The token follows the #, so the browser sends it to no server by itself."""
        return f"http://127.0.0.1:{self.server_port}/#{self.token}"

    def answer(self, method: str, path: str, body: str) -> Reply | None:
        """Answer a call of the page, or return None if there is no such call."""
        raise NotImplementedError


def _page_files(folder: Traversable) -> Mapping[str, Reply]:
    """Read a page's files by their paths. The page itself is at `/`."""
    shared = {"/base.css": asset("base.css")}
    texts = shared | {
        f"/{file.name}": file.read_text(encoding="utf-8")
        for file in (files(__package__) / "base.js", *folder.iterdir())
        if PurePath(file.name).suffix in _KINDS
    }
    return {
        "/" if path.endswith(".html") else path: Reply(
            text.encode(), f"{_KINDS[PurePath(path).suffix]}; charset=utf-8"
        )
        for path, text in texts.items()
    }


class _Handler(BaseHTTPRequestHandler):
    server: PageServer
    timeout = 10

    def do_GET(self) -> None:
        self._send(self.server.files.get(self.path) or self._answer())

    def do_POST(self) -> None:
        self._send(self._answer())

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth a line each in the user's terminal."""

    def _answer(self) -> Reply:
        if not self._is_trusted():
            advice = f"open the address that `{self.server.command}` printed"
            return Reply.refusal(HTTPStatus.FORBIDDEN, advice)
        try:
            reply = self.server.answer(self.command, self.path, self._body())
        except UsageError as error:
            return Reply.refusal(HTTPStatus.BAD_REQUEST, str(error))
        except DeviceAgentError as error:
            return Reply.refusal(HTTPStatus.SERVICE_UNAVAILABLE, str(error))
        return reply or Reply.refusal(HTTPStatus.NOT_FOUND, "there is no such thing")

    def _is_trusted(self) -> bool:
        """The token keeps out other users; the host and origin keep out other sites as well."""
        host, token = self.headers.get("Host", ""), self.headers.get("X-Page-Token", "")
        return (
            # Any port, since an ssh tunnel may give it another.
            re.fullmatch(r"(127\.0\.0\.1|localhost)(:\d+)?", host) is not None
            and self.headers.get("Origin") in (None, f"http://{host}")
            and secrets.compare_digest(token.encode(), self.server.token.encode())
        )

    def _body(self) -> str:
        length = self.headers.get("Content-Length", "0")
        if not re.fullmatch(r"[0-9]{1,9}", length) or int(length) > _MAX_BODY_BYTES:
            raise UsageError("the text is too long")
        return self.rfile.read(int(length)).decode(errors="replace").strip()

    def _send(self, reply: Reply) -> None:
        self.send_response(reply.status)
        headers = {**_HEADERS, "Content-Type": reply.kind, "Content-Length": len(reply.body)}
        for name, value in headers.items():
            self.send_header(name, str(value))
        try:
            self.end_headers()
            self.wfile.write(reply.body)
        except ConnectionError:
            self.close_connection = True  # the user moved on
