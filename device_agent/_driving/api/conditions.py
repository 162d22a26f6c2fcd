"""Asks whether a claim is true, where "no" is an answer and not a failure."""

from dataclasses import replace

from device_agent._core.result import Verdict
from device_agent._driving.actions.steps import Expect
from device_agent._driving.actions.values import Seconds
from device_agent._driving.api.session import Session
from device_agent._results.store.run_model import StepRecord
from device_agent._results.wording import count


class Condition(Expect):
    """The claim of an `if` or an `until`."""

    wait: Seconds = 0.0
    word: str = "if"

    @property
    def title(self) -> str:
        return self.word + super().title.removeprefix(self.verb)


def ask(
    session: Session, condition: Condition, location: str, *, if_false: str = ""
) -> tuple[bool | None, StepRecord]:
    """Return the answer and its step. Without an answer, the step is not a pass.

    Only trouble with the device leaves evidence, a ticket and a mark in the history. With
    `if_false`, which gives the reason, a false claim is a failure and is recorded as one too.
    """
    record = session.perform(condition, location=location, recorded=False)
    assert record.result is not None
    recorder, trail = session.device.recorder, session.last_trail
    result, answer, notes = recorder.with_decision(record.result, trail), None, record.notes
    if result.kind == "action":
        result = recorder.finish(result, trail)
    elif result.verdict is Verdict.FAIL and if_false:
        result = recorder.finish(replace(result, reason=f"{if_false}: {result.reason}"), trail)
    elif result.verdict in (Verdict.PASS, Verdict.FAIL):
        answer = bool(result)
        notes = ("true" if answer else "false", *notes)
        # Filed as an action, so that no report counts it as an assertion that passed.
        as_step = replace(result, claim=condition.title, kind="action", expected=None)
        result = replace(as_step, verdict=Verdict.PASS, cause=None)
    reason = "" if result else result.reason
    outcome = replace(record, verdict=result.verdict, cause=result.cause, reason=reason)
    return answer, session.amend(replace(outcome, result=result, notes=notes))


def still_false(rounds: int) -> str:
    """Why a loop fails that has used all of its rounds."""
    return f"still false after {count(rounds, 'round')}"
