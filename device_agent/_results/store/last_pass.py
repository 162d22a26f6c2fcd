"""Each assertion's last passing frame, for comparing with when it stops passing."""

from dataclasses import dataclass
from pathlib import Path

from device_agent._core.observation import View
from device_agent._core.result import Result
from device_agent._results.store.database import Database, storable
from device_agent._results.store.history import assertion_name
from device_agent._results.store.picture_store import PictureStore
from device_agent._results.store.stored import dumps, loads

LAST_PASS_FOLDER = "last-pass"
_SELECT = "SELECT * FROM last_passes WHERE name = ? AND profile = ?"


@dataclass(frozen=True)
class LastPass:
    picture: Path
    at: float
    device: str
    build: str


class LastPasses:
    """One for each assertion and profile: a phone's frame says little about a head unit's."""

    def __init__(self, database: Database, home: Path) -> None:
        self._database = database
        self._pictures = PictureStore(home / LAST_PASS_FOLDER)

    def find(self, result: Result, view: View) -> LastPass | None:
        """The last pass, unless it shows something that is redacted in `view`."""
        row = self._database.row(_SELECT, _key(result))
        if not row or not (picture := self._pictures.path(row["picture"])).is_file():
            return None
        if not _redacted(view) <= set(map(tuple, loads(row["redacted"]))):
            return None
        return LastPass(picture, row["at"], row["device"], row["build"])

    def keep(self, result: Result, view: View, *, at: float, build: str) -> None:
        picture = self._pictures.keep(view.pixels)
        redacted = dumps(sorted(_redacted(view)))
        row = (*_key(result), at, storable(result.device or ""), build, picture, redacted)
        with self._database.transaction() as connection:
            before = connection.execute(_SELECT, _key(result)).fetchone()
            connection.execute("REPLACE INTO last_passes VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            in_use = "SELECT 1 FROM last_passes WHERE picture = ?"
            unused = before and not connection.execute(in_use, (before["picture"],)).fetchone()
        if unused:
            self._pictures.path(before["picture"]).unlink(missing_ok=True)


def _redacted(view: View) -> set[tuple[int, ...]]:
    return {tuple(box.mapped(view.to_device)) for box in view.redacted}


def _key(result: Result) -> tuple[str, str]:
    return assertion_name(result.claim, result.assertion_id), storable(result.profile or "")
