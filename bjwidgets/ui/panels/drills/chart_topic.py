"""Practice's "Basic strategy": hands to decide by the chart."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar

from bjwidgets.core.actions import Action
from bjwidgets.core.history import Decision
from bjwidgets.core.money import Amount
from bjwidgets.core.rules import Rules
from bjwidgets.core.view import View
from bjwidgets.locale import Words, phrase, phrase_in, say
from bjwidgets.session.session import Session
from bjwidgets.training.drill import BET
from bjwidgets.training.judge import Basis
from bjwidgets.ui.panels.drills.hand_drill import DrillHand, Marking, Topic
from bjwidgets.ui.panels.standing_source import StandingSource
from bjwidgets.ui.text import coach_text, drill_text, progress_text


class ChartTopic(Topic):
    """Deals the hands that the learner's record says are due, and marks answers by the chart."""

    kinds: ClassVar[Mapping[str, Words]] = {
        "": phrase_in("a kind of hand to practise", "All"),
        "hard": phrase_in("a kind of hand to practise", "Hard"),
        "soft": phrase_in("a kind of hand to practise", "Soft"),
        "pair": phrase_in("a kind of hand to practise", "Pairs"),
    }

    def __init__(self, session: Session, source: StandingSource) -> None:
        self._session = session
        self._source = source
        #: The table's rules, or None while their odds are being worked out.
        self._rules: Rules | None = None
        #: The cells that the learner has asked to practise, which come before any that are due.
        self._wanted: list[str] = []

    def ask_first(self, cells: Sequence[str]) -> None:
        """Have these cells dealt next, in their order."""
        self._wanted = list(cells)

    def catch_up(self, view: View) -> bool:
        """Follow the table's rules, and say whether they have changed."""
        rules = view.rules if self._source.standing() else None
        has_changed = rules != self._rules
        self._rules = rules
        return has_changed

    def deal(self, kind: str, last_cell: str) -> DrillHand | None:
        """Return a hand of the chosen kind, or None until the odds have come."""
        if self._rules is None:
            return None
        learning = self._session.learning
        wanted = [cell for cell in self._wanted if cell.startswith(kind)]
        cell = wanted[0] if wanted else learning.next_cell(self._rules, kind, last_cell)
        view = learning.deal(cell, self._rules)
        player = phrase("You, betting {bet}", bet=Amount(BET))
        picture = partial(drill_text.hands, view, player)
        return DrillHand(cell, view, picture, partial(_judge, view))

    def remember(self, hand: DrillHand, answer: Action, *, is_right: bool) -> None:
        """Put the answer in the learner's record."""
        self._session.learning.answer(hand.view, answer, is_right=is_right)
        if hand.cell in self._wanted:
            self._wanted.remove(hand.cell)

    def score(self) -> str:
        """Return the score for each kind of hand, and for the count quiz at the table."""
        if self._rules is None:
            return ""
        scores = dict(self._session.learning.scores())
        for key in "asked count", "right count":  # the quiz's score stays with the game
            scores[key] = self._session.progress.get(key, 0)
        return drill_text.score(
            scores, {**self.kinds, "count": phrase_in("the count quiz's score", "Counts")}
        )

    def instructions(self, *, has_hand: bool) -> str:
        """Ask for a play, or say why there is no hand yet."""
        if not has_hand:
            return progress_text.working()
        question = say("How would you play this hand?")
        return f"<p>{question}</p>"


def _judge(view: View, answer: Action) -> Marking:
    decision = Decision(view, answer)
    by_the_chart = Basis()
    feedback = coach_text.verdict(decision, by_the_chart, label=say("Last hand"))
    return Marking(by_the_chart.mistake(decision) is None, feedback)
