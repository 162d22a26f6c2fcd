"""A critical pass needs two witnesses. Where the pre-check is one, a model can be the other."""

from device_agent_protos.causes import Cause
from device_agent_protos.v1.judge_pb2 import ClaimResult
from device_agent_protos.v1.verdict_pb2 import VERDICT_FAIL, VERDICT_PASS
from device_agent_sidecar.cloud.deciding import inconclusive


def first_witness(local: ClaimResult | None) -> ClaimResult | None:
    """The pre-check's result, if it was sure of a pass. A mere leaning is no witness."""
    if local is None or not local.witnesses:
        return None
    held_back = Cause.from_wire(local.cause) is Cause.NEEDS_SECOND_WITNESS
    sure = local.verdict == VERDICT_PASS or (held_back and local.leaning == VERDICT_PASS)
    return local if sure else None


def together(local: ClaimResult, model: ClaimResult) -> ClaimResult:
    if model.verdict == VERDICT_FAIL:
        reason = f"the pre-check says pass ({local.reason}), but a model says fail ({model.reason})"
        result = inconclusive(Cause.WITNESSES_DISAGREE, reason)
        result.attempts.extend(model.attempts)
        return result
    if model.verdict == VERDICT_PASS:
        model.witnesses[:] = dict.fromkeys([*local.witnesses, *model.witnesses])
        model.relied_on.extend(local.relied_on)
        model.reason = f"{local.reason}; confirmed by {model.reason}"
    return model
