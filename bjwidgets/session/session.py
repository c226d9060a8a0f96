"""One visitor's stay: the game on show, their other games, and their settings."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final, NamedTuple

from bjwidgets.core.errors import refuse
from bjwidgets.core.game import Game
from bjwidgets.core.rules import Rules
from bjwidgets.core.table import Table, game_of, table_for
from bjwidgets.session.address import Query
from bjwidgets.session.boards import Boards
from bjwidgets.session.challenges import Challenges
from bjwidgets.session.invitation import NO_LINK, Invitation, link_to, page_beside
from bjwidgets.session.new_games import new_game
from bjwidgets.session.seating import Request, Seating
from bjwidgets.session.settings import Settings
from bjwidgets.session.sheet import CsvFile
from bjwidgets.storage import save_file
from bjwidgets.storage.journal import JournalError
from bjwidgets.storage.progress import PracticeScores, change_progress, progress_of
from bjwidgets.storage.stored_game import StoredGame, stack_of, up_to_date
from bjwidgets.storage.visitor import Listing, VisitorStore, game_id

__all__ = ["Listing", "Session", "Sharing"]
NOT_SAVED: Final = "This game is not being saved."


class Sharing(NamedTuple):
    """How others join the game on show, and how many seconds it waits for them."""

    invitation: Invitation
    countdown: int


class Session:
    """A stay in a notebook. `changed` is the one signal that anything on show may be different."""

    #: The seed that new games get.
    seed: int | None = None
    #: Whether the game is only a stand-in, until it is known which browser has come.
    is_waiting = False
    page_url = ""

    def __init__(self, table: Table, when_parted: Callable[[], str] | None = None) -> None:
        """`when_parted` gives the news for when the screen leaves this table for another."""
        game = up_to_date(game_of(table, "play"))
        self.changed: Callable[[], object] = lambda: None
        self.table, self.seating = table, Seating(game)
        #: What the status line starts with when this game comes on show.
        self.greeting = ""
        self.store = VisitorStore(game.journal if isinstance(game, StoredGame) else None)
        self.settings = self._remembered = Settings.from_note(self.store.note("settings"))
        self.challenges, self.boards = Challenges(self), Boards(self)
        self._news: list[str] = []
        self._first_table, self._when_parted = table, when_parted
        self._version: object = None
        game.watchers.append(self._signal)

    @property
    def game(self) -> Game:
        """The game on show."""
        return self.seating.game

    @property
    def problem(self) -> str:
        """Why the game is not being saved, if it should be and is not."""
        return self.game.problem if isinstance(self.game, StoredGame) else ""

    @property
    def keeps_games(self) -> bool:
        """Whether the list of games will outlive this kernel."""
        return bool(self.store.owner) and not self.problem

    @property
    def hears_others(self) -> bool:
        """Whether other kernels can change anything, so that `poll` is worth calling."""
        return self.store.journal is not None

    @property
    def news(self) -> list[str]:
        """What the visitor has yet to see."""
        return [*self._news]

    @property
    def progress(self) -> PracticeScores:
        """The practice scores that go with this game."""
        return progress_of(self.game)

    def close(self) -> None:
        """Stop following the game."""
        self.game.watchers.remove(self._signal)

    def arrive(self, _browser_id: str | None, url: str, *, is_reload: bool = False) -> None:
        """Hear where the table is on show. Which browser has come matters only to a page."""
        self.page_url = page_beside(url)

    def poll(self) -> None:
        """Take in what other kernels have done."""
        if journal := self.store.journal:
            with suppress(JournalError):  # the next move reports it
                self.store.retry_notes()
                self.challenges.report()
                if self._version != (version := journal.version()):
                    self._version, before = version, self._outlook()
                    self._catch_up()
                    if (self.boards.open and self.boards.open.read()) or self._outlook() != before:
                        self.changed()

    def tell(self, news: str) -> None:
        """Give the visitor news, which stays until it has been seen."""
        self._news.append(news)

    def link(self, query: Query) -> Invitation:
        """Return a link to the game that a query asks for."""
        return link_to(self.page_url, query.parameters())

    def link_for(self, rules: Rules) -> Invitation:
        """Return a link to a game with these rules, and the deals of the game on show."""
        if (current := self.challenges.current) and rules == current.challenge.rules:
            return self.link(Query(challenge=current.challenge))
        return self.link(Query(rules, self.seed, stack_of(self.game)))

    def has_left_link(self) -> bool:
        """Say whether the game on show is no longer the one that the page's address asks for."""
        return False

    def return_to_link(self) -> None:
        """Go back to the game that the page's address asks for, if there is an address."""

    def mark_seen(self, news: list[str]) -> None:
        """Stop showing news that the visitor has seen."""
        self._news = [line for line in self._news if line not in news]

    def choose(self, **changes: Any) -> None:
        """Change some settings, and remember them."""
        if self.settings != (settings := replace(self.settings, **changes)):
            self.settings, self._remembered = settings, replace(self._remembered, **changes)
            self.store.keep_note("settings", self._remembered.as_note())

    def record(self, change: Callable[[PracticeScores], object]) -> None:
        """Let `change` edit the practice scores in place, and keep them."""
        change_progress(self.game, change)

    def why_not(self, request: Request) -> str:
        """Return why the visitor cannot ask for something now, or ""."""
        return self.seating.why_not(request, self.game.view())

    def new_game(self, rules: Rules) -> None:
        """Start again with the same players, and keep the old game in the list."""
        seated, _ = self.seating.newcomers(rules.seats)
        self.show(self.store.add(new_game(rules, self.seed, seated)))

    def open_file(self, data: bytes) -> None:
        """Take up the game in a save file."""
        refuse(self.why_not(Request.OPEN_GAME))
        game = self.store.add(game_of(save_file.from_bytes(data)))
        self.show(game, "The file is open. The last game is under Games.")

    def reopen(self, game: int) -> None:
        """Take up a game from the list."""
        refuse(self.why_not(Request.OPEN_GAME))
        self.show(self.store.reopen(game))

    def other_games(self) -> list[Listing]:
        """Return the games that could be reopened, the last played first."""
        games = [] if self.why_not(Request.OPEN_GAME) else self.store.listings()
        others = (each for each in games if each.id != game_id(self.game))
        return sorted(others, key=lambda listing: -listing.played)

    def delete(self, game: int) -> None:
        """Delete a game from the list, for good."""
        self.store.delete(game)

    def save_file(self) -> bytes:
        """Return the game as a save file."""
        refuse(self.why_not(Request.ADVICE))
        return save_file.to_bytes(self.table)

    def spreadsheet(self) -> CsvFile:
        """Return the game as CSV, yet to be written."""
        refuse(self.why_not(Request.ADVICE))
        return CsvFile(self.table.history)

    def sharing(self) -> Sharing | None:
        """Return how the game is shared, if it is."""
        return None

    def why_not_share(self) -> str:
        """Return why the game cannot be shared, or ""."""
        return NO_LINK

    def share(self) -> None:
        """Give the game a room."""
        refuse(self.why_not_share())

    def stop_sharing(self) -> None:
        """Close the game's room, if it has one."""

    def set_countdown(self, _seconds: int) -> None:
        """Set how long the game's room waits for a player, if it has one."""

    def _signal(self) -> None:
        self.challenges.report()
        self.changed()

    def _outlook(self) -> object:
        """Return what other kernels can change on the screen, apart from the game's moves."""
        return self.problem

    def _catch_up(self) -> None:
        up_to_date(self.game)

    def _seating_at(self, game: Game) -> Seating:
        return self.challenges.seating_at(game) or Seating(game)

    def show(self, game: Game, greeting: str = "") -> None:
        """Put a game on show, and the last one aside."""
        seating = self._seating_at(game)
        if game is not self.game:
            self.close()
            self.store.put_aside(self.game)
            is_first = game is game_of(self._first_table)
            self.table, self.greeting = self._first_table if is_first else table_for(game), greeting
            if self._when_parted:
                self._news = [] if is_first else [self._when_parted()]
            game.watchers.append(self._signal)
        self.seating = seating
        self.changed()
