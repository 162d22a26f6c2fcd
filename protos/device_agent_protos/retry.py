"""Retry or not: one pure function for adb, gRPC and providers. The status alone never decides."""

import contextlib
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

MAX_BACKOFF_S = 32.0
STALE_GRACE_S = 24 * 3600.0

_SPENT = re.compile(
    r"credit.balance|spend_limit|usage.limit"  # OpenAI, Anthropic
    r"|billing_(error|hard_limit|required)"
    r"|PerDay|limit: 0\b|\"quotaValue\": \"0\""  # Gemini
    r"|Arrearage|SetLimitExceeded|AccountOverdue",  # DashScope, Doubao
    re.IGNORECASE,
)
# As google.rpc.Code maps them.
_HTTP_STATUS_OF_GRPC = {
    "CANCELLED": 499,
    "INVALID_ARGUMENT": 400,
    "FAILED_PRECONDITION": 400,
    "OUT_OF_RANGE": 400,
    "UNAUTHENTICATED": 401,
    "PERMISSION_DENIED": 403,
    "NOT_FOUND": 404,
    "ALREADY_EXISTS": 409,
    "ABORTED": 409,
    "RESOURCE_EXHAUSTED": 429,
    "UNIMPLEMENTED": 501,
    "UNAVAILABLE": 503,
    "DEADLINE_EXCEEDED": 504,
}


class Effect(StrEnum):
    """What doing the call twice would do."""

    READ = "read"
    DEDUPLICATED = "deduplicated"
    """It carries an id by which the receiver recognises a repeat."""
    IDEMPOTENT = "idempotent"
    """It ends in one state however often it runs: stop an app, set a switch after reading it."""
    SIDE_EFFECT = "side_effect"
    """A tap, swipe, key or typed text."""


class Trouble(StrEnum):
    STATUS = "status"
    """The other side answered with an error status."""
    NOT_SENT = "not_sent"
    REPLY_LOST = "reply_lost"
    TIMED_OUT = "timed_out"
    UNUSABLE_REPLY = "unusable_reply"
    """Truncated or malformed."""
    DEVICE_NOT_FOUND = "device_not_found"
    SCREEN_CHANGED = "screen_changed"
    DISPLAY_EXPIRED = "display_expired"


class When(StrEnum):
    NOW = "now"
    AFTER_DELAY = "after a delay"
    NO = "no"


class Instead(StrEnum):
    """What to do in place of a retry."""

    LOOK_FIRST = "look first"
    NEXT_MODEL = "next model"
    LOCATE_AGAIN = "locate again"
    LOOK_UP_DISPLAY = "look the display up again"
    USE_STALE = "use the stale verdict"


@dataclass(frozen=True, kw_only=True)
class Situation:
    effect: Effect
    trouble: Trouble
    status: int | None = None
    """HTTP; see `status_of_grpc`."""
    retry_after_s: float | None = None
    should_retry: bool | None = None
    """The server's own word, which outranks the status: False for a spent quota."""
    just_connected: bool = False
    """The device was connected or rebooted a moment ago."""
    cache_expired_s_ago: float | None = None
    """Set when an expired verdict for identical pixels is at hand."""
    critical: bool = False
    failures: int = 1
    """How many times this call has failed, this time included."""
    first_delay_s: float = 1.0
    jitter: float = 0.0
    """A random number from 0 to 1, drawn by the caller so that the function stays pure."""


@dataclass(frozen=True)
class Decision:
    when: When
    reason: str
    delay_s: float = 0.0
    instead: Instead | None = None

    @property
    def retry(self) -> bool:
        return self.when is not When.NO


def retry_or_not(situation: Situation) -> Decision:
    """The caller bounds the number of attempts, and keeps any delay inside its deadline."""
    match situation.trouble:
        case Trouble.SCREEN_CHANGED:
            return _no("the screen changed after the target was located", Instead.LOCATE_AGAIN)
        case Trouble.DISPLAY_EXPIRED:
            return _no("the display's id has expired", Instead.LOOK_UP_DISPLAY)
        case Trouble.DEVICE_NOT_FOUND if situation.just_connected:
            return _later(situation, "the device is still coming up")
        case Trouble.DEVICE_NOT_FOUND:
            return _no("the device is not there")
        case Trouble.NOT_SENT:
            return _later(situation, "nothing was sent")
        case Trouble.STATUS:
            return _by_status(situation)
        case _:
            return _without_an_answer(situation)


def backoff_s(failures: int, *, first_delay_s: float = 1.0, jitter: float = 0.0) -> float:
    """Doubles up to 32 s. Jitter adds up to half, or takes up to a quarter at the cap."""
    delay_s = first_delay_s * 2.0 ** min(failures - 1, 64)
    if delay_s >= MAX_BACKOFF_S:
        return MAX_BACKOFF_S * (1 - jitter / 4)
    return min(MAX_BACKOFF_S, delay_s * (1 + jitter / 2))


def status_of_grpc(code_name: str) -> int:
    """The HTTP status that means the same as a `grpc.StatusCode`'s name."""
    return _HTTP_STATUS_OF_GRPC.get(code_name, 500)


def retry_after_s(headers: Mapping[str, str], *, now_unix_s: float) -> float | None:
    """The delay that HTTP headers ask for, in milliseconds, in seconds or as a date."""
    from email.utils import mktime_tz, parsedate_tz

    for name, unit_s in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        with contextlib.suppress(ValueError):
            delay_s = float(headers.get(name, "")) * unit_s
            if math.isfinite(delay_s) and delay_s >= 0:
                return delay_s
    with contextlib.suppress(ValueError, OverflowError):
        if date := parsedate_tz(headers.get("retry-after", "")):
            return max(0.0, mktime_tz(date) - now_unix_s)
    return None


def says_quota_is_spent(error_body: str, *, throttles_too: bool = False) -> bool:
    """`throttles_too` is for DashScope, whose `insufficient_quota` can pass in a minute."""
    out_of_quota = "insufficient_quota" in error_body and not throttles_too
    return out_of_quota or bool(_SPENT.search(error_body))


def _without_an_answer(situation: Situation) -> Decision:
    if situation.effect is Effect.SIDE_EFFECT:
        return _no("it may have happened", Instead.LOOK_FIRST)
    if situation.trouble is Trouble.UNUSABLE_REPLY:
        return Decision(When.NOW, "the reply was unusable, and the server is up")
    lost_once = situation.trouble is Trouble.REPLY_LOST and situation.failures == 1
    if lost_once and situation.effect is Effect.IDEMPOTENT:
        return Decision(When.NOW, "doing it twice ends in the same state")
    return _later(situation, "no reply came, and a repeat is harmless")


def _by_status(situation: Situation) -> Decision:
    status = situation.status or 500
    if situation.should_retry is False:
        return _no("the server says that the failure is permanent", Instead.NEXT_MODEL)
    if status == 429:
        return _later(situation, "rate limited before any processing")
    if status < 500 and status != 408 and not situation.should_retry:
        return _no(f"status {status} needs a fix, not a retry")
    if situation.effect is Effect.SIDE_EFFECT:
        return _no("it may have happened", Instead.LOOK_FIRST)
    if status == 504 and _stale_will_do(situation):
        return _no("a verdict for identical pixels expired under a day ago", Instead.USE_STALE)
    if status == 501:
        return _no("the server does not implement the call")
    return _later(situation, f"status {status} is transient, and a repeat is harmless")


def _stale_will_do(situation: Situation) -> bool:
    expired_s_ago = situation.cache_expired_s_ago
    return not situation.critical and expired_s_ago is not None and expired_s_ago < STALE_GRACE_S


def _later(situation: Situation, reason: str) -> Decision:
    delay_s = situation.retry_after_s
    if delay_s is None:
        delay_s = backoff_s(
            situation.failures, first_delay_s=situation.first_delay_s, jitter=situation.jitter
        )
    return Decision(When.AFTER_DELAY, reason, max(0.0, delay_s))


def _no(reason: str, instead: Instead | None = None) -> Decision:
    return Decision(When.NO, reason, instead=instead)
