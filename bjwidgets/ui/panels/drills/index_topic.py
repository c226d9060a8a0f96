"""Practice's "Index plays": hands to decide at a given count."""

import random
from functools import partial
from typing import Final

from bjwidgets.core.actions import Action
from bjwidgets.core.view import View
from bjwidgets.counting.plays import Indices
from bjwidgets.locale import phrase, say
from bjwidgets.session.session import Session
from bjwidgets.training import drill, index_drill
from bjwidgets.training.counts import signed
from bjwidgets.training.index_call import IndexCall
from bjwidgets.training.words import action_heading, play_sentence
from bjwidgets.ui.panels.drills.hand_drill import DrillHand, Marking, Topic
from bjwidgets.ui.table.index_source import IndexSource
from bjwidgets.ui.text import drill_text

_NOT_CHOSEN: Final = phrase("Under <b>Index plays</b>, below, choose how many to learn.")
_NO_PLAYS: Final = phrase("With these rules the count decides no play.")
_HOW_TO_ANSWER: Final = phrase("Play each hand as the indices say for the count shown.")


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
        return DrillHand(cell, call.view, partial(_picture, call), partial(_judge, call))

    def remember(self, hand: DrillHand, _answer: Action, *, is_right: bool) -> None:
        """Add the answer to the scores that are kept with the game."""
        self._session.record(partial(drill.remember, cell=hand.cell, is_right=is_right))

    def score(self) -> str:
        """Return the score for index plays."""
        progress = self._session.progress
        owed = 0
        if self._plays:
            owed = drill.owed_cells(progress, index_drill.cells(self._plays))
        return drill_text.score(progress, {index_drill.KIND: say("Index plays")}, owed)

    def instructions(self, *, has_hand: bool) -> str:
        """Say how to answer, or why there is nothing to answer."""
        if has_hand:
            return f"<p>{_HOW_TO_ANSWER}</p>"
        if self._plays is not None:
            return f"<p>{_NO_PLAYS}</p>"
        if self._session.settings.has_indices:
            return self._source.working
        return f"<p>{_NOT_CHOSEN}</p>"


def _picture(call: IndexCall) -> str:
    places = {"system": call.system.name, "count": signed(call.count)}
    if call.system.is_balanced:
        count = say("{system} true count <b>{count}</b>", **places)
    else:
        count = say("{system} running count <b>{count}</b>", **places)
    return f'<p class="bj-given">{count}</p>' + drill_text.hands(call.view)


def _judge(call: IndexCall, answer: Action) -> Marking:
    is_right = answer is call.action
    label = say("Last hand")
    play = drill_text.marked(action_heading(answer), is_right=is_right)
    feedback = f"<p>{label}: {play_sentence(call.view, play)} {call.line(is_past=True)}</p>"
    return Marking(is_right, feedback)
