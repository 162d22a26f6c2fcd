"""Reaching a sidecar: addresses, credentials and refusals, for agents and forwarding sidecars."""

import ipaddress
import json
import re
from dataclasses import dataclass, field
from pathlib import Path

import grpc

from device_agent_protos.errors import InvalidInputError
from device_agent_protos.limits import MAX_MESSAGE_BYTES

HEARTBEAT_S = 0.5
"""How often a background sidecar shows that it is not frozen."""
_HOST_AND_PORT = re.compile(r"(?P<host>\[[0-9a-fA-F:.]+\]|[\w.-]+):(?P<port>\d{1,5})")
_ADDRESS_FORMS = "write HOST:PORT, unix:PATH, or several IPv4 IP:PORT joined by commas"


@dataclass(frozen=True)
class Endpoint:
    address: str
    """HOST:PORT, unix:PATH, or replicas as IP:PORT,IP:PORT."""
    token: str | None = field(default=None, repr=False)
    tls: bool = False
    ca: Path | None = None
    cert: Path | None = None
    key: Path | None = None

    @property
    def metadata(self) -> tuple[tuple[str, str], ...]:
        """To pass with every call."""
        return (("authorization", f"Bearer {self.token}"),) if self.token else ()

    def open(self) -> grpc.Channel:
        """Raises InvalidInputError for a bad address or an unreadable certificate."""
        options = [
            ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
            # Retries have one owner, the caller, who knows what a repeat would do.
            ("grpc.enable_retries", 0),
            ("grpc.service_config", json.dumps({"loadBalancingConfig": [{"round_robin": {}}]})),
            # A new channel must not inherit the back-off of one whose sidecar has left.
            ("grpc.use_local_subchannel_pool", 1),
            ("grpc.max_reconnect_backoff_ms", 2_000),
            ("grpc.enable_http_proxy", int(not is_on_this_host(self.address))),
        ]
        target = _target(self.address)
        if not (self.tls or self.ca or self.cert):
            return grpc.insecure_channel(target, options)
        if bool(self.cert) != bool(self.key):
            raise InvalidInputError("a client certificate and its key go together")
        roots, key, chain = (read_pem(path) for path in (self.ca, self.key, self.cert))
        return grpc.secure_channel(target, grpc.ssl_channel_credentials(roots, key, chain), options)


def hosts_of(address: str) -> list[str]:
    """Empty for a Unix socket. Raises InvalidInputError for what is no address."""
    if address.startswith("unix:") and address != "unix:":
        return []
    parts = address.removeprefix("ipv4:").removeprefix("dns:///").split(",")
    found = [_HOST_AND_PORT.fullmatch(part.strip()) for part in parts]
    hosts = [match["host"].strip("[]") for match in found if match and int(match["port"]) < 2**16]
    if len(hosts) < len(parts):
        raise InvalidInputError(f"{address!r} is not an address: {_ADDRESS_FORMS}")
    return hosts


def is_on_this_host(address: str) -> bool:
    return all(map(is_loopback, hosts_of(address)))


def is_loopback(host: str) -> bool:
    return host == "localhost" or ((ip := _ip(host)) is not None and ip.is_loopback)


def read_pem(path: Path | None) -> bytes | None:
    if path is None:
        return None
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InvalidInputError(f"{path}: {error.strerror}") from error
    if b"-----BEGIN " not in data:
        raise InvalidInputError(f"{path}: not a PEM file")
    return data


def retry_after_s(error: grpc.RpcError) -> float | None:
    """The delay that an overloaded sidecar asks for."""
    from google.rpc import error_details_pb2
    from grpc_status import rpc_status

    status = rpc_status.from_call(error) if error.trailing_metadata() else None
    hint = error_details_pb2.RetryInfo()
    if status and any(detail.Unpack(hint) for detail in status.details):
        return float(hint.retry_delay.ToTimedelta().total_seconds())
    return None


def _target(address: str) -> str:
    hosts = hosts_of(address)
    if len(hosts) < 2:
        return address
    if not all(isinstance(_ip(host), ipaddress.IPv4Address) for host in hosts):
        raise InvalidInputError(f"{address!r}: {_ADDRESS_FORMS}")
    return "ipv4:" + address.removeprefix("ipv4:").replace(" ", "")


def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
