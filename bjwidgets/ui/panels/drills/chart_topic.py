"""Practice's "Basic strategy": hands to decide by the chart."""

import random
from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from bjwidgets.core.actions import Action
from bjwidgets.core.history import Decision
from bjwidgets.core.view import View
from bjwidgets.session.session import Session
from bjwidgets.training import drill
from bjwidgets.training.judge import Basis
from bjwidgets.ui.panels.drills.hand_drill import DrillHand, Marking, Topic
from bjwidgets.ui.text import coach_text, drill_text


class ChartTopic(Topic):
    """Deals hands from the chart for the table's rules, and marks answers against it."""

    kinds: ClassVar[Mapping[str, str]] = {
        "": "All",
        "hard": "Hard",
        "soft": "Soft",
        "pair": "Pairs",
    }

    def __init__(self, session: Session) -> None:
        self._session = session
        self._rng = random.Random()
        self._rules = session.table.rules

    def catch_up(self, view: View) -> bool:
        """Follow the table's rules, and say whether they have changed."""
        has_changed = view.rules != self._rules
        self._rules = view.rules
        return has_changed

    def deal(self, kind: str, last_cell: str) -> DrillHand:
        """Return a hand of the chosen kind."""
        cell = drill.pick(self._session.progress, kind, self._rng, last_cell)
        view = drill.deal(cell, self._rules, self._rng)
        picture = drill_text.hands(view, "You, betting $10")
        return DrillHand(cell, view, picture, partial(_judge, view))

    def remember(self, hand: DrillHand, _answer: Action, *, is_right: bool) -> None:
        """Add the answer to the scores that are kept with the game."""
        self._session.record(partial(drill.remember, cell=hand.cell, is_right=is_right))

    def instructions(self, *, has_hand: bool) -> str:
        """Ask for a play."""
        return "<p>How would you play this hand?</p>" if has_hand else ""

    def score(self) -> str:
        """Return the score for each kind of hand, and for the count quiz at the table."""
        progress = self._session.progress
        labels = {**self.kinds, "count": "Counts"}
        return drill_text.score(progress, labels, drill.owed_cells(progress))


def _judge(view: View, answer: Action) -> Marking:
    decision = Decision(view, answer)
    by_the_chart = Basis()
    feedback = coach_text.verdict(decision, by_the_chart, label="Last hand")
    return Marking(by_the_chart.mistake(decision) is None, feedback)
