"""Lets a model act toward a goal, step by step. Only the goal's claim can end it in success."""

from collections.abc import Callable
from dataclasses import dataclass

from device_agent._checking.trail import Trail
from device_agent._core.errors import DeviceAgentError, UsageError
from device_agent._core.observation import Observation
from device_agent._core.result import Result, Verdict
from device_agent._driving.actions import steps
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.stopped import broken
from device_agent._driving.api.session import Session
from device_agent._driving.goals.choices import step_for
from device_agent._driving.goals.loops import StopReason, Walk
from device_agent._results.store.run_model import StepRecord
from device_agent_protos.causes import FINDINGS, Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.v1.action_pb2 import Action, ChooseActionRequest

# The model can choose something else after these; anything else ends the attempt.
_MISSES = (Cause.TARGET_NOT_FOUND, Cause.AMBIGUOUS, Cause.UNREADABLE, Cause.ACTION_FAILED)
_WHY = {
    StopReason.REPEAT: "the model chose the same action on the same screen again",
    StopReason.CYCLE: "the screens went round in a cycle (A-B-A)",
}


@dataclass(frozen=True, kw_only=True)
class Goal:
    """What the model is to achieve, the claim that proves it, and the limits."""

    words: str
    until: steps.Expect
    max_steps: int
    budget_s: float


@dataclass(frozen=True, kw_only=True)
class Ending:
    """How an attempt at a goal ended."""

    stop: StopReason
    why: str
    result: Result
    """The claim's last verdict, or the trouble that ended the attempt."""
    taken: tuple[steps.Step, ...]


class _Ends(Exception):
    def __init__(self, stop: StopReason, why: str, result: Result | None = None) -> None:
        self.stop, self.why, self.result = stop, why, result


class GoalRunner:
    """Makes one attempt at one goal."""

    def __init__(self, session: Session, goal: Goal, show: Callable[[StepRecord], None]) -> None:
        self._session, self._goal, self._show = session, goal, show
        self._deadline = Deadline.after(goal.budget_s)
        self._told: list[str] = []
        self._taken: list[steps.Step] = []
        self._last: Result | None = None
        self._trail = Trail()
        self._walk = Walk(lambda a, b: not self._new_context().display.changes(a, b.frame))

    def run(self) -> Ending:
        """Verify, choose and act in turn, until the claim holds or there is a reason to stop."""
        try:
            while True:
                self._verify()
                self._advance()
        except _Ends as end:
            return self._ending(end.stop, end.why, end.result)
        except UsageError:
            raise
        except DeviceAgentError as error:
            claim, serial = self._goal.until.expect, self._session.device.serial
            trouble = Result(
                claim=claim,
                verdict=Verdict.ERROR,
                cause=error.cause,
                reason=str(error),
                device=serial,
            )
            return self._ending(StopReason.TROUBLE, str(error), trouble)

    def _verify(self) -> None:
        result = self._judge(fresh=False)
        earlier, self._last = self._last, result
        by_model = ("cloud", "cache")
        if (
            result
            and earlier is not None
            and {result.decided_by, earlier.decided_by} <= {*by_model}
        ):
            # A model that said no a moment ago must say yes twice.
            self._last = result = self._judge(fresh=True)
        if result:
            raise _Ends(StopReason.REACHED, "the claim holds")
        if result.cause is Cause.BUDGET_SPENT:
            raise _Ends(StopReason.MODEL_BUDGET, "the budget for models is spent")
        if result.verdict is Verdict.ERROR or result.cause in FINDINGS:
            raise _Ends(StopReason.TROUBLE, result.reason)

    def _judge(self, *, fresh: bool) -> Result:
        """It has a deadline of its own, so that the last action is always verified."""
        record = self._session.perform(self._goal.until, recorded=False, bypass_cache=fresh)
        self._trail = self._session.last_trail
        assert record.result is not None
        return record.result

    def _advance(self) -> None:
        context = self._new_context()
        seen = context.look()
        if len(self._told) >= self._goal.max_steps:
            raise _Ends(StopReason.STEP_CAP, f"the cap of {self._goal.max_steps} steps was reached")
        self._check_time()
        action = self._choose(context, seen)
        step = step_for(action, context, seen)
        if step is None:
            raise _Ends(StopReason.GAVE_UP, f"the model gave up: {action.reason}")
        if loop := self._walk.loop_in(seen, step.title):
            raise _Ends(loop, f"{_WHY[loop]}: {step.title}")
        self._take(step, context, seen)

    def _choose(self, context: StepContext, seen: Observation) -> Action:
        checker = context.display.checker
        request = ChooseActionRequest(
            screen=checker.screen(seen),
            goal=self._goal.words,
            steps_taken=self._told,
            cloud=checker.cloud_options(),
        )
        try:
            response = checker.sidecar.choose_action(
                request, self._deadline.within(context.deadline.remaining_s)
            )
        finally:
            self._check_time()
        checker.budget.charge(response.attempts)
        cause = Cause.from_wire(response.cause)
        if cause is Cause.BUDGET_SPENT:
            raise _Ends(StopReason.MODEL_BUDGET, "the budget for models is spent")
        if not response.HasField("action"):
            self._check_time(margin_s=1.0)
            raise broken(f"no action was chosen: {response.reason}", cause or Cause.INTERNAL)
        return response.action

    def _take(self, step: steps.Step, context: StepContext, seen: Observation) -> None:
        is_point = any(getattr(value, "point", None) for _, value in step)
        if is_point and context.display.clearly_differs(seen, context.look().frame):
            self._told.append(f"{step.title}: not done, as the screen changed meanwhile")
            return
        at_once = step.model_copy(update={"wait": 0.0} if hasattr(step, "wait") else {})
        record = self._session.perform(at_once, recorded=False, awaits_effect=True)
        self._show(record)
        if record.verdict is Verdict.PASS:
            self._taken.append(step)
        elif record.cause not in _MISSES:
            raise _Ends(StopReason.TROUBLE, record.reason, record.result)
        self._told.append(f"{step.title}: {record.reason or '; '.join(record.notes) or 'done'}")

    def _check_time(self, *, margin_s: float = 0.0) -> None:
        if self._deadline.remaining_s <= margin_s:
            raise _Ends(StopReason.TIME, f"the budget of {self._goal.budget_s:g} s is spent")

    def _new_context(self) -> StepContext:
        return StepContext(self._session.device)

    def _ending(self, stop: StopReason, why: str, result: Result | None) -> Ending:
        result = self._last if result is None else result
        assert result is not None
        trail = self._session.last_trail if result.kind == "action" else self._trail
        result = self._session.device.recorder.finish(result, trail)
        return Ending(stop=stop, why=why, result=result, taken=tuple(self._taken))
