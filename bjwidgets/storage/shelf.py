"""One person's games and settings."""

import hashlib
import time
from contextlib import suppress
from typing import Any, NamedTuple

from bjwidgets.core.table import Table
from bjwidgets.storage.journal import Journal, JournalError
from bjwidgets.storage.room import Room
from bjwidgets.storage.stored_table import StoredTable, standing


class Listing(NamedTuple):
    """A game that has been put aside."""

    id: int
    rounds: int
    standing: str
    played: float
    is_shared: bool = False


def owner_of(browser_id: str) -> str:
    """Return what the journal calls a browser. The id itself is a secret, and is never stored."""
    return hashlib.sha256(browser_id.encode(errors="replace")).hexdigest()[:32]


def game_id(table: Table) -> int:
    """Return the number under which a shelf lists a game."""
    return table._game.id if isinstance(table, StoredTable) else id(table)


class Shelf:
    """Keeps games in the journal if there is an `owner`, and otherwise until the kernel ends.

    Each `address` of the page has its own current game.
    """

    def __init__(self, journal: Journal | None = None, owner: str = "", address: str = "") -> None:
        self.journal, self.owner = journal, owner
        self._current_key = f"current {address}"
        self._unsaved_notes: dict[str, object] = {}
        self._in_memory: dict[int, tuple[Table, float]] = {}

    def current(self) -> Table | None:
        """Return the game that was last played at this address."""
        with suppress(JournalError):  # the next game's first write will report it
            if game := self.note(self._current_key):
                return self._find(game)
        return None

    def add(self, table: Table) -> Table:
        """Make a new game the current one, and return the table to play it at."""
        if self.journal and self.owner:
            table = StoredTable._store(self.journal, table, self.owner)
            self.keep_note(self._current_key, game_id(table))
        return table

    def reopen(self, game: int) -> Table:
        """Make an old game the current one."""
        table = self._in_memory.pop(game)[0] if game in self._in_memory else self._find(game)
        if table is None:
            raise ValueError("That game has been deleted.")
        if self.owner:
            self.keep_note(self._current_key, game)
        return table

    def put_aside(self, table: Table) -> None:
        """Hold on to a game that is leaving the screen, unless the journal has all of it."""
        if not (self.owner and isinstance(table, StoredTable) and not table._unsaved):
            self._in_memory[game_id(table)] = table, time.time()

    def listings(self) -> list[Listing]:
        """Return every game, the last played first."""
        found = {}
        if self.journal and self.owner:
            with suppress(JournalError):
                for row in self.journal.games(self.owner):
                    is_shared = Room.of_game(self.journal, row.id) is not None
                    found[row.id] = Listing(row.id, row.rounds, row.standing, row.played, is_shared)
        for game, (table, played) in self._in_memory.items():
            found[game] = Listing(game, len(table.history), standing(table), played)
        return sorted(found.values(), key=lambda listing: -listing.played)

    def delete(self, game: int) -> None:
        """Delete a game for good."""
        self._in_memory.pop(game, None)
        if self.journal and self.owner:
            self.journal.delete(game, self.owner)

    def note(self, name: str) -> Any:
        """Return something remembered for this person, or None."""
        with suppress(JournalError):
            return self.journal.note(f"{name} {self.owner}") if self.journal else None
        return None

    def keep_note(self, name: str, value: object) -> None:
        """Remember something for this person, if the journal can be written."""
        self._unsaved_notes[name] = value
        self.retry_notes()

    def retry_notes(self) -> None:
        """Write what could not be remembered before."""
        while self.journal and self._unsaved_notes:
            name, value = next(iter(self._unsaved_notes.items()))
            try:
                self.journal.keep_note(f"{name} {self.owner}", value)
            except JournalError:
                return
            del self._unsaved_notes[name]

    def _find(self, game: int) -> Table | None:
        row = self.journal.game(game) if self.journal else None
        if self.journal and row and row.owner == self.owner:
            return StoredTable._resume(self.journal, row, self.owner)
        return None
