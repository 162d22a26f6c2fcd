"""How the agent tells a sidecar process what to be."""

import os
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from device_agent_protos.cloud_config import CloudConfig

# The configuration holds a token, so it travels in the environment and not as arguments.
CONFIG_VARIABLE = "DEVICE_AGENT_SERVICE_CONFIG"
# Each local check runs on several threads, and holds Python's lock for part of its time.
DEFAULT_WORKERS = max(2, min(4, (os.cpu_count() or 2) // 2))
DEFAULT_QUEUE = 32
DEFAULT_CLOUD_SLOTS = 32
DEFAULT_DRAIN_S = 60.0


class Background(BaseModel):
    """What makes a sidecar one user's private helper."""

    model_config = ConfigDict(frozen=True)

    lock_path: Path
    """Held for as long as the process lives."""
    pid_path: Path
    """Holds the process's id, and is touched at each heartbeat."""
    address_path: Path
    """Holds the address and the token, as JSON. The sidecar leaves when it is deleted."""
    idle_s: float
    """0 means that it never leaves by itself."""


class Tls(BaseModel):
    model_config = ConfigDict(frozen=True)

    cert: Path
    key: Path
    client_ca: Path | None = None
    """Callers must show a certificate that this authority signed."""


class ServiceConfig(BaseModel):
    model_config = ConfigDict(frozen=True)

    listen: str
    token: str | None = Field(default=None, repr=False)
    models: tuple[str, ...] = ()
    """The cloud models on offer. A background sidecar offers any."""
    cloud: CloudConfig = Field(default_factory=CloudConfig)
    cache_dir: Path
    background: Background | None = None
    tls: Tls | None = None
    metrics: str | None = None
    redis_url: str | None = Field(default=None, repr=False)
    workers: int = DEFAULT_WORKERS
    queue: int = DEFAULT_QUEUE
    cloud_slots: int = DEFAULT_CLOUD_SLOTS
    drain_s: float = DEFAULT_DRAIN_S
