"""Blackjack as Jupyter widgets. `play()` opens a table; `Table` is the same game for code."""

from importlib import import_module
from typing import TYPE_CHECKING, Final

from bjwidgets.core.actions import Action
from bjwidgets.core.errors import IllegalMove
from bjwidgets.core.rules import CASINO, CLASSIC, EUROPEAN, VEGAS, Rules
from bjwidgets.core.table import Table
from bjwidgets.core.view import View

if TYPE_CHECKING:
    from bjwidgets.bots import BasicBot, Bot, CountingBot, DealerBot, PerfectBot
    from bjwidgets.challenge.class_results import class_results
    from bjwidgets.counting.indices import indices
    from bjwidgets.counting.systems import count_system
    from bjwidgets.homework.checking import check
    from bjwidgets.homework.marking import mark
    from bjwidgets.lab.simulation import compare, simulate
    from bjwidgets.odds import advise, basic_strategy, dealer_odds, evaluate, house_edge
    from bjwidgets.odds.chart_file import read_chart
    from bjwidgets.session.sheet import to_dataframe
    from bjwidgets.storage import load, open_table, save
    from bjwidgets.ui import play

__all__ = [
    "CASINO",
    "CLASSIC",
    "EUROPEAN",
    "VEGAS",
    "Action",
    "BasicBot",
    "Bot",
    "CountingBot",
    "DealerBot",
    "IllegalMove",
    "PerfectBot",
    "Rules",
    "Table",
    "View",
    "advise",
    "basic_strategy",
    "check",
    "class_results",
    "compare",
    "count_system",
    "dealer_odds",
    "evaluate",
    "house_edge",
    "indices",
    "load",
    "mark",
    "open_table",
    "play",
    "read_chart",
    "save",
    "simulate",
    "to_dataframe",
]

# Heavy parts load on first use, so a script that wants only `Table` starts at once.
_LAZY: Final = {
    "play": "ui",
    "check": "homework.checking",
    "mark": "homework.marking",
    "read_chart": "odds.chart_file",
    "count_system": "counting.systems",
    "indices": "counting.indices",
    "class_results": "challenge.class_results",
    **dict.fromkeys(("compare", "simulate"), "lab.simulation"),
    **dict.fromkeys(("BasicBot", "Bot", "CountingBot", "DealerBot", "PerfectBot"), "bots"),
    **dict.fromkeys(("advise", "basic_strategy", "dealer_odds", "evaluate", "house_edge"), "odds"),
    **dict.fromkeys(("load", "open_table", "save"), "storage"),
    "to_dataframe": "session.sheet",
}

if not TYPE_CHECKING:  # a type checker would otherwise accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
