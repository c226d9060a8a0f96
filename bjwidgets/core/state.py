"""The public state of a table, which only events change."""

from dataclasses import dataclass, field, replace
from typing import Self

from bjwidgets.core.cards import Card, full_shoe
from bjwidgets.core.hand import NO_CARDS, Hand, PlayerHand
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import Turn, View


@dataclass(eq=False, repr=False, slots=True)
class State:
    """Everything that is face up. It holds no secret, so a screen can keep one of its own."""

    rules: Rules
    #: By seat number, in that order.
    seats: dict[int, Seat] = field(default_factory=dict)
    dealer: Hand = NO_CARDS
    up_card: Card | None = None
    hole_is_down: bool = False
    round: int = 0
    in_round: bool = False
    turn: Turn | None = None
    shuffles: int = 1
    #: Counts of the aces, twos to nines and ten-values not yet seen. A full shoe, unless given.
    unseen: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not self.unseen:
            self.unseen = list(full_shoe(self.rules.decks))

    def see(self, card: Card) -> None:
        """Count a card that has been turned face up."""
        self.unseen[card.value - 1] -= 1

    def cards_on_felt(self) -> list[Card]:
        """Return the face-up cards of the dealer and every seat."""
        cards = list(self.dealer)
        for seat in self.seats.values():
            for hand in seat.hands:
                cards += hand.cards
        return cards

    def put_hands(self, number: int, index: int, *hands: PlayerHand, gain: int = 0) -> None:
        """Replace one of a seat's hands with `hands`, and add `gain` cents to its balance."""
        seat = self.seats[number]
        held = seat.hands[:index] + hands + seat.hands[index + 1 :]
        self.seats[number] = seat._replace(hands=held, cents=seat.cents + gain)

    def copy(self) -> Self:
        """Return a state that can move on without this one."""
        # Only these two are ever changed in place, so the rest can be shared.
        return replace(self, seats=self.seats.copy(), unseen=self.unseen.copy())

    def view(self) -> View:
        """Return a frozen picture of the state as it is now."""
        seat = None
        hand_index = 0
        insuring = False
        if self.turn:
            seat = self.seats[self.turn.seat]
            hand_index = self.turn.hand
            insuring = self.turn.insuring
        return View(
            self.rules,
            tuple(self.seats.values()),
            self.dealer,
            self.up_card,
            self.hole_is_down,
            tuple(self.unseen),
            self.round,
            self.in_round,
            seat,
            hand_index,
            insuring,
        )
