"""The Practice panel: drills with no money on them, progress, and today's challenge."""

from collections.abc import Sequence
from functools import partial

from bjwidgets.core.view import View
from bjwidgets.locale import phrase, phrase_in, say
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Session
from bjwidgets.session.settings import Count
from bjwidgets.ui.browser.bridge import Bridge
from bjwidgets.ui.browser.factory import WidgetFactory, allow, mark, show_if
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.course_offer import CourseOffer
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.panels.drills.chart_topic import ChartTopic
from bjwidgets.ui.panels.drills.count_drill import CountDrill
from bjwidgets.ui.panels.drills.hand_drill import HandDrill
from bjwidgets.ui.panels.drills.index_topic import IndexTopic
from bjwidgets.ui.panels.progress.final_test_page import FinalTestPage
from bjwidgets.ui.panels.progress.progress_page import ProgressPage
from bjwidgets.ui.panels.settings import SettingMenus
from bjwidgets.ui.panels.standing_source import StandingSource
from bjwidgets.ui.table.count import quiz_plan
from bjwidgets.ui.table.index_source import IndexSource
from bjwidgets.ui.text import challenge_text, progress_text


class PracticePanel(Panel):
    """Shows one drill at a time. Only a player who counts cards is offered a choice of drills.

    The progress and the final test are pages of their own, which take the drill's place.
    """

    pauses_play = phrase("Close Practice to play at the table.")

    def __init__(
        self,
        make: WidgetFactory,
        run: Runner,
        session: Session,
        bridge: Bridge,
        source: IndexSource,
    ) -> None:
        self._session = session
        self._standing_source = StandingSource(run, session)
        self._topic = ChartTopic(session, self._standing_source)
        self._basic = HandDrill(make, self._topic)
        self._drill: Panel = self._basic
        is_offered = make.meaning(lambda: session.settings.is_counting)
        drills = {
            phrase_in("a drill's button", "Basic strategy"): self._basic,
            phrase_in("a drill's button", "Index plays"): HandDrill(
                make, IndexTopic(session, source)
            ),
            phrase_in("a drill's button", "Counting"): CountDrill(make, run, session),
        }
        self._buttons = {
            drill: make.button(label, partial(self._choose, drill), meaning=is_offered)
            for label, drill in drills.items()
        }
        self._choice = make.row("bj-buttons bj-switch", self._buttons.values())

        self._progress = ProgressPage(
            make,
            session,
            bridge,
            self._standing_source,
            practise=self._practise,
            leave=self._leave_page,
        )
        self._test = FinalTestPage(
            make, session, self._standing_source, practise=self._practise, leave=self._leave_page
        )
        #: The page that is on show in place of the drill, if any.
        self._page: Panel | None = None
        self._standing_lines = make.html("bj-standing")
        to_progress = make.button(phrase("Progress"), partial(self._open_page, self._progress))
        to_test = make.button(phrase("Final test"), partial(self._open_page, self._test))
        self._to_pages = make.row("bj-buttons bj-panel-foot", [to_progress, to_test])
        self._course = CourseOffer(make, session)

        self._menus = SettingMenus(make, session, ["count", "indices", "system"])
        self._plan = make.html("bj-plan bj-live")
        self._days = make.html("bj-text")
        self._today = make.button(phrase("Today's challenge"), session.challenges.start_todays)
        self._daily = make.row("bj-item", [self._days, self._today])
        self.widget = make.column("bj-panel bj-practice")

    def reset(self) -> None:
        """Go back to the drill, and let it start again. A test stays where it was."""
        self._drill.reset()
        if self._page is self._progress:
            self._leave_page()

    def draw(self, view: View) -> None:
        """Show the page that is open, or else the drill that was chosen."""
        if self._page:
            self._page.draw(view)
            self.widget.children = [self._page.widget]
        else:
            self._draw_drill(view)

    def _draw_drill(self, view: View) -> None:
        settings = self._session.settings
        if not settings.is_counting:
            self._choose(self._basic)
        show_if(self._choice, settings.is_counting)
        for drill, button in self._buttons.items():
            mark(button, "bj-on", drill is self._drill)
        self._drill.draw(view)

        below_the_drill = []
        foot = []
        if self._drill is self._basic:
            self._draw_standing()
            below_the_drill.append(self._standing_lines)
            foot.append(self._to_pages)
        if settings.is_counting:
            self._draw_count_settings(view)
            below_the_drill += [*self._menus.widgets, self._plan]
        # Only the first thing below the drill is in sight without scrolling.
        is_course_first = self._is_course_the_next_step()
        if is_course_first:
            below_the_drill.insert(0, self._course.widget)
        else:
            below_the_drill.append(self._course.widget)
        drill_parts = [self._choice, self._drill.widget]
        self.widget.children = [*drill_parts, *below_the_drill, self._daily, *foot]
        self._course.draw(is_urged=is_course_first)
        mark(self._today, "bj-primary", not is_course_first)
        self._days.value = challenge_text.best_days(self._session.challenges.best_days())
        allow(self._today, self._session.why_not(Request.OPEN_GAME))

    def _is_course_the_next_step(self) -> bool:
        if self._session.settings.is_counting:
            return False
        return self._course.is_the_next_step(self._standing_source.standing())

    def _draw_standing(self) -> None:
        standing = self._standing_source.standing()
        # Until there are figures, the room is better spent on the offer of the course.
        show_if(self._standing_lines, standing and progress_text.has_begun(standing))
        self._standing_lines.value = progress_text.lines(standing)

    def _draw_count_settings(self, view: View) -> None:
        settings = self._session.settings
        advice = say("Close Practice and play.")
        plan = f"<p>{advice} {quiz_plan(settings.count_system, view.rules)}</p>"
        self._plan.value = plan if settings.count is Count.QUIZ else ""
        self._menus.draw()

    def _choose(self, chosen: Panel) -> None:
        if chosen is not self._drill:
            self._drill.reset()
            self._drill = chosen

    def _open_page(self, page: Panel) -> None:
        page.reset()
        self._page = page

    def _leave_page(self) -> None:
        self._page = None

    def _practise(self, cells: Sequence[str]) -> None:
        """Go back to the drill, and deal these cells first."""
        self._topic.ask_first(cells)
        self._basic.start_afresh()
        self._leave_page()
