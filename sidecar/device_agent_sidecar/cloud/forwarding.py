"""`sidecar:ADDRESS`: another sidecar holds the keys, and does its own retries, votes and cache."""

import threading
import time
import uuid
from collections.abc import Callable
from typing import Any, Literal, TypeVar

import grpc

from device_agent_protos import channels, pictures
from device_agent_protos.causes import Cause
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.unreachable import why_unreachable
from device_agent_protos.v1.action_pb2 import ChooseActionRequest, ChooseActionResponse
from device_agent_protos.v1.cloud_pb2 import Attempt, CloudOptions
from device_agent_protos.v1.judge_pb2 import Claim, ClaimResult, JudgeRequest
from device_agent_protos.v1.perception_pb2 import LocateRequest, LocateResponse
from device_agent_protos.v1.rewrite_pb2 import RewriteRequest, RewriteResponse
from device_agent_protos.v1.screen_pb2 import Screen
from device_agent_protos.v1.sidecar_pb2 import DescribeRequest
from device_agent_protos.v1.sidecar_pb2_grpc import SidecarStub
from device_agent_sidecar.cloud.attempt_loop import AttemptLoop
from device_agent_sidecar.cloud.claim_prompt import ClaimPrompt
from device_agent_sidecar.cloud.model import Model
from device_agent_sidecar.cloud.model_images import ModelImages
from device_agent_sidecar.cloud.providers.base import CallFailed
from device_agent_sidecar.cloud.providers.failures import failure_of_rpc
from device_agent_sidecar.cloud.questioning import record_failure

_MAX_HOPS = 3
_SIDECARS_OWN_CODES = {
    grpc.StatusCode.PERMISSION_DENIED: Cause.MODEL_NOT_OFFERED,
    grpc.StatusCode.OUT_OF_RANGE: Cause.TOO_LARGE,
}
_Response = TypeVar("_Response", ClaimResult, LocateResponse, ChooseActionResponse, RewriteResponse)


class Upstreams:
    """Each method gives None when the upstream could not be asked; the attempt loop says why."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stubs: dict[Model, Any] = {}

    def judge(
        self,
        prompt: ClaimPrompt,
        claim: Claim,
        loop: AttemptLoop,
        *,
        vote: bool,
        method: Literal["Judge", "Read"] = "Judge",
    ) -> ClaimResult | None:
        original = prompt.request
        request = JudgeRequest(
            request_id=uuid.uuid4().hex,
            claims=[claim],
            screen=_outgoing(prompt.shown),
            references=prompt.references,
            region=original.region if original.HasField("region") else None,
            cloud=original.cloud,
            critical=vote,
            # Its pre-check would see less than ours did, and might be surer for it.
            skip_precheck=True,
        )
        # The upstream's cache may ignore what ours would, and no more.
        request.screen.masked.extend(box.to_wire() for box in prompt.ignorable)
        request.claims[0].strategy.max_attempts = loop.attempts_left
        request.cloud.bypass_cache |= original.critical and not vote
        return self._ask(loop, request, method, _only_result)

    def locate(
        self, original: LocateRequest, shown: ModelImages, loop: AttemptLoop
    ) -> LocateResponse | None:
        request = LocateRequest(
            screen=_outgoing(shown),
            target=original.target,
            want_control=original.want_control,
            cloud=original.cloud,
        )
        return self._ask(loop, request, "Locate", _as_it_is)

    def choose_action(
        self, original: ChooseActionRequest, shown: ModelImages, loop: AttemptLoop
    ) -> ChooseActionResponse | None:
        request = ChooseActionRequest(
            screen=_outgoing(shown),
            goal=original.goal,
            steps_taken=original.steps_taken,
            cloud=original.cloud,
        )
        return self._ask(loop, request, "ChooseAction", _as_it_is)

    def rewrite(
        self, original: RewriteRequest, shown: ModelImages | None, loop: AttemptLoop
    ) -> RewriteResponse | None:
        request = RewriteRequest(
            sentence=original.sentence,
            screen=_outgoing(shown) if shown else None,
            reference_names=original.reference_names,
            region_names=original.region_names,
            cloud=original.cloud,
        )
        return self._ask(loop, request, "Rewrite", _as_it_is)

    def _ask(
        self, loop: AttemptLoop, request: Any, method: str, read: Callable[[Any], _Response]
    ) -> _Response | None:
        request.cloud.hops += 1

        def call(model: Model, timeout_s: float, attempts: list[Attempt]) -> _Response:
            if request.cloud.hops > _MAX_HOPS:
                message = f"{_MAX_HOPS} sidecars have forwarded this; do they name each other?"
                raise CallFailed(Cause.BAD_INPUT, message)
            endpoint, deadline = _endpoint(model), loop.deadline.within(timeout_s)
            stub = self._stub(model, endpoint)

            def rpc(name: str, message: Any) -> Any:
                send = getattr(stub, name)
                return send(message, timeout=deadline.remaining_s, metadata=endpoint.metadata)

            attempt = Attempt(started_unix_s=time.time(), model=model.name)
            started = deadline.clock.now()
            try:
                offered = model.endpoint.config.upstream_models
                _address(request.cloud, offered or rpc("Describe", DescribeRequest()).models, loop)
                response = read(rpc(method, request))
            except grpc.RpcError as error:
                failure = _failure_of(error, endpoint)
                record_failure(failure, model, attempt)
                attempt.latency_ms = round((deadline.clock.now() - started) * 1000)
                attempts.append(attempt)
                raise failure from error
            attempts += response.attempts
            response.ClearField("attempts")
            return response

        return loop.ask(call)

    def _stub(self, model: Model, endpoint: channels.Endpoint) -> Any:
        model.endpoint.check()
        with self._lock:
            if model not in self._stubs:
                try:
                    self._stubs[model] = SidecarStub(endpoint.open())
                except InvalidInputError as error:
                    raise CallFailed(Cause.BAD_INPUT, str(error)) from error
            return self._stubs[model]


def _endpoint(model: Model) -> channels.Endpoint:
    config, token = model.endpoint.config, model.endpoint.key or None
    return channels.Endpoint(
        model.endpoint.url, token, config.tls, config.ca, config.cert, config.key
    )


def _failure_of(error: grpc.RpcError, endpoint: channels.Endpoint) -> CallFailed:
    failure = failure_of_rpc(error)
    failure.cause = _SIDECARS_OWN_CODES.get(error.code(), failure.cause)
    if error.code() is grpc.StatusCode.UNAVAILABLE:
        failure.message = why_unreachable(error.details() or "", endpoint, prefix="the model's ")
    return failure


def _address(options: CloudOptions, models: Any, loop: AttemptLoop) -> None:
    """Name the upstream's models, and hand it what is left of the budget."""
    if not models:
        message = "it lists no models; start it with --model, or set upstream_models here"
        raise CallFailed(Cause.MODEL_NOT_OFFERED, message)
    options.models[:] = models
    if loop.budget.calls_left is not None:
        options.max_calls = loop.budget.calls_left
    if loop.budget.cost_left is not None:
        options.max_cost = loop.budget.cost_left


def _outgoing(shown: ModelImages) -> Screen:
    """The redacted pixels and what is known about them. The hierarchy stays here."""
    screen = shown.screen
    return Screen(
        frame=pictures.to_wire(shown.frame, compress=True),
        unreadable=screen.unreadable,
        redacted=screen.redacted,
        regions=screen.regions,
        photographed=screen.photographed,
        unsettled=screen.unsettled,
    )


def _only_result(response: Any) -> ClaimResult:
    if len(response.results) != 1:
        raise CallFailed(Cause.MALFORMED, f"it gave {len(response.results)} results for one claim")
    result: ClaimResult = response.results[0]
    return result


def _as_it_is(response: Any) -> Any:
    return response
