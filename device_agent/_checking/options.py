"""How claims are to be checked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from device_agent._core.errors import UsageError
from device_agent._core.quotations import EMPTY_QUOTATION, has_empty_quotation
from device_agent._core.settings import Settings
from device_agent_protos.causes import Cause
from device_agent_protos.cloud_config import split_model
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.limits import MAX_CLAIM_CHARS


@dataclass(frozen=True, kw_only=True)
class CheckOptions:
    wait_s: float = 0.0
    holds_s: float = 0.0
    within_s: float | None = None
    """The claim must come true so soon after the last input."""
    never: bool = False
    """The claim must not come true in `within_s`."""
    timeout_s: float | None = None
    """The settings' timeout by default."""
    critical: bool = False
    region: str | None = None
    """A region of the profile, or LEFT,TOP,RIGHT,BOTTOM in device pixels."""
    context: str | None = None
    explain: bool = False
    assertion_id: str | None = None
    skip_precheck: bool = False
    bypass_cache: bool = False
    reads: bool = False
    """Each claim names a value to read, and its result is a Reading."""

    def __post_init__(self) -> None:
        spans = {"wait": self.wait_s, "holds": self.holds_s, "timeout": self.timeout_s or 0.0}
        for name, seconds in spans.items():
            if not math.isfinite(seconds) or seconds < 0:
                raise UsageError(f"{name} must be 0 or more seconds, not {seconds:g}")

    @property
    def is_over_time(self) -> bool:
        """Whether one picture can never answer it."""
        return bool(self.holds_s or self.within_s)

    def time_allowed_s(self, settings: Settings) -> float:
        """A timeout that the user set is final; the default one makes room for waiting."""
        if self.timeout_s or "timeout" in settings.model_fields_set:
            return self.timeout_s or settings.timeout
        return settings.timeout + self.wait_s + self.holds_s + (self.within_s or 0.0)


def check_claims(claims: Sequence[str]) -> None:
    if not claims:
        raise UsageError("no claim was given")
    for claim in claims:
        if not claim.strip():
            raise UsageError("a claim is empty; say what should be true of the screen")
        if has_empty_quotation(claim):
            raise UsageError(f"the claim {claim!r} {EMPTY_QUOTATION}")
        if len(claim) > MAX_CLAIM_CHARS:
            message = f"a claim is over the limit of {MAX_CLAIM_CHARS:,} characters"
            raise UsageError(message, cause=Cause.TOO_LARGE)
        if any("\ud800" <= character <= "\udfff" for character in claim):
            raise UsageError(
                f"the claim {claim!a} is not UTF-8 text; check the terminal's encoding"
            )


def check_models(settings: Settings) -> None:
    try:
        for model in settings.models:
            split_model(model)
    except InvalidInputError as error:
        raise UsageError(str(error)) from error
