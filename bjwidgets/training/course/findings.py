"""All that the course takes from the exact odds."""

from typing import NamedTuple

from bjwidgets.charts.chart import PlainChart
from bjwidgets.core.rules import Rules


class Findings(NamedTuple):
    """The chart for some rules, and two shares of a bet that are lost with perfect play."""

    chart: PlainChart
    house_edge: float
    #: How much more a round loses if a blackjack pays 6:5 than if it pays 3:2.
    cost_of_six_to_five: float


def findings_for(rules: Rules) -> Findings:
    """Work out the findings. It takes a moment, so a page has it done in the background."""
    from bjwidgets.odds import basic_strategy, house_edge  # NumPy loads only now

    short_pay = house_edge(rules.replace(blackjack_pays="6:5"))
    full_pay = house_edge(rules.replace(blackjack_pays="3:2"))
    return Findings(basic_strategy(rules), house_edge(rules), short_pay - full_pay)
