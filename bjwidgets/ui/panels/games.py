"""The Games panel: save files, the spreadsheet, and the list of other games and boards."""

import time
from functools import partial
from typing import Final, NamedTuple

from bjwidgets.core.view import View
from bjwidgets.locale import Words, phrase, phrase_in, say, write_per_cent
from bjwidgets.session.boards import ClassRecord
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Listing, Session
from bjwidgets.session.sheet import CsvFile
from bjwidgets.ui.browser.bridge import Bridge
from bjwidgets.ui.browser.factory import Handler, WidgetFactory, allow
from bjwidgets.ui.browser.long_work import SlicedWork
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.panels.paged_list import ItemButton, PagedList
from bjwidgets.ui.panels.question import Question
from bjwidgets.ui.text import games_text

_GAMES_A_PAGE: Final = 6


class _Item(NamedTuple):
    """A game or a board in the list."""

    key: int | str
    text: str
    reopen: Handler
    delete: Handler
    question_before_deleting: Words


class GamesPanel(Panel):
    """Downloads the game on show, opens a file, and reopens or deletes an old game."""

    def __init__(self, make: WidgetFactory, run: Runner, session: Session, bridge: Bridge) -> None:
        self._session = session
        self._bridge = bridge
        self._csv: CsvFile
        self._writing_csv = SlicedWork(run, self._write_csv, self._offer_csv)

        self._download = make.button(phrase("Download"), self._download_game, "bj-primary")
        # pointer.js asks for the file, so the button needs no handler.
        self._open = make.button(phrase("Open a file"), lambda: None, "bj-upload")
        self._as_csv = make.button(phrase("Download CSV"), self._download_csv)
        files = make.row("bj-buttons", [self._download, self._open, self._as_csv])
        self._working = make.html("bj-working")
        self._about = make.html("bj-prose")
        self._list = PagedList[_Item](
            make,
            page_length=_GAMES_A_PAGE,
            describe=lambda item: item.text,
            key=lambda item: item.key,
            buttons=[
                ItemButton(lambda _item: say("Reopen"), lambda item: item.reopen()),
                ItemButton(lambda _item: say("Delete"), self._ask_before_deleting),
            ],
            more_label=phrase("More games"),
        )
        self._question = Question(make, phrase_in("not deleting a game or a board", "Keep it"))
        parts = [files, self._working, self._about, *self._list.widgets, self._question.widget]
        self.widget = make.column("bj-panel", parts)

    def reset(self) -> None:
        """Take back the question."""
        self._question.drop()

    def draw(self, view: View) -> None:
        """List every game but the one on show."""
        session = self._session
        why_not_open = session.why_not(Request.OPEN_GAME)
        why_no_advice = session.why_not(Request.ADVICE)
        why_not_now = say("A game is saved between rounds.") if view.in_round else ""
        allow(self._download, why_no_advice or why_not_now)
        allow(self._as_csv, why_no_advice)
        allow(self._open, why_not_open)

        boards = [self._board_item(record) for record in session.boards.listed()]
        games = [self._game_item(game) for game in session.other_games()]
        self._list.draw(boards + games)
        if why_not_open:
            self._about.value = f"<p>{why_not_open}</p>"
        else:
            self._about.value = games_text.introduction(
                keeps_games=session.keeps_games, has_others=bool(boards or games)
            )

    def _download_game(self) -> None:
        self._bridge.download(file_name("json"), self._session.save_file())

    def _download_csv(self) -> None:
        self._csv = self._session.spreadsheet()
        self._writing_csv.start()

    def _write_csv(self) -> bool:
        return self._csv.advance()

    def _offer_csv(self) -> None:
        """Say how far the spreadsheet has got, or download it if it is whole."""
        if self._csv.written < self._csv.rounds:
            done = 100 * self._csv.written // self._csv.rounds
            share = write_per_cent(done / 100)
            progress = say("Looking for mistakes to list in the CSV: {share} done.", share=share)
            self._working.value = f"<p>{progress}</p>"
        else:
            self._working.value = ""
            self._bridge.download(file_name("csv"), self._csv.to_bytes())

    def _ask_before_deleting(self, item: _Item) -> None:
        self._question.ask(item.question_before_deleting, phrase("Yes, delete"), item.delete)

    def _game_item(self, game: Listing) -> _Item:
        return _Item(
            key=game.id,
            text=games_text.game(game),
            reopen=partial(self._session.reopen, game.id),
            delete=partial(self._session.delete, game.id),
            question_before_deleting=games_text.delete_game_question(game),
        )

    def _board_item(self, record: ClassRecord) -> _Item:
        return _Item(
            key=record.code,
            text=games_text.board(record),
            reopen=partial(self._session.boards.show, record.code),
            delete=partial(self._session.boards.delete, record.code),
            question_before_deleting=games_text.DELETE_BOARD_QUESTION,
        )


def file_name(extension: str, what: str = "blackjack") -> str:
    """Return a name for a download, with the date and time in it."""
    return time.strftime(f"{what}-%Y-%m-%d-%H%M.{extension}")
