"""Checks how a sidecar is to be served. Screens are confidential, and models cost money."""

import ssl
from pathlib import Path

from device_agent._core.errors import UsageError
from device_agent_protos.channels import hosts_of, is_on_this_host, read_pem
from device_agent_protos.errors import InvalidInputError
from device_agent_protos.service_config import ServiceConfig, Tls


def tls_from(cert: Path | None, key: Path | None, client_ca: Path | None) -> Tls | None:
    """Check the certificate files, and give them as TLS settings; None if there are none."""
    if not (cert or key or client_ca):
        return None
    if not (cert and key):
        raise UsageError("TLS needs both --tls-cert and --tls-key")
    try:
        for path in (cert, key, client_ca):
            read_pem(path)
        # gRPC would report a bad pair only as a port that it cannot bind.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password="")
    except InvalidInputError as error:
        raise UsageError(str(error)) from error
    except OSError as error:
        raise UsageError(f"{key} is not the unencrypted key of the certificate {cert}") from error
    return Tls(cert=cert, key=key, client_ca=client_ca)


def check_safe_to_serve(config: ServiceConfig, *, insecure: bool) -> None:
    """Refuse to listen beyond loopback without TLS and a way to know the client."""
    _check_address("--listen", config.listen, hosts_allowed=(0, 1))
    if config.metrics:
        _check_address("--metrics", config.metrics, hosts_allowed=(1,))
    if insecure or is_on_this_host(config.listen):
        return
    missing = [] if config.tls else ["TLS (--tls-cert and --tls-key)"]
    if not (config.token or (config.tls and config.tls.client_ca)):
        missing.append("a token (DEVICE_AGENT_SIDECAR_TOKEN) or client certificates (--client-ca)")
    if missing:
        raise UsageError(
            f"{config.listen} is beyond loopback, so it needs {', and '.join(missing)}; "
            "--insecure serves it as it is"
        )


def _check_address(flag: str, address: str, *, hosts_allowed: tuple[int, ...]) -> None:
    try:
        hosts = hosts_of(address)
    except InvalidInputError:
        hosts = None
    if hosts is None or len(hosts) not in hosts_allowed:
        raise UsageError(f"{flag}: {address!r} is not an address such as 127.0.0.1:50051")
