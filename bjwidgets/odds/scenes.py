"""Makes up the views in which a bot is shown a hand, without playing a round to get there.

A *scene* is everything in a view besides the hand and the up card: the unseen cards, the money,
the round's number and the other hands. A bot that can be scored exactly pays it no heed.
"""

from random import Random
from typing import Final, NamedTuple

from bjwidgets.core.cards import ACE, DECK, TEN, Card, full_shoe
from bjwidgets.core.hand import Hand, PlayerHand
from bjwidgets.core.money import CENTS
from bjwidgets.core.rules import Rules
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View
from bjwidgets.odds.splits import AMPLE_BETS

#: The cards that have each value.
CARDS_WORTH: Final = {
    value: [card for card in DECK if card.value == value] for value in range(ACE, TEN + 1)
}
#: Shoes that are far from fresh. Each says how many quarters of the aces are left, then of the
#: twos, and so on to the tens: 4 is all of them.
#: Two are rich in tens and aces, two are poor in them, and the last is merely low.
SKEWED_SHOES: Final = (
    (4, 3, 3, 3, 3, 3, 4, 4, 4, 4),
    (4, 1, 1, 1, 1, 1, 1, 4, 4, 4),
    (3, 4, 4, 4, 4, 4, 4, 4, 4, 3),
    (1, 4, 4, 4, 4, 4, 4, 4, 4, 1),
    (1, 1, 1, 1, 1, 1, 1, 1, 1, 1),
)
_LATEST_ROUND: Final = 10_000
_DEALER_SHOWING: Final = {card: Hand.of([card]) for card in DECK}


class Scene(NamedTuple):
    """What surrounds a hand. The bot always has the money for every play."""

    rules: Rules
    name: str
    #: The unseen cards before the deal.
    shoe: tuple[int, ...]
    round: int
    bet: int
    cents: int
    neighbours: tuple[Seat, ...] = ()

    def view(
        self, hands: tuple[PlayerHand, ...], index: int, up_card: Card, insuring: bool
    ) -> View:
        """Return the view of a bot that holds `hands`, and must decide on the one at `index`."""
        unseen = list(self.shoe)
        if unseen[up_card.value - 1]:
            unseen[up_card.value - 1] -= 1
        for hand in hands:
            for card in hand.cards:
                if unseen[card.value - 1]:
                    unseen[card.value - 1] -= 1
        seat = Seat(1, self.name, self.cents, 0, self.bet, hands)
        return View(
            rules=self.rules,
            seats=(seat, *self.neighbours),
            dealer=_DEALER_SHOWING[up_card],
            up_card=up_card,
            hole_is_down=True,
            unseen=tuple(unseen),
            round=self.round,
            in_round=True,
            seat=seat,
            hand_index=index,
            insuring=insuring,
        )


def first_scene(rules: Rules, name: str) -> Scene:
    """Return the first round of a game, played alone for the minimum bet."""
    dollars = max(rules.bankroll - rules.min_bet, AMPLE_BETS * rules.min_bet)
    return Scene(rules, name, full_shoe(rules.decks), 1, rules.min_bet, dollars * CENTS)


def later_scene(first: Scene, quarters_left: tuple[int, ...], random: Random) -> Scene:
    """Return a scene that is as unlike the first as it can be."""
    rules = first.rules
    pairs = zip(first.shoe, quarters_left, strict=True)
    bet = random.choice([rules.min_bet, rules.max_bet or rules.bankroll])
    spare_dollars = random.choice([0, rules.bankroll, 100 * rules.bankroll])
    neighbours = []
    for number in range(2, random.randint(1, rules.seats) + 1):
        hand = PlayerHand.of(random.sample(DECK, 2)).changed(bet=rules.min_bet)
        neighbours.append(Seat(number, f"Player {number}", first.cents, hands=(hand,)))
    return first._replace(
        shoe=tuple(copies * quarters // 4 for copies, quarters in pairs),
        round=random.randint(2, _LATEST_ROUND),
        bet=bet,
        cents=(AMPLE_BETS * bet + spare_dollars) * CENTS,
        neighbours=tuple(neighbours),
    )
