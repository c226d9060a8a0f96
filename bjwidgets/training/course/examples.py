"""The hands that the course deals. Every card is chosen, so every decision has a rule."""

from enum import Enum, auto
from itertools import cycle
from typing import Final, NamedTuple

from bjwidgets.charts.rows import value_name
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE, TEN
from bjwidgets.core.hand import add_value
from bjwidgets.training.course.thumb import Clause

#: The total of a dealer who is to go bust. Any total past 21 would do.
BUST: Final = 22
_HIGHEST_DRAWING_TOTAL: Final = 16


class Point(Enum):
    """What a hand is dealt to show, if that is more than its rule of thumb."""

    HIGHER_WINS = auto()
    PUSH = auto()
    BLACKJACK = auto()
    DEALER_BUSTS = auto()
    DEALER_STOPS = auto()
    DEALER_IS_STRONG = auto()
    TURNS_HARD = auto()
    SHORT_PAY = auto()


class Play(NamedTuple):
    """The right answer to one decision, and the clause that gives it."""

    action: Action
    clause: Clause
    #: A clause that almost fits the hand. It is quoted to a learner who makes that clause's play.
    tempting: Clause | None = None

    def clause_against(self, wrong: Action) -> Clause:
        """Return the clause that best shows why another play is wrong."""
        if self.tempting and wrong is self.tempting.action:
            return self.tempting
        return self.clause


class Example(NamedTuple):
    """One round. Cards are given by their values, with 1 for an ace."""

    cards: tuple[int, int]
    up: int
    plays: tuple[Play, ...]
    #: The cards that the player's plays bring, in order.
    draws: tuple[int, ...] = ()
    #: The total on which the dealer ends, if the dealer has to play.
    dealer_total: int = BUST
    point: Point | None = None

    @property
    def stack(self) -> str:
        """The round's cards, in the order in which they leave the shoe."""
        hole, *dealers_draws = self._dealers_cards()
        first, second = self.cards
        values = [first, hole, second, self.up, *self.draws, *dealers_draws]
        tens = cycle(["K", "10", "Q", "J"])
        return " ".join(next(tens) if value == TEN else value_name(value) for value in values)

    def _dealers_cards(self) -> list[int]:
        """Return the hole card and the draws that bring the dealer to the chosen total."""
        shown, _is_soft = add_value(0, False, self.up)
        missing = self.dealer_total - shown
        if self.dealer_total != BUST and missing <= TEN:
            return [missing]
        # Otherwise the dealer gets a hard 12 to 16, which one more card finishes.
        if self.up == ACE:
            cards = [5, TEN]  # soft 16, which the ten turns into hard 16
        else:
            cards = [min(TEN, _HIGHEST_DRAWING_TOTAL - self.up)]
        if self.dealer_total == BUST:
            return [*cards, TEN]
        return [*cards, self.dealer_total - self.up - sum(cards)]
