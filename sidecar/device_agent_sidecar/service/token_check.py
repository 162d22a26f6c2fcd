"""Refuses calls that lack the sidecar's token."""

import hmac
from collections.abc import Callable
from typing import Any

import grpc


class TokenCheck(grpc.ServerInterceptor):
    def __init__(self, token: str, *, open_service: str) -> None:
        """Load balancers probe `open_service` and hold no token."""
        self._open_prefix = f"/{open_service}/"
        self._expected = f"Bearer {token}".encode()

    def intercept_service(
        self,
        continuation: Callable[[grpc.HandlerCallDetails], Any],
        handler_call_details: grpc.HandlerCallDetails,
    ) -> Any:
        if handler_call_details.method.startswith(self._open_prefix):
            return continuation(handler_call_details)
        offered = dict(handler_call_details.invocation_metadata or ()).get("authorization", "")
        if isinstance(offered, str) and hmac.compare_digest(offered.encode(), self._expected):
            return continuation(handler_call_details)
        # As a stream, it is refused before its message is read.
        return grpc.stream_unary_rpc_method_handler(_refuse)


def _refuse(_requests: Any, context: grpc.ServicerContext) -> None:
    context.abort(grpc.StatusCode.UNAUTHENTICATED, "the token is missing or wrong")
