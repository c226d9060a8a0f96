"""Index plays: departures from the chart, each made from a certain count."""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Final, Self

from bjwidgets.core.actions import Action, read_action
from bjwidgets.core.cards import ACE, DECK
from bjwidgets.core.errors import needs_lab, quoted
from bjwidgets.core.hand import Hand
from bjwidgets.core.numbers import whole_number
from bjwidgets.core.rules import Rules
from bjwidgets.core.view import View
from bjwidgets.counting.systems import CountSystem, read_count

if TYPE_CHECKING:
    import pandas as pd

    from bjwidgets.charts.column import Column

INSURANCE: Final = "insurance"
FURTHEST_INDEX: Final = 999
#: The questions, in the order in which a player asks them, and each one's letter in `as_text`.
QUESTIONS: Final = {Action.SURRENDER: "R", Action.SPLIT: "P", Action.DOUBLE: "D", Action.STAND: "S"}
_LETTERS: Final = {**QUESTIONS, Action.INSURE: "I"}
_KINDS: Final = {"h": "hard", "s": "soft", "p": "pair", "i": INSURANCE}
_WRITTEN: Final = re.compile(r"([hspi])(\d{0,2}|A)([RPDSI])(10|[2-9A])([<>])(-?\d{1,3})")
#: Two fives are never split, and are played as any other 10.
_FIVE: Final = 5


def card_name(value: int) -> str:
    """Return how a chart writes a card's value."""
    return "A" if value == ACE else str(value)


def row_for(action: Action, hand: Hand, *, can_split: bool) -> str:
    """Return the row in which a hand finds its index for an action."""
    value = hand.cards[0].value
    if action is Action.SPLIT or (action is Action.SURRENDER and can_split and value != _FIVE):
        return f"pair {card_name(value)}"
    return f"{'soft' if hand.is_soft else 'hard'} {hand.total}"


@dataclass(frozen=True, repr=False)
class IndexPlay:
    """Take `action` from the count `at` up, or else from it down. None: the count never decides.

    `worth` is what it adds to the chart, in minimum bets a round, for a counter who bets 1 to 8.
    """

    row: str
    up: str
    action: Action
    at: int | None = None
    is_upward: bool = True
    worth: float = field(default=math.nan, compare=False)

    def applies(self, count: float) -> bool:
        """Say whether the action is taken at this count."""
        if self.at is None:
            return False
        return math.floor(count) >= self.at if self.is_upward else math.floor(count) <= self.at

    def __bool__(self) -> bool:
        return self.at is not None

    def __repr__(self) -> str:
        where = "" if self.row == INSURANCE else f" {self.row} against {self.up}"
        if self.at is None:
            return f"{self.action}{where}: no index"
        count = f"{self.at:+}" if self.at else "0"
        return f"{self.action}{where} at {count} or {'more' if self.is_upward else 'less'}"


@dataclass(frozen=True, repr=False)
class Indices(Sequence[IndexPlay]):
    """A system's plays, the most valuable first. They draw themselves, and never change."""

    rules: Rules
    system: CountSystem
    plays: tuple[IndexPlay, ...]

    @property
    def insurance(self) -> IndexPlay:
        """When to insure."""
        return self._find(INSURANCE, "A", Action.INSURE)

    def index(self, row: str, up: str | int, action: Action | str) -> IndexPlay:  # type: ignore[override]
        """Return the play for a cell of the chart. "stand" is measured against hitting."""
        return self._find(*_read_cell(row, up, action))

    def top(self, count: int) -> Self:
        """Return only the plays that earn most, insurance among them."""
        if (number := whole_number(count)) is None or number < 0:
            raise ValueError(f"top() takes a whole number, such as 18, not {quoted(count)}.")
        return replace(self, plays=self.plays[:number])

    def replace(self, row: str, up: str | int, action: Action | str, at: int | str | None) -> Self:
        """Return a copy with an index of your own, or with None, without that play.

        Insurance is `replace("insurance", "A", "insure", 3)`. The play's `worth` is then unknown.
        """
        old, number = self.index(row, up, action), read_count(at)
        if at is None:
            return replace(self, plays=tuple(play for play in self if play != old))
        if number is None or abs(number) > FURTHEST_INDEX:
            raise ValueError(
                f"An index is a whole number within ±{FURTHEST_INDEX}, or None, not {quoted(at)}."
            )
        known = old or self._computed().index(row, up, action)
        new = known if number == known.at else replace(known, at=number, worth=math.nan)
        plays = tuple(new if play == old else play for play in self)
        return replace(self, plays=plays if old else (*plays, new))

    def decide(
        self, column: "Column", up: int, hand: Hand, legal: Collection[Action], count: float
    ) -> tuple[Action, IndexPlay | None]:
        """Return the play for a hand, and the index that settled it, if one did.

        Where there is no index, the chart's `column` answers.
        """
        if Action.DECLINE in legal:
            is_due = self.insurance.applies(count)
            return Action.INSURE if is_due else Action.DECLINE, self.insurance or None
        left, by_chart, declined = set(legal), column.choose(hand, legal), None
        for action in (each for each in QUESTIONS if each in legal):
            row = row_for(action, hand, can_split=Action.SPLIT in legal)
            play = self._by_cell.get((row, card_name(up), action))
            if play and play.applies(count):
                return action, play
            if play and (declined is None or action == by_chart):
                declined = play
            if not play and column.choose(hand, left) == action:
                return action, declined
            left.remove(action)
        return Action.HIT if Action.HIT in legal else Action.STAND, declined

    def play(self, view: View) -> tuple[Action, IndexPlay | None]:
        """Return `decide`'s answer for the hand in turn, with basic strategy as the chart."""
        from bjwidgets.odds.edge import best_column

        if view.hand is None or view.up_card is None:
            raise ValueError("No hand is in play.")
        up, count = view.up_card.value, self.system.count(view)
        return self.decide(best_column(view.rules, up), up, view.hand, view.legal_actions, count)

    def to_dataframe(self) -> "pd.DataFrame":
        """Return a row for each play, with its worth."""
        with needs_lab("to_dataframe"):
            import pandas as pd
        rows = [vars(play) | {"action": str(play.action)} for play in self]
        return pd.DataFrame(rows, columns=list(IndexPlay.__annotations__))

    def as_text(self) -> str:
        """Return the plays as they are stored, such as "h16S10>0,iIA>3"."""
        return ",".join(
            f"{play.row[0]}{play.row.partition(' ')[2]}{_LETTERS[play.action]}{play.up}"
            f"{'>' if play.is_upward else '<'}{play.at}"
            for play in self
        )

    @classmethod
    def from_text(cls, text: str, rules: Rules, system: CountSystem) -> Self:
        """Return the plays that `as_text` wrote, or raise `ValueError`."""
        actions, plays = {letter: action for action, letter in _LETTERS.items()}, []
        for word in filter(None, text.split(",")):
            if not (found := _WRITTEN.fullmatch(word)):
                raise ValueError(f"{quoted(word)} is not an index play")
            kind, number, letter, up, way, at = found.groups()
            row = f"{_KINDS[kind]} {number}".strip()
            plays.append(IndexPlay(row, up, actions[letter], int(at), way == ">"))
        return cls(rules, system, tuple(plays))

    @cached_property
    def _by_cell(self) -> dict[tuple[str, str, Action], IndexPlay]:
        return {(play.row, play.up, play.action): play for play in self}

    def _find(self, row: str, up: str, action: Action) -> IndexPlay:
        return self._by_cell.get((row, up, action), IndexPlay(row, up, action))

    def _computed(self) -> "Indices":
        """Return all the plays: one that was left out may be made from its index down."""
        from bjwidgets.counting.indices import indices  # which imports this module

        return indices(self.rules, self.system)

    def __len__(self) -> int:
        return len(self.plays)

    def __iter__(self) -> Iterator[IndexPlay]:
        return iter(self.plays)

    def __getitem__(self, place: Any) -> Any:
        return self.plays[place]

    def __repr__(self) -> str:
        return "\n".join([f"{self.system.name} indices", *map(repr, self)])

    def _repr_html_(self) -> str:
        from bjwidgets.counting.plays_html import plays_html  # which imports this module

        return plays_html(self)


def _read_cell(row: str, up: str | int, action: Action | str) -> tuple[str, str, Action]:
    from bjwidgets.charts.rows import read_row
    from bjwidgets.charts.typed_hands import read_up_card

    chosen = read_action(action)
    if chosen is Action.INSURE:
        return INSURANCE, "A", chosen
    if chosen not in QUESTIONS:
        raise ValueError(
            f"An index is for {', '.join(_LETTERS)}, not {chosen}. "
            '"stand" is measured against hitting.'
        )
    kind, number = read_row(row)
    if kind == "pair":  # a pair doubles and stands by its total
        name = row_for(chosen, Hand.of([DECK[number - 1]] * 2), can_split=True)
    elif chosen is Action.SPLIT:
        raise ValueError("Only a pair can be split: name a row such as 'pair 8'.")
    else:
        name = f"{kind} {number}"
    return name, card_name(read_up_card(up)), chosen
