"""The RPCs: vet a request, hand it on, and turn a refusal into a status."""

import logging
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from importlib.metadata import version

import grpc

from device_agent_protos.causes import Cause
from device_agent_protos.clock import Deadline
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.limits import MAX_CLAIMS_PER_REQUEST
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
from device_agent_protos.v1.rewrite_pb2 import RewriteRequest, RewriteResponse
from device_agent_sidecar.local.reading.tesseract import missing_by_script
from device_agent_sidecar.service import vetting
from device_agent_sidecar.service.activity import Activity
from device_agent_sidecar.service.calls import Call
from device_agent_sidecar.service.lanes import OverloadedError
from device_agent_sidecar.service.pipeline import Pipeline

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
    def __init__(
        self,
        config: ServiceConfig,
        pipeline: Pipeline,
        activity: Activity,
        observers: Sequence[Callable[[Call], None]],
    ) -> None:
        self._config = config
        self._pipeline = pipeline
        self._activity = activity
        self._observers = observers
        self._started_s = time.monotonic()
        self._version = version("device_agent")

    @property
    def is_busy(self) -> bool:
        return self._activity.idle_s == 0

    def Judge(self, request: JudgeRequest, context: grpc.ServicerContext) -> JudgeResponse:
        with self._serving("Judge", context) as (call, deadline):
            call.request_id = request.request_id
            self._check_claims(request)
            response, call.attempts = self._pipeline.judge(request, deadline)
            call.results = response.results
            return response

    def Read(self, request: JudgeRequest, context: grpc.ServicerContext) -> JudgeResponse:
        with self._serving("Read", context) as (call, deadline):
            call.request_id = request.request_id
            self._check_claims(request)
            response, call.attempts = self._pipeline.read(request, deadline)
            return response

    def Lint(self, request: LintRequest, context: grpc.ServicerContext) -> LintResponse:
        with self._serving("Lint", context) as (_, deadline):
            vetting.check_claims(request.claims, most=100 * MAX_CLAIMS_PER_REQUEST)
            return self._pipeline.lint(request, deadline)

    def Inspect(self, request: InspectRequest, context: grpc.ServicerContext) -> InspectResponse:
        with self._serving("Inspect", context) as (_, deadline):
            vetting.check_screen(request.screen)
            return self._pipeline.inspect(request, deadline)

    def Locate(self, request: LocateRequest, context: grpc.ServicerContext) -> LocateResponse:
        with self._serving("Locate", context) as (call, deadline):
            vetting.check_text("target", request.target)
            vetting.check_screen(request.screen)
            self._check_cloud(request.cloud)
            response = self._pipeline.locate(request, deadline)
            call.attempts = response.attempts
            return response

    def ChooseAction(
        self, request: ChooseActionRequest, context: grpc.ServicerContext
    ) -> ChooseActionResponse:
        with self._serving("ChooseAction", context) as (call, deadline):
            vetting.check_text("goal", request.goal)
            vetting.check_screen(request.screen)
            if not request.cloud.models:
                raise InvalidInputError("choosing an action needs a model; name one with --model")
            self._check_cloud(request.cloud)
            response = self._pipeline.choose_action(request, deadline)
            call.attempts = response.attempts
            return response

    def Rewrite(self, request: RewriteRequest, context: grpc.ServicerContext) -> RewriteResponse:
        with self._serving("Rewrite", context) as (call, deadline):
            vetting.check_text("sentence", request.sentence)
            vetting.check_screen(request.screen)
            self._check_cloud(request.cloud)
            response = self._pipeline.rewrite(request, deadline)
            call.attempts = response.attempts
            return response

    def Describe(
        self, request: sidecar_pb2.DescribeRequest, context: grpc.ServicerContext
    ) -> sidecar_pb2.DescribeResponse:
        return sidecar_pb2.DescribeResponse(
            version=self._version,
            pid=os.getpid(),
            uptime_s=time.monotonic() - self._started_s,
            models=self._config.models,
            missing_language_packs=missing_by_script(),
        )

    @contextmanager
    def _serving(self, rpc: str, context: grpc.ServicerContext) -> Iterator[tuple[Call, Deadline]]:
        call, began_s = Call(rpc, context.peer()), time.monotonic()
        allowed_s = min(context.time_remaining(), _LONGEST_CALL_S)
        try:
            with self._activity.call():
                yield call, Deadline.after(allowed_s - min(_REPLY_MARGIN_S, allowed_s / 10))
        except Exception as error:
            code, details = _status(error)
            call.status = code.name
            if isinstance(error, OverloadedError):
                _ask_to_retry(context, details, error.retry_after_s)
            context.abort(code, details)
        finally:
            call.seconds = time.monotonic() - began_s
            for observe in self._observers:
                observe(call)

    def _check_claims(self, request: JudgeRequest) -> None:
        vetting.check_claims([claim.text for claim in request.claims])
        for means in filter(None, (claim.means for claim in request.claims)):
            vetting.check_text("claim's meaning", means)
        vetting.check_screen(request.screen)
        self._check_cloud(request.cloud)

    def _check_cloud(self, cloud: CloudOptions) -> None:
        vetting.check_cloud(cloud, self._config)
        self._pipeline.cloud.check_models(cloud.models)


def _status(error: Exception) -> tuple[grpc.StatusCode, str]:
    if isinstance(error, InvalidInputError):
        return _STATUS_OF.get(error.cause, grpc.StatusCode.INVALID_ARGUMENT), str(error)
    if isinstance(error, OverloadedError):
        return grpc.StatusCode.UNAVAILABLE, str(error)
    if isinstance(error, TimeoutError):
        return grpc.StatusCode.DEADLINE_EXCEEDED, "the deadline passed"
    _log.error("a call failed", exc_info=error)
    return grpc.StatusCode.INTERNAL, f"{type(error).__name__}; see its log"


def _ask_to_retry(context: grpc.ServicerContext, details: str, after_s: float) -> None:
    from google.rpc import code_pb2, error_details_pb2, status_pb2
    from grpc_status import rpc_status

    status = status_pb2.Status(code=code_pb2.UNAVAILABLE, message=details)
    status.details.add().Pack(error_details_pb2.RetryInfo(retry_delay=timedelta(seconds=after_s)))
    context.set_trailing_metadata(rpc_status.to_status(status).trailing_metadata)
