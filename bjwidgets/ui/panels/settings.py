"""How the table looks and moves. Nothing here changes the game."""

from functools import partial

import ipywidgets as w

from bjwidgets.core.view import View
from bjwidgets.ui.drawer import Panel
from bjwidgets.ui.kit import Kit
from bjwidgets.ui.session import SETTINGS, Session


class SettingsPanel(Panel):
    """A menu for each setting."""

    def __init__(self, kit: Kit, session: Session) -> None:
        self._session = session
        self._menus = {
            name: kit.field(
                w.Dropdown,
                name,
                partial(self._choose, name),
                options=options,
                value=session.settings[name],
            )
            for name, options in SETTINGS.items()
        }
        self.widget = kit.column("bj-panel", self._menus.values())

    def draw(self, _view: View) -> None:
        """Show the settings in force."""
        for name, menu in self._menus.items():
            menu.value = self._session.settings[name]

    def _choose(self, name: str) -> None:
        self._session.choose(name, self._menus[name].value)
