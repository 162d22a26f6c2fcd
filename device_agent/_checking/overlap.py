"""Says when a reader may start a second capture, and not wait behind the one under way."""

import math

from device_agent._checking.inputs import Input
from device_agent._checking.look import Look

# Waiting behind a quicker capture loses too little.
_QUICK_CAPTURE_S = 0.1


def second_capture_at_s(began_s: float, last: Input | None, moving: Look | None) -> float:
    """When one is worth starting, beside one that began at `began_s`. It may be never.

    `moving` is the latest look, if it takes a still to show that the screen has come to rest.
    """
    if last and began_s < last.delivered_s:
        # A capture from before an input says nothing of it.
        return last.delivered_s
    if moving is None or moving.before_effect or moving.span.seconds < _QUICK_CAPTURE_S:
        return math.inf
    due_s = moving.stillness.rests_at_s
    just_misses = began_s < due_s < began_s + 0.75 * moving.span.seconds
    return due_s if just_misses else math.inf
