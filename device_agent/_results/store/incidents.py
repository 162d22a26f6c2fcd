"""Results that went wrong together, for one cause, and so are probably one problem."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from device_agent._results.store.database import Database
from device_agent._results.wording import count, moment

_MAX_GAP_S = 300
_AT_LEAST = 3
_MOST_READ = 50_000


@dataclass
class Incident:
    cause: str
    first_at: float
    last_at: float
    infrastructure: bool = False
    """Nothing was judged: a device, the sidecar or a provider was in the way."""
    results: int = 0
    assertions: set[int] = field(default_factory=set)
    devices: set[str] = field(default_factory=set)

    def describe(self) -> str:
        first, last = moment(self.first_at), moment(self.last_at)
        span = first if first == last else f"{first} to {last.removeprefix(first[:11])}"
        where = min(self.devices) if len(self.devices) == 1 else count(len(self.devices), "device")
        return (
            f"{span}: {count(self.results, 'result')} with {self.cause}, "
            f"across {count(len(self.assertions), 'assertion')}{where and f' on {where}'}; "
            f"probably one {'infrastructure ' if self.infrastructure else ''}problem"
        )

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "assertions": len(self.assertions), "devices": sorted(self.devices)}


def find_incidents(
    database: Database, *, since: float, among: Container[int] | None = None
) -> list[Incident]:
    """The latest first. A fail without a cause is about the product, so it is left out."""
    rows = database.rows(
        "SELECT at, verdict, cause, assertion, device FROM results INDEXED BY results_not_passed "
        "WHERE verdict != 'pass' AND NOT trial AND cause != '' AND at >= ? "
        "ORDER BY at DESC LIMIT ?",
        (since, _MOST_READ),
    )
    found: list[Incident] = []
    growing: dict[str, Incident] = {}
    for at, verdict, cause, assertion, device in rows:
        incident = growing.get(cause)
        if incident is None or incident.first_at - at > _MAX_GAP_S:
            incident = growing[cause] = Incident(cause, at, at, infrastructure=True)
            found.append(incident)
        incident.first_at = at
        incident.infrastructure &= verdict == "error"
        incident.results += 1
        incident.assertions.add(assertion)
        incident.devices.add(device)
    return [
        incident
        for incident in found
        if max(len(incident.assertions), len(incident.devices)) >= _AT_LEAST
        and (among is None or any(row in among for row in incident.assertions))
    ]
