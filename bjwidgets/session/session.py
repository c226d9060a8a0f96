"""One visitor's stay: the game on show, their other games, and their settings.

A `Session` is all that the widgets talk to. It hands the work to its parts:

- the `VisitorStore` keeps games and notes, and the `Stage` holds the game on show;
- `Challenges` and `Boards` are the student's and the teacher's side of a challenge;
- `Course` lays the beginner's course over the game on show;
- `VoiceChoice` knows which language and currency the visitor reads;
- `Learning` keeps the visitor's record as a learner;
- on a page, `LinkGame` knows what the address asks for, and `Rooms` shares the table. A notebook
  has neither.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Self

from bjwidgets.core.errors import IllegalMove, quoted, refuse
from bjwidgets.core.game import Game
from bjwidgets.core.rules import Rules
from bjwidgets.core.setup import Setup
from bjwidgets.core.table import Table, game_of, table_for
from bjwidgets.locale import ENGLISH, Phrase, Voice, Words, phrase, say, speaking
from bjwidgets.locale.catalogues import voice_of
from bjwidgets.session.address import USUAL_GAME, Problem, Query, link_parameters
from bjwidgets.session.boards import Boards
from bjwidgets.session.challenges import Challenges
from bjwidgets.session.course import Course
from bjwidgets.session.invitation import NO_LINK, Invitation, Links, can_invite, page_beside
from bjwidgets.session.learning import Learning
from bjwidgets.session.link_game import LinkGame
from bjwidgets.session.new_games import new_game
from bjwidgets.session.next_game import NextGame
from bjwidgets.session.room import Room
from bjwidgets.session.rooms import Rooms
from bjwidgets.session.seating import Request, Seating
from bjwidgets.session.settings import Settings
from bjwidgets.session.sheet import CsvFile
from bjwidgets.session.stage import Stage
from bjwidgets.session.tries import Tries
from bjwidgets.session.voice_choice import VoiceChoice
from bjwidgets.session.voice_names import browsers_language
from bjwidgets.storage import save_file
from bjwidgets.storage.journal import JournalError
from bjwidgets.storage.progress import PracticeScores, change_progress, progress_of
from bjwidgets.storage.room_record import read_join_code
from bjwidgets.storage.stored_game import up_to_date
from bjwidgets.storage.visitor import Listing, VisitorStore, as_stored
from bjwidgets.training import record_file

__all__ = ["Listing", "Session", "Sharing"]


class Sharing(NamedTuple):
    """How others join the game on show, and how many seconds it waits for them."""

    invitation: Invitation
    countdown: int


class Session:
    """A stay at the table. `changed` is the one signal that anything on show may be different."""

    def __init__(
        self,
        table: Table,
        parting_news: Callable[[], Words] | None = None,
        for_this_visit: Mapping[str, Any] | None = None,
    ) -> None:
        """`parting_news` tells a notebook's user that the screen has left their table.

        `for_this_visit` has settings, by name, that take the place of the remembered ones.
        """
        self._first_game = up_to_date(game_of(table, "play"))
        self._parting_news = parting_news
        self.changed: Callable[[], object] = lambda: None
        #: Whether the game is only a stand-in, until it is known which browser has come.
        self.is_waiting = False
        self._voice_choice = VoiceChoice(self._signal)
        self._news: list[Words | Problem] = []
        #: Why the game cannot be saved, if that is not the journal's doing.
        self._storage_fault: Words = ""
        self._journal_version: object = None

        named_game = as_stored(self._first_game)
        self.store = VisitorStore(named_game.journal if named_game else None)
        self._links = Links()
        self._tries = Tries(self.store, self.tell)
        self._stage = Stage(table, self.store, self._tries, self._on_change)
        self._stage.before_leaving = self._on_leaving
        self.challenges = Challenges(self._stage, self.store, self._tries)
        self.boards = Boards(self._stage, self.store, self._links, lambda: self.keeps_games)
        self.course = Course(self._stage, self.store, self._signal)
        self.learning = Learning(self.store, lambda: self._stage.game, self.challenges.local_date)
        self.next_game = NextGame(self.setup)
        self._link: LinkGame | None = None
        self._rooms: Rooms | None = None

        self.settings = Settings()
        #: The settings as they are stored, which is without those that are for one visit only.
        self._remembered = Settings()
        self._recall_settings(for_this_visit or {})
        self._last_seen = self._what_others_can_change()

    @classmethod
    def for_new_game(cls, for_this_visit: Mapping[str, Any]) -> Self:
        """Return the session of a notebook that has no table of its own."""
        language = for_this_visit.get("language", ENGLISH.language)
        with speaking(voice_of(language)):  # the player is named in it
            game = new_game(USUAL_GAME)
        return cls(table_for(game), for_this_visit=for_this_visit)

    @classmethod
    def for_page(cls, query: Query) -> Self:
        """Return a page's session. It finds its real game when the browser says who it is."""
        session = cls(table_for(new_game(query.setup)), for_this_visit=query.settings)
        session._wait_for_browser(query)
        return session

    # The game on show.

    @property
    def table(self) -> Table:
        """The visitor's own game, as code plays it. It is never the course's."""
        return self._stage.table

    @property
    def game(self) -> Game:
        """The game on show."""
        return self.seating.game

    @property
    def seating(self) -> Seating:
        """How the visitor sits at the game on show. Every move goes through this."""
        return self.course.seating or self._stage.seating

    @property
    def room(self) -> Room | None:
        """The room in which the game on show is played, if it has one."""
        return None if self.course.is_open else self._stage.room

    @property
    def setup(self) -> Setup:
        """What names the game on show."""
        return self._stage.setup

    @property
    def greeting(self) -> Words:
        """What the status line starts with when this game comes on show."""
        return "" if self.course.is_open else self._stage.greeting

    def why_not(self, request: Request) -> str:
        """Return why the visitor cannot ask for something now, or ""."""
        return self.seating.why_not(request, self.game.view())

    def close(self) -> None:
        """Stop following the game."""
        self.learning.keep_heard()
        self._stage.close()

    # Arriving, and hearing from others.

    def hear_languages(self, tags: Iterable[str]) -> None:
        """Hear which languages the browser asks for, the favourite first."""
        self._voice_choice.browsers_language = browsers_language(tags)
        if not self.is_waiting:  # `arrive` may find that the visitor has chosen another
            self._voice_choice.follow(self.settings)

    @property
    def voice(self) -> Voice:
        """The language and the currency that the visitor reads."""
        return self._voice_choice.voice

    @property
    def is_guessing_language(self) -> bool:
        """Whether the voice is English only because the browser has yet to be heard from."""
        return self._voice_choice.is_guess

    def arrive(self, browser_id: str | None, url: str, *, is_reload: bool = False) -> None:
        """Hear which browser has come, and where the table is on show in it."""
        if self._link is None:
            self.page_url = page_beside(url)
        elif self.is_waiting:
            self.page_url = url
            try:
                if browser_id:
                    self.store.belong_to(browser_id)
                self._recall_settings(self._link.query.settings)
                self._voice_choice.wait_unless_late()  # so that the page opens in its language
                with speaking(self.voice):  # a new game's player is named in it
                    self._take_up_page(self._link, browser_id, is_reload=is_reload)
                    self.course.arrive(is_asked_for=self._link.query.learn, is_reload=is_reload)
            finally:
                # Any other error ends the wait, or nobody would see it.
                self.is_waiting = self._voice_choice.is_on_its_way

    @property
    def hears_others(self) -> bool:
        """Whether other kernels can change anything, so that `poll` is worth calling."""
        return self.store.journal is not None

    def poll(self) -> None:
        """Take in what other kernels have done, and keep a room's time."""
        journal = self.store.journal
        if journal is None or self.is_waiting:
            return
        with suppress(JournalError):  # the next move reports it
            self.store.notes.retry()
            self.learning.keep_heard(can_wait=True)
            self.challenges.report()
            version = journal.version()
            if version != self._journal_version:
                self._journal_version = version
                self._catch_up()
        if self._rooms:
            self._rooms.keep_time()

    # Saving.

    @property
    def problem(self) -> str:
        """Why the game is not being saved, if it should be and is not."""
        if self._storage_fault:
            return say("This game is not being saved. {cause}", cause=self._storage_fault)
        game = self._stage.stored_game
        return str(game.problem) if game else ""

    @property
    def keeps_games(self) -> bool:
        """Whether the list of games will outlive this kernel."""
        return bool(self.store.owner) and not self.problem

    def report_storage(self, cause: Words) -> None:
        """Hear why whatever holds the journal cannot keep it, or "" once it can."""
        if not self.is_waiting and not self.store.owner:
            return  # the browser keeps no site data, and that warning must stay
        if cause != self._storage_fault:
            self._storage_fault = cause
            self.changed()

    # News.

    @property
    def news(self) -> list[str]:
        """What the visitor has yet to see, with what happened in the room while they were away."""
        lines = [*self._news, *self._news_from_room(), *self._voice_choice.news]
        return [str(line) for line in lines]

    def _news_from_room(self) -> list[Phrase]:
        return self.room.news if self.room else []

    def tell(self, news: Words) -> None:
        """Give the visitor news, which stays until it has been seen."""
        self._news.append(news)

    def mark_seen(self, news: list[str]) -> None:
        """Stop showing news that the visitor has seen, on any of their pages."""
        self._news = [line for line in self._news if str(line) not in news]
        self._voice_choice.mark_seen(news)
        seen_from_room = [line for line in self._news_from_room() if str(line) in news]
        if self.room and seen_from_room:
            with suppress(JournalError, IllegalMove):  # it would only be shown again
                self.room.forget_news(seen_from_room)

    # Settings and practice.

    def choose(self, **changes: Any) -> None:
        """Change some settings, and remember them."""
        settings = replace(self.settings, **changes)
        if settings != self.settings:
            self._use(settings)
            self._remembered = replace(self._remembered, **changes)
            self.store.notes.settings.keep(self._remembered.as_note())

    def _recall_settings(self, for_this_visit: Mapping[str, Any]) -> None:
        self._remembered = Settings.from_note(self.store.notes.settings.read())
        self._use(replace(self._remembered, **for_this_visit))

    def _use(self, settings: Settings) -> None:
        """Put some settings in force, with the voice that follows from them."""
        self._voice_choice.follow(settings)
        self.settings = settings
        self._links.currency = settings.currency

    @property
    def progress(self) -> PracticeScores:
        """The practice scores that go with this game."""
        return progress_of(self.game)

    def record(self, change: Callable[[PracticeScores], object]) -> None:
        """Let `change` edit the practice scores in place, and keep them."""
        change_progress(self.game, change)

    # Other games, and files.

    def new_game(self, rules: Rules) -> None:
        """Start again with the same players, and keep the old game in the list."""
        refuse(self.why_not(Request.NEW_GAME))
        setup = Setup.asked_for(rules, self.next_game.seed)
        if self._rooms and self.room:
            self._rooms.start_new_game(self.room, setup)
        else:
            self._stage.start(setup)

    def other_games(self) -> list[Listing]:
        """Return the games that could be reopened, the last played first."""
        if self.why_not(Request.OPEN_GAME):
            return []
        return self._stage.other_games()

    def reopen(self, game: int) -> None:
        """Take up a game from the list."""
        self._stage.reopen(game)

    def delete(self, game: int) -> None:
        """Delete a game from the list, for good."""
        self.store.delete(game)

    def open_file(self, data: bytes) -> None:
        """Take up the game in a save file, or add a learner's record to this one."""
        if record_file.is_record(data):
            self.learning.open_file(data)
            self.tell(phrase("The record in that file has been added to yours."))
            return
        refuse(self.why_not(Request.OPEN_GAME))
        game = self.store.add(game_of(save_file.from_bytes(data)))
        self._stage.show(game, phrase("The file is open. The last game is under Games."))

    def save_file(self) -> bytes:
        """Return the game as a save file."""
        refuse(self.why_not(Request.ADVICE))
        return save_file.to_bytes(self.table)

    def spreadsheet(self) -> CsvFile:
        """Return the game as CSV, yet to be written."""
        refuse(self.why_not(Request.ADVICE))
        return CsvFile(self.table.history)

    # Links.

    @property
    def page_url(self) -> str:
        """The address of the table's page, without its parameters, or "" if it is not known."""
        return self._links.page_url

    @page_url.setter
    def page_url(self, url: str) -> None:
        self._links.page_url = url

    def link_for(self, rules: Rules) -> Invitation:
        """Return a link to the game that these rules would start, with the stack on show.

        In a challenge whose rules and deals are left as they are, it is a link to that challenge.
        """
        current = self.challenges.current
        seed = self.next_game.seed
        if current and rules == current.challenge.rules and seed is None:
            return self._links.to(link_parameters(current.challenge, current.attempt.class_code))
        return self._links.to(link_parameters(Setup.asked_for(rules, seed, self.setup.stack)))

    def has_left_link(self) -> bool:
        """Say whether the game on show is no longer the one that the page's address asks for."""
        if self._link is None or self.is_waiting or self.room or self.course.is_open:
            return False
        return not self._link.matches(self.game)

    def return_to_link(self) -> None:
        """Go back to the game that the page's address asks for."""
        if self._link:
            self._link.go_back()

    # Sharing.

    def sharing(self) -> Sharing | None:
        """Return how the game is shared, if it is."""
        if self.room is None:
            return None
        record = self.room.record
        return Sharing(self._links.to({"table": record.code}), record.countdown)

    @property
    def can_share(self) -> bool:
        """Whether this table is served in a way that lets other devices come to it."""
        return self._rooms is not None and can_invite()

    def why_not_share(self) -> str:
        """Return why the game cannot be shared, or ""."""
        if not self.can_share:
            return str(NO_LINK)
        if self.why_not(Request.SHARE):
            return self.why_not(Request.SHARE)
        if self.problem:
            return say("A game can be shared only while it is being saved.")
        return ""

    def share(self) -> None:
        """Give the game a room, in which every seat taken so far is the host's."""
        refuse(self.why_not_share())
        if self._rooms and self._stage.stored_game:
            self._rooms.share(self._stage.stored_game)

    def stop_sharing(self) -> None:
        """Close the game's room, if it has one."""
        if self._rooms:
            self._rooms.stop_sharing()

    def set_countdown(self, seconds: int) -> None:
        """Set how long the game's room waits for a player, if it has one."""
        if self._rooms:
            self._rooms.set_countdown(seconds)

    def _wait_for_browser(self, query: Query) -> None:
        self.is_waiting = True
        self._news += query.news
        self.challenges.name = query.name
        self.challenges.usual_game = Setup(query.rules) if query.challenge else query.setup
        self._link = LinkGame(query, self._stage, self.store, self._tries, self.tell)
        go_home = partial(self._link.show_own_game, is_reload=True)
        self._rooms = Rooms(self._stage, self.store, go_home, self.tell)

    def _take_up_page(self, link: LinkGame, browser_id: str | None, *, is_reload: bool) -> None:
        """Go on with the shared table that the address names, or with this browser's own game."""
        assert self._rooms  # a page has both parts
        link.find_class()
        if not browser_id:
            self._play_unsaved(link)
            return
        self.store.address = link.address
        table_code = link.query.table_code
        if table_code is None:
            link.show_own_game(is_reload=is_reload)
        elif not self._rooms.open_link(read_join_code(table_code)):
            link.show_own_game(is_reload=is_reload)
            self.tell(
                phrase(
                    "No table has the code {code}: the host may have closed it. Check "
                    "the link, or ask for a new one. Meanwhile this table is your own.",
                    code=quoted(table_code),
                )
            )
        if is_reload and not link.query.challenge:
            self.boards.restore()
        self._rooms.restart_countdown()

    def _play_unsaved(self, link: LinkGame) -> None:
        self._storage_fault = phrase("The browser keeps no site data.")
        if link.query.table_code is not None:
            self.tell(phrase("To join a shared table, let this browser keep site data."))
        if link.query.challenge:
            link.go_back()

    def _catch_up(self) -> None:
        """Take in what another kernel has written. Moves in the game signal for themselves."""
        if self._stage.room is None:
            up_to_date(self._stage.game)
            if self._link:
                self._link.follow_other_tab()
        if self._rooms:
            self._rooms.catch_up()
        has_board_changed = self.boards.open is not None and self.boards.open.read()
        seen_now = self._what_others_can_change()
        if has_board_changed or seen_now != self._last_seen:
            self._last_seen = seen_now
            self.changed()

    def _what_others_can_change(self) -> object:
        """Return what other kernels can change on the screen, apart from the game's moves."""
        room = self._stage.room
        room_record = room.record if room else None
        return self.problem, room_record, self.challenges.is_on_board

    def _signal(self) -> None:
        """Call whatever `changed` is by now, since the widgets set it after the parts are made."""
        self.changed()

    def _on_change(self) -> None:
        self.challenges.report()
        self._last_seen = self._what_others_can_change()
        self.changed()

    def _on_leaving(self, next_game: Game) -> None:
        if self._link:
            self._link.note_leaving()
        if not self.is_waiting:  # nobody has seen a page's stand-in, so nobody goes back to it
            self.challenges.note_leaving(next_game)
        self.next_game = NextGame(self._stage.setup_of(next_game))
        if self._parting_news:
            is_coming_back = next_game is self._first_game
            self._news = [] if is_coming_back else [self._parting_news()]
