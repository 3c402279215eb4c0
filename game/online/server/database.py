"""The rooms in SQLite, with group commit: a reply waits until the disk has all before it."""

import asyncio
import json
import os
import sqlite3
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from game.online.connection import ServerError
from game.online.protocol import Code, read_reply, write
from game.online.server.room import RefusedError, RoomRecord, SeatedPlayer
from game.storage import locked
from game.words import sentence

FILE = "rooms.sqlite"
FORMAT = 2

_TABLE = "CREATE TABLE rooms (id TEXT PRIMARY KEY, expires INTEGER NOT NULL, record TEXT NOT NULL)"
_SETTINGS = """
PRAGMA journal_mode = WAL;
-- FULL differs only by syncing the log in each commit. `GroupSync` does that, off the loop.
PRAGMA synchronous = NORMAL;
PRAGMA fullfsync = ON;  -- For checkpoints on macOS.
"""
_SAVE = """
INSERT INTO rooms VALUES (?, ?, ?)
ON CONFLICT (id) DO UPDATE SET expires = excluded.expires, record = excluded.record
"""
_ENCODER = json.JSONEncoder(separators=(",", ":"), default=vars)

_Reply = Callable[[], object]


class GroupSync:
    """Syncs a file on a thread. The writes made during one sync share the next."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._syncing: list[_Reply] | None = None
        """The replies that wait for the sync under way, if there is one."""
        self._next: list[_Reply] = []
        self._written = asyncio.Event()
        self._written.set()  # A server that was killed may have left writes unsynced.

    def note_write(self) -> None:
        self._written.set()

    def after_sync(self, reply: _Reply) -> None:
        """Call `reply` once every write so far is synced. Replies keep their order."""
        if self._written.is_set():
            self._next.append(reply)
        elif self._syncing is not None:
            self._syncing.append(reply)
        else:
            reply()

    async def run(self) -> None:
        """Sync until cancelled. Raises ServerError, after which no reply is ever called.

        A failure is final, since a retry can succeed with the data lost.
        """
        loop = asyncio.get_running_loop()
        try:
            with self._file.open("r+b") as file, ThreadPoolExecutor(1, "sync") as thread:
                while await self._written.wait():
                    self._written.clear()
                    self._syncing, self._next = self._next, []
                    await loop.run_in_executor(thread, sync, file.fileno())
                    synced, self._syncing = self._syncing, None
                    for reply in synced:
                        reply()
        except OSError as error:
            why = sentence("rooms cannot be saved ({cause})", cause=error.strerror)
            raise ServerError(why) from error


def sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # There `fsync` leaves the data in the drive's cache.
        import fcntl

        fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    else:
        os.fsync(descriptor)


class Database:
    """The stored rooms.

    Each method raises RefusedError if SQLite fails. A run of failures is reported once.
    """

    def __init__(
        self, connection: sqlite3.Connection, log: GroupSync, report: Callable[[str], None]
    ) -> None:
        self.log = log
        """Syncs SQLite's write-ahead log."""
        self._connection, self.report = connection, report
        self._failing = False

    def load(self, room: str) -> RoomRecord | None:
        for (text,) in self._run("SELECT record FROM rooms WHERE id = ?", room):
            try:
                return _decode(str(text))
            except (ValueError, TypeError, KeyError, AttributeError):
                self.report(sentence("room {room} is damaged, and is left out", room=room))
        return None

    def save(self, record: RoomRecord, expires: float) -> None:
        """Store a record. It outlives the process at once, and a power cut once `log` syncs."""
        self._run(_SAVE, record.room, int(expires), _ENCODER.encode(record))
        self.log.note_write()
        self._failing = False

    def count(self) -> int:
        return int(self._run("SELECT count(*) FROM rooms")[0][0])

    def delete_expired(self, now: float) -> None:
        self._run("DELETE FROM rooms WHERE expires <= ?", now)

    def _run(self, statement: str, *values: object) -> list[tuple[int | str, ...]]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            if not self._failing:
                self.report(sentence("rooms cannot be saved ({cause})", cause=error))
            self._failing = True
            raise RefusedError(Code.NOT_SAVED) from error


def _decode(text: str) -> RoomRecord:
    values: dict[str, Any] = json.loads(text)
    seats: dict[str, Any] = {side: values[side] and SeatedPlayer(**values[side]) for side in "xo"}
    record = RoomRecord(**values | seats)
    # What a client would refuse is damaged; and its reader gives each field its type.
    state = vars(read_reply(write(record.shown(None, []))))
    return RoomRecord(**{name: state[name] for name in vars(record)} | seats)


@contextmanager
def open_database(folder: Path, report: Callable[[str], None]) -> Iterator[Database]:
    """Open the rooms in `folder`. Raises ServerError, and leaves an unusable file as it is."""
    path = folder / FILE
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(locked(path, timeout=0))
            connection = sqlite3.connect(path, timeout=0, isolation_level=None)
            stack.enter_context(closing(connection))
            _prepare(connection, path)
        except TimeoutError:
            why = sentence("another server is already using the rooms in {folder}", folder=folder)
            raise ServerError(why) from None
        except (OSError, sqlite3.OperationalError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            why = sentence("{path} cannot be opened ({cause})", path=path, cause=cause)
            raise ServerError(why) from error
        except sqlite3.DatabaseError as error:
            why = sentence("{path} is damaged; move it away to start afresh", path=path)
            raise ServerError(why) from error
        yield Database(connection, GroupSync(Path(f"{path.resolve()}-wal")), report)


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise ServerError(sentence("{path} is from a newer version of the game", path=path))
    tables = connection.execute("SELECT sql FROM sqlite_master WHERE type = 'table'").fetchall()
    is_sound = connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    if not is_sound or tables != ([(_TABLE,)] if version else []):
        raise sqlite3.DatabaseError
    connection.executescript(_SETTINGS)
    if version < FORMAT:  # The rooms of version 1 only lack a clock.
        table = "" if version else _TABLE
        connection.executescript(f"BEGIN; {table}; PRAGMA user_version = {FORMAT}; COMMIT")
