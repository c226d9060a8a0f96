"""What the indices say about one decision, and the sentences that say so."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Final

from bjwidgets.core.actions import Action
from bjwidgets.core.view import View
from bjwidgets.counting.index_play import IndexPlay
from bjwidgets.counting.options import Rounding
from bjwidgets.counting.plays import Indices
from bjwidgets.counting.systems import CountSystem
from bjwidgets.locale import Phrase, phrase, say, say_in
from bjwidgets.training.counts import signed
from bjwidgets.training.words import action_name, play_name


class _CountIs(Enum):
    """What may be said of the count."""

    WHOLE = auto()
    ROUNDED_DOWN = auto()
    ROUNDED = auto()
    IN_RANGE = auto()
    OUT_OF_RANGE = auto()


#: If the count has not reached an index for one of these, that only rules the play out. It does
#: not say how to play the hand instead.
_ONLY_RULED_OUT: Final = (Action.SURRENDER, Action.SPLIT)
#: For each thing that may be said of the count, a sentence in the present and one in the past.
_Wordings = dict[_CountIs, tuple[Phrase, Phrase]]


def _calls(**places: str) -> _Wordings:
    """Return the ways to say what an index calls for."""
    return {
        _CountIs.WHOLE: (
            phrase("{the_count} is {count}, so it says {play}.", **places),
            phrase("{the_count} was {count}, so it said {play}.", **places),
        ),
        _CountIs.ROUNDED_DOWN: (
            phrase("{the_count} rounds down to {count}, so it says {play}.", **places),
            phrase("{the_count} rounded down to {count}, so it said {play}.", **places),
        ),
        _CountIs.ROUNDED: (
            phrase("{the_count} rounds to {count}, so it says {play}.", **places),
            phrase("{the_count} rounded to {count}, so it said {play}.", **places),
        ),
        _CountIs.IN_RANGE: (
            phrase("{the_count} is in that range, so it says {play}.", **places),
            phrase("{the_count} was in that range, so it said {play}.", **places),
        ),
        _CountIs.OUT_OF_RANGE: (
            phrase("{the_count} is outside that range, so it says {play}.", **places),
            phrase("{the_count} was outside that range, so it said {play}.", **places),
        ),
    }


def _rulings_out(**places: str) -> _Wordings:
    """Return the ways to say what an index rules out, and what that leaves."""
    return {
        _CountIs.WHOLE: (
            phrase(
                "{the_count} is {count}, so it says not to {ruled_out}. That leaves {play}.",
                **places,
            ),
            phrase(
                "{the_count} was {count}, so it said not to {ruled_out}. That left {play}.",
                **places,
            ),
        ),
        _CountIs.ROUNDED_DOWN: (
            phrase(
                "{the_count} rounds down to {count}, so it says not to {ruled_out}. "
                "That leaves {play}.",
                **places,
            ),
            phrase(
                "{the_count} rounded down to {count}, so it said not to {ruled_out}. "
                "That left {play}.",
                **places,
            ),
        ),
        _CountIs.ROUNDED: (
            phrase(
                "{the_count} rounds to {count}, so it says not to {ruled_out}. That leaves {play}.",
                **places,
            ),
            phrase(
                "{the_count} rounded to {count}, so it said not to {ruled_out}. That left {play}.",
                **places,
            ),
        ),
        _CountIs.OUT_OF_RANGE: (
            phrase(
                "{the_count} is outside that range, so it says not to {ruled_out}. "
                "That leaves {play}.",
                **places,
            ),
            phrase(
                "{the_count} was outside that range, so it said not to {ruled_out}. "
                "That left {play}.",
                **places,
            ),
        ),
    }


def _the_count(system: CountSystem) -> str:
    """Name the count that a system plays by."""
    if system.is_balanced:
        return say_in("the subject of a sentence", "The true count")
    return say_in("the subject of a sentence", "The running count")


@dataclass(frozen=True)
class IndexCall:
    """The `action` that an index `play` calls for at a `count`, which is not yet rounded."""

    view: View
    system: CountSystem
    count: float
    action: Action
    play: IndexPlay

    @property
    def whole_count(self) -> int:
        """The count as the system rounds it."""
        return self.system.rounding.whole(self.count)

    @property
    def rule(self) -> str:
        """The index play in a sentence, without the count."""
        places = {
            "system": self.system.name,
            "play": action_name(self.play.action),
            "index": signed(self.play.at or 0),
        }
        if self.play.is_upward:
            return say("{system} index: {play} at {index} or more.", **places)
        return say("{system} index: {play} at {index} or less.", **places)

    def line(self, *, is_past: bool, tells_count: bool = True) -> str:
        """Name the index and what it calls for. A count that is being quizzed is left out."""
        places = {
            "the_count": _the_count(self.system),
            "count": signed(self.whole_count),
            "play": play_name(self.view, self.action),
        }
        if self.play.action in _ONLY_RULED_OUT and not self.play.applies(self.whole_count):
            wordings = _rulings_out(ruled_out=action_name(self.play.action), **places)
        else:
            wordings = _calls(**places)
        present, past = wordings[self._count_is(tells_count)]
        finding = past if is_past else present
        return f"{self.rule} {finding}"

    def _count_is(self, tells_count: bool) -> _CountIs:
        if not tells_count:
            if self.play.applies(self.whole_count):
                return _CountIs.IN_RANGE
            return _CountIs.OUT_OF_RANGE
        if self.count == self.whole_count:
            return _CountIs.WHOLE
        if self.system.rounding is Rounding.FLOOR:
            return _CountIs.ROUNDED_DOWN
        return _CountIs.ROUNDED


def index_call(view: View, plays: Indices | None) -> IndexCall | None:
    """Return the call for the hand in turn, or None if no index bears on it."""
    if plays is None or view.hand is None:
        return None
    action, play = plays.play(view)
    if not play:
        return None
    system = plays.system
    count = system.unrounded(system.running_count(view), sum(view.unseen))
    return IndexCall(view, system, count, action, play)
