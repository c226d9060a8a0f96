"""The History panel: the rounds so far, with a bankroll chart and totals."""

import re
from collections.abc import Callable
from functools import partial
from typing import Final

import ipywidgets as w

from bjwidgets.core.errors import Refusal, quoted
from bjwidgets.core.history import Decision, Round
from bjwidgets.core.rules import Rules
from bjwidgets.core.view import View
from bjwidgets.locale import current_voice, phrase, phrase_in, say, write_number, write_per_cent
from bjwidgets.locale.numbers import number_marks
from bjwidgets.odds import basic_strategy, house_edge
from bjwidgets.session.session import Session
from bjwidgets.training.judge import Basis
from bjwidgets.training.ledger import Ledger
from bjwidgets.ui.browser.factory import WidgetFactory, allow, show_if
from bjwidgets.ui.browser.long_work import BackgroundWork, SlicedWork
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.panels.paged_list import ItemButton, PagedList
from bjwidgets.ui.table.index_source import IndexSource
from bjwidgets.ui.text import history_text
from bjwidgets.ui.text.bankroll_chart import bankroll_chart

_ROUNDS_A_PAGE: Final = 8
#: No game has a round with a longer number, and `int` refuses a very long one.
_MOST_DIGITS: Final = 11


class HistoryPanel(Panel):
    """Shows each player's totals, and a page of rounds to read or replay.

    The rounds are added up twice: at once for the money, and again for the mistakes when the odds
    have been worked out in the background.
    """

    def __init__(
        self,
        make: WidgetFactory,
        run: Runner,
        session: Session,
        source: IndexSource,
        replay: Callable[[Round], None],
    ) -> None:
        self._session = session
        self._source = source
        self._ledger = Ledger(session.table.history, _no_cost)
        self._basis: Basis | None = None
        self._tells_count = True
        #: The voice that the rounds and totals are written in.
        self._voice = current_voice()
        #: The house edge, or None until the odds have been worked out.
        self._edge: float | None = None
        self._working_out = BackgroundWork(run, self._look_for_mistakes)
        self._adding_up = SlicedWork(run, self._add_up, self._draw_totals)
        #: How many rounds the screen has finished showing, or -1 before the first draw.
        self._finished = -1
        #: The round at the top of the list, or None to follow the newest.
        self._top: int | None = None

        self._working = make.html("bj-working")
        self._totals = make.html("bj-totals")
        self._rounds = PagedList[Round](
            make,
            page_length=_ROUNDS_A_PAGE,
            describe=self._describe,
            key=lambda round_: round_.number,
            buttons=[ItemButton(_replay_label, replay)],
            buttons_come_first=True,
            row_classes="bj-item bj-round",
        )
        self._newer = make.button(
            phrase_in("rounds in History", "Newer"), lambda: self._turn_by(_ROUNDS_A_PAGE)
        )
        self._older = make.button(
            phrase_in("rounds in History", "Older"), lambda: self._turn_by(-_ROUNDS_A_PAGE)
        )
        self._wanted = make.field(w.Text, phrase("Go to round"), self._go_to)
        self._pager = make.row("", [self._newer, self._older, self._wanted])
        show_if(self._pager, is_shown=False)
        parts = [self._working, self._totals, *self._rounds.widgets, self._pager]
        self.widget = make.column("bj-panel bj-history", parts)

    def draw(self, view: View) -> None:
        """List the rounds that the screen has finished showing, so that no result comes early."""
        history = self._session.table.history
        basis = self._source.basis()
        if basis and not basis.is_by_indices:
            basis = Basis(basis.is_exact)  # indices that only the coach names change no total
        must_start_again = history is not self._ledger.history or basis != self._basis
        if must_start_again:
            self._ledger = Ledger(history, _no_cost)
            self._basis = basis
            self._edge = None
            self._top = None
            self._working_out.cancel()
            self._totals.value = ""

        finished = view.round - 1 if view.in_round else view.round
        tells_count = self._session.settings.tells_count
        is_told_differently = tells_count != self._tells_count or current_voice() != self._voice
        if must_start_again or finished != self._finished or is_told_differently:
            self._voice = current_voice()
            self._finished = finished
            self._tells_count = tells_count
            self._draw_rounds()
            self._adding_up.start()
        if must_start_again and basis:
            self._working_out.start(partial(_work_out_edge, view.rules, is_exact=basis.is_exact))

    def _look_for_mistakes(self, edge: float) -> None:
        """Add the game up again, now that the odds are known."""
        self._edge = edge
        basis = self._basis or Basis()
        self._ledger = Ledger(self._ledger.history, basis.cost_cents)
        self._draw_rounds()
        self._adding_up.start()

    def _is_added_up(self) -> bool:
        return self._ledger.rounds >= self._finished

    def _add_up(self) -> bool:
        """Add up a little more, and say whether that was all."""
        if not self._is_added_up():
            self._ledger.advance()
        return self._is_added_up()

    def _draw_totals(self) -> None:
        self._working.value = self._progress_text()
        if self._is_added_up():
            self._totals.value = self._totals_text()

    def _progress_text(self) -> str:
        if not self._basis:  # the indices are still being worked out
            return self._source.working
        if not self._finished:
            return ""
        if self._edge is None:
            percent = 0
        elif self._is_added_up():
            return ""
        else:
            percent = 100 * self._ledger.rounds // self._finished
        share = write_per_cent(percent / 100)
        progress = say(
            "Still working: adding up and looking for mistakes, {share} done.", share=share
        )
        return f"<p>{progress}</p>"

    def _totals_text(self) -> str:
        accounts = self._ledger.accounts
        if not accounts:
            hint = say("Rounds appear here as they finish.")
            return f"<p>{hint}</p>"
        rules = self._session.table.rules
        text = bankroll_chart(accounts, rules.bankroll) + history_text.totals(accounts)
        if self._edge is not None:
            text += history_text.causes(accounts, self._edge, rules, self._basis or Basis())
        return text

    def _top_round(self) -> int:
        return self._top or self._finished

    def _draw_rounds(self) -> None:
        top = self._top_round()
        oldest_first = self._ledger.history[max(top - _ROUNDS_A_PAGE, 0) : top]
        self._rounds.draw(oldest_first[::-1])
        allow(self._newer, "" if top < self._finished else say("These are the newest rounds."))
        allow(self._older, "" if top > _ROUNDS_A_PAGE else say("These are the oldest rounds."))
        show_if(self._pager, self._finished > _ROUNDS_A_PAGE, "bj-pager")

    def _describe(self, round_: Round) -> str:
        has_odds = self._edge is not None
        basis = self._basis if has_odds else None
        return history_text.summary(round_, basis, tells_count=self._tells_count)

    def _turn_by(self, rounds: int) -> None:
        self._turn_to(self._top_round() + rounds)

    def _turn_to(self, top: int) -> None:
        if top < self._finished:
            self._top = max(top, 1)
        else:
            self._top = None
        self._draw_rounds()

    def _go_to(self) -> None:
        typed = self._wanted.value.strip()
        if not typed:
            return
        number = _read_round(typed)
        if number is None or not 1 <= number <= self._finished:
            last = write_number(self._finished)
            raise Refusal(
                say("Type a round from 1 to {last}, not {typed}.", last=last, typed=quoted(typed))
            )
        self._turn_to(number)


def _read_round(typed: str) -> int | None:
    """Read a round's number as the language writes it. Return None if it is no whole number."""
    mark = re.escape(number_marks().thousands)
    # The mark counts only before three digits, so that "2.5" is never taken for round 25.
    digits = re.sub(rf"(?<=\d){mark}(?=\d{{3}}(?!\d))", "", typed.removeprefix("#"))
    if digits.isdecimal() and len(digits) <= _MOST_DIGITS:
        return int(digits)
    return None


def _replay_label(round_: Round) -> str:
    # Translators: A small button that replays the round with this number.
    return say("Replay {number}", number=write_number(round_.number))


def _no_cost(_decision: Decision) -> int:
    """Count no decision as a mistake, for as long as the odds are unknown."""
    return 0


def _work_out_edge(rules: Rules, *, is_exact: bool) -> float:
    chart = basic_strategy(rules)
    return house_edge(rules, chart=None if is_exact else chart)
