"""The part of a board with which a teacher takes one entry off it."""

from functools import partial

import ipywidgets as w

from bjwidgets.challenge.challenge import Entry
from bjwidgets.session.board import Board
from bjwidgets.ui.browser.factory import WidgetFactory, allow, show_if
from bjwidgets.ui.panels.question import Question
from bjwidgets.ui.text import board_text


class EntryRemover:
    """A menu of the board's entries, and a button that asks before it removes the chosen one."""

    def __init__(self, make: WidgetFactory) -> None:
        self._board: Board
        #: The entries in the menu, each under its label.
        self._entries: dict[str, Entry] = {}
        self._menu = make.field(w.Dropdown, "Entry", lambda: None)
        self._remove = make.button("Remove", self._ask)
        self._question = Question(make, "Keep it")
        self.widget = make.column("bj-removing", [self._menu, self._remove, self._question.widget])

    def start(self, board: Board) -> None:
        """Fill the menu. It then keeps still, however the standings move, until the next start."""
        self._board = board
        self._question.drop()
        results = board.results
        self._entries = {}
        for row, standing in enumerate(results.standings, 1):
            label = board_text.entry_label(standing, row, hides_names=board.record.hides_names)
            self._entries[label] = results.entry_behind(standing)
        self._menu.options = [(label, label) for label in self._entries]
        self._menu.value = None

    def draw(self) -> None:
        """Show the button, or the question in its place."""
        show_if(self._remove, not self._question.is_open)
        allow(self._remove, "" if self._menu.value else "Choose an entry first.")

    def _ask(self) -> None:
        label = self._menu.value
        if label:
            remove = partial(self._remove_entry, self._entries[label])
            self._question.ask(f"Remove {label} from the board?", "Yes, remove", remove)

    def _remove_entry(self, entry: Entry) -> None:
        self._board.remove(entry)
        self.start(self._board)
