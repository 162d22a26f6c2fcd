"""The pictures of tickets. Tickets about one screen share one copy."""

from dataclasses import dataclass, replace
from hashlib import sha256

import numpy as np

from device_agent._core.observation import Observation
from device_agent._results.store.database import Database, insert
from device_agent._results.store.evidence_pictures import view_png
from device_agent_protos.pictures import Pixels


@dataclass(frozen=True)
class TicketScreen:
    """A redacted picture as a PNG, and its hierarchy as XML."""

    png: bytes
    hierarchy: str

    @classmethod
    def of(cls, seen: Observation) -> "TicketScreen":
        return cls(view_png(seen), _hierarchy_of_view(seen))

    def pixels(self) -> Pixels:
        import cv2

        decoded = cv2.imdecode(np.frombuffer(self.png, np.uint8), cv2.IMREAD_COLOR)
        return np.asarray(decoded, np.uint8)

    def keep(self, database: Database) -> int:
        """Store it unless it is there already, and return its row."""
        digest = sha256(self.png + self.hierarchy.encode(errors="replace")).hexdigest()
        with database.transaction() as connection:
            if known := database.row("SELECT id FROM screens WHERE digest = ?", (digest,)):
                return int(known[0])
            return insert(
                connection, "screens", digest=digest, png=self.png, hierarchy=self.hierarchy
            )


def _hierarchy_of_view(seen: Observation) -> str:
    """In the pixels of the ticket's picture, so that the two can be exported as a case."""
    if not seen.hierarchy:
        return ""
    from device_agent._core.hierarchy.write import to_xml

    to_view = seen.view.from_device
    nodes = tuple(replace(n, bounds=n.bounds.mapped(to_view)) for n in seen.hierarchy.nodes)
    return to_xml(replace(seen.hierarchy, nodes=nodes))
