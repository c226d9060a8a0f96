"""What a chart says against one up card."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Final

from bjwidgets.charts.moves import AS_TOTAL, check_move
from bjwidgets.charts.rows import ROWS, Row, pair_row, total_row, unsplit_row
from bjwidgets.core.actions import Action
from bjwidgets.core.hand import BEST_TOTAL, Hand

#: Each code's actions, in order of preference.
CODES: Final[Mapping[str, tuple[Action, ...]]] = {
    "H": (Action.HIT,),
    "S": (Action.STAND,),
    "Dh": (Action.DOUBLE, Action.HIT),
    "Ds": (Action.DOUBLE, Action.STAND),
    "P": (Action.SPLIT,),
    "Rh": (Action.SURRENDER, Action.HIT),
    "Rs": (Action.SURRENDER, Action.STAND),
    "Rp": (Action.SURRENDER, Action.SPLIT),
}
_PLACE_OF: Final = {row: place for place, row in enumerate(ROWS)}


@dataclass(frozen=True)
class Column:
    """The codes for one up card, in the order of `ROWS`."""

    codes: tuple[str, ...]

    def __getitem__(self, row: Row) -> str:
        return self.codes[_PLACE_OF[row]]

    def row_for(self, hand: Hand, legal: Collection[Action]) -> Row:
        """Return the row that decides a hand. A pair that cannot be split goes by its total."""
        if hand.is_pair:
            row = pair_row(hand)
            if any(action in legal for action in CODES[self[row]]):
                return row
        return total_row(hand)

    def choose(self, hand: Hand, legal: Collection[Action]) -> Action:
        """Return the first legal action of the hand's code, or else stand. It never insures."""
        if Action.DECLINE in legal:
            return Action.DECLINE
        code = self[self.row_for(hand, legal)]
        for action in CODES[code]:
            if action in legal:
                return action
        return Action.STAND

    def completed(self, row: Row, move: str) -> str:
        """Return the code that a move from `read_move` stands for in this row.

        A plain "D" or "R" does not say what to do when it is not allowed. The hand then plays as
        it does in this column, so "D" becomes "Ds" in a row that stands.
        """
        kind, number = row
        check_move(move, is_pair=kind == "pair")
        if move in CODES:
            return move
        if move == AS_TOTAL:
            return self[unsplit_row(number)]
        fallback = CODES[self[row]][-1]
        if fallback is Action.HIT:
            return move + "h"
        if fallback is Action.STAND:
            return move + "s"
        if move == "R":
            return "Rp"
        # No code means "double or else split", so the pair's total gives the fallback.
        return self.completed(unsplit_row(number), move)

    def changed(self, row: Row, move: str) -> "Column":
        """Return a copy with one row changed to a move from `read_move`."""
        codes = list(self.codes)
        codes[_PLACE_OF[row]] = self.completed(row, move)
        return Column(tuple(codes))

    @property
    def hits(self) -> list[list[bool]]:
        """Whether a hand hits when it can only hit or stand, as `hits[is_soft][total]`."""
        return self._by_total(lambda code: CODES[code][-1] is Action.HIT)

    @property
    def doubles(self) -> list[list[bool]]:
        """Whether a hand doubles when it may, as `doubles[is_soft][total]`."""
        return self._by_total(lambda code: CODES[code][0] is Action.DOUBLE)

    def _by_total(self, test: Callable[[str], bool]) -> list[list[bool]]:
        """Test the code of each hard total from 0, and then of each soft total."""
        code_of = dict(zip(ROWS, self.codes, strict=True))
        answers = []
        for kind in "hard", "soft":
            # A total that is too low to have a row always hits.
            codes = [code_of.get((kind, total), "H") for total in range(BEST_TOTAL + 1)]
            answers.append([test(code) for code in codes])
        return answers
