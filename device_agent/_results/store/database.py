"""The SQLite file behind the history, shared by every process of one user."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from device_agent._core.errors import DeviceAgentError
from device_agent._results.store.schema import MIGRATIONS

FILE_NAME = "history.sqlite3"
_BUSY_S = 30.0
# A test waits this long for a lock. After one wait in vain it only glances, until a write succeeds.
_HURRIED_S = 2.0
_GLANCE_S = 0.02

Values = Sequence[Any] | Mapping[str, Any]


class RecordsError(DeviceAgentError):
    """The history cannot be read or written."""


class HistoryLocked(RecordsError):
    """Another process holds the history's lock, so a later try may succeed."""


class Database:
    """Opens on first use. One connection, which threads take in turn.

    A `hurried` one is for a running test, which a locked history must not hold up.
    """

    def __init__(
        self, home: Path, *, hurried: bool = False, migrations: Sequence[str] = MIGRATIONS
    ) -> None:
        self.path = home / FILE_NAME
        self._migrations = migrations
        self._usual_wait_s = self._wait_s = _HURRIED_S if hurried else _BUSY_S
        self._hurried = hurried
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def rows(self, query: str, values: Values = ()) -> list[sqlite3.Row]:
        with self._connected() as connection:
            return connection.execute(query, values).fetchall()

    def row(self, query: str, values: Values = ()) -> sqlite3.Row | None:
        return next(iter(self.rows(query, values)), None)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. It takes the write lock at once, so what it reads stays true."""
        with self._connected() as connection:
            if connection.in_transaction:
                yield connection
                return
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection
            self._wait(self._usual_wait_s)

    def close(self) -> None:
        """Close the connection. A later use opens it again, and waits as long as at first."""
        with self._lock:
            self._wait(self._usual_wait_s)
            if self._connection:
                self._connection.close()
                self._connection = None

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                self._connection = self._connection or self._open()
                yield self._connection
            except (sqlite3.Error, OSError) as error:
                if not _is_busy(error):
                    raise RecordsError(f"{self.path}: {error}{_advice(error)}") from error
                if self._hurried:
                    self._wait(_GLANCE_S)
                raise HistoryLocked(f"{self.path} is locked by another process") from error

    def _wait(self, seconds: float) -> None:
        """Set how long a statement waits for another process's lock."""
        if self._connection and seconds != self._wait_s:
            self._connection.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")
        self._wait_s = seconds

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        connection = sqlite3.connect(
            self.path, timeout=self._wait_s, isolation_level=None, check_same_thread=False
        )
        try:
            connection.row_factory = sqlite3.Row
            # With a write-ahead log, this survives a killed process without a sync per result.
            connection.execute("PRAGMA synchronous = NORMAL")
            if self._version(connection) < len(self._migrations):
                _use_write_ahead_log(connection, self._wait_s)
                self._migrate(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(self._migrations):
            raise RecordsError(
                f"{self.path} was written by a newer device_agent (schema {version}); "
                "upgrade, or set DEVICE_AGENT_HOME to another folder"
            )
        return version

    def _migrate(self, connection: sqlite3.Connection) -> None:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Read again under the lock: another process may have got here first.
            for script in self._migrations[self._version(connection) :]:
                for statement in _statements(script):
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(self._migrations)}")


def insert(connection: sqlite3.Connection, table: str, /, **columns: Any) -> int:
    """Add one row and return its id."""
    names, slots = ", ".join(columns), ", ".join("?" * len(columns))
    query = f"INSERT INTO {table} ({names}) VALUES ({slots})"
    return connection.execute(query, [storable(v) for v in columns.values()]).lastrowid or 0


def storable(value: Any) -> Any:
    """SQLite refuses the lone surrogates that an undecodable argument or file name leaves."""
    if isinstance(value, str) and not value.isascii():
        return value.encode(errors="backslashreplace").decode()
    return value


def _is_busy(error: Exception) -> bool:
    return str(getattr(error, "sqlite_errorname", "")).startswith("SQLITE_BUSY")


def _advice(error: Exception) -> str:
    damaged = getattr(error, "sqlite_errorname", "") in ("SQLITE_NOTADB", "SQLITE_CORRUPT")
    return "; move it away to start a new history" if damaged else ""


def _use_write_ahead_log(connection: sqlite3.Connection, wait_s: float) -> None:
    # This one statement does not wait for the lock when processes race to create the file.
    give_up_at = time.monotonic() + wait_s
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not _is_busy(error) or time.monotonic() > give_up_at:
                raise
            time.sleep(0.01)


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit the transaction that makes a migration all or nothing."""
    pending = ""
    for line in script.splitlines(keepends=True):
        pending += line
        if sqlite3.complete_statement(pending):
            yield pending
            pending = ""
    yield pending
