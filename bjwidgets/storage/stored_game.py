"""A game that writes each command to the journal before anyone hears of it.

Every command goes through four steps:

1. Catch up with the moves that other kernels have written.
2. Make the change on a copy of the position.
3. Write its events as the journal's next entry. If another kernel has just taken that place,
   go back to step 1.
4. Put the copy in the position's place.
"""

import json
import math
import secrets
import time
import warnings
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Final, NamedTuple, Self

from bjwidgets.bots.built_in import built_in_bot
from bjwidgets.core import events as ev
from bjwidgets.core.cards import Card
from bjwidgets.core.errors import IllegalMove
from bjwidgets.core.game import Change, Game
from bjwidgets.core.hand import Outcome, winnings
from bjwidgets.core.log import rounds_finished
from bjwidgets.core.money import format_money
from bjwidgets.core.player import Player
from bjwidgets.core.position import Position
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.shoe import Shoe, checked_seed
from bjwidgets.locale import ENGLISH, Words, phrase, phrase_in, say, speaking
from bjwidgets.storage import notation, notes
from bjwidgets.storage.journal import (
    ConflictError,
    DamagedGameError,
    GameRow,
    Journal,
    JournalEntry,
    JournalError,
)

#: A game's id is random, and must fit in SQLite's signed 64-bit integer.
_ID_BITS: Final = 62


class Saved(NamedTuple):
    """How much of a game is in the journal."""

    entries: int = 0
    events: int = 0
    #: When the last of those entries was written.
    time: float = 0
    #: How often the journal's file had been replaced by then. If that rises, the entries are gone.
    replacements: int = 0

    def with_entry(self, entry: JournalEntry, events: int) -> "Saved":
        """Return how much is saved after one more entry, which holds so many events."""
        return Saved(self.entries + 1, self.events + events, entry.time, self.replacements)


class Signature(NamedTuple):
    """The visitor who gives a command at a shared table, and what else to write along with it."""

    author: str
    also_write: Callable[[], object] | None = None


class _NewMoves(NamedTuple):
    """What the journal holds beyond the entries that a game knows of."""

    events: list[ev.Event]
    #: The card that is face down after those events.
    hole: Card | None
    #: How much of the game is saved, counting those events.
    saved: Saved


class StoredGame(Game):
    """A game in the journal. Several kernels may hold it, and it has one history in all of them.

    If the journal cannot be written, play goes on and `problem` says why. The moves that are
    waiting are written with the next one that can be. So is the whole game, if the file has gone.
    """

    def __init__(self, journal: Journal, row: GameRow, visitor: str) -> None:
        rules, seed, stack = read_setup(row)
        try:
            super().__init__(rules, Shoe(rules.decks, seed, stack))
        except ValueError:
            raise DamagedGameError(phrase_in("damage", "its first cards cannot be read")) from None
        self.journal = journal
        self.id = row.id
        self.visitor = visitor
        self.saved = Saved(replacements=journal.replacements)
        #: Why the journal last failed, or "" if it did not.
        self._fault: Words = ""
        #: The notes to write together with the game's first entry, by key.
        self.first_notes: dict[str, object] = {
            notes.setup_checksum(journal, row.id).key: _setup_checksum(row)
        }
        self._row = row

    @classmethod
    def resume(cls, journal: Journal, row: GameRow, visitor: str = "") -> Self:
        """Return a game from the journal as it was left, or raise `JournalError`."""
        game = cls(journal, row, visitor)
        game._catch_up()
        # The oldest games have no checksum, so their payouts are the only witness to their rules.
        stored_checksum = notes.setup_checksum(journal, row.id).read()
        is_checksum_wrong = stored_checksum not in (None, _setup_checksum(row))
        if is_checksum_wrong or not _first_blackjack_was_paid_by(game.rules, game.log.events):
            raise DamagedGameError(phrase_in("damage", "its rules have been changed"))
        return game

    @classmethod
    def copy_of(
        cls, journal: Journal, model: Game, owner: str = "", name: str | None = None
    ) -> Self:
        """Return a copy of a game between rounds. Its first move, or `save`, writes it."""

        def same_bot(seat: Seat, _rules: Rules) -> Player | None:
            return model.position.bots.get(seat.number)

        row = GameRow(secrets.randbits(_ID_BITS), owner, name, _write_setup(model))
        game = cls(journal, row, owner)
        events = model.log.events[: model.position.logged]
        game.replay(events, hole=None, bot_for=same_bot)
        return game

    @property
    def problem(self) -> str:
        """Why the game is not being saved, or "" while it is."""
        if not self._fault:
            return ""
        return say("This game is not being saved. {why}", why=self._fault)

    @property
    def is_saved(self) -> bool:
        """Whether the journal has every move."""
        return self.saved.entries > 0 and self.saved.events == self.position.logged

    def save(self) -> None:
        """Write whatever the journal lacks, by running a command that changes nothing."""
        self.run(lambda _position: None)

    def refresh(self) -> None:
        """Take in other kernels' moves, unless this thread is in the middle of a command."""
        if not self._draft():
            self._exclusively(self._try_to_catch_up)

    def run_signed(
        self, change: Change, signature: Signature, *, refuse_if_stale: bool = False
    ) -> None:
        """Run a command at a shared table, and record who gave it.

        Unlike `run`, this refuses a move that cannot be saved: the others would never see it.
        """
        self._exclusively(partial(self._apply, change, refuse_if_stale, signature))

    # Running a command. A `fault` is a sentence that says why the journal failed, or "".

    def _apply(
        self, change: Change, refuse_if_stale: bool, signature: Signature | None = None
    ) -> None:
        saved_at_last_conflict = None
        while True:
            before = self.position
            fault = self._try_to_catch_up()
            if refuse_if_stale and self.position is not before:
                raise IllegalMove(say("Another move came first, so that one was not played."))
            after = self._changed(change)
            if fault:
                break
            try:
                fault = self._store(after, signature)
                break
            except ConflictError:
                # Usually another kernel was quicker, and the next pass takes in its move.
                # If catching up found no such move, trying again would never end.
                if self.saved == saved_at_last_conflict:
                    fault = phrase("Something else is stored in its place.")
                    break
                saved_at_last_conflict = self.saved

        if fault and signature:
            raise IllegalMove(
                say("That move could not be saved, so it was not played. {why}", why=fault)
            )
        self._commit(after)  # a move that was stored is committed already, and this does nothing
        self._report(fault)

    def _report(self, fault: Words) -> None:
        """Set `problem`, and warn of a new one if there is no screen to show it."""
        is_new = fault and str(fault) != str(self._fault)
        self._fault = fault
        has_screen = bool(self.watchers or self.visitor)
        if is_new and not has_screen:
            warnings.warn(self.problem, RuntimeWarning, stacklevel=2)

    # Writing to the journal.

    def _store(self, after: Position, signature: Signature | None) -> Words:
        """Write a position to the journal and commit it, or else return the fault."""
        saved_before = self.saved
        events = self._unsaved_events() + after.dealer.events
        if saved_before.entries and not events:
            return ""
        author = signature.author if signature else self.visitor
        entry = self._new_entry(events, after.dealer.hole, author)
        row = self._row._replace(
            rounds=rounds_finished(after.state),
            standing=standing(after.state.seats.values()),
            played=entry.time,
        )
        saved_after = saved_before.with_entry(entry, len(events))
        try:
            self.journal.together(partial(self._write, row, entry, signature))
            self._commit(after)
            self.saved = saved_after
        except JournalError as error:
            return error.words
        except KeyboardInterrupt:
            # If the entry reached the disk before the interrupt, the move has happened.
            if entry in self.journal.entries(self.id, saved_before.entries):
                self._commit(after)
                self.saved = saved_after
            raise
        return ""

    def _unsaved_events(self) -> list[ev.Event]:
        """Return the events that were played here while the journal could not be written."""
        return self.log.events[self.saved.events : self.position.logged]

    def _new_entry(self, events: list[ev.Event], hole: Card | None, author: str) -> JournalEntry:
        lines = "\n".join(map(notation.write_event, events))
        hole_code = notation.CARD_CODES[hole] if hole else ""
        # The game's row names its last entry by its time, so no two entries may share one.
        just_after_last = math.nextafter(self.saved.time, math.inf)
        now = max(time.time(), just_after_last)
        return JournalEntry(lines, hole_code, author, now)

    def _write(self, row: GameRow, entry: JournalEntry, signature: Signature | None) -> None:
        if signature and signature.also_write:
            signature.also_write()
        self.journal.append(row, self.saved.entries, entry)
        is_first_entry = self.saved.entries == 0
        if is_first_entry:
            for key, value in self.first_notes.items():
                self.journal.keep_note(key, value)

    # Reading from the journal.

    def _try_to_catch_up(self) -> Words:
        """Take in other kernels' moves, or else report and return the fault."""
        try:
            self._catch_up()
        except JournalError as error:
            self._report(error.words)
            return error.words
        return ""

    def _catch_up(self) -> None:
        """Take in other kernels' moves, or raise `JournalError`."""
        row = self.journal.game(self.id)
        if self.saved.replacements != self.journal.replacements:
            self.saved = Saved(
                replacements=self.journal.replacements
            )  # a new file has none of our moves
        if row is None:
            if self.saved.entries:
                raise JournalError(phrase("It was deleted in another window."))
            return
        if row.played == self.saved.time:
            return

        new = self._read_new_moves(row)
        # The player has seen the unsaved moves, so the journal must go on in the same way.
        unsaved = self._unsaved_events()
        for ours, theirs in zip(unsaved, new.events, strict=False):
            if ours != theirs:
                raise JournalError(phrase("Another window has played on without it."))
        unseen = new.events[len(unsaved) :]
        if unseen:
            try:
                self.replay(unseen, new.hole, built_in_bot)
            except (ValueError, LookupError) as error:
                raise _cannot_replay(error) from None

        # A command ends either between rounds or with a decision to be made.
        state = self.position.state
        if state.in_round and not state.turn:
            raise DamagedGameError(phrase_in("damage", "its last move is incomplete"))
        self.saved = new.saved

    def _read_new_moves(self, row: GameRow) -> _NewMoves:
        events: list[ev.Event] = []
        hole_code = ""
        saved = self.saved
        has_last_entry = False
        for entry in self.journal.entries(self.id, saved.entries):
            try:
                entry_events = notation.read_events(entry.events)
            except ValueError as error:
                raise _cannot_replay(error) from None
            events += entry_events
            hole_code = entry.hole
            saved = saved.with_entry(entry, len(entry_events))
            if entry.time == row.played:
                has_last_entry = True  # though more may have come since the row was read
        if not has_last_entry:
            raise DamagedGameError(phrase_in("damage", "its last moves are missing"))
        return _NewMoves(events, notation.CARDS.get(hole_code), saved)


def _cannot_replay(error: Exception) -> DamagedGameError:
    return DamagedGameError(phrase_in("damage", "a move cannot be replayed: {cause}", cause=error))


def up_to_date(game: Game) -> Game:
    """Return a game, with any moves that other kernels have made in it."""
    if isinstance(game, StoredGame):
        game.refresh()
    return game


def standing(seats: Iterable[Seat]) -> str:
    """Return the players and their balances, for the list of games.

    This is stored, so it is always in English and dollars. The list rewrites the amounts.
    """
    with speaking(ENGLISH):
        return ", ".join(f"{seat.name} {format_money(seat.balance)}" for seat in seats)


# A game's setup is its rules, seed and stack. The game's row holds it as JSON.


def stack_of(game: Game) -> str:
    """Return the cards with which a game was stacked."""
    stack = game.position.dealer.shoe.stack
    return " ".join(notation.CARD_CODES[card] for card in stack)


def _write_setup(game: Game) -> str:
    rules = notation.write_rules(game.rules)
    return json.dumps({"rules": rules, "seed": game.seed, "stack": stack_of(game)})


def read_setup(row: GameRow) -> tuple[Rules, int | None, str]:
    """Return a stored game's rules, seed and stack, or raise `DamagedGameError`."""
    try:
        setup = json.loads(row.setup)
        rules = notation.read_rules(setup["rules"])
        seed = checked_seed(setup["seed"])
        stack = setup["stack"]
    except (ValueError, LookupError, TypeError):
        raise DamagedGameError(phrase_in("damage", "its rules cannot be read")) from None
    return rules, seed, stack


def _setup_checksum(row: GameRow) -> int:
    return zlib.crc32(row.setup.encode())


def _first_blackjack_was_paid_by(rules: Rules, events: Sequence[ev.Event]) -> bool:
    """Say whether the first blackjack, if there has been one, won what these rules pay."""
    bets = {}
    for event in events:
        if isinstance(event, ev.BetPlaced):
            bets[event.seat] = event.dollars
        elif isinstance(event, ev.HandSettled) and event.outcome is Outcome.BLACKJACK:
            return event.cents == winnings(event.outcome, bets[event.seat], rules)
    return True
