"""The final test: forty different hands, of which two may be missed."""

import math
import random
from typing import Final

from bjwidgets.charts.column import CODES
from bjwidgets.core.actions import Action
from bjwidgets.core.rules import Rules
from bjwidgets.core.view import View
from bjwidgets.training import drill
from bjwidgets.training.syllabus import PricedCell

#: How many hands of each kind are asked.
_HANDS_BY_KIND: Final = {"hard": 20, "soft": 10, "pair": 10}
HANDS: Final = sum(_HANDS_BY_KIND.values())
PASS_MARK: Final = 38
#: The price, in bets a round, at which a cell that costs nothing can still be drawn.
_LEAST_PRICE: Final = 1e-7


class FinalTest:
    """One sitting of the test. Its hands do not depend on the record, so all are tested alike."""

    def __init__(self, priced_cells: dict[str, PricedCell], rng: random.Random) -> None:
        self._priced_cells = priced_cells
        self._rng = rng
        self._cells: list[str] = []
        for kind, count in _HANDS_BY_KIND.items():
            of_this_kind = [each for each in priced_cells.values() if each.cell.startswith(kind)]
            self._cells += _draw(of_this_kind, count, rng)
        rng.shuffle(self._cells)
        self._missed: list[str] = []
        self.answered = 0

    @property
    def cell(self) -> str | None:
        """The cell to ask now, or None once the test is over."""
        return None if self.is_over else self._cells[self.answered]

    @property
    def right(self) -> int:
        """How many answers have been right."""
        return self.answered - len(self._missed)

    @property
    def is_over(self) -> bool:
        """Whether every hand has been answered."""
        return self.answered == HANDS

    @property
    def is_ready(self) -> bool:
        """Whether the test is over, and passed."""
        return self.is_over and self.right >= PASS_MARK

    @property
    def to_work_on(self) -> list[str]:
        """The cells that were missed, the costliest first."""
        return sorted(self._missed, key=lambda cell: -self._priced_cells[cell].price(None))

    def right_play(self, cell: str) -> Action:
        """Return the answer to a cell, on the two cards that the test deals."""
        first_choice, *_ = CODES[self._priced_cells[cell].code]
        return first_choice

    def deal(self, rules: Rules) -> View:
        """Deal two cards for the cell to ask now. The test must not be over."""
        return drill.deal(self._cells[self.answered], rules, self._rng)

    def mark(self, *, is_right: bool) -> None:
        """Count the answer to the cell that was asked, and move on to the next."""
        cell = self.cell
        if cell is None:
            return
        if not is_right:
            self._missed.append(cell)
        self.answered += 1


def _draw(candidates: list[PricedCell], count: int, rng: random.Random) -> list[str]:
    """Draw different cells, the costlier ones more often.

    By the price itself nearly every pair would be two tens, so its square root is the weight.
    """
    weights = {each.cell: math.sqrt(each.price(None) + _LEAST_PRICE) for each in candidates}
    drawn = []
    for _ in range(count):
        [cell] = rng.choices(list(weights), list(weights.values()))
        del weights[cell]
        drawn.append(cell)
    return drawn
