"""The [farm] table of the settings."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field


class FarmConfig(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True
    )

    devices: tuple[str, ...] = ()
    """The serials to spread over. Unset, all that adb lists."""
    leases: bool = True
    lease_wait: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 600.0
    """Seconds to wait for a device that another job holds."""
    lease_expiry: Annotated[float, Field(ge=1, allow_inf_nan=False)] = 15.0
    """Seconds after which Redis frees the lease of a holder that has gone silent."""
    lock_folder: Path | None = None
    per_host: tuple[str, ...] = ()
    """Serials that mean a different device on each host, and so are not leased across hosts."""
    inherited: tuple[str, ...] = ()
    """Set for a flow's host commands: the serials that their parent job holds for them."""
