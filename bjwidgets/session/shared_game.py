"""What all the visitors to a room share: its game, its record, and who holds each seat."""

from collections.abc import Callable
from functools import partial

from bjwidgets.core import events as ev
from bjwidgets.core.errors import IllegalMove
from bjwidgets.core.game import Change
from bjwidgets.core.position import Position
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View
from bjwidgets.locale import say
from bjwidgets.session.room_log import RoomLog
from bjwidgets.storage.room_record import Reservation, RoomRecord
from bjwidgets.storage.stored_game import Signature, StoredGame

#: Is given a room's record, and returns it as it should be.
Edit = Callable[[RoomRecord], RoomRecord]


def no_edit(record: RoomRecord) -> RoomRecord:
    """Leave a record as it is."""
    return record


class SharedGame:
    """One kernel's copy of a room's game and record.

    Each visitor has a kernel of their own, and the kernels meet only in the journal. So every
    write here begins by reading the record again.
    """

    def __init__(self, game: StoredGame, record: RoomRecord) -> None:
        self.game = game
        self.record = record
        self._log = RoomLog(game)

    # Who sits where.

    @property
    def log(self) -> RoomLog:
        """Who sat where and when, as far as the game has been read."""
        self._log.follow()
        return self._log

    @property
    def has_guests(self) -> bool:
        """Whether anyone but the host holds a seat."""
        return any(self.holder(seat) != self.record.host for seat in self.game.view().seats)

    @property
    def reservations(self) -> list[Reservation]:
        """The visitors who will sit down when the round ends.

        The record may still list older ones. Each lapses once its seat or its name is taken.
        """
        names_in_use = {seat.name.casefold() for seat in self.game.view().seats}
        waiting = []
        for reservation in self.record.reservations:
            is_seat_untouched = reservation.sitting == self.log.sittings[reservation.seat]
            if is_seat_untouched and reservation.name.casefold() not in names_in_use:
                waiting.append(reservation)
        return waiting

    def holder(self, seat: Seat) -> str:
        """Return the visitor who took a seat. Those taken before the sharing are the host's."""
        sitting = self.log.seated.get(seat.number)
        if sitting and sitting.entry > self.record.shared_after:
            return sitting.author
        return self.record.host

    def seats_played_by(self, visitor: str, view: View) -> list[Seat]:
        """Return the seats that a visitor plays in person, which leaves out their bots."""
        return [seat for seat in view.seats if self.holder(seat) == visitor and not seat.bot]

    def free_seats(self, view: View) -> list[int]:
        """Return the numbers of the seats that are neither taken nor reserved."""
        taken = {seat.number for seat in view.seats}
        taken.update(reservation.seat for reservation in self.reservations)
        return [number for number in range(1, view.rules.seats + 1) if number not in taken]

    # Sitting out.

    def seats_sitting_out(self, visitor: str, view: View) -> list[Seat]:
        """Return the seats at which a visitor could bet, if they offer a bet at none of them."""
        playable = []
        for seat in self.seats_played_by(visitor, view):
            has_money_at_stake = view.in_round and seat.hands
            if has_money_at_stake or not seat.is_out(view.rules):
                playable.append(seat)
        if any(seat.bet or seat.last_bet for seat in playable):
            return []
        return playable

    def offer_bet_again(self, visitor: str, position: Position) -> None:
        """Bring a visitor who sits out back into play, with their first seat's last bet."""
        seats = self.seats_sitting_out(visitor, position.state.view())
        if not seats:
            return
        seat = seats[0]
        last_bet = self.log.seated[seat.number].last_bet
        dollars = min(last_bet, seat.top_bet(self.game.rules))
        position.dealer.announce(ev.BetOffered(seat.number, dollars))

    # Reading and writing.

    def read(self) -> None:
        """Take in what other visitors have done, or refuse if the room has closed or moved on."""
        self._read_record()
        self.game.refresh()

    def run(
        self, change: Change, author: str, *, edit: Edit = no_edit, refuse_if_stale: bool = False
    ) -> None:
        """Change the game in a visitor's name, and edit the record in the same write."""

        def change_with_latest_record(position: Position) -> None:
            self._read_record()
            change(position)

        # Even `no_edit` reads the record within the write, which stops a move in a closed room.
        signature = Signature(author, also_write=partial(self.edit, edit))
        self.game.run_signed(change_with_latest_record, signature, refuse_if_stale=refuse_if_stale)

    def edit(self, edit: Edit) -> None:
        """Change the room's record, with no other visitor's change lost in between."""

        def rewrite() -> RoomRecord:
            self._read_record()
            edited = edit(self.record)
            if edited != self.record:
                edited.keep(self.game.journal)
            return edited

        self.record = self.game.journal.together(rewrite)

    def close(self) -> None:
        """Delete the room's record, so that its code stops working."""

        def forget() -> None:
            self._read_record()
            self.record.forget(self.game.journal)

        self.game.journal.together(forget)

    def _read_record(self) -> None:
        record = RoomRecord.find(self.game.journal, self.record.code)
        if record is None or record.game != self.game.id:
            raise IllegalMove(say("The host has just ended this game, so that was not played."))
        self.record = record
