"""What there is to learn under some rules: each cell's right play, and the price of each slip."""

from functools import lru_cache
from typing import NamedTuple

from bjwidgets.core.actions import Action
from bjwidgets.core.rules import Rules
from bjwidgets.training import drill


class PricedCell(NamedTuple):
    """One cell, with the chart's code for it, and what each wrong play costs in bets a round."""

    cell: str
    code: str
    prices: dict[Action, float]

    @property
    def fact(self) -> str:
        """The key of this cell's memory in a record."""
        return f"{self.cell} {self.code}"

    def price(self, slip: Action | None) -> float:
        """Return what a wrong play costs. If none is known, the next best play is assumed."""
        price = min(self.prices.values())
        if slip in self.prices:
            price = self.prices[slip]
        # A chart goes by two cards, so on longer hands a slip can be a hair better.
        return max(price, 0.0)


@lru_cache(maxsize=8)
def syllabus(rules: Rules) -> dict[str, PricedCell]:
    """Return each cell that is drilled, with its right play and its prices."""
    from bjwidgets.odds.edge import best_column  # loads NumPy
    from bjwidgets.odds.slips import slip_prices

    priced_cells = {}
    for cell in drill.CELLS:
        row, up = drill.read_cell(cell)
        code = best_column(rules, up)[row]
        priced_cells[cell] = PricedCell(cell, code, slip_prices(rules, up)[row])
    return priced_cells
