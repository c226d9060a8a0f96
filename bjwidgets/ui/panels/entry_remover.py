"""The part of a board with which a teacher takes one entry off it."""

from functools import partial
from typing import NamedTuple

import ipywidgets as w

from bjwidgets.challenge.challenge import Entry
from bjwidgets.locale import Phrase, Words, phrase, phrase_in, say
from bjwidgets.session.board import Board
from bjwidgets.ui.browser.factory import WidgetFactory, allow, show_if
from bjwidgets.ui.panels.question import Question
from bjwidgets.ui.text import board_text


class _Choice(NamedTuple):
    """An entry, what the menu calls it, and the question that is asked before it is removed."""

    entry: Entry
    label: Words
    question: Phrase


class EntryRemover:
    """A menu of the board's entries, and a button that asks before it removes the chosen one."""

    def __init__(self, make: WidgetFactory) -> None:
        self._board: Board
        self._choices: list[_Choice] = []
        self._menu = make.field(w.Dropdown, phrase_in("on a board", "Entry"), lambda: None)
        self._remove = make.button(phrase_in("an entry from a board", "Remove"), self._ask)
        self._question = Question(make, phrase_in("an entry on a board", "Keep it"))
        self.widget = make.column("bj-removing", [self._menu, self._remove, self._question.widget])
        make.in_each_voice(self._write_menu)

    def start(self, board: Board) -> None:
        """Fill the menu. It then keeps still, however the standings move, until the next start."""
        self._board = board
        self._question.drop()
        results = board.results
        hides_names = board.record.hides_names
        self._choices = []
        for row, standing in enumerate(results.standings, 1):
            choice = _Choice(
                entry=results.entry_behind(standing),
                label=board_text.entry_label(standing, row, hides_names=hides_names),
                question=board_text.removal_question(standing, row, hides_names=hides_names),
            )
            self._choices.append(choice)
        self._menu.index = None
        self._write_menu()

    def draw(self) -> None:
        """Show the button, or the question in its place."""
        show_if(self._remove, not self._question.is_open)
        has_chosen = self._menu.index is not None
        allow(self._remove, "" if has_chosen else say("Choose an entry first."))

    def _write_menu(self) -> None:
        chosen = self._menu.index
        labels = [str(choice.label) for choice in self._choices]
        self._menu.options = [(label, label) for label in labels]  # this chooses the first
        self._menu.index = chosen

    def _ask(self) -> None:
        if self._menu.index is not None:
            choice = self._choices[self._menu.index]
            remove = partial(self._remove_entry, choice.entry)
            self._question.ask(choice.question, phrase("Yes, remove"), remove)

    def _remove_entry(self, entry: Entry) -> None:
        self._board.remove(entry)
        self.start(self._board)
