"""What each choice is worth, for one hand."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

import numpy as np

from bjwidgets.charts.typed_hands import OneCard, read_hand, read_up_card
from bjwidgets.core.actions import Action, legal_actions
from bjwidgets.core.cards import TEN, TypedCards
from bjwidgets.core.dealer import INSURANCE_PAYS
from bjwidgets.core.errors import IllegalMove, quoted
from bjwidgets.core.hand import BEST_TOTAL
from bjwidgets.core.money import CENTS
from bjwidgets.core.rules import CASINO, PAYOUTS, Rules, checked_rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View
from bjwidgets.odds import dealer
from bjwidgets.odds.draws import ONE_OF, VALUES, Floats, Ints
from bjwidgets.odds.hands import Hands, topped_up
from bjwidgets.odds.inputs import read_unseen
from bjwidgets.odds.splits import AMPLE_BETS, Split

SURRENDER_VALUE: Final = -0.5
_ROOT: Final = np.array([0])
#: Later digits depend on the order of a sum, and so on the processor.
_DIGITS: Final = 12


@dataclass(frozen=True, repr=False)
class Advice:
    """`ev` is each legal action's expected gain, in bets. `bust` is the chance that a hit busts.

    `dealer` is how the dealer's hand would end, as `dealer_odds` gives it but after any peek.
    """

    ev: dict[Action, float]
    bust: float
    dealer: dict[str, float]

    @property
    def best(self) -> Action:
        """The action that is worth most. Of equals, it is the one that stakes least."""
        return max(self.ev, key=self.ev.__getitem__)

    def __repr__(self) -> str:
        ranked = sorted(self.ev, key=lambda action: (action != self.best, -self.ev[action]))
        return "\n".join(f"{action:<10}{self.ev[action]:+.4f}" for action in ranked)


def evaluate(
    hand: TypedCards, up: OneCard, rules: Rules = CASINO, unseen: Iterable[int] | None = None
) -> Advice:
    """Value each action on a hand, given that a dealer who peeks has found no natural.

    `unseen` is ten counts, aces to ten-values, with the hole card among them. None means a full
    shoe less these cards.

    >>> evaluate("10 6", "10")
    surrender -0.5000
    hit       -0.5347
    stand     -0.5410
    double    -1.0694
    """
    held, up_value = read_hand(hand).changed(bet=1), read_up_card(up)
    counts = read_unseen(unseen, checked_rules(rules), [up_value, *(card.value for card in held)])
    seat = Seat(1, "", AMPLE_BETS * CENTS, hands=(held,))
    return _advice(rules, seat, 0, up_value, tuple(counts))


def advise(view: View) -> Advice:
    """Value each legal action of the player in turn, from nothing but the view.

    Insurance is valued as the side bet that it is, so declining is worth 0.
    """
    if not isinstance(view, View):
        raise ValueError(f"advise() takes a view, such as table.view(), not {quoted(type(view))}.")
    if view.seat is None or view.hand is None or view.up_card is None:
        raise IllegalMove("No hand is in play, so there is nothing to advise on.")
    if view.insuring:
        shoe = np.array([view.unseen])
        ev = {Action.DECLINE: 0.0, Action.INSURE: without_noise(insurance_value(shoe)[0])}
        return Advice(ev, 0, _dealer_ends(view.up_card.value, shoe[0], view.rules, peeked=False))
    advice = _advice(view.rules, view.seat, view.hand_index, view.up_card.value, view.unseen)
    return Advice(dict(advice.ev), advice.bust, dict(advice.dealer))  # the cache keeps its own


def dealer_odds(
    up: OneCard, rules: Rules = CASINO, unseen: Iterable[int] | None = None
) -> dict[str, float]:
    """Return the chances of "17" to "21", "blackjack" and "bust", before any peek.

    >>> round(dealer_odds("6")["bust"], 3)
    0.423
    """
    value = read_up_card(up)
    shoe = np.array(read_unseen(unseen, checked_rules(rules), [value]))
    return _dealer_ends(value, shoe, rules, peeked=False)


def insurance_value(shoes: Ints) -> Floats:
    """Return what insuring for half a bet gains, for each shoe."""
    tens: Floats = shoes[:, TEN - 1] / np.maximum(shoes.sum(axis=1), 1)
    return ((INSURANCE_PAYS + 1) * tens - 1) / 2


@lru_cache(maxsize=256)
def _advice(rules: Rules, seat: Seat, index: int, up: int, unseen: tuple[int, ...]) -> Advice:
    hand = seat.hands[index]
    values, exact = tuple(card.value for card in hand), np.array(unseen)
    if rules.dealer_peeks and not dealer.in_play(up, exact[None], rules)[0]:
        raise ValueError("Every unseen card gives the dealer a natural, which the peek rules out.")
    shoe = topped_up(exact, up, BEST_TOTAL - sum(values))
    hands = Hands(values, up, shoe, rules)

    def worth(joint: float, in_play: float = hands.in_play[0]) -> float:
        if rules.dealer_peeks:
            return joint / in_play
        # With original bets only, a natural takes the first hand's bet and nothing else.
        return joint if index else joint - (1 - in_play)

    legal = legal_actions(rules, seat, hand, False, up) if hand.total < BEST_TOTAL else ()
    ev = {Action.STAND: worth(hands.stand(_ROOT)[0])}
    if hand.is_natural:
        unmatched = 1 if rules.dealer_peeks else 1 - dealer.natural(up, shoe[None])[0]
        ev[Action.STAND] = PAYOUTS[rules.blackjack_pays] / CENTS * unmatched
    if Action.HIT in legal:
        ev[Action.HIT] = worth(hands.hit(_ROOT)[0])
    if Action.SURRENDER in legal:
        ev[Action.SURRENDER] = SURRENDER_VALUE
    if Action.DOUBLE in legal:
        ev[Action.DOUBLE] = worth(hands.double(_ROOT)[0])
    if Action.SPLIT in legal:
        split = Split(values[0], up, exact, rules, rules.max_hands - len(seat.hands) + 1)
        ev[Action.SPLIT] = worth(split.best(seat.cents // (hand.bet * CENTS)), split.in_play)
    next_card = shoe.astype(float)
    if rules.dealer_peeks:  # what it says about the hole card also says a little about the next
        next_card *= dealer.in_play(up, np.maximum(shoe - ONE_OF, 0), rules)
    bust = next_card[VALUES + sum(values) > BEST_TOTAL].sum() / next_card.sum()
    ends = _dealer_ends(up, shoe, rules, peeked=rules.dealer_peeks)
    return Advice({action: without_noise(value) for action, value in ev.items()}, float(bust), ends)


def without_noise(value: float) -> float:
    """Round away the last digits of a value, which differ from one processor to another."""
    return round(float(value), _DIGITS) + 0.0  # adding 0 turns -0.0 into 0.0


def _dealer_ends(up: int, shoe: Ints, rules: Rules, *, peeked: bool) -> dict[str, float]:
    shoes = topped_up(shoe, up, 0)[None]
    stands, natural = dealer.stands(up, shoes, rules)[0], dealer.natural(up, shoes)[0]
    chances = np.array([*stands, 0 if peeked else natural, max(1 - natural - stands.sum(), 0)])
    names = [*map(str, dealer.STANDING), "blackjack", "bust"]
    return dict(zip(names, (chances / chances.sum()).tolist(), strict=True))
