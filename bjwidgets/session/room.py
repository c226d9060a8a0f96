"""A shared table as one visitor plays it: what they may do, and their commands.

`shared_game` knows who holds each seat, and `room_clock` runs the countdown.
"""

import time
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Final

from bjwidgets.core import events as ev
from bjwidgets.core.actions import Action
from bjwidgets.core.commands import Command
from bjwidgets.core.errors import refuse
from bjwidgets.core.game import Change
from bjwidgets.core.player import Player
from bjwidgets.core.position import Position
from bjwidgets.core.seat import Seat, checked_bet, checked_name
from bjwidgets.core.view import View
from bjwidgets.locale import Phrase, phrase, say
from bjwidgets.session.room_clock import RoomClock, stand_for_the_absent
from bjwidgets.session.seating import (
    NO_MONEY,
    Claim,
    Gain,
    Newcomer,
    Request,
    Seating,
    Wish,
    must_not_be_stale,
    seats_for,
    unready,
    wish_to_seat,
)
from bjwidgets.session.shared_game import Edit, SharedGame, no_edit
from bjwidgets.storage.room_record import News, Reservation, RoomRecord
from bjwidgets.storage.stored_game import Signature, StoredGame

#: The seconds for which a host can have the room wait for a player.
COUNTDOWNS: Final = (5, 15, 30, 60, 120)
USUAL_COUNTDOWN: Final = 30
_FOR_THE_HOST_ONLY: Final = (Command.DEAL, Request.ADD_BOT, Request.NEW_GAME, Request.MANAGE_ROOM)
_WORDS_FOR_NEWS: Final = {
    News.SEAT_FREED: phrase("The host has freed your seat."),
    News.NEW_GAME: phrase("The host has started a new game."),
    News.NEW_GAME_WITHOUT_SEAT: phrase("The host has started a new game. It has no seat for you."),
}


class Room(Seating):
    """One visitor's place at a shared table.

    A seat belongs to the visitor who took it. A bet here is only an offer, which Ready places.
    Who is asking is checked again as each command runs, so no screen has to be trusted.
    """

    game: StoredGame

    def __init__(self, game: StoredGame, record: RoomRecord) -> None:
        super().__init__(game)
        self.visitor = game.visitor
        self._shared = SharedGame(game, record)
        self._clock = RoomClock(self._shared)

    # How things stand.

    @property
    def record(self) -> RoomRecord:
        """The room's record, as it was last read."""
        return self._shared.record

    @property
    def is_host(self) -> bool:
        """Whether this visitor is the host."""
        return self.visitor == self.record.host

    @property
    def is_shared(self) -> bool:
        """Whether other devices are playing. A host who sits alone plays as if solo."""
        return self._shared.has_guests or self.is_watching

    @property
    def is_watching(self) -> bool:
        """Whether the visitor has no seat."""
        return not self._shared.seats_played_by(self.visitor, self.game.view())

    def holds(self, seat: Seat) -> bool:
        """Say whether the visitor plays a seat, or manages its bot."""
        return self._holder(seat) == self.visitor

    def reserved(self) -> Mapping[int, str]:
        """Return who will take each seat that was asked for during this round."""
        return {each.seat: each.name for each in self._shared.reservations}

    def deadline(self) -> float | None:
        """Return the time at which the table stops waiting, if it is keeping anyone waiting."""
        return self._clock.deadline()

    def standings(self) -> list[Gain]:
        """Return each player's gain. Leaving and sitting again, or a fresh bankroll, keeps it."""
        seated = self._shared.log.seated
        sittings = [seated[number] for number in sorted(seated)]
        gains = [Gain(sitting.name, sitting.gain_cents) for sitting in sittings]
        return sorted(gains, key=lambda gain: gain.cents, reverse=True)

    def main_request(self, view: View) -> Command | Request:
        """Return what the first button does: DEAL, READY or REJOIN."""
        if not self.is_shared:
            return Command.DEAL
        if not view.in_round:
            return Request.READY
        has_reserved = any(each.visitor == self.visitor for each in self._shared.reservations)
        if has_reserved or self._shared.seats_sitting_out(self.visitor, view):
            return Request.REJOIN
        return Request.READY

    # What the visitor may do.

    def why_not(self, wish: Wish, view: View, seat: Seat | None = None) -> str:
        """Return why the visitor cannot do something, for `seat` if it is a seat's, or ""."""
        not_theirs = self._why_not_this_visitor(wish, view, seat)
        if not_theirs:
            return not_theirs
        if wish in (Command.JOIN, Request.ADD_BOT) and not self._shared.free_seats(view):
            return say("The table is full.")
        if wish is Request.REJOIN:
            # A watcher is offered Rejoin only once they have reserved a seat.
            is_coming = self.visitor in self.record.rejoining or self.is_watching
            return say("You play from the next round.") if is_coming else ""
        if view.in_round and self.is_shared:
            if wish is Command.JOIN:
                return ""  # the seat will be reserved
            if isinstance(wish, Command) or wish is Request.READY:
                return say("The cards are dealt, so that must wait for the next round.")
        if wish is Request.READY:
            return self._why_not_ready(view)
        return super().why_not(wish, view, seat)

    def _why_not_this_visitor(self, wish: Wish, view: View, seat: Seat | None) -> str:
        """Return why something is for another visitor to do, or ""."""
        if not self.is_host and wish is Request.OPEN_GAME:
            return say("You are a guest here. For your own games, open the page without ?table=.")
        if not self.is_host and wish in _FOR_THE_HOST_ONLY:
            return say("Only the host can do that.")
        if isinstance(wish, Action) and view.seat and not self.holds(view.seat):
            return say("Waiting for {name}.", name=view.turn)
        is_host_freeing_a_seat = self.is_host and wish is Command.LEAVE
        if seat and not self.holds(seat) and not is_host_freeing_a_seat:
            return say("Only {name}'s own device can do that.", name=seat.name)
        return ""

    def _why_not_ready(self, view: View) -> str:
        own_seats = self._shared.seats_played_by(self.visitor, view)
        if not own_seats:
            return self.why_not(Command.JOIN, view) or say("Take a free seat to play.")
        if all(seat.is_out(view.rules) for seat in own_seats):
            return str(NO_MONEY)
        awaited = unready(view)
        has_bet = any(seat.bet for seat in own_seats)
        is_awaited = any(self.holds(seat) for seat in awaited)
        if not has_bet or is_awaited:
            return ""
        if not awaited:
            return say("Waiting for the deal.")
        return say("Waiting for {name}.", name=", ".join(seat.name for seat in awaited))

    # The commands that differ from solo play.

    def join(self, player: str | Player, seat: int) -> None:
        """Take a seat, or another if it has just gone. During a round, reserve it."""

        def sit(position: Position) -> None:
            self._checked_name(player.name if isinstance(player, Player) else player)
            position.join(player, self._this_or_a_free_seat(seat, position.state.view()))

        self.read()
        if isinstance(player, str) and self.game.view().in_round:
            self._reserve(player, seat)
        else:
            self._run(wish_to_seat(player), sit)

    def _reserve(self, name: str, seat: int) -> None:
        def add_reservation(record: RoomRecord) -> RoomRecord:
            view = self.game.view()
            refuse(self.why_not(Command.JOIN, view))
            number = self._this_or_a_free_seat(seat, view)
            reservation = Reservation(
                seat=number,
                name=self._checked_name(name),
                visitor=self.visitor,
                time=time.time(),
                sitting=self._shared.log.sittings[number],
            )
            return replace(record, reservations=(*self._shared.reservations, reservation))

        self._shared.edit(add_reservation)

    def _this_or_a_free_seat(self, number: int, view: View) -> int:
        free = self._shared.free_seats(view)
        return number if number in free else free[0]

    def _checked_name(self, name: object) -> str:
        """Return a tidy name, or refuse one that a seated or a waiting player has."""
        reserved = [Seat(each.seat, each.name, 0) for each in self._shared.reservations]
        return checked_name(name, [*self.game.view().seats, *reserved])

    def leave(self, name: str) -> None:
        """Give up a seat. The host can free any, and its holder is told."""
        holder = ""

        def free(position: Position) -> None:
            nonlocal holder
            holder = self._holder(position.seat(name))
            position.leave(name)

        def tell_holder(record: RoomRecord) -> RoomRecord:
            return self._with_news(record, {holder: News.SEAT_FREED})

        self._run(Command.LEAVE, free, name, edit=tell_holder)

    def bet(self, name: str, amount: int | str) -> None:
        """Offer a bet at a seat of one's own, which is then not ready."""

        def offer(position: Position) -> None:
            seat = position.seat(name)
            dollars = checked_bet(amount, seat, self.game.rules)
            position.dealer.announce(ev.BetOffered(seat.number, dollars))

        self._run(Command.BET, offer, name)

    def go(self) -> None:
        """Deal, say that the visitor is ready, or ask to play again from the next round."""

        def get_ready(position: Position) -> None:
            self._shared.offer_bet_again(self.visitor, position)
            self._place_offers(position)

        def ask_to_rejoin(record: RoomRecord) -> RoomRecord:
            return replace(record, rejoining=(*record.rejoining, self.visitor))

        request = self.main_request(self.game.view())
        if request is Request.REJOIN:
            refuse(self.why_not(request, self.game.view()))
            self._shared.edit(ask_to_rejoin)
        elif request is Request.READY:
            self._run(request, get_ready)
        else:
            self.deal()

    def _run(self, wish: Wish, change: Change, name: str = "", edit: Edit = no_edit) -> None:
        def change_and_go_on(position: Position) -> None:
            change(position)
            _deal_if_all_are_ready(position)
            stand_for_the_absent(position)

        checked = self._checked(wish, change_and_go_on, name)
        self._shared.run(checked, self.visitor, edit=edit, refuse_if_stale=must_not_be_stale(wish))

    # Keeping up with the other visitors.

    def read(self) -> None:
        """Take in what other visitors have done, or refuse if the room has closed or moved on."""
        self._shared.read()

    def keep_time(self) -> None:
        """Seat whoever is waiting, and move on without the absent. Any visitor's kernel may."""
        self._clock.tick()

    def restart_countdown(self, server_started: float) -> None:
        """On arriving, give everyone their time again if it ran while nobody could play."""
        self._clock.restart_if_interrupted(server_started)

    @property
    def news(self) -> list[Phrase]:
        """What has happened to the visitor here, and they have yet to see."""
        return [_WORDS_FOR_NEWS[news] for news in self.record.news.get(self.visitor, [])]

    def forget_news(self, seen: list[Phrase]) -> None:
        """Stop telling the visitor what they have now seen."""
        seen_news = [news for news, words in _WORDS_FOR_NEWS.items() if words in seen]
        self._shared.edit(lambda record: record.without_news(self.visitor, seen_news))

    def _with_news(self, record: RoomRecord, news_by_visitor: Mapping[str, News]) -> RoomRecord:
        """Return a record with news for each of some visitors, apart from this one."""
        for visitor, news in news_by_visitor.items():
            if visitor != self.visitor:
                record = record.with_news(visitor, news)
        return record

    # What the host does with the room.

    def set_countdown(self, seconds: int) -> None:
        """Set how long the room waits for a player, starting afresh."""
        refuse(self.why_not(Request.MANAGE_ROOM, self.game.view()))
        now = time.time()
        self._shared.edit(lambda record: replace(record, countdown=seconds, clock_from=now))

    def close(self) -> None:
        """Make the room's code stop working."""
        self._shared.close()

    def move_to(self, game: StoredGame) -> None:
        """Take everyone who fits along to an empty new game. Call it within `Journal.together`."""
        self.read()
        seated, unseated = self.newcomers(game.rules.seats)
        for number, newcomer in seats_for(seated, game.rules).items():
            join = partial(Position.join, player=newcomer.bot or newcomer.name, seat=number)
            game.run_signed(join, Signature(newcomer.holder))
        game.save()  # in case nobody came along

        news = {newcomer.holder: News.NEW_GAME for newcomer in seated}
        for newcomer in unseated:
            news[newcomer.holder] = News.NEW_GAME_WITHOUT_SEAT
        old = self._with_news(self.record, news)
        new = RoomRecord(old.code, game.id, old.host, old.countdown, news=old.news)
        old.forget(game.journal)
        new.keep(game.journal)

    # Who goes along to a new game. `Seating.newcomers` asks these.

    def _holder(self, seat: Seat) -> str:
        return self._shared.holder(seat)

    def _everyone(self) -> list[Newcomer]:
        waiting = [Newcomer(each.name, None, each.visitor) for each in self._shared.reservations]
        return super()._everyone() + waiting

    def _claim_to_a_seat(self, newcomer: Newcomer) -> Claim:
        if newcomer.bot:
            return Claim.BOT
        if newcomer != self._main_player_of(newcomer.holder):
            return Claim.OTHER_PERSON
        if newcomer.holder == self.record.host:
            return Claim.HOST
        return Claim.GUEST

    def _main_player_of(self, visitor: str) -> Newcomer:
        """Return the player who stands for a visitor that holds several seats.

        A host also holds the seats of guests who have gone, so a seat that they took comes first.
        """
        players = [each for each in self._everyone() if each.holder == visitor and not each.bot]
        sittings = self._shared.log.seated.values()
        seated_by_visitor = {sitting.name for sitting in sittings if sitting.author == visitor}
        for player in players:
            if player.name in seated_by_visitor:
                return player
        return players[0]


def _deal_if_all_are_ready(position: Position) -> None:
    view = position.state.view()
    has_anyone_bet = any(seat.bet for seat in view.seats if not seat.bot)
    if has_anyone_bet and not unready(view):
        position.deal()


def prepare_for_sharing(game: StoredGame) -> None:
    """Store a game even if it has no move yet, with none of its players ready."""
    game.run(_take_back_bets)


def _take_back_bets(position: Position) -> None:
    """Turn the bets placed in solo play into offers, since in a room a placed bet says Ready."""
    for seat in position.state.view().seats:
        if seat.bet and not seat.bot:
            position.dealer.announce(ev.BetOffered(seat.number, seat.bet))
