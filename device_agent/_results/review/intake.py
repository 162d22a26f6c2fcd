"""Which results need a person, and opening or joining the ticket for one."""

from dataclasses import replace
from fnmatch import fnmatchcase

from device_agent._checking.trail import Trail
from device_agent._core.observation import Observation
from device_agent._core.result import Result, Verdict
from device_agent._results.review.fingerprint import ScreenFingerprint, question_key
from device_agent._results.review.ticket import PRIORITIES, Kind, Ticket
from device_agent._results.review.tickets import Tickets
from device_agent._results.store.config import Priority, ReviewConfig
from device_agent._results.store.database import insert
from device_agent._results.store.evidence_pictures import view_png
from device_agent._results.store.stored import dumps
from device_agent_protos.causes import Cause
from device_agent_protos.common.values import READ

# Whoever typed the command is told at once, and nobody else could help.
_MISTAKES = (Cause.BAD_INPUT, Cause.TOO_LARGE, Cause.SEVERAL_DEVICES, Cause.MODEL_NOT_OFFERED)
_CRASHES = (Cause.APP_CRASHED, Cause.APP_NOT_RESPONDING, Cause.UNEXPECTED_REBOOT)
_MOST_COMPARED = 50


def kind_of(result: Result, trail: Trail) -> Kind | None:
    if result.verdict is Verdict.PASS or result.cause in _MISTAKES or result.kind == READ:
        return None
    if result.kind == "action":
        return "recovery"
    if result.verdict is Verdict.FAIL:
        return None
    if not trail.observation:
        return "breakage"
    return "watch" if trail.over_time else "question"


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
    subject, seen = _subject(kind, result, trail), trail.observation
    priority = _priority(result, trail)
    # Made before the lock is taken, so that other processes wait for the insert alone.
    fingerprint = ScreenFingerprint.of(seen, result, trail) if seen else None
    screen = {"png": view_png(seen), "hierarchy": _hierarchy_of_view(seen)} if seen else None
    with tickets.database.transaction() as connection:
        candidates = tickets.where(
            "subject = ? AND status = 'open' ORDER BY id DESC LIMIT ?", (subject, _MOST_COMPARED)
        )
        if same := next((one for one in candidates if _is_repeat(one, trail, exact)), None):
            return tickets.change(
                same.id,
                repeats=same.repeats + 1,
                last_seen_at=tickets.now(),
                priority=min(same.priority, priority, key=PRIORITIES.index),
            )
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
        )
        if screen:
            insert(connection, "ticket_screens", ticket=number, **screen)
        return tickets.get(number)


def _hierarchy_of_view(seen: Observation) -> str:
    """In the pixels of the ticket's picture, so that the two can be exported as a case."""
    if not seen.hierarchy:
        return ""
    from device_agent._core.hierarchy.write import to_xml

    to_view = seen.view.from_device
    nodes = tuple(replace(n, bounds=n.bounds.mapped(to_view)) for n in seen.hierarchy.nodes)
    return to_xml(replace(seen.hierarchy, nodes=nodes))


def _subject(kind: Kind, result: Result, trail: Trail) -> str:
    if kind == "question":
        return question_key(result.claim, trail)
    # A dead device is one problem, however many claims run into it.
    about = result.device if kind == "breakage" else result.claim
    return dumps([kind, result.cause, about])


def _is_repeat(ticket: Ticket, trail: Trail, exact: bool) -> bool:
    if ticket.kind != "question" or not ticket.fingerprint or not trail.observation:
        return True
    matches = ticket.fingerprint.is_identical if exact else ticket.fingerprint.is_alike
    return matches(trail.observation.view.pixels)


def _priority(result: Result, trail: Trail) -> Priority:
    if (trail.request and trail.request.critical) or result.cause in _CRASHES:
        return "high"
    # Nothing looks wrong here: the claim only needs rewording, or a model.
    return "low" if result.cause is Cause.UNPARSED_CLAIM else "normal"


def _assignee(result: Result, config: ReviewConfig) -> str:
    names = [name.casefold() for name in (result.assertion_id, result.claim) if name]
    for pattern, assignee in config.assignees.items():
        if any(fnmatchcase(name, pattern.casefold()) for name in names):
            return assignee
    return config.assignee
