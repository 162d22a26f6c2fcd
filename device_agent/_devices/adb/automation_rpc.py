"""One request to uiautomator2's server: JSON-RPC over HTTP, on a stream that is already open."""

import json
from typing import TYPE_CHECKING, Any

from device_agent._devices.adb.errors import RpcError
from device_agent_protos.causes import Cause
from device_agent_protos.limits import MAX_HIERARCHY_BYTES

if TYPE_CHECKING:
    from device_agent._devices.adb.connection import Connection
    from device_agent._devices.adb.link import Link

_DEAD = ("UiAutomation not connected", "DeadObjectException", "DeadSystemRuntimeException")


class Disconnected(RpcError):
    """The server has lost Android's UiAutomation, and only a new one will get it back."""


def call(link: "Link", connection: "Connection", method: str, params: Any) -> Any:
    """Return the method's result. Raises ReplyLost or RpcError."""
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}}
    body = _http(link, connection, "/jsonrpc/0", json.dumps(request).encode())
    try:
        reply = json.loads(body.decode("utf-8", "replace"))
        if "error" not in reply:
            return reply["result"]
        lines = f"{reply['error'].get('data') or reply['error']['message']}".splitlines()
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise _failure(link, method, f"unreadable reply {body[:60]!r}") from error
    is_dead = any(sign in line for sign in _DEAD for line in lines)
    raise _failure(link, method, "".join(lines[:1]), Disconnected if is_dead else RpcError)


def ping(link: "Link", connection: "Connection") -> bool:
    """Whether it is uiautomator2 that answers. Raises as `call` does."""
    return _http(link, connection, "/ping", None) == b"pong"


def _http(link: "Link", connection: "Connection", path: str, body: bytes | None) -> bytes:
    import http.client

    client = http.client.HTTPConnection("localhost")
    client.sock = connection.socket
    # The server's gzip leaks memory, so none is offered.
    headers = {"Content-Type": "application/json", "Accept-Encoding": ""}
    try:
        client.request("POST" if body else "GET", path, body, headers)
        with client.getresponse() as response:
            if (response.length or 0) > 2 * MAX_HIERARCHY_BYTES:
                raise _failure(link, path, "the reply is too large")
            content = response.read()
    except (OSError, http.client.HTTPException) as error:
        raise link.lost(error) from error
    if response.status != http.client.OK:
        raise _failure(link, path, f"HTTP {response.status}")
    return content


def _failure(link: "Link", method: str, problem: str, kind: type[RpcError] = RpcError) -> RpcError:
    message = f"{link.serial}: uiautomator2's {method} failed: {problem}"
    return kind(message, cause=Cause.ACTION_FAILED)
