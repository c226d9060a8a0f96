"""The card count on the felt: shown, or asked for."""

from functools import partial
from typing import NamedTuple

import ipywidgets as w

from bjwidgets.core.cards import full_shoe
from bjwidgets.core.game import Game
from bjwidgets.core.rules import Rules
from bjwidgets.core.view import View
from bjwidgets.counting.systems import HI_LO, CountSystem
from bjwidgets.locale import phrase, say, write_number
from bjwidgets.session.session import Session
from bjwidgets.session.settings import Count
from bjwidgets.training import drill
from bjwidgets.training.counts import read_running_count, signed, tags_text, to_a_tenth
from bjwidgets.ui.browser.factory import WidgetFactory, mark, show_if


def quiz_plan(system: CountSystem, rules: Rules) -> str:
    """Say what the quiz will ask."""
    plan = say("Every third round the table asks for the running count.")
    return f"{plan} {tags_text(system, rules.decks)}"


class _Answer(NamedTuple):
    """The player's last answer to the quiz, and when it was asked for."""

    game: Game
    view: View
    system: CountSystem
    is_right: bool


class CountBox:
    """Shows the count in a line of `text`, or asks for it in a `field`."""

    def __init__(self, make: WidgetFactory, session: Session) -> None:
        self._session = session
        #: The table as the quiz is asking about it, or None while it is not asking.
        self._asked: View | None = None
        self._answer: _Answer | None = None
        self.text = make.html("bj-count")
        question = make.meaning(self._question)
        label = phrase("Running count?")
        self.field = make.field(w.Text, label, self._check_answer, "bj-key-k", question)
        show_if(self.field, is_shown=False)

    @property
    def is_asking(self) -> bool:
        """Whether the quiz is waiting for an answer."""
        return self._asked is not None

    def draw(self, view: View, *, is_due: bool, is_live: bool) -> None:
        """Show the count or the quiz. Only the live game is quizzed, and when a move `is_due`."""
        mode = self._session.settings.count
        system = self._session.settings.count_system
        is_quiz = mode is Count.QUIZ and is_live
        is_asking = is_quiz and is_due and self._has_question(view)
        self._asked = view if is_asking else None
        text = ""
        if mode is Count.SHOWN:
            text = _count_text(system, view)
        elif self._asked:
            text = tags_text(system, view.rules.decks)
        elif is_quiz:
            text = self._verdict(view) or quiz_plan(system, view.rules)
        self.text.value = f"<p>{text}</p>" if text else ""
        mark(self.text, "bj-live", is_quiz)
        show_if(self.field, is_asking)

    def _question(self) -> object:
        """Return what the right answer depends on, so that a late answer can be dropped."""
        if self._asked is None:
            return None
        return self._asked.unseen, self._session.settings.system

    def _has_question(self, view: View) -> bool:
        if view.unseen == full_shoe(view.rules.decks):
            return False
        # The quiz asks between rounds, unless the shoe is shuffled after every one.
        if view.in_round and view.rules.penetration:
            return False
        return drill.is_count_due(self._session.progress, view.round)

    def _verdict(self, view: View) -> str:
        """Say whether the last answer was right, or return "" if that is old news.

        The verdict outlasts the next round, since a click on Deal is one way to send an answer.
        """
        answer = self._answer
        if not answer or answer.game is not self._session.game:
            return ""
        system = self._session.settings.count_system
        if view.round > answer.view.round + 1 or answer.system != system:
            return ""
        count = signed(system.running_count(answer.view))
        is_still_so = view.unseen == answer.view.unseen
        if answer.is_right and is_still_so:
            return say("✓ Right: the count is <b>{count}</b>.", count=count)
        if answer.is_right:
            return say("✓ Right: the count was <b>{count}</b> when asked.", count=count)
        if is_still_so:
            return say("✗ No: the count is <b>{count}</b>.", count=count)
        return say("✗ No: the count was <b>{count}</b> when asked.", count=count)

    def _check_answer(self) -> None:
        typed = self.field.value.strip()
        view = self._asked
        self.field.value = ""
        if not typed or view is None:
            return
        system = self._session.settings.count_system
        is_right = read_running_count(typed, system) == system.running_count(view)
        self._session.record(partial(drill.remember_count, round_=view.round, is_right=is_right))
        self._answer = _Answer(self._session.game, view, system, is_right)


def _count_text(system: CountSystem, view: View) -> str:
    count = signed(system.running_count(view))
    if system.name == HI_LO.name:
        running = say("Running count <b>{count}</b>", count=count)
    else:
        running = say("{system} running count <b>{count}</b>", system=system.name, count=count)
    if not system.is_balanced:
        return running
    true = say("true count <b>{count}</b>", count=to_a_tenth(system.count(view)))
    if system.decks_to is None:
        return f"{running} · {true}"
    estimate = float(system.decks_unseen(sum(view.unseen)))
    decks = say("decks left <b>{decks}</b>", decks=write_number(estimate, "g"))
    return f"{running} · {decks} · {true}"
