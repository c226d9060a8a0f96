"""Asks a bot about every hand that it can reach, so that `edge` can score it exactly.

The order of a hand's cards changes neither its total nor the shoe. So if a bot goes only by its
cards and the up card, one question settles its play on each set of cards (see `draws`). The quiz
asks about the 55 deals, then about each hand that one of the bot's hits can make, and so on until
it stands, busts, or has 21 or a Charlie. Each pair that it splits starts the same search from one
card.

Take a bot that hits until it has three cards. It hits 6-6, so it is asked about 6-6-A to 6-6-8,
while a 9 makes 21 and a 10 busts. It stands on all eight, so no hand of four cards is asked about.
`hands` then works backwards as it does for the best play, except that each hand takes the value of
the bot's answer and not the higher one. Say that a 7 shows, and that a six and four tens are left.
One time in five the bot draws the six, and its 18 beats the dealer's 17. Otherwise it busts, so
its hit on 6-6 is worth 0.2 − 0.8 = −0.6.

>>> def three_cards(view):
...     return "hit" if len(view.hand) < 3 else "stand"
>>> moves = Quiz(three_cards, Rules()).answers[10].unsplit.by_row
>>> moves[row_of(6, 6)], moves[row_of(6, 6, 6)], row_of(2, 2, 2, 2) in moves
('hit', 'stand', False)

That is only right if nothing else sways the bot. So it also plays some real rounds, and is shown
hands again in other `scenes`, with other suits and in another order. `witness` compares the
answers.
"""

from collections import deque
from itertools import combinations_with_replacement, cycle
from random import Random
from typing import Final

from bjwidgets.core import events as ev
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import ACE, DECK, Card
from bjwidgets.core.dealer import Dealer
from bjwidgets.core.hand import BEST_TOTAL, PlayerHand, wins_outright
from bjwidgets.core.money import CENTS
from bjwidgets.core.player import Player
from bjwidgets.core.position import Position
from bjwidgets.core.rules import Rules
from bjwidgets.core.shoe import Shoe
from bjwidgets.core.state import State
from bjwidgets.core.view import View
from bjwidgets.odds import draws
from bjwidgets.odds.answers import Answers, Moves
from bjwidgets.odds.draws import CHILD, row_of
from bjwidgets.odds.scenes import CARDS_WORTH, SKEWED_SHOES, first_scene, later_scene
from bjwidgets.odds.splits import AMPLE_BETS
from bjwidgets.odds.witness import NotExact, Play, Question, Witness

__all__ = ["NotExact", "Quiz"]

_VALUES: Final = tuple(CARDS_WORTH)
_REAL_ROUNDS: Final = 500
_SCENES_FOR_EACH_SHOE: Final = 12
#: Longer hands are many and seldom dealt, so only one in `_SPOT_CHECK` of them is shown again.
_ALWAYS_CHECKED_CARDS: Final = 3
_SPOT_CHECK: Final = 16
#: A hand's values, in an order in which the bot could have taken them.
_Order = tuple[int, ...]


class Quiz:
    """Questions a bot. It raises `NotExact` if the bot goes by more than its hand and up card."""

    def __init__(self, bot: Player | Play, rules: Rules) -> None:
        self._witness = Witness(bot)
        self._rules = rules
        self._random = Random(0)  # so that a bot gets the same quiz every time
        self._first_scene = first_scene(rules, self._witness.name)
        shoes = SKEWED_SHOES * _SCENES_FOR_EACH_SHOE
        scenes = [later_scene(self._first_scene, shoe, self._random) for shoe in shoes]
        self._later_scenes = cycle(scenes)
        # Lists are much quicker than arrays for looking up one item at a time.
        self._children: list[list[int]] = CHILD.tolist()
        #: For each value, a split hand that has yet to get its second card.
        self._waiting_hands = {
            value: self._plain_hand((value,), is_split=True) for value in _VALUES
        }

        self._play_real_rounds()
        #: The bot's play, by the value of the up card.
        self.answers = {up: self._answers_against(up) for up in _VALUES}

    def decisions(self) -> list[tuple[Action, View]]:
        """Return the bot's answer to each question, with a view in which it was asked."""
        return list(self._witness.record.values())

    def _play_real_rounds(self) -> None:
        """Play at a table, where a bot that remembers has wins, losses and cards to remember."""
        rules = self._rules
        table = Position(Dealer(State(rules), Shoe(rules.decks, 0)), {})
        table.join("Bot")
        for _ in range(_REAL_ROUNDS):
            table.dealer.events.clear()
            bets_needed = 1 + AMPLE_BETS
            if table.seat("Bot").cents < bets_needed * rules.min_bet * CENTS:
                table.dealer.announce(ev.Rebought(1, self._first_scene.cents * 2))
            self._witness.offer_a_bet(table.state.view(), table.seat("Bot"))
            table.bet("Bot", rules.min_bet)
            table.deal()
            while table.state.turn:
                view = table.state.view()
                table.act(self._witness.ask(_question_in(view), view))

    def _answers_against(self, up: int) -> Answers:
        deals = {row_of(*deal): deal for deal in combinations_with_replacement(_VALUES, 2)}
        insured = set()
        if self._rules.insurance and up == ACE:
            for row, deal in deals.items():
                question = Question(up, 0, row, insuring=True)
                if self._ask(question, self._plain_hand(deal), [deal, deal[::-1]]) is Action.INSURE:
                    insured.add(row)

        starts: dict[int, list[_Order]] = {row: [deal, deal[::-1]] for row, deal in deals.items()}
        unsplit = self._follow_hits(up, 0, starts)
        after_split = {}
        for value in _VALUES:
            if unsplit.by_row[row_of(value, value)] is Action.SPLIT:
                after_split[value] = self._play_after_split(up, value)
        return Answers(unsplit, after_split, insured)

    def _play_after_split(self, up: int, value: int) -> Moves:
        rules = self._rules
        if value == ACE and not rules.hit_split_aces:
            # Such a hand has no choice, unless it is a pair that may be split again.
            if not (rules.resplit_aces and rules.max_hands > 2):
                return Moves()
            question = Question(up, ACE, row_of(ACE))
            action = self._ask(question, self._plain_hand((ACE, ACE), is_split=True), [(ACE, ACE)])
            return Moves(splits_again=action is Action.SPLIT)
        starts: dict[int, list[_Order]] = {row_of(second): [(value, second)] for second in _VALUES}
        return self._follow_hits(up, value, starts)

    def _follow_hits(self, up: int, split_from: int, orders: dict[int, list[_Order]]) -> Moves:
        """Ask about some two-card hands, and then about every hand that the bot's hits make.

        `orders` starts with those hands, by row. Each hand that is reached is added to it, with
        an order for each hit that leads there, so that it can be shown again in another order.
        """
        is_split = split_from != 0
        start = (split_from,) if is_split else ()
        totals, are_soft = (array.tolist() for array in draws.totals(start))
        copies = dict(zip(_VALUES, self._first_scene.shoe, strict=True))
        copies[up] -= 1
        if is_split:
            copies[split_from] -= 1  # the other hand has one

        moves = Moves()
        waiting = deque(orders)
        while waiting:
            row = waiting.popleft()
            values = orders[row][0]
            if totals[row] == BEST_TOTAL or wins_outright(len(values), totals[row], self._rules):
                continue  # such a hand stands by itself
            cards = tuple([CARDS_WORTH[value][0] for value in values])
            hand = PlayerHand(cards, totals[row], are_soft[row], self._rules.min_bet, is_split)
            is_full = is_split and self._rules.max_hands == 2 and hand.is_pair
            action = self._ask(Question(up, split_from, row, is_full), hand, orders[row])
            if action is Action.SPLIT and is_split:
                moves.splits_again = True
                action = self._ask(Question(up, split_from, row, is_full=True), hand, orders[row])
            moves.by_row[row] = action
            if action is not Action.HIT:
                continue

            other_order = self._random.choice(orders[row])
            for value, child in zip(_VALUES, self._children[row], strict=True):
                if child >= len(totals):
                    break  # this card busts the hand, and so does any higher one
                if child in orders:
                    orders[child].append((*other_order, value))
                elif values.count(value) < copies[value]:
                    orders[child] = [(*other_order, value)]
                    waiting.append(child)
        return moves

    def _ask(self, question: Question, hand: PlayerHand, orders: list[_Order]) -> Action:
        """Ask about a hand in the first scene, and again in as many later ones as it deserves."""
        hands: tuple[PlayerHand, ...] = (hand,)
        if question.split_from:
            hand_count = self._rules.max_hands if question.is_full else 2
            others = (self._waiting_hands[question.split_from],) * (hand_count - 1)
            hands = (hand, *others)
        up_card = CARDS_WORTH[question.up][0]
        view = self._first_scene.view(hands, 0, up_card, question.insuring)
        action = self._witness.ask(question, view)
        for _ in range(self._second_looks(hand)):
            self._witness.ask(question, self._in_disguise(question, hand, orders))
        return action

    def _second_looks(self, hand: PlayerHand) -> int:
        """Return how many more times to show a hand. The commonest get every skewed shoe."""
        size = len(hand.cards)
        if size == 2 and not hand.is_split:
            return len(SKEWED_SHOES)
        if size <= _ALWAYS_CHECKED_CARDS or self._random.random() < 1 / _SPOT_CHECK:
            return 1
        return 0

    def _in_disguise(self, question: Question, hand: PlayerHand, orders: list[_Order]) -> View:
        """Return a view that asks the same question, and differs in whatever else it can."""
        random = self._random
        scene = next(self._later_scenes)
        cards = tuple([self._any_card(value) for value in random.choice(orders)])
        hands = [PlayerHand(cards, hand.total, hand.is_soft, scene.bet, hand.is_split)]
        index = 0
        if question.split_from:
            hand_count = self._any_hand_count(question, hand)
            index = random.randrange(hand_count)
            first_card = self._any_card(question.split_from)
            other = PlayerHand(bet=scene.bet, is_split=True) + first_card
            played = [other + random.choice(DECK) for _ in range(index)]
            hands = played + hands + [other] * (hand_count - index - 1)
        return scene.view(tuple(hands), index, self._any_card(question.up), question.insuring)

    def _any_hand_count(self, question: Question, hand: PlayerHand) -> int:
        """Return a number of hands for a seat that has split, which keeps the same plays legal."""
        most = self._rules.max_hands
        if question.is_full:
            return most
        if hand.is_pair:
            most -= 1
        return self._random.randint(2, most)

    def _any_card(self, value: int) -> Card:
        return self._random.choice(CARDS_WORTH[value])

    def _plain_hand(self, values: _Order, *, is_split: bool = False) -> PlayerHand:
        """Return a hand of these values, with the minimum bet on it."""
        hand = PlayerHand.of(CARDS_WORTH[value][0] for value in values)
        return hand.changed(bet=self._rules.min_bet, is_split=is_split)


def _question_in(view: View) -> Question:
    """Return the question that a view from a real table asks."""
    if view.seat is None or view.hand is None or view.up_card is None:
        raise ValueError("No hand is in play.")
    values = [card.value for card in view.hand]
    if not view.hand.is_split:
        return Question(view.up_card.value, 0, row_of(*values), insuring=view.insuring)
    is_full = view.hand.is_pair and len(view.seat.hands) == view.rules.max_hands
    return Question(view.up_card.value, values[0], row_of(*values[1:]), is_full)
