"""Puts questions to a bot, and catches it out if it gives two answers to one question.

No test can prove that a program goes only by its hand and the up card. But two views that agree in
those and get different answers prove that it does not, and comparing them shows what it went by.
"""

import copy
from collections.abc import Callable
from contextlib import suppress
from typing import Final, NamedTuple

from bjwidgets.core.actions import Action
from bjwidgets.core.errors import quoted
from bjwidgets.core.player import Player, ask_action, raise_fault, wished_bet
from bjwidgets.core.seat import Seat
from bjwidgets.core.view import View

Play = Callable[[View], Action | str]
#: A bot that tosses a coin gives one answer so many times running less than once in 10⁹ tries.
_REPEATS: Final = 30


class NotExact(ValueError):
    """A bot goes by more than its hand and the up card, so that no exact figure can be given.

    `why` follows "its play", as in "depends on the count". `example` names a hand that shows it.
    """

    def __init__(self, name: str, why: str, example: str) -> None:
        super().__init__(name, why, example)
        self.name = name
        self.why = why
        self.example = example

    def __str__(self) -> str:
        return (
            f"{self.name}'s play {self.why}, as with {self.example}. Only a bot that goes by its "
            "hand and the up card has an exact edge, so score this one with bj.simulate."
        )


class Question(NamedTuple):
    """All that a bot's answer may depend on."""

    up: int
    #: The value of the pair that the hand was split from, or 0.
    split_from: int
    #: The row in `draws` of the hand's cards, without its card of the pair.
    row: int
    #: Whether this is a pair that cannot be split, as the seat has all the hands that it may.
    is_full: bool = False
    insuring: bool = False


class Witness:
    """Questions a copy of a bot, and keeps its first answer to each question."""

    def __init__(self, bot: Player | Play) -> None:
        self._bot = copy_of(_as_player(bot))
        self.name = str(getattr(self._bot, "name", type(bot).__name__))
        #: Each question's answer, with the view in which it was given.
        self.record: dict[Question, tuple[Action, View]] = {}

    def ask(self, question: Question, view: View) -> Action:
        """Return the bot's answer, or raise `NotExact` if it has given another before."""
        action = self._answer(view)
        first_action, first_view = self.record.setdefault(question, (action, view))
        if action is not first_action:
            why = self._why_it_differs(first_view, first_action, view, action)
            raise NotExact(self.name, why, situation(view))
        return action

    def offer_a_bet(self, view: View, seat: Seat) -> None:
        """Let the bot see the table between rounds. What it bets is ignored."""
        with suppress(Exception):
            wished_bet(self._bot, view, seat)

    def _answer(self, view: View) -> Action:
        try:
            return ask_action(self._bot, view)
        except Exception as error:
            raise_fault(self.name, f"on {situation(view)}", error)

    def _why_it_differs(self, one: View, its_action: Action, other: View, action: Action) -> str:
        """Find what matters, by changing one view into the other a step at a time."""
        for _ in range(_REPEATS):
            if self._answer(one) is not its_action or self._answer(other) is not action:
                return "is random, or depends on what it remembers"
        one = one._replace(unseen=other.unseen)
        if self._answer(one) is not its_action:
            return "depends on the count"
        one = _with_the_cards_of(other, one)
        if self._answer(one) is not its_action:
            return "depends on the suits, the court cards or the order of the cards"
        return "depends on the money, the round or the other hands"


def situation(view: View) -> str:
    """Return the decision in a view as words, such as "10♠ 6♠ (16) against 7♠"."""
    words = f"{view.hand} against {view.up_card}"
    if view.insuring:
        return f"insurance for {words}"
    if view.hand and view.hand.is_split:
        return f"{words} after a split"
    return words


def _with_the_cards_of(source: View, view: View) -> View:
    """Return `view` with the up card of `source`, and the cards of the hand that it plays."""
    if view.seat is None or view.hand is None or source.hand is None:
        raise ValueError("No hand is in play.")
    hands = list(view.seat.hands)
    hands[view.hand_index] = view.hand.changed(cards=source.hand.cards)
    seat = view.seat._replace(hands=tuple(hands))
    seats = (seat, *view.seats[1:])
    return view._replace(seat=seat, seats=seats, up_card=source.up_card, dealer=source.dealer)


class _PlayFunction(Player):
    """A bare `play` function as a player, who never insures."""

    def __init__(self, play: Play) -> None:
        self.name = getattr(play, "__name__", "play")
        self._play = play

    def bet(self, view: View) -> int:
        return view.rules.min_bet

    def play(self, view: View) -> Action | str:
        return self._play(view)

    def insure(self, _view: View) -> bool:
        return False


def _as_player(bot: Player | Play) -> Player:
    if isinstance(bot, Player):
        return bot
    if isinstance(bot, type):
        raise ValueError(
            f"bot must be a bot, and not the class {bot.__name__}. Add () to make one."
        )
    if not callable(bot):
        raise ValueError(
            f"bot must be a bot or a function play(view), not {quoted(bot)}. "
            "Give a chart as chart=my_chart."
        )
    return _PlayFunction(bot)


def copy_of(bot: Player) -> Player:
    """Return a bot that can be questioned without changing what the user's own remembers."""
    try:
        return copy.deepcopy(bot)
    except Exception:  # it holds something that cannot be copied, such as an open file
        return copy.copy(bot)
