"""Starting to listen, announcing the address, and leaving when told to or when idle."""

import json
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import grpc
from filelock import FileLock, Timeout

from device_agent_protos.errors import InvalidInputError
from device_agent_protos.limits import MAX_MESSAGE_BYTES
from device_agent_protos.service_config import Background, ServiceConfig
from device_agent_protos.v1 import sidecar_pb2_grpc
from device_agent_sidecar.service.activity import Activity
from device_agent_sidecar.service.pipeline import Pipeline
from device_agent_sidecar.service.servicer import Servicer
from device_agent_sidecar.service.token_check import TokenCheck

_WORKERS = 64
_DRAIN_S = 30.0
_IDLE_POLL_S = 0.25
_OPTIONS = (
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    # Otherwise two servers can share a port without either noticing.
    ("grpc.so_reuseport", 0),
)


def serve(config: ServiceConfig) -> None:
    """Return once asked to stop, or idle for long enough, and drained."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    activity = Activity()
    with ExitStack() as stack:
        if config.background:
            stack.enter_context(_sole_instance(config.background))
        pipeline = Pipeline.warmed_up(config)
        servicer = Servicer(config, pipeline, activity)
        address = stack.enter_context(_listening(config, servicer))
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
    with lock:
        yield


@contextmanager
def _listening(config: ServiceConfig, servicer: Servicer) -> Iterator[str]:
    checks = [TokenCheck(config.token)] if config.token else []
    server = grpc.server(ThreadPoolExecutor(_WORKERS), interceptors=checks, options=_OPTIONS)
    sidecar_pb2_grpc.add_SidecarServicer_to_server(servicer, server)
    try:
        port = server.add_insecure_port(config.listen)
    except RuntimeError:
        message = f"cannot listen on {config.listen}: it is in use, or not an address of this host"
        raise InvalidInputError(message) from None
    server.start()
    try:
        is_socket = config.listen.startswith("unix:")
        yield config.listen if is_socket else f"{config.listen.rpartition(':')[0]}:{port}"
    finally:
        server.stop(_DRAIN_S).wait()


@contextmanager
def _announced(background: Background, address: str, token: str | None) -> Iterator[None]:
    partial = background.address_path.with_suffix(".partial")
    partial.write_text(json.dumps({"address": address, "token": token}), encoding="utf-8")
    partial.replace(background.address_path)
    try:
        yield
    finally:
        background.address_path.unlink(missing_ok=True)
