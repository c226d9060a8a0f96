"""The game on show, how the visitor sits at it, and the other games that could take its place."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from bjwidgets.core.errors import refuse
from bjwidgets.core.game import Game
from bjwidgets.core.setup import Setup
from bjwidgets.core.table import Table, game_of, table_for
from bjwidgets.locale import Words, phrase
from bjwidgets.session.challenge_seating import ChallengeSeating
from bjwidgets.session.new_games import new_game
from bjwidgets.session.room import Room
from bjwidgets.session.seating import Request, Seating
from bjwidgets.session.tries import Tries
from bjwidgets.storage.journal import JournalError
from bjwidgets.storage.room_record import RoomRecord
from bjwidgets.storage.stored_game import StoredGame
from bjwidgets.storage.visitor import Listing, VisitorStore, as_stored, game_id

_WAY_BACK: Final = phrase("Your shared table is still open: reopen it under Games.")
#: A host is pointed to a shared table for this long after its last move.
_REMINDER_SECONDS: Final = 6 * 3600


class Stage:
    """Holds the one game on show. `changed` is called after each move in it, and each new game."""

    def __init__(
        self, table: Table, store: VisitorStore, tries: Tries, changed: Callable[[], None]
    ) -> None:
        self._store = store
        self._tries = tries
        self._changed = changed
        self._first_table = table
        self.table = table
        self.seating = Seating(game_of(table))
        #: The seating again, if it is a room's or a challenge's.
        self.room: Room | None = None
        self.challenge: ChallengeSeating | None = None
        #: What the status line starts with when this game comes on show.
        self.greeting: Words = ""
        #: Called with the game that is about to take the place of the one on show.
        self.before_leaving: Callable[[Game], None] = lambda _next_game: None
        self.game.watchers.append(changed)

    @property
    def game(self) -> Game:
        """The game on show."""
        return self.seating.game

    @property
    def stored_game(self) -> StoredGame | None:
        """The game on show, if it is one that is written to the journal."""
        return as_stored(self.game)

    @property
    def setup(self) -> Setup:
        """What names the game on show."""
        return self.setup_of(self.game)

    def setup_of(self, game: Game) -> Setup:
        """Return what names any of the visitor's games."""
        seating = self._tries.seating_at(game)
        return seating.challenge if seating else self._store.setup_of(game)

    def room_at(self, game: Game) -> Room | None:
        """Return the visitor's place in a game's room, if the game is shared."""
        stored = as_stored(game)
        if stored is None:
            return None
        with suppress(JournalError):
            record = RoomRecord.of_game(stored.journal, stored.id)
            if record:
                return Room(stored, record)
        return None

    def why_not(self, request: Request) -> str:
        """Return why the visitor cannot ask for something now, or ""."""
        return self.seating.why_not(request, self.game.view())

    def show(self, game: Game, greeting: Words = "") -> None:
        """Put a game on show, and the last one aside. Showing the same game again reseats it."""
        was_shared = self.room is not None
        if game is not self.game:
            self._leave_for(game)
            self.greeting = greeting
        self.room = self.room_at(game)
        self.challenge = self._tries.seating_at(game)
        self.seating = self.room or self.challenge or Seating(game)
        if was_shared:
            self.point_to_an_open_room()
        self._changed()

    def start(self, setup: Setup) -> None:
        """Show a new game with the same players, and keep the old one in the list."""
        seated, _unseated = self.seating.newcomers(setup.rules.seats)
        self.show(self._store.add(new_game(setup, seated)))

    def reopen(self, game: int) -> None:
        """Show a game from the list."""
        refuse(self.why_not(Request.OPEN_GAME))
        self.show(self._store.reopen(game))

    def other_games(self) -> list[Listing]:
        """Return the games that could be reopened, the last played first."""
        if self.why_not(Request.OPEN_GAME):
            return []
        others = [each for each in self._store.listings() if each.id != game_id(self.game)]
        return sorted(others, key=lambda listing: listing.played, reverse=True)

    def point_to_an_open_room(self) -> None:
        """Greet a host who is not at their shared table with the way back to it."""
        if self.room:
            return
        recently = time.time() - _REMINDER_SECONDS
        if any(game.is_shared and game.played > recently for game in self.other_games()):
            self.greeting = _WAY_BACK

    def close(self) -> None:
        """Stop following the game on show."""
        self.game.watchers.remove(self._changed)

    def _leave_for(self, game: Game) -> None:
        self.before_leaving(game)
        self.close()
        self._store.put_aside(self.game)
        # A notebook's code still holds its own table, so that very object must come back.
        if game is game_of(self._first_table):
            self.table = self._first_table
        else:
            self.table = table_for(game)
        game.watchers.append(self._changed)
