"""What happens at a table, as frozen facts.

An event records a result and consults no rule, so replaying events always gives the same game.
None holds a secret: the hole card appears only when it is shown. `seat` is a seat's number, and
`hand` counts that seat's hands from 0.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import ParamSpec, cast

from bjwidgets.core.actions import Action, insurance_cents
from bjwidgets.core.cards import Card, full_shoe
from bjwidgets.core.hand import NO_CARDS, Hand, Outcome, PlayerHand, add_value
from bjwidgets.core.money import CENTS
from bjwidgets.core.seat import Seat
from bjwidgets.core.state import State
from bjwidgets.core.view import Turn
from bjwidgets.locale import say


class Event(ABC):
    """Something that happened at the table."""

    __slots__ = ()

    @abstractmethod
    def apply(self, state: State) -> None:
        """Change the state as this event says."""


_Fields = ParamSpec("_Fields")


def shared(kind: Callable[_Fields, Event]) -> Callable[_Fields, Event]:
    """Return a maker of events that reuses equal ones, to save time and a long game's memory."""
    return cast("Callable[_Fields, Event]", lru_cache(maxsize=2048)(kind))


@lru_cache(maxsize=256)
def _empty_hand(bet: int) -> PlayerHand:
    """Return a hand with a bet and no cards yet. Hands never change, so one serves many rounds."""
    return PlayerHand(bet=bet)


@dataclass(frozen=True, slots=True)
class Joined(Event):
    """A player sat down."""

    seat: int
    name: str
    cents: int

    def apply(self, state: State) -> None:
        seat = Seat(self.seat, self.name, self.cents, last_bet=state.rules.min_bet)
        seats = {**state.seats, self.seat: seat}
        state.seats = dict(sorted(seats.items()))  # the deal goes round in this order


@dataclass(frozen=True, slots=True)
class BotSeated(Event):
    """The player who has just joined is a bot."""

    seat: int
    kind: str

    def apply(self, state: State) -> None:
        state.seats[self.seat] = state.seats[self.seat]._replace(bot=self.kind)


@dataclass(frozen=True, slots=True)
class BotFailed(Event):
    """A bot raised or answered illegally."""

    seat: int
    reason: str

    def apply(self, state: State) -> None:
        """Change nothing: the hand that then stands has an event of its own."""

    def report(self, state: State) -> str:
        """Return the fault in words, with the bot's name."""
        name = state.seats[self.seat].name
        if state.turn is None:
            outcome = say("The bot {name} failed, so it sits out.", name=name)
        elif state.turn.insuring:
            outcome = say("The bot {name} failed, so it declines.", name=name)
        else:
            outcome = say("The bot {name} failed, so it stands.", name=name)
        return f"{outcome} {self.reason}"  # the reason is for the bot's author, and stays English


@dataclass(frozen=True, slots=True)
class Left(Event):
    """A player left the table."""

    seat: int

    def apply(self, state: State) -> None:
        del state.seats[self.seat]


@dataclass(frozen=True, slots=True)
class Renamed(Event):
    """A player took another name."""

    seat: int
    name: str

    def apply(self, state: State) -> None:
        state.seats[self.seat] = state.seats[self.seat]._replace(name=self.name)


@dataclass(frozen=True, slots=True)
class Rebought(Event):
    """A player who was out started again with `cents`."""

    seat: int
    cents: int

    def apply(self, state: State) -> None:
        seat = state.seats[self.seat]
        state.seats[self.seat] = seat._replace(cents=self.cents, last_bet=state.rules.min_bet)


@dataclass(frozen=True, slots=True)
class BetPlaced(Event):
    """A player bet on the next deal, or chose to sit out if `dollars` is 0."""

    seat: int
    dollars: int

    def apply(self, state: State) -> None:
        seat = state.seats[self.seat]
        state.seats[self.seat] = seat._replace(bet=self.dollars, last_bet=self.dollars)


@dataclass(frozen=True, slots=True)
class BetOffered(Event):
    """A player at a shared table put out chips, but is not yet ready."""

    seat: int
    dollars: int

    def apply(self, state: State) -> None:
        state.seats[self.seat] = state.seats[self.seat]._replace(bet=0, last_bet=self.dollars)


@dataclass(frozen=True, slots=True)
class TimedOut(Event):
    """A player at a shared table did not answer in time, and sits out from now on."""

    seat: int

    def apply(self, state: State) -> None:
        state.seats[self.seat] = state.seats[self.seat]._replace(last_bet=0)


@dataclass(frozen=True, slots=True)
class RoundStarted(Event):
    """The felt was cleared, and each bet became the stake of an empty hand."""

    def apply(self, state: State) -> None:
        for number, seat in state.seats.items():
            hands = (_empty_hand(seat.bet),) if seat.bet else ()
            state.seats[number] = seat._replace(
                cents=seat.cents - seat.bet * CENTS,
                bet=0,
                hands=hands,
                insurance_cents=0,
                insurance_net_cents=0,
            )
        state.dealer = NO_CARDS
        state.up_card = None
        state.round += 1
        state.in_round = True


@dataclass(frozen=True, slots=True)
class CardDealt(Event):
    """A player's hand got a card."""

    seat: int
    hand: int
    card: Card

    def apply(self, state: State) -> None:
        hand = state.seats[self.seat].hands[self.hand]
        state.put_hands(self.seat, self.hand, hand + self.card)
        state.see(self.card)


@dataclass(frozen=True, slots=True)
class HoleDealt(Event):
    """The dealer took a card face down."""

    def apply(self, state: State) -> None:
        state.hole_is_down = True


@dataclass(frozen=True, slots=True)
class DealerDrew(Event):
    """The dealer took a card face up."""

    card: Card

    def apply(self, state: State) -> None:
        state.dealer += self.card
        if state.up_card is None:
            state.up_card = self.card
        state.see(self.card)


@dataclass(frozen=True, slots=True)
class Peeked(Event):
    """The dealer looked at the hole card, and has no natural."""

    def apply(self, state: State) -> None:
        """Change nothing: that play goes on is all that anyone learns."""


@dataclass(frozen=True, slots=True)
class HoleShown(Event):
    """The dealer turned the hole card over."""

    card: Card

    def apply(self, state: State) -> None:
        total, is_soft = add_value(state.dealer.total, state.dealer.is_soft, self.card.value)
        cards = (self.card, *state.dealer.cards)  # the hole card was dealt first
        state.dealer = Hand(cards, total, is_soft)
        state.hole_is_down = False
        state.see(self.card)


@dataclass(frozen=True, slots=True)
class TurnBegan(Event):
    """A hand has a decision to make."""

    seat: int
    hand: int
    insuring: bool

    def apply(self, state: State) -> None:
        state.turn = Turn(self.seat, self.hand, self.insuring)


@dataclass(frozen=True, slots=True)
class Acted(Event):
    """A player decided. Any card that the decision draws is the next event."""

    seat: int
    hand: int
    action: Action

    def apply(self, state: State) -> None:
        state.turn = None
        seat = state.seats[self.seat]
        hand = seat.hands[self.hand]
        match self.action:
            case "double":
                doubled = hand.changed(bet=2 * hand.bet, is_doubled=True)
                state.put_hands(self.seat, self.hand, doubled, gain=-hand.bet * CENTS)
            case "split":
                halves = (PlayerHand(bet=hand.bet, is_split=True) + card for card in hand)
                state.put_hands(self.seat, self.hand, *halves, gain=-hand.bet * CENTS)
            case "surrender":
                state.put_hands(self.seat, self.hand, hand.changed(is_surrendered=True))
            case "insure":
                cost = insurance_cents(hand.bet)
                state.seats[self.seat] = seat._replace(
                    cents=seat.cents - cost, insurance_cents=cost
                )


@dataclass(frozen=True, slots=True)
class InsuranceSettled(Event):
    """An insurance bet won `cents`, or lost if they are negative."""

    seat: int
    cents: int

    def apply(self, state: State) -> None:
        seat = state.seats[self.seat]
        stake = seat.insurance_cents  # it left the balance when it was bet, so it comes back first
        cents = seat.cents + stake + self.cents
        state.seats[self.seat] = seat._replace(cents=cents, insurance_net_cents=self.cents)


@dataclass(frozen=True, slots=True)
class HandSettled(Event):
    """A hand won `cents`, or lost if they are negative."""

    seat: int
    hand: int
    outcome: Outcome
    cents: int

    def apply(self, state: State) -> None:
        hand = state.seats[self.seat].hands[self.hand]
        settled = hand.changed(outcome=self.outcome, net_cents=self.cents)
        stake = hand.bet * CENTS  # it left the balance at the deal, so it comes back first
        state.put_hands(self.seat, self.hand, settled, gain=stake + self.cents)


@dataclass(frozen=True, slots=True)
class RoundEnded(Event):
    """Every bet has been settled."""

    def apply(self, state: State) -> None:
        state.in_round = False


@dataclass(frozen=True, slots=True)
class Shuffled(Event):
    """The shoe was shuffled. During a round, the cards on the felt stayed out."""

    def apply(self, state: State) -> None:
        state.shuffles += 1
        state.unseen = list(full_shoe(state.rules.decks))
        if state.in_round:
            for card in state.cards_on_felt():
                state.see(card)
