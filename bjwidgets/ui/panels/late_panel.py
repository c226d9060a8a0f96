"""A stand-in for a panel that cannot be built until NumPy has been downloaded."""

from collections.abc import Callable

from bjwidgets.core.view import View
from bjwidgets.ui.browser.factory import WidgetFactory
from bjwidgets.ui.browser.long_work import wait_shown_in
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.drawer import Panel


class LatePanel(Panel):
    """Says what it is waiting for until `build` succeeds, and from then on is that panel."""

    def __init__(self, make: WidgetFactory, run: Runner, build: Callable[[], Panel]) -> None:
        self._run = run
        self._build = build
        self._panel: Panel | None = None
        self._reason = make.html("bj-prose bj-live")
        self.widget = make.column("bj-panel", [self._reason])
        self._try_to_build()

    def reset(self) -> None:
        """Reset the real panel, if there is one yet."""
        if self._panel:
            self._panel.reset()

    def draw(self, view: View) -> None:
        """Draw the real panel, or else try again to build it."""
        if self._panel:
            self._panel.draw(view)
        else:
            self._try_to_build()

    def _try_to_build(self) -> None:
        with wait_shown_in(self._reason):
            panel = self._build()
            self._panel = panel
            self.widget = panel.widget
            self.pauses_play = panel.pauses_play
            self.follows_replay = panel.follows_replay
            self._run.changed()  # so that the drawer shows the new widget
