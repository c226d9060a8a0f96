"""What a chart says against one up card."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Final

from bjwidgets.charts.moves import AS_TOTAL, check_move
from bjwidgets.charts.rows import ROWS, Row, total_row, unsplit_row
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


@dataclass(frozen=True)
class Column:
    """The codes for one up card, in the order of `ROWS`."""

    codes: tuple[str, ...]

    def __getitem__(self, row: Row) -> str:
        return self.codes[ROWS.index(row)]

    def row_for(self, hand: Hand, legal: Collection[Action]) -> Row:
        """Return the row that decides a hand. A pair that cannot be split goes by its total."""
        pair = ("pair", hand.cards[0].value)
        if hand.is_pair and any(action in legal for action in CODES[self[pair]]):
            return pair
        return total_row(hand)

    def choose(self, hand: Hand, legal: Collection[Action]) -> Action:
        """Return the first legal action of the hand's code, or else stand. It never insures."""
        if Action.DECLINE in legal:
            return Action.DECLINE
        wishes = CODES[self[self.row_for(hand, legal)]]
        return next((action for action in wishes if action in legal), Action.STAND)

    def completed(self, row: Row, move: str) -> str:
        """Return the code that a move from `read_move` stands for in this row.

        Where a plain double or surrender is not allowed, the hand plays as it does here.
        """
        check_move(move, is_pair=row[0] == "pair")
        if move in CODES:
            return move
        if move == AS_TOTAL:
            return self[unsplit_row(row[1])]
        otherwise = CODES[self[row]][-1]
        if otherwise is Action.SPLIT:
            return "Rp" if move == "R" else self.completed(unsplit_row(row[1]), move)
        return move + ("h" if otherwise is Action.HIT else "s")

    def changed(self, row: Row, move: str) -> "Column":
        """Return a copy with one row changed to a move from `read_move`."""
        codes = list(self.codes)
        codes[ROWS.index(row)] = self.completed(row, move)
        return Column(tuple(codes))

    @property
    def hits(self) -> list[list[bool]]:
        """For hard and then soft, whether each total from 0 hits when it can only hit or stand."""
        return self._flags(lambda code: CODES[code][-1] is Action.HIT)

    @property
    def doubles(self) -> list[list[bool]]:
        """Likewise, whether each total doubles when it may."""
        return self._flags(lambda code: CODES[code][0] is Action.DOUBLE)

    def _flags(self, test: Callable[[str], bool]) -> list[list[bool]]:
        codes = dict(zip(ROWS, self.codes, strict=True))
        totals = range(BEST_TOTAL + 1)
        return [[test(codes.get((kind, n), "H")) for n in totals] for kind in ("hard", "soft")]
