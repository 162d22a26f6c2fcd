"""The tickets as the review page's script takes them."""

from pathlib import Path
from typing import Any

from device_agent._results.review.facts import attempts_of, facts_of
from device_agent._results.review.ticket import Ticket
from device_agent._results.review.tickets import Tickets
from device_agent._results.store.evidence_folder import LAST_PASS
from device_agent._results.wording import showable

_MOST_OPEN = 200
_MOST_SETTLED = 20


def ticket_list(tickets: Tickets) -> dict[str, Any]:
    shown = (*tickets.open(limit=_MOST_OPEN), *tickets.settled(limit=_MOST_SETTLED))
    return {"open": tickets.count_open(), "tickets": [_entry(t, tickets.now()) for t in shown]}


def comparison_picture(ticket: Ticket) -> Path | None:
    path = Path(ticket.result.evidence) / LAST_PASS if ticket.result.evidence else None
    return path if path and path.is_file() else None


def _entry(ticket: Ticket, now: float) -> dict[str, Any]:
    picture = ticket.fingerprint and {
        name: getattr(ticket.fingerprint, name)
        for name in ("width", "height", "marks", "ignored", "region")
    }
    return {
        "id": ticket.id,
        "kind": ticket.kind,
        "status": ticket.status_at(now),
        "decided_at": ticket.decided_at,
        "priority": ticket.priority,
        "repeats": ticket.repeats,
        "title": showable(ticket.title),
        "verdict": ticket.result.verdict,
        "cause": ticket.result.cause,
        "facts": {name: showable(value) for name, value in facts_of(ticket, now).items()},
        "attempts": [showable(line) for line in attempts_of(ticket)],
        "picture": None if ticket.screen is None else picture,
        "has_last_pass": comparison_picture(ticket) is not None,
    }
