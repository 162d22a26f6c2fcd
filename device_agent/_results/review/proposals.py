"""The entries of `claims.toml` that wait for a person, each with a passing and a failing screen."""

from dataclasses import dataclass
from typing import Any

from device_agent._checking.sentences.claims_file import ClaimsFile
from device_agent._checking.sentences.entry import Entry
from device_agent._core.result import Verdict
from device_agent._core.settings import Settings
from device_agent._results.review.judged_screens import JudgedScreen, judged_screens
from device_agent._results.review.tickets import Tickets
from device_agent._results.wording import showable


@dataclass(frozen=True)
class Proposal:
    """An entry that is not approved, and screens on which its sentence was judged."""

    entry: Entry
    screens: dict[Verdict, JudgedScreen]

    @classmethod
    def of(cls, entry: Entry, tickets: Tickets, settings: Settings) -> "Proposal":
        """Take the first screen of each verdict, which is a person's if there is one."""
        screens = judged_screens(tickets, settings.home, entry.meaning_of)
        return cls(entry, {screen.verdict: screen for screen in reversed(screens)})

    def to_json(self) -> dict[str, Any]:
        """Return what the page and `review sentences --json` show."""
        entry = self.entry
        texts = {key: showable(getattr(entry, key)) for key in ("id", "says", "means", "note")}
        screens = {
            str(verdict): {"by": screen.by, "where": screen.where}
            for verdict, screen in self.screens.items()
        }
        return {**texts, "screens": screens}


def proposals(tickets: Tickets, settings: Settings) -> list[Proposal]:
    """Return those that are waiting, in the file's order."""
    return [Proposal.of(entry, tickets, settings) for entry in ClaimsFile.of(settings).proposals]
