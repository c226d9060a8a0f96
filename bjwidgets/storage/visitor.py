"""One visitor's games and notes."""

import hashlib
import time
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bjwidgets.core.errors import Refusal
from bjwidgets.core.game import Game
from bjwidgets.core.setup import Setup
from bjwidgets.locale import say
from bjwidgets.storage.journal import DamagedGameError, GameRow, Journal, JournalError
from bjwidgets.storage.notes import VisitorNotes
from bjwidgets.storage.progress import change_progress, progress_of
from bjwidgets.storage.room_record import RoomRecord
from bjwidgets.storage.stored_game import StoredGame, read_setup, stack_of, standing


class Listing(NamedTuple):
    """A game in the visitor's list, with its finished rounds and the time of its last move."""

    id: int
    rounds: int
    standing: str
    played: float
    #: None if the game's rules cannot be read.
    setup: Setup | None
    is_shared: bool = False
    #: Which try the game is, if it is a challenge.
    attempt: int = 0


class _PutAside(NamedTuple):
    game: Game
    time: float


def owner_of(browser_id: str) -> str:
    """Return what the journal calls a browser. The id itself is a secret, and is never stored."""
    return hashlib.sha256(browser_id.encode(errors="replace")).hexdigest()[:32]


def as_stored(game: Game) -> StoredGame | None:
    """Return a game if it is one that is written to the journal, and otherwise None."""
    return game if isinstance(game, StoredGame) else None


def game_id(game: Game) -> int:
    """Return the number under which a game is listed."""
    stored = as_stored(game)
    return stored.id if stored else id(game)


class VisitorStore:
    """Keeps a browser's games in the journal, and anyone else's until the kernel ends.

    A notebook has no `owner`. If it shows a named game, its settings go in that game's journal.
    Each `address` of the page has a current game, to which a reload comes back.
    """

    def __init__(self, journal: Journal | None = None, owner: str = "", address: str = "") -> None:
        self.journal = journal
        self.owner = owner
        self.address = address
        self.notes = VisitorNotes(journal, owner)
        self._in_memory: dict[int, _PutAside] = {}

    def belong_to(self, browser_id: str) -> None:
        """Become the store of the browser that has arrived."""
        self.journal = Journal()
        self.owner = owner_of(browser_id)
        self.notes = VisitorNotes(self.journal, self.owner)

    @property
    def own_journal(self) -> Journal | None:
        """The journal that holds this visitor's games, if one does."""
        return self.journal if self.owner else None

    def setup_of(self, game: Game) -> Setup:
        """Return what names a game. It has rounds if the game is a challenge that has begun."""
        setup = Setup(game.rules, game.seed, stack=stack_of(game))
        return self._with_rounds(setup, game_id(game))

    def find(self, game: int) -> StoredGame | None:
        """Return one of this browser's games from the journal, or raise `JournalError`."""
        journal = self.own_journal
        row = journal.game(game) if journal else None
        if journal is None or row is None or row.owner != self.owner:
            return None
        found = StoredGame.resume(journal, row, self.owner)
        # If the journal's file is deleted, the next move stores the whole game again.
        self._make_current_when_stored(found)
        return found

    def current(self) -> StoredGame | None:
        """Return the game last played at this address, or raise `JournalError`."""
        game = self.notes.current_game(self.address).read()
        return self.find(game) if game else None

    def begin(self, model: Game) -> Game:
        """Return the game to play for a new one. Nothing is stored until its first move."""
        if self.own_journal is None:
            return model
        game = StoredGame.copy_of(self.own_journal, model, self.owner)
        self._make_current_when_stored(game)
        return game

    def add(self, model: Game) -> Game:
        """Store a new game, with its practice scores, at once. Return the game to play."""
        game = self.begin(model)
        if game is not model:
            change_progress(game, lambda scores: scores.update(progress_of(model)))
        return game

    def reopen(self, game: int) -> Game:
        """Return a game from the list, and make it the current one."""
        reopened: Game | None
        if game in self._in_memory:
            reopened = self._in_memory.pop(game).game
        else:
            reopened = self.find(game)
        if reopened is None:
            raise Refusal(say("That game has been deleted."))
        if self.owner:
            self.notes.current_game(self.address).keep(game)
        return reopened

    def put_aside(self, game: Game) -> None:
        """Hold on to a game that is leaving the screen.

        A page need not hold one that the journal has whole, or in which nothing has been dealt.
        """
        if self.owner:
            stored = as_stored(game)
            is_unplayed = game.view().round == 0
            if is_unplayed or (stored and stored.is_saved):
                return
        self._in_memory[game_id(game)] = _PutAside(game, time.time())

    def listings(self) -> list[Listing]:
        """Return every game."""
        found = [self._listed_from_memory(*each) for each in self._in_memory.values()]
        if self.own_journal:
            with suppress(JournalError):
                for row in self.own_journal.games(self.owner):
                    if row.id not in self._in_memory:
                        found.append(self._listed_from_journal(self.own_journal, row))
        return [self._with_attempt(listing) for listing in found]

    def delete(self, game: int) -> None:
        """Delete a game for good, with its room and every name in it."""
        self._in_memory.pop(game, None)
        journal = self.own_journal
        if journal is None:
            return

        def erase() -> None:
            row = journal.game(game)
            if row is None or row.owner != self.owner:
                return
            room = RoomRecord.of_game(journal, game)
            if room:
                room.forget(journal)
            journal.delete(game)

        journal.together(erase)
        journal.wipe_log()

    def _make_current_when_stored(self, game: StoredGame) -> None:
        game.first_notes[self.notes.current_game(self.address).key] = game.id

    def _with_rounds(self, setup: Setup, game: int) -> Setup:
        attempt = self.notes.attempt(game).read()
        return replace(setup, rounds=attempt["rounds"]) if attempt else setup

    def _with_attempt(self, listing: Listing) -> Listing:
        attempt = self.notes.attempt(listing.id).read()
        return listing._replace(attempt=attempt["number"]) if attempt else listing

    def _listed_from_memory(self, game: Game, played: float) -> Listing:
        players = standing(game.view().seats)
        return Listing(game_id(game), len(game.history), players, played, self.setup_of(game))

    def _listed_from_journal(self, journal: Journal, row: GameRow) -> Listing:
        setup = None
        with suppress(DamagedGameError):  # it is still listed, so that it can be deleted
            rules, seed, stack = read_setup(row)
            setup = self._with_rounds(Setup(rules, seed, stack=stack), row.id)
        is_shared = RoomRecord.of_game(journal, row.id) is not None
        return Listing(row.id, row.rounds, row.standing, row.played, setup, is_shared)
