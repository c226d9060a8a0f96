"""A visit to the page: the browser's own stored games, and the rooms that it hosts or joins."""

import time
from contextlib import suppress
from dataclasses import replace
from typing import Final

from bjwidgets.core.errors import IllegalMove, quoted, refuse
from bjwidgets.core.game import Game
from bjwidgets.core.rules import Rules
from bjwidgets.core.table import table_for
from bjwidgets.session import network
from bjwidgets.session.address import Query
from bjwidgets.session.invitation import NO_LINK, can_invite, link_to
from bjwidgets.session.link_game import LinkGame
from bjwidgets.session.new_games import empty_game, new_game
from bjwidgets.session.room import USUAL_COUNTDOWN, Room, prepare_for_sharing
from bjwidgets.session.seating import Request, Seating
from bjwidgets.session.session import NOT_SAVED, Session, Sharing
from bjwidgets.session.settings import Settings
from bjwidgets.storage.journal import DamagedGameError, Journal, JournalError
from bjwidgets.storage.room_record import RoomRecord, new_code, read_join_code
from bjwidgets.storage.stored_game import StoredGame, up_to_date
from bjwidgets.storage.visitor import BrowserStore, owner_of

_WAY_BACK: Final = "Your shared table is still open: reopen it under Games."
#: A host is pointed to a shared table for this long after its last move.
_REMINDER_SECONDS: Final = 6 * 3600


class PageSession(Session):
    """Starts with a fresh game, and finds the real one when the browser says who it is."""

    store: BrowserStore

    def __init__(self, query: Query) -> None:
        super().__init__(table_for(new_game(query.rules, query.seed, stack=query.stack)))
        self._query, self.seed, self.is_waiting = query, query.seed, True
        self._news += query.problems
        self._warning, self._link = "", LinkGame(self, query, self._seating_at)
        self.challenges.name, self.challenges.usual_rules = query.name, query.rules
        #: The game that this address led to when the one on show came up.
        self._known_current: object = None

    @property
    def room(self) -> Room | None:
        """The room in which the game on show is played, if it has one."""
        return self.seating if isinstance(self.seating, Room) else None

    @property
    def problem(self) -> str:
        """Why the game is not being saved, if it is not."""
        return self._warning or super().problem

    @property
    def news(self) -> list[str]:
        """What the visitor has yet to see, with what happened in the room while they were away."""
        return [
            *self._news,
            *(self.room.record.news.get(self.room.visitor, ()) if self.room else ()),
        ]

    def arrive(self, browser_id: str | None, page_url: str, *, is_reload: bool = False) -> None:
        """Go on with the table that the address names, or else with this browser's own game."""
        if not self.is_waiting:
            return
        self.is_waiting, self.page_url, code = False, page_url, self._query.code
        if browser_id:
            self.store = BrowserStore(Journal(), owner_of(browser_id))
            self._remembered = Settings.from_note(self.store.note("settings"))
        self.settings = replace(self._remembered, coach=self._query.coach or self._remembered.coach)
        self._link.find_class()
        if not browser_id:
            self._warning = f"{NOT_SAVED} The browser keeps no site data."
            if code is not None:
                self._news.append("To join a shared table, let this browser keep site data.")
            if self._query.challenge:
                self.show(self._link.take_up())
            return
        self.store.address = self._link.address
        if code is None or not (
            self._enter(read_join_code(code)) or self._reclaim(read_join_code(code))
        ):
            self._show_own_game(is_reload=is_reload)
            if code is not None:
                self._news.append(
                    f"No table has the code {quoted(code)}: the host may have closed it. Check the "
                    "link, or ask for a new one. Meanwhile this table is your own."
                )
        if is_reload and not self._query.challenge:
            self.boards.restore()
        if self.room:
            with suppress(JournalError, IllegalMove):  # the next poll finds out why
                self.room.restart_countdown(network.server_started())

    def report_storage(self, cause: str) -> None:
        """Hear why whatever holds the journal cannot keep it, or "" once it can."""
        warning = cause and f"{NOT_SAVED} {cause}"
        if (self.is_waiting or self.store.owner) and self._warning != warning:
            self._warning = warning
            self.changed()

    def poll(self) -> None:
        """Take in what other kernels have done, and keep a room's time."""
        super().poll()
        if self.room:
            with suppress(JournalError, IllegalMove):  # nobody asked, and the next poll tries again
                self.room.keep_time()

    def mark_seen(self, news: list[str]) -> None:
        """Stop showing news that the visitor has seen, on any of their pages."""
        super().mark_seen(news)
        if self.room and self.news:
            with suppress(JournalError, IllegalMove):  # it is only shown again
                self.room.forget_news(news)

    def new_game(self, rules: Rules) -> None:
        """Start again with the same players. A room goes along, with everyone in it."""
        if not (room := self.room):
            super().new_game(rules)
            return
        refuse(self.why_not(Request.NEW_GAME))
        game = StoredGame.copy_of(room.game.journal, empty_game(rules, self.seed), room.visitor)

        def move() -> None:
            room.move_to(game)
            self.store.pass_addresses(room.game.id, game.id)

        game.journal.together(move)
        self.show(game)

    def has_left_link(self) -> bool:
        """Say whether the game on show is no longer the one that the page's address asks for."""
        return not (self.is_waiting or self.room or self._link.matches(self.seating))

    def return_to_link(self) -> None:
        """Go back to the game that the page's address asks for, where it was left if possible."""
        self.show(self._link.take_up())

    def sharing(self) -> Sharing | None:
        """Return how the game is shared, if it is."""
        if self.room is None:
            return None
        record = self.room.record
        return Sharing(link_to(self.page_url, {"table": record.code}), record.countdown)

    def why_not_share(self) -> str:
        """Return why the game cannot be shared, or ""."""
        if not can_invite():
            return NO_LINK
        unsaved = "A game can be shared only while it is being saved." if self.problem else ""
        return self.why_not(Request.SHARE) or unsaved

    def share(self) -> None:
        """Give the game a room, in which every seat taken so far is the host's."""
        game, store = self.game, self.store
        if isinstance(game, StoredGame):
            prepare_for_sharing(game)
        super().share()
        assert isinstance(game, StoredGame)  # or it would not be being saved
        countdown = store.note("countdown") or USUAL_COUNTDOWN
        record = RoomRecord(new_code(), game.id, store.owner, countdown)

        def create() -> None:
            if not RoomRecord.of_game(store.journal, game.id):  # as another tab may have
                replace(record, shared_after=game.saved.entries).keep(store.journal)
                store.make_current(game.id, _address_of(record.code))

        store.journal.together(create)
        self.show(game)

    def stop_sharing(self) -> None:
        """Close the room. Every seat is then the host's."""
        if room := self.room:
            refuse(self.why_not(Request.MANAGE_ROOM))
            room.close()
            self.show(room.game)

    def set_countdown(self, seconds: int) -> None:
        """Set how long the room waits for a player, and later rooms too."""
        if self.room and seconds != self.room.record.countdown:
            self.room.set_countdown(seconds)
            self.store.keep_note("countdown", seconds)

    def _show_own_game(self, *, is_reload: bool = True) -> None:
        """Show the game last played here. Opened afresh, a link gives its own game instead."""
        game: Game | None = None
        try:
            game = self.store.current()
        except DamagedGameError as error:
            self._news.append(f"{error} This is a new one.")
        except JournalError:
            pass  # the new game says why it is not being saved
        if game and not is_reload:
            seating = self._seating_at(game)
            game = game if isinstance(seating, Room) or self._link.matches(seating) else None
        self.seed = None if self._query.challenge else self._query.seed
        self.show(up_to_date(game or self._link.take_up()))
        self._point_to_an_open_room()

    def _point_to_an_open_room(self) -> None:
        recently = time.time() - _REMINDER_SECONDS
        games = () if self.room else self.other_games()
        if any(game.is_shared and game.played > recently for game in games):
            self.greeting = _WAY_BACK

    def _enter(self, code: str, greeting: str = "") -> bool:
        """Show the game of the room with this code, and say whether there is one."""
        journal = self.store.journal
        try:
            record = RoomRecord.find(journal, code)
            if row := record and journal.game(record.game):
                self.show(StoredGame.resume(journal, row, self.store.owner), greeting)
                return True
        except JournalError as error:
            self._news.append(str(error))
        return False

    def _reclaim(self, code: str) -> bool:
        """Show a host the game that their link led to, and say whether there is one."""
        own, self.store.address = self.store.address, _address_of(code)
        with suppress(JournalError):
            if game := self.store.current():
                self.seed = game.seed
                self.show(game)
                return True
        self.store.address = own
        return False

    def _seating_at(self, game: Game) -> Seating:
        if isinstance(game, StoredGame):
            with suppress(JournalError):
                if record := RoomRecord.of_game(game.journal, game.id):
                    return Room(game, record)
        return super()._seating_at(game)

    def show(self, game: Game, greeting: str = "") -> None:
        """Put a game on show, and note the way back to the link's own if that was the last."""
        was_shared = self.room is not None
        if game is not self.game:
            self._link.note_leaving(self.seating)
            self._known_current = self._current_id()
        super().show(game, greeting)
        if self.room:
            self.seed = game.seed  # whichever address the host came by
        elif was_shared:
            self._point_to_an_open_room()

    def _current_id(self) -> object:
        store = self.store
        return store.note(f"current {store.address}") if store.owner else None

    def _outlook(self) -> object:
        return self.problem, self.room and self.room.record

    def _catch_up(self) -> None:
        game, room = self.game, self.room
        assert isinstance(game, StoredGame)  # as every game is, once there is a journal
        if room is None:
            game.refresh()
            # With no move made here, go over to a game that another tab has started.
            is_overtaken = not (
                game.saved.entries or game.problem or self._current_id() == self._known_current
            )
            if is_overtaken and (started := self.store.current()):
                self.show(started)
            elif RoomRecord.of_game(game.journal, game.id):  # shared from another tab
                self.show(game)
            return
        try:
            room.read()
        except IllegalMove:
            self._follow_room(room)

    def _follow_room(self, room: Room) -> None:
        """Go where the room has gone: to a new game, or nowhere."""
        if self._enter(room.record.code, "A new game has begun."):
            return
        journal, ended = room.game.journal, "The table has been closed."
        is_file_lost = room.game.saved.file != journal.replacements
        if is_file_lost:
            ended = "The server's stored games were deleted, so the table is no longer shared."
        if room.is_host and (is_file_lost or journal.game(room.game.id)):
            self.show(room.game)
            self._news.append(ended)
        else:
            self._show_own_game()
            self._news.append(f"{ended} This one is your own.")


def _address_of(code: str) -> str:
    return f"table {code}"
