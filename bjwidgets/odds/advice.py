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
from bjwidgets.odds.draws import NO_CARDS, ONE_OF, VALUES, Floats, Ints
from bjwidgets.odds.hands import Hands, topped_up
from bjwidgets.odds.splits import AMPLE_BETS, Split
from bjwidgets.odds.unseen import read_unseen

SURRENDER_VALUE: Final = -0.5
#: The row, among `Hands`, of the hand as it is now.
_AS_IT_IS: Final = np.array([NO_CARDS])
#: Later digits depend on the order of a sum, and so on the processor.
_DIGITS: Final = 12


@dataclass(frozen=True, repr=False)
class Advice:
    """What each choice is worth for a hand, and the chances behind it.

    `ev` is each legal action's expected gain, in bets. `bust` is the chance that a hit busts.
    `dealer` is how the dealer's hand would end, as `dealer_odds` gives it but after any peek.
    """

    ev: dict[Action, float]
    bust: float
    dealer: dict[str, float]

    @property
    def best(self) -> Action:
        """The action that is worth most. Of equals, it is the one that stakes least."""
        return max(self.ev, key=lambda action: self.ev[action])

    def __repr__(self) -> str:
        ranked = sorted(self.ev, key=lambda action: self.ev[action], reverse=True)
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
    held = read_hand(hand).changed(bet=1)
    up_value = read_up_card(up)
    shown = [up_value] + [card.value for card in held]
    counts = read_unseen(unseen, checked_rules(rules), shown)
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
        shoe = np.array(view.unseen)
        insurance = without_noise(insurance_value(shoe[None])[0])
        ends = _dealer_ends(view.up_card.value, shoe, view.rules, peeked=False)
        return Advice({Action.DECLINE: 0.0, Action.INSURE: insurance}, bust=0, dealer=ends)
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
    chance_of_a_ten: Floats = shoes[:, TEN - 1] / np.maximum(shoes.sum(axis=1), 1)
    gain_on_its_stake = (INSURANCE_PAYS + 1) * chance_of_a_ten - 1
    return gain_on_its_stake / 2


def without_noise(value: float) -> float:
    """Round away the last digits of a value, which differ from one processor to another."""
    return round(float(value), _DIGITS) + 0.0  # adding 0 turns -0.0 into 0.0


@lru_cache(maxsize=256)
def _advice(rules: Rules, seat: Seat, index: int, up: int, unseen: tuple[int, ...]) -> Advice:
    """Return the advice for the hand at this `index` among a seat's hands."""
    exact_shoe = np.array(unseen)
    _refuse_sure_natural(up, exact_shoe, rules)
    hand = seat.hands[index]
    start = tuple(card.value for card in hand)
    room = BEST_TOTAL - sum(start)
    shoe = topped_up(exact_shoe, up, room)
    hands = Hands(start, up, shoe, rules)
    in_play = hands.in_play[NO_CARDS]

    def worth(joint_value: float, chance_in_play: float) -> float:
        """Turn a value that is joint with getting past the peek into the player's own."""
        if rules.dealer_peeks:
            return joint_value / chance_in_play
        # With original bets only, a natural takes the first hand's bet and nothing else.
        if index == 0:
            return joint_value - (1 - chance_in_play)
        return joint_value

    legal: frozenset[Action] = frozenset()
    if hands.has_choice[NO_CARDS]:
        legal = legal_actions(rules, seat, hand, insuring=False, up=up)

    # Of equal values the first is the best, so the actions that stake least come first.
    ev = {Action.STAND: worth(hands.stand(_AS_IT_IS)[0], in_play)}
    if hand.is_natural:
        ev[Action.STAND] = _natural_value(up, shoe, rules)
    if Action.HIT in legal:
        ev[Action.HIT] = worth(hands.hit(_AS_IT_IS)[0], in_play)
    if Action.SURRENDER in legal:
        ev[Action.SURRENDER] = SURRENDER_VALUE
    if Action.DOUBLE in legal:
        ev[Action.DOUBLE] = worth(hands.double(_AS_IT_IS)[0], in_play)
    if Action.SPLIT in legal:
        other_hands = len(seat.hands) - 1
        spare_bets = seat.cents // (hand.bet * CENTS)
        split = Split(start[0], up, exact_shoe, rules, rules.max_hands - other_hands)
        ev[Action.SPLIT] = worth(split.best(spare_bets), split.in_play)

    return Advice(
        ev={action: without_noise(value) for action, value in ev.items()},
        bust=_bust_chance(room, up, shoe, rules),
        dealer=_dealer_ends(up, shoe, rules, peeked=rules.dealer_peeks),
    )


def _refuse_sure_natural(up: int, shoe: Ints, rules: Rules) -> None:
    if rules.dealer_peeks and dealer.natural(up, shoe[None])[0] == 1:
        raise ValueError("Every unseen card gives the dealer a natural, which the peek rules out.")


def _natural_value(up: int, shoe: Ints, rules: Rules) -> float:
    """Return what the player's natural wins. With no peek, the dealer may yet match it."""
    payout = PAYOUTS[rules.blackjack_pays] / CENTS
    if rules.dealer_peeks:
        return payout
    matched = float(dealer.natural(up, shoe[None])[0])
    return payout * (1 - matched)


def _bust_chance(room: int, up: int, shoe: Ints, rules: Rules) -> float:
    """Return the chance that the next card has more pips than the hand has `room` for."""
    weights = shoe.astype(float)
    if rules.dealer_peeks:  # what a peek says about the hole card also says a little about the next
        after_each_card = np.maximum(shoe - ONE_OF, 0)
        weights *= dealer.in_play(up, after_each_card, rules)
    busts = weights[room < VALUES].sum()
    fits = weights[room >= VALUES].sum()
    return float(busts / (busts + fits))  # unlike one sum of all ten, this cannot round to over 1


def _dealer_ends(up: int, shoe: Ints, rules: Rules, *, peeked: bool) -> dict[str, float]:
    """Return the chance of each way for the dealer's hand to end, by its name."""
    shoes = topped_up(shoe, up, pips_drawn=0)[None]
    stands = dealer.stands(up, shoes, rules)[0]
    natural = dealer.natural(up, shoes)[0]
    bust = max(1 - natural - stands.sum(), 0)
    if peeked:
        natural = 0
    chances = np.array([*stands, natural, bust])
    chances /= chances.sum()  # the other ends share the chance that a peek has ruled out
    names = [*map(str, dealer.STANDING), "blackjack", "bust"]
    return dict(zip(names, chances.tolist(), strict=True))
