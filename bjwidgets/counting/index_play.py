"""One index play, such as "stand hard 16 against 10 at 0 or more", and how it is stored.

An index play says at which counts to take an action. Its *index* is the count at which the answer
changes, and its *cell* is the row, the up card and the action that it is about.
"""

import math
import re
from dataclasses import dataclass, field
from typing import Final, Self

from bjwidgets.charts.rows import ROWS, read_row, row_name, total_row, value_name
from bjwidgets.charts.typed_hands import read_up_card
from bjwidgets.core.actions import Action, read_action
from bjwidgets.core.cards import DECK
from bjwidgets.core.errors import quoted
from bjwidgets.core.hand import Hand

#: The names of a row and of an up card, and an action: ("hard 16", "10", Action.STAND).
PlayCell = tuple[str, str, Action]
#: Insurance does not depend on the hand, so it has a row of its own.
INSURANCE: Final = "insurance"
INSURANCE_CELL: Final[PlayCell] = (INSURANCE, "A", Action.INSURE)
#: What a player asks of a hand, in order. If every answer is no, the hand hits.
QUESTIONS: Final = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND)
#: Two fives are never split, and are played as any other 10.
_FIVE: Final = 5

# A stored play such as "h16S10>0" is a row (h16), an action (S), an up card (10), a direction (>)
# and an index (0). Stored games hold these, so the spelling never changes.
_STORED_PLAY: Final = re.compile(r"([hspi](?:\d{0,2}|A))([RPDSI])(10|[2-9A])([<>])(-?\d{1,6})")
_CODE_OF_ROW: Final = {
    INSURANCE: "i",
    **{row_name((kind, number)): kind[0] + value_name(number) for kind, number in ROWS},
}
_ROW_OF_CODE: Final = {code: row for row, code in _CODE_OF_ROW.items()}
_LETTER_OF_ACTION: Final = {
    Action.SURRENDER: "R",
    Action.SPLIT: "P",
    Action.DOUBLE: "D",
    Action.STAND: "S",
    Action.INSURE: "I",
}
_ACTION_OF_LETTER: Final = {letter: action for action, letter in _LETTER_OF_ACTION.items()}


@dataclass(frozen=True, repr=False)
class IndexPlay:
    """When to take `action`: from the count `at` up or, if not `is_upward`, from it down.

    If the count never decides, `at` is None and the play is false. `worth` is what the play adds
    to the chart, in minimum bets a round, for a counter who bets from 1 to 8 of them.
    """

    row: str
    up: str
    action: Action
    at: int | None = None
    is_upward: bool = True
    worth: float = field(default=math.nan, compare=False)

    def applies(self, count: float) -> bool:
        """Say whether the action is taken at this count, which is first rounded down."""
        if self.at is None:
            return False
        if self.is_upward:
            return math.floor(count) >= self.at
        return math.floor(count) <= self.at

    def as_text(self) -> str:
        """Return the play as it is stored, such as "h16S10>0"."""
        row = _CODE_OF_ROW.get(self.row, self.row)
        direction = ">" if self.is_upward else "<"
        return f"{row}{_LETTER_OF_ACTION[self.action]}{self.up}{direction}{self.at}"

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Return the play that `as_text` wrote, or raise `ValueError`."""
        found = _STORED_PLAY.fullmatch(text)
        if not found:
            raise ValueError(f"{quoted(text)} is not an index play")
        code, letter, up, direction, at = found.groups()
        row = _ROW_OF_CODE.get(code, code)  # a row that no chart has is kept, and never applies
        return cls(row, up, _ACTION_OF_LETTER[letter], int(at), is_upward=direction == ">")

    def __bool__(self) -> bool:
        return self.at is not None

    def __repr__(self) -> str:
        play = str(self.action)
        if self.row != INSURANCE:
            play += f" {self.row} against {self.up}"
        if self.at is None:
            return f"{play}: no index"
        count = f"{self.at:+}" if self.at else "0"
        direction = "more" if self.is_upward else "less"
        return f"{play} at {count} or {direction}"


def row_for(action: Action, hand: Hand, *, can_split: bool) -> str:
    """Return the name of the row in which a hand finds its index for an action.

    A pair doubles and stands by its total. It surrenders by its own row if it could be split
    instead, since two eights have a way out that other 16s lack.
    """
    value = hand.cards[0].value
    gives_up_a_split = action is Action.SURRENDER and can_split and value != _FIVE
    if action is Action.SPLIT or gives_up_a_split:
        return row_name(("pair", value))
    return row_name(total_row(hand))


def read_play_cell(row: str, up: str | int, action: Action | str) -> PlayCell:
    """Return the cell that someone typed, or raise `ValueError`.

    >>> read_play_cell("10 6", "K", "stand") == ("hard 16", "10", Action.STAND)
    True
    """
    chosen = read_action(action)
    if chosen is Action.INSURE:
        return INSURANCE_CELL
    if chosen not in QUESTIONS:
        raise ValueError(
            f"An index is for {', '.join(_LETTER_OF_ACTION)}, not {chosen}. "
            '"stand" is measured against hitting.'
        )
    kind, number = read_row(row)
    if kind == "pair":
        card = DECK[number - 1]
        name = row_for(chosen, Hand.of([card, card]), can_split=True)
    elif chosen is Action.SPLIT:
        raise ValueError("Only a pair can be split: name a row such as 'pair 8'.")
    else:
        name = row_name((kind, number))
    return name, value_name(read_up_card(up)), chosen
