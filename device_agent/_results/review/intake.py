"""Opens or joins the ticket for a result."""

from dataclasses import replace
from fnmatch import fnmatchcase

from device_agent._checking.trail import Trail
from device_agent._core.observation import View
from device_agent._core.result import Result
from device_agent._results.review.fingerprint import ScreenFingerprint, differs_by_noise_only
from device_agent._results.review.grouping import subject_of
from device_agent._results.review.screens import TicketScreen
from device_agent._results.review.ticket import PRIORITIES, Kind, Ticket
from device_agent._results.review.tickets import Tickets
from device_agent._results.store.config import Priority, ReviewConfig
from device_agent._results.store.database import insert
from device_agent._results.store.stored import dumps
from device_agent_protos.causes import FINDINGS, Cause

_OPEN_ON_SUBJECT = "subject = ? AND status = 'open' ORDER BY id DESC LIMIT 50"


def open_or_join(
    tickets: Tickets,
    result: Result,
    trail: Trail,
    *,
    kind: Kind,
    run_id: str,
    config: ReviewConfig,
    exact: bool,
) -> Ticket:
    """With `exact`, a question joins only a ticket whose decision would answer it."""
    subject, priority = subject_of(kind, result, trail), _priority(result, trail)
    seen = None if kind == "breakage" else trail.observation
    view = seen.view if seen else None
    # Done before the lock is taken, so that other processes wait for the insert alone.
    fingerprint = ScreenFingerprint.of(seen, result, trail) if seen else None
    screen = TicketScreen.of(seen) if seen else None
    is_noisy = view and (view.photographed or result.source == "camera") and not exact
    noisy_twin = _same_but_for_noise(tickets, subject, view) if view and is_noisy else None
    with tickets.database.transaction() as connection:
        for ticket in tickets.where(_OPEN_ON_SUBJECT, (subject,)):
            if ticket.id == noisy_twin or _shows(ticket, view):
                return _join(tickets, ticket, priority)
        number = insert(
            connection,
            "tickets",
            kind=kind,
            subject=subject,
            status="open",
            priority=priority,
            assignee=_assignee(result, config),
            opened_at=tickets.now(),
            last_seen_at=tickets.now(),
            repeats=0,
            run=run_id,
            result=dumps(replace(result, explanation=())),
            sight=fingerprint and dumps(fingerprint),
            screen=screen and screen.keep(tickets.database),
        )
        return tickets.get(number)


def _join(tickets: Tickets, ticket: Ticket, priority: Priority) -> Ticket:
    priority = min(ticket.priority, priority, key=PRIORITIES.index)
    return tickets.change(
        ticket.id, repeats=ticket.repeats + 1, last_seen_at=tickets.now(), priority=priority
    )


def _shows(ticket: Ticket, view: View | None) -> bool:
    """Whether the ticket's picture can stand for this view. A question's must be the same."""
    if not ticket.fingerprint or not view:
        return not view
    if not ticket.fingerprint.is_alike(view) or ticket.screen is None:
        return False
    return ticket.kind != "question" or ticket.fingerprint.is_identical(view.pixels)


def _same_but_for_noise(tickets: Tickets, subject: str, view: View) -> int | None:
    """Find the open ticket on this screen. No two frames of a camera are identical."""
    for ticket in tickets.where(_OPEN_ON_SUBJECT, (subject,)):
        if (known := ticket.fingerprint) and known.is_alike(view):
            screen = tickets.screen(ticket.id)
            if screen and differs_by_noise_only(screen.pixels(), view.pixels, known.ignored):
                return ticket.id
    return None


def _priority(result: Result, trail: Trail) -> Priority:
    if (trail.request and trail.request.critical) or result.cause in FINDINGS:
        return "high"
    # Nothing looks wrong here: the claim only needs rewording, or a model.
    return "low" if result.cause is Cause.UNPARSED_CLAIM else "normal"


def _assignee(result: Result, config: ReviewConfig) -> str:
    names = [name.casefold() for name in (result.assertion_id, result.claim) if name]
    for pattern, assignee in config.assignees.items():
        if any(fnmatchcase(name, pattern.casefold()) for name in names):
            return assignee
    return config.assignee
