"""Save files, the spreadsheet, and the list of earlier games."""

import time
from datetime import UTC, datetime
from functools import partial
from html import escape
from typing import Final, NamedTuple

from bjwidgets.challenge.challenge import Challenge
from bjwidgets.core.errors import counted
from bjwidgets.core.platform import HAS_SERVER
from bjwidgets.core.view import View
from bjwidgets.session.boards import ClassRecord
from bjwidgets.session.seating import Request
from bjwidgets.session.session import Listing, Session
from bjwidgets.session.sheet import CsvFile
from bjwidgets.ui.browser.bridge import Bridge
from bjwidgets.ui.browser.factory import Handler, WidgetFactory, allow, mark, set_classes
from bjwidgets.ui.browser.long_work import SlicedWork
from bjwidgets.ui.browser.runner import Runner
from bjwidgets.ui.panels.drawer import Panel
from bjwidgets.ui.panels.question import Question
from bjwidgets.ui.text.challenge_text import describe
from bjwidgets.ui.text.rule_text import game_line

_WHERE: Final = "on the server, for this browser" if HAS_SERVER else "in this browser"
_GAMES_A_PAGE: Final = 6


class _Item(NamedTuple):
    """A game or a board in the list."""

    key: int | str
    text: str
    reopen: Handler
    question: str
    delete: Handler


class GamesPanel(Panel):
    """Downloads the game on show, opens a file, and reopens or deletes an old game."""

    def __init__(self, make: WidgetFactory, run: Runner, session: Session, bridge: Bridge) -> None:
        self._session, self._bridge = session, bridge
        self._listed: list[_Item] = []
        self._first = 0
        self._download = make.button("Download", self._download_game, "bj-primary")
        self._open = make.button("Open a file", lambda: None, "bj-upload")  # pointer.js picks it
        self._as_csv = make.button("Download CSV", self._download_csv)
        files = [self._download, self._open, self._as_csv]
        self._csv: CsvFile
        self._writing = SlicedWork(run, self._write_csv, self._offer_csv)
        self._working = make.html("bj-working")
        self._about = make.html("bj-prose")
        listed = make.meaning(lambda: [item.key for item in self._listed])
        self._rows = [
            make.row(
                "bj-hidden",
                [
                    make.html("bj-text"),
                    make.button("Reopen", partial(self._reopen, place), meaning=listed),
                    make.button("Delete", partial(self._ask, place), meaning=listed),
                ],
            )
            for place in range(_GAMES_A_PAGE)
        ]
        self._more = make.button("More games", self._turn_page, "bj-pager")
        self._question = Question(make, "Keep it")
        parts = [make.row("bj-buttons", files), self._working, self._about, *self._rows]
        self.widget = make.column("bj-panel", [*parts, self._more, self._question.widget])

    def reset(self) -> None:
        """Take back the question."""
        self._question.drop()

    def draw(self, view: View) -> None:
        """List every game but the one on show."""
        session, why_not = self._session, self._session.why_not(Request.OPEN_GAME)
        no_advice = session.why_not(Request.ADVICE)
        allow(
            self._download,
            no_advice or ("A game is saved between rounds." if view.in_round else ""),
        )
        allow(self._as_csv, no_advice)
        allow(self._open, why_not)
        others = [
            *map(self._board_item, session.boards.listed()),
            *map(self._game_item, session.other_games()),
        ]
        if self._first >= len(others):
            self._first = 0
        self._listed = others[self._first : self._first + _GAMES_A_PAGE]
        kept = (
            f"Every move is saved {_WHERE}. Download a game to take it "
            "away: Safari forgets who you are after seven days without a visit."
            if session.keeps_games
            else "Download a game to keep it: this list lasts only while the table is open."
        )
        none = "" if others else "<p>New game, under House rules, leaves the old one here.</p>"
        self._about.value = (
            f"<p>{why_not}</p>" if why_not else f"<p>{kept}</p><h3>Other games</h3>{none}"
        )
        mark(self._more, "bj-hidden", len(others) <= _GAMES_A_PAGE)
        for place, row in enumerate(self._rows):
            if place < len(self._listed):
                row.children[0].value = self._listed[place].text
            set_classes(row, "bj-item" if place < len(self._listed) else "bj-hidden")

    def _download_game(self) -> None:
        self._bridge.download(file_name("json"), self._session.save_file())

    def _download_csv(self) -> None:
        self._csv = self._session.spreadsheet()
        self._writing.start()

    def _write_csv(self) -> bool:
        return self._csv.advance()

    def _offer_csv(self) -> None:
        if self._csv.written < self._csv.rounds:
            done = 100 * self._csv.written // self._csv.rounds
            self._working.value = f"<p>Looking for mistakes to list in the CSV: {done}% done.</p>"
        else:
            self._working.value = ""
            self._bridge.download(file_name("csv"), self._csv.to_bytes())

    def _reopen(self, place: int) -> None:
        self._listed[place].reopen()

    def _ask(self, place: int) -> None:
        item = self._listed[place]
        self._question.ask(item.question, "Yes, delete", item.delete)

    def _game_item(self, game: Listing) -> _Item:
        effect = ", and close its table" if game.is_shared else ""
        question = f"Delete this game ({game.standing or 'no players'}) for good{effect}?"
        reopen, delete = (
            partial(do, game.id) for do in (self._session.reopen, self._session.delete)
        )
        return _Item(game.id, _described(game), reopen, question, delete)

    def _board_item(self, record: ClassRecord) -> _Item:
        boards, what = (
            self._session.boards,
            describe(Challenge(record.rules, record.seed, record.rounds)),
        )
        text = f"<p><b>Class board</b></p><p>{what}</p><p><i>{_time(record.created)}</i></p>"
        question = "Delete this board for good, with its students' names and results?"
        reopen, delete = (partial(do, record.code) for do in (boards.show, boards.delete))
        return _Item(record.code, text, reopen, question, delete)

    def _turn_page(self) -> None:
        self._first += _GAMES_A_PAGE


def _time(seconds: float) -> str:
    when = datetime.fromtimestamp(seconds, UTC)
    return f'<time datetime="{when:%Y-%m-%dT%H:%M:%SZ}">{when:%d %b %Y, %H:%M} UTC</time>'


def _described(game: Listing) -> str:
    terms = game_line(game.rules, game.seed) if game.rules else "Its rules cannot be read"
    shared = "<b>Shared table</b> · " if game.is_shared else ""
    return (
        f"<p><b>{escape(game.standing) or 'No players'}</b></p>"
        f"<p>{terms}</p>"
        f"<p>{shared}<i>{counted(game.rounds, 'round')} · {_time(game.played)}</i></p>"
    )


def file_name(extension: str, what: str = "blackjack") -> str:
    """Name a download by the time."""
    return time.strftime(f"{what}-%Y-%m-%d-%H%M.{extension}")
