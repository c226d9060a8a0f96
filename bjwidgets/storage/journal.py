"""The journal: one SQLite file of games, each an append-only list of entries."""

import json
import os
import sqlite3
import time
import weakref
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Final, NamedTuple

from platformdirs import user_data_path

VERSION: Final = 1
_APPLICATION_ID: Final = int.from_bytes(b"BJwi")
_BUSY_SECONDS: Final = 5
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


class Game(NamedTuple):
    """A game's row. `setup` is JSON; the last three fields are only for listing it."""

    id: int
    owner: str
    name: str | None
    setup: str
    rounds: int = 0
    standing: str = ""
    played: float = 0


class Entry(NamedTuple):
    """One command: its events, a line each, and the hole card that it left face down."""

    events: str
    hole: str
    author: str
    time: float

    def crc(self) -> int:
        """Return a check sum, since SQLite does not notice a changed byte."""
        return zlib.crc32(f"{self.events}{self.hole}{self.author}".encode())


class JournalError(ValueError):
    """The journal cannot be read or written. The message says why."""


class DamagedError(JournalError):
    """The file is not a journal that this release can trust, so it is left alone."""


class ConflictError(Exception):
    """Another kernel has written at that position first, or has deleted the game."""


def journal_path() -> Path:
    """Return where games are stored."""
    folder = os.environ.get("BJWIDGETS_DATA_DIR") or user_data_path("bjwidgets", appauthor=False)
    return Path(folder).expanduser().resolve() / "games.sqlite3"


class Journal:
    """Connects on first use, and again after a failure, so a disk that recovers is used."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or journal_path()
        self._db: sqlite3.Connection | None = None
        self._is_frozen = False
        self._damage: DamagedError | None = None

    def find(self, name: str) -> Game | None:
        """Return the game that `open_table` gave this name."""
        return next(map(Game._make, self._read("SELECT * FROM games WHERE name = ?", name)), None)

    def game(self, game: int) -> Game | None:
        """Return the game with this id."""
        return next(map(Game._make, self._read("SELECT * FROM games WHERE id = ?", game)), None)

    def games(self, owner: str) -> list[Game]:
        """Return one owner's games."""
        return [*map(Game._make, self._read("SELECT * FROM games WHERE owner = ?", owner))]

    def entries(self, game: int, after: int) -> Iterator[Entry]:
        """Yield a game's entries past position `after`, counting from 1."""
        query = (
            "SELECT position, crc, events, hole, author, time FROM entries "
            "WHERE game = ? AND position > ? ORDER BY position"
        )
        with self._using() as db:
            for expected, row in enumerate(db.execute(query, (game, after)), after + 1):
                entry = Entry(*row[2:])
                if row[:2] != (expected, entry.crc()):
                    raise self.damaged(f"move {expected} of a game is missing or changed")
                yield entry

    def append(self, game: Game, after: int, entries: Sequence[Entry]) -> None:
        """Commit entries that follow position `after`; at 0 this also creates the game."""
        with self._using() as db, db:
            db.execute("BEGIN IMMEDIATE")
            if not after:
                db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?)", game)
            db.executemany(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
                ((game.id, at, *each, each.crc()) for at, each in enumerate(entries, after + 1)),
            )
            db.execute(
                "UPDATE games SET rounds = ?, standing = ?, played = ? WHERE id = ?",
                (game.rounds, game.standing, game.played, game.id),
            )

    def delete(self, game: int, owner: str) -> None:
        """Delete one of an owner's games."""
        self._read("DELETE FROM games WHERE id = ? AND owner = ?", game, owner)

    def note(self, key: str) -> Any:
        """Return a small value kept beside the games, or None."""
        found = self._read("SELECT value FROM notes WHERE key = ?", key)
        try:
            return json.loads(found[0][0]) if found else None
        except ValueError:
            raise self.damaged("a setting cannot be read") from None

    def keep_note(self, key: str, value: object) -> None:
        """Keep a value that JSON can hold."""
        self._read("REPLACE INTO notes VALUES (?, ?)", key, json.dumps(value))

    def change_note(self, key: str, change: Callable[[Any], object]) -> None:
        """Keep what `change` makes of a note, with no other kernel's write in between."""
        with self._using() as db, db:
            db.execute("BEGIN IMMEDIATE")
            self.keep_note(key, change(self.note(key)))

    def version(self) -> int:
        """Return a number that changes when another kernel commits. It is cheap to poll."""
        return int(self._read("PRAGMA data_version")[0][0])

    def damaged(self, cause: object) -> DamagedError:
        """Stop using the file for good, and return the error to raise."""
        self._damage = DamagedError(
            f"{self.path} is damaged ({cause}). It has been left as it is; "
            "move it aside to start saving again."
        )
        return self._damage

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._using() as db:
            return db.execute(query, values).fetchall()

    @contextmanager
    def _using(self) -> Iterator[sqlite3.Connection]:
        if self._damage:
            raise self._damage.with_traceback(None)
        try:
            self._db = self._db or self._connect()
            yield self._db
        except sqlite3.IntegrityError:
            raise ConflictError from None
        except OSError as error:
            raise self._unwritable(error.strerror) from None
        except sqlite3.DatabaseError as error:
            primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            is_passing = primary_code in _PASSING_FAULTS
            raise (self._unwritable(error) if is_passing else self.damaged(error)) from None
        finally:
            if self._is_frozen and self._db:  # next time, try the disk again
                self._db.close()
                self._db, self._is_frozen = None, False

    def _unwritable(self, cause: object) -> JournalError:
        return JournalError(f"{self.path.parent} cannot be written to ({cause}).")

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            return self._open("")
        except sqlite3.OperationalError:
            # On a full or read-only disk SQLite cannot make its WAL files, but if it has none
            # waiting, the games can still be read.
            log = Path(f"{self.path}-wal")
            if not self.path.exists() or (log.exists() and log.stat().st_size):
                raise
            db = self._open("?mode=ro&immutable=1")
            self._is_frozen = True
            return db

    def _open(self, options: str) -> sqlite3.Connection:
        db = sqlite3.connect(
            self.path.as_uri() + options,
            timeout=_BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )
        try:
            self._prepare(db)
        except BaseException:
            db.close()
            raise
        weakref.finalize(self, db.close)
        return db

    def _prepare(self, db: sqlite3.Connection) -> None:
        application, version, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and application != _APPLICATION_ID:
            raise self.damaged("it is another program's database")
        if version > VERSION:
            self._damage = DamagedError(f"{self.path} is from a newer bjwidgets: upgrade this one.")
            raise self._damage
        db.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL")
        if not tables:
            # This pragma does not wait for another kernel that is creating the file.
            for _ in range(100):
                with suppress(sqlite3.OperationalError):
                    db.execute("PRAGMA journal_mode = WAL")
                    break
                time.sleep(0.005)
            db.executescript(_SCHEMA)
