"""A stored game as one visitor to its room may play it."""

import time
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from typing import Final, Self

from bjwidgets.core import events as ev
from bjwidgets.core.actions import Action
from bjwidgets.core.errors import IllegalMove
from bjwidgets.core.player import Player
from bjwidgets.core.seat import Seat, checked_bet, checked_name
from bjwidgets.core.table import NO_BETS, Table
from bjwidgets.storage.journal import Entry, Game, Journal
from bjwidgets.storage.room import Room
from bjwidgets.storage.stored_table import StoredTable, UnsavedError

DEAL_CAME_FIRST: Final = "The cards were dealt first, so that must wait for the next round."
HOST_ONLY: Final = "Only the host can do that."
#: The countdown waits this long for each card, while the slowest screens show it.
_SECONDS_A_CARD: Final = 0.6


def not_yours(seat: Seat) -> str:
    """Return why a visitor cannot bet or act for a seat that is not theirs."""
    return f"Only {seat.name}'s own device can do that."


class SharedTable(StoredTable):
    """Checks who is asking inside each command's own write, so no screen has to be trusted.

    A seat belongs to the author of the entry that seated it. That is a column of the journal and
    no part of any event, so it reaches no page and no save file. A bet here is only an offer;
    `ready` places it.
    """

    room: Room

    @classmethod
    def enter(cls, journal: Journal, room: Room, visitor: str) -> Self | None:
        """Return the room's game, or None if it has been deleted."""
        if (game := journal.game(room.game)) is None:
            return None
        table = cls._resume(journal, game, visitor)
        table.follow(room)
        return table

    def __init__(self, journal: Journal, game: Game, author: str) -> None:
        super().__init__(journal, game, author)
        self.holders: dict[int, str] = {}
        #: Who will sit down, and where, when the round ends.
        self.waiting: tuple[str | Player, int | None] | None = None
        self._opened_at = time.time()
        self._ready_at: dict[int, float] = {}
        self._dealt_at = self._shown_at = self._knocked_at = 0.0

    @property
    def is_host(self) -> bool:
        """Whether this visitor is the host."""
        return self._author == self.room.host

    @property
    def mine(self) -> frozenset[int]:
        """The seats that this visitor holds."""
        return frozenset(seat for seat, holder in self.holders.items() if holder == self._author)

    @property
    def has_guests(self) -> bool:
        """Whether anyone but the host holds a seat."""
        return any(holder != self.room.host for holder in self.holders.values())

    def join(self, player: str | Player, *, seat: int | None = None) -> None:
        """Take a seat; during a round, as soon as it ends. Only the host seats bots."""
        if isinstance(player, Player):
            self.check_host()

        def sit() -> None:
            if not self._state.in_round:
                Table.join(self, player, seat=seat)
                return
            self._free_seat(seat)
            checked_name(getattr(player, "name", player), self._state.seats.values())
            self._journal.keep_note(self._knock_key(), time.time())
            self.waiting, self._knocked_at = (player, seat), time.time()

        self._as_one(sit)

    def leave(self, name: str) -> None:
        """Give up a seat. The host can free any."""
        self._for_seat(name, partial(Table.leave, self, name), or_host=True)

    def rename(self, name: str, new_name: str) -> None:
        """Rename a seat of one's own."""
        self._for_seat(name, partial(Table.rename, self, name, new_name))

    def rebuy(self, name: str) -> None:
        """Take a fresh bankroll at a seat of one's own."""
        self._for_seat(name, partial(Table.rebuy, self, name))

    def sit_out(self, name: str) -> None:
        """Sit out at a seat of one's own."""
        self._for_seat(name, partial(Table.sit_out, self, name))

    def bet(self, name: str, amount: int | float | Decimal | str) -> None:
        """Offer a bet at a seat of one's own, which is then not ready."""

        def offer() -> None:
            seat = self._seat(name)
            self._announce(ev.BetOffered(seat.number, checked_bet(amount, seat, self.rules)))

        self._for_seat(name, offer)

    def ready(self) -> None:
        """Place this visitor's bets, and deal if everyone else has."""

        def place() -> None:
            mine = [seat for seat in self._people() if seat.number in self.mine]
            solvent = [seat for seat in mine if not seat.is_out(self.rules)]
            if not solvent:
                raise IllegalMove("Take a fresh bankroll first." if mine else "Take a seat first.")
            if not self._place_offers():  # back from sitting out
                Table.bet(self, solvent[0].name, self.rules.min_bet)

        self._between_rounds(place)

    def deal(self) -> None:
        """As the host, deal now. Whoever is not ready misses this round."""
        self.check_host()

        def deal_now() -> None:
            self._place_offers()
            if not any(seat.bet or seat.bot for seat in self._state.seats.values()):
                raise IllegalMove(NO_BETS)
            Table.deal(self)

        self._between_rounds(deal_now)

    def act(self, action: Action | str) -> None:
        """Decide for the hand in turn, if it is this visitor's."""

        def decide() -> None:
            if (seat := self.view().seat) and seat.number not in self.mine:
                raise IllegalMove(not_yours(seat))
            Table.act(self, action)
            self._stand_for_the_absent()

        self._as_one(decide, is_urgent=True)

    def check_host(self) -> None:
        """Refuse a visitor who is not the host."""
        if not self.is_host:
            raise IllegalMove(HOST_ONLY)

    def deadline(self) -> float | None:
        """Return the time at which the table stops waiting, if it is keeping anyone waiting."""
        if self._state.in_round and (self.has_guests or self._knocked_at > self._dealt_at):
            start = self._shown_at if self.has_guests else max(self._shown_at, self._knocked_at)
        elif self._ready_at and self.has_guests:
            start = min(self._ready_at.values())
        else:
            return None
        # If it ran out while nobody was here, as in a restart, everyone gets their time again.
        has_lapsed = start + self.room.countdown < self._opened_at
        return (self._opened_at if has_lapsed else start) + self.room.countdown

    def keep_time(self) -> None:
        """Seat whoever is waiting, and move on without the absent. Any visitor's kernel may."""
        if self.waiting and not self._state.in_round:
            (player, seat), self.waiting = self.waiting, None
            self.join(player, seat=None if seat in self._state.seats else seat)
        if self._is_overdue():
            self._as_one(self._time_out)

    def follow(self, room: Room) -> None:
        """Take in the room's settings, and other visitors' moves."""
        self.room = room
        self._knocked_at = self._journal.note(self._knock_key()) or 0.0
        self._refresh()

    def move_to(self, table: StoredTable, seating: Table) -> None:
        """Move the room to an empty new game, where everyone in `seating` still holds a seat."""
        holders = {seat.name: self.holders[seat.number] for seat in self._state.seats.values()}
        for seat in seating.view().seats:
            table._author = holders.get(seat.name, self._author)
            table.join(seating._bots.players.get(seat.number, seat.name), seat=seat.number)
        table._author = self._author
        self.room._replace(game=table._game.id).keep(self._journal)

    def _for_seat(self, name: str, command: Callable[[], None], *, or_host: bool = False) -> None:
        def checked() -> None:
            seat = self._seat(name)
            if seat.number not in self.mine and not (or_host and self.is_host):
                raise IllegalMove(not_yours(seat))
            command()

        self._between_rounds(checked)

    def _between_rounds(self, command: Callable[[], None]) -> None:
        def then_deal_if_ready() -> None:
            if self._state.in_round:
                raise IllegalMove(DEAL_CAME_FIRST)
            before = self._state.round
            command()
            has_bets = any(seat.bet for seat in self._people())
            if self._state.round == before and has_bets and not self._unready():
                Table.deal(self)

        self._as_one(then_deal_if_ready)

    def _people(self) -> list[Seat]:
        return [seat for seat in self._state.seats.values() if not seat.bot]

    def _unready(self) -> list[Seat]:
        return [seat for seat in self._people() if not seat.bet and seat.offered_bet(self.rules)]

    def _place_offers(self) -> bool:
        """Place the bets that this visitor offers, and say whether any of their seats has one."""
        for seat in self._unready():
            if seat.number in self.mine:
                Table.bet(self, seat.name, seat.offered_bet(self.rules))
        return any(seat.bet for seat in self._people() if seat.number in self.mine)

    def _is_overdue(self) -> bool:
        deadline = self.deadline()
        return deadline is not None and time.time() >= deadline

    def _time_out(self) -> None:
        if not self._is_overdue():  # the player, or another kernel, has just moved
            return
        turn = self._state.turn
        for number in [turn.seat] if turn else [seat.number for seat in self._unready()]:
            self._announce(ev.TimedOut(number))
        if turn:
            self._stand_for_the_absent()
        else:
            Table.deal(self)

    def _stand_for_the_absent(self) -> None:
        while (turn := self._state.turn) and not self._state.seats[turn.seat].last_bet:
            Table.act(self, Action.DECLINE if turn.insuring else Action.STAND)

    def _knock_key(self) -> str:
        return f"knock {self.room.code}"

    def _stored(self, entry: Entry, events: Sequence[ev.Event]) -> None:
        cards = 0
        for event in events:
            match event:
                case ev.Joined(seat):
                    self.holders[seat] = entry.author
                case ev.BetPlaced(seat, dollars) if dollars:
                    self._ready_at.setdefault(seat, entry.time)
                case ev.BetPlaced(seat) | ev.BetOffered(seat):
                    self._ready_at.pop(seat, None)
                case ev.Left(seat):
                    self._ready_at.pop(seat, None)
                    del self.holders[seat]
                case ev.RoundStarted():
                    self._ready_at.clear()
                    self._dealt_at = entry.time
                case ev.CardDealt() | ev.DealerDrew() | ev.HoleDealt():
                    cards += 1
        self._shown_at = entry.time + cards * _SECONDS_A_CARD

    def _not_stored(self, entry: Entry, cause: str) -> None:
        # Playing on unsaved would show this visitor a game that nobody else has.
        raise UnsavedError(f"That move could not be saved, so it was not played. {cause}")
