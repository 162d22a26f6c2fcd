"""Noticing that a model is going round in circles."""

from collections.abc import Callable
from enum import StrEnum

from device_agent._core.observation import Observation


class StopReason(StrEnum):
    REACHED = "reached"
    STEP_CAP = "step_cap"
    TIME = "time_budget"
    MODEL_BUDGET = "model_budget"
    REPEAT = "repeated_action"
    CYCLE = "cycle"
    GAVE_UP = "gave_up"
    TROUBLE = "trouble"


class Walk:
    """The screens so far, and what was done on each."""

    def __init__(self, same: Callable[[Observation, Observation], bool]) -> None:
        self._same = same
        self._screens: list[Observation] = []
        self._moves: list[tuple[int, str]] = []

    def loop_in(self, seen: Observation, action: str) -> StopReason | None:
        """Going back once is how a wrong turn is mended; taking the same turn again is a loop."""
        move = (self._number_of(seen), action)
        screens = [screen for screen, _ in (*self._moves, move)]
        if move in self._moves:
            left_it = set(screens[self._moves.index(move) :]) != {move[0]}
            return StopReason.CYCLE if left_it else StopReason.REPEAT
        self._moves.append(move)
        last = screens[-4:]
        return StopReason.CYCLE if len(set(last)) == 2 and last[:2] == last[2:] else None

    def _number_of(self, seen: Observation) -> int:
        for number, known in enumerate(self._screens):
            if self._same(known, seen):
                return number
        self._screens.append(seen)
        return len(self._screens) - 1
