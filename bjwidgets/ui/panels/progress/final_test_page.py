"""Practice's "Final test": hands with no verdicts, and then "ready" or what to work on."""

from functools import partial
from typing import Final

from bjwidgets.core.actions import Action
from bjwidgets.core.history import Decision
from bjwidgets.core.rules import Rules
from bjwidgets.core.view import View
from bjwidgets.locale import phrase
from bjwidgets.session.session import Session
from bjwidgets.training.final_test import FinalTest
from bjwidgets.training.judge import Basis
from bjwidgets.ui.browser.factory import Handler, WidgetFactory, show_if
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.panels.drills.hand_drill import DrillHand, HandDrill, Marking, Topic
from bjwidgets.ui.panels.progress.gap_list import GapList, Practise
from bjwidgets.ui.panels.standing_source import StandingSource
from bjwidgets.ui.text import drill_text, progress_text

_GAPS_A_PAGE: Final = 5


class _TestTopic(Topic):
    """Deals the hands of a test, and keeps the verdicts to itself."""

    def __init__(self, session: Session, source: StandingSource) -> None:
        self._session = session
        self._source = source
        self._rules: Rules = session.table.rules
        #: The test under way or just finished. A draw starts one if there is none.
        self.test: FinalTest | None = None

    def catch_up(self, view: View) -> bool:
        """Start a test if there is none for these rules, and say whether the hand must change."""
        if self.test is not None and view.rules == self._rules:
            return False
        self._rules = view.rules
        self.test = None
        if self._source.standing():
            self.test = self._session.learning.final_test(view.rules)
        return True

    def deal(self, _kind: str, _last_cell: str) -> DrillHand | None:
        """Return the test's next hand, if it has one."""
        if self.test is None or self.test.cell is None:
            return None
        view = self.test.deal(self._rules)
        picture = partial(drill_text.hands, view)
        return DrillHand(self.test.cell, view, picture, partial(_judge, view))

    def remember(self, hand: DrillHand, answer: Action, *, is_right: bool) -> None:
        """Count the answer in the test, and in the record too, so that leaving loses nothing."""
        self._session.learning.answer(hand.view, answer, is_right=is_right)
        if self.test is not None:
            self.test.mark(is_right=is_right)

    def score(self) -> str:
        """Say how far the test has got, but not how well."""
        if self.test is None:
            return ""
        return progress_text.place_in_test(self.test)

    def instructions(self, *, has_hand: bool) -> str:
        """Say how the test works, or that it is on its way."""
        return progress_text.about_the_test() if has_hand else progress_text.working()


def _judge(view: View, answer: Action) -> Marking:
    is_right = Basis().mistake(Decision(view, answer)) is None
    return Marking(is_right, progress_text.about_the_test())


class FinalTestPage(Panel):
    """Gives the test. Its result stays, for the learner to come back to after practising."""

    def __init__(
        self,
        make: WidgetFactory,
        session: Session,
        source: StandingSource,
        *,
        practise: Practise,
        leave: Handler,
    ) -> None:
        self._leave = leave
        self._topic = _TestTopic(session, source)
        self._drill = HandDrill(make, self._topic)
        stop = make.button(
            phrase("Leave the test"), self._give_up, meaning=make.meaning(self._is_over)
        )
        self._asking = make.column("bj-exercise", [self._drill.widget, stop])

        self._verdict = make.html("bj-prose bj-readiness bj-live")
        self._gaps = GapList(make, practise, _GAPS_A_PAGE, self._describe_miss)
        again = make.button(
            phrase("Take it again"), self.forget, meaning=make.meaning(self._is_over)
        )
        back = make.button(phrase("Back to the hands"), leave)
        self._after = make.column(
            "bj-exercise", [self._gaps.widget, make.row("bj-buttons", [back, again])]
        )
        self.widget = make.column(
            "bj-exercise bj-final-test", [self._asking, self._verdict, self._after]
        )

    def forget(self) -> None:
        """Drop the test, so that the next draw starts another."""
        self._topic.test = None

    def draw(self, view: View) -> None:
        """Show the next hand, or else the result."""
        self._drill.draw(view)
        test = self._topic.test
        show_if(self._asking, not self._is_over())
        show_if(self._after, self._is_over())
        self._verdict.value = ""
        if test is not None and test.is_over:
            self._verdict.value = progress_text.readiness(test)
            self._gaps.draw(test.to_work_on)

    def _describe_miss(self, cell: str) -> str:
        test = self._topic.test
        assert test is not None  # only a finished test lists hands
        return progress_text.missed_hand(cell, test.right_play(cell))

    def _is_over(self) -> bool:
        return self._topic.test is not None and self._topic.test.is_over

    def _give_up(self) -> None:
        self.forget()
        self._leave()
