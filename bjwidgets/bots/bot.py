"""`Bot`: a player that you make from functions of your own."""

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

    `play` returns an action. `bet` returns dollars, or 0 to sit out, and without it the bot bets
    the minimum. `insure` returns True or False, and without it the bot never insures.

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
        _check_function("play", play)
        if bet is not None:
            _check_function("bet", bet)
        if insure is not None:
            _check_function("insure", insure)
        self._play = play
        self._bet = bet
        self._insure = insure

    def play(self, view: View) -> Action | str:
        """Return the action for `view.hand`."""
        return self._play(view)

    def bet(self, view: View) -> Dollars:
        """Return the dollars to bet on the next deal."""
        if self._bet:
            return self._bet(view)
        return view.rules.min_bet

    def insure(self, view: View) -> bool:
        """Say whether to take insurance."""
        if self._insure:
            return self._insure(view)
        return False

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r})"


def _check_function(role: str, function: object) -> None:
    if not callable(function):
        raise ValueError(f"{role} must be a function of a view, not {quoted(function)}.")
