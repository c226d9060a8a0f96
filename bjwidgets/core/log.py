"""The log: every event of a game, in order."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Final, NamedTuple

from bjwidgets.core import events as ev
from bjwidgets.core.cards import Card
from bjwidgets.core.state import State

#: A copy of the state is kept this often, so that any round is a short replay away.
_EVENTS_PER_SNAPSHOT: Final = 500


class CardsOut(NamedTuple):
    """The cards that stayed on the felt at the last shuffle, and those dealt since, in order."""

    held: list[Card]
    dealt: list[Card]


class _Snapshot(NamedTuple):
    """The state after the first `place` events."""

    place: int
    state: State


def rounds_finished(state: State) -> int:
    """Return how many rounds have been played to their end."""
    if state.in_round:
        return state.round - 1
    return state.round


class Log:
    """A game's events. A place in the log is the number of events that come before it.

    A command that is interrupted may leave events here that never took effect. So every write
    says at which place it starts, and replaces whatever lies beyond.
    """

    def __init__(self, state: State) -> None:
        self.events: list[ev.Event] = []
        #: The place at which each round's events start.
        self.starts = [0]
        self._snapshots = [_Snapshot(0, state)]

    def add(self, place: int, events: Sequence[ev.Event], state: State) -> int:
        """Write the events that led to `state`, and return the place after them."""
        while self.starts[-1] > place:
            self.starts.pop()
        while self._snapshots[-1].place > place:
            self._snapshots.pop()
        self.events[place:] = events
        end = len(self.events)

        has_round_ended = rounds_finished(state) >= len(self.starts)
        if has_round_ended:
            for place_after, event in enumerate(events, place + 1):
                if type(event) is ev.RoundEnded:
                    self.starts.append(place_after)
        if end - self._snapshots[-1].place >= _EVENTS_PER_SNAPSHOT:
            self._snapshots.append(_Snapshot(end, state.copy()))
        return end

    def play(self, place: int, events: Sequence[ev.Event], state: State) -> int:
        """Apply events to `state` and write them, and return the place after them."""
        # They are written in batches, so that `add` takes its snapshots on the way.
        for first in range(0, len(events) + 1, _EVENTS_PER_SNAPSHOT):
            batch = events[first : first + _EVENTS_PER_SNAPSHOT]
            for event in batch:
                event.apply(state)
            place = self.add(place, batch, state)
        return place

    def state_at(self, place: int) -> State:
        """Return the state after the first `place` events."""
        taken_by_then = bisect_right(self._snapshots, place, key=lambda each: each.place)
        snapshot = self._snapshots[taken_by_then - 1]
        state = snapshot.state.copy()
        for event in self.events[snapshot.place : place]:
            event.apply(state)
        return state

    def cards_out(self, hole: Card | None) -> CardsOut:
        """Return the cards that are not in the shoe. `hole` is the one that is face down now."""
        held: list[Card] = []
        dealt: list[Card] = []
        pile = dealt
        hole_of_round = hole
        # Going backwards, a hole card is shown before it is dealt, so it is known by then.
        for event in reversed(self.events):
            if isinstance(event, ev.CardDealt | ev.DealerDrew):
                pile.append(event.card)
            elif isinstance(event, ev.HoleShown):
                hole_of_round = event.card
            elif isinstance(event, ev.HoleDealt) and hole_of_round:
                pile.append(hole_of_round)
            elif isinstance(event, ev.Shuffled):
                pile = held
            elif pile is held and isinstance(event, ev.RoundStarted | ev.RoundEnded):
                break  # only the cards of the round in which it was shuffled stayed out
        return CardsOut(held[::-1], dealt[::-1])
