"""A bot made of functions."""

from collections.abc import Callable
from decimal import Decimal

from bjwidgets.core.actions import Action
from bjwidgets.core.errors import quoted
from bjwidgets.core.player import Player
from bjwidgets.core.seat import checked_name
from bjwidgets.core.view import View

Dollars = int | float | Decimal | str


class Bot(Player):
    """A player of your own. Each function is given a `View`.

    `play` returns an action, `bet` dollars (the minimum by default; 0 sits out), and `insure`
    True or False (never by default).

    >>> Bot("Mine", play=lambda view: "hit" if view.hand.total < 17 else "stand")
    Bot('Mine')
    """

    def __init__(
        self,
        name: str,
        play: Callable[[View], Action | str],
        bet: Callable[[View], Dollars] | None = None,
        insure: Callable[[View], bool] | None = None,
    ) -> None:
        self.name = checked_name(name, ())
        for role, function in ("play", play), ("bet", bet), ("insure", insure):
            if not callable(function) and (function is not None or role == "play"):
                raise ValueError(f"{role} must be a function of a view, not {quoted(function)}.")
        self._play, self._bet, self._insure = play, bet, insure

    def play(self, view: View) -> Action | str:
        """Return the action for `view.hand`."""
        return self._play(view)

    def bet(self, view: View) -> Dollars:
        """Return the dollars to bet on the next deal."""
        return self._bet(view) if self._bet else view.rules.min_bet

    def insure(self, view: View) -> bool:
        """Say whether to take insurance."""
        return self._insure(view) if self._insure else False

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"
