"""The RPCs: check a request, hand it on, and turn a refusal into a status."""

import hashlib
import logging
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version

import grpc

from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.limits import MAX_CLAIM_CHARS, MAX_CLAIMS_PER_REQUEST
from device_agent_protos.service_config import ServiceConfig
from device_agent_protos.v1 import sidecar_pb2, sidecar_pb2_grpc
from device_agent_protos.v1.action_pb2 import ChooseActionRequest, ChooseActionResponse
from device_agent_protos.v1.cloud_pb2 import CloudOptions
from device_agent_protos.v1.judge_pb2 import JudgeRequest, JudgeResponse, LintRequest, LintResponse
from device_agent_protos.v1.perception_pb2 import (
    InspectRequest,
    InspectResponse,
    LocateRequest,
    LocateResponse,
)
from device_agent_sidecar.service.activity import Activity
from device_agent_sidecar.service.pipeline import Pipeline
from device_agent_sidecar.service.repeats import Repeats

_log = logging.getLogger(__name__)

# A call without a deadline reports some 9e18 seconds left.
_LONGEST_CALL_S = 3600.0
# Ending a little early lets an account of the attempts reach the caller in time.
_REPLY_MARGIN_S = 0.2
_STATUS_OF = {
    Cause.TOO_LARGE: grpc.StatusCode.OUT_OF_RANGE,
    Cause.MODEL_NOT_OFFERED: grpc.StatusCode.PERMISSION_DENIED,
}


class Servicer(sidecar_pb2_grpc.SidecarServicer):
    def __init__(self, config: ServiceConfig, pipeline: Pipeline, activity: Activity) -> None:
        self._config = config
        self._pipeline = pipeline
        self._activity = activity
        self._repeats = Repeats()
        self._started_s = time.monotonic()
        self._version = version("device_agent")

    def Judge(self, request: JudgeRequest, context: grpc.ServicerContext) -> JudgeResponse:
        with self._serving(context) as deadline:
            _check_claims([claim.text for claim in request.claims])
            self._check_models(request.cloud)
            if not request.request_id:
                return self._pipeline.judge(request, deadline)
            return self._repeats.answer(
                _repeat_key(request), lambda: self._pipeline.judge(request, deadline), deadline
            )

    def Lint(self, request: LintRequest, context: grpc.ServicerContext) -> LintResponse:
        with self._serving(context):
            _check_claims(request.claims, most=100 * MAX_CLAIMS_PER_REQUEST)
            return self._pipeline.local.lint(request)

    def Inspect(self, request: InspectRequest, context: grpc.ServicerContext) -> InspectResponse:
        with self._serving(context):
            return self._pipeline.local.perception.inspect(request)

    def Locate(self, request: LocateRequest, context: grpc.ServicerContext) -> LocateResponse:
        with self._serving(context) as deadline:
            _check_text("target", request.target)
            self._check_models(request.cloud)
            return self._pipeline.locate(request, deadline)

    def ChooseAction(
        self, request: ChooseActionRequest, context: grpc.ServicerContext
    ) -> ChooseActionResponse:
        with self._serving(context) as deadline:
            _check_text("goal", request.goal)
            if not request.cloud.models:
                raise InvalidInputError("choosing an action needs a model; name one with --model")
            self._check_models(request.cloud)
            return self._pipeline.choose_action(request, deadline)

    def Describe(
        self, request: sidecar_pb2.DescribeRequest, context: grpc.ServicerContext
    ) -> sidecar_pb2.DescribeResponse:
        return sidecar_pb2.DescribeResponse(
            version=self._version,
            pid=os.getpid(),
            uptime_s=time.monotonic() - self._started_s,
            models=self._config.models,
        )

    @contextmanager
    def _serving(self, context: grpc.ServicerContext) -> Iterator[Deadline]:
        allowed_s = min(context.time_remaining(), _LONGEST_CALL_S)
        try:
            with self._activity.call():
                yield Deadline.after(allowed_s - min(_REPLY_MARGIN_S, allowed_s / 10))
        except InvalidInputError as error:
            context.abort(_STATUS_OF.get(error.cause, grpc.StatusCode.INVALID_ARGUMENT), str(error))
        except TimeoutError:
            context.abort(grpc.StatusCode.DEADLINE_EXCEEDED, "the deadline passed")
        except Exception as error:
            _log.exception("a call failed")
            context.abort(grpc.StatusCode.INTERNAL, f"{type(error).__name__}; see its log")

    def _check_models(self, cloud: CloudOptions) -> None:
        offered = self._config.models
        refused = [model for model in cloud.models if model not in offered]
        if refused and not self._config.background:
            raise InvalidInputError(
                f"it does not offer {refused[0]}; it offers {', '.join(offered) or 'no models'}",
                cause=Cause.MODEL_NOT_OFFERED,
            )
        self._pipeline.cloud.check_models(cloud.models)


def _repeat_key(request: JudgeRequest) -> str:
    """The claims are part of it, so a careless caller's reused id cannot borrow a verdict."""
    parts = [request.request_id, *(claim.text for claim in request.claims)]
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def _check_claims(claims: Sequence[str], most: int = MAX_CLAIMS_PER_REQUEST) -> None:
    if not claims:
        raise InvalidInputError("the request holds no claim")
    if len(claims) > most:
        raise InvalidInputError(f"over the limit of {most:,} claims", cause=Cause.TOO_LARGE)
    for claim in claims:
        _check_text("claim", claim)


def _check_text(what: str, text: str) -> None:
    if not text.strip():
        raise InvalidInputError(f"the {what} is empty")
    if len(text) > MAX_CLAIM_CHARS:
        message = f"the {what} is over the limit of {MAX_CLAIM_CHARS:,} characters"
        raise InvalidInputError(message, cause=Cause.TOO_LARGE)
