"""Opening a table: in a notebook cell, or as the whole page."""

import os
from typing import Any

import ipywidgets as w
from IPython.core.getipython import get_ipython
from IPython.display import display

from bjwidgets.core.table import Table
from bjwidgets.locale import Words, phrase, say, speaking
from bjwidgets.session.address import read_query
from bjwidgets.session.session import Session
from bjwidgets.session.voice_names import read_currency, read_language
from bjwidgets.ui.browser import hosts
from bjwidgets.ui.controller import Controller


class TableWidget(w.VBox):  # type: ignore[misc]  # ipywidgets ships no types
    """The table as one widget. It closes itself when the cell that made it is run again."""

    _controller: Controller | None = None
    _shell: Any

    def __init__(
        self, game: Table | Session | None, *, is_page: bool = False, **settings: Any
    ) -> None:
        if game is None:
            session = Session.for_new_game(settings)
        elif isinstance(game, Session):
            session = game
        else:
            session = Session(game, self._parting_words, settings)
        self._is_page = is_page
        # Hidden until its style sheet arrives, which shows it.
        super().__init__(layout=w.Layout(visibility="hidden"))
        self._controller = Controller(self, session, is_page=is_page)
        self._shell = get_ipython()
        self._made_in = hosts.current_run(self._shell)
        if self._made_in:
            self._shell.events.register("pre_run_cell", self._close_if_rerun)

    @property
    def table(self) -> Table:
        """The game on show. New game puts another in its place."""
        if self._controller is None:
            raise ValueError("This widget has been closed.")
        return self._controller.session.table

    def close(self) -> None:
        """Close every widget of this table. The `Table` itself can still be played."""
        super().close()
        controller, self._controller = self._controller, None
        if controller:
            controller.close()
            self.layout.close()
            self.children = ()
            if self._made_in:
                self._shell.events.unregister("pre_run_cell", self._close_if_rerun)

    def _parting_words(self) -> Words:
        """Say how code can reach the game on show, by a name that this widget really has."""
        names = self._shell.user_ns if self._shell else {}
        found = [name for name, value in names.items() if value is self and name[0] != "_"]
        found += [f"Out[{cell}]" for cell, value in names.get("Out", {}).items() if value is self]
        if found:
            code = f"table = {found[0]}.table"
            return phrase(
                "The table in your code is still the old game, now under Games. "
                "For this one, run: {code}",
                code=code,
            )
        return phrase(
            "The table in your code is still the old game, now under Games. "
            "For this one, use .table on what bj.play returned."
        )

    def _ipython_display_(self) -> None:
        if self._controller is None:  # it has been closed
            display({"text/plain": repr(self)}, raw=True)  # type: ignore[no-untyped-call]
            return
        outputs = [hosts.output_for(self)]
        if not self._is_page:
            # A saved notebook has no widget. GitHub then shows the picture, and JupyterLab the
            # line, which a live table's style sheet hides.
            with speaking(self._controller.session.voice):
                outputs[0]["image/svg+xml"] = self.table._repr_svg_()
                if hosts.outputs_share_a_page():
                    outputs.append(_stand_in())
        display(*outputs, raw=True)  # type: ignore[no-untyped-call]

    def _close_if_rerun(self, _info: object) -> None:
        run = hosts.current_run(self._shell)
        if run is None or self._made_in is None:
            return
        # A magic such as %%capture runs a cell within the same request.
        if run.cell == self._made_in.cell and run.request != self._made_in.request:
            self.close()

    def __repr__(self) -> str:
        return "<Blackjack table>"  # the usual repr would spell out every card's SVG


def _stand_in() -> dict[str, str]:
    line = say("If no Blackjack table shows here to play on, run this cell.")
    return {"text/html": f'<p class="bj-stand-in">{line}</p>', "text/plain": line}


def play(
    table: Table | None = None, *, lang: str | None = None, currency: str | None = None
) -> TableWidget:
    """Return the widget table. Given a `Table`, clicks and code drive the same game.

    `lang` is a language's code, such as "es", and is otherwise the browser's. `currency` is "USD",
    "EUR", "GBP" or "points". They change only what this widget shows.
    """
    settings: dict[str, Any] = {}
    if lang is not None:
        settings["language"] = read_language(lang)
    if currency is not None:
        settings["currency"] = read_currency(currency)
    return TableWidget(table, **settings)


def page() -> TableWidget:
    """Return the table of play.ipynb. Under Voilà it fills the page and reads the address."""
    if not os.environ.get("SERVER_SOFTWARE", "").startswith("voila"):
        return play()
    # The kernel is the page's alone, and the odds use one thread, so NumPy need start no more.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    query = read_query(os.environ.get("QUERY_STRING", ""))
    return TableWidget(Session.for_page(query), is_page=True)
