import pytest

from device_agent_protos.retry import (
    Effect,
    Instead,
    Situation,
    Trouble,
    When,
    backoff_s,
    retry_or_not,
    status_of_grpc,
)

HOUR_S = 3600
NOW = (When.NOW, 0, None)


def call(effect, trouble=Trouble.STATUS, **facts):
    return Situation(effect=effect, trouble=trouble, **facts)


def after(delay_s):
    return When.AFTER_DELAY, delay_s, None


def no(instead=None):
    return When.NO, 0, instead


RULES = {
    "a de-duplicated judge request waits out UNAVAILABLE": (
        call(Effect.DEDUPLICATED, status=status_of_grpc("UNAVAILABLE")),
        after(1),
    ),
    "a side effect may have happened despite 503 with a hint": (
        call(Effect.SIDE_EFFECT, status=503, retry_after_s=2),
        no(Instead.LOOK_FIRST),
    ),
    "setting a switch is repeated at once when the reply is lost": (
        call(Effect.IDEMPOTENT, Trouble.REPLY_LOST),
        NOW,
    ),
    "429 with a hint waits that long, even for a side effect": (
        call(Effect.SIDE_EFFECT, status=429, retry_after_s=7),
        after(7),
    ),
    "a status marked permanent goes to the next model": (
        call(Effect.READ, status=429, retry_after_s=1, should_retry=False),
        no(Instead.NEXT_MODEL),
    ),
    "a tap whose reply is lost needs a look first": (
        call(Effect.SIDE_EFFECT, Trouble.REPLY_LOST),
        no(Instead.LOOK_FIRST),
    ),
    "stopping an app is repeated at once when the reply is lost": (
        call(Effect.IDEMPOTENT, Trouble.REPLY_LOST, jitter=0.9),
        NOW,
    ),
    "a read waits as long as 503 asks": (call(Effect.READ, status=503, retry_after_s=5), after(5)),
    "a screen that changed before the tap means locating again": (
        call(Effect.SIDE_EFFECT, Trouble.SCREEN_CHANGED),
        no(Instead.LOCATE_AGAIN),
    ),
    "429 without a hint backs off": (call(Effect.READ, status=429, failures=3), after(4)),
    "any other 4xx is final": (call(Effect.READ, status=422, retry_after_s=1), no()),
    "a device is awaited just after a connect or reboot": (
        call(Effect.READ, Trouble.DEVICE_NOT_FOUND, just_connected=True),
        after(1),
    ),
    "an expired display id is looked up again": (
        call(Effect.READ, Trouble.DISPLAY_EXPIRED),
        no(Instead.LOOK_UP_DISPLAY),
    ),
    "504 falls back on a verdict that expired under a day ago": (
        call(Effect.READ, status=504, cache_expired_s_ago=23 * HOUR_S),
        no(Instead.USE_STALE),
    ),
}
EDGES = {
    "a critical claim never takes a stale verdict": (
        call(Effect.READ, status=504, cache_expired_s_ago=60, critical=True),
        after(1),
    ),
    "a verdict that expired over a day ago is not used": (
        call(Effect.READ, status=504, cache_expired_s_ago=25 * HOUR_S),
        after(1),
    ),
    "only 504 falls back on a stale verdict": (
        call(Effect.READ, status=503, cache_expired_s_ago=60),
        after(1),
    ),
    "a device that was not just connected is not awaited": (
        call(Effect.READ, Trouble.DEVICE_NOT_FOUND),
        no(),
    ),
    "a tap that was never sent may be sent": (call(Effect.SIDE_EFFECT, Trouble.NOT_SENT), after(1)),
    "a tap that timed out needs a look first": (
        call(Effect.SIDE_EFFECT, Trouble.TIMED_OUT),
        no(Instead.LOOK_FIRST),
    ),
    "a link that keeps dropping is not hammered": (
        call(Effect.IDEMPOTENT, Trouble.REPLY_LOST, failures=2),
        after(2),
    ),
    "408 is a time-out, not a mistake": (call(Effect.READ, status=408), after(1)),
    "the server may call a 4xx retryable": (
        call(Effect.READ, status=409, should_retry=True),
        after(1),
    ),
    "the server's word does not make a side effect safe": (
        call(Effect.SIDE_EFFECT, status=409, should_retry=True),
        no(Instead.LOOK_FIRST),
    ),
    "an unimplemented call stays so": (call(Effect.READ, status=501), no()),
    "a malformed reply is asked for again": (call(Effect.READ, Trouble.UNUSABLE_REPLY), NOW),
}


@pytest.mark.parametrize("rule", [*RULES, *EDGES])
def test_retry_or_not(rule):
    situation, expected = (RULES | EDGES)[rule]
    decision = retry_or_not(situation)
    assert (decision.when, decision.delay_s, decision.instead) == expected
    assert decision.reason


def test_backoff_doubles_from_one_second_to_thirty_two():
    delays = [backoff_s(failures) for failures in (1, 2, 3, 4, 5, 6, 7, 5000)]
    assert delays == [1, 2, 4, 8, 16, 32, 32, 32]


def test_jitter_spreads_every_delay_and_stays_under_the_cap():
    for failures in range(1, 10):
        assert backoff_s(failures) != backoff_s(failures, jitter=1) <= 32
