"""The retry policy, as a decorator for users' own functions."""

import random
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from device_agent._core.errors import DeviceAgentError, UsageError
from device_agent_protos.causes import Cause
from device_agent_protos.retry import (
    Decision,
    Effect,
    Situation,
    Trouble,
    retry_after_s,
    retry_or_not,
    says_quota_is_spent,
    status_of_grpc,
)

if TYPE_CHECKING:
    from tenacity import RetryCallState

_Arguments = ParamSpec("_Arguments")
_Returned = TypeVar("_Returned")
_Errors = type[Exception] | tuple[type[Exception], ...]

_TRANSIENT_CAUSES = (
    Cause.LINK_LOST,
    Cause.DEVICE_OFFLINE,
    Cause.SIDECAR_UNAVAILABLE,
    Cause.OVERLOADED,
    Cause.TIMEOUT,
    Cause.NETWORK,
    Cause.RATE_LIMITED,
    Cause.OUTAGE,
)
# By class name, so that requests, httpx, aiohttp and the vendors' SDKs need not be imported.
_TROUBLES = (
    (("ConnectionRefusedError", "ConnectError", "ConnectTimeout"), Trouble.NOT_SENT),
    (("Timeout",), Trouble.TIMED_OUT),
    (("ConnectionError", "NetworkError", "RemoteProtocolError"), Trouble.REPLY_LOST),
)


def retrying(
    *,
    attempts: int = 3,
    timeout_s: float = 60.0,
    first_delay_s: float = 1.0,
    side_effect: bool = False,
    on: _Errors = (),
) -> Callable[[Callable[_Arguments, _Returned]], Callable[_Arguments, _Returned]]:
    """Retry a sync or async function when its error has a transient cause.

    Connection errors, time-outs and HTTP or gRPC errors are told apart by themselves, and a
    server's `Retry-After` is honoured. The last error is raised as it is. A failed assertion or an
    inconclusive claim is never retried: asking until the answer is green is not a test.

    Args:
        attempts: The most calls, the first included.
        timeout_s: No wait may end later than this after the first call began.
        first_delay_s: The first backoff. It doubles, with jitter, up to 32 s.
        side_effect: A repeat would do harm, so retry only what surely was not processed.
        on: Further errors that mean a transient fault.
    """
    import tenacity

    if attempts < 1 or not timeout_s > 0 or not first_delay_s >= 0:
        raise UsageError("retrying needs attempts >= 1, timeout_s > 0 and first_delay_s >= 0")

    def decide(state: "RetryCallState") -> Decision | None:
        error = state.outcome.exception() if state.outcome else None
        facts = _facts(error, on) if isinstance(error, Exception) else None
        if facts is None:
            return None
        situation = Situation(
            effect=Effect.SIDE_EFFECT if side_effect else Effect.READ,
            failures=state.attempt_number,
            first_delay_s=first_delay_s,
            jitter=random.random(),
            **facts,
        )
        return retry_or_not(situation)

    return tenacity.retry(
        retry=lambda state: bool((decision := decide(state)) and decision.retry),
        wait=lambda state: decision.delay_s if (decision := decide(state)) else 0.0,
        stop=tenacity.stop_after_attempt(attempts) | tenacity.stop_before_delay(timeout_s),
        reraise=True,
    )


def _facts(error: Exception, on: _Errors) -> dict[str, Any] | None:
    """What the error says of the situation; None for one that a retry cannot mend."""
    if isinstance(error, AssertionError):
        return None
    if isinstance(error, DeviceAgentError):
        return {"trouble": Trouble.REPLY_LOST} if error.cause in _TRANSIENT_CAUSES else None
    if status := _status(error):
        return {"trouble": Trouble.STATUS, "status": status, **_hints(error)}
    # urllib wraps the socket's error.
    reason = getattr(error, "reason", None)
    kinds = type(reason if isinstance(reason, OSError) else error).__mro__
    for words, trouble in _TROUBLES:
        if any(word in kind.__name__ for kind in kinds for word in words):
            return {"trouble": trouble}
    return {"trouble": Trouble.REPLY_LOST} if isinstance(error, on) else None


def _status(error: Exception) -> int | None:
    if any(kind.__name__ == "RpcError" for kind in type(error).__mro__):
        code = getattr(error, "code", None)
        return status_of_grpc(code().name) if code else None
    for holder in (error, getattr(error, "response", None)):
        for name in ("status_code", "status", "code"):
            value = getattr(holder, name, None)
            if isinstance(value, int) and 400 <= value < 600:
                return value
    return None


def _hints(error: Exception) -> dict[str, Any]:
    response = getattr(error, "response", None)
    given: Mapping[str, str] = (
        getattr(error if response is None else response, "headers", None) or {}
    )
    headers = {name.lower(): value for name, value in given.items()}
    should_retry = {"true": True, "false": False}.get(headers.get("x-should-retry", ""))
    return {
        "retry_after_s": retry_after_s(headers, now_unix_s=time.time()),
        "should_retry": False if says_quota_is_spent(f"{error} {_body(error)}") else should_retry,
    }


def _body(error: Exception) -> object:
    try:
        return getattr(error, "body", None) or getattr(getattr(error, "response", None), "text", "")
    except RuntimeError:
        # A streamed response that nobody has read.
        return ""
