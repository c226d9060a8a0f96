"""The finished rounds of a game, rebuilt on demand from its events."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple, overload

from bjwidgets.core import events as ev
from bjwidgets.core.actions import Action
from bjwidgets.core.errors import counted
from bjwidgets.core.hand import Hand
from bjwidgets.core.log import Log
from bjwidgets.core.numbers import whole_number
from bjwidgets.core.seat import Seat
from bjwidgets.core.state import State
from bjwidgets.core.view import View


class Decision(NamedTuple):
    """What the player in turn could see, and what they chose."""

    view: View
    action: Action


@dataclass(frozen=True, repr=False)
class Round:
    """A finished round. `view` is the table once every bet was settled."""

    view: View
    decisions: tuple[Decision, ...]
    #: Every event since the round before ended.
    events: Sequence[ev.Event] = field(compare=False)
    #: The state before the first of those events.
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
    """Yield each of a round's events with the state after it.

    The state is the same object every time, so copy it if it is to be kept.
    """
    state = round_.before.copy()
    for event in round_.events:
        event.apply(state)
        yield event, state


class History(Sequence[Round]):
    """A game's finished rounds. It grows as the game goes on."""

    def __init__(self, log: Log, count_rounds: Callable[[], int]) -> None:
        self._log = log
        # The log cannot be asked, since it may end in the events of an interrupted command.
        self._count_rounds = count_rounds

    def __len__(self) -> int:
        return self._count_rounds()

    @overload
    def __getitem__(self, index: int) -> Round: ...
    @overload
    def __getitem__(self, index: slice) -> list[Round]: ...
    def __getitem__(self, index: int | slice) -> Round | list[Round]:
        if isinstance(index, slice):
            return self._rounds_in(index)
        return self._round_at(index)

    def __iter__(self) -> Iterator[Round]:
        return self.rounds_from(0)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]  # it grows

    def __repr__(self) -> str:
        return f"<History of {counted(len(self), 'round')}>"

    def rounds_from(self, first: int) -> Iterator[Round]:
        """Yield the rounds from index `first` on, each made only when it is asked for."""
        log = self._log
        state = log.state_at(log.starts[first])
        for index in range(first, len(self)):
            before = state.copy()
            events = log.events[log.starts[index] : log.starts[index + 1]]
            decisions = []
            for event in events:
                if isinstance(event, ev.Acted):
                    decisions.append(Decision(state.view(), event.action))
                event.apply(state)
            yield Round(state.view(), tuple(decisions), events, before)

    def _round_at(self, index: int) -> Round:
        number = whole_number(index)  # the index may have come out of an array or a DataFrame
        if number is not None:
            index = number
        count = len(self)
        if not -count <= index < count:
            raise IndexError(f"There is no history[{index}]: {count} rounds have finished.")
        from_start = range(count)[index]
        return next(self.rounds_from(from_start))

    def _rounds_in(self, part: slice) -> list[Round]:
        indices = range(len(self))[part]
        if indices and indices.step == 1:  # one replay serves for them all
            return list(islice(self.rounds_from(indices.start), len(indices)))
        return [self._round_at(index) for index in indices]
