"""The list of tabs: each one's name and title, its panel, and where it is offered."""

from collections.abc import Callable
from functools import partial

from bjwidgets.core.history import Round
from bjwidgets.locale import phrase_in
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.bridge import Bridge
from bjwidgets.ui.browser.factory import WidgetFactory
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.drawer import Panel, Place, Tab
from bjwidgets.ui.panels.games import GamesPanel
from bjwidgets.ui.panels.house_rules import HouseRules
from bjwidgets.ui.panels.how_to_play import HowToPlay
from bjwidgets.ui.panels.invite import InvitePanel
from bjwidgets.ui.panels.late_panel import LatePanel
from bjwidgets.ui.panels.settings import SettingsPanel
from bjwidgets.ui.table.index_source import IndexSource


def tabs(
    make: WidgetFactory,
    run: Runner,
    session: Session,
    bridge: Bridge,
    indices: IndexSource,
    replay: Callable[[Round], None],
) -> list[Tab]:
    """Return the tabs, in the order that they are shown.

    Three panels need NumPy, which is slow to load, so each is imported when it is first opened.
    """

    def chart() -> Panel:
        from bjwidgets.ui.panels.chart import ChartPanel

        return ChartPanel(make, run, session, indices)

    def practice() -> Panel:
        from bjwidgets.ui.panels.practice import PracticePanel

        return PracticePanel(make, run, session, bridge, indices)

    def history() -> Panel:
        from bjwidgets.ui.panels.history import HistoryPanel

        return HistoryPanel(make, run, session, indices, replay)

    def late(build: Callable[[], Panel]) -> Callable[[], Panel]:
        return partial(LatePanel, make, run, build)

    # The first four share a phone's width with Coach and More, so their titles must be short.
    return [
        Tab(
            "chart",
            phrase_in("tab", "Chart"),
            late(chart),
            playing=Place.ROW,
            watching=Place.MENU,
            gives_advice=True,
            names_the_play=True,
        ),
        Tab(
            "practice",
            phrase_in("tab", "Practice"),
            late(practice),
            playing=Place.ROW,
            watching=Place.NOWHERE,
            gives_advice=True,
        ),
        Tab(
            "history",
            phrase_in("tab", "History"),
            late(history),
            playing=Place.ROW,
            watching=Place.ROW,
            gives_advice=True,
        ),
        Tab(
            "invite",
            phrase_in("tab", "Invite"),
            partial(InvitePanel, make, session),
            playing=Place.ROW,
            watching=Place.ROW,
        ),
        Tab(
            "help",
            phrase_in("tab", "How to play"),
            partial(HowToPlay, make, session),
            playing=Place.MENU,
            watching=Place.MENU,
            key="help",
        ),
        Tab(
            "rules",
            phrase_in("tab", "House rules"),
            partial(HouseRules, make, run, session),
            playing=Place.MENU,
            watching=Place.HOSTS_MENU,
        ),
        Tab(
            "games",
            phrase_in("tab", "Games"),
            partial(GamesPanel, make, run, session, bridge),
            playing=Place.MENU,
            watching=Place.HOSTS_MENU,
        ),
        Tab(
            "settings",
            phrase_in("tab", "Settings"),
            partial(SettingsPanel, make, session),
            playing=Place.MENU,
            watching=Place.MENU,
        ),
    ]
