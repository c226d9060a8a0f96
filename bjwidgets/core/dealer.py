"""The dealer's routine, from the first card of a round to the last payment."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final

from bjwidgets.core import events as ev
from bjwidgets.core.actions import INSURANCE_ACTIONS, Action, has_choice, insurance_cents
from bjwidgets.core.cards import ACE, TEN, Card
from bjwidgets.core.hand import Outcome, dealer_hits, winnings
from bjwidgets.core.seat import Seat
from bjwidgets.core.shoe import Shoe
from bjwidgets.core.state import State
from bjwidgets.core.view import Turn

INSURANCE_PAYS: Final = 2

# Events never change, so those that come up in every round are made once and used again.
_card_dealt = ev.shared(ev.CardDealt)
_dealer_drew = ev.shared(ev.DealerDrew)
_hole_shown = ev.shared(ev.HoleShown)
_turn_began = ev.shared(ev.TurnBegan)
_acted = ev.shared(ev.Acted)
_hand_settled = ev.shared(ev.HandSettled)
_ROUND_STARTED: Final = ev.RoundStarted()
_HOLE_DEALT: Final = ev.HoleDealt()
_PEEKED: Final = ev.Peeked()
_ROUND_ENDED: Final = ev.RoundEnded()
_SHUFFLED: Final = ev.Shuffled()


class _OutOfCardsError(Exception):
    """Every card is on the felt, so the round cannot be finished."""


@dataclass(eq=False, repr=False, slots=True)
class Dealer:
    """Carries out commands that the table has checked, and keeps the game's secrets."""

    state: State
    shoe: Shoe
    hole: Card | None = None
    #: What has happened since this dealer was made.
    events: list[ev.Event] = field(default_factory=list)

    def copy(self) -> "Dealer":
        """Return a dealer who can go on without this one."""
        return Dealer(self.state.copy(), self.shoe.copy(), self.hole)

    def announce(self, event: ev.Event) -> None:
        """Apply an event to the state, and add it to what has happened."""
        event.apply(self.state)
        self.events.append(event)

    def deal(self) -> None:
        """Deal two passes from first base, and go on to the first decision."""
        self.announce(_ROUND_STARTED)
        playing = [number for number, seat in self.state.seats.items() if seat.hands]
        self._deal_pass(playing)
        self.hole = self._draw()
        self.announce(_HOLE_DEALT)
        self._deal_pass(playing)
        up_card = self._draw()
        self.announce(_dealer_drew(up_card))
        if self.state.rules.insurance and up_card.value == ACE:
            self._offer_insurance(after_seat=0)
        else:
            self._peek()

    def carry_out(self, turn: Turn, action: Action) -> None:
        """Do what the player in turn chose, and go on to the next decision."""
        seat, hand, _ = turn
        self.announce(_acted(seat, hand, action))
        try:
            if action in INSURANCE_ACTIONS:
                self._offer_insurance(after_seat=seat)
            elif action in ("stand", "surrender"):
                self._play_from(seat, hand + 1)
            else:  # a hit, a double and a split each bring this hand one card
                self.announce(_card_dealt(seat, hand, self._draw()))
                self._play_from(seat, hand)
        except _OutOfCardsError:
            self._show_hole()
            self._settle(void=True)

    def _deal_pass(self, seats: Iterable[int]) -> None:
        """Give each of these seats one card."""
        for number in seats:
            self.announce(_card_dealt(number, 0, self._draw()))

    def _offer_insurance(self, after_seat: int) -> None:
        """Ask the next player who can afford insurance, or go on if nobody is left to ask."""
        for number, seat in self.state.seats.items():
            if number <= after_seat or not seat.hands:
                continue
            if seat.cents >= insurance_cents(seat.hands[0].bet):
                self.announce(_turn_began(number, 0, insuring=True))
                return
        self._peek()

    def _peek(self) -> None:
        """Look for a blackjack if the rules say so. It ends the round; otherwise play begins."""
        state = self.state
        if state.rules.dealer_peeks and state.dealer.cards[0].value in (ACE, TEN):
            if self.hole and (state.dealer + self.hole).is_natural:
                self._finish()
                return
            self.announce(_PEEKED)
        self._play_from(first_seat=1, first_hand=0)

    def _play_from(self, first_seat: int, first_hand: int) -> None:
        """Give the turn to the next hand that has a choice, or finish the round if none has."""
        state = self.state
        for number in state.seats:
            if number < first_seat:
                continue
            start = first_hand if number == first_seat else 0
            for index in range(start, len(state.seats[number].hands)):
                # The second hand of a split gets its second card only when its turn comes.
                if len(state.seats[number].hands[index].cards) == 1:
                    self.announce(_card_dealt(number, index, self._draw()))
                seat = state.seats[number]
                if has_choice(state.rules, seat, seat.hands[index]):
                    self.announce(_turn_began(number, index, insuring=False))
                    return
        self._finish()

    def _finish(self) -> None:
        """Play the dealer's hand, and settle the bets."""
        state = self.state
        self._show_hole()
        if self._is_any_hand_waiting():
            while dealer_hits(state.dealer.total, state.dealer.is_soft, state.rules):
                self.announce(_dealer_drew(self._draw()))
        self._settle(void=False)

    def _is_any_hand_waiting(self) -> bool:
        for seat in self.state.seats.values():
            for hand in seat.hands:
                if hand.waits_for_dealer(self.state.rules):
                    return True
        return False

    def _show_hole(self) -> None:
        if self.hole:
            self.announce(_hole_shown(self.hole))
            self.hole = None

    def _settle(self, *, void: bool) -> None:
        """Pay or take every bet, and end the round. In a `void` round, every bet goes back."""
        state = self.state
        for number, seat in state.seats.items():
            if seat.insurance_cents:
                self._settle_insurance(seat, void=void)
            for index, hand in enumerate(seat.hands):
                outcome = Outcome.VOID if void else hand.against(state.dealer, state.rules)
                dollars = hand.at_stake(index, state.dealer, state.rules)
                cents = winnings(outcome, dollars, state.rules)
                self.announce(_hand_settled(number, index, outcome, cents))
        self.announce(_ROUND_ENDED)
        # Shuffling now, not at the deal, lets a card counter see it before betting.
        if self.shoe.is_due(state.rules.penetration):
            self.shuffle(without=[])

    def _settle_insurance(self, seat: Seat, *, void: bool) -> None:
        if void:
            cents = 0
        elif self.state.dealer.is_natural:
            cents = INSURANCE_PAYS * seat.insurance_cents
        else:
            cents = -seat.insurance_cents
        self.announce(ev.InsuranceSettled(seat.number, cents))

    def _draw(self) -> Card:
        """Take the next card. If the shoe is empty, the discards are shuffled into it first."""
        if not self.shoe:
            on_felt = self.state.cards_on_felt()
            if self.hole:
                on_felt.append(self.hole)
            if len(on_felt) == self.shoe.size:
                raise _OutOfCardsError
            self.shuffle(without=on_felt)
        return self.shoe.draw()

    def shuffle(self, without: list[Card]) -> None:
        """Put every card back in the shoe, except those given."""
        self.announce(_SHUFFLED)
        self.shoe.shuffle(self.state.shuffles, without)
