"""A game that writes each command to the journal before anyone hears of it."""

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
from bjwidgets.core.actions import Action
from bjwidgets.core.commands import Command
from bjwidgets.core.errors import IllegalMove
from bjwidgets.core.game import Change, Game
from bjwidgets.core.hand import Outcome, winnings
from bjwidgets.core.money import format_money
from bjwidgets.core.position import Position
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.shoe import Shoe, checked_seed
from bjwidgets.storage import notation
from bjwidgets.storage.journal import (
    ConflictError,
    DamagedGameError,
    GameRow,
    Journal,
    JournalEntry,
    JournalError,
)

TOO_LATE: Final = "Another move came first, so that one was not played."


class Saved(NamedTuple):
    """How much of a game is in the journal, and which file of that name it was written to."""

    entries: int = 0
    events: int = 0
    time: float = 0
    file: int = 0


class Signed(NamedTuple):
    """A command that is stored as `author`'s or not played. `also` is done in the same write."""

    author: str
    also: Callable[[], object]


class StoredGame(Game):
    """A game in the journal. Several kernels may hold it, and it has one history in all of them.

    If the journal cannot be written, play goes on, `problem` says why, and the moves that are
    waiting are written with the next one that can be. So is the whole game, if the file has gone.
    """

    def __init__(self, journal: Journal, row: GameRow, visitor: str) -> None:
        rules, seed, stack = read_setup(row)
        try:
            super().__init__(rules, Shoe(rules.decks, seed, stack))
        except ValueError:
            raise DamagedGameError("its first cards cannot be read") from None
        self.journal, self.id, self.visitor = journal, row.id, visitor
        self.saved = Saved(file=journal.replacements)
        self.problem = ""
        #: Written with the game's first entry.
        self.first_notes: dict[str, object] = {f"setup {row.id}": zlib.crc32(row.setup.encode())}
        self._row = row

    @classmethod
    def resume(cls, journal: Journal, row: GameRow, visitor: str = "") -> Self:
        """Return a game from the journal as it was left, or raise `JournalError`."""
        game = cls(journal, row, visitor)
        game._catch_up()
        [(key, check_sum)] = game.first_notes.items()
        if journal.note(key) not in (None, check_sum) or not _pays(game.rules, game.log.events):
            raise DamagedGameError("its rules have been changed")
        return game

    @classmethod
    def copy_of(
        cls, journal: Journal, model: Game, owner: str = "", name: str | None = None
    ) -> Self:
        """Return a copy of a game between rounds. Its first move, or `save`, writes it."""
        rules = notation.write_rules(model.rules)
        setup = json.dumps({"rules": rules, "seed": model.seed, "stack": stack_of(model)})
        game = cls(journal, GameRow(secrets.randbits(62), owner, name, setup), owner)
        bots = model.position.bots
        game.replay(
            model.log.events[: model.position.logged], None, lambda s, _: bots.get(s.number)
        )
        return game

    @property
    def is_saved(self) -> bool:
        """Whether the journal has every move."""
        return bool(self.saved.entries) and self.saved.events == self.position.logged

    def save(self) -> None:
        """Write whatever the journal lacks."""
        self.run(Command.JOIN, lambda _position: None)

    def refresh(self) -> None:
        """Take in other kernels' moves."""
        if not self._draft():
            self._exclusively(self._try_to_catch_up)

    def run_signed(self, command: Command | Action, change: Change, signed: Signed) -> None:
        """Run a command that others share, who must not be shown a game that only one has."""
        self._exclusively(partial(self._apply, command, change, signed))

    def _apply(
        self, command: Command | Action, change: Change, signed: Signed | None = None
    ) -> None:
        beaten_at = None
        while True:
            before, fault = self.position, self._try_to_catch_up()
            if self.position is not before and command in (Command.DEAL, *Action):
                raise IllegalMove(TOO_LATE)  # it answered the table as it stood
            after = self._changed(change)
            try:
                fault = fault or self._store(after, signed)
            except ConflictError:
                if beaten_at != (beaten_at := self.saved):
                    continue  # take in the move that came first
                fault = "Something else is stored in its place."
            if fault and signed:
                raise IllegalMove(f"That move could not be saved, so it was not played. {fault}")
            self._commit(after)
            self._report(fault)
            return

    def _store(self, after: Position, signed: Signed | None) -> str:
        """Write and commit a position, or else return why it cannot be written."""
        saved, state, hole = self.saved, after.state, after.dealer.hole
        events = self.log.events[saved.events : self.position.logged] + after.dealer.events
        if saved.entries and not events:
            return ""
        # No two entries share a time, so that the row can name the last.
        now = max(time.time(), math.nextafter(saved.time, math.inf))
        lines = "\n".join(map(notation.write_event, events))
        author = signed.author if signed else self.visitor
        entry = JournalEntry(lines, notation.CARD_CODES[hole] if hole else "", author, now)
        rounds = state.round - state.in_round
        row = self._row._replace(rounds=rounds, standing=standing(state.seats.values()), played=now)
        done = Saved(saved.entries + 1, saved.events + len(events), now, saved.file)
        try:
            self.journal.together(partial(self._write, row, entry, signed))
            self._commit(after)
            self.saved = done
        except JournalError as error:
            return str(error)
        except KeyboardInterrupt:  # memory must say what the disk says
            if entry in self.journal.entries(self.id, saved.entries):
                self._commit(after)
                self.saved = done
            raise
        return ""

    def _write(self, row: GameRow, entry: JournalEntry, signed: Signed | None) -> None:
        if signed:
            signed.also()
        self.journal.append(row, self.saved.entries, entry)
        for key, value in () if self.saved.entries else self.first_notes.items():
            self.journal.keep_note(key, value)

    def _try_to_catch_up(self) -> str:
        """Take in other kernels' moves, or else return why they cannot be."""
        try:
            self._catch_up()
        except JournalError as error:
            self._report(str(error))
            return str(error)
        return ""

    def _catch_up(self) -> None:
        row = self.journal.game(self.id)
        if self.saved.file != self.journal.replacements:
            self.saved = Saved(file=self.journal.replacements)
        saved = self.saved
        if row is None and saved.entries:
            raise JournalError("It was deleted in another window.")
        if row is None or row.played == saved.time:
            return
        try:
            news, hole, done = self._read_up_to(row.played)
            unsaved = self.log.events[saved.events : self.position.logged]
            if any(ours != theirs for ours, theirs in zip(unsaved, news, strict=False)):
                # The player has seen those moves, so they cannot be taken back.
                raise JournalError("Another window has played on without it.")
            if len(news) > len(unsaved):
                self.replay(news[len(unsaved) :], notation.CARDS.get(hole), built_in_bot)
        except JournalError:
            raise
        except (ValueError, LookupError) as error:
            raise DamagedGameError(f"a move cannot be replayed: {error}") from None
        if self.position.state.in_round and not self.position.state.turn:
            raise DamagedGameError("its last move is incomplete")
        self.saved = done

    def _read_up_to(self, played: float) -> tuple[list[ev.Event], str, Saved]:
        """Return the events past those saved, the hole card after them, and how far they go."""
        saved, hole, is_complete = self.saved, "", False
        events: list[ev.Event] = []
        entries, last = saved.entries, saved.time
        for entry in self.journal.entries(self.id, saved.entries):
            events += notation.read_events(entry.events)
            entries, hole, last = entries + 1, entry.hole, entry.time
            is_complete |= last == played
        if not is_complete:
            raise DamagedGameError("its last moves are missing")
        return events, hole, Saved(entries, saved.events + len(events), last, saved.file)

    def _report(self, cause: str) -> None:
        problem = cause and f"This game is not being saved. {cause}"
        if problem not in ("", self.problem) and not (self.watchers or self.visitor):
            warnings.warn(problem, RuntimeWarning, stacklevel=2)  # no screen will say so
        self.problem = problem


def stack_of(game: Game) -> str:
    """Return the cards with which a game was stacked."""
    return " ".join(notation.CARD_CODES[card] for card in game.position.dealer.shoe.stack)


def read_setup(row: GameRow) -> tuple[Rules, int | None, str]:
    """Return a stored game's rules, seed and stack."""
    try:
        setup = json.loads(row.setup)
        return notation.read_rules(setup["rules"]), checked_seed(setup["seed"]), setup["stack"]
    except (ValueError, LookupError, TypeError):
        raise DamagedGameError("its rules cannot be read") from None


def _pays(rules: Rules, events: Sequence[ev.Event]) -> bool:
    """Say whether the first natural was paid by these rules, for a game with no check sum."""
    bets = {}
    for event in events:
        if isinstance(event, ev.BetPlaced):
            bets[event.seat] = event.dollars
        elif isinstance(event, ev.HandSettled) and event.outcome is Outcome.BLACKJACK:
            return event.cents == winnings(event.outcome, bets[event.seat], rules)
    return True


def standing(seats: Iterable[Seat]) -> str:
    """Return the players and their balances, as a list of games shows them."""
    return ", ".join(f"{seat.name} {format_money(seat.balance)}" for seat in seats)


def up_to_date(game: Game) -> Game:
    """Return a game, with any moves that other kernels have made in it."""
    if isinstance(game, StoredGame):
        game.refresh()
    return game
