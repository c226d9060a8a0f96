"""What happens in a room without anyone's click: the countdown, and seating those who wait."""

import time
from dataclasses import replace
from typing import Final

from bjwidgets.core import events as ev
from bjwidgets.core.actions import Action
from bjwidgets.core.position import Position
from bjwidgets.session.seating import unready
from bjwidgets.session.shared_game import SharedGame
from bjwidgets.storage.room_record import Reservation, RoomRecord

#: Any page that is open moves the game on within this many seconds of a deadline.
_SECONDS_TO_NOTICE: Final = 1


class RoomClock:
    """Keeps a room's game moving.

    Every visitor's kernel runs a clock, so that the game goes on whoever has left. Two may
    therefore try the same step at once, and each step checks within its write that it is still due.
    """

    def __init__(self, shared: SharedGame) -> None:
        self._shared = shared
        self._game = shared.game

    def deadline(self) -> float | None:
        """Return the time at which the table stops waiting, if it is keeping anyone waiting."""
        waiting_since = self._waiting_since()
        if waiting_since is None:
            return None
        record = self._shared.record
        start = max(waiting_since, self._shared.log.shown_at, record.clock_from)
        return start + record.countdown

    def restart_if_interrupted(self, server_started: float) -> None:
        """Give everyone their time again, if the countdown ran while nobody could play."""
        deadline = self.deadline()
        if deadline is None:
            return
        now = time.time()
        was_unattended = deadline + _SECONDS_TO_NOTICE < now
        last_change = max(self._game.saved.time, self._shared.record.clock_from)
        has_server_restarted = last_change < server_started
        if was_unattended or has_server_restarted:
            self._shared.edit(lambda record: replace(record, clock_from=now))

    def tick(self) -> None:
        """Between rounds, seat whoever is waiting. Past the deadline, go on without the absent."""
        if not self._game.position.state.in_round:
            for reservation in self._shared.reservations:
                self._seat(reservation)
            for visitor in self._shared.record.rejoining:
                self._bring_back(visitor)
        if self._is_overdue():
            self._shared.run(self._time_out, self._game.visitor)

    def _waiting_since(self) -> float | None:
        """Return since when somebody has been kept waiting, or None if nobody is."""
        shared = self._shared
        log = shared.log
        in_round = self._game.view().in_round
        if in_round and shared.has_guests:
            return log.shown_at
        if in_round and shared.reservations:
            return shared.reservations[0].time
        if log.ready_at and shared.has_guests:
            first_ready = min(log.ready_at.values())
            return max(first_ready, log.joined_at)  # a newcomer gets the whole countdown
        return None

    def _is_overdue(self) -> bool:
        deadline = self.deadline()
        return deadline is not None and time.time() >= deadline

    def _seat(self, reservation: Reservation) -> None:
        def join(position: Position) -> None:
            if reservation in self._shared.reservations and not position.state.in_round:
                position.join(reservation.name, reservation.seat)

        self._shared.run(join, reservation.visitor)

    def _bring_back(self, visitor: str) -> None:
        """Offer a bet for a visitor who sat out, and has asked to play again."""
        shared = self._shared

        def offer(position: Position) -> None:
            if visitor in shared.record.rejoining and not position.state.in_round:
                shared.offer_bet_again(visitor, position)

        def cross_off(record: RoomRecord) -> RoomRecord:
            others = tuple(each for each in record.rejoining if each != visitor)
            return replace(record, rejoining=others)

        shared.run(offer, visitor)
        # If the next deal came first, they still sit out, and stay listed for the round after.
        if not shared.seats_sitting_out(visitor, self._game.view()):
            shared.edit(cross_off)

    def _time_out(self, position: Position) -> None:
        """Sit out the player in turn, or deal without those who are not ready."""
        if not self._is_overdue():
            return  # the player, or another kernel, has just moved
        view = position.state.view()
        absent = [view.seat] if view.seat else unready(view)
        for seat in absent:
            position.dealer.announce(ev.TimedOut(seat.number))
        if not view.in_round:
            position.deal()
        stand_for_the_absent(position)


def stand_for_the_absent(position: Position) -> None:
    """Stand, or decline insurance, for as long as the player in turn has timed out."""
    state = position.state
    while state.turn:
        has_timed_out = not state.seats[state.turn.seat].last_bet  # which timing out clears
        if not has_timed_out:
            return
        if state.turn.insuring:
            position.act(Action.DECLINE)
        else:
            position.act(Action.STAND)
