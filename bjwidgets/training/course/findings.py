"""All that the course takes from the exact odds."""

from typing import NamedTuple

from bjwidgets.charts.chart import PlainChart
from bjwidgets.charts.rows import UP_CARDS
from bjwidgets.core.rules import Rules


class Findings(NamedTuple):
    """The best chart for some rules, and what playing by it loses, in bets a round."""

    chart: PlainChart
    house_edge: float
    #: How much more a round loses if a blackjack pays 6:5 than if it pays 3:2.
    cost_of_six_to_five: float


def findings_for(rules: Rules) -> Findings:
    """Work out the findings. It takes a moment, so a page has it done in the background."""
    from bjwidgets.odds import basic_strategy, house_edge  # NumPy loads only now

    short_pay = house_edge(rules.replace(blackjack_pays="6:5"))
    full_pay = house_edge(rules.replace(blackjack_pays="3:2"))
    best = basic_strategy(rules)
    # A plain chart can be handed to a Python that has no NumPy yet, as the static site's may be.
    chart = PlainChart(rules, tuple(best.column(up) for up in sorted(UP_CARDS)))
    return Findings(chart, house_edge(rules), short_pay - full_pay)
