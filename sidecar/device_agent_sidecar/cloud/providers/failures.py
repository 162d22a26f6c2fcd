"""Naming the cause of a provider's error. The same status can mean "wait" or "stop"."""

import json
import re
import time
from collections.abc import Mapping
from typing import Any

import grpc
from google.protobuf.json_format import MessageToDict
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from device_agent_protos.causes import Cause
from device_agent_protos.retry import Trouble, retry_after_s, says_quota_is_spent, status_of_grpc
from device_agent_sidecar.cloud.providers.base import CallFailed

_BAD_KEY = re.compile(r"API_KEY_INVALID|invalid_api_key|API key (not valid|expired)")
# A 403 may also be about the country, the model or a firewall.
_ABOUT_THE_KEY = re.compile(r"(api|subscription|access).?(key|token)", re.IGNORECASE)
_MODERATED = re.compile(
    r"content_filter|content_policy|data_?inspection_?failed|SensitiveContentDetected",
    re.IGNORECASE,
)
_RETRY_DELAY = re.compile(r'"retryDelay": "(\d+(?:\.\d+)?)s"')


def failure_of_status(
    status: int, body: Any, headers: Mapping[str, str], *, quota_is_a_throttle: bool = False
) -> CallFailed:
    text = body if isinstance(body, str) else json.dumps(body, default=str)
    cause = _cause_of(status, text, quota_is_a_throttle)
    should_retry = {"true": True, "false": False}.get(headers.get("x-should-retry", ""))
    if cause in (Cause.QUOTA_SPENT, Cause.BAD_KEY, Cause.REFUSED):
        should_retry = False
    elif status == 409 and should_retry is None:
        # Providers use it for a lock that timed out.
        should_retry = True
    delay = _RETRY_DELAY.search(text)
    return CallFailed(
        cause,
        f"status {status}: {_message_of(body)}",
        status=status,
        retry_after_s=float(delay[1]) if delay else retry_after_s(headers, now_unix_s=time.time()),
        should_retry=should_retry,
        request_id=headers.get("x-request-id") or headers.get("request-id") or "",
    )


def failure_of_rpc(error: Any) -> CallFailed:
    """A `grpc.RpcError`, read like the REST error with the same details."""
    code: grpc.StatusCode = error.code()
    body = {"message": f"{code.name}: {error.details()}", "details": _details_of(error)}
    return failure_of_status(status_of_grpc(code.name), body, {})


def timed_out(timeout_s: float) -> CallFailed:
    return CallFailed(Cause.TIMEOUT, f"no reply in {timeout_s:.1f} s", Trouble.TIMED_OUT)


def connection_failed(error: BaseException) -> CallFailed:
    return CallFailed(Cause.NETWORK, str(error.__cause__ or error), Trouble.REPLY_LOST)


def not_a_reply(error: BaseException) -> CallFailed:
    message = f"the body is not this API's ({type(error).__name__}); is the base URL right?"
    return CallFailed(Cause.MALFORMED, message, Trouble.UNUSABLE_REPLY)


def _cause_of(status: int, text: str, quota_is_a_throttle: bool) -> Cause:
    if status in (408, 504):
        return Cause.TIMEOUT
    if status >= 500 or status == 409:
        return Cause.OUTAGE
    if status == 402 or says_quota_is_spent(text, throttles_too=quota_is_a_throttle):
        return Cause.QUOTA_SPENT
    if status == 429:
        return Cause.RATE_LIMITED
    if _MODERATED.search(text):
        return Cause.REFUSED
    if status == 401 or _BAD_KEY.search(text) or (status == 403 and _ABOUT_THE_KEY.search(text)):
        return Cause.BAD_KEY
    return Cause.TOO_LARGE if status == 413 else Cause.REJECTED


def _message_of(body: Any) -> str:
    field = None
    while isinstance(body, dict) and (inner := body.get("error") or body.get("message")):
        body, field = inner, body.get("param")
    message = " ".join(str(body or "no explanation").split())
    return f"{message} ({field})" if field else message


def _details_of(error: Any) -> list[dict[str, Any]]:
    try:
        status = rpc_status.from_call(error)
    except ValueError:
        return []
    known = (
        error_details_pb2.RetryInfo,
        error_details_pb2.QuotaFailure,
        error_details_pb2.ErrorInfo,
    )
    details = status.details if status else ()
    return [MessageToDict(item) for item in details if any(item.Is(k.DESCRIPTOR) for k in known)]
