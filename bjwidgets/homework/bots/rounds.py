"""Deals the same rounds to every bot, each from a fresh shoe, and notes what the bot decides."""

import random
from collections.abc import Iterable
from typing import Final, NamedTuple

from bjwidgets.core import events as ev
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import DECK, Card
from bjwidgets.core.dealer import Dealer
from bjwidgets.core.errors import IllegalMove
from bjwidgets.core.money import UNLIMITED_CENTS
from bjwidgets.core.player import Player, ask_action, wished_bet
from bjwidgets.core.rules import Rules
from bjwidgets.core.shoe import Shoe
from bjwidgets.core.state import State
from bjwidgets.core.view import View
from bjwidgets.odds import witness

ROUNDS: Final = 10_000
_SEAT: Final = 1


class Situation(NamedTuple):
    """All that the price of a decision depends on. Cards are given by their values."""

    up: int
    #: The hand's cards, lowest first.
    cards: tuple[int, ...]
    #: The card of the pair that this hand was split from, or 0 if it was not.
    split_from: int
    #: How many hands the player has.
    hands: int
    insuring: bool


#: One round's decisions, in the order in which they were made.
Decisions = list[tuple[Situation, Action]]


def play_rounds(bot: Player, rules: Rules, rounds: int = ROUNDS, seed: int = 0) -> list[Decisions]:
    """Return each round's decisions. Every bet is the minimum, whatever the bot wishes."""
    state = State(rules)
    dealer = Dealer(state, _FreshShoe(rules.decks, seed))
    dealer.announce(ev.Joined(_SEAT, bot.name, UNLIMITED_CENTS))
    bet = ev.BetPlaced(_SEAT, rules.min_bet)
    played = []
    for _ in range(rounds):
        dealer.events.clear()
        wished_bet(bot, state.view(), state.seats[_SEAT])
        dealer.announce(bet)
        dealer.deal()
        decisions = []
        while state.turn:
            view = state.view()
            action = _legal_answer(bot, view)
            decisions.append((_situation(view), action))
            dealer.carry_out(state.turn, action)
        played.append(decisions)
    return played


def _legal_answer(bot: Player, view: View) -> Action:
    try:
        return ask_action(bot, view)
    except IllegalMove as refusal:
        where = witness.situation(view)
        raise IllegalMove(f"The bot {bot.name} failed on {where}. {refusal}") from None


def _situation(view: View) -> Situation:
    hands = view.seats[0].hands
    hand = hands[view.hand_index]
    values = [card.value for card in hand.cards]
    split_from = values[0] if hand.is_split else 0
    up = view.dealer.cards[0].value
    return Situation(up, tuple(sorted(values)), split_from, len(hands), view.insuring)


class _FreshShoe(Shoe):
    """A shoe that is full again for each round, whose cards depend only on the round's number.

    A round uses only a few cards, so each is picked as it is dealt, and nothing is shuffled.
    """

    def __init__(self, decks: int, seed: int) -> None:
        self._full = list(DECK * decks)
        self.size = len(self._full)
        self.seed = seed
        self.shuffle(1)

    def shuffle(self, number: int, without: Iterable[Card] = ()) -> None:
        """Put every card back, except those given."""
        # The generator is the shoe's own, so a bot's use of `random` cannot change the cards.
        self._generator = random.Random(f"marking {self.seed} {number}")
        self._cards = self._full.copy()
        for card in without:
            self._cards.remove(card)

    def draw(self) -> Card:
        """Take any one of the cards that are left."""
        # Of a generator's methods, only `random` is promised never to change between versions.
        place = int(self._generator.random() * len(self._cards))
        return self._cards.pop(place)

    def is_due(self, penetration: float) -> bool:
        """Say that it is always time to shuffle."""
        return True

    def __len__(self) -> int:
        return len(self._cards)
