"""How the table looks, moves and coaches. Nothing here changes the game."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Final, NamedTuple

import ipywidgets as w

from bjwidgets.core.view import View
from bjwidgets.counting.systems import SYSTEMS
from bjwidgets.session.session import Session
from bjwidgets.session.settings import Coaching, Count, IndexSet, Pace, Standard, SystemName, Theme
from bjwidgets.ui.browser.factory import WidgetFactory, show_if
from bjwidgets.ui.panels.drawer import Panel


class _Menu(NamedTuple):
    """What the page calls a setting, and each of its choices."""

    label: str
    choices: Mapping[Any, str]


#: By the setting's name. These words are not stored, so they are free to change.
_MENUS: Final = {
    "pace": _Menu(
        "Pace",
        {Pace.NORMAL: "Normal", Pace.SLOW: "Slow", Pace.FAST: "Fast", Pace.INSTANT: "Instant"},
    ),
    "theme": _Menu(
        "Theme", {Theme.AUTOMATIC: "Automatic", Theme.LIGHT: "Light", Theme.DARK: "Dark"}
    ),
    "coach": _Menu(
        "Coach",
        {Coaching.OFF: "Off", Coaching.BEFORE: "Before the move", Coaching.AFTER: "After the move"},
    ),
    "standard": _Menu(
        "Judge me by",
        {
            Standard.CHART: "The chart",
            Standard.EXACT: "The exact shoe",
            Standard.INDICES: "The indices",
        },
    ),
    "count": _Menu("Count", {Count.HIDDEN: "Hidden", Count.SHOWN: "Shown", Count.QUIZ: "Quiz me"}),
    "indices": _Menu(
        "Index plays",
        {
            IndexSet.OFF: "Off",
            IndexSet.TOP_18: "The best 18",
            IndexSet.TOP_50: "The best 50",
            IndexSet.ALL: "All",
        },
    ),
    "system": _Menu("Count system", {key: SYSTEMS[key].name for key in SystemName}),
}


class SettingMenus:
    """A menu for each of some settings. The count system waits until counting is asked for."""

    def __init__(self, make: WidgetFactory, session: Session, names: Iterable[str]) -> None:
        self._session = session
        self._menus = {name: self._make_menu(make, name) for name in names}
        self.widgets = list(self._menus.values())

    def draw(self) -> None:
        """Show the settings in force."""
        for name, menu in self._menus.items():
            menu.value = getattr(self._session.settings, name)
            show_if(menu, self._is_offered(name))

    def _make_menu(self, make: WidgetFactory, name: str) -> Any:
        label, choices = _MENUS[name]
        return make.field(
            w.Dropdown,
            label,
            partial(self._choose, name),
            meaning=make.meaning(partial(self._is_offered, name)),
            options=[(words, choice) for choice, words in choices.items()],
            value=getattr(self._session.settings, name),
        )

    def _is_offered(self, name: str) -> bool:
        return name != "system" or self._session.settings.is_counting

    def _choose(self, name: str) -> None:
        menu = self._menus[name]
        _words, choice = menu.options[menu.index]
        self._session.choose(**{name: choice}, **self._session.settings.implied_by(choice))


class SettingsPanel(Panel):
    """Shows a menu for every setting."""

    def __init__(self, make: WidgetFactory, session: Session) -> None:
        self._menus = SettingMenus(make, session, _MENUS)
        self.widget = make.column("bj-panel", self._menus.widgets)

    def draw(self, _view: View) -> None:
        """Show the settings in force."""
        self._menus.draw()
