"""How the table looks, moves and coaches. Nothing here changes the game."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Final, NamedTuple

import ipywidgets as w

from bjwidgets.core.view import View
from bjwidgets.counting.options import Rounding
from bjwidgets.counting.systems import SYSTEMS
from bjwidgets.counting.wording import about_colours
from bjwidgets.locale import Currency, Words, phrase_in
from bjwidgets.locale.catalogues import language_names
from bjwidgets.session.session import Session
from bjwidgets.session.settings import (
    BROWSERS_LANGUAGE,
    Coaching,
    Count,
    DeckEstimate,
    IndexSet,
    Pace,
    Standard,
    SystemName,
    Theme,
)
from bjwidgets.ui.browser.factory import WidgetFactory, show_if
from bjwidgets.ui.panels.drawer import Panel


class _Menu(NamedTuple):
    """What the page calls a setting, and each of its choices."""

    label: Words
    choices: Mapping[Any, Words]


#: By the setting's name. These words are not stored, so they are free to change.
_MENUS: Final = {
    "pace": _Menu(
        phrase_in("setting", "Pace"),
        {
            Pace.NORMAL: phrase_in("pace", "Normal"),
            Pace.SLOW: phrase_in("pace", "Slow"),
            Pace.FAST: phrase_in("pace", "Fast"),
            Pace.INSTANT: phrase_in("pace", "Instant"),
        },
    ),
    "theme": _Menu(
        phrase_in("setting", "Theme"),
        {
            Theme.AUTOMATIC: phrase_in("theme", "Automatic"),
            Theme.LIGHT: phrase_in("theme", "Light"),
            Theme.DARK: phrase_in("theme", "Dark"),
        },
    ),
    "language": _Menu(
        phrase_in("setting", "Language"),
        {BROWSERS_LANGUAGE: phrase_in("language", "The browser's")},
    ),
    "currency": _Menu(
        phrase_in("setting", "Currency"),
        {
            Currency.USD: phrase_in("currency", "Dollars"),
            Currency.EUR: phrase_in("currency", "Euros"),
            Currency.GBP: phrase_in("currency", "Pounds"),
            Currency.POINTS: phrase_in("currency", "Points"),
        },
    ),
    "coach": _Menu(
        phrase_in("setting", "Coach"),
        {
            Coaching.OFF: phrase_in("when the coach speaks", "Off"),
            Coaching.BEFORE: phrase_in("when the coach speaks", "Before the move"),
            Coaching.AFTER: phrase_in("when the coach speaks", "After the move"),
        },
    ),
    "standard": _Menu(
        phrase_in("setting", "Judge me by"),
        {
            Standard.CHART: phrase_in("judged by", "The chart"),
            Standard.EXACT: phrase_in("judged by", "The exact shoe"),
            Standard.INDICES: phrase_in("judged by", "The indices"),
        },
    ),
    "count": _Menu(
        phrase_in("setting", "Count"),
        {
            Count.HIDDEN: phrase_in("the count is", "Hidden"),
            Count.SHOWN: phrase_in("the count is", "Shown"),
            Count.QUIZ: phrase_in("the count is", "Quiz me"),
        },
    ),
    "indices": _Menu(
        phrase_in("setting", "Index plays"),
        {
            IndexSet.OFF: phrase_in("index plays", "Off"),
            IndexSet.TOP_18: phrase_in("index plays", "The best 18"),
            IndexSet.TOP_50: phrase_in("index plays", "The best 50"),
            IndexSet.ALL: phrase_in("index plays", "All"),
        },
    ),
    "system": _Menu(
        phrase_in("setting", "Count system"), {key: SYSTEMS[key].name for key in SystemName}
    ),
    "decks_to": _Menu(
        phrase_in("setting", "Decks left"),
        {
            DeckEstimate.EXACT: phrase_in("decks are estimated", "Exactly"),
            DeckEstimate.QUARTER: phrase_in("decks are estimated", "To a quarter deck"),
            DeckEstimate.HALF: phrase_in("decks are estimated", "To half a deck"),
            DeckEstimate.WHOLE: phrase_in("decks are estimated", "To a whole deck"),
        },
    ),
    "rounding": _Menu(
        phrase_in("setting", "Round the count"),
        {
            Rounding.FLOOR: phrase_in("the count is rounded", "Down"),
            Rounding.TRUNCATE: phrase_in("the count is rounded", "Towards 0"),
            Rounding.NEAREST: phrase_in("the count is rounded", "To the nearest"),
        },
    ),
}


class SettingMenus:
    """A menu for each of some settings. One that would have no effect is hidden."""

    def __init__(self, make: WidgetFactory, session: Session, names: Iterable[str]) -> None:
        self._session = session
        self._menus = {name: self._make_menu(make, name) for name in names}
        self.widgets = list(self._menus.values())

    def draw(self) -> None:
        """Show the settings in force."""
        for name, menu in self._menus.items():
            menu.value = getattr(self._session.settings, name)
            show_if(menu, self._is_offered(name))

    def _make_menu(self, make: WidgetFactory, name: str) -> w.Dropdown:
        label, choices = _MENUS[name]
        if name == "language":  # the static site has yet to learn its languages as this is imported
            choices = {**choices, **language_names()}
        return make.menu(
            label,
            choices,
            partial(self._choose, name),
            meaning=make.meaning(partial(self._is_offered, name)),
            value=getattr(self._session.settings, name),
        )

    def _is_offered(self, name: str) -> bool:
        return self._session.settings.matters(name)

    def _choose(self, name: str) -> None:
        menu = self._menus[name]
        _words, choice = menu.options[menu.index]
        self._session.choose(**{name: choice}, **self._session.settings.implied_by(choice))


class SettingsPanel(Panel):
    """Shows a menu for every setting."""

    def __init__(self, make: WidgetFactory, session: Session) -> None:
        self._session = session
        self._menus = SettingMenus(make, session, _MENUS)
        self._note = make.html("bj-note")
        self.widget = make.column("bj-panel", [*self._menus.widgets, self._note])

    def draw(self, _view: View) -> None:
        """Show the settings in force, and what a counter should know of the chosen system."""
        self._menus.draw()
        settings = self._session.settings
        notes = about_colours(settings.count_system) if settings.is_counting else []
        self._note.value = "".join(f"<p>{note}</p>" for note in notes)
