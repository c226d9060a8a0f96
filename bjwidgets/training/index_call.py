"""What the indices say about one decision, and the sentences that say so."""

import math
from dataclasses import dataclass

from bjwidgets.core.actions import Action
from bjwidgets.core.view import View
from bjwidgets.counting.index_play import IndexPlay
from bjwidgets.counting.plays import Indices
from bjwidgets.counting.systems import CountSystem
from bjwidgets.training.counts import count_name, signed
from bjwidgets.training.words import play_name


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
        direction = "more" if self.play.is_upward else "less"
        return f"{self.system.name} index: {self.play.action} at {index} or {direction}."

    def line(self, *, is_past: bool, tells_count: bool = True) -> str:
        """Name the index and what it calls for. A count that is being quizzed is left out."""
        count = f"The {count_name(self.system)} {self._count_clause(is_past, tells_count)}"
        says = "said" if is_past else "says"
        return f"{self.rule} {count}, so it {says} {play_name(self.view, self.action)}."

    def _count_clause(self, is_past: bool, tells_count: bool) -> str:
        """Say where the count stands, as in "is +2" or "was outside that range"."""
        is_or_was = "was" if is_past else "is"
        if not tells_count:
            side = "in" if self.play.applies(self.count) else "outside"
            return f"{is_or_was} {side} that range"
        whole = math.floor(self.count)
        if whole == self.count:
            return f"{is_or_was} {signed(whole)}"
        rounds = "rounded" if is_past else "rounds"
        return f"{rounds} down to {signed(whole)}"


def index_call(view: View, plays: Indices | None) -> IndexCall | None:
    """Return the call for the hand in turn, or None if no index bears on it."""
    if plays is None or view.hand is None:
        return None
    action, play = plays.play(view)
    if not play:
        return None
    return IndexCall(view, plays.system, plays.system.count(view), action, play)
