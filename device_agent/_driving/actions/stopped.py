"""How a step says that it cannot go on."""

from device_agent._core.errors import DeviceError
from device_agent._core.result import Verdict
from device_agent_protos.causes import Cause


class Stopped(DeviceError):
    """Ends a step. `run_step` turns it into a result with this verdict."""

    def __init__(
        self,
        verdict: Verdict,
        cause: Cause,
        reason: str,
        *,
        expected: str | None = None,
        seen: str | None = None,
    ) -> None:
        super().__init__(reason, cause=cause)
        self.verdict = verdict
        self.expected = expected
        self.seen = seen


def broken(reason: str, cause: Cause = Cause.ACTION_FAILED) -> Stopped:
    return Stopped(Verdict.ERROR, cause, reason)


def gist(output: str) -> str:
    """The line of a command's output that says most about its failure."""
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    marks = ("Exception:", "Error:", "Failure", "error:")
    blamed = [line for line in lines if any(mark in line for mark in marks)]
    return (blamed or lines[-1:] or ["no output"])[0][:300]
