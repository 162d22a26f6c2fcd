"""The agent's end of the gRPC contract."""

import random
import threading
from typing import Any, TypeVar

import grpc

from device_agent._checking.background import BackgroundSidecar
from device_agent._checking.wire import with_raw_frame
from device_agent._core.errors import DeviceAgentError, SidecarError, UsageError
from device_agent._core.settings import Settings
from device_agent_protos.causes import Cause
from device_agent_protos.channels import HEARTBEAT_S, Endpoint, is_on_this_host, retry_after_s
from device_agent_protos.clock import Deadline
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.pictures import Pixels, to_wire
from device_agent_protos.retry import Effect, Situation, Trouble, retry_or_not, status_of_grpc
from device_agent_protos.unreachable import why_unreachable
from device_agent_protos.v1.action_pb2 import ChooseActionRequest, ChooseActionResponse
from device_agent_protos.v1.judge_pb2 import JudgeRequest, JudgeResponse, LintRequest, LintResponse
from device_agent_protos.v1.perception_pb2 import (
    InspectRequest,
    InspectResponse,
    LocateRequest,
    LocateResponse,
)
from device_agent_protos.v1.rewrite_pb2 import RewriteRequest, RewriteResponse
from device_agent_protos.v1.sidecar_pb2 import DescribeRequest, DescribeResponse
from device_agent_protos.v1.sidecar_pb2_grpc import SidecarStub

_Response = TypeVar("_Response")

_SERVICE = "/device_agent.v1.Sidecar"
_CALLED_WITH_BYTES = ("Judge", "Read")
_MAX_CONNECTION_FAILURES = 5
_FIRST_DELAY_S = 0.1
_REFUSALS = {
    grpc.StatusCode.INVALID_ARGUMENT: Cause.BAD_INPUT,
    grpc.StatusCode.OUT_OF_RANGE: Cause.TOO_LARGE,
    grpc.StatusCode.RESOURCE_EXHAUSTED: Cause.TOO_LARGE,
    grpc.StatusCode.PERMISSION_DENIED: Cause.MODEL_NOT_OFFERED,
}
_FAILURES = {
    grpc.StatusCode.DEADLINE_EXCEEDED: Cause.DEADLINE,
    grpc.StatusCode.UNAUTHENTICATED: Cause.BAD_KEY,
    grpc.StatusCode.UNAVAILABLE: Cause.SIDECAR_UNAVAILABLE,
    grpc.StatusCode.UNIMPLEMENTED: Cause.UNSUPPORTED,
}


class SidecarClient:
    """Talks to the sidecar that the settings name, or else to a background one.

    Calls raise SidecarError, or UsageError for a request that can never succeed. Thread safe.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._background = None if settings.sidecar else BackgroundSidecar.for_settings(settings)
        self._lock = threading.Lock()
        self._connection: tuple[Endpoint, grpc.Channel, Any] | None = None
        try:
            self.is_remote = not is_on_this_host(settings.sidecar) if settings.sidecar else False
        except InvalidInputError as error:
            raise UsageError(f"--sidecar: {error}") from error

    def judge(
        self, request: JudgeRequest, deadline: Deadline, *, frame: Pixels | None = None
    ) -> JudgeResponse:
        """`frame` is the picture of a request that has none: raw on this host, else as PNG."""
        return self._call("Judge", self._with_frame(request, frame), JudgeResponse, deadline)

    def read(
        self, request: JudgeRequest, deadline: Deadline, *, frame: Pixels | None = None
    ) -> JudgeResponse:
        """Read the values that the request's claims name. `frame` is as for `judge`."""
        return self._call("Read", self._with_frame(request, frame), JudgeResponse, deadline)

    def lint(self, request: LintRequest, deadline: Deadline) -> LintResponse:
        return self._call("Lint", request, LintResponse, deadline)

    def inspect(self, request: InspectRequest, deadline: Deadline) -> InspectResponse:
        return self._call("Inspect", request, InspectResponse, deadline)

    def locate(self, request: LocateRequest, deadline: Deadline) -> LocateResponse:
        return self._call("Locate", request, LocateResponse, deadline)

    def choose_action(
        self, request: ChooseActionRequest, deadline: Deadline
    ) -> ChooseActionResponse:
        return self._call("ChooseAction", request, ChooseActionResponse, deadline)

    def rewrite(self, request: RewriteRequest, deadline: Deadline) -> RewriteResponse:
        return self._call("Rewrite", request, RewriteResponse, deadline)

    def describe(self, request: DescribeRequest, deadline: Deadline) -> DescribeResponse:
        return self._call("Describe", request, DescribeResponse, deadline)

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection[1].close()
                self._connection = None

    def __enter__(self) -> "SidecarClient":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _with_frame(self, request: JudgeRequest, frame: Pixels | None) -> bytes:
        if frame is None:
            return request.SerializeToString()
        if self.is_remote:
            picture = JudgeRequest(screen={"frame": to_wire(frame, compress=True)})
            return request.SerializeToString() + picture.SerializeToString()
        return with_raw_frame(request, frame)

    def _call(
        self, method: str, request: object, _kind: type[_Response], deadline: Deadline
    ) -> _Response:
        failures = 0
        while True:
            endpoint, _, stub = self._connect(deadline, verify=failures > 0)
            try:
                call = getattr(stub, method).future(
                    request, timeout=deadline.remaining_s, metadata=endpoint.metadata
                )
                response: _Response = self._reply_to(call)
            except grpc.RpcError as error:
                hint_s = retry_after_s(error)
                # An overloaded sidecar is there, so only the deadline ends the wait for it.
                failures += hint_s is None
                delay_s = self._retry_delay_s(error, hint_s, failures)
                if delay_s is None or delay_s >= deadline.remaining_s:
                    raise _explained(error, endpoint, overloaded=hint_s is not None) from None
                deadline.sleep(delay_s)
            else:
                return response

    def _reply_to(self, call: Any) -> Any:
        """Wait for it. Killing a frozen sidecar fails the call, and the retry starts another."""
        try:
            while True:
                try:
                    return call.result(HEARTBEAT_S)
                except grpc.FutureTimeoutError:
                    if self._background:
                        self._background.end_if_frozen()
        finally:
            # After an interruption, the sidecar need not go on.
            call.cancel()

    def _retry_delay_s(
        self, error: grpc.RpcError, hint_s: float | None, failures: int
    ) -> float | None:
        # A killed sidecar's port may since have gone to another, with another token.
        stale_address = self._background and error.code() is grpc.StatusCode.UNAUTHENTICATED
        if failures >= _MAX_CONNECTION_FAILURES:
            return None
        situation = Situation(
            effect=Effect.DEDUPLICATED,
            trouble=Trouble.NOT_SENT if stale_address else Trouble.STATUS,
            status=status_of_grpc(error.code().name),
            # The sidecar has retried its providers already; anything else would fail again.
            should_retry=error.code() is grpc.StatusCode.UNAVAILABLE,
            retry_after_s=hint_s,
            failures=max(1, failures),
            first_delay_s=_FIRST_DELAY_S,
            jitter=random.random(),
        )
        decision = retry_or_not(situation)
        return decision.delay_s if decision.retry else None

    def _connect(self, deadline: Deadline, *, verify: bool) -> tuple[Endpoint, grpc.Channel, Any]:
        with self._lock:
            if self._connection is None or (verify and self._background):
                endpoint = self._find(deadline, verify=verify)
                try:
                    channel = endpoint.open()
                except InvalidInputError as error:
                    raise UsageError(f"sidecar {endpoint.address}: {error}") from error
                # Other threads may be mid-call on the old channel; it closes when they let go.
                stub: Any = SidecarStub(channel)
                for name in _CALLED_WITH_BYTES:
                    path = f"{_SERVICE}/{name}"
                    setattr(stub, name, channel.unary_unary(path, None, JudgeResponse.FromString))
                self._connection = (endpoint, channel, stub)
            return self._connection

    def _find(self, deadline: Deadline, *, verify: bool) -> Endpoint:
        settings = self._settings
        if self._background:
            known = None if verify else self._background.announced()
            # A port, unlike a private socket, may belong to anyone once its sidecar has died.
            if known and (known.token is None or self._background.is_alive()):
                return known
            return self._background.ensure_running(settings, deadline)
        return Endpoint(
            str(settings.sidecar),
            settings.sidecar_token.get_secret_value() if settings.sidecar_token else None,
            settings.sidecar_tls,
            settings.sidecar_ca,
            settings.sidecar_cert,
            settings.sidecar_key,
        )


def _explained(error: grpc.RpcError, endpoint: Endpoint, *, overloaded: bool) -> DeviceAgentError:
    code, details = error.code(), (error.details() or "").strip()
    name = f"the sidecar at {endpoint.address}"
    if code is grpc.StatusCode.INVALID_ARGUMENT:
        return UsageError(details)
    if code in _REFUSALS:
        return UsageError(f"{name} refused: {details}", cause=_REFUSALS[code])
    if overloaded:
        return SidecarError(f"{name} stayed overloaded until the deadline", cause=Cause.OVERLOADED)
    cause = _FAILURES.get(code, Cause.INTERNAL)
    why = why_unreachable(details, endpoint, prefix="sidecar_")
    what = {
        Cause.DEADLINE: "did not answer before the deadline",
        Cause.BAD_KEY: "wants a token; set DEVICE_AGENT_SIDECAR_TOKEN to the right one",
        Cause.UNSUPPORTED: "does not know this call; it may be of an older release",
        Cause.SIDECAR_UNAVAILABLE: f"cannot be reached: {why}",
    }.get(cause, f"failed: {details}")
    return SidecarError(f"{name} {what}", cause=cause)
