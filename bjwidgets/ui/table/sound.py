"""Which sounds a draw calls for. sound.js makes them."""

from collections.abc import Iterable

from bjwidgets.core import events as ev
from bjwidgets.core.hand import Outcome
from bjwidgets.core.view import View
from bjwidgets.session.seating import Seating


def cues(shown: Iterable[ev.Event], view: View, seating: Seating) -> list[str]:
    """Return the sounds for events that have just been shown, each once."""
    sounds = []
    for event in shown:
        sound = _cue(event, view, seating)
        if sound and sound not in sounds:
            sounds.append(sound)
    return sounds


def _cue(event: ev.Event, view: View, seating: Seating) -> str:
    match event:
        case ev.CardDealt() | ev.HoleDealt() | ev.DealerDrew() | ev.HoleShown():
            return "card"
        case ev.BetPlaced() | ev.BetOffered() | ev.Rebought():
            return "chips"
        case ev.Acted(action="double" | "split" | "insure"):
            return "chips"
        case ev.Shuffled() if view.rules.penetration:
            return "shuffle"
        case ev.RoundEnded() if not view.in_round:
            return _result(view, seating)
    return ""


def _result(view: View, seating: Seating) -> str:
    """Return how the round ended for the visitor, or for the whole table if they only watched."""
    played = [seat for seat in view.seats if seat.hands]
    own = [seat for seat in played if seating.holds(seat) and not seat.bot]
    seats = own or played
    if any(hand.outcome is Outcome.BLACKJACK for seat in seats for hand in seat.hands):
        return "natural"
    cents = sum(seat.net_cents for seat in seats)
    if cents > 0:
        return "win"
    if cents < 0:
        return "lose"
    return "push"
