"""Stores the passes and fails that models gave, keyed by everything that could change them."""

import hashlib
import logging
import sqlite3
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from device_agent_protos import fingerprint
from device_agent_protos.cloud_config import CloudConfig
from device_agent_protos.geometry import Box
from device_agent_protos.retry import STALE_GRACE_S
from device_agent_protos.v1.screen_pb2 import Screen
from device_agent_sidecar.cloud import prompts
from device_agent_sidecar.cloud.claim_prompt import ClaimPrompt
from device_agent_sidecar.cloud.model import Model

FRESH_S = 7 * 24 * 3600.0
KEEP_S = FRESH_S + STALE_GRACE_S
# The prompts' text is in the key. Raise this when anything else about asking changes.
_PROMPT_VERSION = 1
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS verdicts (key TEXT PRIMARY KEY, result BLOB, stored_unix_s REAL);
CREATE INDEX IF NOT EXISTS verdicts_by_age ON verdicts (stored_unix_s);
"""

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CachedVerdict:
    result: bytes
    """A serialised ClaimResult, or under a question's own key the list that `CacheKeys` keeps."""
    stored_unix_s: float


class VerdictCache(Protocol):
    """Never raises: a broken cache costs calls, not verdicts. Keep entries for KEEP_S."""

    def get(self, key: str) -> CachedVerdict | None:
        """Return the verdict stored under a key, if any."""

    def put(self, key: str, entry: CachedVerdict) -> None:
        """Store a verdict under a key."""

    def forget(self, key: str) -> None:
        """Delete the verdict stored under a key."""


def question_key(prompt: ClaimPrompt, models: Sequence[Model], config: CloudConfig) -> str:
    """Hash the prompt and the models' settings."""
    served_by = sorted(map(_identity, models))
    words = (
        (_PROMPT_VERSION, prompts.JUDGE, prompts.CRITERIA, prompt.briefing, prompt.claim),
        (prompt.means, prompt.shown.area, prompt.request.critical),
        (served_by, config.min_confidence, config.votes),
    )
    digest = hashlib.sha256(repr(words).encode())
    for reference in prompt.references:
        digest.update(hashlib.sha256(reference.SerializeToString(deterministic=True)).digest())
    return digest.hexdigest()


def screen_key(question: str, prompt: ClaimPrompt, ignored: Sequence[Box]) -> str:
    """Hash a question with the pixels and the hierarchy outside some regions."""
    shown = prompt.shown
    to_area = (1, 0, -shown.area.left, 0, 1, -shown.area.top, 0, 0, 1)
    blanks = [box.mapped(to_area) for box in ignored]
    pixels = fingerprint.digest(shown.pixels, blanks) if blanks else shown.digest
    nodes = [
        node
        for node in prompt.request.screen.nodes
        if not any(box.contains(*Box.from_wire(node.bounds).centre) for box in ignored)
    ]
    digest = hashlib.sha256(repr((question, pixels, blanks)).encode())
    digest.update(Screen(nodes=nodes).SerializeToString(deterministic=True))
    return digest.hexdigest()


def _identity(model: Model) -> str:
    end, config = model.endpoint, model.endpoint.config
    # A limit that is not set adds nothing, so verdicts stored without one are still found.
    thinking = [it for it in (config.reasoning_effort, config.thinking_budget) if it is not None]
    return repr((end.provider, end.name, end.url, config.max_side, config.max_pixels, *thinking))


class SqliteCache:
    """Outlives the background sidecar, and is shared by all of one user's sidecars."""

    def __init__(self, path: Path, *, max_entries: int) -> None:
        self._path = path
        self._max_entries = max_entries
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        self._warned = False

    def get(self, key: str) -> CachedVerdict | None:
        """Return the verdict stored under a key, if any."""
        rows = self._run(("SELECT result, stored_unix_s FROM verdicts WHERE key = ?", (key,)))
        return CachedVerdict(*rows[0]) if rows else None

    def put(self, key: str, entry: CachedVerdict) -> None:
        """Store a verdict under a key."""
        self._run(
            ("REPLACE INTO verdicts VALUES (?, ?, ?)", (key, entry.result, entry.stored_unix_s)),
            ("DELETE FROM verdicts WHERE stored_unix_s < ?", (entry.stored_unix_s - KEEP_S,)),
            (
                "DELETE FROM verdicts WHERE rowid IN "
                "(SELECT rowid FROM verdicts ORDER BY stored_unix_s DESC LIMIT -1 OFFSET ?)",
                (self._max_entries,),
            ),
        )

    def forget(self, key: str) -> None:
        """Delete the verdict stored under a key."""
        self._run(("DELETE FROM verdicts WHERE key = ?", (key,)))

    def _run(self, *statements: tuple[str, tuple[object, ...]]) -> list[Any]:
        """The rows of all the statements, in one transaction."""
        if not self._max_entries:
            return []
        with self._lock:
            try:
                with self._connect() as connection:
                    return [row for sql in statements for row in connection.execute(*sql)]
            except (sqlite3.Error, OSError) as error:
                if not self._warned:
                    _log.warning("going on without the verdict cache %s: %s", self._path, error)
                self._warned = True
                return []

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            connection = sqlite3.connect(self._path, timeout=1, check_same_thread=False)
            try:
                connection.executescript(_SCHEMA)
            except sqlite3.Error:
                connection.close()
                raise
            self._connection = connection
        return self._connection
