"""Starting to listen, announcing the address, and leaving when told to or when idle."""

import json
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from filelock import FileLock, Timeout

from device_agent_protos.common.renaming import move_into_place
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.service_config import Background, ServiceConfig
from device_agent_sidecar.service.activity import Activity
from device_agent_sidecar.service.allocator import Trimmer
from device_agent_sidecar.service.calls import Call
from device_agent_sidecar.service.heartbeat import heartbeat
from device_agent_sidecar.service.logs import log_call, start_logging
from device_agent_sidecar.service.pipeline import Pipeline
from device_agent_sidecar.service.server import listening
from device_agent_sidecar.service.servicer import Servicer

_IDLE_POLL_S = 0.25


def serve(config: ServiceConfig) -> None:
    """Return once asked to stop, or idle for long enough, and drained."""
    start_logging(every_call=config.background is None)
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    activity = Activity()
    with ExitStack() as stack:
        if config.background:
            stack.enter_context(_sole_instance(config.background))
        pipeline = Pipeline(config)
        observers: list[Callable[[Call], None]] = [log_call, Trimmer()]
        if config.metrics:
            observers.append(stack.enter_context(_metrics(config.metrics, pipeline)))
        servicer = Servicer(config, pipeline, activity, observers)
        most_calls = sum(lane.capacity for lane in pipeline.lanes)
        address = stack.enter_context(listening(config, servicer, most_calls=most_calls))
        if config.background:
            stack.enter_context(_announced(config.background, address, config.token))
        print(f"listening on {address}", flush=True)
        activity.touch()
        while not stopping.wait(_IDLE_POLL_S) and not _unwanted(config.background, activity):
            pass


def _unwanted(background: Background | None, activity: Activity) -> bool:
    if background is None:
        return False
    # Deleting the address is how `sidecar stop` asks, and it also ends one in a throw-away home.
    return 0 < background.idle_s <= activity.idle_s or not background.address_path.exists()


@contextmanager
def _sole_instance(background: Background) -> Iterator[None]:
    try:
        # Callers test this lock by taking it for an instant.
        lock = FileLock(background.lock_path).acquire(timeout=5)
    except Timeout:
        raise InvalidInputError("a sidecar with this configuration is already running") from None
    with lock, heartbeat(background.pid_path):
        yield


@contextmanager
def _metrics(address: str, pipeline: Pipeline) -> Iterator[Callable[[Call], None]]:
    try:
        from device_agent_sidecar.service.metrics import Metrics
    except ImportError:
        raise InvalidInputError("--metrics needs `pip install 'device_agent[farm]'`") from None
    metrics = Metrics(pipeline.lanes)
    with metrics.served_at(address) as bound:
        print(f"metrics on http://{bound}/metrics", flush=True)
        yield metrics.count


@contextmanager
def _announced(background: Background, address: str, token: str | None) -> Iterator[None]:
    partial = background.address_path.with_suffix(".partial")
    partial.write_text(json.dumps({"address": address, "token": token}), encoding="utf-8")
    move_into_place(partial, background.address_path)
    try:
        yield
    finally:
        background.address_path.unlink(missing_ok=True)
