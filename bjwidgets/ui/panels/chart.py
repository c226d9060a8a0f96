"""The Chart panel: basic strategy for the rules in force, and a counter's indices."""

from functools import partial

import ipywidgets as w

from bjwidgets.charts.chart_html import Marks, chart_html
from bjwidgets.core.rules import Rules
from bjwidgets.core.view import View
from bjwidgets.counting.plays_html import plays_html
from bjwidgets.locale import phrase, say
from bjwidgets.odds import Chart, basic_strategy
from bjwidgets.session.session import Session
from bjwidgets.training.index_call import IndexCall, index_call
from bjwidgets.ui.browser.factory import WidgetFactory, mark, show_if
from bjwidgets.ui.browser.long_work import BackgroundWork
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.chart_printing import ChartPrinting
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.panels.standing_source import StandingSource
from bjwidgets.ui.table.index_source import IndexSource
from bjwidgets.ui.text import progress_text


class ChartPanel(Panel):
    """Shows the chart or the indices, with the hand in turn marked, and what is known if asked.

    The chart is worked out in the background, so play goes on meanwhile.
    """

    follows_replay = True

    def __init__(
        self, make: WidgetFactory, run: Runner, session: Session, source: IndexSource
    ) -> None:
        self._session = session
        self._source = source
        self._working_out = BackgroundWork(run, self._receive)
        #: The rules last drawn, and their chart once it is worked out.
        self._rules: Rules | None = None
        self._chart: Chart | None = None
        self._wants_indices = True

        self._text = make.html("bj-strategy")
        is_offered = make.meaning(lambda: session.settings.has_indices)
        self._basic_button = make.button(
            phrase("Basic strategy"), partial(self._choose, wants_indices=False), meaning=is_offered
        )
        self._indices_button = make.button(
            phrase("Indices"), partial(self._choose, wants_indices=True), meaning=is_offered
        )
        self._choice = make.row("bj-buttons bj-switch", [self._basic_button, self._indices_button])
        self._call = make.html("bj-call")
        self._standings = StandingSource(run, session)
        # The box itself holds the choice, and every input is followed by a draw.
        self._wants_marks = make.field(
            w.Checkbox, phrase("Show what I know"), lambda: None, indent=False
        )
        self._standing = make.html("bj-standing")
        self._printing = ChartPrinting(make)
        above_chart = [self._choice, self._call, self._wants_marks, self._standing]
        self.widget = make.column("bj-panel", [*above_chart, self._text, self._printing.widget])

    def draw(self, view: View) -> None:
        """Show the chart for the view's rules, and mark the hand in turn."""
        self._view = view
        if view.rules != self._rules:
            self._rules = view.rules
            self._chart = None
            self._working_out.start(partial(basic_strategy, view.rules))

        # A board's replay may be of other rules than the game on show.
        has_own_rules = view.rules == self._session.table.rules
        has_indices = self._session.settings.has_indices and has_own_rules
        shows_indices = has_indices and self._wants_indices
        show_if(self._choice, has_indices)
        show_if(self._call, has_indices)
        mark(self._text, "bj-indices", shows_indices)
        mark(self._basic_button, "bj-on", not self._wants_indices)
        mark(self._indices_button, "bj-on", self._wants_indices)

        offers_marks = has_own_rules and not shows_indices
        shows_marks = offers_marks and self._wants_marks.value
        show_if(self._wants_marks, offers_marks)
        show_if(self._standing, shows_marks)
        mark(self._text, "bj-marked", shows_marks)
        marks = self._draw_standing() if shows_marks else {}

        if has_indices:
            self._draw_indices(view)
        if not shows_indices:
            self._draw_basic_strategy(view, marks)
        self._printing.draw(self._chart, has_buttons=not shows_indices)

    def _draw_standing(self) -> Marks:
        """Say how much the learner knows, and return the marks for the chart's cells."""
        standing = self._standings.standing()
        self._standing.value = progress_text.lines(standing) + progress_text.key_to_marks()
        if standing is None:
            return {}
        return progress_text.marks(standing)

    def _draw_basic_strategy(self, view: View, marks: Marks) -> None:
        if self._chart is None:
            working = say("Working out the chart for these rules…")
            self._text.value = f"<p>{working}</p>"
        else:
            self._text.value = chart_html(self._chart, view, marks=marks)

    def _draw_indices(self, view: View) -> None:
        """Say which index decides the hand in turn, and show them all if they are wanted."""
        plays = self._source.plays()
        if plays is None:
            self._call.value = self._source.working
            if self._wants_indices:
                self._text.value = ""
            return
        call = index_call(view, plays)
        self._call.value = f"<p>{self._call_sentence(view, call)}</p>"
        if self._wants_indices:
            marked = call.play if call else None
            self._text.value = plays_html(plays, marked)

    def _call_sentence(self, view: View, call: IndexCall | None) -> str:
        if call:
            return call.line(is_past=False, tells_count=self._session.settings.tells_count)
        if view.hand:
            return say("None of these indices decides this hand, so follow basic strategy.")
        return say("The index for the hand in turn appears here.")

    def _choose(self, *, wants_indices: bool) -> None:
        self._wants_indices = wants_indices

    def _receive(self, chart: Chart) -> None:
        self._chart = chart
        self.draw(self._view)
