"""People's decisions as cases for `device_agent eval`."""

import json
from pathlib import Path
from typing import Any

from device_agent._core.errors import UsageError
from device_agent._core.files import write_atomically
from device_agent._results.review.screens import TicketScreen
from device_agent._results.review.ticket import Ticket
from device_agent._results.review.tickets import Tickets


def export_cases(tickets: Tickets, path: Path) -> int:
    """Returns how many. An expired decision is still a true label of its own picture."""
    decided = [
        ticket
        for ticket in tickets.where("status IN ('confirmed', 'rejected') ORDER BY id")
        if ticket.fingerprint and ticket.fingerprint.reusable
    ]
    if not decided:
        raise UsageError("there are no decisions to export")
    try:
        _refuse_to_replace_other_cases(path)
        cases = [_write_case(tickets, ticket, path) for ticket in decided]
        lines = "".join(json.dumps(case, ensure_ascii=False) + "\n" for case in cases)
        write_atomically(path, lines.encode(errors="backslashreplace"))
    except OSError as error:
        raise UsageError(f"{path}: cannot write: {error.strerror or error}") from error
    return len(cases)


def _refuse_to_replace_other_cases(path: Path) -> None:
    lines = path.read_bytes().splitlines() if path.exists() else []
    if any(line.strip() and not line.startswith(b'{"id": "ticket-') for line in lines):
        raise UsageError(f"{path}: holds something other than an earlier export; name a new file")


def _write_case(tickets: Tickets, ticket: Ticket, path: Path) -> dict[str, Any]:
    name = f"ticket-{ticket.id}"
    stem = f"{path.stem}_screens/{name}"
    screen = tickets.screen(ticket.id) or TicketScreen(b"", "")
    case: dict[str, Any] = {"id": name, "image": f"{stem}.png"}
    write_atomically(path.parent / case["image"], screen.png)
    if screen.hierarchy:
        case["hierarchy"] = f"{stem}.xml"
        write_atomically(path.parent / case["hierarchy"], screen.hierarchy.encode())
    case |= {"claim": ticket.result.claim, "expected": ticket.answer, "tags": ["review"]}
    if ticket.fingerprint and ticket.fingerprint.region:
        case["region"] = ",".join(map(str, ticket.fingerprint.region))
    if ticket.fingerprint and ticket.fingerprint.context:
        case["context"] = ticket.fingerprint.context
    return case
