"""Loopback stand-ins for model providers, which the real SDKs talk to.

    with ProviderServer(says("pass", "a map")) as provider:
        cli("assert", "...", "--model", "openai:stand-in", env=provider.environment)
        assert len(provider.requests) == 1

Replies are played in order and the last one repeats. A reply may also be a function of the request.
"""

import base64
import contextlib
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-stand-in-0123456789"
INPUT_TOKENS, OUTPUT_TOKENS = 1000, 50
_FINISHES = {
    "openai": {"done": "stop", "truncated": "length", "refused": "content_filter"},
    "anthropic": {"done": "end_turn", "truncated": "max_tokens", "refused": "refusal"},
    "gemini": {"done": "STOP", "truncated": "MAX_TOKENS", "refused": "SAFETY"},
}


@dataclass(frozen=True)
class Text:
    """A 200 whose model wrote this. `finish` is done, truncated, refused, or an API's own word."""

    text: str
    finish: str = "done"


@dataclass(frozen=True)
class Status:
    """Any status with any body."""

    status: int
    body: object = ""
    headers: dict = field(default_factory=dict)


HANG, TRICKLE, HANG_UP = "hang", "trickle", "hang up"


def says(verdict, observation="what the stand-in saw", confidence=0.95, *, finish="done", **more):
    answer = {"observation": observation, "verdict": verdict, "confidence": confidence}
    return Text(json.dumps(answer | more), finish)


def rewrites(means, reason="it says the same"):
    return Text(json.dumps({"reason": reason, "means": means}))


def chooses(action, argument="", box=None):
    """A step toward a goal. The box is left, top, right and bottom, from 0 to 1000."""
    boxes = [_box(box)] if box else []
    choice = {"observation": "next step", "action": action, "argument": argument, "boxes": boxes}
    return Text(json.dumps(choice))


def finds(*boxes, label="target", state="none", confidence=0.95):
    matches = [{"label": label, "box": _box(box), "state": state} for box in boxes]
    return Text(json.dumps({"observation": "found", "matches": matches, "confidence": confidence}))


def reads(value, confidence=0.95):
    """A text, a list of entries, or None for a model that is unsure."""
    found = "unsure" if value is None else "list" if isinstance(value, list) else "text"
    text, entries = ("", value) if found == "list" else (value or "", [])
    answer = {"observation": "read it", "found": found, "text": text, "entries": entries}
    return Text(json.dumps({**answer, "confidence": confidence}))


@dataclass(frozen=True)
class Request:
    api: str
    path: str
    headers: dict
    body: dict

    @property
    def model(self):
        return self.body.get("model") or self.path.rpartition("/")[2].partition(":")[0]

    @property
    def text(self):
        """All that the model is given to read."""
        keys = ("text", "content", "system")
        return "\n".join(value for key, value in _strings(self.body) if key in keys)

    @property
    def images(self):
        """The picture files."""
        found = [value for key, value in _strings(self.body) if key in ("url", "data")]
        return [base64.urlsafe_b64decode(value.rpartition(",")[2]) for value in found]


class Script:
    def __init__(self, *replies):
        self.requests = []
        self._lock = threading.Lock()
        self.play(*replies)

    def play(self, *replies):
        self._replies = list(replies) or [says("pass")]

    def reply_to(self, request):
        with self._lock:
            self.requests.append(request)
            reply = self._replies.pop(0) if len(self._replies) > 1 else self._replies[0]
        return reply(request) if callable(reply) else reply


class ProviderServer(Script):
    """Speaks OpenAI's, Anthropic's and Gemini's REST APIs, told apart by the path."""

    def __enter__(self):
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.provider = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def environment(self):
        return {
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "ANTHROPIC_BASE_URL": self.url,
            "GOOGLE_GEMINI_BASE_URL": self.url,
            **dict.fromkeys(("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY"), KEY),
        }


def completion(api, model, reply):
    """The body of a 200, as each API shapes it."""
    finish, served = _FINISHES[api].get(reply.finish, reply.finish), f"{model}-2026"
    if api == "openai":
        message = {"role": "assistant", "content": reply.text}
        return {
            "id": "request-1",
            "model": served,
            "system_fingerprint": "fp-1",
            "choices": [{"index": 0, "finish_reason": finish, "message": message}],
            "usage": {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS},
        }
    if api == "anthropic":
        thinking = {"type": "thinking", "thinking": "let me look", "signature": "s"}
        return {
            "id": "request-1",
            "type": "message",
            "role": "assistant",
            "model": served,
            "content": [thinking, {"type": "text", "text": reply.text}],
            "stop_reason": finish,
            "usage": {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS},
        }
    parts = [{"text": "let me look", "thought": True}, {"text": reply.text}]
    return {
        "responseId": "request-1",
        "modelVersion": served,
        "candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": finish}],
        "usageMetadata": {
            "promptTokenCount": INPUT_TOKENS,
            "candidatesTokenCount": OUTPUT_TOKENS - 10,
            "thoughtsTokenCount": 10,
        },
    }


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        endings = {"completions": "openai", "messages": "anthropic", "generateContent": "gemini"}
        api = next(api for ending, api in endings.items() if self.path.endswith(ending))
        request = Request(api, self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        reply = _gemini_refusal(request) or self.server.provider.reply_to(request)
        if isinstance(reply, Text):
            reply = Status(200, completion(api, request.model, reply))
        with contextlib.suppress(ConnectionError):
            if isinstance(reply, Status):
                self._send(reply)
            elif reply == HANG:
                self.server.provider.closing.wait()
            elif reply == TRICKLE:
                self._trickle()

    def _send(self, reply):
        is_text = isinstance(reply.body, str)
        data = (reply.body if is_text else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        kind = "text/html" if is_text else "application/json"
        for name, value in {
            "content-type": kind,
            "content-length": len(data),
            **reply.headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def _trickle(self):
        self.send_response(200)
        self.end_headers()
        while not self.server.provider.closing.wait(0.05):
            self.wfile.write(b" ")

    def log_message(self, *_):
        pass


def _gemini_refusal(request):
    """What Gemini's REST API refuses before any model sees it."""
    if request.api != "gemini":
        return None
    if (seconds := int(request.headers.get("x-server-timeout", 600))) < 10:
        message = f"Manually set deadline {seconds}s is too short. Minimum allowed deadline is 10s."
        return Status(400, {"error": {"code": 400, "message": message}})
    if request.model.endswith("-latest") and "/v1beta/" not in request.path:
        return Status(404, {"error": {"code": 404, "message": "not found for API version v1"}})
    return None


def _box(edges):
    return dict(zip(("left", "top", "right", "bottom"), edges, strict=True))


def _strings(value, key=""):
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from _strings(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from _strings(inner, key)
