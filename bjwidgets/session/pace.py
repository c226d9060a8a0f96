"""How long events take to show. Screens wait this long, and so does a room's countdown."""

from typing import Final

from bjwidgets.core import events as ev
from bjwidgets.session.settings import Pace

#: How long each pace takes, as a multiple of the pauses below.
SLOWNESS: Final = {Pace.NORMAL: 1.0, Pace.SLOW: 1.8, Pace.FAST: 0.45, Pace.INSTANT: 0.0}
_CARD_SECONDS: Final = 0.28
_THINK_SECONDS: Final = 0.65


def pause(shown: ev.Event, coming: ev.Event) -> float:
    """Return the seconds between two events at the normal pace."""
    match shown, coming:
        case ev.RoundStarted() | ev.Acted(), ev.CardDealt() | ev.TurnBegan():
            return 0  # a click is answered at once
        case ev.CardDealt() as card, ev.TurnBegan() as turn:
            if card.seat == turn.seat and card.hand == turn.hand:
                return 0  # the same hand plays on
            return _THINK_SECONDS
        case ev.Acted(), ev.HoleShown():
            return _CARD_SECONDS
        case ev.TurnBegan(), _:
            return _THINK_SECONDS  # a bot seems to think
        case _, ev.HoleShown() | ev.Peeked():
            return _THINK_SECONDS
        case (
            ev.HoleShown() | ev.DealerDrew(),
            ev.DealerDrew() | ev.HandSettled() | ev.InsuranceSettled(),
        ):
            return _THINK_SECONDS  # there is time to read each of the dealer's totals
        case _, ev.CardDealt() | ev.HoleDealt() | ev.DealerDrew():
            return _CARD_SECONDS
    return 0
