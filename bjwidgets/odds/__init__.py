"""Exact odds for any rules and any shoe. docs/odds.md explains the method."""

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
