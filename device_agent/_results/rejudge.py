"""Judging saved evidence again, without the device or its profile."""

import uuid
from collections.abc import Sequence
from dataclasses import replace

from google.protobuf.message import DecodeError

from device_agent._checking.budget import RunBudget
from device_agent._checking.client import SidecarClient
from device_agent._checking.references import references_for
from device_agent._checking.sentences.claims_file import ClaimsFile
from device_agent._checking.sentences.vetting import vet
from device_agent._checking.sources import StillSource
from device_agent._checking.wire import result_from_wire
from device_agent._core.errors import SidecarError, UsageError
from device_agent._core.files import read_bytes
from device_agent._core.result import Result, Verdict
from device_agent._core.settings import Settings
from device_agent._results.store import evidence_folder as names
from device_agent._results.store.evidence_folder import Evidence
from device_agent_protos.clock import Deadline
from device_agent_protos.common.values import READ
from device_agent_protos.geometry import Box
from device_agent_protos.limits import MAX_MESSAGE_BYTES
from device_agent_protos.pictures import fill_wire
from device_agent_protos.v1.judge_pb2 import Claim, JudgeRequest


def _saved_request(evidence: Evidence, *, compress: bool) -> JudgeRequest:
    """The request as it was made: the same pixels, hierarchy, masks and references."""
    request_path, picture = evidence.folder / names.REQUEST, evidence.folder / names.NORMALISED
    if not picture.is_file():
        raise UsageError(f"{evidence.folder}: has no picture to judge ({evidence.result.reason})")
    if evidence.result.kind == "action":
        raise UsageError(
            f"{evidence.folder}: is of an action, not a claim; "
            f"try device_agent assert CLAIM --image {picture}"
        )
    if evidence.result.kind == READ:
        raise UsageError(
            f"{evidence.folder}: is of a read, not a claim; "
            f"try device_agent read WHAT --image {picture}"
        )
    try:
        request = JudgeRequest.FromString(read_bytes(request_path, max_bytes=MAX_MESSAGE_BYTES))
    except DecodeError as error:
        raise UsageError(f"{request_path}: damaged ({error})") from error
    if not request.claims:
        raise UsageError(f"{request_path}: damaged (it holds no claim)")
    fill_wire(request.screen.frame, StillSource.read(picture).pixels, compress=compress)
    return request


def judge_again(
    evidence: Evidence,
    settings: Settings,
    sidecar: SidecarClient,
    budget: RunBudget,
    *,
    claims: Sequence[str] = (),
    explain: bool = False,
) -> list[Result]:
    """Asks afresh and records nothing. `claims` replace the saved one, to try a rewording."""
    request = _saved_request(evidence, compress=sidecar.is_remote)
    request.request_id, request.explain = uuid.uuid4().hex, explain
    sentences = ClaimsFile.of(settings)
    vet(sentences, settings, sidecar, Deadline.after(settings.timeout))
    asked = [Claim(text=text) for text in claims] or list(request.claims)
    meanings = sentences.meanings_of(claim.text for claim in asked)
    # Whoever is sent the evidence may lack the file, so the saved meaning is the fallback.
    asked = [Claim(text=one.text, means=meanings.get(one.text, one.means)) for one in asked]
    put_claims(request, asked, settings)
    for claim in request.claims:
        claim.strategy.max_attempts = settings.attempts or 0
    # Only this user's settings can consent to a model, whatever the file says.
    request.cloud.models[:] = settings.consented_models
    request.cloud.bypass_cache = True
    budget.limit(request.cloud)
    deadline = Deadline.after(settings.timeout)
    results = _ask(request, sidecar, budget, deadline)
    elapsed_ms = round((settings.timeout - deadline.remaining_s) * 1000)
    then, to_device = evidence.result, request.screen.to_device
    return [
        replace(
            result,
            boxes=tuple(Box(*box).mapped(to_device) for box in result.boxes),
            elapsed_ms=elapsed_ms,
            evidence=then.evidence,
            source=then.source,
            device=then.device,
            profile=then.profile,
            hierarchy=then.hierarchy,
        )
        for result in results
    ]


def put_claims(request: JudgeRequest, claims: Sequence[Claim], settings: Settings) -> None:
    """Replace a saved request's claims, and add the pictures that the new ones name."""
    request.ClearField("claims")
    request.claims.extend(claims)
    texts = [f"{claim.text} {claim.means}" for claim in claims]
    saved = {reference.name for reference in request.references}
    request.references.extend(r for r in references_for(texts, settings) if r.name not in saved)


def _ask(
    request: JudgeRequest, sidecar: SidecarClient, budget: RunBudget, deadline: Deadline
) -> list[Result]:
    texts = [claim.text for claim in request.claims]
    try:
        answers = sidecar.judge(request, deadline).results
    except SidecarError as error:
        return [
            Result(claim=text, verdict=Verdict.ERROR, cause=error.cause, reason=str(error))
            for text in texts
        ]
    for answer in answers:
        budget.charge(answer.attempts)
    return [result_from_wire(text, one, None) for text, one in zip(texts, answers, strict=True)]
