"""The game that a page's address asks for, and the way back to it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Final

from bjwidgets.challenge.challenge import Challenge
from bjwidgets.core.game import Game
from bjwidgets.core.platform import HAS_SERVER
from bjwidgets.locale import Words, phrase
from bjwidgets.session.address import USUAL_GAME, Query, read_query
from bjwidgets.session.new_games import new_game
from bjwidgets.session.stage import Stage
from bjwidgets.session.tries import Tries
from bjwidgets.storage.class_record import ClassRecord
from bjwidgets.storage.journal import DamagedGameError, Journal, JournalError
from bjwidgets.storage.room_record import read_join_code
from bjwidgets.storage.stored_game import up_to_date
from bjwidgets.storage.visitor import VisitorStore

_NO_BOARD: Final = phrase("The board in this link is not here. It may have been deleted.")
_NO_SERVER: Final = phrase(
    "A live board needs a server, and this table runs in your browser alone."
)


class LinkGame:
    """Finds or starts the game of one address. `tell` gives the visitor news."""

    def __init__(
        self,
        query: Query,
        stage: Stage,
        store: VisitorStore,
        tries: Tries,
        tell: Callable[[Words], None],
    ) -> None:
        self.query = query
        self._stage = stage
        self._store = store
        self._tries = tries
        self._tell = tell
        #: What the browser's games for this link are stored under.
        self.address = query.address
        #: The game that this address led to when the one on show came up.
        self._known_current: int | None = None

    def find_class(self) -> None:
        """Take the challenge from the class that the address names, if this server has it."""
        typed = self.query.class_code
        if typed is None:
            return
        code = read_join_code(typed)
        record = None
        with suppress(JournalError):
            record = ClassRecord.find(self._store.journal or Journal(), code)
        if record:
            challenge = Challenge.from_setup(record.setup)
            self.query = replace(self.query, setup=challenge, class_code=code)
            self.address = self.query.address
            return
        self.query = replace(self.query, class_code=None)
        if self.query.challenge:
            # Games are still stored under a deleted board's code, so its students keep theirs.
            self.address = replace(self.query, class_code=code).address
            advice = phrase("Hand in your result code.")
        else:
            self.address = self.query.address
            advice = phrase("Ask for a new link.")
        cause = _NO_BOARD if HAS_SERVER else _NO_SERVER
        self._tell(cause)
        self._tell(advice)

    def matches(self, game: Game) -> bool:
        """Say whether a game is one that the link could have given."""
        if self.query.is_plain:
            return True
        asked = self.query.setup
        if self._stage.setup_of(game) != asked:
            return False
        if asked.seed is None and not asked.stack:
            return True
        # Another hand at the table would change who gets which card.
        seats = game.view().seats
        return len(seats) <= 1 and not any(seat.bot for seat in seats)

    def show_own_game(self, *, is_reload: bool) -> None:
        """Show the game last played here. Opened afresh, a link gives its own game instead."""
        game = self._last_played()
        if game and not is_reload:
            is_shared = self._stage.room_at(game) is not None
            if not is_shared and not self.matches(game):
                game = None
        self._stage.show(up_to_date(game or self._find_or_start()))
        self._stage.point_to_an_open_room()

    def go_back(self) -> None:
        """Show the link's game, as it was left if possible."""
        self._stage.show(self._find_or_start())

    def note_leaving(self) -> None:
        """Hear that the game on show is leaving the screen, and remember it if it is the link's."""
        game = self._stage.stored_game
        if game and game.saved.entries and not self.query.is_plain and self.matches(game):
            self._store.notes.links_game(self.address).keep(game.id)
        self._known_current = self._current_id()

    def follow_other_tab(self) -> None:
        """With no move made here, go over to a game that another tab has started."""
        game = self._stage.stored_game
        if game is None or game.saved.entries or game.problem:
            return
        if self._current_id() != self._known_current:
            started = self._store.current()
            if started:
                self._stage.show(started)

    def _current_id(self) -> int | None:
        return self._store.notes.current_game(self._store.address).read()

    def _last_played(self) -> Game | None:
        try:
            return self._store.current()
        except DamagedGameError as error:
            self._tell(phrase("{damage} This is a new one.", damage=error))
        except JournalError:
            pass  # the new game will say why it is not being saved
        return None

    def _find_or_start(self) -> Game:
        current = self._store.notes.current_game(self.address)
        for earlier in self._earlier_games():
            game = self._find_matching(earlier)
            if game:
                current.keep(earlier)
                return game
        if current.read():
            current.keep(None)  # a reload must not go back to the game that did not match
        challenge = self.query.challenge
        if challenge:
            return self._tries.prepare(challenge, self.query.class_code or "")
        return self._store.begin(new_game(self.query.setup))

    def _earlier_games(self) -> list[int | None]:
        """Return the games that this link may have given before, the likeliest first."""
        notes = self._store.notes
        games = [notes.links_game(self.address).read()]
        if self.query.setup == USUAL_GAME and not self.query.is_plain:
            # Earlier releases kept the game of ?rules=casino under the bare address.
            games.append(notes.current_game(read_query("").address).read())
        return games

    def _find_matching(self, game_id: int | None) -> Game | None:
        if game_id is None:
            return None
        with suppress(JournalError):
            game = self._store.find(game_id)
            if game and self.matches(game):
                return game
        return None
