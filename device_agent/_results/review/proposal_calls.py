"""Answers the review page's calls about proposed sentences."""

import re
import threading

from device_agent._checking.sentences import editing
from device_agent._checking.sentences.claims_file import ClaimsFile
from device_agent._core.result import Verdict
from device_agent._core.settings import Settings
from device_agent._results.pages.server import Reply
from device_agent._results.review.proposals import Proposal, proposals
from device_agent._results.review.tickets import Tickets

_EDITS = {"approve": editing.approve, "discard": editing.discard}
# Each edit rewrites the file, so two at once would lose one.
_editing = threading.Lock()


def answer_about_proposals(
    method: str, path: str, tickets: Tickets, settings: Settings
) -> Reply | None:
    """Answer a call, or return None if there is no such call."""
    found = re.fullmatch(r"/sentences/([0-9a-f]{8})/([a-z]+)", path)
    name, action = found.groups() if found else ("", path)
    match method, action:
        case "GET", "/sentences":
            waiting = [one.to_json() for one in proposals(tickets, settings)]
            return Reply.json({"proposals": waiting, "open": tickets.count_open()})
        case "GET", "pass" | "fail":
            return _picture(name, Verdict(action), tickets, settings)
        case "POST", "approve" | "discard":
            with _editing:
                _EDITS[action](ClaimsFile.of(settings).path, [name])
            return Reply.json({})
    return None


def _picture(name: str, verdict: Verdict, tickets: Tickets, settings: Settings) -> Reply | None:
    entry = next((one for one in ClaimsFile.of(settings).entries if one.id == name), None)
    screen = entry and Proposal.of(entry, tickets, settings).screens.get(verdict)
    return Reply(screen.png, "image/png") if screen else None
