"""A teacher's board, which takes the felt's place while it is open."""

from functools import partial
from typing import TYPE_CHECKING, Final

import ipywidgets as w

from bjwidgets.core.rules import Rules
from bjwidgets.session.boards import Board
from bjwidgets.session.invitation import can_invite
from bjwidgets.session.session import Session
from bjwidgets.ui.browser.bridge import Bridge
from bjwidgets.ui.browser.factory import WidgetFactory, mark, set_classes
from bjwidgets.ui.browser.long_work import BackgroundWork, wait_shown_in
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.challenge_card import ShowHand
from bjwidgets.ui.panels.games import file_name
from bjwidgets.ui.text import board_text

if TYPE_CHECKING:
    from bjwidgets.challenge.class_results import CostlyHand

_HANDS: Final = 3


class BoardScreen:
    """The right plays stay off the projector until the teacher asks for them."""

    def __init__(
        self,
        make: WidgetFactory,
        run: Runner,
        session: Session,
        bridge: Bridge,
        show_hand: ShowHand,
    ) -> None:
        self._session, self._bridge, self._show_hand = session, bridge, show_hand
        self._preparing = BackgroundWork[object](run, lambda _chart: None)
        self._board: Board
        self._code = ""
        self._hands: list[CostlyHand] = []
        self._is_pasting = False
        state = make.meaning(
            lambda: session.boards.open and (session.boards.open.record, self._is_pasting)
        )
        listed = make.meaning(lambda: [hand.choice[:2] for hand in self._hands])
        self._heading, self._standings = make.html("bj-board-title"), make.html("bj-board-ranks")
        self._link, self._luck = make.html("bj-board-link"), make.html("bj-luck")
        copy = make.button("Copy link", lambda: None, "bj-copy")  # copy.js works it
        self._join = make.column("bj-copyable", [self._link, copy])
        self._rows = [
            make.row(
                "bj-hidden",
                [
                    make.html("bj-text"),
                    make.button("Show on the felt", partial(self._show, place), meaning=listed),
                ],
            )
            for place in range(_HANDS)
        ]
        self._hands_title = make.html()
        self._lesson = make.column("bj-lesson", [self._luck, self._hands_title, *self._rows])
        self._text = make.widget(w.Textarea, "bj-paste", description="Chat log, CSV or codes")
        self._outcome = make.html("bj-live bj-pasted")
        add = make.button("Add codes", self._add_codes, "bj-primary")
        self._paste = make.column("bj-pasting", [self._text, add, self._outcome])
        self._reveal = make.button("", self._toggle_hands, "bj-primary", state)
        self._names = make.button("", self._toggle_names, meaning=state)
        self._paster = make.button("", self._toggle_pasting, meaning=state)
        download = make.button("Download CSV", self._download)
        leave = make.button("Back to the table", session.boards.close)
        buttons = make.row("bj-buttons", [self._reveal, self._names, self._paster, download, leave])
        side = make.column("bj-board-side", [self._join, self._lesson, self._paste])
        main = make.column("bj-board-main", [self._heading, self._standings])
        self.widget = make.column("bj-hidden", [make.row("bj-board-body", [main, side]), buttons])

    def draw(self, board: Board | None) -> None:
        """Show a board, or else nothing."""
        set_classes(self.widget, "bj-board" if board else "bj-hidden")
        if board is None:
            return
        self._board, record, is_live = board, board.record, can_invite()
        if record.code != self._code:
            self._code, self._is_pasting, self._outcome.value = record.code, False, ""
            self._preparing.start(partial(_prepare_chart, record.rules))  # before the first result
        with wait_shown_in(self._standings):
            self._draw_standings(board, is_live=is_live)
            self._draw_lesson(board)
        self._link.value = board_text.invitation(self._session.boards.invitation(board))
        mark(self._paste, "bj-hidden", not self._is_pasting)
        mark(self._lesson, "bj-hidden", self._is_pasting or not record.shows_hands)
        mark(self._join, "bj-hidden", self._is_pasting or record.shows_hands)
        self._reveal.description = (
            "Show the link" if record.shows_hands else "Show luck and the costliest hands"
        )
        self._names.description = "Show names" if record.hides_names else "Hide names"
        self._paster.description = "Done pasting" if self._is_pasting else "Paste codes"

    def _draw_standings(self, board: Board, *, is_live: bool) -> None:
        rows = board.results.standings
        self._heading.value = board_text.heading(board.challenge, rows, is_live=is_live)
        self._standings.value = board_text.standings(
            rows, board.record.rounds, hides_names=board.record.hides_names, is_live=is_live
        )

    def _draw_lesson(self, board: Board) -> None:
        is_shown = board.record.shows_hands
        self._hands = board.results.costliest_hands(_HANDS) if is_shown else []
        self._luck.value = board_text.luck(board.results.standings) if is_shown else ""
        none = "" if self._hands else "<p>Nobody has made a mistake.</p>"
        self._hands_title.value = f"<h3>The costliest hands</h3>{none}"
        for place, row in enumerate(self._rows):
            if place < len(self._hands):
                row.children[0].value = board_text.costly_hand(self._hands[place])
            set_classes(row, "bj-costly" if place < len(self._hands) else "bj-hidden")

    def _show(self, place: int) -> None:
        hand = self._hands[place]
        played = hand.entry.replayed("The class", hand.choice.round).history[-1]
        self._show_hand(played, len(hand.choice.before), "board")

    def _toggle_hands(self) -> None:
        self._board.change(shows_hands=not self._board.record.shows_hands)
        self._is_pasting = False

    def _toggle_names(self) -> None:
        self._board.change(hides_names=not self._board.record.hides_names)

    def _toggle_pasting(self) -> None:
        self._is_pasting = not self._is_pasting

    def _add_codes(self) -> None:
        added = self._board.add_codes(self._text.value)
        self._outcome.value, self._text.value = board_text.pasted(added, self._board.rejected), ""

    def _download(self) -> None:
        self._bridge.download(file_name("csv", "class"), self._board.spreadsheet())


def _prepare_chart(rules: Rules) -> object:
    from bjwidgets.odds import basic_strategy  # the board's link and buttons need no NumPy

    return basic_strategy(rules)
