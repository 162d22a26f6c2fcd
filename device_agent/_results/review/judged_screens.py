"""Finds the screens on which a person or a model has judged a sentence."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from google.protobuf.message import DecodeError

from device_agent._core.result import Result, Verdict
from device_agent._results.review.fingerprint import ScreenFingerprint
from device_agent._results.review.screens import TicketScreen
from device_agent._results.review.ticket import Ticket
from device_agent._results.review.tickets import Tickets
from device_agent._results.store.evidence_folder import NORMALISED, REQUEST
from device_agent._results.store.model_passes import model_pass_folder
from device_agent._results.store.stored import build, loads
from device_agent_protos.geometry import Box
from device_agent_protos.v1.judge_pb2 import JudgeRequest

_DECIDED = "status IN ('confirmed', 'rejected') AND screen IS NOT NULL ORDER BY decided_at DESC"
_BY_A_MODEL = """
    SELECT json FROM results WHERE assertion = ? AND served_model != '' AND NOT trial
    AND verdict IN ('pass', 'fail') ORDER BY id DESC
"""


@dataclass(frozen=True)
class JudgedScreen:
    """A redacted picture, and what somebody said of a sentence on it."""

    verdict: Verdict
    by: str
    """"a person" or "a model"."""
    where: str
    """The picture's file, or its ticket."""
    png: bytes
    request: JudgeRequest
    """What else the judge was told, such as the hierarchy and the region."""


def judged_screens(
    tickets: Tickets, home: Path, fits: Callable[[str], object]
) -> list[JudgedScreen]:
    """Return each screen once, for the sentences that fit. People's come first, and prevail."""
    decided = [one for one in tickets.where(_DECIDED) if fits(one.result.claim)]
    screens = [screen for one in decided if (screen := _of_ticket(tickets, one))]
    covered = [one.fingerprint for one in decided if one.fingerprint]
    screens += [one for one in _of_models(tickets, home, fits) if not _is_among(one, covered)]
    distinct: dict[tuple[bytes, Box], JudgedScreen] = {}
    for one in screens:
        key = hashlib.sha256(one.png).digest(), Box.from_wire(one.request.region)
        distinct.setdefault(key, one)
    return list(distinct.values())


def _of_ticket(tickets: Tickets, ticket: Ticket) -> JudgedScreen | None:
    screen, known, verdict = tickets.screen(ticket.id), ticket.fingerprint, ticket.answer
    if not (screen and known and known.reusable and verdict):
        return None
    if evidence := ticket.result.evidence and _in(
        Path(ticket.result.evidence), verdict, "a person"
    ):
        return evidence
    request = JudgeRequest(region=known.region and Box(*known.region).to_wire())
    request.screen.redacted.extend(Box(*edges).to_wire() for edges in known.redacted)
    return JudgedScreen(verdict, "a person", f"ticket {ticket.id}", screen.png, request)


def _of_models(
    tickets: Tickets, home: Path, fits: Callable[[str], object]
) -> Iterator[JudgedScreen]:
    database = tickets.database
    assertions = [
        row[0] for row in database.rows("SELECT id, claim FROM assertions") if fits(row[1])
    ]
    rows = (row for assertion in assertions for row in database.rows(_BY_A_MODEL, (assertion,)))
    folders: dict[Path, Verdict] = {}
    for result in (build(Result, loads(text)) for (text,) in rows):
        if result.decided_by == "cloud" and fits(result.claim):
            folders[model_pass_folder(home, result.claim)] = Verdict.PASS
            folders |= {Path(result.evidence): result.verdict} if result.evidence else {}
    yield from filter(
        None, (_in(folder, verdict, "a model") for folder, verdict in folders.items())
    )


def _in(folder: Path, verdict: Verdict, by: str) -> JudgedScreen | None:
    """Read a folder of evidence, unless it was pruned or is damaged."""
    try:
        request = JudgeRequest.FromString((folder / REQUEST).read_bytes())
        png = (folder / NORMALISED).read_bytes()
    except (OSError, DecodeError):
        return None
    return JudgedScreen(verdict, by, str(folder / NORMALISED), png, request)


def _is_among(screen: JudgedScreen, fingerprints: list[ScreenFingerprint]) -> bool:
    if not fingerprints:
        return False
    pixels = TicketScreen(screen.png, "").pixels()
    return any(known.is_identical(pixels) for known in fingerprints)
