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
from bjwidgets.storage.waiting_list import Reservation, WaitingList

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
        #: Whether this visitor, who sits out, has asked to play again when the round ends.
        self.is_rejoining = False
        #: How often the host has freed one of this visitor's seats.
        self.times_unseated = 0
        self._waiting = WaitingList(journal, game.id)
        self._opened_at = time.time()
        self._ready_at: dict[int, float] = {}
        self._shown_at = 0.0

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

    @property
    def reservations(self) -> list[Reservation]:
        """Who will sit down, and where, when the round ends."""
        return self._waiting.pending(self._state.seats.values())

    @property
    def is_waiting(self) -> bool:
        """Whether a seat is reserved for this visitor."""
        return any(each.visitor == self._author for each in self.reservations)

    def join(self, player: str | Player, *, seat: int | None = None) -> None:
        """Take a seat, or another if it has just gone. During a round, reserve it.

        Only the host seats bots.
        """
        if isinstance(player, Player):
            self.check_host()

        def sit() -> None:
            if not self._state.in_round:
                self._waiting.read()
                Table.join(self, player, seat=self._open_seat(seat))
            elif isinstance(player, Player):
                raise IllegalMove("A bot can be added when this round ends.")
            else:
                self._waiting.add(partial(self._reservation, player, seat))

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
            if not (solvent := self._my_solvent_seats()):
                is_seated = any(seat.number in self.mine for seat in self._people())
                raise IllegalMove(f"Take a {'fresh bankroll' if is_seated else 'seat'} first.")
            if not self._place_offers():  # back from sitting out
                Table.bet(self, solvent[0].name, self.rules.min_bet)

        self._between_rounds(place)

    def rejoin(self) -> None:
        """Stop sitting out when this round ends, so that the next deal waits for this visitor."""
        self.is_rejoining = True

    def deal(self) -> None:
        """As the host, place one's own bets and deal. Whoever is not ready misses this round."""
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
        if self._state.in_round and self.has_guests:
            start = self._shown_at
        elif self._state.in_round and (waiting := self.reservations):
            start = max(self._shown_at, waiting[0].time)
        elif self._ready_at and self.has_guests:
            start = min(self._ready_at.values())
        else:
            return None
        # If it ran out while nobody was here, as in a restart, everyone gets their time again.
        has_lapsed = start + self.room.countdown < self._opened_at
        return (self._opened_at if has_lapsed else start) + self.room.countdown

    def keep_time(self) -> None:
        """Seat whoever is waiting, and move on without the absent. Any visitor's kernel may."""
        if not self._state.in_round:
            for reservation in self.reservations:
                with self._writing_for(reservation.visitor):
                    self._as_one(partial(self._honour, reservation))
            if self.is_rejoining:
                self._as_one(self._offer_again)
                self.is_rejoining = self._state.in_round  # if the deal came first, try the next
        if self._is_overdue():
            self._as_one(self._time_out)

    def follow(self, room: Room) -> None:
        """Take in the room's settings, and other visitors' moves."""
        self.room = room
        self._waiting.read()
        self._refresh()

    def move_to(self, table: StoredTable, seating: Table) -> None:
        """Move the room to an empty new game, where everyone in `seating` still holds a seat."""
        holders = {seat.name: self.holders[seat.number] for seat in self._state.seats.values()}
        for seat in seating.view().seats:
            with table._writing_for(holders.get(seat.name, self._author)):
                table.join(seating._bots.players.get(seat.number, seat.name), seat=seat.number)
        self.room._replace(game=table._game.id).keep(self._journal)

    def _open_seat(self, wanted: int | None) -> int:
        """Return the seat wanted, or else the first that is neither taken nor reserved."""
        self._free_seat(None)
        gone = {*self._state.seats, *(each.seat for each in self.reservations)}
        free = [number for number in range(1, self.rules.seats + 1) if number not in gone]
        if not free:
            raise IllegalMove("The table is full: its last seat has just been reserved.")
        return wanted if wanted in free else free[0]

    def _reservation(self, name: str, wanted: int | None) -> Reservation:
        seat = self._open_seat(wanted)
        coming = [Seat(each.seat, each.name, 0) for each in self.reservations]
        name = checked_name(name, [*self._state.seats.values(), *coming])
        return Reservation(seat, name, self._author, time.time(), self._waiting.sittings[seat])

    def _honour(self, reservation: Reservation) -> None:
        if reservation in self.reservations and not self._state.in_round:  # no other kernel has
            Table.join(self, reservation.name, seat=reservation.seat)

    def _offer_again(self) -> None:
        solvent = self._my_solvent_seats()
        is_sitting_out = not any(seat.offered_bet(self.rules) for seat in solvent)
        if solvent and is_sitting_out and not self._state.in_round:
            self._announce(ev.BetOffered(solvent[0].number, self.rules.min_bet))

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

    def _my_solvent_seats(self) -> list[Seat]:
        mine = (seat for seat in self._people() if seat.number in self.mine)
        return [seat for seat in mine if not seat.is_out(self.rules)]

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

    def _stored(self, entry: Entry, events: Sequence[ev.Event]) -> None:
        cards = 0
        for event in events:
            match event:
                case ev.Joined(seat):
                    self.holders[seat] = entry.author
                    self._waiting.sittings[seat] += 1
                case ev.BetPlaced(seat, dollars) if dollars:
                    self._ready_at.setdefault(seat, entry.time)
                case ev.BetPlaced(seat) | ev.BetOffered(seat):
                    self._ready_at.pop(seat, None)
                case ev.Left(seat):
                    self._ready_at.pop(seat, None)
                    self.times_unseated += self.holders.pop(seat) == self._author != entry.author
                case ev.RoundStarted():
                    self._ready_at.clear()
                case ev.CardDealt() | ev.DealerDrew() | ev.HoleDealt():
                    cards += 1
        self._shown_at = entry.time + cards * _SECONDS_A_CARD

    def _not_stored(self, entry: Entry, cause: str) -> None:
        # Playing on unsaved would show this visitor a game that nobody else has.
        raise UnsavedError(f"That move could not be saved, so it was not played. {cause}")
