"""The coach's two cards on the felt. On a phone they are one short card that opens.

The judge and the coach's sentences need NumPy, so they are imported only once the coach speaks.
"""

from typing import TYPE_CHECKING, Final

from bjwidgets.core.history import Decision
from bjwidgets.core.view import View
from bjwidgets.locale import phrase, say, say_in
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Session
from bjwidgets.session.settings import Coaching, Count
from bjwidgets.ui.browser.factory import WidgetFactory, allow, mark, show_if
from bjwidgets.ui.browser.long_work import wait_shown_in
from bjwidgets.ui.table.count import CountBox
from bjwidgets.ui.table.index_source import IndexSource
from bjwidgets.ui.table.replay import Step

if TYPE_CHECKING:
    from bjwidgets.training.judge import Basis

_WAITING: Final = {
    Coaching.BEFORE: phrase("Advice appears here before each move."),
    Coaching.AFTER: phrase("What each move was worth appears here once it is made."),
}
_BUTTON_LABELS: Final = {
    # Translators: These three and "Coach: later" are on a narrow tab.
    Coaching.OFF: phrase("Coach: off"),
    Coaching.BEFORE: phrase("Coach: before"),
    Coaching.AFTER: phrase("Coach: after"),
}
_NOW: Final = phrase("Now:")
_TIP: Final = phrase("New here? Press <b>Coach</b> for advice.")


class Coach:
    """Advises before a move, or gives a verdict after it, as the Coach button says."""

    def __init__(self, make: WidgetFactory, session: Session, source: IndexSource) -> None:
        self._session = session
        self._source = source
        mode = make.meaning(lambda: session.settings.coach)
        self.button = make.button("", self._next_mode, "bj-tab bj-coach-button bj-key-a", mode)
        self._advice = make.html("bj-advice")
        self._chances = make.html("bj-chances")
        self._count = CountBox(make, session)
        self._is_open = False
        self._opener = make.button("", self._toggle, "bj-why", make.meaning(lambda: self._is_open))
        side = make.column("bj-coach-side", [self._chances, self._count.text, self._count.field])
        learn = make.button(phrase("Learn to play"), self._open_course, "bj-learn")
        self._tip_text = make.html()
        self._tip = make.row("bj-tip-line", [self._tip_text, learn])
        self.widget = make.row("", [self._advice, side, self._opener, self._tip])
        show_if(self.widget, is_shown=False)
        #: While the tip is on show, how many rounds the game will have had when it goes.
        self._tip_ends: int | None = None

    def introduce(self) -> None:
        """Offer the coach and the course in one line, until a round ends or either is tried."""
        self._tip_ends = len(self._session.table.history) + 1

    def draw(self, view: View, last: Decision | None, *, is_due: bool) -> None:
        """Advise if a decision `is_due`, or else give the verdict on the `last` one."""
        why_not = self._session.seating.why_not(Request.ADVICE, view)
        allow(self.button, why_not)
        if why_not:
            self.button.description = say("Coach: later")
            self._show_as(is_card=False, is_tip=False)
            return
        self._count.draw(view, is_due=is_due, is_live=True)
        try:
            with wait_shown_in(self._advice):
                self._speak(view, last, is_due=is_due)
        finally:  # the button names the setting even if the odds fail to load
            self._draw_frame(has_tip=self._has_tip(view))

    def review(self, step: Step) -> None:
        """Coach a step of a replay. A mistake is pointed out even if the coach is off."""
        self._count.draw(step.view, is_due=False, is_live=False)
        with wait_shown_in(self._advice):
            self._speak_of(step)
        self._draw_frame(has_tip=False)

    def _speak_of(self, step: Step) -> None:
        from bjwidgets.training.judge import Basis  # loads NumPy

        # A hand from a challenge's card or board is judged as it was there, by the chart.
        basis = Basis() if step.is_coached else self._source.basis()
        # A verdict on the move before must not take the place of the decision that was asked for.
        is_verdict_due = step.follows_decision and not step.is_asked_for
        just_made = step.decision if is_verdict_due else None
        # With no basis yet, the move may still turn out to be a mistake.
        if just_made and (basis is None or basis.mistake(just_made)):
            self._judge(just_made, basis)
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

    def _pending_note(self) -> str:
        """Return a paragraph if the indices are still being worked out, or else ""."""
        if self._source.is_coaching and self._source.plays() is None:
            return self._source.working
        return ""

    def _speak(self, view: View, last: Decision | None, *, is_due: bool) -> None:
        """Fill the cards with whatever the Coach setting calls for."""
        mode = self._session.settings.coach
        if mode is Coaching.BEFORE and is_due and view.hand:
            self._advise(view, last, self._source.basis())
        elif self._is_on and last:
            self._judge(last, self._source.basis())
        else:
            self._advice.value = self._while_waiting()
            self._chances.value = ""

    def _while_waiting(self) -> str:
        """Return a paragraph for when there is no move to speak of; "" if the coach is off."""
        if not self._is_on:
            return ""
        return self._pending_note() or f"<p>{_WAITING[self._session.settings.coach]}</p>"

    def _advise(self, view: View, last: Decision | None, basis: "Basis | None") -> None:
        """Name the best play for the hand in turn, with the figures behind it."""
        from bjwidgets.ui.text import coach_text  # loads NumPy

        said = ""
        slip = ""
        closed_card = ""
        if basis:
            said, in_short = coach_text.remark_before(view, basis, tells_count=self._tells_count)
            # A mistake that did not end the hand would otherwise pass without a word.
            if last and last.view.round == view.round and last.view.turn == view.turn:
                slip = coach_text.slip(last, basis, tells_count=self._tells_count)
                in_short = coach_text.slip_in_short(last, basis) + in_short
            closed_card = coach_text.closed_card(in_short)
        gains = coach_text.gains(view)
        self._advice.value = said + self._pending_note() + gains + slip + closed_card
        self._chances.value = coach_text.chances(view, is_past=False)

    def _judge(self, decision: Decision, basis: "Basis | None") -> None:
        """Say whether a move was right, with the figures from before it was made."""
        from bjwidgets.ui.text import coach_text  # loads NumPy

        view = decision.view
        said = ""
        closed_card = ""
        if basis:
            who = view.turn if view.turn and len(view.seats) > 1 else ""
            said, in_short = coach_text.remark_after(
                decision, basis, label=who, tells_count=self._tells_count
            )
            closed_card = coach_text.closed_card(in_short)
        self._advice.value = said + self._pending_note() + coach_text.gains(view) + closed_card
        # The count comes next, and would otherwise be read as the one before the move.
        now = f"<p><i>{_NOW}</i></p>" if self._session.settings.count is Count.SHOWN else ""
        self._chances.value = coach_text.chances(view, is_past=True) + now

    def _has_tip(self, view: View) -> bool:
        rounds_finished = view.round - 1 if view.in_round else view.round
        if self._tip_ends and (self._is_on or rounds_finished >= self._tip_ends):
            self._tip_ends = None
        return self._tip_ends is not None and not self._session.seating.is_watching

    def _draw_frame(self, *, has_tip: bool) -> None:
        self.button.description = str(_BUTTON_LABELS[self._session.settings.coach])
        if self._is_open:
            self._opener.description = say_in("closes the coach's card", "Less")
        else:
            self._opener.description = say_in("opens the coach's card", "Details")
        self._tip_text.value = f"<p>{_TIP}</p>"
        has_card = bool(self._advice.value or self._count.text.value)
        is_tip = has_tip and not has_card
        show_if(self._opener, has_card)
        show_if(self._tip, is_tip)
        self._show_as(is_card=has_card, is_tip=is_tip)

    def _show_as(self, *, is_card: bool, is_tip: bool) -> None:
        """Style the coach's place as its cards or as the one-line tip. If neither, hide it."""
        show_if(self.widget, is_card or is_tip)
        mark(self.widget, "bj-tip", is_tip)
        mark(self.widget, "bj-coach", is_card)
        mark(self.widget, "bj-open", is_card and self._is_open)
        mark(self.widget, "bj-asking", is_card and self._count.is_asking)

    def _open_course(self) -> None:
        self._session.course.open()
        self._tip_ends = None

    def _toggle(self) -> None:
        self._is_open = not self._is_open

    def _next_mode(self) -> None:
        modes = list(Coaching)
        place = modes.index(self._session.settings.coach)
        self._session.choose(coach=modes[(place + 1) % len(modes)])
