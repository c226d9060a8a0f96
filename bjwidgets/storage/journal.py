"""The journal: one SQLite file of games, each an append-only list of entries."""

import json
import os
import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeVar
from urllib.parse import quote

from platformdirs import user_data_path

from bjwidgets.core.errors import Refusal
from bjwidgets.core.game import locked
from bjwidgets.core.platform import HAS_DISK

_Result = TypeVar("_Result")
VERSION: Final = 1
_APPLICATION_ID: Final = int.from_bytes(b"BJwi")
_BUSY_SECONDS: Final = 5
_ENTRIES_A_READ: Final = 1000
#: A browser keeps a copy of the one file, so there no move may wait in a log beside it.
_JOURNAL_MODE: Final = "WAL" if HAS_DISK else "DELETE"
_SETTINGS: Final = ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON")
#: Faults of the disk or the moment. Any other means that the file itself is wrong.
_PASSING_FAULTS: Final = frozenset(
    getattr(sqlite3, f"SQLITE_{name}")
    for name in ("BUSY", "CANTOPEN", "FULL", "IOERR", "LOCKED", "PERM", "PROTOCOL", "READONLY")
)
_SCHEMA: Final = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY, owner TEXT NOT NULL, name TEXT UNIQUE, setup TEXT NOT NULL,
    rounds INTEGER NOT NULL, standing TEXT NOT NULL, played REAL NOT NULL
);
CREATE INDEX IF NOT EXISTS games_by_owner ON games (owner);
CREATE TABLE IF NOT EXISTS entries (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, position INTEGER NOT NULL,
    events TEXT NOT NULL, hole TEXT NOT NULL, author TEXT NOT NULL, time REAL NOT NULL,
    crc INTEGER NOT NULL, PRIMARY KEY (game, position)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""


class GameRow(NamedTuple):
    """A game's row. `setup` is JSON, and `played` is the time of its last entry."""

    id: int
    owner: str
    name: str | None
    setup: str
    rounds: int = 0
    standing: str = ""
    played: float = 0


class JournalEntry(NamedTuple):
    """One command: its events, a line each, and the hole card that it left face down."""

    events: str
    hole: str
    author: str
    time: float

    def crc(self) -> int:
        """Return a check sum, since SQLite does not notice a changed byte."""
        return zlib.crc32(f"{self.events}{self.hole}{self.author}".encode())


class JournalError(Refusal):
    """The journal cannot be read or written. The message says why."""


class DamagedGameError(JournalError):
    """One game cannot be trusted. The others in the file can."""

    def __init__(self, cause: object) -> None:
        super().__init__(f"The stored game is damaged ({cause}). It has been left as it is.")


class ConflictError(Exception):
    """Another kernel has written there first."""


def journal_path() -> Path:
    """Return where games are stored."""
    folder = os.environ.get("BJWIDGETS_DATA_DIR") or user_data_path("bjwidgets", appauthor=False)
    return Path(folder).expanduser().resolve() / "games.sqlite3"


def sqlite_address(path: os.PathLike[str]) -> str:
    """Return a file's URI. `Path.as_uri` gives a Windows network folder one that SQLite refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}"


class _Connection(sqlite3.Connection):
    """Closes once it is let go of, without the warning that Python 3.13 would give."""

    def __del__(self) -> None:
        with suppress(sqlite3.Error):  # it never opened
            self.close()


class Journal:
    """Connects on first use, and again after a failure, so a disk that recovers is used."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or journal_path()
        #: How often the file has been deleted or replaced under this connection.
        self.replacements = 0
        self._db: sqlite3.Connection | None = None
        self._lock = threading.RLock()
        self._inode: int | None = None
        self._is_read_only = False
        self._damage = ""

    def find(self, name: str) -> GameRow | None:
        """Return the game that `open_table` gave this name."""
        return next(iter(self._games("name", name)), None)

    def game(self, game: int) -> GameRow | None:
        """Return the game with this id."""
        return next(iter(self._games("id", game)), None)

    def games(self, owner: str) -> list[GameRow]:
        """Return one owner's games."""
        return self._games("owner", owner)

    def entries(self, game: int, after: int) -> Iterator[JournalEntry]:
        """Yield a game's entries past position `after`, counting from 1."""
        query = (
            "SELECT position, crc, events, hole, author, time FROM entries "
            "WHERE game = ? AND position > ? ORDER BY position LIMIT ?"
        )
        while rows := self._sql(query, game, after, _ENTRIES_A_READ):
            for position, crc, events, hole, author, written in rows:
                entry, after = JournalEntry(events, hole, author, written), after + 1
                if (position, crc) != (after, entry.crc()):
                    raise DamagedGameError(f"move {after} is missing or changed")
                yield entry
            if len(rows) < _ENTRIES_A_READ:
                return

    def append(self, row: GameRow, after: int, entry: JournalEntry) -> None:
        """Within `together`, add the entry after position `after`; at 0 this creates the game."""
        if not after:
            self._sql("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", *row)
        elif not self._sql("SELECT 1 FROM entries WHERE game = ? AND position = ?", row.id, after):
            raise DamagedGameError(f"move {after} is missing")
        values = (row.id, after + 1, *entry, entry.crc())
        self._sql("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)", *values)
        listed = (row.rounds, row.standing, row.played, row.id)
        self._sql("UPDATE games SET rounds = ?, standing = ?, played = ? WHERE id = ?", *listed)

    def delete(self, game: int) -> None:
        """Delete a game, and every note with its id as the second word of the key."""
        self._sql("DELETE FROM games WHERE id = ?", game)
        self._sql("DELETE FROM notes WHERE key || ' ' GLOB ?", f"* {game} *")

    def wipe_log(self) -> None:
        """Empty SQLite's own log, in which deleted text would linger."""
        self._sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def note(self, key: str) -> Any:
        """Return a small value kept beside the games, or None if there is none to be read."""
        with suppress(IndexError, json.JSONDecodeError):
            return json.loads(self._sql("SELECT value FROM notes WHERE key = ?", key)[0][0])

    def keep_note(self, key: str, value: object) -> None:
        """Keep a value that JSON can hold. None deletes the note."""
        if value is None:
            self._sql("DELETE FROM notes WHERE key = ?", key)
        else:
            self._sql("REPLACE INTO notes VALUES (?, ?)", key, json.dumps(value))

    def notes(self, keys: str) -> dict[str, Any]:
        """Return the notes that can be read, of those whose keys match a GLOB."""
        found = self._sql(
            "SELECT key, value FROM notes WHERE key GLOB ? AND json_valid(value)", keys
        )
        return {key: json.loads(value) for key, value in found}

    def replace_in_notes(self, keys: str, old: object, new: object) -> None:
        """Give a new value to each note that has the old, and a key that matches a GLOB."""
        values = json.dumps(new), json.dumps(old), keys
        self._sql("UPDATE notes SET value = ? WHERE value = ? AND key GLOB ?", *values)

    def together(self, work: Callable[[], _Result]) -> _Result:
        """Do some reading and writing whole or not at all, with no other write in between."""

        def transaction(db: sqlite3.Connection) -> _Result:
            if db.in_transaction:
                return work()
            try:
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    return work()
            finally:
                db.rollback()  # if an interrupt came just as `with` was ending

        return locked(self._lock, partial(self._using, transaction))

    def version(self) -> tuple[int, int]:
        """Return a value that changes when another kernel commits. It is cheap to poll."""
        return self._sql("PRAGMA data_version")[0][0], self.replacements

    def _games(self, column: str, value: object) -> list[GameRow]:
        return [*map(GameRow._make, self._sql(f"SELECT * FROM games WHERE {column} = ?", value))]

    def _sql(self, query: str, *values: object) -> list[Any]:
        def rows(db: sqlite3.Connection) -> list[Any]:
            return db.execute(query, values).fetchall()

        return locked(self._lock, partial(self._using, rows))

    def _using(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result:
        try:
            return work(self._connection())
        except sqlite3.IntegrityError:
            raise ConflictError from None
        except OSError as error:
            raise self._unwritable(error.strerror) from None
        except sqlite3.DatabaseError as error:
            primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            is_passing = primary_code in _PASSING_FAULTS
            raise (self._unwritable(error) if is_passing else self._damaged(error)) from None

    def _connection(self) -> sqlite3.Connection:
        if self._db and self._db.in_transaction:
            return self._db
        # SQLite goes on writing to a deleted file without a word.
        if self._inode is not None and self._inode != self._inode_now():
            self.replacements += 1
            self._db, self._inode, self._damage = None, None, ""
        if self._damage:
            raise JournalError(self._damage)
        if self._db is None or self._is_read_only:  # try the disk again
            try:
                self._db = self._connect()
            finally:
                self._inode = self._inode_now()
        return self._db

    def _inode_now(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except FileNotFoundError:
            return None

    def _damaged(self, cause: object) -> JournalError:
        """Stop using the file until it is replaced, and return the error to raise."""
        self._damage = (
            f"{self.path} is damaged ({cause}). It has been left as it is; "
            "move it aside to start saving again."
        )
        return JournalError(self._damage)

    def _unwritable(self, cause: object) -> JournalError:
        return JournalError(f"{self.path.parent} cannot be written to ({cause}).")

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            db, self._is_read_only = self._open(""), False
        except sqlite3.OperationalError:
            # On a full or read-only disk SQLite cannot make its WAL files, but if it has none
            # waiting, the games can still be read.
            log = Path(f"{self.path}-wal")
            if not self.path.exists() or (log.exists() and log.stat().st_size):
                raise
            db, self._is_read_only = self._open("?mode=ro&immutable=1"), True
        return db

    def _open(self, options: str) -> sqlite3.Connection:
        db = sqlite3.connect(
            sqlite_address(self.path) + options,
            timeout=_BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
            factory=_Connection,
        )
        self._prepare(db)
        return db

    def _prepare(self, db: sqlite3.Connection) -> None:
        application, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and application != _APPLICATION_ID:
            raise self._damaged("it is another program's database")
        if version > VERSION:
            self._damage = f"{self.path} is from a newer bjwidgets: upgrade this one."
            raise JournalError(self._damage)
        for setting in _SETTINGS:
            db.execute(f"PRAGMA {setting}")
        if not tables:
            # This pragma does not wait for another kernel that is creating the file.
            for _ in range(100):
                with suppress(sqlite3.OperationalError):
                    db.execute(f"PRAGMA journal_mode = {_JOURNAL_MODE}")
                    break
                time.sleep(0.005)
            db.executescript(_SCHEMA)
