"""The tabs above the felt, and the drawer that they open."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

import ipywidgets as w

from bjwidgets.core.errors import refuse
from bjwidgets.core.view import View
from bjwidgets.locale import Phrase, Words, phrase_in
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.factory import Input, WidgetFactory, allow, mark, show_if


class Panel(ABC):
    """What a tab shows."""

    widget: w.VBox
    #: Why the table's buttons wait while this panel is open, if they do.
    pauses_play: Words = ""
    #: Whether it is drawn for the step of a replay, and not for the live game.
    follows_replay = False

    def reset(self) -> None:  # noqa: B027
        """Take back any question that was left unanswered when the panel was last open."""

    @abstractmethod
    def draw(self, view: View) -> None:
        """Bring the panel up to date. It is called only while the panel is open."""


class Place(Enum):
    """Where a tab is offered."""

    ROW = auto()
    MENU = auto()
    #: In the menu, for the host alone.
    HOSTS_MENU = auto()
    NOWHERE = auto()


class Tab(NamedTuple):
    """A button that opens a panel."""

    #: What code and scripts know it by, in any language. Its button has the class `bj-tab-NAME`.
    name: str
    title: Phrase
    make_panel: Callable[[], Panel]
    #: Where a visitor who has a seat finds it.
    playing: Place
    #: Where a visitor who is only watching finds it.
    watching: Place
    #: The key that opens it, as keys.js names it.
    key: str = ""
    #: Whether it would help with a decision, and so is shut during a challenge.
    gives_advice: bool = False
    #: Whether it shows the right play for the hand in turn.
    names_the_play: bool = False


class Drawer:
    """Shows one panel at a time. A panel is built when first opened, so it costs no start-up.

    `first` is a button to put before the tabs. With More, that makes at most six.
    """

    def __init__(
        self, make: WidgetFactory, session: Session, tabs: Sequence[Tab], first: w.Button
    ) -> None:
        self._session = session
        self._first = first
        self._panels: dict[Tab, Panel] = {}
        self._open: Tab | None = None
        self._is_menu_open = False
        self._buttons = {tab: self._make_button(make, tab) for tab in tabs}
        self._title = make.html("bj-form-title")
        close = make.button(
            phrase_in("shuts a panel", "Close"), self.close, "bj-close bj-key-escape"
        )
        self._head = make.row("bj-drawer-head", [self._title, close])
        menu_state = make.meaning(lambda: self._is_menu_open)
        self._more = make.button(
            phrase_in("tab", "More"), self._toggle_menu, "bj-tab bj-more", menu_state
        )
        self._menu = make.column("bj-menu")
        self.tabs = make.row("bj-tabs")
        self.widget = make.column("")
        show_if(self.widget, is_shown=False)

    @property
    def panel(self) -> Panel | None:
        """The panel that is open."""
        return self._panels[self._open] if self._open else None

    @property
    def names_the_play(self) -> bool:
        """Whether what is open shows the right play for the hand in turn."""
        return self._open is not None and self._open.names_the_play

    def open(self, name: str) -> None:
        """Open a tab, as a click on it would."""
        self.close()
        self._toggle(next(tab for tab in self._buttons if tab.name == name))

    def close(self) -> None:
        """Shut the drawer."""
        self._open = None
        self.fold_menu()

    def fold_menu(self) -> None:
        """Put away the menu under More."""
        self._is_menu_open = False

    def on_input(self, made: Input) -> None:
        """Fold the menu away when anything else is used."""
        if made.handler != self._toggle_menu:
            self.fold_menu()

    def set_aside(self) -> Callable[[], None]:
        """Shut the drawer, and return a function that opens it again where it was."""
        tab = self._open
        self.close()

        def reopen() -> None:
            self._open = tab

        return reopen

    def draw(self, view: View) -> None:
        """Bring the open panel up to date."""
        if self._open and self.panel:
            self._title.value = f"<h2>{self._open.title}</h2>"
            self.widget.children = (self._head, self.panel.widget)
        show_if(self.widget, self._open, "bj-drawer")
        mark(self.tabs, "bj-spread", self._is_menu_open)
        for tab, button in self._buttons.items():
            mark(button, "bj-on", self._is_open(tab))
            allow(button, self._why_not_open(tab))
        self.tabs.children = [self._first, *self._buttons_at(Place.ROW), self._more, self._menu]
        self._menu.children = self._buttons_at(Place.MENU)
        is_opened_from_menu = self._open and self._place(self._open) is Place.MENU
        mark(self._more, "bj-on", is_opened_from_menu)
        if self._open and self.panel:  # last, so that a panel that fails can still be closed
            self.panel.draw(view)

    def _make_button(self, make: WidgetFactory, tab: Tab) -> w.Button:
        classes = f"bj-tab bj-opener bj-tab-{tab.name}"
        if tab.key:
            classes += f" bj-key-{tab.key}"
        is_open = make.meaning(partial(self._is_open, tab))
        return make.button(tab.title, partial(self._toggle, tab), classes, is_open)

    def _buttons_at(self, place: Place) -> list[w.Button]:
        return [button for tab, button in self._buttons.items() if self._place(tab) is place]

    def _place(self, tab: Tab) -> Place:
        place = tab.watching if self._session.seating.is_watching else tab.playing
        if place is Place.HOSTS_MENU:
            is_host = not self._session.why_not(Request.NEW_GAME)
            return Place.MENU if is_host else Place.NOWHERE
        return place

    def _is_open(self, tab: Tab) -> bool:
        return tab is self._open

    def _why_not_open(self, tab: Tab) -> str:
        if tab.gives_advice:
            return self._session.why_not(Request.ADVICE)
        return ""

    def _toggle(self, tab: Tab) -> None:
        refuse(self._why_not_open(tab))
        if tab not in self._panels:
            self._panels[tab] = tab.make_panel()
        self._panels[tab].reset()
        self._open = None if self._is_open(tab) else tab
        self.fold_menu()

    def _toggle_menu(self) -> None:
        self._is_menu_open = not self._is_menu_open
