"""Practice's "Index plays": hands to decide at a given count."""

import random
from functools import partial
from typing import Final

from bjwidgets.core.actions import Action
from bjwidgets.core.view import View
from bjwidgets.counting.plays import Indices
from bjwidgets.session.session import Session
from bjwidgets.training import drill, index_drill
from bjwidgets.training.counts import count_name, signed
from bjwidgets.training.index_call import IndexCall
from bjwidgets.training.words import situation
from bjwidgets.ui.panels.drills.hand_drill import DrillHand, Marking, Topic
from bjwidgets.ui.table.index_source import IndexSource
from bjwidgets.ui.text import drill_text

_NOT_CHOSEN: Final = "<p>Under <b>Index plays</b>, below, choose how many to learn.</p>"
_NO_PLAYS: Final = "<p>With these rules the count decides no play.</p>"
_HOW_TO_ANSWER: Final = "<p>Play each hand as the indices say for the count shown.</p>"


class IndexTopic(Topic):
    """Deals a hand and a count. There is no shoe, so the index alone marks the answer."""

    def __init__(self, session: Session, source: IndexSource) -> None:
        self._session = session
        self._source = source
        self._rng = random.Random()
        self._plays: Indices | None = None

    def catch_up(self, _view: View) -> bool:
        """Follow the index plays that the player has chosen, and say whether they have changed."""
        plays = self._source.plays()
        has_changed = plays != self._plays
        self._plays = plays
        return has_changed

    def deal(self, _kind: str, last_cell: str) -> DrillHand | None:
        """Return a hand and its count, or None if there is no index play to ask about."""
        if not self._plays:
            return None
        picked = index_drill.pick(self._session.progress, self._plays, self._rng, last_cell)
        if picked is None:
            return None
        cell, call = picked
        return DrillHand(cell, call.view, _picture(call), partial(_judge, call))

    def remember(self, hand: DrillHand, _answer: Action, *, is_right: bool) -> None:
        """Add the answer to the scores that are kept with the game."""
        self._session.record(partial(drill.remember, cell=hand.cell, is_right=is_right))

    def score(self) -> str:
        """Return the score for index plays."""
        progress = self._session.progress
        owed = 0
        if self._plays:
            owed = drill.owed_cells(progress, index_drill.cells(self._plays))
        return drill_text.score(progress, {index_drill.KIND: "Index plays"}, owed)

    def instructions(self, *, has_hand: bool) -> str:
        """Say how to answer, or why there is nothing to answer."""
        if has_hand:
            return _HOW_TO_ANSWER
        if self._plays is not None:
            return _NO_PLAYS
        if self._session.settings.has_indices:
            return self._source.working
        return _NOT_CHOSEN


def _picture(call: IndexCall) -> str:
    count = f"{call.system.name} {count_name(call.system)} <b>{signed(call.count)}</b>"
    return f'<p class="bj-given">{count}</p>' + drill_text.hands(call.view, "You")


def _judge(call: IndexCall, answer: Action) -> Marking:
    is_right = answer is call.action
    play = drill_text.marked(answer.title(), is_right=is_right)
    feedback = f"<p>Last hand: {play} {situation(call.view)}. {call.line(is_past=True)}</p>"
    return Marking(is_right, feedback)
