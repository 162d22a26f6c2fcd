"""Every error that the agent raises. The message is one line that names the cause."""

from typing import TYPE_CHECKING

from device_agent_protos.causes import Cause

if TYPE_CHECKING:
    from device_agent._core.result import Result


class DeviceAgentError(Exception):
    """The root of all errors."""

    exit_code = 4

    def __init__(self, message: str, *, cause: Cause = Cause.INTERNAL) -> None:
        super().__init__(message)
        self.cause = cause


class UsageError(DeviceAgentError):
    """Bad usage, configuration or input file."""

    exit_code = 2

    def __init__(self, message: str, *, cause: Cause = Cause.BAD_INPUT) -> None:
        super().__init__(message, cause=cause)


class DeviceError(DeviceAgentError):
    """A device or camera could not be reached, read or driven. The message names it."""


class SidecarError(DeviceAgentError):
    """The sidecar could not be started or asked."""


class ClaimNotPassed(DeviceAgentError):
    """`expect` got something other than a pass; `result` says what."""

    def __init__(self, result: "Result") -> None:
        super().__init__(result.describe(), cause=result.cause or Cause.INTERNAL)
        self.result = result
        self.exit_code = result.verdict.exit_code


class ClaimFailed(ClaimNotPassed, AssertionError):
    """The claim is false. Only this one is an AssertionError: doubt never poses as a fail."""


class ClaimInconclusive(ClaimNotPassed):
    """The judge looked and could not tell."""


class ClaimError(ClaimNotPassed):
    """The judge could not look or ask."""


# A traceback should show the name that users import.
_CLAIM_ERRORS = (ClaimNotPassed, ClaimFailed, ClaimInconclusive, ClaimError)
for _public in (DeviceAgentError, UsageError, DeviceError, *_CLAIM_ERRORS):
    _public.__module__ = "device_agent"
