"""A teacher's board, which takes the felt's place while it is open."""

from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, Final

import ipywidgets as w

from bjwidgets.core.rules import Rules
from bjwidgets.locale import phrase, say
from bjwidgets.session.board import Board
from bjwidgets.session.invitation import can_invite
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.bridge import Bridge
from bjwidgets.ui.browser.factory import WidgetFactory, allow, show_if
from bjwidgets.ui.browser.long_work import BackgroundWork, wait_shown_in
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.challenge_card import ShowHand
from bjwidgets.ui.panels.entry_remover import EntryRemover
from bjwidgets.ui.panels.games import file_name
from bjwidgets.ui.panels.paged_list import ItemButton, PagedList
from bjwidgets.ui.text import board_text

if TYPE_CHECKING:  # a board shows its link before NumPy has loaded
    from bjwidgets.challenge.class_results import CostlyHand

_HANDS_SHOWN: Final = 3


class _Task(Enum):
    """What the teacher is doing beside the standings, in place of the link or the lesson."""

    PASTING = auto()
    REMOVING = auto()


class BoardScreen:
    """Shows a class's standings, and beside them the link, the lesson or a teacher's task.

    The lesson gives away the right plays, so it stays off the projector until the teacher asks.
    """

    def __init__(
        self,
        make: WidgetFactory,
        run: Runner,
        session: Session,
        bridge: Bridge,
        show_hand: ShowHand,
    ) -> None:
        self._session = session
        self._bridge = bridge
        self._show_hand = show_hand
        self._preparing = BackgroundWork[object](run, lambda _chart: None)
        self._board: Board
        self._board_on_show: Board | None = None
        self._task: _Task | None = None

        self._heading = make.html("bj-board-title")
        self._standings = make.html("bj-board-ranks")
        main = make.column("bj-board-main", [self._heading, self._standings])

        self._link = make.html("bj-board-link")
        copy = make.button(phrase("Copy link"), lambda: None, "bj-copy")  # copy.js works it
        self._invitation = make.column("bj-copyable", [self._link, copy])

        self._luck = make.html("bj-luck")
        self._hands_title = make.html()
        self._hands: PagedList[CostlyHand] = PagedList(
            make,
            page_length=_HANDS_SHOWN,
            describe=board_text.costly_hand,
            key=lambda hand: (hand.choice.round, hand.choice.before),
            buttons=[ItemButton(lambda _hand: say("Show on the felt"), self._show_on_felt)],
            row_classes="bj-costly",
        )
        lesson_parts = [self._luck, self._hands_title, *self._hands.widgets]
        self._lesson = make.column("bj-lesson", lesson_parts)

        self._codes = make.widget(
            w.Textarea, "bj-paste", description=phrase("Chat log, CSV or codes")
        )
        add = make.button(phrase("Add codes"), self._add_codes, "bj-primary")
        self._outcome = make.html("bj-live bj-pasted")
        self._paste_box = make.column("bj-pasting", [self._codes, add, self._outcome])

        self._remover = EntryRemover(make)

        state = make.meaning(self._switches_state)
        self._lesson_switch = make.button("", self._toggle_lesson, "bj-primary", state)
        self._names_switch = make.button("", self._toggle_names, meaning=state)
        self._paste_switch = make.button("", self._toggle_pasting, meaning=state)
        self._remove_switch = make.button("", self._toggle_removing, meaning=state)
        switches = [
            self._lesson_switch,
            self._names_switch,
            self._paste_switch,
            self._remove_switch,
        ]
        download = make.button(phrase("Download CSV"), self._download)
        leave = make.button(phrase("Back to the table"), session.boards.close)
        buttons = make.row("bj-buttons", [*switches, download, leave])

        side_parts = [self._invitation, self._lesson, self._paste_box, self._remover.widget]
        side = make.column("bj-board-side", side_parts)
        self.widget = make.column("", [make.row("bj-board-body", [main, side]), buttons])
        self.draw(None)

    def draw(self, board: Board | None) -> None:
        """Show a board, or else nothing."""
        show_if(self.widget, board, "bj-board")
        if board is None:
            return
        self._board = board
        if board is not self._board_on_show:
            self._start_afresh(board)
        with wait_shown_in(self._standings):
            self._draw_standings(board)
            self._draw_lesson(board)
        self._link.value = board_text.invitation(self._session.boards.invitation(board))
        self._draw_side(board)
        self._draw_switches(board)

    def _start_afresh(self, board: Board) -> None:
        """Show what came of a paste that opened this board, and have the chart ready for more."""
        self._board_on_show = board
        self._task = None if board.added is None else _Task.PASTING
        self._preparing.start(partial(_prepare_chart, board.record.rules))

    def _draw_side(self, board: Board) -> None:
        shows_lesson = board.record.shows_hands
        show_if(self._lesson, self._task is None and shows_lesson)
        show_if(self._invitation, self._task is None and not shows_lesson)
        show_if(self._paste_box, self._task is _Task.PASTING)
        show_if(self._remover.widget, self._task is _Task.REMOVING)
        self._remover.draw()
        self._outcome.value = board_text.pasted(board)

    def _draw_switches(self, board: Board) -> None:
        record = board.record
        is_pasting = self._task is _Task.PASTING
        is_removing = self._task is _Task.REMOVING
        self._lesson_switch.description = (
            say("Show the link") if record.shows_hands else say("Show luck and the costliest hands")
        )
        self._names_switch.description = (
            say("Show names") if record.hides_names else say("Hide names")
        )
        self._paste_switch.description = say("Done pasting") if is_pasting else say("Paste codes")
        self._remove_switch.description = (
            say("Done removing") if is_removing else say("Remove an entry")
        )
        has_nothing_to_remove = board.is_empty and not is_removing
        allow(self._remove_switch, say("Nobody is on the board.") if has_nothing_to_remove else "")

    def _switches_state(self) -> object:
        board = self._session.boards.open
        if board is None:
            return None
        return board.record, self._task

    def _draw_standings(self, board: Board) -> None:
        is_live = can_invite()
        rows = board.results.standings
        self._heading.value = board_text.heading(board.challenge, rows, is_live=is_live)
        self._standings.value = board_text.standings(
            rows, board.record.rounds, hides_names=board.record.hides_names, is_live=is_live
        )

    def _draw_lesson(self, board: Board) -> None:
        hands = []
        luck = ""
        if board.record.shows_hands:
            hands = board.results.costliest_hands(_HANDS_SHOWN)
            luck = board_text.luck(board.results.standings)
        self._luck.value = luck
        self._hands_title.value = board_text.costly_hands_title(has_any=bool(hands))
        self._hands.draw(hands)

    def _show_on_felt(self, hand: "CostlyHand") -> None:
        # Translators: This is a player's name on the felt, of at most 20 letters.
        name = say("The class")
        played = hand.entry.replayed(name, hand.choice.round).history[-1]
        self._show_hand(played, len(hand.choice.before), "board")

    def _toggle_lesson(self) -> None:
        self._board.change(shows_hands=not self._board.record.shows_hands)
        self._task = None

    def _toggle_names(self) -> None:
        self._board.change(hides_names=not self._board.record.hides_names)
        if self._task is _Task.REMOVING:
            self._remover.start(self._board)  # its menu has names in it too

    def _toggle_pasting(self) -> None:
        self._task = None if self._task is _Task.PASTING else _Task.PASTING

    def _toggle_removing(self) -> None:
        if self._task is _Task.REMOVING:
            self._task = None
        else:
            self._remover.start(self._board)
            self._task = _Task.REMOVING

    def _add_codes(self) -> None:
        self._session.boards.add_codes(self._codes.value)
        self._codes.value = ""

    def _download(self) -> None:
        self._bridge.download(file_name("csv", "class"), self._board.spreadsheet())


def _prepare_chart(rules: Rules) -> object:
    # This loads NumPy, which the board's link and buttons need not wait for.
    from bjwidgets.odds import basic_strategy

    return basic_strategy(rules)
