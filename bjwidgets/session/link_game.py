"""The game that a page's address asks for, and the way back to it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Final

from bjwidgets.challenge.challenge import Challenge
from bjwidgets.core.errors import quoted
from bjwidgets.core.game import Game
from bjwidgets.core.platform import HAS_SERVER
from bjwidgets.session.address import Query
from bjwidgets.session.challenge_seating import ChallengeSeating
from bjwidgets.session.new_games import new_game
from bjwidgets.session.seating import Seating
from bjwidgets.session.session import Session
from bjwidgets.storage.class_record import ClassRecord
from bjwidgets.storage.journal import Journal, JournalError
from bjwidgets.storage.room_record import read_join_code
from bjwidgets.storage.stored_game import StoredGame, stack_of
from bjwidgets.storage.visitor import BrowserStore

_NO_SERVER: Final = "A live board needs a server, and this table runs in your browser alone."


class LinkGame:
    """`seating_at` says how the visitor would sit at a game."""

    def __init__(
        self, session: Session, query: Query, seating_at: Callable[[Game], Seating]
    ) -> None:
        self._session, self._query, self._seating_at = session, query, seating_at
        #: What the browser's games for this link are stored under.
        self.address = query.address

    def find_class(self) -> None:
        """Take the challenge from the class that the address names, if this server has it."""
        query, record, typed = self._query, None, self._query.class_code
        if typed is None:
            return
        with suppress(JournalError):
            record = ClassRecord.find(
                self._session.store.journal or Journal(), read_join_code(typed)
            )
        if record:
            query.challenge = Challenge(record.rules, record.seed, record.rounds)
        # The address keeps the code of a deleted board, so that its students keep their games.
        query.class_code = read_join_code(typed) if query.challenge else None
        self.address = query.address
        if not record:
            query.class_code = None
            way = "Hand in your result code." if query.challenge else "Ask for a new link."
            cause = f"No class here has the code {quoted(typed)}." if HAS_SERVER else _NO_SERVER
            self._session.tell(f"{cause} {way}")

    def matches(self, seating: Seating) -> bool:
        """Say whether a seating's game is one that the link could have given."""
        query, game = self._query, seating.game
        if query.is_plain:
            return True
        if isinstance(seating, ChallengeSeating):
            return seating.challenge == query.challenge
        asked = query.played_rules, query.seed, query.stack
        if query.challenge or (game.rules, game.seed, stack_of(game)) != asked:
            return False
        # Another hand at the table changes who gets which card.
        seats = game.view().seats
        is_alone = len(seats) <= 1 and not any(seat.bot for seat in seats)
        return is_alone or (query.seed is None and not query.stack)

    def note_leaving(self, seating: Seating) -> None:
        """Remember a game that is leaving the screen, if it is the link's."""
        game = seating.game
        if self._query.is_plain or not (isinstance(game, StoredGame) and game.saved.entries):
            return
        if self.matches(seating):
            self._session.store.keep_note(f"link {self.address}", game.id)

    def take_up(self) -> Game:
        """Return the link's game as it was left, or else a new one."""
        store, query = self._session.store, self._query
        if isinstance(store, BrowserStore):
            with suppress(JournalError):
                kept = store.note(f"link {self.address}")
                game = store.find(kept) if kept else None
                if game and self.matches(self._seating_at(game)):
                    store.make_current(kept)
                    return game
            if store.note(f"current {self.address}"):
                store.keep_note(f"current {self.address}", None)
        if query.challenge:
            return self._session.challenges.prepare(query.challenge, query.class_code or "")
        return store.begin(new_game(query.rules, query.seed, stack=query.stack))
