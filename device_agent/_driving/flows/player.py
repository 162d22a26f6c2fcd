"""Goes through a flow's steps, branches and rounds, until one does not pass."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from device_agent._core.errors import UsageError
from device_agent._core.interruption import cleaning_up
from device_agent._core.reading import Reading
from device_agent._core.result import Verdict
from device_agent._driving.actions.step_runner import time_allowed_s
from device_agent._driving.actions.steps import Host, Looking, Read, Step
from device_agent._driving.api.conditions import ask, still_false
from device_agent._driving.api.session import Session
from device_agent._driving.flows.blocks import If, Repeat, condition_of, most_rounds
from device_agent._driving.flows.expressions import UnfitValue, Value
from device_agent._driving.flows.flow import Flow, PlacedStep
from device_agent._driving.flows.watcher import Watcher
from device_agent._results.store.run_model import StepRecord
from device_agent_protos.causes import Cause


class Player:
    """Plays one flow, once."""

    def __init__(self, session: Session, watcher: Watcher) -> None:
        self._session = session
        self._watcher = watcher
        self._stops = 0
        """How many steps have been red, apart from soft ones."""
        self._readings: dict[str, Value] = {}
        self._reached: set[int] = set()
        self._watched_next: list[Looking] = []

    def play(self, flow: Flow) -> None:
        try:
            self._session.phase = "setup"
            self._steps(flow.setup)
            self._session.phase = "steps"
            self._steps(flow.steps)
        finally:
            # After an interruption too: a bench must not be left driving.
            with cleaning_up():
                self._session.phase = "teardown"
                self._steps([s for s in flow.teardown if self._is_due(s)])
        if late := self._session.last_look():
            self._watcher.step_ended(late)

    def _is_due(self, placed: PlacedStep) -> bool:
        return placed.undoes is None or id(placed.undoes) in self._reached

    def _steps(self, steps: Sequence[PlacedStep]) -> None:
        for at, placed in enumerate(steps):
            is_over = self._stops and self._session.phase != "teardown"
            if is_over or (placed.late and not placed.late.names <= self._readings.keys()):
                self._keep(placed, StepRecord(title=placed.title, verdict=None))
                continue
            self._reached.add(id(placed))
            self._watched_next = _watched_after(placed.step, steps[at + 1 :])
            try:
                self._step(placed, self._filled(placed))
            except UsageError as error:
                # Such as a region that this device's profile lacks. The other flows still run.
                self._stops += 1
                self._keep(placed, _refusal(placed, error))

    def _filled(self, placed: PlacedStep) -> Step:
        late = placed.late
        return (
            late.fill({name: self._readings[name] for name in late.names}) if late else placed.step
        )

    def _step(self, placed: PlacedStep, step: Step) -> None:
        if isinstance(step, If):
            if (answer := self._ask(placed, step)) is not None:
                self._steps(placed.body if answer else placed.otherwise)
        elif isinstance(step, Repeat):
            self._repeat(placed, step)
        else:
            self._perform(placed, step)

    def _repeat(self, placed: PlacedStep, step: Step) -> None:
        rounds, stops, until = most_rounds(step), self._stops, condition_of(step)
        for done in range(rounds):
            if not until:
                title = f"repeat: round {done + 1} of {rounds}"
                self._keep(placed, StepRecord(title=title, verdict=Verdict.PASS))
            elif self._ask(placed, step) is not False:
                return
            self._steps(placed.body)
            if self._stops > stops:
                return
        if until:
            self._ask(placed, step, if_false=still_false(rounds))

    def _ask(self, placed: PlacedStep, step: Step, if_false: str = "") -> bool | None:
        condition, answer = condition_of(step), None
        assert condition is not None

        def perform() -> StepRecord:
            nonlocal answer
            answer, record = ask(self._session, condition, placed.place, if_false=if_false)
            return record

        self._watched(condition, perform)
        return answer

    def _perform(self, placed: PlacedStep, step: Step) -> None:
        def perform() -> StepRecord:
            if isinstance(step, Read):
                self._readings.pop(step.into or "", None)
            record = self._session.perform(
                step,
                location=placed.place,
                folder=placed.folder,
                in_flow=True,
                followed_by=self._watched_next,
            )
            return self._remember(step, record) if isinstance(step, Read) else record

        self._watched(step, perform)

    def _remember(self, step: Read, record: StepRecord) -> StepRecord:
        reading = record.result
        if not isinstance(reading, Reading) or reading.text is None:
            return record
        if step.into:
            self._readings[step.into] = Value(reading.text, reading.number, reading.unit)
        note = f"{step.into or 'it'} is {reading.text!r}"
        return self._session.amend(replace(record, notes=(note, *record.notes)))

    def _watched(self, step: Step, perform: Callable[[], StepRecord]) -> None:
        session, done = self._session, len(self._session.steps)
        self._watcher.step_began(step.title, time_allowed_s(step, session.device.settings))
        try:
            record = perform()
        except KeyboardInterrupt:
            for record in session.steps[done:]:
                self._watcher.step_ended(record)
            raise
        is_about_claim = record.result is not None and record.result.kind != "action"
        goes_on = getattr(step, "soft", False) and is_about_claim
        self._stops += record.verdict is not Verdict.PASS and not goes_on
        self._watcher.step_ended(record)

    def _keep(self, placed: PlacedStep, record: StepRecord) -> None:
        self._watcher.step_ended(self._session.keep(replace(record, location=placed.place)))


def _watched_after(action: Step, later: Sequence[PlacedStep]) -> list[Looking]:
    """The steps before the next action that are timed, or that look at another display."""
    looking = takewhile(lambda step: isinstance(step, Looking), (placed.step for placed in later))
    # A host command may be what switches the device on.
    acted_on = None if isinstance(action, Host) else (None, getattr(action, "display", None))
    return [
        step
        for step in looking
        if isinstance(step, Looking)
        and (getattr(step, "within", None) or (acted_on and step.display not in acted_on))
    ]


def _refusal(placed: PlacedStep, error: UsageError) -> StepRecord:
    is_doubt = isinstance(error.__cause__, UnfitValue)
    return StepRecord(
        title=placed.title,
        verdict=Verdict.INCONCLUSIVE if is_doubt else Verdict.ERROR,
        cause=Cause.AMBIGUOUS if is_doubt else error.cause,
        reason=str(error.__cause__ if is_doubt else error),
    )
