"""How the agent tells a sidecar process what to be."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from device_agent_protos.cloud_config import CloudConfig

# The configuration holds a token, so it travels in the environment and not as arguments.
CONFIG_VARIABLE = "DEVICE_AGENT_SERVICE_CONFIG"


class Background(BaseModel):
    """What makes a sidecar one user's private helper."""

    model_config = ConfigDict(frozen=True)

    lock_path: Path
    """Held for as long as the process lives."""
    address_path: Path
    """Holds the address and the token, as JSON. The sidecar leaves when it is deleted."""
    idle_s: float
    """0 means that it never leaves by itself."""


class ServiceConfig(BaseModel):
    model_config = ConfigDict(frozen=True)

    listen: str
    token: str | None = Field(default=None, repr=False)
    models: tuple[str, ...] = ()
    """The cloud models on offer. A background sidecar offers any."""
    cloud: CloudConfig = Field(default_factory=CloudConfig)
    cache_dir: Path
    background: Background | None = None
