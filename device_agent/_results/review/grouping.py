"""Which results need a person, and which of them are one problem."""

from device_agent._checking.trail import Trail
from device_agent._core.result import Result, Verdict
from device_agent._results.review.fingerprint import question_key
from device_agent._results.review.ticket import Kind
from device_agent._results.store.stored import dumps
from device_agent_protos.causes import Cause
from device_agent_protos.common.values import READ

# Whoever typed the command is told at once, and nobody else could help.
_MISTAKES = (Cause.BAD_INPUT, Cause.TOO_LARGE, Cause.SEVERAL_DEVICES, Cause.MODEL_NOT_OFFERED)
# A device that dies gives several of these in turn.
_DEVICE_GONE = (
    Cause.NO_DEVICE,
    Cause.DEVICE_OFFLINE,
    Cause.DEVICE_UNAUTHORIZED,
    Cause.LINK_LOST,
    Cause.OUTCOME_UNKNOWN,
)
_SIDECAR_TROUBLE = (Cause.SIDECAR_UNAVAILABLE, Cause.OVERLOADED)
_NEVER_JUDGED = (Cause.DEADLINE, Cause.INTERNAL, Cause.CAPTURE_FAILED)


def kind_of(result: Result, trail: Trail) -> Kind | None:
    """The kind of ticket that a result needs, if it needs one."""
    if result.verdict is Verdict.PASS or result.cause in _MISTAKES or result.kind == READ:
        return None
    if result.verdict is Verdict.ERROR and _broken_part(result):
        return "breakage"
    if result.kind == "action":
        return "recovery"
    if result.verdict is Verdict.FAIL:
        return None
    never_judged = result.verdict is Verdict.ERROR and result.cause in _NEVER_JUDGED
    if not trail.observation or (never_judged and not result.attempts):
        return "breakage"
    return "watch" if trail.over_time else "question"


def subject_of(kind: Kind, result: Result, trail: Trail) -> str:
    """What a repeat has in common with its ticket, apart from the screen."""
    if kind == "question":
        return question_key(result.claim, trail)
    if kind == "breakage":
        return dumps([kind, *(_broken_part(result) or (result.cause, result.device))])
    return dumps([kind, result.cause, result.claim])


def _broken_part(result: Result) -> tuple[str, ...]:
    """The device or the sidecar, if it is out of reach. That is one problem for every step."""
    serial = (result.device or "").partition(" display ")[0]
    # A host command or the judge can run out of time too; the link's messages name the device.
    frozen = result.cause is Cause.DEADLINE and result.reason.startswith(f"{serial}: ")
    if result.cause in _DEVICE_GONE or frozen:
        return ("device", serial)
    return ("sidecar",) if result.cause in _SIDECAR_TROUBLE else ()
