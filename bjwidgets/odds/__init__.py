"""Exact odds for any rules and any shoe. docs/odds.md says what is exact.

The mathematics is best read in this order. Each module explains its step with a small example.

1. `draws` lists every set of cards that a hand can take.
2. `chances` gives the chance of drawing such a set.
3. `dealer` adds those chances up to say how the dealer's hand ends.
4. `removals` does the same for thousands of shoes at once. It is only there for speed.
5. `hands` values standing, hitting and doubling.
6. `splits` values splitting.
7. `advice` answers for one hand, and `edge` for a whole round.
8. `quiz` asks a bot about every hand, so that `edge` can score it, and `bot_costs` says which hands
   cost it most.

Everywhere, a *shoe* is ten counts: its aces, its twos, and so on up to its ten-values. So the
count for a card's `value` is `shoe[value - 1]`.
"""

from bjwidgets.odds.advice import Advice, advise, dealer_odds, evaluate
from bjwidgets.odds.chart import Chart, basic_strategy
from bjwidgets.odds.edge import chart_action, house_edge

__all__ = [
    "Advice",
    "Chart",
    "advise",
    "basic_strategy",
    "chart_action",
    "dealer_odds",
    "evaluate",
    "house_edge",
]
