"""Letting a crash, a reboot or a lost lease overturn a step's result."""

from dataclasses import replace

from device_agent._core.errors import DeviceAgentError
from device_agent._core.result import Result, Verdict
from device_agent._driving.actions.health import DeviceProblem
from device_agent._driving.actions.open_device import OpenDevice
from device_agent._driving.actions.progress import Progress
from device_agent._driving.actions.stopped import broken
from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline

# Its own allowance, for a step that used all of its time.
_GLANCE_S = 3.0


class DeviceProblems:
    def __init__(self, rig: OpenDevice) -> None:
        self._rig = rig
        self.app: str | None = None
        """Outranks the settings' app."""
        self.launched: set[str] = set()

    def begin(self, progress: Progress) -> None:
        """What happened before the first step is not this run's."""
        if not self._rig.health.has_baseline:
            self._news(progress, patient=True)

    def apply(self, result: Result, progress: Progress, *, patient: bool = True) -> Result:
        """With `patient`, a pass does not stand until the device has been asked."""
        patient = patient and bool(result)
        try:
            self._rig.confirm_lease()
        except DeviceAgentError as error:
            # What the screen showed may have been another job's doing.
            return _overturned(result, Verdict.ERROR, error.cause, str(error))
        try:
            finding = self.first(progress, patient=patient)
        except DeviceAgentError as error:
            reason = f"could not check for a crash or a reboot: {error}"
            return _overturned(result, Verdict.ERROR, error.cause, reason)
        if finding is None:
            return result
        advice = "" if self._apps() or not finding.package else "; name your app to ignore others"
        return _overturned(result, Verdict.FAIL, finding.cause, finding.what + advice)

    def first(self, progress: Progress, *, patient: bool) -> DeviceProblem | None:
        blocking = []
        for finding in self._news(progress, patient=patient):
            if finding.concerns(self._apps()) and not self._rig.settings.allow_crashes:
                blocking.append(finding)
            else:
                progress.note(finding.what)
        trouble = self._rig.health.log_trouble
        if trouble and patient and not blocking and not self._rig.settings.allow_crashes:
            advice = "turn logging on, or go without the check by --allow-crashes"
            raise broken(f"logcat failed ({trouble}); {advice}", Cause.UNSUPPORTED)
        return blocking[0] if blocking else None

    def _apps(self) -> set[str]:
        app = self.app or self._rig.settings.app
        return {app.partition("/")[0], *self.launched} if app else set()

    def _news(self, progress: Progress, *, patient: bool) -> list[DeviceProblem]:
        rig, link = self._rig, self._rig.link
        if link is None:
            return []

        def read() -> list[DeviceProblem]:
            left_s = progress.deadline.remaining_s if patient else 0.0
            with progress.timed("health"):
                return rig.health.news(link, Deadline.after(max(left_s, _GLANCE_S)))

        try:
            return rig.recovery.persist(link, read, progress) if patient else read()
        except DeviceAgentError:
            if patient:
                raise
            return []


def _overturned(result: Result, verdict: Verdict, cause: Cause, reason: str) -> Result:
    """Filed as an action's: it is about the device, so no decision on the claim may answer it."""
    return replace(
        result,
        verdict=verdict,
        cause=cause,
        reason=reason,
        kind="action",
        confidence=0.0,
        decided_by=None,
        leaning=None,
        expected=None,
        seen=None,
        witnesses=(),
    )
