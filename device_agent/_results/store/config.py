"""The [records], [review] and [quarantine] tables of the settings."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, SecretStr

Priority = Literal["high", "normal", "low"]
_Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class _Table(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True
    )


class RecordsConfig(_Table):
    run: Annotated[str, Field(max_length=200)] = ""
    """Processes that are given the same run id share one report."""
    trial: bool = False
    """Set by triage: such results open no tickets and count toward no rate or quarantine."""


class ReviewConfig(_Table):
    tickets: bool = True
    assignee: str = ""
    assignees: dict[str, str] = {}
    """Shell-style patterns for an assertion's id or text; the first match wins."""
    expire_days: _Positive = 30.0
    notify: tuple[SecretStr, ...] = ()
    """Apprise URLs."""
    notify_priority: Priority = "low"
    notify_picture: bool = False
    notify_per_hour: Annotated[int, Field(ge=1)] = 20


class QuarantineConfig(_Table):
    threshold: Annotated[float, Field(gt=0, le=1)] | None = None
    """The flakiness from which a test stops blocking. Unset, none is quarantined."""
    min_runs: Annotated[int, Field(ge=5)] = 10
    window: Annotated[int, Field(ge=5)] = 50
