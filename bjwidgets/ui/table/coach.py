"""The coach's two cards on the felt. On a phone they are one short card that opens."""

from typing import TYPE_CHECKING, Final

from bjwidgets.core.history import Decision
from bjwidgets.core.view import View
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Session
from bjwidgets.session.settings import Coaching, Count
from bjwidgets.ui.browser.factory import WidgetFactory, allow, mark, set_classes
from bjwidgets.ui.browser.long_work import wait_shown_in
from bjwidgets.ui.table.count import CountBox
from bjwidgets.ui.table.index_source import IndexSource
from bjwidgets.ui.table.replay import Step

if TYPE_CHECKING:
    from bjwidgets.training.judge import Basis

_WAITING: Final = {
    Coaching.OFF: "",
    Coaching.BEFORE: "<p>Advice appears here before each move.</p>",
    Coaching.AFTER: "<p>What each move was worth appears here once it is made.</p>",
}
_NOW: Final = "<p><i>Now:</i></p>"
_TIP: Final = "<p>New here? Press <b>Coach</b> for the best play, and why.</p>"


class Coach:
    """Silent, and without NumPy, until it is asked for."""

    def __init__(self, make: WidgetFactory, session: Session, source: IndexSource) -> None:
        self._session, self._source = session, source
        mode = make.meaning(lambda: session.settings.coach)
        self.button = make.button("", self._next_mode, "bj-tab bj-coach-button bj-key-a", mode)
        self._advice = make.html("bj-advice")
        self._chances = make.html("bj-chances")
        self._count = CountBox(make, session)
        self._is_open = False
        self._opener = make.button("", self._toggle, "bj-why", make.meaning(lambda: self._is_open))
        side = make.column("bj-coach-side", [self._chances, self._count.text, self._count.field])
        self._tip = make.html("bj-hidden", _TIP)
        self.widget = make.row("bj-hidden", [self._advice, side, self._opener, self._tip])
        #: While the tip is on show, how many rounds the game will have had when it goes.
        self._tip_ends: int | None = None

    def introduce(self) -> None:
        """Say in one line that there is a coach, until a round ends or the coach is tried."""
        self._tip_ends = len(self._session.table.history) + 1

    def draw(self, view: View, last: Decision | None, *, is_due: bool) -> None:
        """Advise if a decision `is_due`, or else give the verdict on the `last` one."""
        why_not = self._session.seating.why_not(Request.ADVICE, view)
        allow(self.button, why_not)
        if why_not:
            self.button.description = "Coach: later"
            set_classes(self.widget, "bj-hidden")
            return
        self._count.draw(view, is_due=is_due, is_live=True)
        try:
            with wait_shown_in(self._advice):
                self._speak(view, last, is_due=is_due)
        finally:  # the button names the setting even if the odds fail to load
            self._frame(has_tip=self._has_tip(view))

    def review(self, step: Step) -> None:
        """Coach a step of a replay. A mistake is pointed out even if the coach is off."""
        self._count.draw(step.view, is_due=False, is_live=False)
        with wait_shown_in(self._advice):
            self._speak_of(step)
        self._frame(has_tip=False)

    def _speak_of(self, step: Step) -> None:
        from bjwidgets.training.judge import Basis

        decision = step.decision if step.follows_decision else None
        # A hand from a challenge's card or board is judged as it was there, by the chart.
        basis = Basis() if step.is_coached else self._source.basis()
        if decision and (basis is None or basis.mistake(decision)):
            self._judge(decision, basis)
        elif step.is_coached and step.view.hand:
            self._advise(step.view, None, basis)
        elif step.is_coached and step.decision and self._is_on:
            self._judge(step.decision, basis)
        else:
            self._speak(step.view, step.decision, is_due=step.view.in_round)

    @property
    def _is_on(self) -> bool:
        return self._session.settings.coach is not Coaching.OFF

    @property
    def _tells_count(self) -> bool:
        return self._session.settings.tells_count

    def _working(self) -> str:
        is_pending = self._source.is_coaching and self._source.plays() is None
        return self._source.working if is_pending else ""

    def _speak(self, view: View, last: Decision | None, *, is_due: bool) -> None:
        mode = self._session.settings.coach
        if mode is Coaching.BEFORE and is_due and view.hand:
            self._advise(view, last, self._source.basis())
        elif self._is_on and last:
            self._judge(last, self._source.basis())
        else:
            working = self._working() if self._is_on else ""
            self._advice.value, self._chances.value = working or _WAITING[mode], ""

    def _advise(self, view: View, last: Decision | None, basis: "Basis | None") -> None:
        from bjwidgets.ui.text import coach_text

        said = slip = ""
        if basis:
            said = coach_text.advice(view, basis, tells_count=self._tells_count)
            # A mistake that did not end the hand would otherwise pass without a word.
            if last and (last.view.round, last.view.turn) == (view.round, view.turn):
                slip = coach_text.slip(last, basis, tells_count=self._tells_count)
        self._advice.value = said + self._working() + coach_text.gains(view) + slip
        self._chances.value = coach_text.chances(view, is_past=False)

    def _judge(self, decision: Decision, basis: "Basis | None") -> None:
        from bjwidgets.ui.text import coach_text

        view, said = decision.view, ""
        if basis:
            who = view.turn if view.turn and len(view.seats) > 1 else ""
            said = coach_text.verdict(decision, basis, label=who, tells_count=self._tells_count)
        self._advice.value = said + self._working() + coach_text.gains(view)
        # The count comes next, and would otherwise be read as the one before the move.
        now = _NOW if self._session.settings.count is Count.SHOWN else ""
        self._chances.value = coach_text.chances(view, is_past=True) + now

    def _has_tip(self, view: View) -> bool:
        if self._tip_ends and (self._is_on or view.round - view.in_round >= self._tip_ends):
            self._tip_ends = None
        return self._tip_ends is not None and not self._session.seating.is_watching

    def _frame(self, *, has_tip: bool) -> None:
        self.button.description = f"Coach: {self._session.settings.coach.name.lower()}"
        self._opener.description = "Less" if self._is_open else "Details"
        has_card = bool(self._advice.value or self._count.text.value)
        mark(self._opener, "bj-hidden", not has_card)
        mark(self._tip, "bj-hidden", has_card or not has_tip)
        if has_card:
            is_asking = self._count.is_asking
            set_classes(
                self.widget, "bj-coach", self._is_open and "bj-open", is_asking and "bj-asking"
            )
        elif has_tip:
            set_classes(self.widget, "bj-tip")
        else:
            set_classes(self.widget, "bj-hidden")

    def _toggle(self) -> None:
        self._is_open = not self._is_open

    def _next_mode(self) -> None:
        modes = list(Coaching)
        place = modes.index(self._session.settings.coach)
        self._session.choose(coach=modes[(place + 1) % len(modes)])
