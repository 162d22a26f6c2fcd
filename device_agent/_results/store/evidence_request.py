"""The judge's request as evidence keeps it: for one claim, and without its frame."""

from device_agent_protos.geometry import Box
from device_agent_protos.pictures import fill_wire, from_wire
from device_agent_protos.v1.judge_pb2 import Claim, JudgeRequest


def request_to_keep(request: JudgeRequest, claim: str) -> bytes:
    """Consent to a model is left out: whoever judges the evidence again gives their own."""
    kept = JudgeRequest()
    kept.CopyFrom(request)
    for name in ("request_id", "claims", "cloud", "explain"):
        kept.ClearField(name)
    kept.claims.append(Claim(text=claim, means=means_of(request, claim)))
    kept.cloud.context = request.cloud.context
    kept.cloud.glossary.update(request.cloud.glossary)
    for picture in (*kept.screen.series.frames, *(one.picture for one in kept.references)):
        if picture.HasField("raw"):
            fill_wire(picture, from_wire(picture), compress=True)
    return kept.SerializeToString()


def means_of(request: JudgeRequest | None, claim: str) -> str:
    """Return what the request said that a claim means, or ""."""
    return next((one.means for one in request.claims if one.text == claim), "") if request else ""


def region_of(request: JudgeRequest | None) -> Box | None:
    return Box.from_wire(request.region) if request and request.HasField("region") else None
