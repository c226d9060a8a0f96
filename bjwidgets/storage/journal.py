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
from bjwidgets.locale import Words, phrase, phrase_in

_Result = TypeVar("_Result")
VERSION: Final = 1
#: Marks the file as ours, so that another program's database is never written to.
_APPLICATION_ID: Final = int.from_bytes(b"BJwi")
_BUSY_SECONDS: Final = 5
_ENTRIES_PER_READ: Final = 1000
#: WAL mode keeps the latest moves in a second file. A browser copies only the main one.
_JOURNAL_MODE: Final = "WAL" if HAS_DISK else "DELETE"
_SETTINGS: Final = ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON")
#: Faults of the disk or the moment. Any other means that the file itself is wrong.
_PASSING_FAULTS: Final = frozenset(
    {
        sqlite3.SQLITE_BUSY,
        sqlite3.SQLITE_CANTOPEN,
        sqlite3.SQLITE_FULL,
        sqlite3.SQLITE_IOERR,
        sqlite3.SQLITE_LOCKED,
        sqlite3.SQLITE_PERM,
        sqlite3.SQLITE_PROTOCOL,
        sqlite3.SQLITE_READONLY,
    }
)
#: The low byte of SQLite's error code is the kind of fault, and the rest is detail.
_FAULT_KIND_MASK: Final = 0xFF
#: How often to ask for the journal mode of a file that another kernel is creating, and how soon.
_MODE_TRIES: Final = 100
_SECONDS_BETWEEN_TRIES: Final = 0.005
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
    """What the journal keeps about a game besides its entries."""

    id: int
    owner: str
    name: str | None
    #: The rules, seed and stack, as JSON.
    setup: str
    rounds: int = 0
    #: The players and their balances, for a list of games.
    standing: str = ""
    #: The time of the last entry.
    played: float = 0


class JournalEntry(NamedTuple):
    """One command: its events, a line each, and the hole card that it left face down."""

    events: str
    hole: str
    author: str
    time: float

    def crc(self) -> int:
        """Return a checksum, since SQLite does not notice a changed byte."""
        return zlib.crc32(f"{self.events}{self.hole}{self.author}".encode())


class JournalError(Refusal):
    """The journal cannot be read or written.

    The message says why. It is a phrase, since a warning may stay on the page for a long time.
    """

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.words = words


class DamagedGameError(JournalError):
    """One game cannot be trusted. The others in the file can."""

    def __init__(self, cause: object) -> None:
        super().__init__(
            phrase("The stored game is damaged ({cause}). It has been left as it is.", cause=cause)
        )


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
    """A connection that closes itself when it is dropped. Python 3.13 warns of any other."""

    def __del__(self) -> None:
        with suppress(sqlite3.Error):  # it never opened
            self.close()


class Journal:
    """The file of stored games and notes. Any method may raise `JournalError`.

    It connects on first use, and again after a failure, so a disk that recovers is used.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or journal_path()
        #: How often the file has been deleted or replaced under this connection.
        self.replacements = 0
        self._db: sqlite3.Connection | None = None
        self._lock = threading.RLock()
        #: The disk's number for the file that was opened. Another file of that name has another.
        self._inode: int | None = None
        self._is_read_only = False
        #: Why the file is not to be used again, or "".
        self._damage: Words = ""

    # Games.

    def find(self, name: str) -> GameRow | None:
        """Return the game that `open_table` gave this name."""
        return self._one_game("name", name)

    def game(self, game: int) -> GameRow | None:
        """Return the game with this id."""
        return self._one_game("id", game)

    def games(self, owner: str) -> list[GameRow]:
        """Return one owner's games."""
        return self._games("owner", owner)

    def entries(self, game: int, after: int) -> Iterator[JournalEntry]:
        """Yield a game's entries past position `after`, counting from 1."""
        query = (
            "SELECT position, crc, events, hole, author, time FROM entries "
            "WHERE game = ? AND position > ? ORDER BY position LIMIT ?"
        )
        last_read = after
        while True:
            rows = self._sql(query, game, last_read, _ENTRIES_PER_READ)
            for position, crc, events, hole, author, written in rows:
                entry = JournalEntry(events, hole, author, written)
                expected = last_read + 1
                if position != expected or crc != entry.crc():
                    raise DamagedGameError(
                        phrase_in("damage", "move {number} is missing or changed", number=expected)
                    )
                last_read = position
                yield entry
            if len(rows) < _ENTRIES_PER_READ:
                return

    def append(self, row: GameRow, after: int, entry: JournalEntry) -> None:
        """Add an entry after position `after`, and update the game's row. Call it in `together`.

        The first entry, after 0, creates the game. A position that is taken raises `ConflictError`.
        """
        if after == 0:
            self._sql("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", *row)
        elif not self._sql("SELECT 1 FROM entries WHERE game = ? AND position = ?", row.id, after):
            raise DamagedGameError(phrase_in("damage", "move {number} is missing", number=after))
        values = (row.id, after + 1, *entry, entry.crc())
        self._sql("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)", *values)
        summary = (row.rounds, row.standing, row.played, row.id)
        self._sql("UPDATE games SET rounds = ?, standing = ?, played = ? WHERE id = ?", *summary)

    def delete(self, game: int) -> None:
        """Delete a game, and every note that has its id as a later word of its key."""
        self._sql("DELETE FROM games WHERE id = ?", game)
        self._sql("DELETE FROM notes WHERE key || ' ' GLOB ?", f"* {game} *")

    def wipe_log(self) -> None:
        """Empty SQLite's own log, in which deleted text would linger."""
        self._sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def _games(self, column: str, value: object) -> list[GameRow]:
        rows = self._sql(f"SELECT * FROM games WHERE {column} = ?", value)
        return [GameRow(*row) for row in rows]

    def _one_game(self, column: str, value: object) -> GameRow | None:
        games = self._games(column, value)
        return games[0] if games else None

    # Notes, which are small values kept beside the games. The `notes` module names them all.

    def note(self, key: str) -> Any:
        """Return a note's value, or None if it has none that can be read."""
        rows = self._sql("SELECT value FROM notes WHERE key = ?", key)
        if not rows:
            return None
        [(text,)] = rows
        try:
            return json.loads(text)
        except json.JSONDecodeError:
            return None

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
        values = (json.dumps(new), json.dumps(old), keys)
        self._sql("UPDATE notes SET value = ? WHERE value = ? AND key GLOB ?", *values)

    # The connection.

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
        [(data_version,)] = self._sql("PRAGMA data_version")
        return data_version, self.replacements

    def _sql(self, query: str, *values: object) -> list[Any]:
        """Run one statement, and return its rows."""

        def rows(db: sqlite3.Connection) -> list[Any]:
            return db.execute(query, values).fetchall()

        return locked(self._lock, partial(self._using, rows))

    def _using(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result:
        """Do some work with the connection, and turn SQLite's errors into ours."""
        try:
            return work(self._connection())
        except sqlite3.IntegrityError:
            raise ConflictError from None
        except OSError as error:
            raise self._unwritable(error.strerror) from None
        except sqlite3.DatabaseError as error:
            kind = getattr(error, "sqlite_errorcode", 0) & _FAULT_KIND_MASK
            if kind in _PASSING_FAULTS:
                raise self._unwritable(str(error)) from None
            raise self._damaged(str(error)) from None

    def _connection(self) -> sqlite3.Connection:
        """Return a connection to the file that is at the journal's path now."""
        if self._db and self._db.in_transaction:
            return self._db
        # SQLite goes on writing to a deleted file without a word.
        is_replaced = self._inode is not None and self._inode != self._inode_now()
        if is_replaced:
            self.replacements += 1
            self._db = None
            self._damage = ""
            self._inode = None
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
        self._damage = phrase(
            "{file} is damaged ({cause}). It has been left as it is; "
            "move it aside to start saving again.",
            file=self.path,
            cause=cause,
        )
        return JournalError(self._damage)

    def _unwritable(self, cause: object) -> JournalError:
        return JournalError(
            phrase("{folder} cannot be written to ({cause}).", folder=self.path.parent, cause=cause)
        )

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            db = self._open("")
            self._is_read_only = False
        except sqlite3.OperationalError:
            # On a full or read-only disk SQLite cannot make its WAL files. The games can still be
            # read, unless some moves are waiting in one.
            if not self.path.exists() or self._has_moves_in_wal():
                raise
            db = self._open("?mode=ro&immutable=1")
            self._is_read_only = True
        return db

    def _has_moves_in_wal(self) -> bool:
        wal = Path(f"{self.path}-wal")
        return wal.exists() and wal.stat().st_size > 0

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
        """Check that the file is one that we can use, and give a new one its tables."""
        application, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and application != _APPLICATION_ID:
            raise self._damaged(phrase_in("damage", "it is another program's database"))
        if version > VERSION:
            self._damage = phrase(
                "{file} is from a newer bjwidgets: upgrade this one.", file=self.path
            )
            raise JournalError(self._damage)
        for setting in _SETTINGS:
            db.execute(f"PRAGMA {setting}")
        if not tables:
            _set_journal_mode(db)
            db.executescript(_SCHEMA)


def _set_journal_mode(db: sqlite3.Connection) -> None:
    # Unlike other statements, this pragma does not wait for a kernel that is creating the file.
    for _ in range(_MODE_TRIES):
        with suppress(sqlite3.OperationalError):
            db.execute(f"PRAGMA journal_mode = {_JOURNAL_MODE}")
            return
        time.sleep(_SECONDS_BETWEEN_TRIES)
