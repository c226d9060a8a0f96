"""A stored game as one visitor to its room may play it."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Final

from bjwidgets.core import events as ev
from bjwidgets.core.actions import Action
from bjwidgets.core.commands import Command
from bjwidgets.core.errors import IllegalMove, refuse
from bjwidgets.core.game import Change
from bjwidgets.core.player import Player
from bjwidgets.core.position import Position
from bjwidgets.core.seat import Seat, checked_bet, checked_name
from bjwidgets.core.view import View
from bjwidgets.session.room_log import RoomLog
from bjwidgets.session.seating import (
    NO_MONEY,
    Gain,
    Newcomer,
    Request,
    Seating,
    Wish,
    as_command,
    seats_for,
    unready,
)
from bjwidgets.storage.room_record import Reservation, RoomRecord
from bjwidgets.storage.stored_game import Signed, StoredGame

COUNTDOWNS: Final = (5, 15, 30, 60, 120)
USUAL_COUNTDOWN: Final = 30
FULL: Final = "The table is full."
_HOSTS: Final = (Command.DEAL, Request.ADD_BOT, Request.NEW_GAME, Request.MANAGE_ROOM)
_DEALT: Final = "The cards are dealt, so that must wait for the next round."
_GUESTS_GAMES: Final = "You are a guest here. For your own games, open the page without ?table=."
Edit = Callable[[RoomRecord], RoomRecord]


class Room(Seating):
    """Checks who is asking inside each command's own write, so no screen has to be trusted.

    A seat belongs to the visitor who took it. A bet here is only an offer, which Ready places.
    """

    game: StoredGame

    def __init__(self, game: StoredGame, record: RoomRecord) -> None:
        super().__init__(game)
        self.record, self.visitor = record, game.visitor
        self._log = RoomLog(game)

    @property
    def log(self) -> RoomLog:
        """Who sat where and when, as far as the game has been read."""
        self._log.follow()
        return self._log

    @property
    def is_host(self) -> bool:
        """Whether this visitor is the host."""
        return self.visitor == self.record.host

    @property
    def has_guests(self) -> bool:
        """Whether anyone but the host holds a seat."""
        return any(self._holder(seat) != self.record.host for seat in self.game.view().seats)

    @property
    def is_shared(self) -> bool:
        """Until a guest sits down, a seated host's table looks and plays as it does solo."""
        return self.has_guests or self.is_watching

    @property
    def is_watching(self) -> bool:
        """Whether the visitor has no seat."""
        return not self._mine(self.game.view())

    @property
    def reservations(self) -> list[Reservation]:
        """Who will sit down when the round ends. The next sitting in its seat ends each one."""
        names = {seat.name.casefold() for seat in self.game.view().seats}
        return [
            each
            for each in self.record.reservations
            if each.sitting == self.log.sittings[each.seat] and each.name.casefold() not in names
        ]

    def holds(self, seat: Seat) -> bool:
        """Say whether the visitor plays a seat, or manages its bot."""
        return self._holder(seat) == self.visitor

    def reserved(self) -> Mapping[int, str]:
        """Return who will take each seat that was asked for during this round."""
        return {each.seat: each.name for each in self.reservations}

    def deadline(self) -> float | None:
        """Return the time at which the table stops waiting, if it is keeping anyone waiting."""
        log, in_round = self.log, self.game.view().in_round
        if in_round and self.has_guests:
            start = log.shown_at
        elif in_round and (waiting := self.reservations):
            start = waiting[0].time
        elif log.ready_at and self.has_guests:
            start = max(min(log.ready_at.values()), log.joined_at)
        else:
            return None
        return max(start, log.shown_at, self.record.clock_from) + self.record.countdown

    def standings(self) -> list[Gain]:
        """Return each player's gain. Leaving and sitting again, or a fresh bankroll, keeps it."""
        gains = [Gain(each.name, each.gain_cents) for _, each in sorted(self.log.seated.items())]
        return sorted(gains, key=lambda standing: -standing.cents)

    def main_request(self, view: View) -> Command | Request:
        """Return what the first button does: DEAL, READY or REJOIN."""
        if not self.is_shared:
            return Command.DEAL
        is_coming = any(each.visitor == self.visitor for each in self.reservations)
        if view.in_round and (self._seats_sitting_out(view, self.visitor) or is_coming):
            return Request.REJOIN
        return Request.READY

    def why_not(self, wish: Wish, view: View, seat: Seat | None = None) -> str:
        """Return why the visitor cannot do something, for `seat` if it is a seat's, or ""."""
        if not self.is_host and wish in (*_HOSTS, Request.OPEN_GAME):
            return _GUESTS_GAMES if wish is Request.OPEN_GAME else "Only the host can do that."
        if isinstance(wish, Action) and view.seat and not self.holds(view.seat):
            return f"Waiting for {view.turn}."
        if seat and not self.holds(seat) and not (self.is_host and wish is Command.LEAVE):
            return f"Only {seat.name}'s own device can do that."
        if wish in (Command.JOIN, Request.ADD_BOT) and not self._free_seats(view):
            return FULL
        if wish is Request.REJOIN:
            is_coming = self.visitor in self.record.rejoining or self.is_watching
            return "You play from the next round." if is_coming else ""
        if view.in_round and self.is_shared and wish in (*Command, Request.READY):
            return "" if wish is Command.JOIN else _DEALT
        return (
            self._why_not_ready(view)
            if wish is Request.READY
            else super().why_not(wish, view, seat)
        )

    def join(self, player: str | Player, seat: int) -> None:
        """Take a seat, or another if it has just gone. During a round, reserve it."""

        def chosen(view: View) -> int:
            free = self._free_seats(view)
            return seat if seat in free else free[0]

        def reserve(record: RoomRecord) -> RoomRecord:
            refuse(self.why_not(Command.JOIN, view := self.game.view()))
            number, name = chosen(view), self._checked_name(player)
            new = Reservation(number, name, self.visitor, time.time(), self.log.sittings[number])
            return replace(record, reservations=(*self.reservations, new))

        def sit(position: Position) -> None:
            self._checked_name(player.name if isinstance(player, Player) else player)
            position.join(player, chosen(position.state.view()))

        self.read()
        if isinstance(player, str) and self.game.view().in_round:
            self.edit(reserve)
        else:
            self._run(Request.ADD_BOT if isinstance(player, Player) else Command.JOIN, sit)

    def leave(self, name: str) -> None:
        """Give up a seat. The host can free any, and its holder is told."""
        told: list[str] = []

        def free(position: Position) -> None:
            told[:] = [self._holder(position.seat(name))]
            position.leave(name)

        def tell(record: RoomRecord) -> RoomRecord:
            return self._with_news(record, dict.fromkeys(told, "The host has freed your seat."))

        self._run(Command.LEAVE, free, name, edit=tell)

    def bet(self, name: str, amount: int | str) -> None:
        """Offer a bet at a seat of one's own, which is then not ready."""

        def offer(position: Position) -> None:
            seat = position.seat(name)
            dollars = checked_bet(amount, seat, self.game.rules)
            position.dealer.announce(ev.BetOffered(seat.number, dollars))

        self._run(Command.BET, offer, name)

    def go(self) -> None:
        """Deal, say that the visitor is ready, or ask to play again from the next round."""

        def ready(position: Position) -> None:
            self._offer_again(position, self.visitor)
            self._place_offers(position)

        request = self.main_request(self.game.view())
        if request is Request.REJOIN:
            refuse(self.why_not(request, self.game.view()))
            self.edit(lambda record: replace(record, rejoining=(*record.rejoining, self.visitor)))
        elif request is Request.READY:
            self._run(request, ready)
        else:
            self.deal()

    def set_countdown(self, seconds: int) -> None:
        """Set how long the room waits for a player, starting afresh."""
        refuse(self.why_not(Request.MANAGE_ROOM, self.game.view()))
        self.edit(partial(replace, countdown=seconds, clock_from=time.time()))

    def restart_countdown(self, server_started: float) -> None:
        """On arriving, give everyone their time again if it ran while nobody could play."""
        if deadline := self.deadline():
            is_unattended = deadline + 1 < time.time()  # any open page would have moved on
            if is_unattended or self._last_change() < server_started:
                self.edit(partial(replace, clock_from=time.time()))

    def keep_time(self) -> None:
        """Seat whoever is waiting, and move on without the absent. Any visitor's kernel may."""
        if not self.game.position.state.in_round:
            for reservation in self.reservations:
                self._write(Command.JOIN, partial(self._honour, reservation), reservation.visitor)
            for visitor in self.record.rejoining:
                self._bring_back(visitor)
        if self._is_overdue():
            self._write(Command.SIT_OUT, self._time_out, self.visitor)

    def move_to(self, game: StoredGame) -> None:
        """Within `Journal.together`, take everyone who fits along to an empty new game."""
        self.read()
        seated, unseated = self.newcomers(game.rules.seats)
        for number, (name, bot, holder) in seats_for(seated, game.rules).items():
            join = partial(Position.join, player=bot or name, seat=number)
            game.run_signed(Command.JOIN, join, Signed(holder, lambda: None))
        game.save()  # also when nobody came along
        started = "The host has started a new game."
        news = {each.holder: started for each in seated}
        news |= {each.holder: f"{started} It has no seat for you." for each in unseated}
        old = self._with_news(self.record, news)
        old.forget(game.journal)
        RoomRecord(old.code, game.id, old.host, old.countdown, news=old.news).keep(game.journal)

    def close(self) -> None:
        """Make the room's code stop working."""

        def forget() -> None:
            self._read_record()
            self.record.forget(self.game.journal)

        self.game.journal.together(forget)

    def forget_news(self, seen: list[str]) -> None:
        """Stop telling the visitor what they have now seen."""

        def without(record: RoomRecord) -> RoomRecord:
            rest = [line for line in record.news.get(self.visitor, ()) if line not in seen]
            news = {**record.news, self.visitor: rest}
            return replace(record, news={visitor: rest for visitor, rest in news.items() if rest})

        self.edit(without)

    def read(self) -> None:
        """Take in what other visitors have done, or refuse if the room has closed or moved on."""
        self._read_record()
        self.game.refresh()

    def edit(self, change: Edit) -> None:
        """Change the room's record, with no other visitor's change lost in between."""

        def rewrite() -> RoomRecord:
            self._read_record()
            if (record := change(self.record)) != self.record:
                record.keep(self.game.journal)
            return record

        self.record = self.game.journal.together(rewrite)

    def _read_record(self) -> None:
        record = RoomRecord.find(self.game.journal, self.record.code)
        if record is None or record.game != self.game.id:
            raise IllegalMove("The host has just ended this game, so that was not played.")
        self.record = record

    def _run(self, wish: Wish, change: Change, name: str = "", edit: Edit = replace) -> None:
        def then_go_on(position: Position) -> None:
            change(position)
            view = position.state.view()
            has_bets = any(seat.bet for seat in view.seats if not seat.bot)
            if has_bets and not unready(view):
                position.deal()
            _stand_for_the_absent(position)

        self._write(as_command(wish), self._checked(wish, then_go_on, name), self.visitor, edit)

    def _write(
        self, command: Command | Action, change: Change, author: str, edit: Edit = replace
    ) -> None:
        def on_the_latest_record(position: Position) -> None:
            self._read_record()
            change(position)

        self.game.run_signed(
            command, on_the_latest_record, Signed(author, partial(self.edit, edit))
        )

    def _holder(self, seat: Seat) -> str:
        sitting = self.log.seated.get(seat.number)
        is_guests = sitting and sitting.entry > self.record.shared_after
        return sitting.author if sitting and is_guests else self.record.host

    def _mine(self, view: View) -> list[Seat]:
        return [seat for seat in view.seats if self.holds(seat) and not seat.bot]

    def _seats_sitting_out(self, view: View, visitor: str) -> list[Seat]:
        """Return the seats at which a visitor could bet, if they offer a bet at none of them."""
        held = (seat for seat in view.seats if self._holder(seat) == visitor and not seat.bot)
        solvent = [s for s in held if (view.in_round and s.hands) or not s.is_out(view.rules)]
        return [] if any(seat.bet or seat.last_bet for seat in solvent) else solvent

    def _free_seats(self, view: View) -> list[int]:
        gone = {*(seat.number for seat in view.seats), *self.reserved()}
        return [number for number in range(1, view.rules.seats + 1) if number not in gone]

    def _checked_name(self, name: Any) -> str:
        coming = (Seat(each.seat, each.name, 0) for each in self.reservations)
        return checked_name(name, [*self.game.view().seats, *coming])

    def _why_not_ready(self, view: View) -> str:
        mine, waiting = self._mine(view), unready(view)
        if not mine:
            return self.why_not(Command.JOIN, view) or "Take a free seat to play."
        if all(seat.is_out(view.rules) for seat in mine):
            return NO_MONEY
        if any(seat.bet for seat in mine) and not any(map(self.holds, waiting)):
            return f"Waiting for {', '.join(seat.name for seat in waiting) or 'the deal'}."
        return ""

    def _everyone(self) -> list[Newcomer]:
        coming = (Newcomer(each.name, None, each.visitor) for each in self.reservations)
        return [*super()._everyone(), *coming]

    def _claim_to_a_seat(self, newcomer: Newcomer) -> int:
        # The seat that the host took, then one for each guest, then other people, and bots last.
        own = [each for each in self._everyone() if each.holder == newcomer.holder and not each.bot]
        taken = {each.name for each in self.log.seated.values() if each.author == newcomer.holder}
        if newcomer.bot or newcomer != min(own, key=lambda each: each.name not in taken):
            return 3 if newcomer.bot else 2
        return newcomer.holder != self.record.host

    def _with_news(self, record: RoomRecord, lines: Mapping[str, str]) -> RoomRecord:
        news = {
            visitor: list(dict.fromkeys([*record.news.get(visitor, ()), line]))
            for visitor, line in lines.items()
            if visitor != self.visitor
        }
        return replace(record, news={**record.news, **news})

    def _honour(self, reservation: Reservation, position: Position) -> None:
        if reservation in self.reservations and not position.state.in_round:  # no other kernel has
            position.join(reservation.name, reservation.seat)

    def _bring_back(self, visitor: str) -> None:
        def offer(position: Position) -> None:
            if visitor in self.record.rejoining and not position.state.in_round:
                self._offer_again(position, visitor)

        def cross_off(record: RoomRecord) -> RoomRecord:
            return replace(record, rejoining=tuple(v for v in record.rejoining if v != visitor))

        self._write(Command.BET, offer, visitor)
        if not self._seats_sitting_out(self.game.view(), visitor):  # or else the deal came first
            self.edit(cross_off)

    def _offer_again(self, position: Position, visitor: str) -> None:
        for seat in self._seats_sitting_out(position.state.view(), visitor)[:1]:
            dollars = min(self.log.seated[seat.number].last_bet, seat.top_bet(self.game.rules))
            position.dealer.announce(ev.BetOffered(seat.number, dollars))

    def _last_change(self) -> float:
        return max(self.game.saved.time, self.record.clock_from)

    def _is_overdue(self) -> bool:
        deadline = self.deadline()
        return deadline is not None and time.time() >= deadline

    def _time_out(self, position: Position) -> None:
        if self._is_overdue():  # or else the player, or another kernel, has just moved
            view = position.state.view()
            for seat in [view.seat] if view.seat else unready(view):
                position.dealer.announce(ev.TimedOut(seat.number))
            if not view.in_round:
                position.deal()
            _stand_for_the_absent(position)


def prepare_for_sharing(game: StoredGame) -> None:
    """Store a game even if it has no move yet, with none of its players ready."""
    game.run(Command.BET, _take_back_bets)


def _take_back_bets(position: Position) -> None:
    """Make offers of the bets placed in solo play, which in a room would say Ready."""
    for seat in position.state.view().seats:
        if seat.bet and not seat.bot:
            position.dealer.announce(ev.BetOffered(seat.number, seat.bet))


def _stand_for_the_absent(position: Position) -> None:
    while (turn := position.state.turn) and not position.state.seats[turn.seat].last_bet:
        position.act(Action.DECLINE if turn.insuring else Action.STAND)
