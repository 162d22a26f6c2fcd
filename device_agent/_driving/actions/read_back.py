"""Reads back the state that a step has set: a device may accept a command and ignore it."""

from collections.abc import Callable
from typing import TypeVar

from device_agent._driving.actions.step_context import StepContext

_T = TypeVar("_T")
PATIENCE_S = 5.0
_POLL_S = 0.25
# The rest of the step's time is for looking at the screen and at the log.
_SHARE_OF_TIME = 0.8


def read_back(
    context: StepContext,
    read: Callable[[], _T],
    has_taken: Callable[[_T], object],
    *,
    patience_s: float | None = None,
) -> _T:
    """Read until the state has taken or patience ends, and return the last reading."""
    seconds = PATIENCE_S if patience_s is None else patience_s
    until = context.deadline.within(min(seconds, _SHARE_OF_TIME * context.deadline.remaining_s))
    while not has_taken(state := read()) and not until.expired:
        until.sleep(_POLL_S)
    return state
