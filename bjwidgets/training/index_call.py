"""What the indices say about one decision, and the sentences that say so."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import Final

from bjwidgets.core.actions import Action
from bjwidgets.core.view import View
from bjwidgets.counting.index_play import IndexPlay
from bjwidgets.counting.plays import Indices
from bjwidgets.counting.systems import CountSystem
from bjwidgets.training.counts import count_name, signed
from bjwidgets.training.words import play_name


class _CountIs(Enum):
    """What may be said of the count."""

    WHOLE = auto()
    ROUNDED = auto()
    IN_RANGE = auto()
    OUT_OF_RANGE = auto()


#: What an index calls for, in the present and in the past.
_CALLS: Final = {
    _CountIs.WHOLE: (
        "The {count_name} is {count}, so it says {play}.",
        "The {count_name} was {count}, so it said {play}.",
    ),
    _CountIs.ROUNDED: (
        "The {count_name} rounds down to {count}, so it says {play}.",
        "The {count_name} rounded down to {count}, so it said {play}.",
    ),
    _CountIs.IN_RANGE: (
        "The {count_name} is in that range, so it says {play}.",
        "The {count_name} was in that range, so it said {play}.",
    ),
    _CountIs.OUT_OF_RANGE: (
        "The {count_name} is outside that range, so it says {play}.",
        "The {count_name} was outside that range, so it said {play}.",
    ),
}
#: If the count has not reached an index for one of these, that only rules the play out. It does
#: not say how to play the hand instead.
_ONLY_RULED_OUT: Final = (Action.SURRENDER, Action.SPLIT)
_RULINGS_OUT: Final = {
    _CountIs.WHOLE: (
        "The {count_name} is {count}, so it says not to {ruled_out}. That leaves {play}.",
        "The {count_name} was {count}, so it said not to {ruled_out}. That left {play}.",
    ),
    _CountIs.ROUNDED: (
        "The {count_name} rounds down to {count}, so it says not to {ruled_out}. "
        "That leaves {play}.",
        "The {count_name} rounded down to {count}, so it said not to {ruled_out}. "
        "That left {play}.",
    ),
    _CountIs.OUT_OF_RANGE: (
        "The {count_name} is outside that range, so it says not to {ruled_out}. "
        "That leaves {play}.",
        "The {count_name} was outside that range, so it said not to {ruled_out}. That left {play}.",
    ),
}


@dataclass(frozen=True)
class IndexCall:
    """The `action` that an index `play` calls for at a `count`."""

    view: View
    system: CountSystem
    count: float
    action: Action
    play: IndexPlay

    @property
    def rule(self) -> str:
        """The index play in a sentence, without the count."""
        index = signed(self.play.at or 0)
        if self.play.is_upward:
            return f"{self.system.name} index: {self.play.action} at {index} or more."
        return f"{self.system.name} index: {self.play.action} at {index} or less."

    def line(self, *, is_past: bool, tells_count: bool = True) -> str:
        """Name the index and what it calls for. A count that is being quizzed is left out."""
        wordings = _CALLS
        if self.play.action in _ONLY_RULED_OUT and not self.play.applies(self.count):
            wordings = _RULINGS_OUT
        present, past = wordings[self._count_is(tells_count)]
        wording = past if is_past else present
        finding = wording.format(
            count_name=count_name(self.system),
            count=signed(math.floor(self.count)),
            ruled_out=self.play.action,
            play=play_name(self.view, self.action),
        )
        return f"{self.rule} {finding}"

    def _count_is(self, tells_count: bool) -> _CountIs:
        if not tells_count:
            if self.play.applies(self.count):
                return _CountIs.IN_RANGE
            return _CountIs.OUT_OF_RANGE
        if self.count == math.floor(self.count):
            return _CountIs.WHOLE
        return _CountIs.ROUNDED


def index_call(view: View, plays: Indices | None) -> IndexCall | None:
    """Return the call for the hand in turn, or None if no index bears on it."""
    if plays is None or view.hand is None:
        return None
    action, play = plays.play(view)
    if not play:
        return None
    return IndexCall(view, plays.system, plays.system.count(view), action, play)
