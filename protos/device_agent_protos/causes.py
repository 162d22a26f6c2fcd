"""Why a claim or a step did not get a plain answer."""

from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from device_agent_protos.v1 import cause_pb2


class Cause(StrEnum):
    """Mirrors `Cause` in cause.proto; the values are what users see in JSON."""

    # The claim and the judge
    UNPARSED_CLAIM = "unparsed_claim"
    LOW_CONFIDENCE = "low_confidence"
    AMBIGUOUS = "ambiguous"
    WITNESSES_DISAGREE = "witnesses_disagree"
    NEEDS_SECOND_WITNESS = "needs_second_witness"
    TARGET_NOT_FOUND = "target_not_found"
    # The frame
    UNSETTLED = "unsettled"
    UNREADABLE = "unreadable"
    REDACTED = "redacted"
    BLANK_SCREEN = "blank_screen"
    PROTECTED_SCREEN = "protected_screen"
    # The device
    NO_DEVICE = "no_device"
    SEVERAL_DEVICES = "several_devices"
    DEVICE_UNAUTHORIZED = "device_unauthorized"
    DEVICE_OFFLINE = "device_offline"
    DEVICE_BUSY = "device_busy"
    LINK_LOST = "link_lost"
    CAPTURE_FAILED = "capture_failed"
    DISPLAY_NOT_FOUND = "display_not_found"
    ACTION_FAILED = "action_failed"
    OUTCOME_UNKNOWN = "outcome_unknown"
    UNSUPPORTED = "unsupported"
    APP_CRASHED = "app_crashed"
    APP_NOT_RESPONDING = "app_not_responding"
    UNEXPECTED_REBOOT = "unexpected_reboot"
    # The sidecar
    SIDECAR_UNAVAILABLE = "sidecar_unavailable"
    OVERLOADED = "overloaded"
    TOO_LARGE = "too_large"
    MODEL_NOT_OFFERED = "model_not_offered"
    # Providers
    TIMEOUT = "timeout"
    NETWORK = "network"
    RATE_LIMITED = "rate_limited"
    OUTAGE = "outage"
    QUOTA_SPENT = "quota_spent"
    BAD_KEY = "bad_key"
    REFUSED = "refused"
    REJECTED = "rejected"
    TRUNCATED = "truncated"
    MALFORMED = "malformed"
    MODEL_UNSURE = "model_unsure"
    SPLIT_VOTE = "split_vote"
    BUDGET_SPENT = "budget_spent"
    # Anywhere
    DEADLINE = "deadline"
    BAD_INPUT = "bad_input"
    INTERNAL = "internal"
    # Added since, in the order of the contract
    TIMING_UNCLEAR = "timing_unclear"

    def to_wire(self) -> "cause_pb2.Cause":
        from device_agent_protos.v1 import cause_pb2

        number: cause_pb2.Cause = getattr(cause_pb2, f"CAUSE_{self.name}")
        return number

    @classmethod
    def from_wire(cls, number: int) -> "Cause | None":
        """None for no cause; INTERNAL for one that only a newer peer knows."""
        from device_agent_protos.v1 import cause_pb2

        if not number:
            return None
        if number not in cause_pb2.Cause.values():
            return cls.INTERNAL
        return cls[cause_pb2.Cause.Name(number).removeprefix("CAUSE_")]


FINDINGS = (Cause.APP_CRASHED, Cause.APP_NOT_RESPONDING, Cause.UNEXPECTED_REBOOT)
"""What fails a run whatever its claims say."""
