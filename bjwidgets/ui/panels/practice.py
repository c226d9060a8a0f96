"""The Practice panel: drills with no money on them, and the way to today's challenge."""

from functools import partial

from bjwidgets.core.view import View
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Session
from bjwidgets.session.settings import Count
from bjwidgets.ui.browser.bridge import Bridge
from bjwidgets.ui.browser.factory import WidgetFactory, allow, mark, show_if
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.panels.drills.chart_topic import ChartTopic
from bjwidgets.ui.panels.drills.count_drill import CountDrill
from bjwidgets.ui.panels.drills.hand_drill import HandDrill
from bjwidgets.ui.panels.drills.index_topic import IndexTopic
from bjwidgets.ui.panels.settings import SettingMenus
from bjwidgets.ui.table.count import quiz_plan
from bjwidgets.ui.table.index_source import IndexSource
from bjwidgets.ui.text import challenge_text


class PracticePanel(Panel):
    """Shows one drill at a time. Only a player who counts cards is offered a choice of drills."""

    pauses_play = "Close Practice to play at the table."

    def __init__(
        self,
        make: WidgetFactory,
        run: Runner,
        session: Session,
        _bridge: Bridge,
        source: IndexSource,
    ) -> None:
        self._session = session
        self._basic = HandDrill(make, ChartTopic(session))
        self._drill: Panel = self._basic
        is_offered = make.meaning(lambda: session.settings.is_counting)
        drills = {
            "Basic strategy": self._basic,
            "Index plays": HandDrill(make, IndexTopic(session, source)),
            "Counting": CountDrill(make, run, session),
        }
        self._buttons = {
            drill: make.button(label, partial(self._choose, drill), meaning=is_offered)
            for label, drill in drills.items()
        }
        self._choice = make.row("bj-buttons bj-switch", self._buttons.values())
        self._menus = SettingMenus(make, session, ["count", "indices", "system"])
        self._plan = make.html("bj-plan bj-live")
        self._days = make.html("bj-text")
        self._today = make.button(
            "Today's challenge", session.challenges.start_todays, "bj-primary"
        )
        daily = make.row("bj-item", [self._days, self._today])
        self._below_drill = [self._plan, daily]
        self.widget = make.column("bj-panel bj-practice")

    def reset(self) -> None:
        """Let the drill on show start again."""
        self._drill.reset()

    def draw(self, view: View) -> None:
        """Show the drill that was chosen."""
        settings = self._session.settings
        if not settings.is_counting:
            self._choose(self._basic)
        show_if(self._choice, settings.is_counting)
        for drill, button in self._buttons.items():
            mark(button, "bj-on", drill is self._drill)
        self._drill.draw(view)
        menus = self._menus.widgets if settings.is_counting else []
        self.widget.children = [self._choice, self._drill.widget, *menus, *self._below_drill]
        plan = f"<p>Close Practice and play. {quiz_plan(settings.count_system, view.rules)}</p>"
        self._plan.value = plan if settings.count is Count.QUIZ else ""
        self._menus.draw()
        self._days.value = challenge_text.best_days(self._session.challenges.best_days())
        allow(self._today, self._session.why_not(Request.OPEN_GAME))

    def _choose(self, chosen: Panel) -> None:
        if chosen is not self._drill:
            self._drill.reset()
            self._drill = chosen
