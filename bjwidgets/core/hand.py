"""Hands: what cards add up to, when the dealer draws, and who wins."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any, Final, Self

from bjwidgets.core.cards import ACE, Card
from bjwidgets.core.money import CENTS, to_dollars
from bjwidgets.core.rules import CASINO, PAYOUTS, Rules

BEST_TOTAL: Final = 21
DEALER_STANDS: Final = 17
#: What an ace adds when it counts 11 rather than 1.
_ACE_BONUS: Final = 10


class Outcome(StrEnum):
    """How a player's hand ended."""

    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"
    VOID = "void"


def add_value(total: int, is_soft: bool, value: int) -> tuple[int, bool]:
    """Return the best total after one more card, and whether an ace counts 11 in it."""
    total += value
    if value == ACE and total + _ACE_BONUS <= BEST_TOTAL:
        return total + _ACE_BONUS, True
    if is_soft and total > BEST_TOTAL:
        return total - _ACE_BONUS, False
    return total, is_soft


def dealer_hits(total: int, is_soft: bool, rules: Rules) -> bool:
    """Say whether the dealer must draw to this total."""
    if total == DEALER_STANDS and is_soft:
        return rules.dealer_hits_soft_17
    return total < DEALER_STANDS


def wins_outright(card_count: int, total: int, rules: Rules) -> bool:
    """Say whether a hand is a Charlie, which ends at once and loses only to a dealer's natural."""
    if rules.charlie is None:
        return False
    return card_count >= rules.charlie and total <= BEST_TOTAL


@dataclass(frozen=True, slots=True, repr=False)
class Hand:
    """Cards and their best total. A hand never changes: `hand + card` makes a new one."""

    cards: tuple[Card, ...] = ()
    total: int = 0
    is_soft: bool = False

    @classmethod
    def of(cls, cards: Iterable[Card]) -> Self:
        """Return the hand that holds these cards."""
        hand = cls()
        for card in cards:
            hand += card
        return hand

    def __add__(self, card: Card) -> Self:
        total, is_soft = add_value(self.total, self.is_soft, card.value)
        return type(self)((*self.cards, card), total, is_soft)

    def changed(self, **changes: Any) -> Self:
        """Return the hand with some fields changed."""
        return replace(self, **changes)

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    @property
    def is_bust(self) -> bool:
        """Whether the total is past 21."""
        return self.total > BEST_TOTAL

    @property
    def is_natural(self) -> bool:
        """Whether this is a blackjack: 21 in the first two cards."""
        return self.total == BEST_TOTAL and len(self.cards) == 2

    @property
    def is_pair(self) -> bool:
        """Whether this is two cards of equal value."""
        return len(self.cards) == 2 and self.cards[0].value == self.cards[1].value

    @property
    def label(self) -> str:
        """The total as the table shows it: "16", "7 / 17" or "Blackjack"."""
        if self.is_natural:
            return "Blackjack"
        if self.is_soft and self.total < BEST_TOTAL:
            return f"{self.total - _ACE_BONUS} / {self.total}"
        return str(self.total)

    def __repr__(self) -> str:
        cards = " ".join(str(card) for card in self.cards)
        return f"{cards} ({self.label})"


NO_CARDS: Final = Hand()


@dataclass(frozen=True, slots=True, repr=False)
class PlayerHand(Hand):
    """A hand with money on it. `bet` is in dollars, and includes a double."""

    bet: int = 0
    is_split: bool = False
    is_doubled: bool = False
    is_surrendered: bool = False
    outcome: Outcome | None = None
    net_cents: int = 0

    def __add__(self, card: Card) -> Self:
        total, is_soft = add_value(self.total, self.is_soft, card.value)
        return replace(self, cards=(*self.cards, card), total=total, is_soft=is_soft)

    @property
    def is_natural(self) -> bool:
        """Whether this is a blackjack, which 21 on a split hand is not."""
        return self.total == BEST_TOTAL and len(self.cards) == 2 and not self.is_split

    @property
    def is_split_ace(self) -> bool:
        """Whether this hand began as one of a pair of aces."""
        return self.is_split and self.cards[0].value == ACE

    @property
    def is_undecided(self) -> bool:
        """Whether this hand is not bust, not surrendered and no blackjack.

        That is true of a Charlie too, which only `waits_for_dealer` can tell apart.
        """
        return not (self.total > BEST_TOTAL or self.is_surrendered or self.is_natural)

    @property
    def is_returned(self) -> bool:
        """Whether this hand lost but its bet came back, as with `original_bets_only`."""
        return self.outcome in (Outcome.LOSE, Outcome.BUST) and not self.net_cents

    @property
    def net(self) -> Decimal:
        """Dollars won, or lost if negative, once the hand has an `outcome`."""
        return to_dollars(self.net_cents)

    def is_charlie(self, rules: Rules) -> bool:
        """Say whether this hand has so many cards that it wins outright."""
        return wins_outright(len(self.cards), self.total, rules)

    def waits_for_dealer(self, rules: Rules) -> bool:
        """Say whether the cards that the dealer draws can still matter to this hand."""
        return self.is_undecided and not self.is_charlie(rules)

    def against(self, dealer: Hand, rules: Rules = CASINO) -> Outcome:
        """Return how this hand ends against the dealer's finished hand.

        Give the table's `rules`, or a Charlie is judged like any other hand.
        """
        if self.is_surrendered:
            return Outcome.SURRENDER
        if self.total > BEST_TOTAL:
            return Outcome.BUST
        if self.is_natural:
            return Outcome.PUSH if dealer.is_natural else Outcome.BLACKJACK
        if dealer.is_natural:
            return Outcome.LOSE
        if self.is_charlie(rules):
            return Outcome.WIN
        if dealer.is_bust or self.total > dealer.total:
            return Outcome.WIN
        if self.total == dealer.total:
            return Outcome.PUSH
        return Outcome.LOSE

    def at_stake(self, index: int, dealer: Hand, rules: Rules) -> int:
        """Return the dollars that this hand can win or lose. A seat's first hand has `index` 0."""
        if not (rules.original_bets_only and dealer.is_natural):
            return self.bet
        # The first hand carries the opening bet; what doubles and splits added goes back.
        if index > 0:
            return 0
        if self.is_doubled:
            return self.bet // 2
        return self.bet


#: The cents that each dollar of a bet wins. What a blackjack wins depends on the rules.
_CENTS_A_DOLLAR: Final = {
    Outcome.WIN: CENTS,
    Outcome.PUSH: 0,
    Outcome.VOID: 0,
    Outcome.SURRENDER: -CENTS // 2,
    Outcome.LOSE: -CENTS,
    Outcome.BUST: -CENTS,
}


def winnings(outcome: Outcome, bet: int, rules: Rules) -> int:
    """Return the cents that a bet of whole dollars wins, or loses if negative."""
    if outcome is Outcome.BLACKJACK:
        return bet * PAYOUTS[rules.blackjack_pays]
    return bet * _CENTS_A_DOLLAR[outcome]
