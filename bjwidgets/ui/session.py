"""Which game is on show, where it is kept, and the visitor's settings."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Final

from bjwidgets.core.rules import Rules
from bjwidgets.core.table import DEFAULT_PLAYERS, Table
from bjwidgets.storage.journal import Journal, JournalError
from bjwidgets.storage.shelf import Shelf, owner_of
from bjwidgets.storage.stored_table import StoredTable
from bjwidgets.ui.pacer import PACES
from bjwidgets.ui.query import Query

#: Each setting's values, with its default first.
SETTINGS: Final[Mapping[str, tuple[str, ...]]] = {
    "Pace": tuple(PACES),
    "Theme": ("Automatic", "Light", "Dark"),
}


def new_table(rules: Rules, seed: int | None, players: tuple[str, ...] = DEFAULT_PLAYERS) -> Table:
    """Seat the players who fit in the middle of the felt.

    A seeded table shuffles every round, so that one round's play cannot change the next deal.
    """
    table = Table(rules if seed is None else rules.replace(penetration=0), (), seed=seed)
    seated = players[: rules.seats]
    for number, name in enumerate(seated, (rules.seats - len(seated)) // 2 + 1):
        table.join(name, seat=number)
    return table


class Session:
    """One visitor's stay. `changed` is called when the game or a setting is another.

    A page has a `query`, and shows `table` only until it learns which browser has come.
    """

    def __init__(self, table: Table, query: Query | None = None) -> None:
        self.table, self.query = table, query
        self.changed: Callable[[], None] = lambda: None
        self.is_waiting = query is not None
        self.shelf = Shelf(table._journal if isinstance(table, StoredTable) else None)
        self.settings = self._remembered_settings()
        self._warning = ""
        self._version = 0

    @property
    def seed(self) -> int | None:
        """The seed that new games get."""
        return self.query.seed if self.query else None

    @property
    def problem(self) -> str:
        """Why the game is not being saved, if it should be and is not."""
        return self._warning or (self.table._problem if isinstance(self.table, StoredTable) else "")

    def resume(self, browser_id: str | None) -> None:
        """Go on with this browser's game, or store the fresh one as its own."""
        if not self.is_waiting or self.query is None:
            return
        self.is_waiting = False
        try:
            if browser_id:
                self.shelf = Shelf(Journal(), owner_of(browser_id), self.query.address)
                self.settings = self._remembered_settings()
                self.table = self.shelf.current() or self.shelf.add(self.table)
            else:
                self._warning = "This game is not being saved. The browser keeps no site data."
        finally:
            self.changed()

    def poll(self) -> None:
        """Take in moves that another kernel has made."""
        if isinstance(self.table, StoredTable) and not self.table._unsaved:
            self.shelf.retry_notes()
            with suppress(JournalError):  # the next move reports it
                seen, self._version = self._version, self.table._journal.version()
                if seen != self._version:
                    self.table._refresh()

    def new_game(self, rules: Rules) -> None:
        """Start again with the same players, and keep the old game in the list."""
        self.open(new_table(rules, self.seed, self.table.players or DEFAULT_PLAYERS))

    def open(self, table: Table) -> None:
        """Take up a game that is not in the list."""
        self._switch(self.shelf.add(table))

    def reopen(self, game: int) -> None:
        """Take up a game from the list."""
        self._switch(self.shelf.reopen(game))

    def choose(self, name: str, value: str) -> None:
        """Change a setting, and remember it."""
        if self.settings[name] != value:
            self.settings[name] = value
            self.shelf.keep_note("settings", self.settings)
            self.changed()

    def _switch(self, table: Table) -> None:
        self.shelf.put_aside(self.table)
        self.table = table
        self.changed()

    def _remembered_settings(self) -> dict[str, str]:
        kept = self.shelf.note("settings") or {}
        return {
            name: kept[name] if kept.get(name) in values else values[0]
            for name, values in SETTINGS.items()
        }
