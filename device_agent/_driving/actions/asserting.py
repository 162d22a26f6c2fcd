"""An expect step: the checker's verdict, with an anchor, and through dropped links."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from device_agent._checking.checker import CheckOptions
from device_agent._checking.trail import Trail
from device_agent._core.result import Result, Verdict
from device_agent._driving.actions.open_device import OpenDevice
from device_agent._driving.actions.progress import Progress
from device_agent._driving.actions.recovery import MAX_RECONNECTIONS
from device_agent._driving.actions.step_context import StepContext
from device_agent._driving.actions.steps import Expect
from device_agent_protos.causes import Cause

_LINK_CAUSES = (Cause.LINK_LOST, Cause.DEVICE_OFFLINE, Cause.NO_DEVICE)
_Judged = tuple[Result, Trail]


@dataclass(frozen=True)
class Assertion:
    rig: OpenDevice
    step: Expect
    progress: Progress
    conclude: Callable[[Result, Trail], Result]
    """Has the last word on a result, and records it."""
    fresh: bool = False
    """A model's answer may not come from the cache."""

    def run(self) -> Result:
        step = self.step
        waiting = self.progress.deadline.within(step.wait)
        if not step.anchor:
            return self.conclude(*self._judge([step.expect], step.wait, step.holds)[0])
        if (refusal := self._refusal(self._judge([step.anchor], step.wait, 0)[0])) is not None:
            return refusal
        claim, anchor = self._judge([step.expect, step.anchor], waiting.remaining_s, step.holds)
        if claim[0] and anchor[0] and not _same_look(claim[1], anchor[1]):
            # The claim may have come true only because the anchor's screen went away.
            (anchor,) = self._judge([step.anchor], 0, 0)
        refusal = self._refusal(anchor) if claim[0].verdict is not Verdict.FAIL else None
        return self.conclude(*claim) if refusal is None else refusal

    def _refusal(self, anchor: _Judged) -> Result | None:
        result, trail = anchor
        if result:
            return None
        reason = f"this is the anchor of {self.step.expect!r}: {result.reason}"
        result = self.conclude(replace(result, reason=reason, assertion_id=None), trail)
        return None if result else result

    def _judge(self, claims: Sequence[str], wait_s: float, holds_s: float) -> list[_Judged]:
        step, progress = self.step, self.progress
        waiting = progress.deadline.within(wait_s)
        job = None if self._uses_camera() else self.rig.job(step.display, progress)
        for _ in range(MAX_RECONNECTIONS):
            judged = self._ask(job, claims, waiting.remaining_s, holds_s)
            dropped = any(r.verdict is Verdict.ERROR and r.cause in _LINK_CAUSES for r, _ in judged)
            # What happened on the screen during the gap is unknown, so a hold is not begun again.
            if not job or not dropped or holds_s or progress.deadline.expired:
                break
            job.reconnect()
        result, trail = judged[0]
        progress.seen = trail.observation or progress.seen
        if job and result and trail.observation:
            job.stage.remember(trail.observation, progress.deadline)
        return judged

    def _ask(
        self, job: StepContext | None, claims: Sequence[str], wait_s: float, holds_s: float
    ) -> list[_Judged]:
        step, deadline = self.step, self.progress.deadline
        options = CheckOptions(
            wait_s=round(wait_s, 1),
            holds_s=holds_s,
            critical=step.critical,
            region=step.region,
            context=step.context,
            assertion_id=step.id,
            bypass_cache=self.fresh,
        )
        checker = job.stage.checker if job else self.rig.camera(deadline)
        self.rig.recorder.release()
        with self.progress.timed("judge"):
            results = checker.check(claims, options, deadline)
        return list(zip(results, self.rig.recorder.release(), strict=True))

    def _uses_camera(self) -> bool:
        return bool(self.rig.settings.camera) and self.step.display is None


def _same_look(one: Trail, other: Trail) -> bool:
    return bool(one.observation and other.observation) and one.observation is other.observation
