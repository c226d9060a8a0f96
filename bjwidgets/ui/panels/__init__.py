"""What the drawer can show."""

from collections.abc import Callable
from functools import partial

from bjwidgets.core.history import Round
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
    """Return the tabs. Panels that need NumPy load when they are opened."""

    def chart() -> Panel:
        from bjwidgets.ui.panels.chart import ChartPanel

        return ChartPanel(make, run, session, indices)

    def practice() -> Panel:
        from bjwidgets.ui.panels.practice import PracticePanel

        return PracticePanel(make, run, session, indices)

    def history() -> Panel:
        from bjwidgets.ui.panels.history import HistoryPanel

        return HistoryPanel(make, run, session, indices, replay)

    def late(build: Callable[[], Panel]) -> Callable[[], Panel]:
        return partial(LatePanel, make, run, build)

    row, menu, hosts, nowhere = Place.ROW, Place.MENU, Place.HOSTS_MENU, Place.NOWHERE
    return [
        Tab("Chart", late(chart), row, menu, gives_advice=True),
        Tab("Practice", late(practice), row, nowhere, gives_advice=True),
        Tab("History", late(history), row, row, gives_advice=True),
        Tab("Invite", partial(InvitePanel, make, session), row, row),
        Tab("How to play", partial(HowToPlay, make, session), menu, menu, key="help"),
        Tab("House rules", partial(HouseRules, make, run, session), menu, hosts),
        Tab("Games", partial(GamesPanel, make, run, session, bridge), menu, hosts),
        Tab("Settings", partial(SettingsPanel, make, session), menu, menu),
    ]
