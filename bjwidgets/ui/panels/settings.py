"""How the table looks and moves. Nothing here changes the game."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final

import ipywidgets as w

from bjwidgets.core.view import View
from bjwidgets.ui.drawer import Panel
from bjwidgets.ui.kit import Kit
from bjwidgets.ui.pacer import PACES

OPTIONS: Final = {"Pace": tuple(PACES), "Theme": ("Automatic", "Light", "Dark")}
DEFAULTS: Final = {"Pace": "Normal", "Theme": "Automatic"}


class SettingsPanel(Panel):
    """A menu for each setting; `change` is given its name and its new value."""

    def __init__(
        self, kit: Kit, settings: Mapping[str, str], change: Callable[[str, str], None]
    ) -> None:
        self._settings, self._change = settings, change
        self._menus = {
            name: kit.field(
                w.Dropdown, name, partial(self._choose, name), options=options, value=settings[name]
            )
            for name, options in OPTIONS.items()
        }
        self.widget = kit.column("bj-panel", self._menus.values())

    def draw(self, _view: View) -> None:
        """Show the settings in force."""
        for name, menu in self._menus.items():
            menu.value = self._settings[name]

    def _choose(self, name: str) -> None:
        self._change(name, self._menus[name].value)
