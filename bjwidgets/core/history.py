"""The finished rounds of a game, rebuilt on demand from its events."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Final, NamedTuple, overload

from bjwidgets.core import events as ev
from bjwidgets.core.actions import Action
from bjwidgets.core.cards import Card
from bjwidgets.core.errors import counted
from bjwidgets.core.hand import Hand
from bjwidgets.core.numbers import whole_number
from bjwidgets.core.seat import Seat
from bjwidgets.core.state import State
from bjwidgets.core.view import View

if TYPE_CHECKING:
    from bjwidgets.core.game import Game

#: A state is kept this often, so that any round is a short replay away.
_EVENTS_A_MARK: Final = 500


class Decision(NamedTuple):
    """What the player in turn could see, and what they chose."""

    view: View
    action: Action


@dataclass(frozen=True, repr=False)
class Round:
    """A finished round. `view` is the table once every bet was settled."""

    view: View
    decisions: tuple[Decision, ...]
    #: Each event since the round before, and the state that the first of them changed.
    events: Sequence[ev.Event] = field(compare=False)
    before: State = field(compare=False)

    @property
    def number(self) -> int:
        """The round's place in the game, from 1."""
        return self.view.round

    @property
    def dealer(self) -> Hand:
        """The dealer's finished hand."""
        return self.view.dealer

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The seats that played, with their settled hands and the balances that they left."""
        return tuple(seat for seat in self.view.seats if seat.hands)

    def __repr__(self) -> str:
        return f"Round {self.number}\n{self.view!r}"

    def _repr_svg_(self) -> str:
        return self.view._repr_svg_()


def replay(round_: Round) -> Iterator[tuple[ev.Event, State]]:
    """Yield each event since the round before, with the one state that they move on."""
    state = round_.before.copy()
    for event in round_.events:
        event.apply(state)
        yield event, state


class CardsOut(NamedTuple):
    """The cards that stayed on the felt at the last shuffle, and those dealt since, in order."""

    held: list[Card]
    dealt: list[Card]


class Log:
    """A game's events, as one pointer each.

    A write names the place that it follows, and replaces what an interrupted one left there.
    """

    def __init__(self, state: State) -> None:
        self.events: list[ev.Event] = []
        #: Where each round's events start.
        self.starts = [0]
        self._marks = [(0, state)]

    def add(self, place: int, events: Sequence[ev.Event], state: State) -> int:
        """Write events that led to `state`, and return the place after them."""
        while self.starts[-1] > place:
            self.starts.pop()
        while self._marks[-1][0] > place:
            self._marks.pop()
        self.events[place:] = events
        if state.round - state.in_round >= len(self.starts):
            self.starts += [
                at for at, e in enumerate(events, place + 1) if type(e) is ev.RoundEnded
            ]
        if len(self.events) - self._marks[-1][0] >= _EVENTS_A_MARK:
            self._marks.append((len(self.events), state.copy()))
        return len(self.events)

    def play(self, place: int, events: Sequence[ev.Event], state: State) -> int:
        """Apply events to `state` and write them, and return the place after them."""
        for first in range(0, len(events) + 1, _EVENTS_A_MARK):
            some = events[first : first + _EVENTS_A_MARK]
            for event in some:
                event.apply(state)
            place = self.add(place, some, state)
        return place

    def state_at(self, place: int) -> State:
        """Return the state after the first `place` events."""
        start, mark = self._marks[bisect_right(self._marks, place, key=lambda each: each[0]) - 1]
        state = mark.copy()
        for event in self.events[start:place]:
            event.apply(state)
        return state

    def cards_out(self, hole: Card | None) -> CardsOut:
        """Return the cards that are not in the shoe. `hole` is the one that is face down now."""
        held: list[Card] = []
        dealt: list[Card] = []
        is_before_shuffle = False
        rounds_hole = hole
        # Going backwards, a hole card is shown before it is dealt, so it is known by then.
        for event in reversed(self.events):
            pile = held if is_before_shuffle else dealt
            if isinstance(event, ev.CardDealt | ev.DealerDrew):
                pile.append(event.card)
            elif isinstance(event, ev.HoleShown):
                rounds_hole = event.card
            elif isinstance(event, ev.HoleDealt) and rounds_hole:
                pile.append(rounds_hole)
            elif isinstance(event, ev.Shuffled):
                is_before_shuffle = True
            elif is_before_shuffle and isinstance(event, ev.RoundStarted | ev.RoundEnded):
                break  # only the cards of the round in which it was shuffled stayed out
        return CardsOut(held[::-1], dealt[::-1])


class History(Sequence[Round]):
    """A game's finished rounds. It grows as the game goes on."""

    def __init__(self, game: "Game") -> None:
        self._game = game

    def __len__(self) -> int:
        state = self._game.position.state
        return state.round - state.in_round

    @overload
    def __getitem__(self, index: int) -> Round: ...
    @overload
    def __getitem__(self, index: slice) -> list[Round]: ...
    def __getitem__(self, index: int | slice) -> Round | list[Round]:
        places = range(len(self))
        if not isinstance(index, slice):
            index = index if (number := whole_number(index)) is None else number
            if not -len(self) <= index < len(self):
                raise IndexError(f"There is no history[{index}]: {len(self)} rounds have finished.")
            return next(self.rounds_from(places[index]))
        wanted = places[index]
        if wanted and wanted.step == 1:
            return list(islice(self.rounds_from(wanted.start), len(wanted)))
        return [self[place] for place in wanted]

    def __iter__(self) -> Iterator[Round]:
        return self.rounds_from(0)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]  # it grows

    def __repr__(self) -> str:
        return f"<History of {counted(len(self), 'round')}>"

    def rounds_from(self, first: int) -> Iterator[Round]:
        """Yield the rounds after the first `first`, each made only when it is asked for."""
        log = self._game.log
        state = log.state_at(log.starts[first])
        for place in range(first, len(self)):
            before, decisions = state.copy(), []
            events = log.events[log.starts[place] : log.starts[place + 1]]
            for event in events:
                if isinstance(event, ev.Acted):
                    decisions.append(Decision(state.view(), event.action))
                event.apply(state)
            yield Round(state.view(), tuple(decisions), events, before)
