"""The gRPC server: its port, credentials, health and reflection, and the drain."""

import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from device_agent_protos.channels import read_pem
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.limits import MAX_MESSAGE_BYTES
from device_agent_protos.service_config import ServiceConfig, Tls
from device_agent_protos.v1 import sidecar_pb2, sidecar_pb2_grpc
from device_agent_sidecar.service.servicer import Servicer
from device_agent_sidecar.service.token_check import TokenCheck

_log = logging.getLogger(__name__)

_SERVICE = sidecar_pb2.DESCRIPTOR.services_by_name["Sidecar"].full_name
# With every lane full, these still refuse calls and answer health checks.
_SPARE_THREADS = 16
_OPTIONS = (
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    # Otherwise two servers can share a port without either noticing.
    ("grpc.so_reuseport", 0),
)


@contextmanager
def listening(config: ServiceConfig, servicer: Servicer, *, most_calls: int) -> Iterator[str]:
    """Gives the address, with the port that it got. Leaving lets the calls in hand finish."""
    server = grpc.server(
        ThreadPoolExecutor(most_calls + _SPARE_THREADS),
        interceptors=[TokenCheck(config.token, open_service=health.SERVICE_NAME)]
        if config.token
        else [],
        options=_OPTIONS,
    )
    sidecar_pb2_grpc.add_SidecarServicer_to_server(servicer, server)
    healthiness = health.HealthServicer()
    healthiness.set(_SERVICE, health_pb2.HealthCheckResponse.SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(healthiness, server)
    services = (_SERVICE, health.SERVICE_NAME, reflection.SERVICE_NAME)
    reflection.enable_server_reflection(services, server)
    address = _bind(server, config)
    server.start()
    try:
        yield address
    finally:
        _log.info("draining")
        healthiness.enter_graceful_shutdown()
        stopped = server.stop(config.drain_s)
        # A health watch never ends by itself, so only our own calls are waited for.
        while not stopped.wait(0.5) and servicer.is_busy:
            pass
        stopped.wait(2.0)
        server.stop(0).wait()
        _log.info("stopped")


def _bind(server: grpc.Server, config: ServiceConfig) -> str:
    try:
        if config.tls:
            port = server.add_secure_port(config.listen, _credentials(config.tls))
        else:
            port = server.add_insecure_port(config.listen)
    except RuntimeError:
        message = f"cannot listen on {config.listen}: it is in use, or not an address of this host"
        raise InvalidInputError(message) from None
    if config.listen.startswith("unix:"):
        return config.listen
    return f"{config.listen.rpartition(':')[0]}:{port}"


def _credentials(tls: Tls) -> grpc.ServerCredentials:
    key, chain = read_pem(tls.key) or b"", read_pem(tls.cert) or b""
    return grpc.ssl_server_credentials(
        [(key, chain)], read_pem(tls.client_ca), require_client_auth=tls.client_ca is not None
    )
