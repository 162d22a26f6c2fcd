"""Prometheus metrics."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    start_http_server,
)

from device_agent_protos.causes import Cause
from device_agent_protos.errors import InvalidInputError
from device_agent_sidecar.service.calls import Call
from device_agent_sidecar.service.lanes import Lane

_BUCKETS_S = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Metrics:
    def __init__(self, lanes: Iterable[Lane]) -> None:
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self._verdicts = self._counter("verdicts", "Claims judged.", "verdict", "tier", "cause")
        self._model_calls = self._counter("model_calls", "Calls to models.", "model", "cause")
        self._cost = self._counter("cost", "Spent on models, at the configured prices.", "model")
        self._tokens = self._counter("tokens", "Tokens used.", "model", "direction")
        self._latency = self._histogram("call_seconds", "Time to answer a call.", "rpc", "status")
        self._model_latency = self._histogram("model_seconds", "Time that a model took.", "model")
        in_hand = Gauge(
            "device_agent_calls_in_hand", "Running or queued.", ["lane"], registry=self._registry
        )
        for lane in lanes:
            in_hand.labels(lane.name).set_function(lane.__len__)

    def count(self, call: Call) -> None:
        self._latency.labels(call.rpc, call.status).observe(call.seconds)
        for outcome in call.outcomes:
            self._verdicts.labels(**outcome).inc()
        for attempt in call.attempts:
            model = attempt.model
            self._model_calls.labels(model, Cause.from_wire(attempt.cause) or "none").inc()
            self._model_latency.labels(model).observe(attempt.latency_ms / 1000)
            self._cost.labels(model).inc(attempt.cost)
            self._tokens.labels(model, "input").inc(attempt.input_tokens)
            self._tokens.labels(model, "output").inc(attempt.output_tokens)

    @contextmanager
    def served_at(self, address: str) -> Iterator[str]:
        """Gives the address, with the port that it got."""
        host, _, port = address.rpartition(":")
        try:
            server, _ = start_http_server(int(port), host.strip("[]"), self._registry)
        except OSError as error:
            raise InvalidInputError(f"cannot serve metrics on {address}: {error}") from None
        try:
            yield f"{host}:{server.server_port}"
        finally:
            server.shutdown()
            server.server_close()

    def _counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"device_agent_{name}", meaning, labels, registry=self._registry)

    def _histogram(self, name: str, meaning: str, *labels: str) -> Histogram:
        return Histogram(
            f"device_agent_{name}", meaning, labels, buckets=_BUCKETS_S, registry=self._registry
        )
