"""The one error that crosses the contract."""

from device_agent_protos.causes import Cause


class InvalidInputError(ValueError):
    """A picture, claim or option that cannot be used, with a message fit for the user."""

    def __init__(self, message: str, *, cause: Cause = Cause.BAD_INPUT) -> None:
        super().__init__(message)
        self.cause = cause
